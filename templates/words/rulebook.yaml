# Why a condition could not be evaluated, or a message not written.
# The log stores the codes of this first part, so they keep their names and arguments.
condition.other_entity:
  en: not part of this event
  cs: k této události nepatří
  sk: k tejto udalosti nepatrí
condition.no_detail: {en: the detail is missing, cs: chybí podrobnosti, sk: chýbajú podrobnosti}
condition.not_supplied:
  en: "{0} was not supplied"
  cs: zdroj neposlal údaj „{0}“
  sk: zdroj neposlal údaj „{0}“
condition.no_element:
  en: that element of the list was not supplied
  cs: takovou položku seznam nemá
  sk: takú položku zoznam nemá
layout.in_part: {en: "message.{0}: {1}", cs: "část zprávy „{0}“, {1}", sk: "časť správy „{0}“, {1}"}
liquid.line: {en: "line {0}: {1}", cs: "řádek {0}: {1}", sk: "riadok {0}: {1}"}
liquid.output:
  en: it writes more than {0} MiB
  cs: text má více než {0} MiB
  sk: text má viac ako {0} MiB
filter.in: {en: "`{0}`: {1}", cs: "„{0}“: {1}", sk: "„{0}“: {1}"}
filter.got_kind: {en: "it needs {0}, not {1}", cs: "sem patří {0}, ne {1}", sk: "sem patrí {0}, nie {1}"}
filter.failed: {en: "`{0}` failed", cs: "filtr „{0}“ selhal", sk: "filter „{0}“ zlyhal"}
value.incomparable:
  en: "{0} cannot be compared with {1}"
  cs: nelze porovnat hodnoty, z nichž jedna je {0} a druhá {1}
  sk: nemožno porovnať hodnoty, z ktorých jedna je {0} a druhá {1}
value.zero: {en: it divides by zero, cs: dělí se nulou, sk: delí sa nulou}
value.not_whole:
  en: it needs a whole number below a billion
  cs: je potřeba celé číslo menší než miliarda
  sk: treba celé číslo menšie ako miliarda
value.digits:
  en: a number has too many digits
  cs: číslo má příliš mnoho číslic
  sk: číslo má priveľa číslic
value.currencies:
  en: it mixes amounts in {0} and {1}
  cs: míchají se částky v {0} a {1}
  sk: miešajú sa sumy v {0} a {1}
budget.steps:
  en: it takes more than {0} steps
  cs: výpočet má více než {0} kroků
  sk: výpočet má viac ako {0} krokov
budget.memory:
  en: it needs more than {0} MiB of memory
  cs: výpočet potřebuje více než {0} MiB paměti
  sk: výpočet potrebuje viac ako {0} MiB pamäte
budget.shared: {en: it was cut short, cs: výpočet byl zastaven, sk: výpočet bol zastavený}
budget.internal: {en: it met a fault in Notify itself, cs: nastala chyba ve službě Notify, sk: nastala chyba v službe Notify}
kind.text: text
kind.number: {en: a number, cs: číslo, sk: číslo}
kind.boolean: {en: true or false, cs: hodnota ano/ne, sk: hodnota áno/nie}
kind.time: {en: a time, cs: čas, sk: čas}
kind.list: {en: a list, cs: seznam, sk: zoznam}
kind.group: {en: a group, cs: skupina údajů, sk: skupina údajov}
kind.nothing: {en: nothing, cs: nic, sk: nič}

# A ready rule and its parameters
ready.unknown:
  en: unknown template {0:.40q}{1}
  cs: hotové pravidlo „{0}“ neznáme{1}
  sk: hotové pravidlo „{0}“ nepoznáme{1}
ready.condition_unsuited:
  en: "the condition of the template {0} does not suit them: {1}"
  cs: "podmínka hotového pravidla {0} se k těmto událostem nehodí: {1}"
  sk: "podmienka hotového pravidla {0} sa k týmto udalostiam nehodí: {1}"
ready.message_unsuited:
  en: "the message of the template {0} does not suit them: {1}: {2}"
  cs: "zpráva hotového pravidla {0} se k těmto událostem nehodí: {2}{1:.0}"
  sk: "správa hotového pravidla {0} sa k týmto udalostiam nehodí: {2}{1:.0}"
ready.timing: {en: "its {0}: {1}", cs: "jeho „{0}“: {1}", sk: "jeho „{0}“: {1}"}
ready.params_alone:
  en: only a rule with a template has parameters
  cs: parametry má jen hotové pravidlo
  sk: parametre má iba hotové pravidlo
