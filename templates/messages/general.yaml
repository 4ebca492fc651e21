summary.daily:
  title:
    cs: >-
      {% assign day = summary.day | date %}{% assign today = event.at | date %}{% if day == today %}Dnes zatím{% else %}Souhrn za {{ day }}{% endif %}:
      <<summary_orders>>
    sk: >-
      {% assign day = summary.day | date %}{% assign today = event.at | date %}{% if day == today %}Dnes zatiaľ{% else %}Súhrn za {{ day }}{% endif %}:
      <<summary_orders>>
    en: >-
      {% assign day = summary.day | date %}{% assign today = event.at | date %}{% if day == today %}Today so far{% else %}Summary of {{ day }}{% endif %}:
      <<summary_orders>>
  body: <<summary_against_week>>
  color: blue

summary.weekly:
  title:
    cs: "Týden {{ summary.day | date }} – {{ summary.last_day | date }}: <<summary_orders>>"
    sk: "Týždeň {{ summary.day | date }} – {{ summary.last_day | date }}: <<summary_orders>>"
    en: "Week of {{ summary.day | date }} – {{ summary.last_day | date }}: <<summary_orders>>"
  body: <<summary_against_week>>
  color: blue

summary.monthly:
  title:
    cs: 'Souhrn za měsíc {{ summary.day | date: "%-m/%Y" }}: <<summary_orders>>'
    sk: 'Súhrn za mesiac {{ summary.day | date: "%-m/%Y" }}: <<summary_orders>>'
    en: 'Summary of {{ summary.day | date: "%B %Y" }}: <<summary_orders>>'
  body: |-
    {% assign now = summary.orders %}{% assign before = summary.orders_month_before -%}
    {% unless summary.unseen %}**<<orders>>:** {{ now | number }}{% if before != nil %} (<<month_before>> {{ before | number }}<<change>>){% endif %}{% endunless %}
    {% for takings in summary.revenue %}{% assign now = takings.total %}{% assign before = takings.month_before -%}
    **<<revenue>>:** {{ now | money }}{% if before != nil %} (<<month_before>> {{ before | money }}<<change>>){% endif %}
    {% endfor %}
    <<summary_best_sellers>>
  color: blue

list.orders:
  title:
    cs: "Otevřené objednávky: {{ list.count | number }}"
    sk: "Otvorené objednávky: {{ list.count | number }}"
    en: "Open orders: {{ list.count | number }}"
  body: |-
    {% for order in list.orders -%}
    - <<listed_order>>{% if order.total %} · {{ order.total | money }}{% endif %}{% if order.status %} · {{ order.status | in_words }}{% endif %}
      {% for item in order.items limit: 5 %}{% if item.quantity %}{{ item.quantity | number }}× {% endif %}{{ item.name | default: item.sku | truncate: 80, "…" }}{% unless forloop.last %}, {% endunless %}{% endfor %}{% if order.items.size > 5 %}, …{% endif %}
    {% endfor %}
  fields:
    - name: <<total>>
      value: "{% for total in list.totals %}{{ total | money }}{% unless forloop.last %} + {% endunless %}{% endfor %}"
    - {name: <<placed_since>>, value: "{{ list.since | date }}"}
  color: blue

silence.no_orders:
  title:
    cs: 'Už {{ silence.hours }} {{ silence.hours | plural: "hodinu", "hodiny", "hodin" }} nepřišla žádná objednávka'
    sk: 'Už {{ silence.hours }} {{ silence.hours | plural: "hodinu", "hodiny", "hodín" }} neprišla žiadna objednávka'
    en: 'No orders for {{ silence.hours }} {{ silence.hours | plural: "hour", "hours" }}'
  body:
    cs: Pokud je to neobvyklé, zkontrolujte, zda e-shop, košík a platby fungují.
    sk: Ak je to nezvyčajné, skontrolujte, či e-shop, košík a platby fungujú.
    en: If that is unusual, check that the shop, its checkout and its payments work.
  fields:
    - name: {cs: Poslední objednávka, sk: Posledná objednávka, en: Last order}
      value: "{{ silence.last_order_at | datetime }}"
  color: orange

# Any event that has no message of its own: a source's own events.
other:
  title:
    cs: "Událost {{ event.name }}{% if event.id %} ({{ event.id }}){% endif %}"
    sk: "Udalosť {{ event.name }}{% if event.id %} ({{ event.id }}){% endif %}"
    en: "Event {{ event.name }}{% if event.id %} ({{ event.id }}){% endif %}"
  fields:
    - {name: {cs: Zdroj, sk: Zdroj, en: Source}, value: "{{ event.source }}"}
  color: grey

digest:
  title:
    cs: "Souhrn: {{ digest.headline }}"
    sk: "Súhrn: {{ digest.headline }}"
    en: "Digest: {{ digest.headline }}"
  body: |-
    {% for kind in digest.kinds -%}
    {{ kind.count }}{% for total in kind.totals %}{% if forloop.first %}:{% else %} +{% endif %} {{ total | money }}{% endfor %}
    {% endfor %}
  fields:
    - name: <<total>>
      value: "{% for total in digest.totals %}{{ total | money }}{% unless forloop.last %} + {% endunless %}{% endfor %}"
    - name: {cs: Období, sk: Obdobie, en: Period}
      value: >-
        {% assign first = digest.from | date %}{% assign last = digest.to | date %}{% if first and last %}{{ digest.from | datetime }} –
        {% if first != last %}{{ last }} {% endif %}{{ digest.to | time }}{% endif %}
  color: blue
