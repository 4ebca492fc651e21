position: 31
group: customers
name: {cs: První objednávka zákazníka, sk: Prvá objednávka zákazníka, en: A customer's first order}
description:
  cs: Nová objednávka z e-mailové adresy, ze které ještě žádná nepřišla.
  sk: Nová objednávka z e-mailovej adresy, z ktorej ešte žiadna neprišla.
  en: A new order from an email address that has placed none before.
events: [order.created]
when: order.customer.order_count != nil && order.customer.order_count == 1
message:
  title:
    cs: První objednávka zákazníka <<order_number>><<for_total>>
    sk: Prvá objednávka zákazníka <<order_number>><<for_total>>
    en: A customer's first order <<order_number>><<for_total>>
  color: purple