ready.param_unknown:
  en: the template {0} has no parameter {1:.40q}{2}
  cs: hotové pravidlo {0} nemá parametr „{1}“{2}
  sk: hotové pravidlo {0} nemá parameter „{1}“{2}
ready.param_type:
  en: the template gives it the unknown type {0:q}
  cs: hotové pravidlo mu dává neznámý typ „{0}“
  sk: hotové pravidlo mu dáva neznámy typ „{0}“
ready.param_long:
  en: it is longer than {0} characters
  cs: text je delší než {0} znaků
  sk: text je dlhší ako {0} znakov
ready.param_currency:
  en: "{0:.10q} is not a currency's code; write it like CZK or EUR"
  cs: "„{0}“ není kód měny. Napište například CZK nebo EUR"
  sk: "„{0}“ nie je kód meny. Napíšte napríklad CZK alebo EUR"
ready.param_number:
  en: "{0:.40q} is not a number; write it like 5000 or 1210.50"
  cs: "„{0}“ není číslo. Napište například 5000 nebo 1210.50"
  sk: "„{0}“ nie je číslo. Napíšte napríklad 5000 alebo 1210.50"
ready.param_required:
  en: "this has to be filled in, for example with {0:q}"
  cs: "toto je nutné vyplnit, například „{0}“"
  sk: "toto je potrebné vyplniť, napríklad „{0}“"
ready.param_country:
  en: "{0:.40q} is not a country's code; write its two letters, such as CZ or SK"
  cs: "„{0}“ není kód země; napište jeho dvě písmena, například CZ nebo SK"
  sk: "„{0}“ nie je kód krajiny; napíšte jeho dve písmená, napríklad SK alebo CZ"
ready.param_two_currencies:
  en: "the amount is in {0}, but the rule is only for {1}"
  cs: "částka je v {0}, ale pravidlo platí jen pro {1}"
  sk: "suma je v {0}, ale pravidlo platí iba pre {1}"
ready.param_whole:
  en: "{0} is not a whole number"
  cs: napište celé číslo{0:.0}
  sk: napíšte celé číslo{0:.0}
ready.param_min:
  en: it has to be at least {0}
  cs: nejmenší možná hodnota je {0}
  sk: najmenšia možná hodnota je {0}
ready.param_max:
  en: it has to be at most {0}
  cs: největší možná hodnota je {0}
  sk: najväčšia možná hodnota je {0}
ready.param_twice:
  en: it says {0}, but `{1}` says {2}; keep one of them
  cs: tady je {0}, ale v „{1}“ je {2}. Ponechte jen jedno
  sk: tu je {0}, ale v „{1}“ je {2}. Ponechajte iba jedno

# A rule's events and timing
trigger.no_event:
  en: a rule needs at least one event, such as order.created, or a template
  cs: vyberte alespoň jednu událost
  sk: vyberte aspoň jednu udalosť
trigger.max_events:
  en: a rule has at most {0} events
  cs: pravidlo může mít nejvýše {0} událostí
  sk: pravidlo môže mať najviac {0} udalostí
trigger.native_event:
  en: write a source's own event as its type and topic, like shoptet/brand:create
  cs: vlastní událost zdroje pište jako typ a téma, například shoptet/brand:create
  sk: vlastnú udalosť zdroja píšte ako typ a tému, napríklad shoptet/brand:create
trigger.unknown_event:
  en: unknown event {0:.60q}{1}
  cs: událost „{0}“ neznáme{1}
  sk: udalosť „{0}“ nepoznáme{1}
trigger.own_rule:
  en: "{0} comes by the clock, so it needs a rule of its own"
  cs: souhrn, seznam a hlídání doby bez objednávky potřebují každý své vlastní pravidlo{0:.0}
  sk: súhrn, zoznam a stráženie času bez objednávky potrebujú každý svoje vlastné pravidlo{0:.0}
trigger.no_wait:
  en: after {0} there is nothing to look at again; remove the wait or that event
  cs: u této události není na co čekat. Zrušte čekání, nebo událost odeberte{0:.0}
  sk: pri tejto udalosti nie je na čo čakať. Zrušte čakanie alebo udalosť odoberte{0:.0}
trigger.max_wait:
  en: a wait is a positive time of at most {0} days
  cs: čekat lze nejvýše {0} dní
  sk: čakať možno najviac {0} dní
