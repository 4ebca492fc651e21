# Names of fields
customer: {cs: Zákazník, sk: Zákazník, en: Customer}
company: {cs: Firma, sk: Firma, en: Company}
order: {cs: Objednávka, sk: Objednávka, en: Order}
payment: {cs: Platba, sk: Platba, en: Payment}
shipping: {cs: Doprava, sk: Doprava, en: Shipping}
status: {cs: Stav, sk: Stav, en: Status}
reason: {cs: Důvod, sk: Dôvod, en: Reason}
total: {cs: Celkem, sk: Spolu, en: Total}
# An order that is paid has nothing left to pay.
to_pay:
  cs: "{% if order.paid %}Částka platby{% else %}K úhradě{% endif %}"
  sk: "{% if order.paid %}Suma platby{% else %}Na úhradu{% endif %}"
  en: "{% if order.paid %}Amount paid{% else %}To pay{% endif %}"
code: {cs: Kód, sk: Kód, en: Code}

# Labels of links
open: {cs: Otevřít, sk: Otvoriť, en: Open}
open_order: {cs: Otevřít objednávku, sk: Otvoriť objednávku, en: Open the order}
open_admin: {cs: Otevřít v administraci, sk: Otvoriť v administrácii, en: Open in the administration}
open_product: {cs: Zobrazit produkt, sk: Zobraziť produkt, en: View the product}
open_notify: {cs: Otevřít Notify, sk: Otvoriť Notify, en: Open Notify}

# What Notify adds to a message. These are not Liquid.
test_mark: "[TEST]"
reminder_mark: {cs: "Připomínka:", sk: "Pripomienka:", en: "Reminder:"}
counted_events:
  cs: událost | události | událostí
  sk: udalosť | udalosti | udalostí
  en: event | events
counted_reminders:
  cs: připomínka | připomínky | připomínek
  sk: pripomienka | pripomienky | pripomienok
  en: reminder | reminders
counted_seconds:
  cs: sekundu | sekundy | sekund
  sk: sekundu | sekundy | sekúnd
  en: second | seconds
# Notify fills in the {}.
counted_since:
  cs: "*Objednávky se počítají až od {}. Dřívější mohou chybět.*"
  sk: "*Objednávky sa počítajú až od {}. Skoršie môžu chýbať.*"
  en: "*Orders are counted only since {}. Earlier ones may be missing.*"
unheard_sources:
  cs: "*Mohou chybět objednávky z těchto zdrojů: {}.*"
  sk: "*Môžu chýbať objednávky z týchto zdrojov: {}.*"
  en: "*Orders from these sources may be missing: {}.*"
without_total:
  cs: "*Objednávky s neznámou částkou, které v tržbách nejsou: {}.*"
  sk: "*Objednávky s neznámou sumou, ktoré v tržbách nie sú: {}.*"
  en: "*Orders whose total is not known, and is not in the revenue: {}.*"
unearned:
  cs: "*Objednávky s neúspěšnou nebo vrácenou platbou, které v tržbách nejsou: {}.*"
  sk: "*Objednávky s neúspešnou alebo vrátenou platbou, ktoré v tržbách nie sú: {}.*"
  en: "*Orders whose payment failed or was refunded, and is not in the revenue: {}.*"
without_amount:
  cs: "*S neznámou částkou, která v součtu není: {}.*"
  sk: "*S neznámou sumou, ktorá v súčte nie je: {}.*"
  en: "*With an unknown amount, which is not in the total: {}.*"
uncounted:
  cs: "*Testy nebo neprovedené platby, které se nepočítají: {}.*"
  sk: "*Testy alebo nevykonané platby, ktoré sa nepočítajú: {}.*"
  en: "*Tests or unfinished payments, which are not counted: {}.*"
detail_missing:
  cs: Podrobnosti se nepodařilo načíst.
  sk: Podrobnosti sa nepodarilo načítať.
  en: The details could not be loaded.
unjudged:
  cs: "*Podmínku pravidla se nepodařilo vyhodnotit, proto tuto zprávu posíláme pro jistotu.*"
  sk: "*Podmienku pravidla sa nepodarilo vyhodnotiť, preto túto správu posielame pre istotu.*"
  en: "*The rule's condition could not be judged, so this message is sent to be safe.*"

