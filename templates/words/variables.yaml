# Labels of an order's particulars. The other variables' are in console_rules.yaml.
var.total_without_tax: {en: Total without tax, cs: Částka bez DPH, sk: Suma bez DPH}
var.items_total: {en: Total of the items, cs: Cena zboží, sk: Cena tovaru}
var.shipping_total: {en: Price of shipping, cs: Cena dopravy, sk: Cena dopravy}
var.coupons: {en: List of coupons, cs: Seznam kupónů, sk: Zoznam kupónov}
var.coupons[]: {en: Coupon, cs: Kupón, sk: Kupón}
var.tags: {en: List of tags, cs: Seznam štítků, sk: Zoznam štítkov}
var.tags[]: {en: Tag, cs: Štítek, sk: Štítok}
var.sales_channel: {en: Sales channel, cs: Prodejní kanál, sk: Predajný kanál}
var.point_of_sale: {en: Sold over the counter, cs: Prodej na pokladně, sk: Predaj na pokladni}
var.cash_on_delivery: {en: Cash on delivery, cs: Dobírka, sk: Dobierka}
var.pickup_point: {en: Pickup point, cs: Výdejní místo, sk: Výdajné miesto}
var.shop_note: {en: The shop's note, cs: Poznámka e-shopu, sk: Poznámka e-shopu}
var.status_since: {en: In this status since, cs: V tomto stavu od, sk: V tomto stave od}
var.attributes: {en: Additional fields, cs: Doplňková pole, sk: Doplnkové polia}
var.attributes[].name: {en: Additional field's name, cs: Název doplňkového pole, sk: Názov doplnkového poľa}
var.attributes[].value: {en: Additional field's value, cs: Hodnota doplňkového pole, sk: Hodnota doplnkového poľa}
var.customer: {en: Customer, cs: Zákazník, sk: Zákazník}
var.customer.phone: {en: Customer's phone, cs: Telefon zákazníka, sk: Telefón zákazníka}
var.customer.company_id: {en: Customer's company number, cs: IČO zákazníka, sk: IČO zákazníka}
var.customer.vat_id: {en: Customer's VAT number, cs: DIČ zákazníka, sk: IČ DPH zákazníka}
var.customer.order_count: {en: Customer's orders with this one, cs: Počet objednávek zákazníka včetně této, sk: Počet objednávok zákazníka vrátane tejto}
var.items[].unit_price: {en: Item's unit price, cs: Cena za kus položky, sk: Cena za kus položky}
var.items[].variant: {en: Item's variant, cs: Varianta položky, sk: Variant položky}
var.items[].supplier: {en: Item's supplier, cs: Dodavatel položky, sk: Dodávateľ položky}
var.items[].brand: {en: Item's brand, cs: Značka položky, sk: Značka položky}
var.items[].note: {en: Item's note, cs: Poznámka u položky, sk: Poznámka pri položke}
var.items[].surcharges: {en: Item's extras, cs: Příplatky položky, sk: Príplatky položky}
var.items[].location: {en: Item's place in the warehouse, cs: Umístění položky ve skladu, sk: Umiestnenie položky v sklade}
var.credited: {en: Credited amount, cs: Dobropisovaná částka, sk: Dobropisovaná suma}
var.due_at: {en: Due date, cs: Splatnost, sk: Splatnosť}
var.shipping_address: {en: Shipping address, cs: Doručovací adresa, sk: Doručovacia adresa}
var.shipping_address.name: {en: Shipping address – name, cs: Doručovací adresa – jméno, sk: Doručovacia adresa – meno}
var.shipping_address.company: {en: Shipping address – company, cs: Doručovací adresa – firma, sk: Doručovacia adresa – firma}
var.shipping_address.street: {en: Shipping address – street, cs: Doručovací adresa – ulice, sk: Doručovacia adresa – ulica}
var.shipping_address.city: {en: Shipping address – town, cs: Doručovací adresa – město, sk: Doručovacia adresa – mesto}
var.shipping_address.zip: {en: Shipping address – postcode, cs: Doručovací adresa – PSČ, sk: Doručovacia adresa – PSČ}
var.shipping_address.country: {en: Shipping address – country code, cs: Doručovací adresa – kód země, sk: Doručovacia adresa – kód krajiny}
var.billing_address: {en: Billing address, cs: Fakturační adresa, sk: Fakturačná adresa}
var.billing_address.name: {en: Billing address – name, cs: Fakturační adresa – jméno, sk: Fakturačná adresa – meno}
var.billing_address.company: {en: Billing address – company, cs: Fakturační adresa – firma, sk: Fakturačná adresa – firma}
var.billing_address.street: {en: Billing address – street, cs: Fakturační adresa – ulice, sk: Fakturačná adresa – ulica}
var.billing_address.city: {en: Billing address – town, cs: Fakturační adresa – město, sk: Fakturačná adresa – mesto}
var.billing_address.zip: {en: Billing address – postcode, cs: Fakturační adresa – PSČ, sk: Fakturačná adresa – PSČ}
var.billing_address.country: {en: Billing address – country code, cs: Fakturační adresa – kód země, sk: Fakturačná adresa – kód krajiny}

variable.name: "{0:variable}"
variable.not_supplied:
  en: "the source {0:source} does not supply these, so they stay empty in its events: {1}"
  cs: "zdroj „{0:source}“ tyto údaje neposkytuje, takže u jeho událostí zůstanou prázdné: {1}"
  sk: "zdroj „{0:source}“ tieto údaje neposkytuje, takže pri jeho udalostiach zostanú prázdne: {1}"
