position: 153
group: reports
name:
  cs: Seznam nezaplacených objednávek
  sk: Zoznam nezaplatených objednávok
  en: List of unpaid orders
description:
  cs: Všechny objednávky z posledních 30 dní, které čekají na platbu, od nejstarší.
  sk: Všetky objednávky z posledných 30 dní, ktoré čakajú na platbu, od najstaršej.
  en: All orders of the last 30 days that wait for their payment, oldest first.
params:
  - name: at
    type: time
    default: "08:00"
    label:
      cs: V kolik hodin
      sk: O koľkej
      en: At what time
events: [list.orders]
at: params.at
when: "!order.paid && order.outstanding > 0"
message:
  title:
    cs: "Nezaplacené objednávky: {{ list.count | number }}"
    sk: "Nezaplatené objednávky: {{ list.count | number }}"
    en: "Unpaid orders: {{ list.count | number }}"
  body: |-
    {% for order in list.orders -%}
    - <<listed_order>>{% if order.outstanding %} · {{ order.outstanding | money }}{% endif %}{% if order.payment_method %} · {{ order.payment_method | in_words }}{% endif %}
    {% endfor %}
  fields:
    - name: {cs: K úhradě, sk: Na úhradu, en: To pay}
      value: "{% for total in list.outstanding %}{{ total | money }}{% unless forloop.last %} + {% endunless %}{% endfor %}"
    - {name: <<placed_since>>, value: "{{ list.since | date }}"}
  color: orange
