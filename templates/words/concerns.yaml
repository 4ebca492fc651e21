# Concerns. A title gets the count and the id; .none stands in for it at a count of 0, and .text follows the fault's words.
concern.no_rules: {en: No rule is switched on, cs: Žádné pravidlo není zapnuté, sk: Žiadne pravidlo nie je zapnuté}
concern.no_rules.text:
  en: You hear of nothing until you switch one on or add one.
  cs: Dokud některé nezapnete nebo nepřidáte, nic vám nepřijde.
  sk: Kým niektoré nezapnete alebo nepridáte, nič vám nepríde.
concern.broken_rule: {en: "The rule “{1:rule}” is no longer valid", cs: "Pravidlo „{1:rule}“ už není platné", sk: "Pravidlo „{1:rule}“ už nie je platné"}
concern.rule_problem: {en: "The mistake: {0}.", cs: "Chyba: {0}.", sk: "Chyba: {0}."}
concern.broken_rule.text:
  en: Until you correct and save it, it sends built-in messages whatever its condition.
  cs: Dokud ho neopravíte a neuložíte, posílá vestavěné zprávy bez ohledu na svou podmínku.
  sk: Kým ho neopravíte a neuložíte, posiela vstavané správy bez ohľadu na svoju podmienku.

concern.no_source: {en: No source is connected, cs: Není připojen žádný zdroj, sk: Nie je pripojený žiadny zdroj}
concern.no_source.text:
  en: Notify learns of no order until you connect your shop.
  cs: Dokud nepřipojíte svůj obchod, služba Notify se o žádné objednávce nedozví.
  sk: Kým nepripojíte svoj obchod, služba Notify sa o žiadnej objednávke nedozvie.
concern.no_source_for_rules:
  en: No source can report what the rules listen to
  cs: Žádný zdroj neumí hlásit to, na co pravidla čekají
  sk: Žiadny zdroj nevie hlásiť to, na čo pravidlá čakajú
concern.no_source_for_rules.text:
  en: Nothing is announced until you connect a source that has those events, or choose others in a rule.
  cs: Dokud nepřipojíte zdroj s těmito událostmi nebo v pravidle nezvolíte jiné, nic se neoznámí.
  sk: Kým nepripojíte zdroj s týmito udalosťami alebo v pravidle nezvolíte iné, nič sa neoznámi.
concern.store_down: {en: Notify cannot store orders right now, cs: Služba Notify teď nemůže ukládat objednávky, sk: Služba Notify teraz nemôže ukladať objednávky}
concern.store_down.text:
  en: Only the operator can mend this. Until then, look for new orders in the shop's administration.
  cs: Napravit to může jen provozovatel. Do té doby sledujte nové objednávky v administraci obchodu.
  sk: Napraviť to môže len prevádzkovateľ. Dovtedy sledujte nové objednávky v administrácii obchodu.
concern.not_stored:
  en: "Webhooks from “{1:source}” that could not be stored: {0:n}"
  cs: "Webhooky ze zdroje „{1:source}“, které se nepodařilo uložit: {0:n}"
  sk: "Webhooky zo zdroja „{1:source}“, ktoré sa nepodarilo uložiť: {0:n}"
concern.not_stored.text:
  en: The fault was on our side. This clears if the shop sends them again; otherwise look for orders from that time in its administration.
  cs: Chyba byla na naší straně. Pokud je obchod pošle znovu, upozornění zmizí; jinak objednávky z té doby dohledejte v jeho administraci.
  sk: Chyba bola na našej strane. Ak ich obchod pošle znova, upozornenie zmizne; inak objednávky z toho času vyhľadajte v jeho administrácii.
concern.source_off: {en: "The source “{1:source}” is switched off", cs: "Zdroj „{1:source}“ je vypnutý", sk: "Zdroj „{1:source}“ je vypnutý"}
concern.source_off.text:
  en: What happens meanwhile is not announced, not even later. Switch it on to hear of orders again.
  cs: Co se mezitím stane, se neoznámí ani dodatečně. Chcete-li se o objednávkách opět dozvídat, zapněte ho.
  sk: Čo sa medzitým stane, sa neoznámi ani dodatočne. Ak sa chcete o objednávkach opäť dozvedať, zapnite ho.
