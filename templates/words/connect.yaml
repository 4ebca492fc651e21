connect.tile: {en: Connects with nothing to copy., cs: Připojíte bez kopírování., sk: Pripojíte bez kopírovania.}
connect.offer: {en: Connect with nothing to copy, cs: Připojení bez kopírování, sk: Pripojenie bez kopírovania}
connect.or_paste: {en: Or set it up yourself, cs: Nebo nastavte ručně, sk: Alebo nastavte ručne}
connect.again: {en: Reconnect, cs: Připojit znovu, sk: Pripojiť znova}
connect.again.title: {en: A new connection, cs: Nové připojení, sk: Nové pripojenie}
connect.again.text:
  en: Connect the same chat again, or another one. The name and the rules stay, and messages that are waiting go there.
  cs: Připojte znovu stejný chat, nebo jiný. Název i pravidla zůstanou a čekající zprávy odejdou tam.
  sk: Pripojte znova rovnaký čet alebo iný. Názov aj pravidlá zostanú a čakajúce správy odídu tam.

connect.title: {en: "Connect {0}", cs: "Připojit {0}", sk: "Pripojiť {0}"}
connect.back: {en: Back, cs: Zpět, sk: Späť}
connect.cancel: {en: Cancel, cs: Zrušit, sk: Zrušiť}
connect.retry: {en: Try again, cs: Zkusit znovu, sk: Skúsiť znova}
connect.check: {en: See whether it is connected, cs: "Zjistit, zda je připojeno", sk: "Zistiť, či je pripojené"}
connect.which_room: {en: "Where should messages go?", cs: "Kam mají zprávy chodit?", sk: "Kam majú správy chodiť?"}
connect.workspace: {en: "Workspace: {0}", cs: "Pracovní prostor: {0}", sk: "Pracovný priestor: {0}"}
connect.choose_room: {en: Choose…, cs: Vyberte…, sk: Vyberte…}
connect.private_room: {en: "{0} (private)", cs: "{0} (soukromý)", sk: "{0} (súkromný)"}
connect.list_again: {en: Load the list again, cs: Načíst seznam znovu, sk: Načítať zoznam znova}
connect.some_rooms:
  en: Only some of the channels could be listed. If yours is missing, load the list again in a minute.
  cs: Podařilo se načíst jen část kanálů. Pokud ten váš chybí, načtěte seznam za minutu znovu.
  sk: Podarilo sa načítať len časť kanálov. Ak ten váš chýba, načítajte zoznam o minútu znova.
connect.qr: {en: "QR code: {0}", cs: "QR kód: {0}", sk: "QR kód: {0}"}
connect.waiting:
  en: Waiting for you to open a link. It connects one chat and lasts half an hour. Whoever opens it gets the shop's messages, so do not pass it on.
  cs: Čekáme, až odkaz otevřete. Připojí jeden chat a platí půl hodiny. Kdo ho otevře, bude dostávat zprávy obchodu, proto ho nikomu neposílejte.
  sk: Čakáme, kým odkaz otvoríte. Pripojí jeden čet a platí pol hodiny. Kto ho otvorí, bude dostávať správy obchodu, preto ho nikomu neposielajte.
connect.working:
  en: Waiting for {0}. If this takes more than a minute, go back and start again.
  cs: Čekáme na {0}. Pokud to potrvá déle než minutu, vraťte se a začněte znovu.
  sk: Čakáme na {0}. Ak to potrvá dlhšie ako minútu, vráťte sa a začnite znova.
connect.testing:
  en: Connected. A test message is on its way.
  cs: Připojeno. Zkušební zpráva je na cestě.
  sk: Pripojené. Skúšobná správa je na ceste.
done.chat_connected: {en: Connected., cs: Připojeno., sk: Pripojené.}
done.chat_tested:
  en: Connected. The test message was delivered.
  cs: Připojeno. Zkušební zpráva byla doručena.
  sk: Pripojené. Skúšobná správa bola doručená.
trouble.chat_untested:
  en: No test message could be sent just now. Send one later.
  cs: Zkušební zprávu teď nešlo poslat. Pošlete ji později.
  sk: Skúšobnú správu sa teraz nedalo poslať. Pošlite ju neskôr.

