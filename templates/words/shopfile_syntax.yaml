# A shop file past a limit
yaml.max_size:
  en: the file is larger than {0} MiB, which is the limit
  cs: soubor je větší než povolený {0} MiB
  sk: súbor je väčší ako povolený {0} MiB
yaml.max_tabs:
  en: the line has more than {0} tabs, which is the limit
  cs: řádek má více než {0} tabulátorů
  sk: riadok má viac ako {0} tabulátorov
yaml.max_tokens:
  en: the file has more than {0} keys, values and marks, which is the limit
  cs: soubor má více než {0} klíčů, hodnot a značek
  sk: súbor má viac ako {0} kľúčov, hodnôt a značiek
yaml.max_documents:
  en: the file has many `---` or `...` lines; one document is the limit
  cs: soubor má mnoho řádků „---“ nebo „...“, ale smí obsahovat jen jeden dokument
  sk: súbor má veľa riadkov „---“ alebo „...“, ale smie obsahovať iba jeden dokument
yaml.max_depth:
  en: values are nested more than {0} deep, which is the limit
  cs: hodnoty jsou vnořené do více než {0} úrovní
  sk: hodnoty sú vnorené do viac ako {0} úrovní
yaml.max_entries:
  en: a list or a set of keys has more than {0} entries, which is the limit
  cs: seznam nebo skupina klíčů má více než {0} položek
  sk: zoznam alebo skupina kľúčov má viac ako {0} položiek
yaml.max_key_length:
  en: a key is longer than {0} characters, which is the limit
  cs: klíč je delší než {0} znaků
  sk: kľúč je dlhší ako {0} znakov
yaml.max_expanded:
  en: with its aliases written out, the file has more than {0} values or {1} MiB, which is the limit
  cs: po rozepsání odkazů má soubor více než {0} hodnot nebo {1} MiB
  sk: po rozpísaní odkazov má súbor viac ako {0} hodnôt alebo {1} MiB

# Mistakes of YAML syntax
yaml.encoding:
  en: the file is not UTF-8 text; save it again with the encoding UTF-8
  cs: soubor není v kódování UTF-8. Uložte ho v něm znovu
  sk: súbor nie je v kódovaní UTF-8. Uložte ho v ňom znova
yaml.empty:
  en: "the file is empty; start it with `shop: ` and the shop's id"
  cs: soubor je prázdný. Začněte ho řádkem „shop:“ s ID obchodu
  sk: súbor je prázdny. Začnite ho riadkom „shop:“ s ID obchodu
yaml.second_document:
  en: a second document starts here; remove the `---` above, or give each shop a file of its own
  cs: tady začíná druhý dokument. Odstraňte „---“ nad ním, nebo dejte každému obchodu vlastní soubor
  sk: tu sa začína druhý dokument. Odstráňte „---“ nad ním alebo dajte každému obchodu vlastný súbor
yaml.tab:
  en: the line is indented with a tab; YAML takes only spaces
  cs: řádek je odsazený tabulátorem. YAML dovoluje jen mezery
  sk: riadok je odsadený tabulátorom. YAML dovoľuje iba medzery
yaml.no_break_space:
  en: the line has a no-break space where YAML needs an ordinary one, as happens when text is copied from a web page; type the spaces again
  cs: řádek obsahuje nezlomitelnou mezeru, nejspíš zkopírovanou z webu. Napište mezery znovu
  sk: riadok obsahuje nezlomiteľnú medzeru, zrejme skopírovanú z webu. Napíšte medzery znova
yaml.space_after_colon:
  en: "a key needs a space after its colon: `key: value`"
  cs: "za dvojtečkou musí být mezera: „klíč: hodnota“"
  sk: "za dvojbodkou musí byť medzera: „kľúč: hodnota“"
yaml.leading_sign:
  en: "YAML gives a leading `{0}` a meaning of its own; put the whole value in straight quotes: '...'"
  cs: "znak „{0}“ na začátku má v YAML zvláštní význam; dejte celou hodnotu do rovných uvozovek: '...'"
  sk: "znak „{0}“ na začiatku má v YAML osobitný význam; dajte celú hodnotu do rovných úvodzoviek: '...'"
yaml.braces:
  en: "YAML gives `{{` and `{%` a meaning of their own here; put the whole value in straight quotes: '...'"
  cs: "„{{“ a „{%“ tu mají v YAML zvláštní význam; dejte celou hodnotu do rovných uvozovek: '...'"
  sk: "„{{“ a „{%“ tu majú v YAML osobitný význam; dajte celú hodnotu do rovných úvodzoviek: '...'"
