type.slack: Slack
type.slack.about:
  en: Messages in a channel of your choice.
  cs: Zprávy do vybraného kanálu.
  sk: Správy do vybraného kanála.
steps.slack.1:
  en: At api.slack.com/apps choose Create New App → From scratch. Call it Notify, say.
  cs: Na api.slack.com/apps zvolte Create New App → From scratch. Pojmenujte ji třeba „Notify“.
  sk: Na api.slack.com/apps zvoľte Create New App → From scratch. Pomenujte ju napríklad „Notify“.
steps.slack.2:
  en: Open Incoming Webhooks and switch them on.
  cs: Otevřete Incoming Webhooks a zapněte je.
  sk: Otvorte Incoming Webhooks a zapnite ich.
steps.slack.3:
  en: Click Add New Webhook and choose the channel.
  cs: Klikněte na Add New Webhook a vyberte kanál.
  sk: Kliknite na Add New Webhook a vyberte kanál.
steps.slack.4:
  en: Copy the URL, which begins with https://hooks.slack.com/services/, and paste it here.
  cs: Zkopírujte adresu, která začíná https://hooks.slack.com/services/, a vložte ji sem.
  sk: Skopírujte adresu, ktorá sa začína https://hooks.slack.com/services/, a vložte ju sem.
mention.slack.false:
  en: A person in Slack
  cs: Člověk ve Slacku
  sk: Človek v Slacku
mention.slack.true:
  en: A group in Slack
  cs: Skupina ve Slacku
  sk: Skupina v Slacku

slack.workflow:
  en: the URL belongs to a Slack workflow, which takes no formatted messages; create an incoming webhook instead
  cs: adresa patří ke Slack Workflow. Vytvořte místo něj Incoming Webhook
  sk: adresa patrí k Slack Workflow. Vytvorte namiesto neho Incoming Webhook
slack.not_webhook:
  en: the URL is not a whole incoming webhook, which looks like https://hooks.slack.com/services/T…/B…/…; copy it again
  cs: adresa není celá. Má vypadat jako https://hooks.slack.com/services/T…/B…/…; zkopírujte ji znovu
  sk: adresa nie je celá. Má vyzerať ako https://hooks.slack.com/services/T…/B…/…; skopírujte ju znova
slack.mention_id:
  en: letters and digits, like U012AB3CD
  cs: písmena a číslice, jako U012AB3CD
  sk: písmená a číslice, ako U012AB3CD

setting.slack.token:
  en: Or a bot token
  cs: Nebo token bota
  sk: Alebo token bota
setting.slack.token.hint:
  en: In place of the webhook. With the token of your own Slack app, which needs the scope chat:write, each order gets a thread.
  cs: Místo webhooku. S tokenem vaší aplikace pro Slack, která potřebuje oprávnění chat:write, dostane každá objednávka své vlákno.
  sk: Namiesto webhooku. S tokenom vašej aplikácie pre Slack, ktorá potrebuje oprávnenie chat:write, dostane každá objednávka svoje vlákno.
setting.slack.token.example: xoxb-…
setting.slack.channel:
  en: Channel ID
  cs: ID kanálu
  sk: ID kanála
setting.slack.channel.hint:
  en: Only with a token. Click the channel's name in Slack; its ID is at the bottom.
  cs: Jen s tokenem. Klikněte ve Slacku na název kanálu; jeho ID je úplně dole.
  sk: Len s tokenom. Kliknite v Slacku na názov kanála; jeho ID je úplne dole.
setting.slack.channel.example: C012AB3CD
setting.slack.threads:
  en: A thread for each order
  cs: Vlákno pro každou objednávku
  sk: Vlákno pre každú objednávku
setting.slack.threads.hint:
  en: News of an order goes under its first message, which shows the present state. Only with a token, and then on by default.
  cs: Novinky o objednávce se řadí pod její první zprávu, která ukazuje aktuální stav. Jen s tokenem; pak je to ve výchozím nastavení zapnuté.
  sk: Novinky o objednávke sa radia pod jej prvú správu, ktorá ukazuje aktuálny stav. Len s tokenom; vtedy je to predvolene zapnuté.
key.token: Token
key.threads:
  en: One conversation for each order
  cs: Jedna konverzace pro každou objednávku
  sk: Jedna konverzácia pre každú objednávku
key.channel:
  en: Channel
  cs: Kanál
  sk: Kanál

slack.url_or_app:
  en: give either a webhook's URL, or a token and a channel, but not both
  cs: zadejte buď adresu webhooku, nebo token a kanál, ale ne obojí
  sk: zadajte buď adresu webhooku, alebo token a kanál, ale nie oboje
slack.no_token:
  en: a channel is chosen only with a bot token; enter one, or leave the channel out and use a webhook
  cs: kanál se volí jen s tokenem bota. Zadejte ho, nebo kanál vynechte a použijte webhook
  sk: kanál sa volí len s tokenom bota. Zadajte ho, alebo kanál vynechajte a použite webhook
slack.not_token:
  en: this is not a bot token, which begins with xoxb-; copy it from the app's OAuth & Permissions
  cs: toto není token bota, který začíná xoxb-. Zkopírujte ho z OAuth & Permissions své aplikace
  sk: toto nie je token bota, ktorý sa začína xoxb-. Skopírujte ho z OAuth & Permissions svojej aplikácie
slack.not_channel:
  en: enter the channel's ID, like C012AB3CD
  cs: zadejte ID kanálu, jako C012AB3CD
  sk: zadajte ID kanála, ako C012AB3CD
