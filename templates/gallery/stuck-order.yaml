position: 71
group: watch
name: {cs: Objednávka uvízla ve stavu, sk: Objednávka uviazla v stave, en: Order stuck in a status}
description:
  cs: Objednávka, která je ve zvoleném stavu déle, než by měla.
  sk: Objednávka, ktorá je vo zvolenom stave dlhšie, než by mala.
  en: An order that has been in a status of your choice for longer than it should.
params:
  - name: status
    type: text
    variable: order.status
    example: {cs: Nevyřízená, sk: Nevybavená, en: New}
    label: {cs: Ve kterém stavu, sk: V ktorom stave, en: In which status}
  - name: after
    type: duration
    default: 48h
    label: {cs: Po jaké době, sk: Po akom čase, en: After how long}
events: [order.created, order.status_changed]
wait: params.after
# The wait from an order's creation counts only while it has its first status. Each change begins a wait of its own.
when: fold(order.status) == fold(params.status) && (event.name != "order.created" || order.previous_status == "")
message:
  title:
    cs: Objednávka <<order_number>><<for_total>> je ve stavu „{{ order.status | in_words }}“ už {{ event.waited }}
    sk: Objednávka <<order_number>><<for_total>> je v stave „{{ order.status | in_words }}“ už {{ event.waited }}
    en: Order <<order_number>><<for_total>> has been “{{ order.status | in_words }}” for {{ event.waited }}
  body: <<order_items>>
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
    - {name: <<shipping>>, value: "{{ order.shipping_method }}"}
    - {name: {cs: Vytvořena, sk: Vytvorená, en: Placed}, value: "{{ order.created_at | datetime }}"}
  color: orange
