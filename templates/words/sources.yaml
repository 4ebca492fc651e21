# Why a detail led to no event
stock.first_seen:
  en: the stock was seen for the first time, so its level is only noted
  cs: sklad vidíme poprvé, proto jsme si jeho stav jen poznamenali
  sk: sklad vidíme prvýkrát, preto sme si jeho stav iba poznačili
stock.unchanged:
  en: the stock has crossed neither its minimum nor zero
  cs: zásoba nepřekročila své minimum ani nulu
  sk: zásoba neprekročila svoje minimum ani nulu
event.before_followed:
  en: it happened before any rule listened for it
  cs: stalo se to dřív, než to začalo sledovat nějaké pravidlo
  sk: stalo sa to skôr, než to začalo sledovať nejaké pravidlo

gap.down.caught_up:
  en: "What “{0:source}” sent then is caught up by itself."
  cs: "Co tehdy poslal zdroj „{0:source}“, doplníme sami."
  sk: "Čo vtedy poslal zdroj „{0:source}“, doplníme sami."

# A source's page
source.api:
  en: "Recommended: give Notify access"
  cs: "Doporučujeme: dejte službě Notify přístup"
  sk: "Odporúčame: dajte službe Notify prístup"
source.api.has: {en: Access to the shop, cs: Přístup k e-shopu, sk: Prístup k e-shopu}
source.api.kept:
  en: Notify looks after the webhooks itself, and catches up on whatever it has missed.
  cs: Služba Notify se o webhooky stará sama a doplní vše, co jí uniklo.
  sk: Služba Notify sa o webhooky stará sama a doplní všetko, čo jej uniklo.
source.authorize: {en: "Approve in {0}", cs: "Schválit v {0}", sk: "Schváliť v {0}"}
source.authorize.or:
  en: Or enter keys that you have made yourself.
  cs: Nebo zadejte klíče, které jste si vytvořili sami.
  sk: Alebo zadajte kľúče, ktoré ste si vytvorili sami.
source.manual: {en: Webhooks that you set up by hand, cs: Ručně nastavené webhooky, sk: Ručne nastavené webhooky}
source.manual.hint:
  en: With access you do not need these. Without it, an outage can lose orders or payments.
  cs: S přístupem je nepotřebujete. Bez něj se při výpadku mohou objednávky nebo platby ztratit.
  sk: S prístupom ich nepotrebujete. Bez neho sa pri výpadku môžu objednávky alebo platby stratiť.
source.manual.steps: {en: How to set them up, cs: Jak je nastavit, sk: Ako ich nastaviť}
source.test: {en: Test the connection, cs: Vyzkoušet spojení, sk: Vyskúšať spojenie}
source.test.passed:
  en: The connection works, Notify has the rights that your rules need, and the webhooks are in place.
  cs: Spojení funguje, služba Notify má práva, která vaše pravidla potřebují, a webhooky jsou nastavené.
  sk: Spojenie funguje, služba Notify má práva, ktoré vaše pravidlá potrebujú, a webhooky sú nastavené.
source.test.registering:
  en: The connection works. Some webhooks were lacking, and Notify is setting them up now.
  cs: Spojení funguje. Některé webhooky chyběly a služba Notify je právě nastavuje.
  sk: Spojenie funguje. Niektoré webhooky chýbali a služba Notify ich práve nastavuje.
source.too_many_tests:
  en: That was many tests in a row. Try again in a minute.
  cs: To bylo mnoho zkoušek za sebou. Zkuste to znovu za minutu.
  sk: To bolo veľa skúšok za sebou. Skúste to znova o minútu.
trouble.not_authorized:
  en: The shop gave no access that works, so nothing was changed. Try again, or enter the keys by hand.
  cs: E-shop nedal funkční přístup, takže se nic nezměnilo. Zkuste to znovu, nebo klíče zadejte ručně.
  sk: E-shop nedal funkčný prístup, takže sa nič nezmenilo. Skúste to znova alebo kľúče zadajte ručne.
