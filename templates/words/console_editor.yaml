# The rule editor's rows and controls, and the drafts that forms keep.
condition.title.items: {en: Only items where, cs: "Jen položky, u kterých", sk: "Iba položky, pri ktorých"}
condition.add.items: {en: Choose the items…, cs: Vybrat položky…, sk: Vybrať položky…}
condition.length: {en: "{0}, count", cs: "{0}, počet", sk: "{0}, počet"}
condition.which: {en: Which of them, cs: U kterých, sk: Pri ktorých}
condition.pick: {en: Pick or type, cs: Vyberte nebo napište, sk: Vyberte alebo napíšte}
condition.unsupplied: {en: "{0} (not from your sources)", cs: "{0} (vaše zdroje neposkytují)", sk: "{0} (vaše zdroje neposkytujú)"}
condition.lacking:
  en: "This is always empty in events from {0}."
  cs: "Tento údaj je vždy prázdný u událostí ze zdroje {0}."
  sk: "Tento údaj je vždy prázdny pri udalostiach zo zdroja {0}."
condition.not_an_amount:
  en: This is not an amount of money. Write the number without a currency.
  cs: Tento údaj není peněžní částka. Napište číslo bez měny.
  sk: Tento údaj nie je peňažná suma. Napíšte číslo bez meny.
field.expression.items: {en: The items as an expression, cs: Výběr položek jako výraz, sk: Výber položiek ako výraz}
field.expression.items.example: .supplier == "Acme"

op.in_currency: {en: is in, cs: je v měně, sk: je v mene}
op.starts: {en: begins with, cs: začíná na, sk: začína na}
op.ends: {en: ends with, cs: končí na, sk: končí na}
op.exactly: {en: is exactly, cs: je přesně, sk: je presne}
op.not_exactly: {en: is not exactly, cs: není přesně, sk: nie je presne}
op.has_some: {en: at least one, cs: alespoň jeden záznam, sk: aspoň jeden záznam}
op.has_none: {en: none, cs: žádný záznam, sk: žiadny záznam}

# Which elements of a list a row is about. The last part of an id is the list's name; those without one serve the other lists.
which.any: {en: for at least one, cs: alespoň u jednoho, sk: aspoň pri jednom}
which.none: {en: for none, cs: "není žádný, kde", sk: "nie je žiadny, kde"}
which.all: {en: for each, cs: u každého, sk: pri každom}
which.same: {en: and for that same one, cs: a zároveň u téhož, sk: a zároveň pri tom istom}
which.any.items: {en: for at least one item, cs: alespoň u jedné položky, sk: aspoň pri jednej položke}
which.none.items: {en: for no item, cs: "není žádná položka, kde", sk: "nie je žiadna položka, kde"}
which.all.items: {en: for every item, cs: u každé položky, sk: pri každej položke}
which.same.items: {en: and for that same item, cs: a zároveň u téže položky, sk: a zároveň pri tej istej položke}

rule.items: {en: Send only some of the items, cs: Posílat jen některé položky, sk: Posielať iba niektoré položky}
rule.items.text:
  en: The message then has only these items and their sum, and no link to the administration, as suits a supplier. An order without them sends nothing.
  cs: Zpráva pak obsahuje jen tyto položky a jejich součet, bez odkazu do administrace, což se hodí pro dodavatele. U objednávky bez nich nepošleme nic.
  sk: Správa potom obsahuje iba tieto položky a ich súčet, bez odkazu do administrácie, čo sa hodí pre dodávateľa. Pri objednávke bez nich nepošleme nič.
rule.at: {en: At what time, cs: V kolik hodin, sk: O koľkej}
rule.at.hint: {en: "At 8:00, if you leave it empty.", cs: "Necháte-li pole prázdné, v 8:00.", sk: "Ak necháte pole prázdne, o 8:00."}
rule.days: {en: On which days, cs: Ve které dny, sk: V ktoré dni}
rule.days.hint: {en: "On any day, if you tick none.", cs: "Nevyberete-li žádný, platí všechny.", sk: "Ak nevyberiete žiadny, platia všetky."}
rule.day: {en: On which day, cs: Ve který den, sk: V ktorý deň}
rule.without: {en: Send the message, cs: Poslat zprávu, sk: Poslať správu}
rule.without.link: {en: without a link, cs: bez odkazu, sk: bez odkazu}
rule.without.body: {en: without a body, cs: bez textu, sk: bez textu}
rule.without.fields: {en: without fields, cs: bez dalších polí, sk: bez ďalších polí}
preview.current: {en: This is the list as it would be now., cs: Takto by seznam vypadal teď., sk: Takto by zoznam vyzeral teraz.}
color.none: {en: None, cs: Žádná, sk: Žiadna}
done.rule_exists:
  en: You have exactly this rule already, so no second one was made.
  cs: Přesně takové pravidlo už máte, proto jsme druhé nevytvořili.
  sk: Presne takéto pravidlo už máte, preto sme druhé nevytvorili.

draft.restored:
  en: These are your changes from earlier. They are not saved yet.
  cs: Vidíte své rozepsané úpravy. Zatím nejsou uložené.
  sk: Vidíte svoje rozpísané úpravy. Zatiaľ nie sú uložené.
draft.secrets:
  en: Secret addresses and keys are not kept, so enter any new one again.
  cs: Tajné adresy a klíče si nepamatujeme, nové proto zadejte znovu.
  sk: Tajné adresy a kľúče si nepamätáme, nové preto zadajte znova.
draft.stale:
  en: The saved version has changed since. Discard your changes to see it; saving asks before it overwrites anything.
  cs: Uložená verze se mezitím změnila. Uvidíte ji, když úpravy zahodíte; před jejím přepsáním se ještě zeptáme.
  sk: Uložená verzia sa medzitým zmenila. Uvidíte ju, keď úpravy zahodíte; pred jej prepísaním sa ešte opýtame.
draft.discard: {en: Discard the changes, cs: Zahodit úpravy, sk: Zahodiť úpravy}
