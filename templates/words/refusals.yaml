# Why a use case refuses a request.
shop.busy:
  en: too much of the same is under way for this shop; try again in a moment
  cs: pro tento obchod už totéž několikrát běží. Zkuste to za chvíli
  sk: pre tento obchod už to isté niekoľkokrát beží. Skúste to o chvíľu
mail.too_many:
  en: too many emails were sent to this address or for this shop; try again tomorrow
  cs: e-mailů bylo příliš. Zkuste to zítra
  sk: e-mailov bolo priveľa. Skúste to zajtra
recipient.not_waiting:
  en: the destination has no such recipient who is yet to confirm
  cs: cíl nemá takového příjemce, který by ještě nepotvrdil odběr
  sk: cieľ nemá takého príjemcu, ktorý by ešte nepotvrdil odber
email.malformed:
  en: "{0:.60q} is not an email address; write it like name@example.com"
  cs: „{0}“ není e-mailová adresa
  sk: „{0}“ nie je e-mailová adresa
sign_up.turned_off: {en: signing up is not turned on, cs: registrace není zapnutá, sk: registrácia nie je zapnutá}
token.bad_name:
  en: name the token with one line of up to {0} characters
  cs: pojmenujte token, nejvýše {0} znaky
  sk: pomenujte token, najviac {0} znakmi
token.too_many:
  en: a shop has at most {0} tokens; revoke one first
  cs: tokenů může být nejvýše {0}. Nejdřív některý zrušte
  sk: tokenov môže byť najviac {0}. Najprv niektorý zrušte
token.not_found: {en: "shop {0} has no token with that id", cs: "obchod {0} nemá token s tímto ID", sk: "obchod {0} nemá token s týmto ID"}
entry.no_event:
  en: entry {0} led to no event; `notify log --type event.raised` lists those that did
  cs: ze záznamu {0} nevznikla žádná událost
  sk: zo záznamu {0} nevznikla žiadna udalosť
entry.no_event.branded:
  en: entry {0} led to no event
  cs: ze záznamu {0} nevznikla žádná událost
  sk: zo záznamu {0} nevznikla žiadna udalosť
entry.not_found: {en: "this shop's log has no entry {0}", cs: "tento obchod nemá záznam {0}", sk: "tento obchod nemá záznam {0}"}
edit.stale:
  en: someone else has changed this since you read it; read it again
  cs: někdo jiný to mezitím změnil. Vraťte se, načtěte stránku znovu a zkuste to ještě jednou
  sk: niekto iný to medzitým zmenil. Vráťte sa, načítajte stránku znova a skúste to ešte raz
owner.not_found:
  en: that address is not among the shop's owners
  cs: tato adresa nepatří žádnému správci obchodu
  sk: táto adresa nepatrí žiadnemu správcovi obchodu
owner.last:
  en: the last owner cannot be removed, or nobody could sign in
  cs: posledního správce odebrat nelze, nikdo by se nemohl přihlásit
  sk: posledného správcu odobrať nemožno, nikto by sa nemohol prihlásiť
edit.other_shop:
  en: "the file is for another shop; to use it here, write `shop: {0}`"
  cs: "soubor patří jinému obchodu. Chcete-li ho použít zde, napište do něj „shop: {0}“"
  sk: "súbor patrí inému obchodu. Ak ho chcete použiť tu, napíšte doň „shop: {0}“"
edit.too_many_messages:
  en: one {0:event} could make {1} messages, and the limit is {2}; use fewer rules, destinations or recipients for it
  cs: jedna událost {0:event} by mohla vytvořit {1} zpráv a povoleno je nejvýše {2}; použijte pro ni méně pravidel, cílů nebo příjemců
  sk: jedna udalosť {0:event} by mohla vytvoriť {1} správ a povolených je najviac {2}; použite pre ňu menej pravidiel, cieľov alebo príjemcov
edit.unknown_source_type: {en: "unknown type of source {0:.40q}{1}", cs: "typ zdroje „{0}“ neznáme{1}", sk: "typ zdroja „{0}“ nepoznáme{1}"}
edit.no_source:
  en: no source of this shop can fire rule {0:rule}, so it will send nothing
  cs: žádný váš zdroj takovou událost neposílá, takže pravidlo nic nepošle{0:.0}
  sk: žiadny váš zdroj takú udalosť neposiela, takže pravidlo nič nepošle{0:.0}
