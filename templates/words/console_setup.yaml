# The first run, sources, destinations and settings.
setup.title: {en: Welcome to Notify, cs: Vítejte ve službě Notify, sk: Vitajte v službe Notify}
setup.lead:
  en: Three steps, about two minutes, and you will hear about the next order.
  cs: Tři kroky, asi dvě minuty, a o příští objednávce budete vědět.
  sk: Tri kroky, asi dve minúty, a o ďalšej objednávke budete vedieť.
setup.source: {en: Connect your shop, cs: Připojte svůj e-shop, sk: Pripojte svoj e-shop}
setup.destination: {en: Choose where messages go, cs: "Zvolte, kam mají zprávy chodit", sk: "Zvoľte, kam majú správy chodiť"}
setup.destination.text:
  en: To Slack, Discord, Telegram, Teams, email or a system of your own. We try it at once.
  cs: Do Slacku, na Discord, do Telegramu či Teams, e-mailem nebo do vašeho systému. Hned to vyzkoušíme.
  sk: Do Slacku, na Discord, do Telegramu či Teams, e-mailom alebo do vášho systému. Hneď to vyskúšame.
setup.rules: {en: Pick what you want to hear about, cs: "Vyberte, o čem chcete vědět", sk: "Vyberte, o čom chcete vedieť"}
setup.rules.text: {en: You can change any of it later., cs: Cokoli z toho můžete později upravit., sk: Čokoľvek z toho môžete neskôr upraviť.}
setup.rules.done:
  en: {one: "You have {0:n} rule", other: "You have {0:n} rules"}
  cs: {one: "Máte {0:n} pravidlo", few: "Máte {0:n} pravidla", other: "Máte {0:n} pravidel"}
  sk: {one: "Máte {0:n} pravidlo", few: "Máte {0:n} pravidlá", other: "Máte {0:n} pravidiel"}
setup.pick_one: {en: Pick at least one rule., cs: Vyberte alespoň jedno pravidlo., sk: Vyberte aspoň jedno pravidlo.}
setup.finish: {en: Switch notifications on, cs: Zapnout oznámení, sk: Zapnúť oznámenia}

health.connected: {en: Connected, cs: Připojeno, sk: Pripojené}
health.connecting: {en: Connecting, cs: Připojuje se, sk: Pripája sa}
health.listening: {en: Waiting for events, cs: Čeká na události, sk: Čaká na udalosti}
health.on: {en: "On", cs: Zapnuto, sk: Zapnuté}
health.off: {en: Paused, cs: Pozastaveno, sk: Pozastavené}
health.trouble: {en: Needs mending, cs: Vyžaduje opravu, sk: Vyžaduje opravu}
health.failing: {en: Trouble delivering, cs: Potíže s doručením, sk: Problémy s doručením}
health.unconfirmed: {en: Awaiting confirmation, cs: Čeká na potvrzení, sk: Čaká na potvrdenie}
health.unsubscribed: {en: Unsubscribed, cs: Odběr odhlášen, sk: Odber odhlásený}
health.confirmed: {en: Gets messages, cs: Dostává zprávy, sk: Dostáva správy}

sources.lead:
  en: Where Notify learns what happens in your shop.
  cs: Odkud se služba Notify dozvídá, co se v obchodě děje.
  sk: Odkiaľ sa služba Notify dozvedá, čo sa v obchode deje.
sources.add: {en: Connect a source, cs: Připojit zdroj, sk: Pripojiť zdroj}
source.connect: {en: "Connect {0}", cs: "Připojit {0}", sk: "Pripojiť {0}"}
source.submit: {en: Connect, cs: Připojit, sk: Pripojiť}
source.last: {en: "Last event {0}", cs: "Poslední událost {0}", sk: "Posledná udalosť {0}"}
source.silent: {en: "No event in {0} days", cs: "Žádná událost za {0} dní", sk: "Žiadna udalosť za {0} dní"}
source.off:
  en: What happens while a source is paused is not announced, not even later.
  cs: Dokud je zdroj pozastavený, jeho události se neoznamují, ani dodatečně.
  sk: Kým je zdroj pozastavený, jeho udalosti sa neoznamujú, ani dodatočne.
source.webhook: {en: Webhook URL, cs: Adresa webhooku, sk: Adresa webhooku}
source.addon:
  en: The add-on in Shoptet connects this source. There is nothing to set.
  cs: Tento zdroj připojuje doplněk v Shoptetu. Není tu co nastavovat.
  sk: Tento zdroj pripája doplnok v Shoptete. Nie je tu čo nastavovať.
