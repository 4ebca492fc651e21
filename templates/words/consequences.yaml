# What a change of configuration stops or erases.
consequence.title: {en: What will stop or be erased, cs: Co přestane fungovat nebo se smaže, sk: Čo prestane fungovať alebo sa zmaže}
consequence.rule_name: {en: "“{0:rule}”", cs: "„{0:rule}“", sk: "„{0:rule}“"}
consequence.owner:
  en: "“{0}” will be signed out and lose access to the shop"
  cs: "uživatel {0} bude odhlášen a ztratí k obchodu přístup"
  sk: "používateľ {0} bude odhlásený a stratí k obchodu prístup"
consequence.tokens:
  en: "the API tokens that they made will stop working: {0}"
  cs: "přestanou platit i jimi vytvořené API tokeny: {0}"
  sk: "prestanú platiť aj nimi vytvorené API tokeny: {0}"
consequence.retention:
  en: "personal data from before {0} will be erased for good. Webhook bodies: {1:n}, details of orders and other records: {2:n}, message texts: {3:n}"
  cs: "osobní údaje starší než {0} se nenávratně smažou. Obsah webhooků: {1:n}, podrobnosti objednávek a dalších záznamů: {2:n}, texty zpráv: {3:n}"
  sk: "osobné údaje staršie ako {0} sa nenávratne zmažú. Obsah webhookov: {1:n}, podrobnosti objednávok a ďalších záznamov: {2:n}, texty správ: {3:n}"
consequence.retention_later:
  en: nothing is older than the new retention period yet; personal data will be erased for good as it reaches that age
  cs: nic zatím není starší než nová doba uchování. Osobní údaje se nenávratně smažou, jakmile jí dosáhnou
  sk: nič zatiaľ nie je staršie ako nová doba uchovania. Osobné údaje sa nenávratne zmažú, keď ju dosiahnu
consequence.retention_failed:
  en: {one: "{0:n} failed message is that old, and can then never be sent", other: "{0:n} failed messages are that old, and can then never be sent"}
  cs: {one: "{0:n} takto starou nedoručenou zprávu už pak nepůjde odeslat", few: "{0:n} takto staré nedoručené zprávy už pak nepůjde odeslat", other: "{0:n} takto starých nedoručených zpráv už pak nepůjde odeslat"}
  sk: {one: "{0:n} takto starú nedoručenú správu už potom nebude možné odoslať", few: "{0:n} takto staré nedoručené správy už potom nebude možné odoslať", other: "{0:n} takto starých nedoručených správ už potom nebude možné odoslať"}
consequence.source:
  en: nothing that happens in “{0:source}” will be announced any more
  cs: o ničem, co se stane ve zdroji „{0:source}“, už nedáme vědět
  sk: o ničom, čo sa stane v zdroji „{0:source}“, už nedáme vedieť
consequence.source_rules:
  en: "these rules will have no source left: {0}"
  cs: "těmto pravidlům nezbude žádný zdroj: {0}"
  sk: "týmto pravidlám nezostane žiadny zdroj: {0}"
consequence.source_reminders:
  en: {one: "{0:n} waiting reminder will not be sent", other: "{0:n} waiting reminders will not be sent"}
  cs: {one: "{0:n} čekající připomínka se neodešle", few: "{0:n} čekající připomínky se neodešlou", other: "{0:n} čekajících připomínek se neodešle"}
  sk: {one: "{0:n} čakajúca pripomienka sa neodošle", few: "{0:n} čakajúce pripomienky sa neodošlú", other: "{0:n} čakajúcich pripomienok sa neodošle"}
