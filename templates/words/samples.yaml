# The made-up shop of previews and test messages
sample.currency: {en: EUR, cs: CZK, sk: EUR}
sample.customer: {en: Jane Miller, cs: Jana Nováková, sk: Zuzana Kováčová}
sample.company: {en: Linden Studio Ltd, cs: Ateliér Lípa s.r.o., sk: Ateliér Lipa s.r.o.}
sample.coffee:
  en: Ethiopia Sidamo coffee, 250 g
  cs: Káva Etiopie Sidamo 250 g
  sk: Káva Etiópia Sidamo 250 g
sample.mug: {en: Ceramic mug, cs: Keramický hrnek, sk: Keramický hrnček}
sample.note: {en: Please wrap it as a gift., cs: Prosím zabalit jako dárek., sk: Prosím zabaliť ako darček.}
sample.card: {en: Card, cs: Platba kartou, sk: Platba kartou}
sample.carrier: {en: DHL, cs: Zásilkovna, sk: Packeta}
sample.received: {en: New, cs: Nevyřízená, sk: Nevybavená}
sample.packing: {en: Processing, cs: Vyřizuje se, sk: Vybavuje sa}
sample.cancelled: {en: Cancelled, cs: Stornována, sk: Stornovaná}
sample.declined: {en: The card was declined, cs: Karta byla zamítnuta, sk: Karta bola zamietnutá}
sample.returned: {en: Goods returned, cs: Vrácené zboží, sk: Vrátený tovar}
sample.review:
  en: Lovely coffee, but the parcel took a week.
  cs: Káva je výborná, ale balík dorazil až po týdnu.
  sk: Káva je výborná, ale balík prišiel až po týždni.
sample.coffee_total: {en: "27.80", cs: "698.00", sk: "27.80"}
sample.mug_total: {en: "17.50", cs: "433.50", sk: "17.50"}
sample.total: {en: "48.50", cs: "1210.50", sk: "48.50"}
sample.takings: {en: "1083.20", cs: "24580.50", sk: "1083.20"}
sample.takings_before: {en: "887.50", cs: "20140.00", sk: "887.50"}
sample.coffee_price: {en: "13.90", cs: "349.00", sk: "13.90"}
sample.shipping_total: {en: "3.20", cs: "79.00", sk: "3.20"}
sample.without_tax: {en: "39.43", cs: "1000.41", sk: "39.43"}
sample.phone: {en: "+353 20 910 0123", cs: "+420 601 000 000", sk: "+421 900 000 000"}
sample.street: {en: 12 Linden Road, cs: Lipová 12, sk: Lipová 12}
sample.city: {en: Cork, cs: Brno, sk: Žilina}
sample.zip: {en: T12 AB34, cs: 602 00, sk: 010 01}
sample.country: {en: IE, cs: CZ, sk: SK}
sample.pickup_point: {en: "Cork, Kent Station", cs: "Brno, Hlavní nádraží", sk: "Žilina, Hlavná stanica"}
sample.coupon: {en: SPRING, cs: JARO, sk: JAR}
sample.item_note: {en: Ground for a moka pot, cs: Namlít na moka konvičku, sk: Namlieť na moka kanvičku}
sample.surcharge: {en: Gift box, cs: Dárková krabička, sk: Darčeková krabička}
sample.shop_note: {en: Add a sample., cs: Přibalit vzorek., sk: Pribaliť vzorku.}
sample.attribute: {en: Your reference, cs: Vaše značka, sk: Vaša značka}
