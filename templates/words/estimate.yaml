# What a backtest could not judge, and why.
estimate.unknown:
  en: There is no telling how often it would have fired.
  cs: Nedá se říct, jak často by se spustilo.
  sk: Nedá sa povedať, ako často by sa spustilo.
estimate.partial:
  en:
    one: "It fits {1:n} of the {0:n} event that could be judged {2}."
    other: "It fits {1:n} of the {0:n} events that could be judged {2}."
  cs: "{2} šlo posoudit jen část událostí: vyhovuje {1:n} z {0:n}."
  sk: "{2} sa dala posúdiť iba časť udalostí: vyhovuje {1:n} z {0:n}."
estimate.no_events:
  en: "No such event came {0}."
  cs: "{0} žádná taková událost nepřišla."
  sk: "{0} žiadna taká udalosť neprišla."
estimate.young:
  en: "The shop's log begins: {0}."
  cs: "Začátek záznamů obchodu: {0}."
  sk: "Začiatok záznamov obchodu: {0}."
estimate.unfollowed:
  en: "Notify did not follow these events all that time, so there may have been more: {0}."
  cs: "Tyto události služba Notify nesledovala celou dobu, takže jich mohlo být víc: {0}."
  sk: "Tieto udalosti služba Notify nesledovala celý čas, takže ich mohlo byť viac: {0}."
gap.detail:
  en: their details were not fetched, or have been erased
  cs: jejich podrobnosti jsme nenačetli, nebo už jsou smazané
  sk: ich podrobnosti sme nenačítali alebo už sú zmazané
gap.wait:
  en: it is not known what had become of them by the end of the wait
  cs: nevíme, v jakém stavu byly na konci čekání
  sk: nevieme, v akom stave boli na konci čakania
gap.variables:
  en: "these were not stored at the time: {0}"
  cs: "tyto údaje jsme tehdy neukládali: {0}"
  sk: "tieto údaje sme vtedy neukladali: {0}"
gap.condition:
  en: the condition failed, or needs something that the shop did not give
  cs: podmínka selhala, nebo potřebuje údaj, který obchod neposlal
  sk: podmienka zlyhala alebo potrebuje údaj, ktorý obchod neposlal
gap.orders:
  en: not all orders of that time were followed
  cs: v té době jsme nesledovali všechny objednávky
  sk: v tom čase sme nesledovali všetky objednávky
gap.list:
  en: it is not kept which orders were open at a past moment, and an empty list is not sent
  cs: neuchováváme, které objednávky byly v danou chvíli otevřené, a prázdný seznam se neposílá
  sk: neuchovávame, ktoré objednávky boli v danej chvíli otvorené, a prázdny zoznam sa neposiela
