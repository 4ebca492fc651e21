# Rules, their editor, and the names of events and variables.
rules.lead:
  en: What you hear about, where, and in what words.
  cs: O čem se dozvíte, kde a jakými slovy.
  sk: O čom sa dozviete, kde a akými slovami.
rules.none: {en: You have no rule yet., cs: Zatím nemáte žádné pravidlo., sk: Zatiaľ nemáte žiadne pravidlo.}
rules.gallery: {en: Add a ready rule, cs: Přidat hotové pravidlo, sk: Pridať hotové pravidlo}
rule.new: {en: Custom rule, cs: Vlastní pravidlo, sk: Vlastné pravidlo}
rule.default_id: {en: rule, cs: pravidlo, sk: pravidlo}
rule.save: {en: Save the rule, cs: Uložit pravidlo, sk: Uložiť pravidlo}
rule.when: {en: When, cs: Kdy, sk: Kedy}
rule.hears: {en: "Listens to:", cs: "Sleduje:", sk: "Sleduje:"}
rule.where: {en: Where, cs: Kam, sk: Kam}
rule.message: {en: Message, cs: Zpráva, sk: Správa}
rule.message.text:
  en: Leave the fields empty to send the ready message that the preview shows.
  cs: Necháte-li pole prázdná, pošleme připravenou zprávu, kterou vidíte v náhledu.
  sk: Ak necháte polia prázdne, pošleme pripravenú správu, ktorú vidíte v náhľade.
rule.copy_message: {en: Start from the ready message, cs: Vyjít z připravené zprávy, sk: Vyjsť z pripravenej správy}
rule.variables: {en: Insert a variable, cs: Vložit údaj z obchodu, sk: Vložiť údaj z obchodu}
rule.extras: {en: "Fields, link, colour and mentions", cs: "Další pole, odkaz, barva a zmínky", sk: "Ďalšie polia, odkaz, farba a zmienky"}
rule.add_row: {en: Another row, cs: Další řádek, sk: Ďalší riadok}
rule.timing: {en: Timing, cs: Načasování, sk: Načasovanie}
rule.digest: {en: Gather into a digest, cs: Slučovat do souhrnu, sk: Zlučovať do súhrnu}
rule.digest.none: {en: "No, each on its own", cs: "Ne, každou zvlášť", sk: "Nie, každú zvlášť"}
rule.digest.hint: {en: One message for all from that time., cs: Jedna zpráva za vše z této doby., sk: Jedna správa za všetko z tohto času.}
rule.wait: {en: Wait first, cs: Nejdřív počkat, sk: Najprv počkať}
rule.wait.none: {en: "No, send at once", cs: "Ne, poslat hned", sk: "Nie, poslať hneď"}
rule.wait.hint: {en: The condition is judged after that., cs: Podmínku posoudíme až potom., sk: Podmienku posúdime až potom.}
rule.urgent:
  en: "Urgent: send during quiet hours and days too"
  cs: "Naléhavé: poslat i během nočního klidu a dnů klidu"
  sk: "Naliehavé: poslať aj počas nočného pokoja a dní pokoja"
