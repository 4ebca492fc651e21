# Why an order has not been announced: what it waits for, searching for it, and gaps in what a source told.
wait.status: {en: Waiting, cs: Čeká na zpracování, sk: Čaká na spracovanie}
wait.title: {en: Not processed yet, cs: Zatím nezpracováno, sk: Zatiaľ nespracované}
wait.since: {en: "Waiting since {0}.", cs: "Začátek čekání: {0}.", sk: "Začiatok čakania: {0}."}
wait.next: {en: "Next try {0}.", cs: "Další pokus {0}.", sk: "Ďalší pokus {0}."}
wait.more: {en: "and {0:n} more", cs: "a další: {0:n}", sk: "a ďalšie: {0:n}"}
wait.routing:
  en: The webhook is stored, and has not been routed yet.
  cs: Oznámení je uložené a ještě se k němu nedošlo.
  sk: Oznámenie je uložené a ešte neprišlo na rad.
wait.turn: {en: It waits for its turn., cs: "Čeká, až přijde na řadu.", sk: "Čaká, kým príde na rad."}
wait.earlier:
  en: It waits behind an earlier webhook about the same thing.
  cs: Čeká za dřívějším oznámením o téže věci.
  sk: Čaká za skorším oznámením o tej istej veci.
wait.source:
  en: It waits for the API of “{0:source}” to give its detail.
  cs: Čeká, až API zdroje „{0:source}“ vrátí podrobnosti.
  sk: Čaká, kým API zdroja „{0:source}“ vráti podrobnosti.
wait.unfinished:
  en: It looks unfinished, and waits a moment for the shop to complete it.
  cs: Vypadá nedokončeně, a tak chvíli čeká, až ji obchod doplní.
  sk: Vyzerá nedokončene, a tak chvíľu čaká, kým ju obchod doplní.
wait.internal:
  en: Notify itself failed to process it, and will try again.
  cs: Zpracování selhalo na straně služby Notify a zopakuje se.
  sk: Spracovanie zlyhalo na strane služby Notify a zopakuje sa.
hold.earlier_message:
  en: It waits behind an earlier message about the same thing, which has not gone yet.
  cs: Čeká za dřívější zprávou o téže věci, která ještě neodešla.
  sk: Čaká za skoršou správou o tej istej veci, ktorá ešte neodišla.
silence.matched:
  en: “{0}” matched, and no message has been queued for it.
  cs: Pravidlo „{0}“ je splněno a žádná zpráva k němu zatím není ve frontě.
  sk: Pravidlo „{0}“ je splnené a žiadna správa k nemu zatiaľ nie je vo fronte.
silence.still_waiting:
  en: “{0}” has yet to look at it.
  cs: Pravidlo „{0}“ se na ni teprve podívá.
  sk: Pravidlo „{0}“ sa na ňu ešte len pozrie.

search.similar:
  en: "No number is exactly “{0}”. The latest that end like it:"
  cs: "Žádné číslo není přesně „{0}“. Nejnovější, která tak končí:"
  sk: "Žiadne číslo nie je presne „{0}“. Najnovšie, ktoré tak končia:"
search.others: {en: "Other numbers that end like it:", cs: "Další čísla, která tak končí:", sk: "Ďalšie čísla, ktoré tak končia:"}
search.no_event: {en: Notify heard of it and no event followed, cs: "Služba Notify o tom ví, ale žádná událost nevznikla", sk: "Služba Notify o tom vie, ale žiadna udalosť nevznikla"}
search.no_event.text: {en: "Its story, linked above, says why.", cs: Důvod najdete v historii pod odkazem výše., sk: Dôvod nájdete v histórii pod odkazom vyššie.}
activity.look_further: {en: Look further back, cs: Hledat ve starších, sk: Hľadať v starších}

gap.title: {en: When something may have been missed, cs: Kdy mohlo něco uniknout, sk: Kedy mohlo niečo uniknúť}
gap.since: {en: "Since {0}", cs: "Trvá, začátek {0}", sk: "Trvá, začiatok {0}"}
gap.open_source: {en: Check the source, cs: Zkontrolovat zdroj, sk: Skontrolovať zdroj}
gap.refused:
  en: "Webhooks refused for the source “{1:source}”: {0:n}. {2}"
  cs: "Odmítnutá oznámení pro zdroj „{1:source}“: {0:n}. {2}"
  sk: "Odmietnuté oznámenia pre zdroj „{1:source}“: {0:n}. {2}"
gap.unreadable:
  en: "Unreadable webhooks from “{1:source}”: {0:n}."
  cs: "Nečitelná oznámení ze zdroje „{1:source}“: {0:n}."
  sk: "Nečitateľné oznámenia zo zdroja „{1:source}“: {0:n}."
gap.trouble:
  en: The source “{0:source}” was not working as it should. {1}
  cs: Zdroj „{0:source}“ nefungoval, jak má. {1}
  sk: Zdroj „{0:source}“ nefungoval, ako má. {1}
gap.add_on:
  en: The add-on “{0:source}” was suspended or uninstalled.
  cs: Doplněk „{0:source}“ byl pozastavený nebo odinstalovaný.
  sk: Doplnok „{0:source}“ bol pozastavený alebo odinštalovaný.
gap.vanished:
  en: "Webhooks of the source “{0:source}” had vanished at the shop, and were registered again: {1}. Orders from that time are caught up, and so is whatever else the shop can list."
  cs: "Webhooky zdroje „{0:source}“ z obchodu zmizely a znovu jsme je zaregistrovali: {1}. Objednávky z té doby doplníme, stejně jako vše ostatní, co obchod umí vypsat."
  sk: "Webhooky zdroja „{0:source}“ z obchodu zmizli a znova sme ich zaregistrovali: {1}. Objednávky z toho času doplníme, rovnako ako všetko ostatné, čo obchod vie vypísať."
gap.down: {en: Notify was not running., cs: Služba Notify neběžela., sk: Služba Notify nebežala.}
gap.down.source:
  en: What “{0:source}” sent then arrives only if it tries again.
  cs: Co tehdy poslal zdroj „{0:source}“, dorazí, jen pokud to zkusí znovu.
  sk: Čo vtedy poslal zdroj „{0:source}“, dorazí, len ak to skúsi znova.
gap.off: {en: "The source “{0:source}” was switched off.", cs: "Zdroj „{0:source}“ byl vypnutý.", sk: "Zdroj „{0:source}“ bol vypnutý."}
gap.removed: {en: "The source “{0:source}” was removed.", cs: "Zdroj „{0:source}“ byl odebraný.", sk: "Zdroj „{0:source}“ bol odobratý."}

activity.owners: {en: Owners’ email, cs: E-mail správcům, sk: E-mail správcom}
step.owner_mail: {en: "Email to an owner: {0}", cs: "E-mail správci: {0}", sk: "E-mail správcovi: {0}"}

replay.held:
  en: "Messages queued again that do not go yet: {0:n}."
  cs: "Znovu zařazené zprávy, které zatím neodejdou: {0:n}."
  sk: "Znova zaradené správy, ktoré zatiaľ neodídu: {0:n}."
replay.left:
  en: "Some messages cannot be sent: {0:n}."
  cs: "Některé zprávy odeslat nelze: {0:n}."
  sk: "Niektoré správy odoslať nemožno: {0:n}."
trouble.nothing_to_replay:
  en: Nothing was sent, because no undelivered message is left here.
  cs: Nic se neodeslalo, protože tu už žádná nedoručená zpráva není.
  sk: Nič sa neodoslalo, pretože tu už žiadna nedoručená správa nie je.