trigger.no_digest:
  en: "{0} is one message already; remove the digest"
  cs: tato událost už sama je souhrnem. Zrušte slučování{0:.0}
  sk: táto udalosť už sama je súhrnom. Zrušte zlučovanie{0:.0}
trigger.max_digest:
  en: a digest gathers for a positive time of at most {0} days
  cs: slučovat lze nejvýše {0} dní
  sk: zlučovať možno najviac {0} dní
trigger.silence_alone:
  en: "`silence` goes only with the event {0}"
  cs: "„silence“ patří jen k události {0}"
  sk: "„silence“ patrí iba k udalosti {0}"
trigger.silence:
  en: "say how long without an order is too long, from {0} to {1} days, like `silence: 6h`"
  cs: zvolte, jak dlouho bez objednávky je příliš dlouho{0:.0}{1:.0}
  sk: zvoľte, ako dlho bez objednávky je príliš dlho{0:.0}{1:.0}

# A message's parts and mentions
layout.max_fields:
  en: a message has at most {0} fields, not {1}
  cs: zpráva může mít nejvýše {0} polí{1:.0}
  sk: správa môže mať najviac {0} polí{1:.0}
layout.max_length:
  en: all parts together are longer than {0} characters
  cs: zpráva má dohromady více než {0} znaků
  sk: správa má spolu viac ako {0} znakov
layout.field:
  en: a field needs a name and a value
  cs: pole potřebuje název i hodnotu
  sk: pole potrebuje názov aj hodnotu
layout.link:
  en: a link is a full address that starts with https:// or http://, or `none`
  cs: odkaz musí začínat https:// nebo http://; pro zprávu bez odkazu napište `none`
  sk: odkaz sa musí začínať https:// alebo http://; pre správu bez odkazu napíšte `none`
layout.title_needed:
  en: "a message cannot go without a title, so the rule {0:rule} has its usual one"
  cs: "zpráva nemůže být bez nadpisu, pravidlo „{0:rule}“ proto použije ten obvyklý"
  sk: "správa nemôže byť bez nadpisu, pravidlo „{0:rule}“ preto použije ten obvyklý"
layout.color:
  en: '{0:.20q} is not a colour; write it like "#2EB67D", or choose from {1}'
  cs: "„{0}“ není barva. Napište například #2EB67D, nebo vyberte z {1}"
  sk: "„{0}“ nie je farba. Napíšte napríklad #2EB67D alebo vyberte z {1}"
mentions.max:
  en: a rule has at most {0} mentions
  cs: pravidlo může mít nejvýše {0} zmínek
  sk: pravidlo môže mať najviac {0} zmienok
mentions.unsupported:
  en: "{0:.20q} has no mentions{1}"
  cs: služba „{0}“ zmínky nemá{1}
  sk: služba „{0}“ zmienky nemá{1}
mentions.not_an_id:
  en: "{0:.40q} is not an id in {1}; copy the id, not the name: it has only {2}"
  cs: "„{0}“ není ID ve službě {1}. Zkopírujte ID člověka nebo skupiny, ne jméno: má jen {2}"
  sk: "„{0}“ nie je ID v službe {1}. Skopírujte ID človeka alebo skupiny, nie meno: má iba {2}"

# Variables
variable.unknown:
  en: unknown variable `{0}`{1}
  cs: údaj „{0}“ neznáme{1}
  sk: údaj „{0}“ nepoznáme{1}
variable.foreign:
  en: this rule's events have no `{0}`; they have {1}
  cs: "vybrané události nemají údaj „{0}“. Mají: {1}"
  sk: "vybrané udalosti nemajú údaj „{0}“. Majú: {1}"
variable.no_part:
  en: "`{0}` is {1} and has no `{2}`"
  cs: "„{0}“ je {1} a nemá část „{2}“"
  sk: "„{0}“ je {1} a nemá časť „{2}“"
variable.not_list:
  en: "`{0}` is {1}, not a list"
  cs: "„{0}“ je {1}, ne seznam"
  sk: "„{0}“ je {1}, nie zoznam"

# Mistakes in a condition
condition.max_length:
  en: the condition is longer than {0} characters
  cs: podmínka je delší než {0} znaků
  sk: podmienka je dlhšia ako {0} znakov
condition.max_parts:
  en: the condition has more than {0} parts
  cs: podmínka má více než {0} částí
  sk: podmienka má viac ako {0} častí