slack.threads_need_app:
  en: a webhook cannot reply or edit; switch threads off, or use a token and a channel
  cs: webhook neumí odpovídat ani upravovat zprávy. Vypněte vlákna, nebo použijte token a kanál
  sk: webhook nevie odpovedať ani upravovať správy. Vypnite vlákna, alebo použite token a kanál

slack.no_answer:
  en: Slack did not answer. Try again in a moment.
  cs: Slack neodpověděl. Zkuste to za chvíli znovu.
  sk: Slack neodpovedal. Skúste to o chvíľu znova.
slack.busy:
  en: Slack asks for a short wait. Try again in a minute.
  cs: Slack žádá o chvíli strpení. Zkuste to znovu za minutu.
  sk: Slack žiada o chvíľu strpenia. Skúste to znova o minútu.
slack.code_refused:
  en: Slack's approval has expired or was already used. Connect Slack again.
  cs: Souhlas ze Slacku vypršel, nebo už byl použit. Připojte Slack znovu.
  sk: Súhlas zo Slacku vypršal alebo už bol použitý. Pripojte Slack znova.
slack.refused:
  en: Slack refused the connection ({0}). Try again, and if it lasts, tell whoever runs this service.
  cs: Slack připojení odmítl ({0}). Zkuste to znovu, a pokud to potrvá, dejte vědět provozovateli služby.
  sk: Slack pripojenie odmietol ({0}). Skúste to znova, a ak to potrvá, dajte vedieť prevádzkovateľovi služby.
slack.token_rotates:
  en: This Slack app has token rotation on, so the connection would last only hours. Whoever runs this service has to use an app without it.
  cs: Tato aplikace pro Slack má zapnutou rotaci tokenů, takže by připojení vydrželo jen pár hodin. Provozovatel služby musí použít aplikaci bez ní.
  sk: Táto aplikácia pre Slack má zapnutú rotáciu tokenov, takže by pripojenie vydržalo len pár hodín. Prevádzkovateľ služby musí použiť aplikáciu bez nej.

fault.app_removed:
  en: The app was removed from Slack, or its token is no longer valid. Connect Slack again, or enter a new token.
  cs: Aplikace byla ze Slacku odebrána, nebo její token už neplatí. Připojte Slack znovu, nebo zadejte nový token.
  sk: Aplikácia bola zo Slacku odobratá alebo jej token už neplatí. Pripojte Slack znova alebo zadajte nový token.
fault.app_lacks_right:
  en: The app may not post in Slack. Connect Slack again, or give your own app the scope chat:write and reinstall it.
  cs: Aplikace nesmí do Slacku psát. Připojte Slack znovu, nebo své aplikaci přidejte oprávnění chat:write a znovu ji nainstalujte.
  sk: Aplikácia nesmie do Slacku písať. Pripojte Slack znova, alebo svojej aplikácii pridajte oprávnenie chat:write a znova ju nainštalujte.
fault.needs_invitation:
  en: The app has to be invited to the channel. Type /invite there and choose the app, then send a test message.
  cs: Aplikaci je třeba do kanálu pozvat. Napište v něm /invite, vyberte aplikaci a pak pošlete zkušební zprávu.
  sk: Aplikáciu treba do kanála pozvať. Napíšte v ňom /invite, vyberte aplikáciu a potom pošlite skúšobnú správu.
fault.channel_unseen:
  en: The app cannot find the channel. If it is private, type /invite there, choose the app and send a test message. If it was deleted, choose another.
  cs: Aplikace kanál nevidí. Je-li soukromý, napište v něm /invite, vyberte aplikaci a pošlete zkušební zprávu. Byl-li smazán, zvolte jiný.
  sk: Aplikácia kanál nevidí. Ak je súkromný, napíšte v ňom /invite, vyberte aplikáciu a pošlite skúšobnú správu. Ak bol vymazaný, zvoľte iný.
fault.channel_closed:
  en: The channel was archived. Restore it in Slack and send a test message, or choose another.
  cs: Kanál byl archivován. Obnovte ho ve Slacku a pošlete zkušební zprávu, nebo zvolte jiný.
  sk: Kanál bol archivovaný. Obnovte ho v Slacku a pošlite skúšobnú správu, alebo zvoľte iný.
fault.workspace_full:
  en: The workspace has reached Slack's limit on messages. Ask its administrator, then send a test message.
  cs: Pracovní prostor dosáhl ve Slacku limitu zpráv. Obraťte se na jeho správce a pak pošlete zkušební zprávu.
  sk: Pracovný priestor dosiahol v Slacku limit správ. Obráťte sa na jeho správcu a potom pošlite skúšobnú správu.

connect.slack.button: {en: Add to Slack, cs: Přidat do Slacku, sk: Pridať do Slacku}
connect.slack.text:
  en: Allow it in Slack, then choose a channel. The app can post messages, and cannot read any.
  cs: Povolte přístup ve Slacku a pak vyberte kanál. Aplikace může zprávy posílat, číst je nemůže.
  sk: Povoľte prístup v Slacku a potom vyberte kanál. Aplikácia môže správy posielať, čítať ich nemôže.
connect.slack.room: {en: Channel, cs: Kanál, sk: Kanál}
connect.slack.room.hint:
  en: A private channel is listed once it has the app. Type /invite in it, add the app, and load the list again.
  cs: Soukromý kanál se objeví, až v něm aplikace bude. Napište v něm /invite, přidejte ji a načtěte seznam znovu.
  sk: Súkromný kanál sa objaví, keď v ňom aplikácia bude. Napíšte v ňom /invite, pridajte ju a načítajte zoznam znova.