yaml.unquoted:
  en: "the value has a colon, quote or sign that YAML gives a meaning of its own; put the whole value in straight quotes: '...'"
  cs: "hodnota obsahuje dvojtečku, uvozovku nebo jiný znak, který má v YAML zvláštní význam; dejte celou hodnotu do rovných uvozovek: '...'"
  sk: "hodnota obsahuje dvojbodku, úvodzovku alebo iný znak, ktorý má v YAML osobitný význam; dajte celú hodnotu do rovných úvodzoviek: '...'"
yaml.star:
  en: YAML reads a leading `*` as a reference, and no `&` above defines it; if it is text, put it in straight quotes, such as "*"
  cs: hvězdičku na začátku čte YAML jako odkaz. Jde-li o text, dejte ho do rovných uvozovek, například "*"
  sk: hviezdičku na začiatku číta YAML ako odkaz. Ak ide o text, dajte ho do rovných úvodzoviek, napríklad "*"
yaml.comment:
  en: "YAML drops all from ` #` on as a comment; put the whole value in straight quotes: '...', or put a space after the # of a real comment"
  cs: "vše od „#“ dál bere YAML jako komentář. Dejte celou hodnotu do rovných uvozovek, nebo ve skutečném komentáři napište za # mezeru"
  sk: "všetko od „#“ ďalej berie YAML ako komentár. Dajte celú hodnotu do rovných úvodzoviek alebo v skutočnom komentári napíšte za # medzeru"