concern.source_trouble: {en: "The source “{1:source}” needs attention", cs: "Zdroj „{1:source}“ vyžaduje pozornost", sk: "Zdroj „{1:source}“ vyžaduje pozornosť"}
concern.source_trouble.text:
  en: While this lasts, messages from this source may be missing or late.
  cs: Dokud problém trvá, mohou zprávy z tohoto zdroje chybět nebo se zpozdit.
  sk: Kým problém trvá, môžu správy z tohto zdroja chýbať alebo meškať.
concern.waiting_for_source:
  en: Messages wait for an answer from the source “{1:source}”
  cs: Zprávy čekají na odpověď zdroje „{1:source}“
  sk: Správy čakajú na odpoveď zdroja „{1:source}“
concern.waiting_for_source.text:
  en: They go by themselves once it answers. Until then, look for new orders in the shop's administration.
  cs: Jakmile odpoví, odejdou samy. Do té doby sledujte nové objednávky v administraci obchodu.
  sk: Keď odpovie, odídu samy. Dovtedy sledujte nové objednávky v administrácii obchodu.
concern.refused_requests:
  en: "Requests refused for the source “{1:source}”: {0:n}"
  cs: "Odmítnuté požadavky pro zdroj „{1:source}“: {0:n}"
  sk: "Odmietnuté požiadavky pre zdroj „{1:source}“: {0:n}"
concern.refused_requests.text:
  en: This clears with the next request that is accepted.
  cs: Upozornění zmizí s prvním přijatým požadavkem.
  sk: Upozornenie zmizne s prvou prijatou požiadavkou.
concern.origin: {en: "they name {0}, and Notify expects {1}", cs: "uvádějí {0}, služba Notify očekává {1}", sk: "uvádzajú {0}, služba Notify očakáva {1}"}
concern.key_checked:
  en: You need do nothing. Notify asks the shop whether they were its own, and if so renews the key and catches up.
  cs: Nemusíte nic dělat. Služba Notify u obchodu ověří, zda byly jeho, a pokud ano, obnoví klíč a zmeškané dožene.
  sk: Nemusíte nič robiť. Služba Notify v obchode overí, či boli jeho, a ak áno, obnoví kľúč a zmeškané dobehne.
concern.old_secret:
  en: The source “{1:source}” still signs with its previous secret
  cs: Zdroj „{1:source}“ stále podepisuje předchozím tajným klíčem
  sk: Zdroj „{1:source}“ stále podpisuje predchádzajúcim tajným kľúčom
concern.old_secret_lapsed:
  en: The previous secret is no longer accepted, and nothing has come with the new one.
  cs: Předchozí klíč už neplatí a s novým zatím nic nepřišlo.
  sk: Predchádzajúci kľúč už neplatí a s novým zatiaľ nič neprišlo.
concern.old_secret.text:
  en: That one is accepted for 24 hours after the change, and then orders are refused. Enter the same secret here and in the shop.
  cs: Ten platí 24 hodin od změny, potom budou objednávky odmítány. Zadejte stejný klíč zde i v obchodě.
  sk: Ten platí 24 hodín od zmeny, potom budú objednávky odmietané. Zadajte rovnaký kľúč tu aj v obchode.
concern.source_quiet:
  en: The source “{1:source}” is unusually quiet
  cs: Zdroj „{1:source}“ neobvykle dlouho mlčí
  sk: Zdroj „{1:source}“ nezvyčajne dlho mlčí
concern.source_quiet.text:
  en: In earlier weeks it sent often on these days and at these hours. If the shop has new orders, check that its webhooks are switched on. If not, try to place one.
  cs: V minulých týdnech se v tyto dny a hodiny ozýval často. Má-li obchod nové objednávky, zkontrolujte, zda má zapnuté webhooky. Pokud ne, zkuste si objednat.
  sk: V minulých týždňoch sa v tieto dni a hodiny ozýval často. Ak má obchod nové objednávky, skontrolujte, či má zapnuté webhooky. Ak nie, skúste si objednať.
concern.unreadable_webhooks:
  en: "Unreadable webhooks from “{1:source}”: {0:n}"
  cs: "Nečitelná oznámení ze zdroje „{1:source}“: {0:n}"
  sk: "Nečitateľné oznámenia zo zdroja „{1:source}“: {0:n}"
concern.unreadable_why: {en: "The latest: {0}.", cs: "Poslední z nich: {0}.", sk: "Posledné z nich: {0}."}
concern.unreadable_webhooks.text:
  en: Any orders in them were not announced. Look for those in the shop's administration, and then dismiss this.
  cs: Případné objednávky v nich nebyly oznámeny. Dohledejte je v administraci obchodu a potom toto upozornění skryjte.
  sk: Prípadné objednávky v nich neboli oznámené. Vyhľadajte ich v administrácii obchodu a potom toto upozornenie skryte.

