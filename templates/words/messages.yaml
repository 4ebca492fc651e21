# Words and pieces of Liquid that messages share. A message refers to phrase.NAME as <<NAME>>.

# Names of fields
phrase.customer: {cs: Zákazník, sk: Zákazník, en: Customer}
phrase.company: {cs: Firma, sk: Firma, en: Company}
phrase.order: {cs: Objednávka, sk: Objednávka, en: Order}
phrase.payment: {cs: Platba, sk: Platba, en: Payment}
phrase.shipping: {cs: Doprava, sk: Doprava, en: Shipping}
phrase.pickup_point: {cs: Výdejní místo, sk: Výdajné miesto, en: Pickup point}
phrase.status: {cs: Stav, sk: Stav, en: Status}
phrase.reason: {cs: Důvod, sk: Dôvod, en: Reason}
phrase.total: {cs: Celkem, sk: Spolu, en: Total}
# An order that is paid has nothing left to pay.
phrase.to_pay:
  cs: "{% if order.paid %}Částka platby{% else %}K úhradě{% endif %}"
  sk: "{% if order.paid %}Suma platby{% else %}Na úhradu{% endif %}"
  en: "{% if order.paid %}Amount paid{% else %}To pay{% endif %}"
phrase.code: {cs: Kód, sk: Kód, en: Code}

# Labels of links
phrase.open: {cs: Otevřít, sk: Otvoriť, en: Open}
phrase.open_order: {cs: Otevřít objednávku, sk: Otvoriť objednávku, en: Open the order}
phrase.open_admin: {cs: Otevřít v administraci, sk: Otvoriť v administrácii, en: Open in the administration}
phrase.open_product: {cs: Zobrazit produkt, sk: Zobraziť produkt, en: View the product}
phrase.open_notify: {cs: Otevřít službu Notify, sk: Otvoriť službu Notify, en: Open Notify}

# What Notify adds to a message. These are not Liquid.
phrase.test_mark: "[TEST]"
phrase.reminder_mark: {cs: "Připomínka:", sk: "Pripomienka:", en: "Reminder:"}
phrase.counted_events:
  en: {one: "{0:n} event", other: "{0:n} events"}
  cs: {one: "{0:n} událost", few: "{0:n} události", other: "{0:n} událostí"}
  sk: {one: "{0:n} udalosť", few: "{0:n} udalosti", other: "{0:n} udalostí"}
phrase.counted_reminders:
  en: {one: "{0:n} reminder", other: "{0:n} reminders"}
  cs: {one: "{0:n} připomínka", few: "{0:n} připomínky", other: "{0:n} připomínek"}
  sk: {one: "{0:n} pripomienka", few: "{0:n} pripomienky", other: "{0:n} pripomienok"}
phrase.counted_seconds:
  en: {one: "{0:n} second", other: "{0:n} seconds"}
  cs: {one: "{0:n} sekundu", few: "{0:n} sekundy", other: "{0:n} sekund"}
  sk: {one: "{0:n} sekundu", few: "{0:n} sekundy", other: "{0:n} sekúnd"}
phrase.counted_since:
  cs: "*Objednávky se počítají až od {0}. Dřívější mohou chybět.*"
  sk: "*Objednávky sa počítajú až od {0}. Skoršie môžu chýbať.*"
  en: "*Orders are counted only since {0}. Earlier ones may be missing.*"
phrase.unheard_sources:
  cs: "*Mohou chybět objednávky z těchto zdrojů: {0}.*"
  sk: "*Môžu chýbať objednávky z týchto zdrojov: {0}.*"
  en: "*Orders from these sources may be missing: {0}.*"
phrase.without_total:
  cs: "*Objednávky s neznámou částkou, které v tržbách nejsou: {0}.*"
  sk: "*Objednávky s neznámou sumou, ktoré v tržbách nie sú: {0}.*"
  en: "*Orders whose total is not known, and is not in the revenue: {0}.*"
phrase.unearned:
  cs: "*Objednávky s neúspěšnou nebo vrácenou platbou, které v tržbách nejsou: {0}.*"
  sk: "*Objednávky s neúspešnou alebo vrátenou platbou, ktoré v tržbách nie sú: {0}.*"
  en: "*Orders whose payment failed or was refunded, and is not in the revenue: {0}.*"
phrase.without_amount:
  cs: "*S neznámou částkou, která v součtu není: {0}.*"
  sk: "*S neznámou sumou, ktorá v súčte nie je: {0}.*"
  en: "*With an unknown amount, which is not in the total: {0}.*"
phrase.uncounted:
  cs: "*Testy nebo neprovedené platby, které se nepočítají: {0}.*"
  sk: "*Testy alebo nevykonané platby, ktoré sa nepočítajú: {0}.*"
  en: "*Tests or unfinished payments, which are not counted: {0}.*"
phrase.detail_missing:
  cs: Podrobnosti se nepodařilo načíst.
  sk: Podrobnosti sa nepodarilo načítať.
  en: The details could not be loaded.
