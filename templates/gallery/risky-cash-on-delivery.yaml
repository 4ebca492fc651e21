position: 32
group: watch
name: {cs: Riziková dobírka, sk: Riziková dobierka, en: Risky cash on delivery}
description:
  cs: Velká objednávka na dobírku od někoho, kdo nakupuje poprvé.
  sk: Veľká objednávka na dobierku od niekoho, kto nakupuje prvýkrát.
  en: A large cash-on-delivery order from somebody who buys for the first time.
params:
  - name: threshold
    type: number
    min: 0
    by_currency_of: big-order
    label:
      cs: Od částky (prázdné pro 5 000 Kč, 200 € a podobně)
      sk: Od sumy (prázdne pre 200 €, 5 000 Kč a podobne)
      en: From the amount (empty for €200, CZK 5,000 and the like)
  - name: currency
    type: currency
    variable: order.currency
    label:
      cs: Jen v měně (prázdné pro všechny)
      sk: Iba v mene (prázdne pre všetky)
      en: Only in the currency (empty for any)
events: [order.created]
when: >-
  order.cash_on_delivery && order.total >= params.threshold && (params.currency == "" || order.currency == params.currency)
  && order.customer.order_count != nil && order.customer.order_count == 1
message:
  title:
    cs: "Velká dobírka od nového zákazníka: objednávka <<order_number>><<for_total>>"
    sk: "Veľká dobierka od nového zákazníka: objednávka <<order_number>><<for_total>>"
    en: "Large cash on delivery from a new customer: order <<order_number>><<for_total>>"
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: {cs: E-mail, sk: E-mail, en: Email}, value: "{{ order.customer.email }}"}
    - {name: <<to_pay>>, value: "{{ order.to_pay | money }}"}
    - {name: <<shipping>>, value: "{{ order.shipping_method }}"}
    - {name: <<pickup_point>>, value: "{{ order.pickup_point }}"}
  color: red
