position: 160
group: watch
name:
  cs: Žádné objednávky
  sk: Žiadne objednávky
  en: No orders
description:
  cs: Dlouho nepřišla objednávka, což může znamenat, že e-shop nefunguje.
  sk: Dlho neprišla objednávka, čo môže znamenať, že e-shop nefunguje.
  en: No order has come for a long time, which may mean that the shop is broken.
params:
  - name: hours
    type: number
    default: "24"
    min: 1
    max: 720
    label:
      cs: Po kolika hodinách
      sk: Po koľkých hodinách
      en: After how many hours
events: [silence.no_orders]
silence: params.hours