phrase.unjudged:
  cs: "*Podmínku pravidla se nepodařilo vyhodnotit, proto tuto zprávu posíláme pro jistotu.*"
  sk: "*Podmienku pravidla sa nepodarilo vyhodnotiť, preto túto správu posielame pre istotu.*"
  en: "*The rule's condition could not be judged, so this message is sent to be safe.*"

# Pieces of titles. An id stands in only where nothing better is known.
phrase.for: {cs: za, sk: za, en: for}
phrase.order_number: "{% if order.number %}{{ order.number }}{% elsif order.total == nil %}{{ event.id }}{% endif %}"
phrase.for_total: "{% if order.total %} <<for>> {{ order.total | money }}{% endif %}"
phrase.amount: "{{ <<kind>>.amount | money | default: event.id }}"
phrase.for_amount: "{% if <<kind>>.amount %} <<for>> {{ <<kind>>.amount | money }}{% endif %}"
phrase.document_number: "{% if <<kind>>.number %}{{ <<kind>>.number }}{% elsif <<kind>>.amount == nil %}{{ event.id }}{% endif %}"
phrase.of_order:
  cs: "{% if <<kind>>.order_number %} k objednávce {{ <<kind>>.order_number }}{% endif %}"
  sk: "{% if <<kind>>.order_number %} k objednávke {{ <<kind>>.order_number }}{% endif %}"
  en: "{% if <<kind>>.order_number %} for order {{ <<kind>>.order_number }}{% endif %}"
phrase.unnumbered_order: "{% unless <<kind>>.order_number %}{{ <<kind>>.order_id }}{% endunless %}"
phrase.product_name: "{{ <<kind>>.name | default: <<kind>>.sku | default: event.id }}"
phrase.shipment_name: "{% if shipment.order_number == blank %}{{ shipment.tracking_number | default: event.id }}{% endif %}<<of_order>>"
phrase.customer_name: "{{ <<kind>>.customer.name | default: <<kind>>.customer.company }}"
# Without a name, the company stands in for the customer.
phrase.customer_company: "{% if <<kind>>.customer.name %}{{ <<kind>>.customer.company }}{% endif %}"
phrase.stars:
  cs: '{% if review.rating %}: {{ review.rating }} {{ review.rating | plural: "hvězdička", "hvězdičky", "hvězdiček" }} z 5{% else %} {{ event.id }}{% endif %}'
  sk: '{% if review.rating %}: {{ review.rating }} {{ review.rating | plural: "hviezdička", "hviezdičky", "hviezdičiek" }} z 5{% else %} {{ event.id }}{% endif %}'
  en: '{% if review.rating %}: {{ review.rating }} {{ review.rating | plural: "star", "stars" }} out of 5{% else %} {{ event.id }}{% endif %}'

