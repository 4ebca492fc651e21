position: 70
group: money
name:
  cs: Stále nezaplacená objednávka
  sk: Stále nezaplatená objednávka
  en: Order still unpaid
description:
  cs: Objednávka, která po zvolené době není zaplacená ani stornovaná.
  sk: Objednávka, ktorá po zvolenom čase nie je zaplatená ani stornovaná.
  en: An order that is neither paid nor cancelled after a time of your choice.
params:
  - name: after
    type: duration
    default: "72h"
    label:
      cs: Po jaké době
      sk: Po akom čase
      en: After how long
events: [order.created]
wait: params.after
when: "!order.paid && !order.cancelled && order.outstanding > 0"
message:
  title:
    cs: Objednávka <<order_number>><<for_total>> čeká na platbu už {{ event.waited }}
    sk: Objednávka <<order_number>><<for_total>> čaká na platbu už {{ event.waited }}
    en: Order <<order_number>><<for_total>> is still unpaid after {{ event.waited }}
  body: <<order_items>>
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<to_pay>>, value: "{{ order.to_pay | money }}"}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
    - {name: <<status>>, value: "{{ order.status | in_words }}"}
    - {name: {cs: Vytvořena, sk: Vytvorená, en: Placed}, value: "{{ order.created_at | datetime }}"}
  color: orange