edit.message_unused:
  en: the rule {0:rule} sends only to programs, which get the event's data and not your message; add a chat or email destination, or remove the message
  cs: pravidlo „{0:rule}“ posílá jen programům, a ty dostávají údaje o události, ne vaši zprávu; přidejte chat nebo e-mail, nebo zprávu odeberte
  sk: pravidlo „{0:rule}“ posiela iba programom a tie dostávajú údaje o udalosti, nie vašu správu; pridajte chat alebo e-mail, alebo správu odstráňte
edit.digest_unused:
  en: the rule {0:rule} sends only to programs, which get each event at once and no digest
  cs: pravidlo „{0:rule}“ posílá jen programům, a ty dostávají každou událost hned, ne v souhrnu
  sk: pravidlo „{0:rule}“ posiela iba programom a tie dostávajú každú udalosť hneď, nie v súhrne
edit.mention_unused:
  en: the mention of {1} pings nobody, because the rule {0:rule} has no {2} destination
  cs: zmínka {1} nikoho neupozorní, protože pravidlo „{0:rule}“ nemá žádný cíl typu {2}
  sk: zmienka {1} nikoho neupozorní, pretože pravidlo „{0:rule}“ nemá žiadny cieľ typu {2}
edit.machine_destination:
  en: "{0:destination} is read by a program and gets no summaries or alarms"
  cs: cíl „{0:destination}“ čte program, a souhrny ani varování proto nedostává
  sk: cieľ „{0:destination}“ číta program, a súhrny ani varovania preto nedostáva
preview.other_event:
  en: rule {0:rule} does not listen to {1:event}
  cs: pravidlo {0:rule} na událost {1:event} nereaguje
  sk: pravidlo {0:rule} na udalosť {1:event} nereaguje
edit.absent: {en: "it does not exist, and was to be changed only if it did", cs: mezitím to někdo odstranil, sk: medzitým to niekto odstránil}
edit.not_found: {en: "shop {0} has no {1} {2:.64q}", cs: "v obchodě {0} není „{2}“{1:.0}", sk: "v obchode {0} nie je „{2}“{1:.0}"}
edit.only_destination:
  en: "it is the only destination of these rules: {0:rule}. Choose another to move them to, or remove them too"
  cs: "je to jediný cíl těchto pravidel: {0:rule}. Vyberte jiný, do kterého je přesuneme, nebo je odstraňte také"
  sk: "je to jediný cieľ týchto pravidiel: {0:rule}. Vyberte iný, do ktorého ich presunieme, alebo ich odstráňte tiež"
edit.no_version:
  en: rule {0:.64q} has no version {1} that can be restored
  cs: pravidlo „{0}“ nemá verzi {1}, kterou by šlo obnovit
  sk: pravidlo „{0}“ nemá verziu {1}, ktorú by bolo možné obnoviť
test.too_many:
  en: too many test messages were sent; try again later
  cs: zkušebních zpráv bylo příliš. Zkuste to později
  sk: skúšobných správ bolo priveľa. Skúste to neskôr
replay.wrong_status:
  en: only {0} and {1} deliveries can be replayed
  cs: znovu lze odeslat jen nedoručené a vynechané zprávy{0:.0}{1:.0}
  sk: znova možno odoslať iba nedoručené a vynechané správy{0:.0}{1:.0}
replay.too_many:
  en: name at most {0} deliveries at once, or replay all with a status
  cs: najednou lze vybrat nejvýše {0} zpráv
  sk: naraz možno vybrať najviac {0} správ
replay.not_found: {en: "this shop has no delivery {0:.64q}", cs: "tento obchod nemá zprávu „{0}“", sk: "tento obchod nemá správu „{0}“"}
replay.not_ended:
  en: delivery {0} is {1}; only dead letters and skipped deliveries can be replayed
  cs: tato zpráva už byla odeslána znovu{0:.0}{1:.0}
  sk: táto správa už bola odoslaná znova{0:.0}{1:.0}