condition.syntax:
  en: "{0} at character {1}"
  cs: podmínce u {1}. znaku nerozumíme. Zkontrolujte uvozovky, závorky a zda něco nechybí{0:.0}
  sk: podmienke pri {1}. znaku nerozumieme. Skontrolujte úvodzovky, zátvorky a či niečo nechýba{0:.0}
condition.syntax_fix:
  en: "{0} at character {1}; {2}"
  cs: podmínce u {1}. znaku nerozumíme; {2}{0:.0}
  sk: podmienke pri {1}. znaku nerozumieme; {2}{0:.0}
condition.fix_braces:
  en: write variables without {{ }} in a condition
  cs: v podmínce pište údaje bez {{ }}
  sk: v podmienke píšte údaje bez {{ }}
condition.fix_quotes:
  en: 'put text in straight quotes: "text"'
  cs: 'text pište do rovných uvozovek: "text"'
  sk: 'text píšte do rovných úvodzoviek: "text"'
condition.fix_equals:
  en: compare with ==, >= or <=
  cs: porovnávejte pomocí ==, >= nebo <=
  sk: porovnávajte pomocou ==, >= alebo <=
condition.fix_number:
  en: write numbers like 1210.50
  cs: čísla pište jako 1210.50
  sk: čísla píšte ako 1210.50
condition.fix_case:
  en: write and, or and not in lower case
  cs: "„and“, „or“ a „not“ pište malými písmeny"
  sk: "„and“, „or“ a „not“ píšte malými písmenami"
condition.unsupported:
  en: "a condition cannot use what stands at character {0}: {1:.20q}"
  cs: "to, co začíná {0}. znakem, v podmínce použít nelze: {1}"
  sk: "to, čo sa začína {0}. znakom, v podmienke použiť nemožno: {1}"
condition.unsupported_operator:
  en: a condition cannot use `{0}`
  cs: "„{0}“ v podmínce použít nelze"
  sk: "„{0}“ v podmienke použiť nemožno"
condition.range:
  en: a condition has no ranges; write `1 <= x <= 5`
  cs: podmínka nezná rozsahy. Napište „1 <= x <= 5“
  sk: podmienka nepozná rozsahy. Napíšte „1 <= x <= 5“
condition.plain_digits:
  en: write the number {0:.40} in plain digits, like 1210.50
  cs: číslo {0} napište obyčejnými číslicemi, jako 1210.50
  sk: číslo {0} napíšte obyčajnými číslicami, ako 1210.50
condition.unknown_function:
  en: unknown function `{0}`{1}
  cs: funkci „{0}“ neznáme{1}
  sk: funkciu „{0}“ nepoznáme{1}
condition.arguments:
  en: "`{0}` takes {1} in its brackets, not {2}"
  cs: počet hodnot v závorce za „{0}“ má být {1}, ne {2}
  sk: počet hodnôt v zátvorke za „{0}“ má byť {1}, nie {2}
condition.len_arguments:
  en: "`len` takes 1 in its brackets, not {0}"
  cs: počet hodnot v závorce za „len“ má být 1, ne {0}
  sk: počet hodnôt v zátvorke za „len“ má byť 1, nie {0}
condition.len_kind:
  en: "`{0}` is {1}, but `len` takes text or a list"
  cs: "„{0}“ je {1}, ale „len“ potřebuje text nebo seznam"
  sk: "„{0}“ je {1}, ale „len“ potrebuje text alebo zoznam"
condition.needs_list: {en: "`{0}` needs a list", cs: "k „{0}“ patří seznam", sk: "k „{0}“ patrí zoznam"}
condition.needs_kind:
  en: "`{0}` is {1}, but {2} is needed here"
  cs: "„{0}“ je {1}, ale sem patří {2}"
  sk: "„{0}“ je {1}, ale sem patrí {2}"
condition.choice_kind:
  en: "`{0}` is {1}, which `? :` cannot choose"
  cs: "„{0}“ je {1}, což pomocí „? :“ vybrat nelze"
  sk: "„{0}“ je {1}, čo pomocou „? :“ vybrať nemožno"
condition.mismatch:
  en: in `{0}`, `{1}` cannot take {2} and {3}{4}
  cs: v „{0}“ nemůže být kolem „{1}“ {2} a {3}{4}
  sk: v „{0}“ nemôže byť okolo „{1}“ {2} a {3}{4}
condition.hint_quote:
  en: "; put the number in quotes"
  cs: "; dejte číslo do uvozovek"
  sk: "; dajte číslo do úvodzoviek"
