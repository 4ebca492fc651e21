# Summaries, lists and digests

trigger.timed_alone:
  en: "`{0}` goes only with a summary or a list"
  cs: čas a dny lze zvolit jen u souhrnu nebo seznamu{0:.0}
  sk: čas a dni možno zvoliť iba pri súhrne alebo zozname{0:.0}
trigger.one_day:
  en: a weekly summary comes on one day of the week; choose one
  cs: týdenní souhrn chodí v jeden den týdne. Vyberte jeden
  sk: týždenný súhrn chodí v jeden deň týždňa. Vyberte jeden
event.summary.weekly: {en: Weekly summary, cs: Týdenní souhrn, sk: Týždenný súhrn}
event.summary.monthly: {en: Monthly summary, cs: Měsíční souhrn, sk: Mesačný súhrn}
event.list.orders: {en: List of open orders, cs: Seznam otevřených objednávek, sk: Zoznam otvorených objednávok}
entity.list: {en: The list, cs: Seznam, sk: Zoznam}

verdict.listed:
  en: "recent open orders that belong in the list: {0:n} of {1:n}"
  cs: "nedávné otevřené objednávky, které do seznamu patří: {0:n} z {1:n}"
  sk: "nedávne otvorené objednávky, ktoré do zoznamu patria: {0:n} z {1:n}"
verdict.empty_list:
  en: "the list is empty, so nothing is sent (recent open orders: {0:n})"
  cs: "seznam je prázdný, proto se nic neposílá (nedávné otevřené objednávky: {0:n})"
  sk: "zoznam je prázdny, preto sa nič neposiela (nedávne otvorené objednávky: {0:n})"

# What a list lacks
list.complete_since:
  en: The list is complete only since {0}. Earlier orders may be missing.
  cs: Seznam je úplný až od {0}. Dřívější objednávky mohou chybět.
  sk: Zoznam je úplný až od {0}. Skoršie objednávky môžu chýbať.
list.unheard:
  en: "Orders from these sources may be missing or out of date: {0}."
  cs: "Objednávky z těchto zdrojů mohou chybět nebo nemusí být aktuální: {0}."
  sk: "Objednávky z týchto zdrojov môžu chýbať alebo nemusia byť aktuálne: {0}."
list.outdated:
  en: "Orders that could not be checked with the shop, and may have changed: {0:n}."
  cs: "Objednávky, které se nepodařilo ověřit v e-shopu a mohly se změnit: {0:n}."
  sk: "Objednávky, ktoré sa nepodarilo overiť v e-shope a mohli sa zmeniť: {0:n}."
list.unjudged:
  en: "Orders listed to be safe, since the condition could not be judged: {0:n}."
  cs: "Objednávky uvedené pro jistotu, protože podmínku nešlo vyhodnotit: {0:n}."
  sk: "Objednávky uvedené pre istotu, pretože podmienku nebolo možné vyhodnotiť: {0:n}."
list.withheld:
  en: "Orders left out, since their items are not known: {0:n}"
  cs: "Objednávky vynechané proto, že jejich položky nejsou známé: {0:n}"
  sk: "Objednávky vynechané preto, že ich položky nie sú známe: {0:n}"
list.without_goods:
  en: "Orders whose goods are not known, and are not in the sums: {0:n}."
  cs: "Objednávky, jejichž zboží není známé a v součtech chybí: {0:n}."
  sk: "Objednávky, ktorých tovar nie je známy a v súčtoch chýba: {0:n}."
list.without_detail:
  en: "Orders whose details were erased or could not be loaded: {0:n}."
  cs: "Objednávky, jejichž podrobnosti byly smazány nebo se nenačetly: {0:n}."
  sk: "Objednávky, ktorých podrobnosti boli vymazané alebo sa nenačítali: {0:n}."
list.left_out:
  en: "The newest orders did not fit in the list: {0:n}."
  cs: "Nejnovější objednávky se do seznamu nevešly: {0:n}."
  sk: "Najnovšie objednávky sa do zoznamu nezmestili: {0:n}."