concern.destination_off: {en: "The destination “{1:destination}” is switched off", cs: "Cíl „{1:destination}“ je vypnutý", sk: "Cieľ „{1:destination}“ je vypnutý"}
concern.destination_off.text:
  en: A rule names it, and nothing is sent there. Once it is switched on, you can send what it missed.
  cs: Některé pravidlo ho používá, ale nic se do něj neposílá. Po zapnutí můžete zmeškané zprávy odeslat dodatečně.
  sk: Niektoré pravidlo ho používa, ale nič sa doň neposiela. Po zapnutí môžete zmeškané správy odoslať dodatočne.
concern.destination_unavailable: {en: "Nothing can be sent to “{1:destination}”", cs: "Do cíle „{1:destination}“ nelze nic odeslat", sk: "Do cieľa „{1:destination}“ nemožno nič odoslať"}
concern.destination_paused:
  en: Sending to “{1:destination}” is paused
  cs: Odesílání do cíle „{1:destination}“ je pozastaveno
  sk: Odosielanie do cieľa „{1:destination}“ je pozastavené
concern.destination_paused.text:
  en: No message is lost. Once the destination is mended and a test message gets through, all that is waiting is sent.
  cs: Žádná zpráva se neztratí. Jakmile cíl opravíte a projde zkušební zpráva, odešle se vše, co čeká.
  sk: Žiadna správa sa nestratí. Keď cieľ opravíte a prejde skúšobná správa, odošle sa všetko, čo čaká.
concern.last_failed:
  en: Nothing has reached “{1:destination}” since it last failed
  cs: Od poslední chyby do cíle „{1:destination}“ nic nedorazilo
  sk: Od poslednej chyby do cieľa „{1:destination}“ nič nedorazilo
concern.last_failed.text:
  en: Send a test message to see whether it works now.
  cs: Zkušební zprávou zjistíte, zda už funguje.
  sk: Skúšobnou správou zistíte, či už funguje.
concern.test_failed:
  en: The last test message did not reach “{1:destination}”
  cs: Poslední zkušební zpráva do cíle „{1:destination}“ nedorazila
  sk: Posledná skúšobná správa do cieľa „{1:destination}“ nedorazila
concern.test_failed.text: {en: Then test it again., cs: Potom ho vyzkoušejte znovu., sk: Potom ho vyskúšajte znova.}
concern.outage:
  en: {one: "{0:n} message for “{1:destination}” waits for an outage to end", other: "{0:n} messages for “{1:destination}” wait for an outage to end"}
  cs: {one: "{0:n} zpráva pro „{1:destination}“ čeká na konec výpadku", few: "{0:n} zprávy pro „{1:destination}“ čekají na konec výpadku", other: "{0:n} zpráv pro „{1:destination}“ čeká na konec výpadku"}
  sk: {one: "{0:n} správa pre „{1:destination}“ čaká na koniec výpadku", few: "{0:n} správy pre „{1:destination}“ čakajú na koniec výpadku", other: "{0:n} správ pre „{1:destination}“ čaká na koniec výpadku"}
concern.outage.none: {en: "Nothing gets through to “{1:destination}”", cs: "Do cíle „{1:destination}“ se nedaří nic doručit", sk: "Do cieľa „{1:destination}“ sa nedarí nič doručiť"}
concern.outage.text:
  en: Notify keeps trying for 7 days, and sends all that waits once it gets through.
  cs: Služba Notify to zkouší 7 dní, a jakmile uspěje, odešle vše, co čeká.
  sk: Služba Notify to skúša 7 dní, a keď uspeje, odošle všetko, čo čaká.
concern.retrying:
  en: {one: "{0:n} message for “{1:destination}” is being tried again", other: "{0:n} messages for “{1:destination}” are being tried again"}
  cs: {one: "{0:n} zprávu pro „{1:destination}“ zkoušíme doručit znovu", few: "{0:n} zprávy pro „{1:destination}“ zkoušíme doručit znovu", other: "{0:n} zpráv pro „{1:destination}“ zkoušíme doručit znovu"}
  sk: {one: "{0:n} správu pre „{1:destination}“ skúšame doručiť znova", few: "{0:n} správy pre „{1:destination}“ skúšame doručiť znova", other: "{0:n} správ pre „{1:destination}“ skúšame doručiť znova"}