destination.not_found: {en: "shop {0} has no destination {1:.64q}", cs: "obchod {0} nemá cíl „{1}“", sk: "obchod {0} nemá cieľ „{1}“"}
source.not_found: {en: "shop {0} has no source {1:.64q}", cs: "obchod {0} nemá zdroj „{1}“", sk: "obchod {0} nemá zdroj „{1}“"}
addon.turned_off: {en: the add-on is not turned on, cs: doplněk není zapnutý, sk: doplnok nie je zapnutý}
source.not_registering:
  en: Notify does not register the webhooks of {0}; change them at the vendor
  cs: webhooky tohoto zdroje služba Notify neregistruje. Změňte je v jeho administraci{0:.0}
  sk: webhooky tohto zdroja služba Notify neregistruje. Zmeňte ich v jeho administrácii{0:.0}
credential.invalid:
  en: this link, session or token is unknown, used up, expired or revoked
  cs: tento odkaz, přihlášení nebo token neplatí
  sk: tento odkaz, prihlásenie alebo token neplatí
shop.not_found: {en: "there is no shop {0:.64q}{1}", cs: "obchod „{0}“ neexistuje{1}", sk: "obchod „{0}“ neexistuje{1}"}
value.not_duration:
  en: "{0:.40q} is not a duration; write it like 15m, 72h or 7d"
  cs: „{0}“ není doba. Napište například 15m, 72h nebo 7d
  sk: „{0}“ nie je doba. Napíšte napríklad 15m, 72h alebo 7d
value.not_time:
  en: "{0:.40q} is not a time of day; write it like 08:00"
  cs: napište čas, například 08:00{0:.0}
  sk: napíšte čas, napríklad 08:00{0:.0}
value.not_quiet_hours:
  en: "{0:.40q} is not a stretch of the day; write it like 22:00-07:00"
  cs: vyplňte začátek i konec klidu{0:.0}
  sk: vyplňte začiatok aj koniec pokoja{0:.0}
value.empty_quiet_hours:
  en: quiet hours {0:q} start and end at the same time, so nothing would ever be sent
  cs: klid nemůže začínat a končit ve stejný čas{0:.0}
  sk: pokoj sa nemôže začínať a končiť v rovnakom čase{0:.0}
value.not_weekday:
  en: "{0:.40q} is not a day of the week; write mon, tue, wed, thu, fri, sat or sun"
  cs: „{0}“ není den v týdnu. Pište po, út, st, čt, pá, so nebo ne
  sk: „{0}“ nie je deň v týždni. Píšte po, ut, st, št, pi, so alebo ne
value.always_quiet:
  en: all seven days are quiet, so messages would wait for ever; leave a day out, or switch the destination off
  cs: klid nemůže platit všech sedm dní, zprávy by čekaly navždy. Některý den vynechte, nebo cíl vypněte
  sk: pokoj nemôže platiť všetkých sedem dní, správy by čakali navždy. Niektorý deň vynechajte alebo cieľ vypnite
value.not_amount: {en: "{0:.40q} is not an amount of money", cs: "„{0}“ není částka", sk: "„{0}“ nie je suma"}
value.no_currency: {en: "the amount {0} has no currency", cs: "částka {0} nemá měnu", sk: "suma {0} nemá menu"}
value.not_currency: {en: "{0:.10q} is not a currency's code", cs: "„{0}“ není kód měny", sk: "„{0}“ nie je kód meny"}
value.not_factor: {en: "{0:.40q} is not a number", cs: "„{0}“ není číslo", sk: "„{0}“ nie je číslo"}
value.two_currencies: {en: "the amounts are in {0} and {1}", cs: "částky jsou v {0} a v {1}", sk: "sumy sú v {0} a v {1}"}
value.not_quantity: {en: "{0:.40q} is not a quantity", cs: "„{0}“ není množství", sk: "„{0}“ nie je množstvo"}
edit.id_taken: {en: "the id {0:q} is taken; choose another", cs: "ID „{0}“ už používáte. Zvolte jiné", sk: "ID „{0}“ už používate. Zvoľte iné"}
preview.empty_message:
  en: The message is empty. Give it a title or a body.
  cs: Zpráva je prázdná. Vyplňte nadpis nebo text.
  sk: Správa je prázdna. Vyplňte nadpis alebo text.