# Pieces of bodies
phrase.note_heading: {cs: Poznámka zákazníka, sk: Poznámka zákazníka, en: Customer's note}
phrase.order_note: |-
  {% if order.note %}**<<note_heading>>**
  > {{ order.note | strip }}{% endif %}
phrase.more_items:
  cs: '… a {{ more | plural: "další", "další", "dalších" }} {{ more | number }} {{ more | plural: "položka", "položky", "položek" }}'
  sk: '… a {{ more | plural: "ďalšia", "ďalšie", "ďalších" }} {{ more | number }} {{ more | plural: "položka", "položky", "položiek" }}'
  en: '… and {{ more | number }} more {{ more | plural: "item", "items" }}'
phrase.item_note: {cs: Poznámka, sk: Poznámka, en: Note}
phrase.item_extras: >-
  {% if item.surcharges %} · {{ item.surcharges | truncate: 300, "…" }}{% endif %}{%
  if item.note %} · <<item_note>>: {{ item.note | truncate: 300, "…" }}{% endif %}
phrase.order_items: |-
  {% for item in order.items limit: 50 -%}
  - {% if item.quantity %}{{ item.quantity | number }}× {% endif %}{{ item.name | default: item.sku | truncate: 200, "…" }}{% if item.total %} – {{ item.total | money }}{% endif %}<<item_extras>>
  {% endfor %}
  {% assign unlisted = order.more_items | default: 0 %}{% assign more = order.items.size | plus: unlisted | minus: 50 %}{% if more > 0 %}<<more_items>>{% endif %}
# A channel cuts a long body at the end, so the note goes before a long list.
phrase.order_contents: |-
  {% if order.items.size > 15 %}<<order_note>>{% endif %}

  <<order_items>>

  {% if order.items.size <= 15 %}<<order_note>>{% endif %}
phrase.shipment_status:
  cs: >-
    {% case shipment.status %}{% when "requested" %}Čeká na podání{% when "request_failed" %}Podání se nezdařilo{%
    when "created" %}Vytvořena{% when "in_transit" %}Na cestě{% when "ready_for_pickup" %}Připravena k vyzvednutí{%
    when "delivered" %}Doručena{% when "failed" %}Nezdařila se{% when "carrier_issue" %}Problém u dopravce{% when "back_transit" %}Vrací se{%
    when "returned" %}Vrácena{% when "canceled" %}Zrušena{% when "cancel_requested" %}Čeká na zrušení{% when "closed" %}Uzavřena{%
    when "deleted" %}Smazána{% else %}{{ shipment.status }}{% endcase %}
  sk: >-
    {% case shipment.status %}{% when "requested" %}Čaká na podanie{% when "request_failed" %}Podanie zlyhalo{%
    when "created" %}Vytvorená{% when "in_transit" %}Na ceste{% when "ready_for_pickup" %}Pripravená na vyzdvihnutie{%
    when "delivered" %}Doručená{% when "failed" %}Zlyhala{% when "carrier_issue" %}Problém u dopravcu{% when "back_transit" %}Vracia sa{%
    when "returned" %}Vrátená{% when "canceled" %}Zrušená{% when "cancel_requested" %}Čaká na zrušenie{% when "closed" %}Uzavretá{%
    when "deleted" %}Vymazaná{% else %}{{ shipment.status }}{% endcase %}
  en: >-
    {% case shipment.status %}{% when "back_transit" %}On its way back{% when "canceled" %}Cancelled{%
    when "cancel_requested" %}Cancellation requested{% else %}{{ shipment.status | replace: "_", " " | capitalize }}{% endcase %}
phrase.percent: {cs: "\u00a0%", sk: "\u00a0%", en: "%"}
phrase.week_before: {cs: před týdnem, sk: pred týždňom, en: a week before}
# Compares the variables `now` and `before`.
phrase.change: >-
  {% if before > 0 %}{% assign change = now | minus: before | times: 100 | divided_by: before | round %},
  {% if change > 0 %}+{% endif %}{{ change | number }}<<percent>>{% endif %}
phrase.revenue: {cs: Tržby, sk: Tržby, en: Revenue}
phrase.orders: {cs: Objednávky, sk: Objednávky, en: Orders}
phrase.best_sellers: {cs: Nejprodávanější, sk: Najpredávanejšie, en: Best sellers}
phrase.notice_reason: "{{ notice.reason }}{% if notice.detail %} ({{ notice.detail }}){% endif %}"
phrase.shop_name: "{{ shop.name | default: shop.id }}"
phrase.more_events:
  cs: '… a {{ digest.more | number }} {{ digest.more | plural: "další", "další", "dalších" }}'
  sk: "… a ešte {{ digest.more | number }}"
  en: "… and {{ digest.more | number }} more"

# What a channel says when it shortens a message
left_out.characters:
  en: {one: "… ({0} character left out)", other: "… ({0} characters left out)"}
  cs: {one: "… (vynecháno: {0} znak)", few: "… (vynecháno: {0} znaky)", other: "… (vynecháno: {0} znaků)"}
  sk: {one: "… (vynechané: {0} znak)", few: "… (vynechané: {0} znaky)", other: "… (vynechané: {0} znakov)"}
left_out.lines:
  en: {one: "… ({0} line left out)", other: "… ({0} lines left out)"}
  cs: {one: "… (vynecháno: {0} řádek)", few: "… (vynecháno: {0} řádky)", other: "… (vynecháno: {0} řádků)"}
  sk: {one: "… (vynechané: {0} riadok)", few: "… (vynechané: {0} riadky)", other: "… (vynechané: {0} riadkov)"}
left_out.fields:
  en: {one: "… ({0} field left out)", other: "… ({0} fields left out)"}
  cs: {one: "… (vynecháno: {0} údaj)", few: "… (vynecháno: {0} údaje)", other: "… (vynecháno: {0} údajů)"}
  sk: {one: "… (vynechané: {0} údaj)", few: "… (vynechané: {0} údaje)", other: "… (vynechané: {0} údajov)"}

# Dates. The names are those of weekdays from Sunday, and of months as they stand in a date.
calendar.date: {en: "2\u00a0Jan\u00a02006", cs: "2.\u00a01.\u00a02006", sk: "2.\u00a01.\u00a02006"}
calendar.weekdays:
  en: Sunday Monday Tuesday Wednesday Thursday Friday Saturday
  cs: neděle pondělí úterý středa čtvrtek pátek sobota
  sk: nedeľa pondelok utorok streda štvrtok piatok sobota
calendar.weekdays_short: {en: Sun Mon Tue Wed Thu Fri Sat, cs: ne po út st čt pá so, sk: ne po ut st št pi so}
calendar.months:
  en: January February March April May June July August September October November December
  cs: ledna února března dubna května června července srpna září října listopadu prosince
  sk: januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra
calendar.months_short:
  en: Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
  cs: led úno bře dub kvě čvn čvc srp zář říj lis pro
  sk: jan feb mar apr máj jún júl aug sep okt nov dec