rule.pick_destination: {en: Pick at least one destination., cs: Vyberte alespoň jeden cíl., sk: Vyberte aspoň jeden cieľ.}
rule.no_destinations: {en: Add a destination first, cs: Nejdřív přidejte cíl, sk: Najprv pridajte cieľ}
field.rule_name: {en: The rule's name (optional), cs: Název pravidla (nepovinný), sk: Názov pravidla (nepovinný)}
field.rule_name.example: {en: such as Gift orders, cs: například Dárkové objednávky, sk: napríklad Darčekové objednávky}
field.other_events: {en: A source's own events, cs: Další události zdroje, sk: Ďalšie udalosti zdroja}
field.other_events.example: shoptet/brand:create
field.expression.when: {en: The condition as an expression, cs: Podmínka jako výraz, sk: Podmienka ako výraz}
field.expression.when.example: order.total >= 5000 && order.currency == "CZK"
field.expression.when.hint:
  en: Compare with ==, !=, <, >=, contains and in; combine with and, or and not.
  cs: Porovnávejte pomocí ==, !=, <, >=, contains a in; spojujte pomocí and, or a not.
  sk: Porovnávajte pomocou ==, !=, <, >=, contains a in; spájajte pomocou and, or a not.
field.title: {en: Title, cs: Nadpis, sk: Nadpis}
field.body: {en: Body, cs: Text, sk: Text}
field.body.hint:
  en: You can write **bold**, *italic* and lists with a dash.
  cs: Můžete psát **tučně**, *kurzívou* a seznamy s pomlčkou.
  sk: Môžete písať **tučne**, *kurzívou* a zoznamy s pomlčkou.
field.link: {en: Link, cs: Odkaz, sk: Odkaz}
field.link.hint:
  en: If empty, the usual link is used.
  cs: Když zůstane prázdný, použije se obvyklý odkaz.
  sk: Ak zostane prázdny, použije sa obvyklý odkaz.
field.link.example: https://…
field.field_name: {en: Name, cs: Název, sk: Názov}
mention.id: {en: "The id, not the name", cs: "ID, ne jméno", sk: "ID, nie meno"}
color.default: {en: The default, cs: Výchozí, sk: Predvolená}
color.green: {en: Green, cs: Zelená, sk: Zelená}
color.blue: {en: Blue, cs: Modrá, sk: Modrá}
color.purple: {en: Purple, cs: Fialová, sk: Fialová}
color.yellow: {en: Yellow, cs: Žlutá, sk: Žltá}
color.orange: {en: Orange, cs: Oranžová, sk: Oranžová}
color.red: {en: Red, cs: Červená, sk: Červená}
color.grey: {en: Grey, cs: Šedá, sk: Sivá}

condition.title.when: {en: Only if, cs: Jen když, sk: Iba keď}
condition.joiner: {en: How the conditions combine, cs: Jak podmínky spojit, sk: Ako podmienky spojiť}
condition.all: {en: all conditions hold, cs: platí všechny podmínky, sk: platia všetky podmienky}
condition.any: {en: any condition holds, cs: platí alespoň jedna podmínka, sk: platí aspoň jedna podmienka}
condition.add.when: {en: Add a condition…, cs: Přidat podmínku…, sk: Pridať podmienku…}
condition.more: {en: Another condition, cs: Další podmínka, sk: Ďalšia podmienka}
condition.remove: {en: Remove the condition, cs: Odebrat podmínku, sk: Odobrať podmienku}
condition.field: {en: Field, cs: Údaj, sk: Údaj}
condition.operator: {en: Operator, cs: Porovnání, sk: Porovnanie}
condition.value: {en: Value, cs: Hodnota, sk: Hodnota}
condition.to_expression: {en: "Advanced: write an expression", cs: "Pro pokročilé: napsat výraz", sk: "Pre pokročilých: napísať výraz"}
condition.to_builder: {en: Back to simple conditions, cs: Zpět k jednoduchým podmínkám, sk: Späť k jednoduchým podmienkam}
condition.too_rich:
  en: This expression cannot be shown as simple conditions. Keep it, or delete it and start afresh.
  cs: Tento výraz nejde zobrazit jako jednoduché podmínky. Ponechte ho, nebo ho smažte a začněte znovu.
  sk: Tento výraz sa nedá zobraziť ako jednoduché podmienky. Ponechajte ho alebo ho zmažte a začnite znova.
condition.foreign_field:
  en: The chosen events do not have this field.
  cs: Vybrané události tento údaj nemají.
  sk: Vybrané udalosti tento údaj nemajú.
condition.wrong_operator:
  en: This operator does not suit the field. Choose another.
  cs: Toto porovnání se k údaji nehodí. Vyberte jiné.
  sk: Toto porovnanie sa k údaju nehodí. Vyberte iné.
condition.needs_value: {en: Fill in a value., cs: Doplňte hodnotu., sk: Doplňte hodnotu.}
op.at_least: {en: is at least, cs: je alespoň, sk: je aspoň}
op.more: {en: is more than, cs: je více než, sk: je viac ako}
op.at_most: {en: is at most, cs: je nejvýše, sk: je najviac}
op.less: {en: is less than, cs: je méně než, sk: je menej ako}
op.equals: {en: equals, cs: se rovná, sk: sa rovná}
op.differs: {en: does not equal, cs: se nerovná, sk: sa nerovná}
op.contains: {en: contains, cs: obsahuje, sk: obsahuje}
op.lacks: {en: does not contain, cs: neobsahuje, sk: neobsahuje}
op.is: {en: is, cs: je, sk: je}
op.is_not: {en: is not, cs: není, sk: nie je}
op.filled: {en: is filled in, cs: je vyplněno, sk: je vyplnené}
op.empty: {en: is empty, cs: je prázdné, sk: je prázdne}
op.yes: {en: "yes", cs: ano, sk: áno}
op.no: {en: "no", cs: ne, sk: nie}

preview.title: {en: Preview, cs: Náhled, sk: Náhľad}
preview.event: {en: The event to preview, cs: Událost pro náhled, sk: Udalosť pre náhľad}
preview.latest: {en: Your latest event that fits, cs: Poslední vhodná událost z obchodu, sk: Posledná vhodná udalosť z obchodu}
preview.sample:
  en: No such event has come yet, so this one is made up.
  cs: Taková událost zatím nepřišla, proto vidíte vymyšlenou.
  sk: Taká udalosť zatiaľ neprišla, preto vidíte vymyslenú.
preview.refresh: {en: Refresh the preview, cs: Obnovit náhled, sk: Obnoviť náhľad}
preview.mend:
  en: The preview appears once you fill in what the rule needs and mend any marked field.
  cs: Náhled se ukáže, jakmile vyplníte, co pravidlo potřebuje, a opravíte případné chyby.
  sk: Náhľad sa ukáže, keď vyplníte, čo pravidlo potrebuje, a opravíte prípadné chyby.
preview.offline:
  en: The preview could not be loaded. Check your connection, or reload the page to sign in again; what you have typed is kept.
  cs: Náhled se nepodařilo načíst. Zkontrolujte připojení, nebo stránku obnovte a znovu se přihlaste; o své úpravy nepřijdete.
  sk: Náhľad sa nepodarilo načítať. Skontrolujte pripojenie alebo stránku obnovte a znova sa prihláste; o svoje úpravy neprídete.
preview.fallback:
  en: The built-in message stands in for yours.
  cs: Místo vaší zprávy se použije připravená.
  sk: Namiesto vašej správy sa použije pripravená.
estimate.week: {en: in the last week, cs: Za poslední týden, sk: Za posledný týždeň}
estimate.since: {en: "since {0}", cs: "V poslední době (od: {0})", sk: "V poslednom čase (od: {0})"}
estimate.fired:
  en: {one: "It would have fired once{0:.0} {1}.", other: "It would have fired {0:n} times {1}."}
  cs: "{1} by se spustilo {0:n}×."
  sk: "{1} by sa spustilo {0:n}×."
estimate.never: {en: "It would not have fired {0}.", cs: "{0} by se nespustilo ani jednou.", sk: "{0} by sa nespustilo ani raz."}
estimate.events: {en: "Events looked at: {0:n}.", cs: "Posouzeno událostí: {0:n}.", sk: "Posúdených udalostí: {0:n}."}
estimate.unjudged: {en: "Could not be judged: {0}.", cs: "Nešlo posoudit: {0}.", sk: "Nedalo sa posúdiť: {0}."}
estimate.waiting: {en: "Still waiting: {0}.", cs: "Ještě by čekalo: {0}.", sk: "Ešte by čakalo: {0}."}
estimate.messages: {en: "Digests sent: {0:n}.", cs: "Souhrnných zpráv: {0:n}.", sk: "Súhrnných správ: {0:n}."}
estimate.busy:
  en: That cannot be worked out just now. Try again in a moment.
  cs: Teď to nestíháme spočítat. Zkuste to za chvíli.
  sk: Teraz to nestíhame spočítať. Skúste to o chvíľu.

history.open: {en: History, cs: Historie, sk: História}
history.title: {en: "History: {0}", cs: "Historie: {0}", sk: "História: {0}"}
history.lead:
  en: Each save is a new version. What changed is highlighted.
  cs: Každé uložení je nová verze. Zvýrazněno je, co se změnilo.
  sk: Každé uloženie je nová verzia. Zvýraznené je, čo sa zmenilo.
history.version: {en: "Version {0}", cs: "Verze {0}", sk: "Verzia {0}"}
history.current: {en: In force, cs: Platí teď, sk: Platí teraz}
history.restore: {en: Restore this version, cs: Obnovit tuto verzi, sk: Obnoviť túto verziu}
action.added: {en: Added, cs: Vytvořeno, sk: Vytvorené}
action.changed: {en: Changed, cs: Změněno, sk: Zmenené}
action.removed: {en: Removed, cs: Odstraněno, sk: Odstránené}
key.template: {en: Ready rule, cs: Hotové pravidlo, sk: Hotové pravidlo}
key.params: {en: Settings, cs: Nastavení, sk: Nastavenia}
key.events: {en: Events, cs: Události, sk: Udalosti}
key.when: {en: Condition, cs: Podmínka, sk: Podmienka}
key.to: {en: To, cs: Komu, sk: Komu}
key.message: {en: Message, cs: Zpráva, sk: Správa}
key.title: {en: Title, cs: Nadpis, sk: Nadpis}
key.body: {en: Body, cs: Text, sk: Text}
key.fields: {en: Fields, cs: Další pole, sk: Ďalšie polia}
key.link: {en: Link, cs: Odkaz, sk: Odkaz}
key.color: {en: Colour, cs: Barva, sk: Farba}
key.wait: {en: Wait, cs: Čekání, sk: Čakanie}
key.digest: {en: Digest, cs: Souhrn, sk: Súhrn}
key.at: {en: At what time, cs: V kolik hodin, sk: O koľkej}
key.silence: {en: Time without an order, cs: Doba bez objednávky, sk: Čas bez objednávky}
key.urgent: {en: Urgent, cs: Naléhavé, sk: Naliehavé}
key.enabled: {en: Switched on, cs: Zapnuto, sk: Zapnuté}
key.mentions: {en: Mentions, cs: Koho zmínit, sk: Koho spomenúť}

topic.orders: {en: Orders, cs: Objednávky, sk: Objednávky}
topic.money: {en: Money, cs: Peníze, sk: Peniaze}
topic.goods: {en: Goods, cs: Zboží, sk: Tovar}
topic.customers: {en: Customers, cs: Zákazníci, sk: Zákazníci}
topic.shipments: {en: Shipments, cs: Zásilky, sk: Zásielky}
topic.other: {en: Other, cs: Ostatní, sk: Ostatné}
event.*: {en: Every event of the shop, cs: Všechny události obchodu, sk: Všetky udalosti obchodu}
event.order.created: {en: New order, cs: Nová objednávka, sk: Nová objednávka}
event.order.paid: {en: Order paid, cs: Zaplacená objednávka, sk: Zaplatená objednávka}
event.order.status_changed: {en: Order status changed, cs: Změna stavu objednávky, sk: Zmena stavu objednávky}
event.order.cancelled: {en: Order cancelled, cs: Stornovaná objednávka, sk: Stornovaná objednávka}
event.order.deleted: {en: Order deleted, cs: Smazaná objednávka, sk: Zmazaná objednávka}
event.payment.recorded: {en: Payment received, cs: Přijatá platba, sk: Prijatá platba}
event.payment.failed: {en: Payment failed, cs: Neúspěšná platba, sk: Neúspešná platba}
event.refund.recorded: {en: Refund, cs: Vrácení peněz, sk: Vrátenie peňazí}
event.dispute.opened: {en: Payment disputed, cs: Spor o platbu, sk: Spor o platbu}
event.invoice.issued: {en: Invoice issued, cs: Vystavená faktura, sk: Vystavená faktúra}
event.credit_note.issued: {en: Credit note issued, cs: Vystavený dobropis, sk: Vystavený dobropis}
event.customer.created: {en: New customer, cs: Nový zákazník, sk: Nový zákazník}
event.product.created: {en: New product, cs: Nový produkt, sk: Nový produkt}
event.product.updated: {en: Product changed, cs: Změna produktu, sk: Zmena produktu}
event.stock.low: {en: Low stock, cs: Docházející zásoba, sk: Dochádzajúca zásoba}
event.stock.sold_out: {en: Sold out, cs: Vyprodáno, sk: Vypredané}
event.stock.replenished: {en: Back in stock, cs: Znovu skladem, sk: Znova na sklade}
event.review.created: {en: New review, cs: Nové hodnocení, sk: Nové hodnotenie}
event.shipment.created: {en: New shipment, cs: Nová zásilka, sk: Nová zásielka}
event.shipment.updated: {en: Shipment updated, cs: Změna zásilky, sk: Zmena zásielky}
event.shipment.failed: {en: Shipment failed, cs: Problém se zásilkou, sk: Problém so zásielkou}
event.summary.daily: {en: Daily summary, cs: Denní souhrn, sk: Denný súhrn}
event.silence.no_orders: {en: No orders for long, cs: Dlouho bez objednávky, sk: Dlho bez objednávky}

entity.order: {en: Order, cs: Objednávka, sk: Objednávka}
entity.payment: {en: Payment, cs: Platba, sk: Platba}
entity.refund: {en: Refund, cs: Vrácení peněz, sk: Vrátenie peňazí}
entity.dispute: {en: Dispute, cs: Spor, sk: Spor}
entity.invoice: {en: Invoice, cs: Faktura, sk: Faktúra}
entity.credit_note: {en: Credit note, cs: Dobropis, sk: Dobropis}
entity.customer: {en: Customer, cs: Zákazník, sk: Zákazník}
entity.product: {en: Product, cs: Produkt, sk: Produkt}
entity.stock: {en: Stock, cs: Zásoba, sk: Zásoba}
entity.review: {en: Review, cs: Hodnocení, sk: Hodnotenie}
entity.shipment: {en: Shipment, cs: Zásilka, sk: Zásielka}
entity.summary: {en: The day's summary, cs: Souhrn dne, sk: Súhrn dňa}
entity.silence: {en: Without an order, cs: Bez objednávky, sk: Bez objednávky}
entity.event: {en: Event, cs: Událost, sk: Udalosť}
entity.shop: {en: Shop, cs: Obchod, sk: Obchod}
entity.params: {en: The rule's settings, cs: Nastavení pravidla, sk: Nastavenia pravidla}
var.id: {en: Internal id, cs: Interní ID, sk: Interné ID}
var.name: {en: Name, cs: Název, sk: Názov}
var.customer.name: {en: Customer's name, cs: Jméno zákazníka, sk: Meno zákazníka}
var.customer.company: {en: Customer's company, cs: Firma zákazníka, sk: Firma zákazníka}
var.customer.email: {en: Customer's email, cs: E-mail zákazníka, sk: E-mail zákazníka}
var.source: {en: Source, cs: Zdroj, sk: Zdroj}
var.at: {en: Time, cs: Čas, sk: Čas}
var.test: {en: Test mode, cs: Zkušební režim, sk: Skúšobný režim}
var.number: {en: Number, cs: Číslo, sk: Číslo}
var.waited: {en: Time since, cs: Uplynulá doba, sk: Uplynutý čas}
var.to_pay: {en: To pay, cs: K úhradě, sk: Na úhradu}
var.outstanding: {en: Left to pay, cs: Zbývá zaplatit, sk: Zostáva zaplatiť}
var.more_items: {en: Items not listed, cs: Počet neuvedených položek, sk: Počet neuvedených položiek}
var.counted_since: {en: Counted since, cs: Počítáno od, sk: Počítané od}
var.unseen: {en: A day before counting began, cs: Den před začátkem počítání, sk: Deň pred začiatkom počítania}
var.total: {en: Total, cs: Celková částka, sk: Celková suma}
var.amount: {en: Amount, cs: Částka, sk: Suma}
var.currency: {en: Currency, cs: Měna, sk: Mena}
var.status: {en: Status, cs: Stav, sk: Stav}
var.previous_status: {en: Previous status, cs: Předchozí stav, sk: Predchádzajúci stav}
var.paid: {en: Paid, cs: Zaplaceno, sk: Zaplatené}
var.cancelled: {en: Cancelled, cs: Stornováno, sk: Stornované}
var.note: {en: Customer's note, cs: Poznámka zákazníka, sk: Poznámka zákazníka}
var.items: {en: List of items, cs: Seznam položek, sk: Zoznam položiek}
var.items[].name: {en: Item's name, cs: Název položky, sk: Názov položky}
var.items[].sku: {en: Item's code, cs: Kód položky, sk: Kód položky}
var.items[].quantity: {en: Item's quantity, cs: Množství položky, sk: Množstvo položky}
var.items[].total: {en: Item's total, cs: Cena položky, sk: Cena položky}
var.payment_method: {en: Payment method, cs: Způsob platby, sk: Spôsob platby}
var.shipping_method: {en: Shipping method, cs: Doprava, sk: Doprava}
var.created_at: {en: Time placed, cs: Čas vytvoření, sk: Čas vytvorenia}
var.admin_url: {en: Link to the administration, cs: Odkaz do administrace, sk: Odkaz do administrácie}
var.order_id: {en: Order's id, cs: ID objednávky, sk: ID objednávky}
var.order_number: {en: Order's number, cs: Číslo objednávky, sk: Číslo objednávky}
var.invoice_id: {en: Invoice's id, cs: ID faktury, sk: ID faktúry}
var.method: {en: Payment method, cs: Způsob platby, sk: Spôsob platby}
var.reason: {en: Reason, cs: Důvod, sk: Dôvod}
var.sku: {en: Code, cs: Kód, sk: Kód}
var.brand: {en: Brand, cs: Značka, sk: Značka}
var.price: {en: Price, cs: Cena, sk: Cena}
var.url: {en: Link to the shop, cs: Odkaz do obchodu, sk: Odkaz do obchodu}
var.quantity: {en: Quantity in stock, cs: Množství skladem, sk: Množstvo na sklade}
var.minimum: {en: Minimum stock, cs: Minimální zásoba, sk: Minimálna zásoba}
var.rating: {en: Stars, cs: Počet hvězdiček, sk: Počet hviezdičiek}
var.text: Text
var.author: {en: Author, cs: Autor, sk: Autor}
var.product: {en: Product, cs: Produkt, sk: Produkt}
var.tracking_number: {en: Tracking number, cs: Číslo zásilky, sk: Číslo zásielky}
var.tracking_url: {en: Tracking link, cs: Odkaz na sledování, sk: Odkaz na sledovanie}
var.day: {en: Day, cs: Den, sk: Deň}
var.orders: {en: Number of orders, cs: Počet objednávek, sk: Počet objednávok}
var.orders_week_before: {en: Orders a week before, cs: Objednávek před týdnem, sk: Objednávok pred týždňom}
var.revenue: {en: Revenue, cs: Tržby, sk: Tržby}
var.revenue[].total: {en: Revenue in some currency, cs: Tržby v některé měně, sk: Tržby v niektorej mene}
var.revenue[].week_before: {en: Revenue a week before, cs: Tržby před týdnem, sk: Tržby pred týždňom}
var.best_sellers: {en: Best sellers, cs: Nejprodávanější zboží, sk: Najpredávanejší tovar}
var.best_sellers[].name: {en: A best seller's name, cs: Název nejprodávanějšího, sk: Názov najpredávanejšieho}
var.best_sellers[].quantity: {en: A best seller's quantity, cs: Prodané množství, sk: Predané množstvo}
var.hours: {en: Hours, cs: Počet hodin, sk: Počet hodín}
var.last_order_at: {en: Last order, cs: Poslední objednávka, sk: Posledná objednávka}
var.params.threshold: {en: Threshold, cs: Hranice, sk: Hranica}
var.params.currency: {en: Chosen currency, cs: Zvolená měna, sk: Zvolená mena}
var.params.status: {en: Chosen status, cs: Zvolený stav, sk: Zvolený stav}
var.params.stars: {en: Most stars, cs: Nejvýše hvězdiček, sk: Najviac hviezdičiek}
var.params.after: {en: After, cs: Po době, sk: Po čase}

