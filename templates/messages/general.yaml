summary.daily:
  title:
    cs: >-
      {% assign day = summary.day | date %}{% assign today = event.at | date %}{% if day == today %}Dnes zatím{% else %}Souhrn za {{ day }}{% endif %}:
      {% if summary.unseen %}bez údajů{% else %}{{ summary.orders | number }} {{ summary.orders | plural: "objednávka", "objednávky", "objednávek" }}{% endif %}
    sk: >-
      {% assign day = summary.day | date %}{% assign today = event.at | date %}{% if day == today %}Dnes zatiaľ{% else %}Súhrn za {{ day }}{% endif %}:
      {% if summary.unseen %}bez údajov{% else %}{{ summary.orders | number }} {{ summary.orders | plural: "objednávka", "objednávky", "objednávok" }}{% endif %}
    en: >-
      {% assign day = summary.day | date %}{% assign today = event.at | date %}{% if day == today %}Today so far{% else %}Summary of {{ day }}{% endif %}:
      {% if summary.unseen %}no figures{% else %}{{ summary.orders | number }} {{ summary.orders | plural: "order", "orders" }}{% endif %}
  body: |-
    {% assign now = summary.orders %}{% assign before = summary.orders_week_before -%}
    {% unless summary.unseen %}**<<orders>>:** {{ now | number }}{% if before != nil %} (<<week_before>> {{ before | number }}<<change>>){% endif %}{% endunless %}
    {% for takings in summary.revenue %}{% assign now = takings.total %}{% assign before = takings.week_before -%}
    **<<revenue>>:** {{ now | money }}{% if before != nil %} (<<week_before>> {{ before | money }}<<change>>){% endif %}
    {% endfor %}
    {% if summary.best_sellers %}**<<best_sellers>>**{% endif %}

    {% for seller in summary.best_sellers -%}
    - {{ seller.quantity | number }}× {{ seller.name | truncate: 200, "…" }}
    {% endfor %}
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
    {% for line in digest.lines -%}
    - {% if line.url %}[{{ line.title }}]({{ line.url }}){% else %}{{ line.title }}{% endif %}
    {% endfor %}
    {% if digest.more > 0 and digest.lines %}<<more_events>>{% endif %}
  fields:
    - name: <<total>>
      value: "{% for total in digest.totals %}{{ total | money }}{% unless forloop.last %} + {% endunless %}{% endfor %}"
    - name: {cs: Období, sk: Obdobie, en: Period}
      value: >-
        {% assign first = digest.from | date %}{% assign last = digest.to | date %}{% if first and last %}{{ digest.from | datetime }} –
        {% if first != last %}{{ last }} {% endif %}{{ digest.to | time }}{% endif %}
  color: blue