condition.hint_unquote:
  en: "; write the number without quotes"
  cs: "; napište číslo bez uvozovek"
  sk: "; napíšte číslo bez úvodzoviek"
condition.hint_contains:
  en: "; to look inside a text, use `contains`"
  cs: "; v textu hledejte pomocí „contains“"
  sk: "; v texte hľadajte pomocou „contains“"
condition.pattern:
  en: "`matches` needs a pattern in quotes, of at most {0} characters"
  cs: za „matches“ patří vzor v uvozovkách, nejvýše o {0} znacích
  sk: za „matches“ patrí vzor v úvodzovkách, najviac s {0} znakmi
condition.pattern_repeats:
  en: the pattern {0} repeats too much
  cs: vzor {0} má příliš mnoho opakování
  sk: vzor {0} má priveľa opakovaní
condition.pattern_invalid:
  en: "error parsing regexp: {0}: `{1}`"
  cs: vzor není platný regulární výraz; chyba je v „{1}“{0:.0}
  sk: vzor nie je platný regulárny výraz; chyba je v „{1}“{0:.0}
condition.list_empty:
  en: the list `[]` is empty; to see whether a list is, write `len(list) == 0`
  cs: seznam „[]“ je prázdný. Zda je seznam prázdný, zjistíte pomocí „len(seznam) == 0“
  sk: zoznam „[]“ je prázdny. Či je zoznam prázdny, zistíte pomocou „len(zoznam) == 0“
condition.list_mixed:
  en: a list in [ ] holds only texts, only numbers or only times
  cs: seznam v [ ] smí obsahovat jen texty, jen čísla, nebo jen časy
  sk: zoznam v [ ] smie obsahovať iba texty, iba čísla alebo iba časy

# Mistakes in a message's Liquid
liquid.unreadable:
  en: "`{0}` cannot be read; write it like {{ order.total | money }}"
  cs: "„{0}“ nelze přečíst. Do {{ }} patří jeden údaj a za svislou čarou jeho filtry"
  sk: "„{0}“ nemožno prečítať. Do {{ }} patrí jeden údaj a za zvislou čiarou jeho filtre"
liquid.odd_sign:
  en: a number in {{ }} is too long, or a name there has a sign such as a curly quote
  cs: číslo v {{ }} je příliš dlouhé, nebo je tam znak jako typografická uvozovka
  sk: číslo v {{ }} je príliš dlhé alebo je tam znak ako typografická úvodzovka
liquid.no_option:
  en: Liquid's option `{0}` is not available
  cs: volba `{0}` z jazyka Liquid není k dispozici
  sk: voľba `{0}` z jazyka Liquid nie je k dispozícii
liquid.unclosed:
  en: "`{0}` is not closed, or has nothing in it"
  cs: "„{0}“ není uzavřeno, nebo je prázdné"
  sk: "„{0}“ nie je uzavreté alebo je prázdne"
liquid.unterminated:
  en: unterminated {0:q} block{1}
  cs: blok „{0}“ není ukončený{1:.0}
  sk: blok „{0}“ nie je ukončený{1:.0}
liquid.out_of_block:
  en: "{0} not inside {1}"
  cs: "„{0}“ není uvnitř bloku, ke kterému patří{1:.0}"
  sk: "„{0}“ nie je vnútri bloku, ku ktorému patrí{1:.0}"
liquid.unknown_tag:
  en: unknown tag `{0}`{1}
  cs: značku „{0}“ neznáme{1}
  sk: značku „{0}“ nepoznáme{1}
liquid.missing: {en: "{0} is missing at the end", cs: "na konci chybí {0}", sk: "na konci chýba {0}"}
liquid.expected:
  en: expected {0}, not `{1:.40}`
  cs: místo „{1}“ má být {0}
  sk: namiesto „{1}“ má byť {0}
liquid.word: {en: "`{0}`", cs: "„{0}“", sk: "„{0}“"}
liquid.a_name: {en: a name, cs: název, sk: názov}
liquid.a_value: {en: a value, cs: hodnota, sk: hodnota}
liquid.tag_end: {en: the end of the tag, cs: konec značky, sk: koniec značky}
liquid.loop_option:
  en: "`limit:`, `offset:` or `reversed`"
  cs: "„limit:“, „offset:“ nebo „reversed“"
  sk: "„limit:“, „offset:“ alebo „reversed“"
