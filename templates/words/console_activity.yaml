# The overview, the activity and an event's timeline.
overview.lead:
  en: How your notifications fared in the last {0:n} days.
  cs: Jak se oznámením dařilo za posledních {0:n} dní.
  sk: Ako sa oznámeniam darilo za posledných {0:n} dní.
overview.days: {en: "in {0:n} days", cs: "za {0:n} dní", sk: "za {0:n} dní"}
overview.well: {en: All is well., cs: Vše funguje., sk: Všetko funguje.}
overview.well.text: {en: Nothing needs your attention., cs: Nic nevyžaduje vaši pozornost., sk: Nič nevyžaduje vašu pozornosť.}
overview.attention: {en: Needs attention, cs: Vyžaduje pozornost, sk: Vyžaduje pozornosť}
overview.events: {en: Events, cs: Události, sk: Udalosti}
overview.repeats:
  en: {one: "{0:n} repeat caught", other: "{0:n} repeats caught"}
  cs: {one: "{0:n} duplicita zachycena", few: "{0:n} duplicity zachyceny", other: "{0:n} duplicit zachyceno"}
  sk: {one: "{0:n} duplicita zachytená", few: "{0:n} duplicity zachytené", other: "{0:n} duplicít zachytených"}
overview.delivered: {en: Messages delivered, cs: Doručené zprávy, sk: Doručené správy}
overview.failed: {en: Failures, cs: Selhání, sk: Zlyhania}
overview.failed.note: {en: including those sent later, cs: včetně později doručených, sk: vrátane neskôr doručených}
overview.latency: {en: From event to message, cs: Od události ke zprávě, sk: Od udalosti k správe}
overview.latency.most: {en: "as a rule; 95% {0}", cs: "obvykle; 95 % zpráv {0}", sk: "zvyčajne; 95 % správ {0}"}
overview.latency.none: {en: nothing to measure yet, cs: zatím není co měřit, sk: zatiaľ nie je čo merať}
overview.recent: {en: Latest events, cs: Poslední události, sk: Posledné udalosti}
overview.all: {en: Show all, cs: Zobrazit vše, sk: Zobraziť všetko}
chart.title: {en: By day, cs: Po dnech, sk: Po dňoch}
chart.day:
  en: "{0}: events {1}, delivered {2}, failures {3}"
  cs: "{0}: události {1}, doručené zprávy {2}, selhání {3}"
  sk: "{0}: udalosti {1}, doručené správy {2}, zlyhania {3}"

activity.lead:
  en: What happened in your shop, where a message went and, if none did, why.
  cs: Co se v obchodě stalo, kam odešla zpráva, a když ne, tak proč.
  sk: Čo sa v obchode stalo, kam odišla správa, a ak nie, tak prečo.
activity.export: {en: Export CSV, cs: Stáhnout CSV, sk: Stiahnuť CSV}
activity.none: {en: Nothing has happened yet, cs: Zatím se nic nestalo, sk: Zatiaľ sa nič nestalo}
activity.none.text:
  en: When the first order or other event comes, you will see it here.
  cs: Jakmile přijde první objednávka nebo jiná událost, uvidíte ji tady.
  sk: Keď príde prvá objednávka alebo iná udalosť, uvidíte ju tu.
activity.no_match: {en: No event matches the filter, cs: Filtru neodpovídá žádná událost, sk: Filtru nezodpovedá žiadna udalosť}
activity.further:
  en: There is none among the newer messages. Go on to older ones.
  cs: Mezi novějšími zprávami nic takového není. Pokračujte ke starším.
  sk: Medzi novšími správami nič také nie je. Pokračujte k starším.
activity.unknown: {en: "Notify has not heard of “{0}”", cs: "O „{0}“ se služba Notify nedozvěděla", sk: "O „{0}“ sa služba Notify nedozvedela"}
activity.unknown.number:
  en: Check the number, or try just its last three or more digits.
  cs: Zkontrolujte číslo, nebo zkuste jen poslední tři či více číslic.
  sk: Skontrolujte číslo alebo skúste len posledné tri či viac číslic.
activity.unknown.rule:
  en: The order may be from before any rule listened for it.
  cs: Objednávka mohla vzniknout dřív, než ji nějaké pravidlo začalo sledovat.
  sk: Objednávka mohla vzniknúť skôr, než ju nejaké pravidlo začalo sledovať.
activity.unknown.source:
  en: The shop may have been disconnected or paused.
  cs: E-shop mohl být odpojený nebo pozastavený.
  sk: E-shop mohol byť odpojený alebo pozastavený.