list.open_whole: {en: Open the whole list, cs: Otevřít celý seznam, sk: Otvoriť celý zoznam}
list.download: {en: Download as CSV, cs: Stáhnout jako CSV, sk: Stiahnuť ako CSV}
list.rows: {en: "Rows {0:n}–{1:n} of {2:n}", cs: "Řádky {0:n}–{1:n} z {2:n}", sk: "Riadky {0:n}–{1:n} z {2:n}"}
list.as_of: {en: "As of {0}", cs: "Sestaveno {0}", sk: "Zostavené {0}"}
list.previous: {en: Previous, cs: Předchozí, sk: Predchádzajúce}
list.next: {en: Next, cs: Další, sk: Ďalšie}
list.not_found: {en: There is no such list., cs: Takový seznam neexistuje., sk: Taký zoznam neexistuje.}
left_out.entries:
  en: "… and {0:n} more"
  cs: {one: "… a {0:n} další", few: "… a {0:n} další", other: "… a {0:n} dalších"}
  sk: "… a ešte {0:n}"
left_out.of_all: {en: "… {0:n} in all", cs: "… celkem {0:n}", sk: "… spolu {0:n}"}

# The heads of tables
table.order: {en: Order, cs: Objednávka, sk: Objednávka}
table.placed: {en: Placed, cs: Vytvořena, sk: Vytvorená}
table.customer: {en: Customer, cs: Zákazník, sk: Zákazník}
table.company: {en: Company, cs: Firma, sk: Firma}
table.status: {en: Status, cs: Stav, sk: Stav}
table.paid: {en: Paid, cs: Zaplaceno, sk: Zaplatené}
table.total: {en: Total, cs: Celkem, sk: Spolu}
table.outstanding: {en: To pay, cs: K úhradě, sk: Na úhradu}
table.currency: {en: Currency, cs: Měna, sk: Mena}
table.goods: {en: Goods, cs: Zboží, sk: Tovar}
table.shipping: {en: Shipping, cs: Doprava, sk: Doprava}
table.address: {en: Ship to, cs: Doručovací adresa, sk: Doručovacia adresa}
table.pickup_point: {en: Pickup point, cs: Výdejní místo, sk: Výdajné miesto}
table.payment: {en: Payment, cs: Platba, sk: Platba}
table.email: {en: Email, cs: E-mail, sk: E-mail}
table.link: {en: Link, cs: Odkaz, sk: Odkaz}
table.product: {en: Product, cs: Produkt, sk: Produkt}
table.code: {en: Code, cs: Kód, sk: Kód}
table.location: {en: Location, cs: Umístění, sk: Umiestnenie}
table.quantity: {en: Quantity, cs: Množství, sk: Množstvo}
table.unpaid: {en: Of that unpaid, cs: Z toho nezaplaceno, sk: Z toho nezaplatené}
table.orders: {en: Orders, cs: Objednávky, sk: Objednávky}
table.supplier: {en: Supplier, cs: Dodavatel, sk: Dodávateľ}
table.subject: {en: Number, cs: Číslo, sk: Číslo}
table.time: {en: Time, cs: Čas, sk: Čas}
table.message: {en: Message, cs: Zpráva, sk: Správa}
table.amount: {en: Amount, cs: Částka, sk: Suma}
table.text: {en: Text, cs: Text, sk: Text}
table.yes: {en: "yes", cs: ano, sk: áno}
table.no: {en: "no", cs: ne, sk: nie}

# Pieces of Liquid
phrase.month_before: {cs: předchozí měsíc, sk: predchádzajúci mesiac, en: the month before}
phrase.summary_orders:
  cs: '{% if summary.unseen %}bez údajů{% else %}{{ summary.orders | number }} {{ summary.orders | plural: "objednávka", "objednávky", "objednávek" }}{% endif %}'
  sk: '{% if summary.unseen %}bez údajov{% else %}{{ summary.orders | number }} {{ summary.orders | plural: "objednávka", "objednávky", "objednávok" }}{% endif %}'
  en: '{% if summary.unseen %}no figures{% else %}{{ summary.orders | number }} {{ summary.orders | plural: "order", "orders" }}{% endif %}'
phrase.summary_against_week: |-
  {% assign now = summary.orders %}{% assign before = summary.orders_week_before -%}
  {% unless summary.unseen %}**<<orders>>:** {{ now | number }}{% if before != nil %} (<<week_before>> {{ before | number }}<<change>>){% endif %}{% endunless %}
  {% for takings in summary.revenue %}{% assign now = takings.total %}{% assign before = takings.week_before -%}
  **<<revenue>>:** {{ now | money }}{% if before != nil %} (<<week_before>> {{ before | money }}<<change>>){% endif %}
  {% endfor %}
  <<summary_best_sellers>>