liquid.compare:
  en: compare with `==`, and join comparisons with `and` or `or`
  cs: porovnávejte pomocí „==“ a porovnání spojujte pomocí „and“ nebo „or“
  sk: porovnávajte pomocou „==“ a porovnania spájajte pomocou „and“ alebo „or“
liquid.mismatch:
  en: "`{0}` cannot take {1} and {2}"
  cs: kolem „{0}“ nemůže být {1} a {2}
  sk: okolo „{0}“ nemôže byť {1} a {2}
liquid.index:
  en: "[ ] after `{0}` needs a list and a number"
  cs: "[ ] za „{0}“ potřebuje seznam a číslo"
  sk: "[ ] za „{0}“ potrebuje zoznam a číslo"
liquid.elsif:
  en: write `elsif` for `else if`
  cs: místo „else if“ pište „elsif“
  sk: namiesto „else if“ píšte „elsif“
liquid.else_last:
  en: "`else` has to come last"
  cs: "„else“ musí být poslední"
  sk: "„else“ musí byť posledné"
liquid.outside_loop:
  en: "`{0}` belongs inside {% for %}"
  cs: "„{0}“ patří dovnitř {% for %}"
  sk: "„{0}“ patrí dovnútra {% for %}"
liquid.needs_number: {en: "`{0}` needs a number", cs: "k „{0}“ patří číslo", sk: "k „{0}“ patrí číslo"}
liquid.include:
  en: "`{0}` is not available: a message cannot read other files"
  cs: "„{0}“ použít nelze, zpráva nemůže číst jiné soubory"
  sk: "„{0}“ použiť nemožno, správa nemôže čítať iné súbory"
liquid.name_taken:
  en: "`{0}` is a variable already; choose another name"
  cs: údaj „{0}“ už existuje. Zvolte jiný název
  sk: údaj „{0}“ už existuje. Zvoľte iný názov
liquid.group:
  en: "`{0}` is a group of values; show one of its parts: {1}"
  cs: "„{0}“ je skupina údajů. Vyberte jeden z nich: {1}"
  sk: "„{0}“ je skupina údajov. Vyberte jeden z nich: {1}"
liquid.list_of_groups:
  en: "`{0}` is a list of groups; go through it with {% for %}, or pick a part with `map`"
  cs: "„{0}“ je seznam. Vložte ho tlačítkem z nabídky údajů"
  sk: "„{0}“ je zoznam. Vložte ho tlačidlom z ponuky údajov"
filter.unknown: {en: "unknown filter `{0}`{1}", cs: "filtr „{0}“ neznáme{1}", sk: "filter „{0}“ nepoznáme{1}"}
filter.raw:
  en: "there is no filter `{0}`: a value is always shown as it was typed"
  cs: filtr „{0}“ neexistuje, hodnota se vždy zobrazí tak, jak byla napsána
  sk: filter „{0}“ neexistuje, hodnota sa vždy zobrazí tak, ako bola napísaná
filter.too_few:
  en: "`{0}` needs {1} after a colon, not {2}"
  cs: počet hodnot za „{0}:“ má být alespoň {1}, ne {2}
  sk: počet hodnôt za „{0}:“ má byť aspoň {1}, nie {2}
filter.too_many:
  en: "`{0}` takes at most {1} after a colon, not {2}"
  cs: počet hodnot za „{0}:“ má být nejvýše {1}, ne {2}
  sk: počet hodnôt za „{0}:“ má byť najviac {1}, nie {2}
filter.needs_kind:
  en: "`{0}` needs {1}, not {2}"
  cs: k „{0}“ patří {1}, ne {2}
  sk: k „{0}“ patrí {1}, nie {2}
filter.join_input: {en: the input of join, cs: vstup filtru join, sk: vstup filtra join}
filter.key_quoted:
  en: name the part in quotes, like "name"
  cs: napište název části v uvozovkách, například "name"
  sk: napíšte názov časti v úvodzovkách, napríklad "name"
filter.key_kind:
  en: this filter cannot go by {0}; name a part that suits it, like "quantity"
  cs: tato část je {0} a k filtru se nehodí. Zvolte jinou, například "quantity"
  sk: táto časť je {0} a k filtru sa nehodí. Zvoľte inú, napríklad "quantity"
filter.currency:
  en: "{0:.10q} is not a currency's code, such as CZK"
  cs: "„{0}“ není kód měny. Napište například CZK nebo EUR"
  sk: "„{0}“ nie je kód meny. Napíšte napríklad CZK alebo EUR"