activity.whole.text:
  en: shows every step, and why a message was sent or not.
  cs: ukazuje každý krok a proč zpráva odešla, nebo neodešla.
  sk: ukazuje každý krok a prečo správa odišla alebo neodišla.
activity.ignored: {en: Word from the shop, cs: Oznámení z obchodu, sk: Oznámenie z obchodu}
activity.unreadable: {en: Unreadable webhook, cs: Nečitelné oznámení, sk: Nečitateľné oznámenie}
activity.notice: {en: A notice from Notify, cs: Upozornění od služby Notify, sk: Upozornenie od služby Notify}
activity.digest: {en: "Digest: {0}", cs: "Souhrn: {0}", sk: "Súhrn: {0}"}
activity.entry: {en: "Entry {0}", cs: "Záznam {0}", sk: "Záznam {0}"}
filter.search: {en: Search by order number, cs: Hledat číslo objednávky, sk: Hľadať číslo objednávky}
filter.submit: {en: Search, cs: Hledat, sk: Hľadať}
filter.more: {en: Filters, cs: Filtry, sk: Filtre}
filter.clear: {en: Clear the filters, cs: Zrušit filtry, sk: Zrušiť filtre}
filter.all: {en: All, cs: Vše, sk: Všetko}
filter.event: {en: Event, cs: Událost, sk: Udalosť}
filter.destination: {en: Destination, cs: Cíl, sk: Cieľ}
filter.status: {en: Status, cs: Stav zprávy, sk: Stav správy}
replay.one: {en: Send again, cs: Odeslat znovu, sk: Odoslať znova}
replay.all: {en: Send all undelivered, cs: Odeslat vše nedoručené, sk: Odoslať všetko nedoručené}
replay.all_to: {en: "Send all undelivered to “{0}”", cs: "Odeslat vše nedoručené do „{0}“", sk: "Odoslať všetko nedoručené do „{0}“"}
csv.1: {en: Time, cs: Čas, sk: Čas}
csv.2: {en: Event, cs: Událost, sk: Udalosť}
csv.3: {en: Number, cs: Číslo, sk: Číslo}
csv.4: {en: Customer or product, cs: Zákazník nebo produkt, sk: Zákazník alebo produkt}
csv.5: {en: Amount, cs: Částka, sk: Suma}
csv.6: {en: Currency, cs: Měna, sk: Mena}
csv.7: {en: Rule, cs: Pravidlo, sk: Pravidlo}
csv.8: {en: Destination, cs: Cíl, sk: Cieľ}
csv.9: {en: Status, cs: Stav, sk: Stav}
csv.10: {en: Attempts, cs: Pokusy, sk: Pokusy}
csv.11: {en: Reason, cs: Důvod, sk: Dôvod}
csv.12: {en: Delivery id, cs: ID zprávy, sk: ID správy}

status.queued: {en: Queued, cs: Ve frontě, sk: Vo fronte}
status.in_progress: {en: Being sent, cs: Odesílá se, sk: Odosiela sa}
status.retrying: {en: Retrying, cs: Zkusíme znovu, sk: Skúsime znova}
status.held: {en: Held, cs: Čeká, sk: Čaká}
status.delivered: {en: Delivered, cs: Doručeno, sk: Doručené}
status.dead_letter: {en: Failed, cs: Nedoručeno, sk: Nedoručené}
status.skipped: {en: Skipped, cs: Vynecháno, sk: Vynechané}
status.unsent: {en: Failed or skipped, cs: Nedoručeno nebo vynecháno, sk: Nedoručené alebo vynechané}
hold.quiet_hours: {en: It waits for the quiet hours to end., cs: Čeká na konec nočního klidu., sk: Čaká na koniec nočného pokoja.}
hold.quiet_days: {en: It waits for the quiet days to end., cs: "Čeká, až skončí dny klidu.", sk: "Čaká, kým sa skončia dni pokoja."}
hold.digest: {en: It waits for the digest to be complete., cs: "Čeká, až bude souhrn úplný.", sk: "Čaká, kým bude súhrn úplný."}
hold.outage:
  en: It waits for an outage to end, and then goes by itself.
  cs: Čeká, až skončí výpadek, a pak odejde sama.
  sk: Čaká, kým sa skončí výpadok, a potom odíde sama.
hold.paused: {en: It waits for the destination to be mended., cs: "Čeká, až cíl opravíte.", sk: "Čaká, kým cieľ opravíte."}
delivery.next: {en: "Due {0}.", cs: "Na řadě {0}.", sk: "Na rade {0}."}
silence.no_rule:
  en: No rule that was switched on listened to it.
  cs: Tuto událost nesledovalo žádné zapnuté pravidlo.
  sk: Túto udalosť nesledovalo žiadne zapnuté pravidlo.