setting.secret: {en: Secret, cs: Tajný klíč, sk: Tajný kľúč}
setting.secret.hint:
  en: It is stored encrypted, and never shown again.
  cs: Uložíme ho šifrovaně a už ho nikdy nezobrazíme.
  sk: Uložíme ho šifrovane a už ho nikdy nezobrazíme.

setting.signing.v1: Notify (v1)
setting.signing.standard: Standard Webhooks
form.default: {en: Default, cs: Výchozí, sk: Predvolené}
form.on: {en: "On", cs: Zapnuto, sk: Zapnuté}
form.off: {en: "Off", cs: Vypnuto, sk: Vypnuté}
steps.title: {en: How to do it, cs: Jak na to, sk: Ako na to}
steps.open: {en: Open in a new tab, cs: Otevřít v nové kartě, sk: Otvoriť v novej karte}

destinations.lead: {en: Where Notify sends messages., cs: Kam služba Notify posílá zprávy., sk: Kam služba Notify posiela správy.}
destinations.add: {en: Add a destination, cs: Přidat cíl, sk: Pridať cieľ}
destination.add: {en: "New destination: {0}", cs: "Nový cíl: {0}", sk: "Nový cieľ: {0}"}
destination.submit: {en: Save and send a test message, cs: Uložit a poslat zkušební zprávu, sk: Uložiť a poslať skúšobnú správu}
destination.test: {en: Send a test message, cs: Poslat zkušební zprávu, sk: Poslať skúšobnú správu}
destination.messages: {en: Messages, cs: Zprávy, sk: Správy}
destination.rules:
  en: {one: "{0:n} rule", other: "{0:n} rules"}
  cs: {one: "{0:n} pravidlo", few: "{0:n} pravidla", other: "{0:n} pravidel"}
  sk: {one: "{0:n} pravidlo", few: "{0:n} pravidlá", other: "{0:n} pravidiel"}
destination.for_rules: {en: What to send here, cs: Co sem posílat, sk: Čo sem posielať}
destination.quiet: {en: "quiet {0}", cs: "klid {0}", sk: "pokoj {0}"}
destination.quiet.title: {en: Quiet hours and days, cs: Noční klid a dny klidu, sk: Nočný pokoj a dni pokoja}
destination.quiet.text:
  en: Messages from these hours and days wait, and come when the quiet ends. Urgent rules pass at once.
  cs: Zprávy z těchto hodin a dnů počkají a přijdou, až klid skončí. Naléhavá pravidla projdou hned.
  sk: Správy z týchto hodín a dní počkajú a prídu, keď sa pokoj skončí. Naliehavé pravidlá prejdú hneď.
destination.off:
  en: Nothing is sent here. Once it is switched on, you can send what it missed.
  cs: Zprávy se sem neposílají. Po zapnutí je můžete odeslat dodatečně.
  sk: Správy sa sem neposielajú. Po zapnutí ich môžete odoslať dodatočne.
destination.recipients: {en: Who gets the messages, cs: Kdo zprávy dostává, sk: Kto správy dostáva}
destination.ask_again: {en: Ask again, cs: Poslat žádost znovu, sk: Poslať žiadosť znova}
field.destination_name: {en: Name (optional), cs: Název (nepovinný), sk: Názov (nepovinný)}
field.destination_name.example: {en: such as sales or warehouse, cs: například prodej nebo sklad, sk: napríklad predaj alebo sklad}

