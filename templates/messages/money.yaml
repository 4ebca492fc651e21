payment.recorded:
  counted:
    cs: přijatá platba | přijaté platby | přijatých plateb
    sk: prijatá platba | prijaté platby | prijatých platieb
    en: payment received | payments received
  title:
    cs: >-
      {% case payment.status %}{% when "pending" %}Nedokončená platba{% when "failed" %}Neúspěšná platba{%
      when "cancelled", "canceled" %}Zrušená platba{% else %}Přijatá platba{% endcase %} <<amount>><<of_order>>
    sk: >-
      {% case payment.status %}{% when "pending" %}Nedokončená platba{% when "failed" %}Neúspešná platba{%
      when "cancelled", "canceled" %}Zrušená platba{% else %}Prijatá platba{% endcase %} <<amount>><<of_order>>
    en: >-
      {% case payment.status %}{% when "pending" %}Payment pending{% when "failed" %}Payment failed{%
      when "cancelled", "canceled" %}Payment cancelled{% else %}Payment received{% endcase %}: <<amount>><<of_order>>
  fields: &payment
    - {name: <<order>>, value: <<unnumbered_order>>}
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<payment>>, value: "{{ payment.method | in_words }}"}
    - {name: <<reason>>, value: "{{ payment.reason }}"}
  link: "{{ payment.admin_url }}"
  label: <<open_admin>>
  color: green

payment.failed:
  counted:
    cs: neúspěšná platba | neúspěšné platby | neúspěšných plateb
    sk: neúspešná platba | neúspešné platby | neúspešných platieb
    en: failed payment | failed payments
  title:
    cs: Platba <<amount>><<of_order>> se nezdařila
    sk: Platba <<amount>><<of_order>> zlyhala
    en: "Payment failed: <<amount>><<of_order>>"
  fields: *payment
  link: "{{ payment.admin_url }}"
  label: <<open_admin>>
  color: red

refund.recorded:
  counted:
    cs: vrácená platba | vrácené platby | vrácených plateb
    sk: vrátená platba | vrátené platby | vrátených platieb
    en: refund | refunds
  title:
    cs: >-
      Vrácení peněz{% case refund.status %}{% when "pending" %} čeká na vyřízení{% when "failed" %} se nezdařilo{%
      when "cancelled", "canceled" %} bylo zrušeno{% endcase %}: <<amount>><<of_order>>
    sk: >-
      Vrátenie peňazí{% case refund.status %}{% when "pending" %} čaká na vybavenie{% when "failed" %} zlyhalo{%
      when "cancelled", "canceled" %} bolo zrušené{% endcase %}: <<amount>><<of_order>>
    en: >-
      Refund{% case refund.status %}{% when "pending" %} pending{% when "failed" %} failed{%
      when "cancelled", "canceled" %} cancelled{% endcase %}: <<amount>><<of_order>>
  fields: &reversal
    - {name: <<order>>, value: <<unnumbered_order>>}
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<reason>>, value: "{{ <<kind>>.reason | in_words }}"}
    - {name: <<status>>, value: "{{ <<kind>>.status | in_words }}"}
  link: "{{ refund.admin_url }}"
  label: <<open_admin>>
  color: orange

dispute.opened:
  counted:
    cs: reklamovaná platba | reklamované platby | reklamovaných plateb
    sk: reklamovaná platba | reklamované platby | reklamovaných platieb
    en: disputed payment | disputed payments
  title:
    cs: Zákazník reklamuje platbu <<amount>><<of_order>>
    sk: Zákazník reklamuje platbu <<amount>><<of_order>>
    en: "Payment disputed: <<amount>><<of_order>>"
  body:
    cs: Odpovězte včas u poskytovatele plateb, jinak můžete o peníze přijít.
    sk: Odpovedzte včas u poskytovateľa platieb, inak môžete o peniaze prísť.
    en: Answer it in time with your payment provider, or you may lose the money.
  fields: *reversal
  link: "{{ dispute.admin_url }}"
  label: <<open_admin>>
  color: red

invoice.issued:
  counted:
    cs: vystavená faktura | vystavené faktury | vystavených faktur
    sk: vystavená faktúra | vystavené faktúry | vystavených faktúr
    en: invoice issued | invoices issued
  title:
    cs: Vystavena faktura <<document_number>><<for_amount>>
    sk: Vystavená faktúra <<document_number>><<for_amount>>
    en: Invoice <<document_number>> issued<<for_amount>>
  fields: &document
    - {name: <<order>>, value: "{{ <<kind>>.order_number | default: <<kind>>.order_id }}"}
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: <<reason>>, value: "{{ <<kind>>.reason }}"}
  link: "{{ invoice.admin_url }}"
  label: {cs: Otevřít fakturu, sk: Otvoriť faktúru, en: Open the invoice}
  color: blue

credit_note.issued:
  counted:
    cs: vystavený dobropis | vystavené dobropisy | vystavených dobropisů
    sk: vystavený dobropis | vystavené dobropisy | vystavených dobropisov
    en: credit note issued | credit notes issued
  title:
    cs: Vystaven dobropis <<document_number>><<for_amount>>
    sk: Vystavený dobropis <<document_number>><<for_amount>>
    en: Credit note <<document_number>> issued<<for_amount>>
  fields: *document
  link: "{{ credit_note.admin_url }}"
  label: {cs: Otevřít dobropis, sk: Otvoriť dobropis, en: Open the credit note}
  color: orange
