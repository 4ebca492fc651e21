position: 142
group: goods
name: {cs: Zboží pro dodavatele, sk: Tovar pre dodávateľa, en: A supplier's items}
description:
  cs: Dodavatel dostane z každé nové objednávky jen své zboží a adresu, kam ho poslat.
  sk: Dodávateľ dostane z každej novej objednávky iba svoj tovar a adresu, kam ho poslať.
  en: From each new order, a supplier gets only their own goods and the address to ship them to.
params:
  - name: supplier
    type: text
    variable: order.items[].supplier
    example: Acme
    label:
      cs: Dodavatel (jak je uveden u produktů)
      sk: Dodávateľ (ako je uvedený pri produktoch)
      en: The supplier (as your products name them)
events: [order.created]
items: fold(.supplier) == fold(params.supplier)
message:
  title:
    cs: Vaše zboží v objednávce <<order_number>><<for_total>>
    sk: Váš tovar v objednávke <<order_number>><<for_total>>
    en: Your goods in order <<order_number>><<for_total>>
  fields:
    - name: <<ship_to>>
      value: <<shipping_address>>
    - {name: {cs: Telefon, sk: Telefón, en: Phone}, value: "{{ order.customer.phone }}"}
    - {name: <<shipping>>, value: "{{ order.shipping_method }}"}
    - {name: <<pickup_point>>, value: "{{ order.pickup_point }}"}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
  link: none
  color: blue
