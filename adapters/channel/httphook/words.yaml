type.http:
  en: Your own system
  cs: Vlastní systém
  sk: Vlastný systém
type.http.short:
  en: Data
  cs: Data
  sk: Dáta
type.http.about:
  en: Signed data for a program (HTTP).
  cs: Podepsaná data pro program (HTTP).
  sk: Podpísané dáta pre program (HTTP).
steps.http.1:
  en: Ask your programmer for a public HTTPS address that takes JSON.
  cs: Od svého programátora si vyžádejte veřejnou adresu HTTPS, která přijme data v JSON.
  sk: Od svojho programátora si vyžiadajte verejnú adresu HTTPS, ktorá prijme dáta v JSON.
steps.http.2:
  en: Agree on a long random secret. Notify signs each request with it.
  cs: Dohodněte se na dlouhém náhodném klíči. Služba Notify jím každý požadavek podepíše.
  sk: Dohodnite sa na dlhom náhodnom kľúči. Služba Notify ním každú požiadavku podpíše.
steps.http.3:
  en: The test arrives as the event notify.test.
  cs: Zkušební zpráva přijde jako událost notify.test.
  sk: Skúšobná správa príde ako udalosť notify.test.
setting.http.signing:
  en: Signature
  cs: Způsob podpisu
  sk: Spôsob podpisu
setting.http.signing.v1: Notify (v1)
setting.http.signing.standard: Standard Webhooks
setting.http.headers: {en: Further headers, cs: Další hlavičky, sk: Ďalšie hlavičky}
setting.http.headers.example: "Authorization: Bearer …"
setting.http.headers.hint:
  en: Only if your programmer asks for them, one a line. They are secret. What you enter replaces all that are saved, and a new address needs them again.
  cs: Jen pokud je chce programátor, každou na nový řádek. Jsou tajné. Zadané nahradí všechny uložené a pro novou adresu je zadejte znovu.
  sk: Iba ak ich chce programátor, každú na nový riadok. Sú tajné. Zadané nahradia všetky uložené a pre novú adresu ich zadajte znova.
setting.http.detail: {en: Send all details, cs: Posílat všechny podrobnosti, sk: Posielať všetky podrobnosti}
setting.http.detail.hint:
  en: Adds all that rules see, such as an order's items and the buyer's personal data. It is off by default.
  cs: Přidá vše, co vidí pravidla, například položky objednávky a osobní údaje kupujícího. Ve výchozím stavu je vypnuto.
  sk: Pridá všetko, čo vidia pravidlá, napríklad položky objednávky a osobné údaje kupujúceho. Predvolene je vypnuté.
key.signing:
  en: Signature
  cs: Podpis
  sk: Podpis

http.unknown_signing:
  en: "{0:.40q} is not a way of signing{1}"
  cs: způsob podpisu „{0}“ neznáme{1}
  sk: spôsob podpisu „{0}“ nepoznáme{1}
http.no_secret:
  en: the secret is missing; make up a long random one and give the receiver the same
  cs: vyplňte tajný klíč
  sk: vyplňte tajný kľúč
http.standard_secret:
  en: "with `signing: standard` the secret is {0} followed by {1} to {2} random bytes in base64; `echo {0}$(openssl rand -base64 32)` makes one"
  cs: klíč pro Standard Webhooks začíná whsec_ a pokračuje náhodnými bajty v base64. Vyžádejte si ho od programátora{0:.0}{1:.0}{2:.0}
  sk: kľúč pre Standard Webhooks sa začína whsec_ a pokračuje náhodnými bajtmi v base64. Vyžiadajte si ho od programátora{0:.0}{1:.0}{2:.0}
http.headers_too_large:
  en: a destination takes at most {0} headers, of {1:n} bytes in all
  cs: cíl může mít nejvýše {0} hlaviček o celkové délce {1:n} bajtů
  sk: cieľ môže mať najviac {0} hlavičiek s celkovou dĺžkou {1:n} bajtov
http.header_name:
  en: a header's name takes letters without accents, digits and hyphens, like X-Api-Key
  cs: název hlavičky se píše písmeny bez diakritiky, číslicemi a pomlčkami, například X-Api-Key
  sk: názov hlavičky sa píše písmenami bez diakritiky, číslicami a pomlčkami, napríklad X-Api-Key
http.header_empty:
  en: a header has no value; give it one, or leave it out
  cs: některá hlavička nemá hodnotu. Doplňte ji, nebo hlavičku vynechte
  sk: niektorá hlavička nemá hodnotu. Doplňte ju alebo hlavičku vynechajte
http.header_reserved:
  en: the header {0:.64q} cannot be set, since the request or its signature depends on it
  cs: hlavičku „{0}“ nelze nastavit, závisí na ní požadavek nebo jeho podpis
  sk: hlavičku „{0}“ nemožno nastaviť, závisí od nej požiadavka alebo jej podpis
http.header_twice:
  en: the header {0:.64q} is given twice; capitals make no difference
  cs: hlavička „{0}“ je uvedena dvakrát, na velikosti písmen nezáleží
  sk: hlavička „{0}“ je uvedená dvakrát, na veľkosti písmen nezáleží
http.header_value:
  en: the value of the header {0:.64q} has a line break or another control character; write it on one line
  cs: hodnota hlavičky „{0}“ obsahuje konec řádku nebo jiný řídicí znak. Napište ji na jeden řádek
  sk: hodnota hlavičky „{0}“ obsahuje koniec riadka alebo iný riadiaci znak. Napíšte ju na jeden riadok
