position: 154
group: reports
name:
  cs: Seznam zboží k vychystání
  sk: Zoznam tovaru na vychystanie
  en: Picking list
description:
  cs: Součet zboží z objednávek, které ještě neodešly, seřazený podle umístění ve skladu.
  sk: Súčet tovaru z objednávok, ktoré ešte neodišli, zoradený podľa umiestnenia v sklade.
  en: The sum of the goods in orders that have not left yet, by their place in the warehouse.
params:
  - name: at
    type: time
    default: "08:00"
    label:
      cs: V kolik hodin
      sk: O koľkej
      en: At what time
  - name: status
    type: text
    variable: order.status
    label:
      cs: Jen ve stavu (nepovinné)
      sk: Iba v stave (nepovinné)
      en: Only in the status (optional)
events: [list.orders]
at: params.at
when: >-
  params.status != "" && fold(order.status) == fold(params.status) ||
  params.status == "" && !order.fulfilled && (order.status not in ["pending", "on-hold", "failed", "expired"] || order.cash_on_delivery)
message:
  title:
    cs: 'K vychystání: {{ list.product_count | number }} {{ list.product_count | plural: "produkt", "produkty", "produktů" }}, <<listed_orders>>'
    sk: 'Na vychystanie: {{ list.product_count | number }} {{ list.product_count | plural: "produkt", "produkty", "produktov" }}, <<listed_orders>>'
    en: 'To pick: {{ list.product_count | number }} {{ list.product_count | plural: "product", "products" }}, <<listed_orders>>'
  body: |-
    {% for product in list.products -%}
    - {% if product.location %}**{{ product.location }}** · {% endif %}{{ product.quantity | number }}× {{ product.name | truncate: 200, "…" }}{% if product.sku and product.sku != product.name %} ({{ product.sku }}){% endif %}{% if product.unpaid %} · <<of_that_unpaid>> {{ product.unpaid | number }}{% endif %}
    {% endfor %}
  fields:
    - {name: <<placed_since>>, value: "{{ list.since | date }}"}
  color: purple
