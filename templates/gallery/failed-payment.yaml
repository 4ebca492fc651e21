position: 90
group: money
name:
  cs: Neúspěšná platba
  sk: Neúspešná platba
  en: Failed payment
description:
  cs: Zákazníkovi se nepodařilo zaplatit.
  sk: Zákazníkovi sa nepodarilo zaplatiť.
  en: A customer tried to pay and could not.
events: [payment.failed]
