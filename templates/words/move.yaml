# Removing a source, destination or rule, and moving messages to another destination.
remove.title: {en: "Remove “{0}”?", cs: "Odstranit „{0}“?", sk: "Odstrániť „{0}“?"}
remove.lead: {en: Its history is kept., cs: Historie zůstane zachována., sk: História zostane zachovaná.}
remove.back: {en: Back, cs: Zpět, sk: Späť}
remove.keep: {en: "No, keep it", cs: "Ne, ponechat", sk: "Nie, ponechať"}
remove.harmless: {en: Nothing that is waiting will be lost., cs: "Nepřijdete o nic, co čeká na odeslání.", sk: "Neprídete o nič, čo čaká na odoslanie."}
remove.hand_to: {en: Move its rules and messages to, cs: Pravidla a zprávy přesunout do, sk: Pravidlá a správy presunúť do}
remove.hand_to.hint:
  en: Nothing is announced twice. Is the right destination missing?
  cs: Nic nepřijde dvakrát. Chybí tu ten správný cíl?
  sk: Nič nepríde dvakrát. Chýba tu ten správny cieľ?
remove.hand_to_none: {en: Nowhere, cs: Nikam, sk: Nikam}
remove.with_rules:
  en: "Nowhere, and remove the rules that have no other destination: {0}"
  cs: "Nikam, a odstranit pravidla, která jiný cíl nemají: {0}"
  sk: "Nikam, a odstrániť pravidlá, ktoré iný cieľ nemajú: {0}"

move.link: {en: Move messages, cs: Přesunout zprávy, sk: Presunúť správy}
move.title: {en: "Move the messages of “{0:destination}”", cs: "Přesunout zprávy cíle „{0:destination}“", sk: "Presunúť správy cieľa „{0:destination}“"}
move.lead:
  en: What has not arrived here goes to another destination, in its order. What that one already has is not sent again.
  cs: Co sem nedorazilo, odejde v původním pořadí do jiného cíle. Co už tam je, znovu neposíláme.
  sk: Čo sem nedorazilo, odíde v pôvodnom poradí do iného cieľa. Čo už tam je, znova neposielame.
move.to: {en: Move them to, cs: Přesunout do, sk: Presunúť do}
move.submit: {en: Move the messages, cs: Přesunout zprávy, sk: Presunúť správy}
move.skipped:
  en: {one: "Also {0:n} skipped message, such as from when the destination was off", other: "Also {0:n} skipped messages, such as from when the destination was off"}
  cs: {one: "Také {0:n} vynechanou zprávu, například z doby, kdy byl cíl vypnutý", few: "Také {0:n} vynechané zprávy, například z doby, kdy byl cíl vypnutý", other: "Také {0:n} vynechaných zpráv, například z doby, kdy byl cíl vypnutý"}
  sk: {one: "Aj {0:n} vynechanú správu, napríklad z času, keď bol cieľ vypnutý", few: "Aj {0:n} vynechané správy, napríklad z času, keď bol cieľ vypnutý", other: "Aj {0:n} vynechaných správ, napríklad z času, keď bol cieľ vypnutý"}
move.rules_stay:
  en: New messages will still come here. To move the rules too, remove this destination.
  cs: Nové zprávy budou dál chodit sem. Chcete-li přesunout i pravidla, tento cíl odstraňte.
  sk: Nové správy budú ďalej chodiť sem. Ak chcete presunúť aj pravidlá, tento cieľ odstráňte.
move.nothing: {en: No message is waiting or has failed here., cs: Žádná zpráva tu nečeká ani neselhala., sk: Žiadna správa tu nečaká ani nezlyhala.}
move.no_targets:
  en: No other destination can take them now. Add one, or switch one on, and come back.
  cs: Žádný jiný cíl je teď nemůže převzít. Nějaký přidejte nebo zapněte a vraťte se sem.
  sk: Žiadny iný cieľ ich teraz nemôže prevziať. Nejaký pridajte alebo zapnite a vráťte sa sem.
move.no_target: {en: choose the destination that is to get the messages, cs: "vyberte cíl, který má zprávy dostat", sk: "vyberte cieľ, ktorý má správy dostať"}
move.same_target:
  en: none of its messages is for a recipient who has left; choose another destination, or send them again
  cs: Žádná zpráva tu není pro odebraného příjemce. Vyberte jiný cíl, nebo je odešlete znovu
  sk: Žiadna správa tu nie je pre odstráneného príjemcu. Vyberte iný cieľ, alebo ich odošlite znova
move.to_present:
  en: "Its present recipients. Messages for those who have left: {0:n}"
  cs: "Jeho současným příjemcům. Zprávy pro odebrané příjemce: {0:n}"
  sk: "Jeho súčasným príjemcom. Správy pre odstránených príjemcov: {0:n}"
move.stopped:
  en: "Messages that were waiting and will not be sent: {0:n}. Move them below, or switch the destination on again and press “Send again” in the overview."
  cs: "Zprávy, které čekaly a neodejdou: {0:n}. Přesuňte je níže, nebo cíl znovu zapněte a v přehledu stiskněte „Odeslat znovu“."
  sk: "Správy, ktoré čakali a neodídu: {0:n}. Presuňte ich nižšie, alebo cieľ znova zapnite a v prehľade stlačte „Odoslať znova“."
