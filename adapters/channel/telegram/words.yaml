type.telegram: Telegram
type.telegram.about:
  en: Messages on your phone, or in a group.
  cs: Zprávy do telefonu nebo do skupiny.
  sk: Správy do telefónu alebo do skupiny.
steps.telegram.1:
  en: In Telegram, write /newbot to @BotFather and give the bot a name.
  cs: V Telegramu napište /newbot účtu @BotFather a bota pojmenujte.
  sk: V Telegrame napíšte /newbot účtu @BotFather a bota pomenujte.
steps.telegram.2:
  en: Copy the token that it answers with, and paste it here.
  cs: Zkopírujte token z jeho odpovědi a vložte ho sem.
  sk: Skopírujte token z jeho odpovede a vložte ho sem.
steps.telegram.3:
  en: Add the bot to your group, or to your channel as an administrator.
  cs: Přidejte bota do své skupiny, případně jako správce do svého kanálu.
  sk: Pridajte bota do svojej skupiny, prípadne ako správcu do svojho kanála.
steps.telegram.4:
  en: "Open that chat at web.telegram.org/a and copy the number after the # in the address, with its minus sign."
  cs: "Otevřete ten chat na web.telegram.org/a a zkopírujte z adresy číslo za znakem #, včetně minusu."
  sk: "Otvorte ten chat na web.telegram.org/a a skopírujte z adresy číslo za znakom #, vrátane mínusu."