phrase.summary_best_sellers: |-
  {% if summary.best_sellers %}**<<best_sellers>>**{% endif %}

  {% for seller in summary.best_sellers -%}
  - {{ seller.quantity | number }}× {{ seller.name | truncate: 200, "…" }}
  {% endfor %}
phrase.listed_orders:
  cs: '{{ list.count | number }} {{ list.count | plural: "objednávka", "objednávky", "objednávek" }}'
  sk: '{{ list.count | number }} {{ list.count | plural: "objednávka", "objednávky", "objednávok" }}'
  en: '{{ list.count | number }} {{ list.count | plural: "order", "orders" }}'
phrase.listed_order: >-
  {% if order.admin_url %}[{{ order.number }}]({{ order.admin_url }}){% else %}{{ order.number }}{% endif %}{%
  if order.created_at %} · {{ order.created_at | date }}{% endif %}{%
  assign who = order.customer.name | default: order.customer.company %}{% if who %} · {{ who | truncate: 80, "…" }}{% endif %}
phrase.placed_since: {cs: Objednávky od, sk: Objednávky od, en: Orders since}
phrase.of_that_unpaid: {cs: z toho nezaplaceno, sk: z toho nezaplatené, en: "of that unpaid:"}

silence.empty_list:
  en: The list was empty, so “{0}” sent nothing.
  cs: Seznam byl prázdný, proto pravidlo „{0}“ nic neposlalo.
  sk: Zoznam bol prázdny, preto pravidlo „{0}“ nič neposlalo.
step.listed: {en: "The list was made. Orders: {0:n}", cs: "Seznam byl sestaven. Objednávky: {0:n}", sk: "Zoznam bol zostavený. Objednávky: {0:n}"}
step.requested:
  en: "Open orders were fetched for a list: {0:n}"
  cs: "Pro seznam se načítají otevřené objednávky: {0:n}"
  sk: "Pre zoznam sa načítavajú otvorené objednávky: {0:n}"

# The names of variables
var.fulfilled: {en: Has left, cs: Odesláno, sk: Odoslané}
var.last_day: {en: Last day, cs: Poslední den, sk: Posledný deň}
var.orders_month_before: {en: Orders the month before, cs: Objednávky v předchozím měsíci, sk: Objednávky v predchádzajúcom mesiaci}
var.revenue[].month_before: {en: Revenue the month before, cs: Tržby v předchozím měsíci, sk: Tržby v predchádzajúcom mesiaci}
var.count: {en: Number of orders, cs: Počet objednávek, sk: Počet objednávok}
var.totals: {en: Totals by currency, cs: Součty podle měn, sk: Súčty podľa mien}
var.totals[]: {en: Total in one currency, cs: Součet v jedné měně, sk: Súčet v jednej mene}
var.outstanding[]: {en: Owed in one currency, cs: Dlužná částka v jedné měně, sk: Dlžná suma v jednej mene}
var.since: {en: Orders since, cs: Objednávky od, sk: Objednávky od}
var.product_count: {en: Number of products, cs: Počet produktů, sk: Počet produktov}
var.products: {en: Products, cs: Produkty, sk: Produkty}
var.products[].name: {en: Product – name, cs: Produkt – název, sk: Produkt – názov}
var.products[].sku: {en: Product – code, cs: Produkt – kód, sk: Produkt – kód}
var.products[].location: {en: Product – location, cs: Produkt – umístění, sk: Produkt – umiestnenie}
var.products[].supplier: {en: Product – supplier, cs: Produkt – dodavatel, sk: Produkt – dodávateľ}
var.products[].quantity: {en: Product – quantity, cs: Produkt – množství, sk: Produkt – množstvo}
var.products[].unpaid: {en: Product – quantity unpaid, cs: Produkt – nezaplacené množství, sk: Produkt – nezaplatené množstvo}
var.products[].orders: {en: Product – number of orders, cs: Produkt – počet objednávek, sk: Produkt – počet objednávok}
