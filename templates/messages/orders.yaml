order.created:
  counted:
    cs: nová objednávka | nové objednávky | nových objednávek
    sk: nová objednávka | nové objednávky | nových objednávok
    en: new order | new orders
  title:
    cs: Nová objednávka <<order_number>><<for_total>>
    sk: Nová objednávka <<order_number>><<for_total>>
    en: New order <<order_number>><<for_total>>
  body: <<order_contents>>
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<company>>, value: <<customer_company>>}
    - {name: <<to_pay>>, value: "{{ order.to_pay | money }}"}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
    - {name: <<shipping>>, value: "{{ order.shipping_method }}"}
    - {name: <<pickup_point>>, value: "{{ order.pickup_point }}"}
    # For a source that tells little else.
    - {name: <<status>>, value: "{% unless order.items or order.payment_method %}{{ order.status | in_words }}{% endunless %}"}
  link: "{{ order.admin_url }}"
  label: <<open_order>>
  color: green

order.paid:
  counted:
    cs: zaplacená objednávka | zaplacené objednávky | zaplacených objednávek
    sk: zaplatená objednávka | zaplatené objednávky | zaplatených objednávok
    en: paid order | paid orders
  title:
    cs: Objednávka <<order_number>><<for_total>> je zaplacená
    sk: Objednávka <<order_number>><<for_total>> je zaplatená
    en: Order <<order_number>><<for_total>> is paid
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<company>>, value: <<customer_company>>}
    - {name: <<to_pay>>, value: "{{ order.to_pay | money }}"}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
    - {name: <<shipping>>, value: "{{ order.shipping_method }}"}
    - {name: <<pickup_point>>, value: "{{ order.pickup_point }}"}
  link: "{{ order.admin_url }}"
  label: <<open_order>>
  color: green

order.status_changed:
  counted:
    cs: změna stavu objednávky | změny stavu objednávek | změn stavu objednávek
    sk: zmena stavu objednávky | zmeny stavu objednávok | zmien stavu objednávok
    en: change of order status | changes of order status
  title:
    cs: "Objednávka <<order_number>> má nový stav{% if order.status %}: {{ order.status | in_words }}{% endif %}"
    sk: "Objednávka <<order_number>> má nový stav{% if order.status %}: {{ order.status | in_words }}{% endif %}"
    en: "Order <<order_number>> has a new status{% if order.status %}: {{ order.status | in_words }}{% endif %}"
  fields:
    - name: {cs: Předchozí stav, sk: Predchádzajúci stav, en: Previous status}
      value: "{{ order.previous_status | in_words }}"
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<total>>, value: "{{ order.total | money }}"}
    - {name: <<to_pay>>, value: "{{ order.to_pay | money }}"}
  link: "{{ order.admin_url }}"
  label: <<open_order>>
  color: blue

order.cancelled:
  counted:
    cs: stornovaná objednávka | stornované objednávky | stornovaných objednávek
    sk: stornovaná objednávka | stornované objednávky | stornovaných objednávok
    en: cancelled order | cancelled orders
  title:
    cs: Objednávka <<order_number>><<for_total>> byla stornována
    sk: Objednávka <<order_number>><<for_total>> bola stornovaná
    en: Order <<order_number>><<for_total>> was cancelled
  body: <<order_items>>
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
  link: "{{ order.admin_url }}"
  label: <<open_order>>
  color: red

# It has no link: the order's page is gone.
order.deleted:
  counted:
    cs: smazaná objednávka | smazané objednávky | smazaných objednávek
    sk: vymazaná objednávka | vymazané objednávky | vymazaných objednávok
    en: deleted order | deleted orders
  title:
    cs: Objednávka <<order_number>><<for_total>> byla smazána
    sk: Objednávka <<order_number>><<for_total>> bola vymazaná
    en: Order <<order_number>><<for_total>> was deleted
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
  color: grey
