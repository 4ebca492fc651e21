# What a rule with `items` shows in place of the built-in body and fields. Its reader ships the goods, and has no
# administration in which to look the rest up. So every item is listed, with the address.
order.part:
  body: |-
    <<order_note>>

    {% for item in order.items -%}
    - <<part_item>>{% if item.total %} – {{ item.total | money }}{% endif %}<<item_extras>>
    {% endfor %}
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - name: <<ship_to>>
      value: '{% unless order.cancelled or event.name == "order.deleted" %}<<shipping_address>>{% endunless %}'
    - {name: <<shipping>>, value: "{{ order.shipping_method }}"}
    - {name: <<pickup_point>>, value: "{{ order.pickup_point }}"}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}

list.part:
  body: |-
    {% for order in list.orders -%}
    - <<listed_order>>{% if order.total %} · {{ order.total | money }}{% endif %}{% if order.status %} · {{ order.status | in_words }}{% endif %}
      {% for item in order.items limit: 20 %}<<part_item>><<item_extras>>{% unless forloop.last %}, {% endunless %}{% endfor %}{% if order.items.size > 20 %}, …{% endif %}
      {% if order.shipping_address %}<<ship_to>>: <<shipping_address>>{% endif %}{% if order.pickup_point %} · {{ order.pickup_point }}{% endif %}
    {% endfor %}
