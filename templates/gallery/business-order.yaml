position: 33
group: customers
name: {cs: Firemní objednávka, sk: Firemná objednávka, en: Business order}
description:
  cs: Nová objednávka, ve které zákazník uvedl firmu, IČO nebo DIČ.
  sk: Nová objednávka, v ktorej zákazník uviedol firmu, IČO alebo IČ DPH.
  en: A new order on which the customer gave a company, its registration number or a VAT number.
events: [order.created]
when: trim(order.customer.company) != "" || trim(order.customer.company_id) != "" || trim(order.customer.vat_id) != ""
message:
  title:
    cs: Firemní objednávka <<order_number>><<for_total>>
    sk: Firemná objednávka <<order_number>><<for_total>>
    en: Business order <<order_number>><<for_total>>
  fields:
    - {name: <<company>>, value: "{{ order.customer.company }}"}
    - {name: {cs: IČO, sk: IČO, en: Registration number}, value: "{{ order.customer.company_id }}"}
    - {name: {cs: DIČ, sk: IČ DPH, en: VAT number}, value: "{{ order.customer.vat_id }}"}
    - {name: <<customer>>, value: "{{ order.customer.name }}"}
    - {name: {cs: Celkem bez DPH, sk: Spolu bez DPH, en: Total without tax}, value: "{{ order.total_without_tax | money }}"}
    - {name: <<to_pay>>, value: "{{ order.to_pay | money }}"}
    - {name: <<payment>>, value: "{{ order.payment_method | in_words }}"}
  color: blue
