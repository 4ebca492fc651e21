position: 80
group: money
name:
  cs: Vrácení peněz
  sk: Vrátenie peňazí
  en: Refund
description:
  cs: Zákazníkovi se vracejí peníze, celá částka nebo její část.
  sk: Zákazníkovi sa vracajú peniaze, celá suma alebo jej časť.
  en: Money goes back to a customer, in full or in part.
events: [refund.recorded]
