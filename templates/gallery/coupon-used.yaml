position: 34
group: watch
name: {cs: Použitý kupón, sk: Použitý kupón, en: Coupon used}
description:
  cs: Nová objednávka se zvoleným slevovým kupónem, případně s jakýmkoli.
  sk: Nová objednávka so zvoleným zľavovým kupónom, prípadne s akýmkoľvek.
  en: A new order with a discount coupon of your choice, or with any.
params:
  - name: coupon
    type: text
    variable: order.coupons[]
    label:
      cs: Kód kupónu nebo jeho část (prázdné pro jakýkoli)
      sk: Kód kupónu alebo jeho časť (prázdne pre akýkoľvek)
      en: The coupon's code or a part of it (empty for any)
events: [order.created]
# Shoptet gives the name of the coupon's row, which may say more than its code.
when: len(order.coupons) > 0 && (params.coupon == "" || any(order.coupons, fold(#) contains fold(params.coupon)))
message:
  title:
    cs: Objednávka <<order_number>><<for_total>> s kupónem
    sk: Objednávka <<order_number>><<for_total>> s kupónom
    en: Order <<order_number>><<for_total>> with a coupon
  fields:
    - {name: {cs: Kupón, sk: Kupón, en: Coupon}, value: '{{ order.coupons | join: ", " }}'}
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<to_pay>>, value: "{{ order.to_pay | money }}"}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
  color: yellow