connect.nothing_saved: {en: Nothing was saved., cs: Nic se neuložilo., sk: Nič sa neuložilo.}
connect.unchanged: {en: Nothing was changed, cs: Nic se nezměnilo, sk: Nič sa nezmenilo}
connect.to_console: {en: Go to your shop, cs: Přejít do obchodu, sk: Prejsť do obchodu}
connect.see_result: {en: See what came of it, cs: Zobrazit výsledek, sk: Zobraziť výsledok}
connect.cancelled: {en: The connecting was cancelled., cs: Připojení bylo zrušeno., sk: Pripojenie bolo zrušené.}
connect.not_approved:
  en: The chat service sent you back without an approval. Its administrator may have to allow the app first.
  cs: Chatová služba vás vrátila bez schválení. Aplikaci možná musí nejdřív povolit váš správce.
  sk: Četová služba vás vrátila bez schválenia. Aplikáciu možno musí najprv povoliť váš správca.
connect.over:
  en: This attempt to connect a chat has expired, or is not known. Start again under Destinations.
  cs: Tento pokus o připojení chatu vypršel, nebo ho neznáme. Začněte znovu v části Cíle.
  sk: Tento pokus o pripojenie četu vypršal alebo ho nepoznáme. Začnite znova v časti Ciele.
connect.other_session:
  en: Connecting a chat has to be finished in the browser in which it began, without signing out in between. Sign in and start again under Destinations.
  cs: Připojení chatu je třeba dokončit v prohlížeči, ve kterém začalo, a mezitím se neodhlašovat. Přihlaste se a začněte znovu v části Cíle.
  sk: Pripojenie četu treba dokončiť v prehliadači, v ktorom sa začalo, a medzitým sa neodhlasovať. Prihláste sa a začnite znova v časti Ciele.
connect.step_taken:
  en: This step has already been taken, perhaps in another tab, and counts only once.
  cs: Tento krok už proběhl, možná v jiné kartě, a platí jen jednou.
  sk: Tento krok už prebehol, možno na inej karte, a platí len raz.
connect.not_offered:
  en: this type of destination cannot be connected so
  cs: tento typ cíle takto připojit nelze
  sk: tento typ cieľa sa takto pripojiť nedá
connect.destination_gone:
  en: The destination that was to be reconnected has been removed.
  cs: Cíl, který se měl znovu připojit, byl odstraněn.
  sk: Cieľ, ktorý sa mal znova pripojiť, bol odstránený.
connect.shop_full:
  en: A shop can have at most {0} destinations. Remove one first.
  cs: Obchod může mít nejvýše {0} cílů. Nejdřív některý odstraňte.
  sk: Obchod môže mať najviac {0} cieľov. Najprv niektorý odstráňte.
connect.too_many:
  en: That was many attempts in a row. Try again in ten minutes.
  cs: To bylo mnoho pokusů za sebou. Zkuste to znovu za deset minut.
  sk: To bolo veľa pokusov za sebou. Skúste to znova o desať minút.
connect.no_room_chosen: {en: Choose a channel., cs: Vyberte kanál., sk: Vyberte kanál.}
connect.bot_silent:
  en: "{0} does not answer for this service's bot. Try again in a moment, and if it lasts, tell whoever runs this service."
  cs: "{0} botovi této služby neodpovídá. Zkuste to za chvíli, a pokud to potrvá, dejte vědět provozovateli."
  sk: "{0} botovi tejto služby neodpovedá. Skúste to o chvíľu, a ak to potrvá, dajte vedieť prevádzkovateľovi."
connect.bot.link_over:
  en: This link has expired or was already used. Get a new one under Destinations in the console.
  cs: Tento odkaz vypršel, nebo už byl použit. Nový získáte ve správě oznámení v části Cíle.
  sk: Tento odkaz vypršal alebo už bol použitý. Nový získate v správe oznámení v časti Ciele.
connect.bot.failed:
  en: This chat could not be connected. The page that showed the link says why.
  cs: Tento chat se nepodařilo připojit. Důvod najdete na stránce, kde byl odkaz.
  sk: Tento čet sa nepodarilo pripojiť. Dôvod nájdete na stránke, kde bol odkaz.