yaml.fence:
  en: the ``` lines around a copied example are not part of it; remove them
  cs: řádky ``` kolem zkopírované ukázky k ní nepatří. Odstraňte je
  sk: riadky ``` okolo skopírovanej ukážky k nej nepatria. Odstráňte ich
yaml.backslash:
  en: a backslash has a meaning of its own inside double quotes; double it, or use single quotes
  cs: zpětné lomítko má ve dvojitých uvozovkách zvláštní význam. Zdvojte ho, nebo použijte jednoduché uvozovky
  sk: spätná lomka má v dvojitých úvodzovkách osobitný význam. Zdvojte ju alebo použite jednoduché úvodzovky
yaml.open_quote:
  en: a quote is never closed; end the value with the same straight quote that it starts with
  cs: uvozovky nejsou uzavřené. Ukončete hodnotu stejnou rovnou uvozovkou, jakou začíná
  sk: úvodzovky nie sú uzavreté. Ukončite hodnotu rovnakou rovnou úvodzovkou, akou sa začína
yaml.curly_quotes:
  en: 'the value is in curly quotes, which YAML keeps as part of it; use straight ones: "..."'
  cs: 'hodnota je v typografických uvozovkách, které by se staly její součástí. Použijte rovné: "..."'
  sk: 'hodnota je v typografických úvodzovkách, ktoré by sa stali jej súčasťou. Použite rovné: "..."'
yaml.hyphen:
  en: "an item of a list starts with a plain hyphen and a space: `- id: ...`"
  cs: "položka seznamu začíná obyčejným spojovníkem a mezerou: „- id: ...“"
  sk: "položka zoznamu sa začína obyčajným spojovníkom a medzerou: „- id: ...“"
yaml.variable:
  en: 'inside [...] or {...}, write a variable in quotes: "${NAME}"'
  cs: uvnitř [...] nebo {...} pište „${NAME}“ v rovných uvozovkách
  sk: vnútri [...] alebo {...} píšte „${NAME}“ v rovných úvodzovkách
yaml.open_bracket:
  en: a [ or { on this line or above is not closed, or a comma is missing inside it
  cs: závorka [ nebo { na tomto řádku či výše není uzavřená, nebo v ní chybí čárka
  sk: zátvorka [ alebo { na tomto riadku či vyššie nie je uzavretá alebo v nej chýba čiarka
yaml.unreadable:
  en: "YAML cannot read this line or the one next to it; write `key: value`, indent it like its neighbours, and close any quote above"
  cs: "tento nebo sousední řádek nelze přečíst. Pište „klíč: hodnota“, odsaďte ho jako okolní řádky a uzavřete uvozovky nad ním"
  sk: "tento alebo susedný riadok nemožno prečítať. Píšte „kľúč: hodnota“, odsaďte ho ako okolité riadky a uzavrite úvodzovky nad ním"
yaml.own_alias:
  en: this alias is inside the value that it refers to; move it outside
  cs: odkaz je uvnitř hodnoty, na kterou odkazuje. Přesuňte ho ven
  sk: odkaz je vnútri hodnoty, na ktorú odkazuje. Presuňte ho von
yaml.merge:
  en: "`<<` takes an alias of a set of keys, or a list of such aliases"
  cs: za „<<“ patří odkaz na skupinu klíčů, nebo seznam takových odkazů
  sk: za „<<“ patrí odkaz na skupinu kľúčov alebo zoznam takých odkazov

# A key or a value of the wrong shape
shape.boolean: {en: write true or false, cs: "napište „true“, nebo „false“", sk: napíšte „true“ alebo „false“}
shape.whole_number:
  en: write a whole number after the colon and a space, such as 2
  cs: za dvojtečku a mezeru napište celé číslo, například 2
  sk: za dvojbodku a medzeru napíšte celé číslo, napríklad 2
shape.not_list:
  en: "this takes one value, not a list; if the brackets are part of it, put the whole value in straight quotes: '...'"
  cs: "sem patří jedna hodnota, ne seznam. Pokud k ní závorky patří, dejte celou hodnotu do rovných uvozovek: '...'"
  sk: "sem patrí jedna hodnota, nie zoznam. Ak k nej zátvorky patria, dajte celú hodnotu do rovných úvodzoviek: '...'"
shape.not_keys:
  en: "this takes one value, not keys; check the indentation below it, or put the whole value in straight quotes: '...'"
  cs: "sem patří jedna hodnota, ne další klíče. Zkontrolujte odsazení pod ní, nebo dejte celou hodnotu do rovných uvozovek: '...'"
  sk: "sem patrí jedna hodnota, nie ďalšie kľúče. Skontrolujte odsadenie pod ňou alebo dajte celú hodnotu do rovných úvodzoviek: '...'"
shape.list:
  en: this takes a list; start each item on a line of its own with `- `
  cs: sem patří seznam. Každou položku začněte na novém řádku znaky „- “
  sk: sem patrí zoznam. Každú položku začnite na novom riadku znakmi „- “
shape.secret_pair:
  en: "write each entry as `Name: value`, with a name that has no spaces, and a value in quotes if it has a comma"
  cs: "každou položku zapište jako `Název: hodnota`. Název nesmí mít mezery a hodnotu s čárkou dejte do uvozovek"
  sk: "každú položku zapíšte ako `Názov: hodnota`. Názov nesmie mať medzery a hodnotu s čiarkou dajte do úvodzoviek"
shape.several:
  en: "write several values in brackets, with commas: [first, second]"
  cs: "více hodnot pište do hranatých závorek, s čárkami: [první, druhá]"
  sk: "viac hodnôt píšte do hranatých zátvoriek, s čiarkami: [prvá, druhá]"
shape.empty_item:
  en: the item is empty; fill it in or remove it
  cs: položka je prázdná. Vyplňte ji, nebo ji odstraňte
  sk: položka je prázdna. Vyplňte ju alebo ju odstráňte
shape.unknown_key: {en: "unknown key `{0}`{1}", cs: "klíč „{0}“ neznáme{1}", sk: "kľúč „{0}“ nepoznáme{1}"}
shape.unknown_key_unquoted: {en: "unknown key{0}", cs: "tento klíč neznáme{0}", sk: "tento kľúč nepoznáme{0}"}
shape.key_twice:
  en: the key is already set on line {0}; remove one, or start a new item with `- `
  cs: klíč už je na řádku {0}. Jeden odstraňte, nebo začněte novou položku znaky „- “
  sk: kľúč už je na riadku {0}. Jeden odstráňte alebo začnite novú položku znakmi „- “
shape.keys_not_list:
  en: "this takes `key: value` lines, not a list; remove the `- ` before them"
  cs: "sem patří řádky „klíč: hodnota“, ne seznam. Odstraňte „- “ před nimi"
  sk: "sem patria riadky „kľúč: hodnota“, nie zoznam. Odstráňte „- “ pred nimi"
shape.keys:
  en: "this takes `key: value` lines, each with a space after the colon"
  cs: "sem patří řádky „klíč: hodnota“, s mezerou za dvojtečkou"
  sk: "sem patria riadky „kľúč: hodnota“, s medzerou za dvojbodkou"