concern.retrying.none: {en: "Sending to “{1:destination}” is failing", cs: "Odesílání do cíle „{1:destination}“ selhává", sk: "Odosielanie do cieľa „{1:destination}“ zlyháva"}
concern.backlog:
  en: {one: "{0:n} message for “{1:destination}” waits for its turn", other: "{0:n} messages for “{1:destination}” wait for their turn"}
  cs: {one: "{0:n} zpráva pro „{1:destination}“ čeká ve frontě", few: "{0:n} zprávy pro „{1:destination}“ čekají ve frontě", other: "{0:n} zpráv pro „{1:destination}“ čeká ve frontě"}
  sk: {one: "{0:n} správa pre „{1:destination}“ čaká v poradí", few: "{0:n} správy pre „{1:destination}“ čakajú v poradí", other: "{0:n} správ pre „{1:destination}“ čaká v poradí"}
concern.backlog.text:
  en: They go as fast as the destination takes them. If this happens often, a digest would send fewer.
  cs: Odcházejí tak rychle, jak je cíl přijímá. Stává-li se to často, souhrnná zpráva jich pošle méně.
  sk: Odchádzajú tak rýchlo, ako ich cieľ prijíma. Ak sa to stáva často, súhrnná správa ich pošle menej.
concern.unconfirmed_recipients:
  en: {one: "{0:n} recipient of “{1:destination}” has yet to confirm", other: "{0:n} recipients of “{1:destination}” have yet to confirm"}
  cs: {one: "{0:n} příjemce v cíli „{1:destination}“ ještě nepotvrdil odběr", few: "{0:n} příjemci v cíli „{1:destination}“ ještě nepotvrdili odběr", other: "{0:n} příjemců v cíli „{1:destination}“ ještě nepotvrdilo odběr"}
  sk: {one: "{0:n} príjemca v cieli „{1:destination}“ ešte nepotvrdil odber", few: "{0:n} príjemcovia v cieli „{1:destination}“ ešte nepotvrdili odber", other: "{0:n} príjemcov v cieli „{1:destination}“ ešte nepotvrdilo odber"}
concern.unsubscribed_recipients:
  en: {one: "{0:n} recipient of “{1:destination}” has unsubscribed", other: "{0:n} recipients of “{1:destination}” have unsubscribed"}
  cs: {one: "{0:n} příjemce v cíli „{1:destination}“ se odhlásil z odběru", few: "{0:n} příjemci v cíli „{1:destination}“ se odhlásili z odběru", other: "{0:n} příjemců v cíli „{1:destination}“ se odhlásilo z odběru"}
  sk: {one: "{0:n} príjemca v cieli „{1:destination}“ sa odhlásil z odberu", few: "{0:n} príjemcovia v cieli „{1:destination}“ sa odhlásili z odberu", other: "{0:n} príjemcov v cieli „{1:destination}“ sa odhlásilo z odberu"}
concern.unsubscribed_recipients.text:
  en: They get no messages. They can subscribe again by the link with which they left, or you can remove or replace their address.
  cs: Žádné zprávy nedostávají. Odběr mohou obnovit odkazem, kterým se odhlásili, nebo jejich adresu odeberte či nahraďte.
  sk: Žiadne správy nedostávajú. Odber môžu obnoviť odkazom, ktorým sa odhlásili, alebo ich adresu odstráňte či nahraďte.
concern.dead_letters:
  en: {one: "{0:n} message for “{1:destination}” was not delivered", other: "{0:n} messages for “{1:destination}” were not delivered"}
  cs: {one: "{0:n} zpráva pro „{1:destination}“ nebyla doručena", few: "{0:n} zprávy pro „{1:destination}“ nebyly doručeny", other: "{0:n} zpráv pro „{1:destination}“ nebylo doručeno"}
  sk: {one: "{0:n} správa pre „{1:destination}“ nebola doručená", few: "{0:n} správy pre „{1:destination}“ neboli doručené", other: "{0:n} správ pre „{1:destination}“ nebolo doručených"}
concern.dead_letters.text:
  en: Undelivered messages are kept. You can send them again, move them to another destination or dismiss this.
  cs: Nedoručené zprávy zůstávají uložené. Můžete je odeslat znovu, přesunout do jiného cíle, nebo toto upozornění skrýt.
  sk: Nedoručené správy zostávajú uložené. Môžete ich odoslať znova, presunúť do iného cieľa alebo toto upozornenie skryť.