consequence.source_fetches:
  en: {one: "{0:n} order or other change still waits for its details, and will never be announced", other: "{0:n} orders or other changes still wait for their details, and will never be announced"}
  cs: {one: "{0:n} objednávka nebo jiná změna ještě čeká na podrobnosti a už ji neoznámíme", few: "{0:n} objednávky nebo jiné změny ještě čekají na podrobnosti a už je neoznámíme", other: "{0:n} objednávek nebo jiných změn ještě čeká na podrobnosti a už je neoznámíme"}
  sk: {one: "{0:n} objednávka alebo iná zmena ešte čaká na podrobnosti a už ju neoznámime", few: "{0:n} objednávky alebo iné zmeny ešte čakajú na podrobnosti a už ich neoznámime", other: "{0:n} objednávok alebo iných zmien ešte čaká na podrobnosti a už ich neoznámime"}
consequence.source_registered:
  en: the webhooks that Notify registered for “{0:source}” will be removed from the e-shop
  cs: webhooky, které služba Notify pro zdroj „{0:source}“ zaregistrovala, z e-shopu odstraníme
  sk: webhooky, ktoré služba Notify pre zdroj „{0:source}“ zaregistrovala, z e-shopu odstránime
consequence.source_address:
  en: the webhook address of “{0:source}” will stop working, so delete the webhook in that system too
  cs: adresa webhooku zdroje „{0:source}“ přestane fungovat, proto webhook smažte i v daném systému
  sk: adresa webhooku zdroja „{0:source}“ prestane fungovať, preto webhook zmažte aj v danom systéme
consequence.source_administrators:
  en: the administrators who sign in through the add-on will lose access
  cs: správci, kteří se přihlašují přes doplněk, ztratí přístup
  sk: správcovia, ktorí sa prihlasujú cez doplnok, stratia prístup
consequence.destination_rules:
  en: "these rules will no longer reach “{0:destination}”: {1}"
  cs: "do cíle „{0:destination}“ přestanou posílat tato pravidla: {1}"
  sk: "do cieľa „{0:destination}“ prestanú posielať tieto pravidlá: {1}"
consequence.destination_digests:
  en: "the digests that are being gathered will not arrive at “{0:destination}”: {1}"
  cs: "do cíle „{0:destination}“ nedorazí souhrny, které se právě sbírají: {1}"
  sk: "do cieľa „{0:destination}“ nedorazia súhrny, ktoré sa práve zbierajú: {1}"
consequence.destination_held:
  en: {one: "{0:n} message that is held for “{1:destination}” will not be sent unless it is moved", other: "{0:n} messages that are held for “{1:destination}” will not be sent unless they are moved"}
  cs: {one: "{0:n} pozdržená zpráva pro „{1:destination}“ se neodešle, pokud ji nepřesunete", few: "{0:n} pozdržené zprávy pro „{1:destination}“ se neodešlou, pokud je nepřesunete", other: "{0:n} pozdržených zpráv pro „{1:destination}“ se neodešle, pokud je nepřesunete"}
  sk: {one: "{0:n} pozdržaná správa pre „{1:destination}“ sa neodošle, ak ju nepresuniete", few: "{0:n} pozdržané správy pre „{1:destination}“ sa neodošlú, ak ich nepresuniete", other: "{0:n} pozdržaných správ pre „{1:destination}“ sa neodošle, ak ich nepresuniete"}
consequence.destination_waiting:
  en: {one: "{0:n} message that waits for its turn at “{1:destination}” will not be sent unless it is moved", other: "{0:n} messages that wait for their turn at “{1:destination}” will not be sent unless they are moved"}
  cs: {one: "{0:n} zpráva ve frontě pro „{1:destination}“ se neodešle, pokud ji nepřesunete", few: "{0:n} zprávy ve frontě pro „{1:destination}“ se neodešlou, pokud je nepřesunete", other: "{0:n} zpráv ve frontě pro „{1:destination}“ se neodešle, pokud je nepřesunete"}
  sk: {one: "{0:n} správa v rade pre „{1:destination}“ sa neodošle, ak ju nepresuniete", few: "{0:n} správy v rade pre „{1:destination}“ sa neodošlú, ak ich nepresuniete", other: "{0:n} správ v rade pre „{1:destination}“ sa neodošle, ak ich nepresuniete"}