setting.telegram.token: {en: The bot's token, cs: Token bota, sk: Token bota}
setting.telegram.token.hint:
  en: It is as secret as a password. A chat that was connected by a link needs none.
  cs: Je tajný jako heslo. Chat připojený odkazem ho nepotřebuje.
  sk: Je tajný ako heslo. Chat pripojený odkazom ho nepotrebuje.
setting.telegram.token.example: 123456:ABC…
setting.telegram.chat: {en: Chat, cs: Chat, sk: Chat}
setting.telegram.chat.hint:
  en: Its number, or a public channel's @name.
  cs: Jeho číslo, nebo @jméno veřejného kanálu.
  sk: Jeho číslo alebo @meno verejného kanála.
setting.telegram.chat.example: "-1001234567890"
setting.telegram.topic: {en: Topic, cs: Téma, sk: Téma}
setting.telegram.topic.hint:
  en: "Only for a group with topics: the last number in the topic's link."
  cs: "Jen pro skupinu s tématy: poslední číslo v odkazu na téma."
  sk: "Len pre skupinu s témami: posledné číslo v odkaze na tému."
setting.telegram.threads:
  en: Keep an order's messages together
  cs: Držet zprávy o objednávce pohromadě
  sk: Držať správy o objednávke pokope
setting.telegram.threads.hint:
  en: Later news replies to the order's first message, which shows its present state. On by default.
  cs: Další zprávy odpovídají na první zprávu o objednávce a ta ukazuje aktuální stav. Ve výchozím stavu zapnuto.
  sk: Ďalšie správy odpovedajú na prvú správu o objednávke a tá ukazuje aktuálny stav. Predvolene zapnuté.

telegram.token_form:
  en: the token is not whole; copy it again from @BotFather. It looks like 123456:ABC-def
  cs: token není celý. Zkopírujte ho znovu od @BotFather; vypadá jako 123456:ABC-def
  sk: token nie je celý. Skopírujte ho znova od @BotFather; vyzerá ako 123456:ABC-def
telegram.token_missing:
  en: the token is missing; create a bot with @BotFather and paste its token
  cs: vytvořte bota u @BotFather a vložte jeho token
  sk: vytvorte bota u @BotFather a vložte jeho token
telegram.chat_form:
  en: the chat is a number such as -1001234567890, or a public channel's @name
  cs: zadejte číslo jako -1001234567890, nebo @jméno veřejného kanálu
  sk: zadajte číslo ako -1001234567890 alebo @meno verejného kanála
telegram.topic_form:
  en: the topic is a number, the last in its link
  cs: zadejte číslo, poslední v odkazu na téma
  sk: zadajte číslo, posledné v odkaze na tému
telegram.not_connected:
  en: this shop has not connected that chat; connect it by the link in the console, or give the token of your own bot
  cs: tento chat není k obchodu připojen. Připojte ho odkazem, nebo zadejte token vlastního bota
  sk: tento chat nie je k obchodu pripojený. Pripojte ho odkazom alebo zadajte token vlastného bota

fault.telegram_removed:
  en: The bot was removed from the chat or blocked. Connect the chat again by the link. If the bot is your own, add or unblock it and send a test message.
  cs: Bot byl z chatu odebrán nebo zablokován. Připojte chat znovu odkazem. Máte-li vlastního bota, vraťte ho a pošlete zkušební zprávu.
  sk: Bot bol z chatu odobratý alebo zablokovaný. Pripojte chat znova odkazom. Ak máte vlastného bota, vráťte ho a pošlite skúšobnú správu.
fault.telegram_not_connected:
  en: The chat is not connected to this shop. Connect it again by the link.
  cs: Chat není k tomuto obchodu připojen. Připojte ho znovu odkazem.
  sk: Chat nie je k tomuto obchodu pripojený. Pripojte ho znova odkazom.
fault.telegram_token:
  en: The bot's token was revoked or is wrong. Get the present one from @BotFather and enter it.
  cs: Token bota byl zneplatněn nebo je chybný. Zjistěte platný u @BotFather a zadejte ho.
  sk: Token bota bol zneplatnený alebo je chybný. Zistite platný u @BotFather a zadajte ho.
fault.telegram_shared_token:
  en: Telegram refuses the token of this service's bot. Tell the operator, who has to replace it.
  cs: Telegram odmítá token bota této služby. Dejte vědět provozovateli, který ho musí vyměnit.
  sk: Telegram odmieta token bota tejto služby. Dajte vedieť prevádzkovateľovi, ktorý ho musí vymeniť.
fault.telegram_no_bot:
  en: This service no longer has a Telegram bot. Enter the token of your own, or ask the operator.
  cs: Tato služba už nemá bota pro Telegram. Zadejte token vlastního, nebo se obraťte na provozovatele.
  sk: Táto služba už nemá bota pre Telegram. Zadajte token vlastného alebo sa obráťte na prevádzkovateľa.
fault.telegram_no_chat:
  en: The bot does not know the chat, or the chat was deleted. Check its number, and add the bot to it.
  cs: Bot tento chat nezná, nebo byl chat smazán. Zkontrolujte jeho číslo a přidejte do něj bota.
  sk: Bot tento chat nepozná alebo bol chat vymazaný. Skontrolujte jeho číslo a pridajte doň bota.
fault.telegram_no_rights:
  en: The bot may not write in the chat. Have an administrator allow it, then send a test message.
  cs: Bot nesmí do chatu psát. Požádejte správce o povolení a pak pošlete zkušební zprávu.
  sk: Bot nesmie do chatu písať. Požiadajte správcu o povolenie a potom pošlite skúšobnú správu.
fault.telegram_topic:
  en: The topic was closed or deleted. Reopen it and send a test message, or enter another.
  cs: Téma bylo uzavřeno nebo smazáno. Otevřete ho a pošlete zkušební zprávu, nebo zadejte jiné.
  sk: Téma bola uzavretá alebo vymazaná. Otvorte ju a pošlite skúšobnú správu alebo zadajte inú.
fault.telegram_migrated:
  en: The group has become a supergroup, with a new number. Messages follow it there.
  cs: Ze skupiny se stala superskupina s novým číslem. Zprávy půjdou tam.
  sk: Zo skupiny sa stala superskupina s novým číslom. Správy pôjdu tam.

connect.telegram.button: {en: Connect Telegram, cs: Připojit Telegram, sk: Pripojiť Telegram}
connect.telegram.text:
  en: You get a link and a QR code that open our bot, for yourself or for a group.
  cs: Dostanete odkaz a QR kód, které otevřou našeho bota, pro vás nebo pro skupinu.
  sk: Dostanete odkaz a QR kód, ktoré otvoria nášho bota, pre vás alebo pre skupinu.
connect.telegram.private: {en: Just for me, cs: Jen pro mě, sk: Len pre mňa}
connect.telegram.private.text:
  en: Open the link or scan the code with your phone, then press Start.
  cs: Otevřete odkaz nebo naskenujte kód telefonem a stiskněte Start.
  sk: Otvorte odkaz alebo naskenujte kód telefónom a stlačte Start.
connect.telegram.private.button: {en: Open in Telegram, cs: Otevřít v Telegramu, sk: Otvoriť v Telegrame}
connect.telegram.group: {en: For a group, cs: Pro skupinu, sk: Pre skupinu}
connect.telegram.group.text:
  en: Open the link or scan the code with your phone, then choose the group.
  cs: Otevřete odkaz nebo naskenujte kód telefonem a vyberte skupinu.
  sk: Otvorte odkaz alebo naskenujte kód telefónom a vyberte skupinu.
connect.telegram.group.button: {en: Add to a group, cs: Přidat do skupiny, sk: Pridať do skupiny}