silence.no_match: {en: No rule's condition was met., cs: Podmínky pravidel nebyly splněny., sk: Podmienky pravidiel neboli splnené.}
silence.digest: {en: "It is in the digest of “{0}”.", cs: "Je v souhrnu pravidla „{0}“.", sk: "Je v súhrne pravidla „{0}“."}
silence.waiting: {en: "“{0}” looks at it {1}.", cs: "Pravidlo „{0}“ se na ni podívá {1}.", sk: "Pravidlo „{0}“ sa na ňu pozrie {1}."}
silence.see_steps: {en: The timeline below says why., cs: Důvod najdete v průběhu níže., sk: Dôvod nájdete v priebehu nižšie.}
result.matched: {en: Matched, cs: Splněno, sk: Splnené}
result.not_matched: {en: Not matched, cs: Nesplněno, sk: Nesplnené}
result.unjudged: {en: "Cannot tell, so it is sent", cs: "Nelze posoudit, posíláme", sk: "Nemožno posúdiť, posielame"}
result.waiting: {en: Waits, cs: Počká, sk: Počká}
why.hidden: {en: the given text, cs: zadaný text, sk: zadaný text}
why.true: {en: "True: {0}", cs: "Platí: {0}", sk: "Platí: {0}"}
why.false: {en: "Not true: {0}", cs: "Neplatí: {0}", sk: "Neplatí: {0}"}

timeline.title: {en: Timeline, cs: Průběh, sk: Priebeh}
timeline.outcomes: {en: Messages, cs: Zprávy, sk: Správy}
timeline.silent: {en: No message of its own was sent., cs: Žádná samostatná zpráva neodešla., sk: Žiadna samostatná správa neodišla.}
timeline.whole: {en: "The whole story of {0}", cs: "Celá historie {0}", sk: "Celá história {0}"}
timeline.webhook: {en: The raw webhook, cs: Co přesně přišlo (webhook), sk: Čo presne prišlo (webhook)}
timeline.detail: {en: All of the detail, cs: Všechny načtené údaje, sk: Všetky načítané údaje}
timeline.message: {en: Show the message, cs: Zobrazit zprávu, sk: Zobraziť správu}
timeline.download: {en: Download all of it, cs: Stáhnout celý obsah, sk: Stiahnuť celý obsah}
timeline.erased: {en: The personal data was erased., cs: Osobní údaje byly vymazány., sk: Osobné údaje boli vymazané.}
timeline.cut:
  en: There are more entries than fit here. The activity lists every event.
  cs: Záznamů je víc, než se sem vejde. Starší události najdete v aktivitě.
  sk: Záznamov je viac, než sa sem zmestí. Staršie udalosti nájdete v aktivite.
step.received: {en: "A webhook came from “{0:source}”", cs: "Přišlo oznámení ze zdroje „{0:source}“", sk: "Prišlo oznámenie zo zdroja „{0:source}“"}
step.recovered:
  en: Notify found it by asking “{0:source}”
  cs: Služba Notify si událost sama dohledala ve zdroji „{0:source}“
  sk: Služba Notify si udalosť sama dohľadala v zdroji „{0:source}“
step.recovered.text:
  en: The shop's webhook never came, but nothing was missed.
  cs: Oznámení z obchodu nedorazilo, ale o nic jste nepřišli.
  sk: Oznámenie z obchodu nedorazilo, ale o nič ste neprišli.
step.repeat: {en: The same webhook came again, cs: Totéž oznámení přišlo znovu, sk: To isté oznámenie prišlo znova}
step.repeat.text:
  en: It is a repeat, so nothing is sent twice.
  cs: Je to duplicita, podruhé se nic neposílá.
  sk: Je to duplicita, druhýkrát sa nič neposiela.
step.planned:
  en: "Messages are queued in steps, in all: {0}"
  cs: "Zprávy se řadí k odeslání postupně, celkem: {0}"
  sk: "Správy sa radia na odoslanie postupne, spolu: {0}"
step.plan_dropped: {en: The remaining messages are not sent, cs: Zbývající zprávy se neodešlou, sk: Zostávajúce správy sa neodošlú}
step.ignored: {en: It went no further, cs: Dál se nezpracovalo, sk: Ďalej sa nespracovalo}
step.reprocessed: {en: It is processed again, cs: Zpracovává se znovu, sk: Spracúva sa znova}
step.fetched: {en: The detail was fetched from the shop, cs: Podrobnosti načteny z obchodu, sk: Podrobnosti načítané z obchodu}
step.read: {en: The detail was read from the webhook, cs: Podrobnosti přečteny z oznámení, sk: Podrobnosti prečítané z oznámenia}
step.delayed: {en: The detail will be fetched later, cs: Podrobnosti načteme později, sk: Podrobnosti načítame neskôr}
step.missing: {en: The detail could not be fetched, cs: Podrobnosti se nepodařilo načíst, sk: Podrobnosti sa nepodarilo načítať}
step.noted: {en: The state of existing orders was noted, cs: Zaznamenán stav dosavadních objednávek, sk: Zaznamenaný stav doterajších objednávok}
step.event_repeated: {en: "{0}: announced before", cs: "{0}: už oznámeno dříve", sk: "{0}: už oznámené skôr"}
step.show_first: {en: Show the first one, cs: Zobrazit původní událost, sk: Zobraziť pôvodnú udalosť}
step.judged: {en: "After its wait, a rule looked again", cs: Pravidlo se po čekání podívalo znovu, sk: Pravidlo sa po čakaní pozrelo znova}
step.looks_again: {en: "It judges its condition {0}.", cs: "Podmínku posoudí {0}.", sk: "Podmienku posúdi {0}."}
step.gathered: {en: "Added to the digest of “{0}”", cs: "Přidáno do souhrnu pravidla „{0}“", sk: "Pridané do súhrnu pravidla „{0}“"}
step.show_digest: {en: Show the digest, cs: Zobrazit souhrn, sk: Zobraziť súhrn}
step.digest_closed:
  en: "The digest of “{0}” is complete (events: {1})"
  cs: "Souhrn pravidla „{0}“ je úplný (událostí: {1})"
  sk: "Súhrn pravidla „{0}“ je úplný (udalostí: {1})"
step.queued: {en: "A message for “{0:destination}” is ready", cs: "Zpráva pro „{0:destination}“ je připravena", sk: "Správa pre „{0:destination}“ je pripravená"}
step.delivered: {en: "Delivered to “{0:destination}”", cs: "Doručeno do „{0:destination}“", sk: "Doručené do „{0:destination}“"}
step.took: {en: "{0} after the webhook came.", cs: "{0} od přijetí oznámení.", sk: "{0} od prijatia oznámenia."}
step.failed:
  en: An attempt to deliver to “{0:destination}” failed
  cs: Pokus o doručení do „{0:destination}“ se nezdařil
  sk: Pokus o doručenie do „{0:destination}“ sa nepodaril
step.given_up: {en: "It could not be delivered to “{0:destination}”", cs: "Do „{0:destination}“ se doručit nepodařilo", sk: "Do „{0:destination}“ sa doručiť nepodarilo"}
step.answer: {en: "The answer: {0}.", cs: "Odpověď cíle: {0}.", sk: "Odpoveď cieľa: {0}."}
step.held: {en: "The message for “{0:destination}” is held", cs: "Zpráva pro „{0:destination}“ čeká", sk: "Správa pre „{0:destination}“ čaká"}
step.skipped: {en: "The message for “{0:destination}” was not sent", cs: "Zpráva pro „{0:destination}“ nebyla odeslána", sk: "Správa pre „{0:destination}“ nebola odoslaná"}
step.replayed: {en: "The message for “{0:destination}” is sent again", cs: "Zpráva pro „{0:destination}“ se odesílá znovu", sk: "Správa pre „{0:destination}“ sa odosiela znova"}
step.interrupted: {en: "Sending to “{0:destination}” was interrupted", cs: "Odesílání do „{0:destination}“ bylo přerušeno", sk: "Odosielanie do „{0:destination}“ bolo prerušené"}
step.resumed: {en: "Sending to “{0:destination}” is resumed", cs: "Odesílání do „{0:destination}“ pokračuje", sk: "Odosielanie do „{0:destination}“ pokračuje"}
step.tested: {en: "A test message to “{0:destination}”", cs: "Zkušební zpráva do „{0:destination}“", sk: "Skúšobná správa do „{0:destination}“"}
step.erased: {en: Personal data was erased, cs: Vymazány osobní údaje, sk: Vymazané osobné údaje}
standing.active: {en: "The source “{0:source}” is connected", cs: "Zdroj „{0:source}“ je připojený", sk: "Zdroj „{0:source}“ je pripojený"}
standing.suspended: {en: "The add-on “{0:source}” is suspended", cs: "Doplněk „{0:source}“ je pozastavený", sk: "Doplnok „{0:source}“ je pozastavený"}
standing.uninstalled: {en: "The add-on “{0:source}” is uninstalled", cs: "Doplněk „{0:source}“ je odinstalovaný", sk: "Doplnok „{0:source}“ je odinštalovaný"}