consequence.destination_failed:
  en: {one: "{0:n} message that failed at “{1:destination}” cannot be sent again unless it is moved", other: "{0:n} messages that failed at “{1:destination}” cannot be sent again unless they are moved"}
  cs: {one: "{0:n} nedoručenou zprávu pro „{1:destination}“ nepůjde poslat znovu, pokud ji nepřesunete", few: "{0:n} nedoručené zprávy pro „{1:destination}“ nepůjde poslat znovu, pokud je nepřesunete", other: "{0:n} nedoručených zpráv pro „{1:destination}“ nepůjde poslat znovu, pokud je nepřesunete"}
  sk: {one: "{0:n} nedoručenú správu pre „{1:destination}“ nebude možné poslať znova, ak ju nepresuniete", few: "{0:n} nedoručené správy pre „{1:destination}“ nebude možné poslať znova, ak ich nepresuniete", other: "{0:n} nedoručených správ pre „{1:destination}“ nebude možné poslať znova, ak ich nepresuniete"}
consequence.recipients:
  en: "the messages of “{0:destination}” will no longer go to {1}"
  cs: "zprávy cíle „{0:destination}“ přestanou chodit na {1}"
  sk: "správy cieľa „{0:destination}“ prestanú chodiť na {1}"
consequence.recipients_owed:
  en: {one: "{0:n} message to them has not arrived yet; it can then be sent again to the recipients who stay", other: "{0:n} messages to them have not arrived yet; they can then be sent again to the recipients who stay"}
  cs: {one: "{0:n} zpráva pro ně zatím nedorazila; půjde ji odeslat znovu ostatním příjemcům", few: "{0:n} zprávy pro ně zatím nedorazily; půjde je odeslat znovu ostatním příjemcům", other: "{0:n} zpráv pro ně zatím nedorazilo; půjde je odeslat znovu ostatním příjemcům"}
  sk: {one: "{0:n} správa pre nich zatiaľ nedorazila; bude ju možné odoslať znova ostatným príjemcom", few: "{0:n} správy pre nich zatiaľ nedorazili; bude ich možné odoslať znova ostatným príjemcom", other: "{0:n} správ pre nich zatiaľ nedorazilo; bude ich možné odoslať znova ostatným príjemcom"}
consequence.rule_reminders:
  en: {one: "{0:n} waiting reminder of the rule {1} will not be sent", other: "{0:n} waiting reminders of the rule {1} will not be sent"}
  cs: {one: "{0:n} čekající připomínka pravidla {1} se neodešle", few: "{0:n} čekající připomínky pravidla {1} se neodešlou", other: "{0:n} čekajících připomínek pravidla {1} se neodešle"}
  sk: {one: "{0:n} čakajúca pripomienka pravidla {1} sa neodošle", few: "{0:n} čakajúce pripomienky pravidla {1} sa neodošlú", other: "{0:n} čakajúcich pripomienok pravidla {1} sa neodošle"}
consequence.rule_digest:
  en: {one: "the rule {1} has gathered {0:n} event, and that digest will be its last", other: "the rule {1} has gathered {0:n} events, and that digest will be its last"}
  cs: {one: "pravidlo {1} nasbíralo {0:n} událost a tento souhrn bude jeho poslední", few: "pravidlo {1} nasbíralo {0:n} události a tento souhrn bude jeho poslední", other: "pravidlo {1} nasbíralo {0:n} událostí a tento souhrn bude jeho poslední"}
  sk: {one: "pravidlo {1} nazbieralo {0:n} udalosť a tento súhrn bude jeho posledný", few: "pravidlo {1} nazbieralo {0:n} udalosti a tento súhrn bude jeho posledný", other: "pravidlo {1} nazbieralo {0:n} udalostí a tento súhrn bude jeho posledný"}
