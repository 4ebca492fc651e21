type.discord: Discord
type.discord.about:
  en: Messages in a channel or a thread.
  cs: Zprávy do kanálu nebo vlákna.
  sk: Správy do kanála alebo vlákna.
steps.discord.1:
  en: In Discord open the channel's settings → Integrations → Webhooks.
  cs: V Discordu otevřete nastavení kanálu → Integrace → Webhooky.
  sk: V Discorde otvorte nastavenia kanála → Integrations → Webhooks.
steps.discord.2:
  en: Create a webhook. Its name and picture appear on the messages.
  cs: Vytvořte nový webhook. Jeho jméno a obrázek budou u zpráv.
  sk: Vytvorte nový webhook. Jeho meno a obrázok budú pri správach.
steps.discord.3:
  en: Choose Copy Webhook URL, and paste it here.
  cs: Zkopírujte URL webhooku a vložte ji sem.
  sk: Skopírujte URL webhooku a vložte ju sem.
mention.discord.false:
  en: A person in Discord
  cs: Člověk na Discordu
  sk: Človek na Discorde
mention.discord.true:
  en: A role in Discord
  cs: Role na Discordu
  sk: Rola na Discorde

discord.not_webhook:
  en: the URL is not a whole webhook, which looks like https://discord.com/api/webhooks/123…/…; use Copy Webhook URL in the channel's integrations
  cs: adresa není celá. Má vypadat jako https://discord.com/api/webhooks/123…/…; zkopírujte ji znovu
  sk: adresa nie je celá. Má vyzerať ako https://discord.com/api/webhooks/123…/…; skopírujte ju znova
discord.thread:
  en: the URL has a thread_id that is not a number; use Copy Thread ID on the thread
  cs: thread_id v adrese musí být číslo vlákna
  sk: thread_id v adrese musí byť číslo vlákna
discord.mention_id:
  en: digits, like 80351110224678912
  cs: číslice, jako 80351110224678912
  sk: číslice, ako 80351110224678912

setting.discord.threads:
  en: One conversation for each order
  cs: Jedna konverzace pro každou objednávku
  sk: Jedna konverzácia pre každú objednávku
setting.discord.threads.hint:
  en: An order's first message shows its present state, and in a forum each order gets a post of its own. Off by default.
  cs: První zpráva o objednávce ukazuje její aktuální stav a ve fóru dostane každá objednávka vlastní příspěvek. Ve výchozím nastavení vypnuto.
  sk: Prvá správa o objednávke ukazuje jej aktuálny stav a vo fóre dostane každá objednávka vlastný príspevok. Predvolene vypnuté.

discord.no_answer:
  en: Discord did not finish the connection. Try again in a moment.
  cs: Discord připojení nedokončil. Zkuste to za chvíli znovu.
  sk: Discord pripojenie nedokončil. Skúste to o chvíľu znova.
discord.code_refused:
  en: Discord's approval has expired or was already used. Connect Discord again.
  cs: Souhlas z Discordu vypršel, nebo už byl použit. Připojte Discord znovu.
  sk: Súhlas z Discordu vypršal alebo už bol použitý. Pripojte Discord znova.
discord.refused:
  en: Discord refused the connection ({0}). Try again, and if it lasts, tell whoever runs this service.
  cs: Discord připojení odmítl ({0}). Zkuste to znovu, a pokud to potrvá, dejte vědět provozovateli služby.
  sk: Discord pripojenie odmietol ({0}). Skúste to znova, a ak to potrvá, dajte vedieť prevádzkovateľovi služby.
discord.too_many_webhooks:
  en: The channel has as many webhooks as Discord allows. Delete one under its Integrations, and connect again.
  cs: Kanál už má nejvyšší počet webhooků, který Discord dovoluje. Smažte některý v jeho Integracích a připojte ho znovu.
  sk: Kanál už má najvyšší počet webhookov, aký Discord dovoľuje. Vymažte niektorý v jeho Integrations a pripojte ho znova.

fault.thread_archived:
  en: The order's thread is archived, so its first message cannot change until news of the order reopens it.
  cs: Vlákno objednávky je archivované, takže její první zprávu nelze změnit, dokud ho další zpráva znovu neotevře.
  sk: Vlákno objednávky je archivované, takže jej prvú správu nemožno zmeniť, kým ho ďalšia správa znova neotvorí.
fault.tag_required:
  en: The forum requires a tag on every post. Switch that off in its settings and send a test message, or choose another channel.
  cs: Fórum vyžaduje u každého příspěvku štítek. Vypněte to v jeho nastavení a pošlete zkušební zprávu, nebo zvolte jiný kanál.
  sk: Fórum vyžaduje pri každom príspevku štítok. Vypnite to v jeho nastaveniach a pošlite skúšobnú správu, alebo zvoľte iný kanál.

connect.discord.button: {en: Add to Discord, cs: Přidat do Discordu, sk: Pridať do Discordu}
connect.discord.text:
  en: Choose a server and a channel in Discord, where you need the right to manage webhooks. Nothing can be read with it.
  cs: V Discordu vyberte server a kanál; potřebujete tam právo spravovat webhooky. Zprávy takto číst nelze.
  sk: V Discorde vyberte server a kanál; potrebujete tam právo spravovať webhooky. Správy sa takto čítať nedajú.