replay.already:
  en: "Messages for a removed recipient that all the present ones have had: {0:n}. They are not sent again."
  cs: "Zprávy pro odebraného příjemce, které všichni současní už mají: {0:n}. Znovu je neposíláme."
  sk: "Správy pre odstráneného príjemcu, ktoré všetci súčasní už majú: {0:n}. Znova ich neposielame."
step.readdressed:
  en: The message was handed to the present recipients of “{0:destination}”
  cs: Zpráva byla předána současným příjemcům cíle „{0:destination}“
  sk: Správa bola odovzdaná súčasným príjemcom cieľa „{0:destination}“
step.readdressed.already: {en: "All have it already, so it is not sent again.", cs: "Všichni ji už mají, znovu ji neposíláme.", sk: "Všetci ju už majú, znova ju neposielame."}
move.target_takes_nothing:
  en: "“{0:destination}” takes no messages now. {1}"
  cs: "cíl „{0:destination}“ teď zprávy nepřijímá. {1}"
  sk: "cieľ „{0:destination}“ teraz správy neprijíma. {1}"
move.done:
  en: {one: "{0:n} message was moved.", other: "{0:n} messages were moved."}
  cs: {one: "Přesunuli jsme {0:n} zprávu.", few: "Přesunuli jsme {0:n} zprávy.", other: "Přesunuli jsme {0:n} zpráv."}
  sk: {one: "Presunuli sme {0:n} správu.", few: "Presunuli sme {0:n} správy.", other: "Presunuli sme {0:n} správ."}
move.already:
  en: {one: "The other destination already has {0:n} message, which is not sent again.", other: "The other destination already has {0:n} messages, which are not sent again."}
  cs: {one: "{0:n} zprávu už druhý cíl má, znovu ji neposíláme.", few: "{0:n} zprávy už druhý cíl má, znovu je neposíláme.", other: "{0:n} zpráv už druhý cíl má, znovu je neposíláme."}
  sk: {one: "{0:n} správu už druhý cieľ má, znova ju neposielame.", few: "{0:n} správy už druhý cieľ má, znova ich neposielame.", other: "{0:n} správ už druhý cieľ má, znova ich neposielame."}
move.busy:
  en: {one: "{0:n} message is being sent right now. It is moved if it does not arrive.", other: "{0:n} messages are being sent right now. Those that do not arrive are moved."}
  cs: {one: "{0:n} zpráva se právě odesílá. Pokud nedorazí, přesuneme ji.", few: "{0:n} zprávy se právě odesílají. Ty, které nedorazí, přesuneme.", other: "{0:n} zpráv se právě odesílá. Ty, které nedorazí, přesuneme."}
  sk: {one: "{0:n} správa sa práve odosiela. Ak nedorazí, presunieme ju.", few: "{0:n} správy sa práve odosielajú. Tie, ktoré nedorazia, presunieme.", other: "{0:n} správ sa práve odosiela. Tie, ktoré nedorazia, presunieme."}
move.left:
  en: {one: "{0:n} message could not be moved.", other: "{0:n} messages could not be moved."}
  cs: {one: "{0:n} zprávu se nepodařilo přesunout.", few: "{0:n} zprávy se nepodařilo přesunout.", other: "{0:n} zpráv se nepodařilo přesunout."}
  sk: {one: "{0:n} správu sa nepodarilo presunúť.", few: "{0:n} správy sa nepodarilo presunúť.", other: "{0:n} správ sa nepodarilo presunúť."}
trouble.nothing_moved: {en: There was nothing to move., cs: Nebylo co přesunout., sk: Nebolo čo presunúť.}
fault.only_for_people:
  en: A program takes only the shop's events, and no digests, summaries or notices. Move them to a chat or to email.
  cs: Program přijímá jen události z obchodu, ne souhrny, přehledy ani upozornění. Přesuňte je do chatu nebo e-mailu.
  sk: Program prijíma len udalosti z obchodu, nie súhrny, prehľady ani upozornenia. Presuňte ich do chatu alebo e-mailu.
status.moved: {en: Moved, cs: Přesunuto, sk: Presunuté}
step.moved: {en: "The message for “{0:destination}” was moved to “{1:destination}”", cs: "Zpráva pro „{0:destination}“ byla přesunuta do „{1:destination}“", sk: "Správa pre „{0:destination}“ bola presunutá do „{1:destination}“"}
step.moved.already: {en: "It was there already, and is not sent again.", cs: "Už tam byla, znovu ji neposíláme.", sk: "Už tam bola, znova ju neposielame."}
step.move_requested:
  en: The undelivered messages of “{0:destination}” were moved to “{1:destination}”
  cs: Nedoručené zprávy cíle „{0:destination}“ byly přesunuty do „{1:destination}“
  sk: Nedoručené správy cieľa „{0:destination}“ boli presunuté do „{1:destination}“