# Pieces of titles. An id stands in only where nothing better is known.
for: {cs: za, sk: za, en: for}
order_number: "{% if order.number %}{{ order.number }}{% elsif order.total == nil %}{{ event.id }}{% endif %}"
for_total: "{% if order.total %} <<for>> {{ order.total | money }}{% endif %}"
amount: "{{ <<kind>>.amount | money | default: event.id }}"
for_amount: "{% if <<kind>>.amount %} <<for>> {{ <<kind>>.amount | money }}{% endif %}"
document_number: "{% if <<kind>>.number %}{{ <<kind>>.number }}{% elsif <<kind>>.amount == nil %}{{ event.id }}{% endif %}"
of_order:
  cs: "{% if <<kind>>.order_number %} k objednávce {{ <<kind>>.order_number }}{% endif %}"
  sk: "{% if <<kind>>.order_number %} k objednávke {{ <<kind>>.order_number }}{% endif %}"
  en: "{% if <<kind>>.order_number %} for order {{ <<kind>>.order_number }}{% endif %}"
unnumbered_order: "{% unless <<kind>>.order_number %}{{ <<kind>>.order_id }}{% endunless %}"
product_name: "{{ <<kind>>.name | default: <<kind>>.sku | default: event.id }}"
shipment_name: "{% if shipment.order_number == blank %}{{ shipment.tracking_number | default: event.id }}{% endif %}<<of_order>>"
customer_name: "{{ <<kind>>.customer.name | default: <<kind>>.customer.company }}"
stars:
  cs: '{% if review.rating %}: {{ review.rating }} {{ review.rating | plural: "hvězdička", "hvězdičky", "hvězdiček" }} z 5{% else %} {{ event.id }}{% endif %}'
  sk: '{% if review.rating %}: {{ review.rating }} {{ review.rating | plural: "hviezdička", "hviezdičky", "hviezdičiek" }} z 5{% else %} {{ event.id }}{% endif %}'
  en: '{% if review.rating %}: {{ review.rating }} {{ review.rating | plural: "star", "stars" }} out of 5{% else %} {{ event.id }}{% endif %}'

# Pieces of bodies
note_heading: {cs: Poznámka zákazníka, sk: Poznámka zákazníka, en: Customer's note}
order_note: |-
  {% if order.note %}**<<note_heading>>**
  > {{ order.note | strip }}{% endif %}
more_items:
  cs: '… a {{ more | plural: "další", "další", "dalších" }} {{ more | number }} {{ more | plural: "položka", "položky", "položek" }}'
  sk: '… a {{ more | plural: "ďalšia", "ďalšie", "ďalších" }} {{ more | number }} {{ more | plural: "položka", "položky", "položiek" }}'
  en: '… and {{ more | number }} more {{ more | plural: "item", "items" }}'
order_items: |-
  {% for item in order.items limit: 50 -%}
  - {% if item.quantity %}{{ item.quantity | number }}× {% endif %}{{ item.name | default: item.sku | truncate: 200, "…" }}{% if item.total %} – {{ item.total | money }}{% endif %}
  {% endfor %}
  {% assign unlisted = order.more_items | default: 0 %}{% assign more = order.items.size | plus: unlisted | minus: 50 %}{% if more > 0 %}<<more_items>>{% endif %}
# A channel cuts a long body at the end, so the note goes before a long list.
order_contents: |-
  {% if order.items.size > 15 %}<<order_note>>{% endif %}

  <<order_items>>

  {% if order.items.size <= 15 %}<<order_note>>{% endif %}
shipment_status:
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
percent: {cs: "\u00a0%", sk: "\u00a0%", en: "%"}
week_before: {cs: před týdnem, sk: pred týždňom, en: a week before}
# Compares the variables `now` and `before`.
change: >-
  {% if before > 0 %}{% assign change = now | minus: before | times: 100 | divided_by: before | round %},
  {% if change > 0 %}+{% endif %}{{ change | number }}<<percent>>{% endif %}
revenue: {cs: Tržby, sk: Tržby, en: Revenue}
orders: {cs: Objednávky, sk: Objednávky, en: Orders}
best_sellers: {cs: Nejprodávanější, sk: Najpredávanejšie, en: Best sellers}
notice_reason: "{{ notice.reason }}{% if notice.detail %} ({{ notice.detail }}){% endif %}"
shop_name: "{{ shop.name | default: shop.id }}"
more_events:
  cs: '… a {{ digest.more | number }} {{ digest.more | plural: "další", "další", "dalších" }}'
  sk: "… a ešte {{ digest.more | number }}"
  en: "… and {{ digest.more | number }} more"
