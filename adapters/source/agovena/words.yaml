type.agovena: Agovena
type.agovena.about:
  en: Orders, payments and credit notes.
  cs: Objednávky, platby a dobropisy.
  sk: Objednávky, platby a dobropisy.
steps.agovena.1:
  en: In Agovena add a webhook endpoint with this page's URL. It must not be of the Discord kind.
  cs: V Agoveně přidejte webhook s adresou z této stránky. Nesmí být typu Discord.
  sk: V Agovene pridajte webhook s adresou z tejto stránky. Nesmie byť typu Discord.
steps.agovena.2:
  en: Subscribe it to all events (*).
  cs: Přihlaste ho ke všem událostem (*).
  sk: Prihláste ho na všetky udalosti (*).
steps.agovena.3:
  en: Paste its secret here.
  cs: Jeho tajný klíč vložte sem.
  sk: Jeho tajný kľúč vložte sem.
setting.agovena.precision:
  en: Decimal places of currencies
  cs: Desetinná místa měn
  sk: Desatinné miesta mien
setting.agovena.precision.hint:
  en: Only for currencies that do not have the default of 2 in Agovena. From 0 to 6.
  cs: Jen u měn, které v Agoveně nemají výchozí 2 místa. Od 0 do 6.
  sk: Iba pri menách, ktoré v Agovene nemajú predvolené 2 miesta. Od 0 do 6.
setting.agovena.precision.example: "HUF: 0, JPY: 0"
key.precision:
  en: Decimal places
  cs: Desetinná místa
  sk: Desatinné miesta

agovena.secret:
  en: the one of the webhook endpoint in Agovena
  cs: klíč webhooku z Agoveny
  sk: kľúč webhooku z Agoveny
agovena.not_currency:
  en: "{0:.10q} is not a currency's code; write it like CZK or EUR"
  cs: "„{0}“ není kód měny. Napište například CZK nebo EUR"
  sk: "„{0}“ nie je kód meny. Napíšte napríklad CZK alebo EUR"
agovena.precision_range:
  en: the precision of {0} is {1}; write its number of decimal places, from 0 to {2}
  cs: měna {0} nemůže mít {1} desetinných míst. Napište 0 až {2}
  sk: mena {0} nemôže mať {1} desatinných miest. Napíšte 0 až {2}
agovena.no_type:
  en: the body has no event type; the endpoint in Agovena must not be of the Discord kind
  cs: obsah neuvádí událost. Endpoint v Agoveně nesmí být typu Discord
  sk: obsah neuvádza udalosť. Endpoint v Agovene nesmie byť typu Discord
agovena.no_id:
  en: the event has no data.{0}_id
  cs: v události chybí data.{0}_id
  sk: v udalosti chýba data.{0}_id
missed.agovena:
  en: "“{0:source}” sends again for about 2.5 hours; anything older is not announced."
  cs: "Zdroj „{0:source}“ posílá znovu asi 2,5 hodiny; co je starší, neoznámíme."
  sk: "Zdroj „{0:source}“ posiela znova asi 2,5 hodiny; čo je staršie, neoznámime."