concern.erased_unsent:
  en: "Messages for “{1:destination}” that were erased before they were sent: {0:n}"
  cs: "Zprávy pro „{1:destination}“, které byly smazány před odesláním: {0:n}"
  sk: "Správy pre „{1:destination}“, ktoré boli vymazané pred odoslaním: {0:n}"
concern.erased_unsent.text:
  en: They held personal data that had to be erased. Look for their orders in the shop's administration.
  cs: Obsahovaly osobní údaje, které bylo nutné smazat. Jejich objednávky dohledejte v administraci obchodu.
  sk: Obsahovali osobné údaje, ktoré bolo nutné vymazať. Ich objednávky vyhľadajte v administrácii obchodu.
concern.skipped:
  en: {one: "{0:n} message for “{1:destination}” was not sent", other: "{0:n} messages for “{1:destination}” were not sent"}
  cs: {one: "{0:n} zpráva pro „{1:destination}“ nebyla odeslána", few: "{0:n} zprávy pro „{1:destination}“ nebyly odeslány", other: "{0:n} zpráv pro „{1:destination}“ nebylo odesláno"}
  sk: {one: "{0:n} správa pre „{1:destination}“ nebola odoslaná", few: "{0:n} správy pre „{1:destination}“ neboli odoslané", other: "{0:n} správ pre „{1:destination}“ nebolo odoslaných"}
concern.skipped.text:
  en: The destination was switched off or removed, or its recipient had not confirmed or was taken off it. You can send them now, or move them to another destination.
  cs: Cíl byl vypnutý či odstraněný, nebo příjemce ještě nepotvrdil odběr či byl z cíle odebrán. Můžete je odeslat teď, nebo přesunout do jiného cíle.
  sk: Cieľ bol vypnutý či odstránený, alebo príjemca ešte nepotvrdil odber či bol z cieľa odobratý. Môžete ich odoslať teraz alebo presunúť do iného cieľa.

concern.since: {en: "Since {0}", cs: "Začátek: {0}", sk: "Začiatok: {0}"}
concern.orders:
  en: {one: "{0:n} order affected", other: "{0:n} orders affected"}
  cs: {one: "týká se {0:n} objednávky", few: "týká se {0:n} objednávek", other: "týká se {0:n} objednávek"}
  sk: {one: "týka sa {0:n} objednávky", few: "týka sa {0:n} objednávok", other: "týka sa {0:n} objednávok"}
concern.open_source: {en: Check the source, cs: Zkontrolovat zdroj, sk: Skontrolovať zdroj}
concern.open_destination: {en: Check the destination, cs: Zkontrolovat cíl, sk: Skontrolovať cieľ}
concern.open_recipients: {en: Show the recipients, cs: Zobrazit příjemce, sk: Zobraziť príjemcov}
concern.open_rule: {en: Open the rule, cs: Otevřít pravidlo, sk: Otvoriť pravidlo}
concern.show: {en: Show, cs: Zobrazit, sk: Zobraziť}
concern.move: {en: Send elsewhere, cs: Poslat jinam, sk: Poslať inam}
concern.dismiss: {en: Dismiss, cs: Skrýt, sk: Skryť}
done.dismissed:
  en: Dismissed. It shows again if anything new adds to it.
  cs: Upozornění je skryté. Objeví se znovu, pokud k němu něco přibude.
  sk: Upozornenie je skryté. Objaví sa znova, ak k nemu niečo pribudne.
trouble.not_dismissed:
  en: Nothing was dismissed, since things have changed after the page was shown. This is how they stand now.
  cs: Nic se neskrylo, protože se stav od zobrazení stránky změnil. Takto vypadá teď.
  sk: Nič sa neskrylo, pretože sa stav od zobrazenia stránky zmenil. Takto vyzerá teraz.
concern.not_found:
  en: That concern is no longer there.
  cs: Toto upozornění už neplatí.
  sk: Toto upozornenie už neplatí.
concern.must_be_mended:
  en: This cannot be dismissed, since messages will not arrive until it is mended.
  cs: Toto upozornění nelze skrýt, protože bez opravy zprávy nedorazí.
  sk: Toto upozornenie nemožno skryť, pretože bez opravy správy nedorazia.
concern.has_grown:
  en: More has happened since that was shown, so nothing was dismissed. Look at it again.
  cs: Od zobrazení něco přibylo, proto upozornění zůstává. Podívejte se na něj znovu.
  sk: Od zobrazenia niečo pribudlo, preto upozornenie zostáva. Pozrite si ho znova.