settings.shop: {en: Shop, cs: Obchod, sk: Obchod}
settings.colleagues: {en: Colleagues, cs: Kolegové, sk: Kolegovia}
settings.tokens: API
settings.file: {en: Shop file, cs: Záloha, sk: Záloha}
settings.changes: {en: Changes, cs: Změny, sk: Zmeny}
field.shop_name: {en: The shop's name, cs: Název obchodu, sk: Názov obchodu}
field.shop_name.hint: {en: It appears under every message., cs: Objeví se pod každou zprávou., sk: Objaví sa pod každou správou.}
field.language: {en: Language of messages, cs: Jazyk zpráv, sk: Jazyk správ}
field.timezone: {en: Time zone, cs: Časové pásmo, sk: Časové pásmo}
field.retention: {en: How long personal data is kept, cs: Jak dlouho uchovávat osobní údaje, sk: Ako dlho uchovávať osobné údaje}
field.retention.none: {en: As the operator has set it, cs: Podle nastavení provozovatele, sk: Podľa nastavenia prevádzkovateľa}
field.retention.hint:
  en: Older names, addresses and texts of messages are erased for good. Order numbers, amounts and timelines stay.
  cs: Starší jména, adresy a texty zpráv nevratně vymažeme. Čísla objednávek, částky a průběh zůstanou.
  sk: Staršie mená, adresy a texty správ nevratne vymažeme. Čísla objednávok, sumy a priebeh zostanú.
colleagues.title: {en: Who has access, cs: Kdo má přístup, sk: Kto má prístup}
colleagues.text:
  en: All can do everything. A colleague who is removed is signed out at once, and the API tokens that they made end.
  cs: Všichni mohou vše. Odebraného kolegu hned odhlásíme a zrušíme tokeny API, které vytvořil.
  sk: Všetci môžu všetko. Odobratého kolegu hneď odhlásime a zrušíme tokeny API, ktoré vytvoril.
colleagues.you: {en: you, cs: to jste vy, sk: to ste vy}
colleagues.none:
  en: Nobody can sign in by email yet.
  cs: E-mailem se zatím nemůže přihlásit nikdo.
  sk: E-mailom sa zatiaľ nemôže prihlásiť nikto.
colleagues.remove: {en: Remove…, cs: Odebrat…, sk: Odobrať…}
colleagues.remove.yes: {en: "Yes, remove", cs: "Ano, odebrat", sk: "Áno, odobrať"}
colleagues.invite: {en: Send an invitation, cs: Poslat pozvánku, sk: Poslať pozvánku}
field.colleague: {en: Your colleague's email, cs: E-mail kolegy, sk: E-mail kolegu}
field.colleague.example: {en: name@example.com, cs: jmeno@example.com, sk: meno@example.com}
tokens.title: {en: API tokens, cs: Tokeny API, sk: Tokeny API}
tokens.text:
  en: "A program with a token can do in this shop whatever you can. The description for programmers:"
  cs: "Program s tokenem může v tomto obchodě totéž co vy. Popis pro programátory:"
  sk: "Program s tokenom môže v tomto obchode to isté čo vy. Opis pre programátorov:"
tokens.none: {en: There is no token yet., cs: Zatím žádný token., sk: Zatiaľ žiadny token.}
tokens.fresh:
  en: Copy the token now. It is not shown again.
  cs: Token si teď zkopírujte. Podruhé ho nezobrazíme.
  sk: Token si teraz skopírujte. Druhýkrát ho nezobrazíme.
tokens.create: {en: Create a token, cs: Vytvořit token, sk: Vytvoriť token}
tokens.revoke: {en: Revoke…, cs: Zrušit…, sk: Zrušiť…}
tokens.revoke.yes: {en: "Yes, revoke", cs: "Ano, zrušit", sk: "Áno, zrušiť"}
field.token_name: {en: What it is for, cs: K čemu bude sloužit, sk: Na čo bude slúžiť}
field.token_name.example: {en: such as the accounting system, cs: například účetní systém, sk: napríklad účtovný systém}
file.export: {en: Export, cs: Stáhnout nastavení, sk: Stiahnuť nastavenia}
file.export.text:
  en: Sources, destinations, rules and colleagues in one file. It has no secrets or webhook URLs.
  cs: Zdroje, cíle, pravidla a kolegové v jednom souboru. Tajné klíče ani adresy webhooků v něm nejsou.
  sk: Zdroje, ciele, pravidlá a kolegovia v jednom súbore. Tajné kľúče ani adresy webhookov v ňom nie sú.
file.download: {en: Download the file, cs: Stáhnout soubor, sk: Stiahnuť súbor}
file.import: {en: Import, cs: Nahrát nastavení, sk: Nahrať nastavenia}
file.import.text:
  en: You first see what would change. What the file lacks is removed; stored secrets are kept.
  cs: Nejdřív vám ukážeme, co by se změnilo. Co v souboru není, bude odstraněno; uložené klíče zůstanou.
  sk: Najprv vám ukážeme, čo by sa zmenilo. Čo v súbore nie je, bude odstránené; uložené kľúče zostanú.
file.choose: {en: File, cs: Soubor, sk: Súbor}
file.paste: {en: Or paste what is in it, cs: Nebo vložte jeho obsah, sk: Alebo vložte jeho obsah}
file.check: {en: Show the changes, cs: Zobrazit změny, sk: Zobraziť zmeny}
file.changes: {en: The file makes these changes, cs: Soubor provede tyto změny, sk: Súbor vykoná tieto zmeny}
file.same: {en: The file would change nothing, cs: Soubor by nic nezměnil, sk: Súbor by nič nezmenil}
file.stale:
  en: Someone has changed the shop meanwhile, so the file was not applied. Look through the changes again.
  cs: Někdo mezitím nastavení změnil, proto jsme soubor nepoužili. Projděte si změny znovu.
  sk: Niekto medzitým nastavenia zmenil, preto sme súbor nepoužili. Prejdite si zmeny znova.
file.apply: {en: Make the changes, cs: Provést změny, sk: Vykonať zmeny}
file.mistake: {en: "Line {0}: {1}", cs: "Řádek {0}: {1}", sk: "Riadok {0}: {1}"}

changes.more: {en: "Further changes: {0}", cs: "Další změny: {0}", sk: "Ďalšie zmeny: {0}"}
change.shop.added: {en: "Created the shop {0}", cs: "Založen obchod {0}", sk: "Založený obchod {0}"}
change.shop.changed: {en: "Changed the settings of {0}", cs: "Změněno nastavení obchodu {0}", sk: "Zmenené nastavenia obchodu {0}"}
change.source.added: {en: "Added the source “{0:source}”", cs: "Přidán zdroj „{0:source}“", sk: "Pridaný zdroj „{0:source}“"}
change.source.changed: {en: "Changed the source “{0:source}”", cs: "Změněn zdroj „{0:source}“", sk: "Zmenený zdroj „{0:source}“"}
change.source.removed: {en: "Removed the source “{0:source}”", cs: "Odstraněn zdroj „{0:source}“", sk: "Odstránený zdroj „{0:source}“"}
change.destination.added: {en: "Added the destination “{0:destination}”", cs: "Přidán cíl „{0:destination}“", sk: "Pridaný cieľ „{0:destination}“"}
change.destination.changed: {en: "Changed the destination “{0:destination}”", cs: "Změněn cíl „{0:destination}“", sk: "Zmenený cieľ „{0:destination}“"}
change.destination.removed: {en: "Removed the destination “{0:destination}”", cs: "Odstraněn cíl „{0:destination}“", sk: "Odstránený cieľ „{0:destination}“"}
change.rule.added: {en: "Added the rule “{0:rule}”", cs: "Přidáno pravidlo „{0:rule}“", sk: "Pridané pravidlo „{0:rule}“"}
change.rule.changed: {en: "Changed the rule “{0:rule}”", cs: "Změněno pravidlo „{0:rule}“", sk: "Zmenené pravidlo „{0:rule}“"}
change.rule.removed: {en: "Removed the rule “{0:rule}”", cs: "Odstraněno pravidlo „{0:rule}“", sk: "Odstránené pravidlo „{0:rule}“"}
via.console: {en: in the console, cs: na webu, sk: na webe}
via.API: {en: through the API, cs: přes API, sk: cez API}
via.command line: {en: the operator, cs: provozovatel, sk: prevádzkovateľ}
via.operator: {en: the operator, cs: provozovatel, sk: prevádzkovateľ}
via.add-on: {en: the Shoptet add-on, cs: doplněk Shoptetu, sk: doplnok Shoptetu}
via.email: {en: by a link in an email, cs: odkazem v e-mailu, sk: odkazom v e-maile}
act.sign-in link issued: {en: Issued a sign-in link, cs: Vydán odkaz pro přihlášení, sk: Vydaný odkaz na prihlásenie}
act.console opened by the operator: {en: The operator opened this shop's console, cs: Provozovatel otevřel správu tohoto obchodu, sk: Prevádzkovateľ otvoril správu tohto obchodu}
act.signed in: {en: Signed in, cs: Přihlášení, sk: Prihlásenie}
act.API token created: {en: Created an API token, cs: Vytvořen token API, sk: Vytvorený token API}
act.API token revoked: {en: Revoked an API token, cs: Zrušen token API, sk: Zrušený token API}
act.recipient confirmed: {en: A recipient confirmed, cs: Příjemce potvrdil odběr, sk: Príjemca potvrdil odber}
act.recipient unsubscribed: {en: A recipient unsubscribed, cs: Příjemce odhlásil odběr, sk: Príjemca odhlásil odber}
act.webhooks to be moved to the public URL:
  en: Asked for the webhooks to be moved
  cs: Vyžádán přesun webhooků na novou adresu
  sk: Vyžiadaný presun webhookov na novú adresu
act.signature key to be renewed: {en: Asked for a new signature key, cs: Vyžádán nový podpisový klíč, sk: Vyžiadaný nový podpisový kľúč}
key.name: {en: Name, cs: Název, sk: Názov}
key.language: {en: Language, cs: Jazyk, sk: Jazyk}
key.timezone: {en: Time zone, cs: Časové pásmo, sk: Časové pásmo}
key.owners: {en: Colleagues, cs: Kolegové, sk: Kolegovia}
key.retention: {en: Retention, cs: Uchovávání údajů, sk: Uchovávanie údajov}
key.type: {en: Type, cs: Typ, sk: Typ}
key.secret: {en: Secret, cs: Tajný klíč, sk: Tajný kľúč}
key.quiet_days: {en: Quiet days, cs: Dny klidu, sk: Dni pokoja}
key.quiet_hours: {en: Quiet hours, cs: Noční klid, sk: Nočný pokoj}
