# Rules that narrow an order to some of its items.
items.no_order:
  en: "items can be picked only from an order, and the event {0} has none; give it a rule of its own"
  cs: "položky lze vybírat jen z objednávky a událost {0} žádnou nemá; založte pro ni samostatné pravidlo"
  sk: "položky možno vyberať iba z objednávky a udalosť {0} žiadnu nemá; založte pre ňu samostatné pravidlo"
items.not_of_item:
  en: 'it has to ask about one item, as `.supplier == "Acme"` does; a condition on the whole order belongs in `when`'
  cs: 'musí se ptát na jednu položku, například `.supplier == "Acme"`; podmínka pro celou objednávku patří do `when`'
  sk: 'musí sa pýtať na jednu položku, napríklad `.supplier == "Acme"`; podmienka pre celú objednávku patrí do `when`'
items.too_many:
  en: "only the order's first {0:n} items are known"
  cs: "známe jen prvních {0:n} položek objednávky"
  sk: "poznáme iba prvých {0:n} položiek objednávky"
items.invalid_rule: {en: the rule is no longer valid, cs: pravidlo už není platné, sk: pravidlo už nie je platné}

verdict.no_items:
  en: the shop gave no items for this order
  cs: obchod k této objednávce neuvedl žádné položky
  sk: obchod k tejto objednávke neuviedol žiadne položky
verdict.no_item_matches:
  en: "no item of the order is among those that the rule picks (items in all: {0:n})"
  cs: "žádná položka objednávky nepatří mezi ty, které pravidlo vybírá (položek celkem: {0:n})"
  sk: "žiadna položka objednávky nepatrí medzi tie, ktoré pravidlo vyberá (položiek spolu: {0:n})"
verdict.items_match:
  en: "items picked: {0:n} of {1:n}"
  cs: "vybrané položky: {0:n} z {1:n}"
  sk: "vybrané položky: {0:n} z {1:n}"
verdict.withheld:
  en: "nothing is sent, since the rule's items could not be told from the others: {0}"
  cs: "nic se neodešle, protože položky pro toto pravidlo nešlo odlišit od ostatních: {0}"
  sk: "nič sa neodošle, pretože položky pre toto pravidlo nebolo možné odlíšiť od ostatných: {0}"
verdict.same_status:
  en: the parcel had that status before, and the wait is counted from then
  cs: zásilka v tomto stavu už byla a čekání se počítá od té doby
  sk: zásielka v tomto stave už bola a čakanie sa počíta od toho času
result.withheld: {en: Withheld, cs: Zadrženo, sk: Zadržané}

fault.items_unknown:
  en: It could not be told which of the order's items are for this destination.
  cs: Nepodařilo se zjistit, které položky objednávky patří tomuto cíli.
  sk: Nepodarilo sa zistiť, ktoré položky objednávky patria tomuto cieľu.

# Pieces of the ready rules' messages
phrase.country: "{{ order.shipping_address.country | default: order.billing_address.country }}"
phrase.shipping_address: >-
  {% assign to = order.shipping_address %}{% assign name = to.name | default: order.customer.name %}{{ name }}{%
  if to.company %}{% if name %}, {% endif %}{{ to.company }}{% endif %}{% if to.street %}, {{ to.street }}{% endif %}{%
  if to.zip or to.city %},{% endif %}{% if to.zip %} {{ to.zip }}{% endif %}{% if to.city %} {{ to.city }}{% endif %}{%
  if to.country %}, {{ to.country }}{% endif %}
phrase.ship_to: {cs: Doručovací adresa, sk: Doručovacia adresa, en: Ship to}
phrase.part_item: >-
  {% if item.quantity %}{{ item.quantity | number }}× {% endif %}{{ item.name | default: item.sku | truncate: 200, "…" }}{%
  if item.sku and item.name %} ({{ item.sku }}){% endif %}