step.dismissed: {en: "Dismissed: {0}", cs: "Skryto: {0}", sk: "Skryté: {0}"}
step.concern_dropped:
  en: No more reminders, since it was dismissed, switched off or removed
  cs: Další připomínky nepřijdou, protože upozornění bylo skryto, nebo jste danou část vypnuli či odebrali
  sk: Ďalšie pripomienky neprídu, pretože upozornenie bolo skryté alebo ste danú časť vypli či odstránili
step.owners_mailed:
  en: "Queued as email to the shop's owners: {0:n}"
  cs: "Zařazeno k odeslání e-mailem správcům obchodu: {0:n}"
  sk: "Zaradené na odoslanie e-mailom správcom obchodu: {0:n}"
step.nobody_mailed: {en: No owner could be emailed, cs: Žádnému správci nebylo možné napsat, sk: Žiadnemu správcovi nebolo možné napísať}

# The end of a concern.
cleared.source: {en: "The source “{0:source}” works again", cs: "Zdroj „{0:source}“ opět funguje", sk: "Zdroj „{0:source}“ opäť funguje"}
cleared.destination: {en: "Messages reach “{0:destination}” again", cs: "Zprávy do cíle „{0:destination}“ opět chodí", sk: "Správy do cieľa „{0:destination}“ opäť chodia"}
cleared.rule: {en: "The rule “{0:rule}” is valid again", cs: "Pravidlo „{0:rule}“ je opět platné", sk: "Pravidlo „{0:rule}“ je opäť platné"}
cleared.loss:
  en: What had not arrived for “{0:destination}” is dealt with
  cs: Co pro „{0:destination}“ nedorazilo, je vyřešeno
  sk: Čo pre „{0:destination}“ nedorazilo, je vyriešené
cleared.source_loss:
  en: What had not arrived for “{0:source}” is dealt with
  cs: Co pro „{0:source}“ nedorazilo, je vyřešeno
  sk: Čo pre „{0:source}“ nedorazilo, je vyriešené
cleared.messages: {en: "Messages caught up: {0:n}.", cs: "Dodatečně doručené zprávy: {0:n}.", sk: "Dodatočne doručené správy: {0:n}."}
cleared.orders: {en: "Orders caught up: {0:n}.", cs: "Dodatečně oznámené objednávky: {0:n}.", sk: "Dodatočne oznámené objednávky: {0:n}."}
cleared.waiting:
  en: "Messages that still wait, for another reason: {0:n}."
  cs: "Zprávy, které z jiného důvodu ještě čekají: {0:n}."
  sk: "Správy, ktoré z iného dôvodu ešte čakajú: {0:n}."
cleared.lost:
  en: "Messages that did not arrive: {0:n}. You will find them in Activity."
  cs: "Zprávy, které nedorazily: {0:n}. Najdete je v Aktivitě."
  sk: "Správy, ktoré nedorazili: {0:n}. Nájdete ich v Aktivite."
cleared.check_shop:
  en: Orders from the meantime that the shop does not send again are not announced. Look for them in its administration.
  cs: Objednávky z mezidobí, které obchod nepošle znovu, oznámeny nebudou. Dohledejte je v jeho administraci.
  sk: Objednávky z medziobdobia, ktoré obchod nepošle znova, oznámené nebudú. Vyhľadajte ich v jeho administrácii.
cleared.nothing: {en: Nothing is left waiting., cs: Nic už nečeká., sk: Nič už nečaká.}
fault.no_owner:
  en: The shop has no owner with a confirmed address.
  cs: Obchod nemá žádného správce s potvrzenou adresou.
  sk: Obchod nemá žiadneho správcu s potvrdenou adresou.

concern.withheld:
  en: "Orders of which “{1:destination}” was not told, though some goods may be theirs: {0:n}"
  cs: "Objednávky, o kterých se cíl „{1:destination}“ nedozvěděl, ač mu část zboží může patřit: {0:n}"
  sk: "Objednávky, o ktorých sa cieľ „{1:destination}“ nedozvedel, hoci mu časť tovaru môže patriť: {0:n}"
concern.withheld.text:
  en: It could not be told which items are theirs, so nothing was sent. Look the orders up in the shop's administration, and pass their goods on yourself.
  cs: Nepodařilo se zjistit, které položky mu patří, proto se nic neodeslalo. Objednávky dohledejte v administraci obchodu a zboží mu předejte sami.
  sk: Nepodarilo sa zistiť, ktoré položky mu patria, preto sa nič neodoslalo. Objednávky vyhľadajte v administrácii obchodu a tovar mu odovzdajte sami.
