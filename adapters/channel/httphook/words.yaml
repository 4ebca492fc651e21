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
