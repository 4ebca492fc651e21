position: 35
group: shipping
name: {cs: Objednávka do zahraničí, sk: Objednávka do zahraničia, en: Order to another country}
description:
  cs: Nová objednávka, která míří mimo vaši zemi.
  sk: Nová objednávka, ktorá smeruje mimo vašej krajiny.
  en: A new order that goes outside your own country.
params:
  - name: country
    type: countries
    variable: order.shipping_address.country
    default: {cs: CZ, sk: SK, en: CZ}
    label:
      cs: Vaše země (dvě písmena, i více zemí, například CZ, SK)
      sk: Vaša krajina (dve písmená, aj viac krajín, napríklad SK, CZ)
      en: Your own country (two letters, or several such as CZ, SK)
events: [order.created]
# Every text contains an empty one, so an order without a country is not foreign.
when: params.country not contains (order.shipping_address.country ?? order.billing_address.country)
message:
  title:
    cs: "Objednávka <<order_number>><<for_total>> do zahraničí: <<country>>"
    sk: "Objednávka <<order_number>><<for_total>> do zahraničia: <<country>>"
    en: "Order <<order_number>><<for_total>> goes abroad: <<country>>"
  color: blue
