position: 60
group: watch
name:
  cs: Objednávka s poznámkou
  sk: Objednávka s poznámkou
  en: Order with a note
description:
  cs: Nová objednávka, ke které zákazník něco napsal.
  sk: Nová objednávka, ku ktorej zákazník niečo napísal.
  en: A new order on which the customer wrote something.
events: [order.created]
when: trim(order.note) != ""
message:
  title:
    cs: Poznámka k objednávce <<order_number>><<for_total>>
    sk: Poznámka k objednávke <<order_number>><<for_total>>
    en: A note on order <<order_number>><<for_total>>
  body: |-
    <<order_note>>

    <<order_items>>
  color: yellow
