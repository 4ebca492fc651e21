position: 72
group: money
name: {cs: Faktura po splatnosti, sk: Faktúra po splatnosti, en: Overdue invoice}
description:
  cs: Faktura, která po dni splatnosti není zaplacená.
  sk: Faktúra, ktorá po dni splatnosti nie je zaplatená.
  en: An invoice that is not paid after its due date.
params:
  - name: after
    type: duration
    default: 9h
    label:
      cs: Jak dlouho po konci dne splatnosti (9 hodin je druhý den ráno)
      sk: Ako dlho po konci dňa splatnosti (9 hodín je na druhý deň ráno)
      en: How long after the due day ends (9 hours is the next morning)
events: [invoice.issued]
wait: params.after
wait_from: invoice.due_at
when: "!invoice.paid && invoice.due_at != nil && invoice.amount > 0 && (invoice.credited == nil || invoice.credited < invoice.amount)"
message:
  title:
    cs: Faktura <<document_number>><<for_amount>> je po splatnosti
    sk: Faktúra <<document_number>><<for_amount>> je po splatnosti
    en: Invoice <<document_number>><<for_amount>> is overdue
  fields:
    - {name: {cs: Splatnost, sk: Splatnosť, en: Due}, value: "{{ invoice.due_at | date }}"}
    - {name: {cs: Dobropisováno, sk: Dobropisované, en: Credited}, value: "{{ invoice.credited | money }}"}
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<company>>, value: <<customer_company>>}
    - {name: <<order>>, value: "{{ invoice.order_number | default: invoice.order_id }}"}
  color: red
