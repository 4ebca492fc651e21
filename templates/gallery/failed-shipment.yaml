position: 140
group: shipping
name:
  cs: Problém se zásilkou
  sk: Problém so zásielkou
  en: Failed shipment
description:
  cs: Zásilku se nepodařilo podat nebo doručit.
  sk: Zásielku sa nepodarilo podať alebo doručiť.
  en: A parcel could not be sent or delivered.
events: [shipment.failed]
