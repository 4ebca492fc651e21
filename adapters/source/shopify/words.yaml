type.shopify: Shopify
type.shopify.about:
  en: Orders, refunds, shipments, customers, products and stock.
  cs: Objednávky, vratky, zásilky, zákazníci, produkty a sklad.
  sk: Objednávky, vratky, zásielky, zákazníci, produkty a sklad.
steps.shopify.1:
  en: In Shopify open Settings → Notifications → Webhooks.
  cs: V Shopify otevřete Settings → Notifications → Webhooks.
  sk: V Shopify otvorte Settings → Notifications → Webhooks.
steps.shopify.2:
  en: Create a JSON webhook with this page's URL for each of order creation, update, payment and cancellation, and for refunds, fulfillments, customers and products if you want them.
  cs: Vytvořte webhook ve formátu JSON s adresou z této stránky pro vytvoření, změnu, zaplacení a zrušení objednávky, případně pro vratky, zásilky, zákazníky a produkty.
  sk: Vytvorte webhook vo formáte JSON s adresou z tejto stránky pre vytvorenie, zmenu, zaplatenie a zrušenie objednávky, prípadne pre vratky, zásielky, zákazníkov a produkty.
steps.shopify.3:
  en: Paste the key that Shopify shows under the list of webhooks here.
  cs: Klíč, který Shopify ukazuje pod seznamem webhooků, vložte sem.
  sk: Kľúč, ktorý Shopify ukazuje pod zoznamom webhookov, vložte sem.
setting.shopify.domain:
  en: The domain at Shopify
  cs: Doména u Shopify
  sk: Doména u Shopify
setting.shopify.domain.example: example.myshopify.com

shopify.secret:
  en: the key shown under Settings, Notifications, Webhooks, or the app's client secret
  cs: klíč ze Settings, Notifications, Webhooks, nebo client secret aplikace
  sk: kľúč zo Settings, Notifications, Webhooks alebo client secret aplikácie
shopify.domain:
  en: write the shop's own name at Shopify, such as example.myshopify.com, and not its public domain
  cs: napište doménu obchodu u Shopify, například example.myshopify.com
  sk: napíšte doménu obchodu u Shopify, napríklad example.myshopify.com
shopify.xml:
  en: the body is XML; set the webhook's format to JSON in Shopify
  cs: obsah je XML. Nastavte u webhooku v Shopify formát JSON
  sk: obsah je XML. Nastavte pri webhooku v Shopify formát JSON
shopify.other_body:
  en: the body is not {0}, as its topic says it is
  cs: obsah neodpovídá tématu oznámení{0:.0}
  sk: obsah nezodpovedá téme oznámenia{0:.0}
shopify.old_customer:
  en: the body is of a customer who registered long before
  cs: jde o zákazníka, který se zaregistroval už dávno
  sk: ide o zákazníka, ktorý sa zaregistroval už dávno
shopify.foreign_erasure:
  en: the request for erasure is for another shop
  cs: žádost o výmaz patří jinému obchodu
  sk: žiadosť o výmaz patrí inému obchodu
shopify.refund_unknown:
  en: the refund's transactions do not say whether money was returned
  cs: z transakcí vratky není zřejmé, zda se peníze vracely
  sk: z transakcií vratky nie je zrejmé, či sa peniaze vracali
shopify.no_money:
  en: no money was returned
  cs: žádné peníze se nevracely
  sk: žiadne peniaze sa nevracali
missed.shopify:
  en: "“{0:source}” sends again for 4 hours; anything older is not announced."
  cs: "Zdroj „{0:source}“ posílá znovu 4 hodiny; co je starší, neoznámíme."
  sk: "Zdroj „{0:source}“ posiela znova 4 hodiny; čo je staršie, neoznámime."

# Connecting with an app
steps.shopify.api.1:
  en: In Shopify open Settings → Apps → Develop apps, go on to the Dev Dashboard and create an app there.
  cs: V Shopify otevřete Settings → Apps → Develop apps, pokračujte do Dev Dashboard a vytvořte tam aplikaci.
  sk: V Shopify otvorte Settings → Apps → Develop apps, pokračujte do Dev Dashboard a vytvorte tam aplikáciu.
steps.shopify.api.2:
  en: Give it the scopes read_orders, read_customers, read_products, read_inventory and read_fulfillments. Release that version and install the app in your shop.
  cs: Dejte jí oprávnění read_orders, read_customers, read_products, read_inventory a read_fulfillments. Tuto verzi vydejte a aplikaci nainstalujte do svého obchodu.
  sk: Dajte jej oprávnenia read_orders, read_customers, read_products, read_inventory a read_fulfillments. Túto verziu vydajte a aplikáciu nainštalujte do svojho obchodu.
steps.shopify.api.3:
  en: Under the app's Settings → Access requests, turn on protected customer data, with name, email, phone and address.
  cs: V aplikaci v Settings → Access requests zapněte protected customer data včetně jména, e-mailu, telefonu a adresy.
  sk: V aplikácii v Settings → Access requests zapnite protected customer data vrátane mena, e-mailu, telefónu a adresy.
steps.shopify.api.4:
  en: Enter your shop's domain here, with the Client ID and the Client secret from the app's Settings.
  cs: Sem zadejte doménu obchodu a z nastavení aplikace Client ID a Client secret.
  sk: Sem zadajte doménu obchodu a z nastavení aplikácie Client ID a Client secret.
upgrade.shopify:
  en: With an app's credentials, Notify registers the webhooks itself and catches up on what an outage made it miss. It can then also watch stock and tell a buyer's first order.
  cs: S přístupovými údaji aplikace si služba Notify webhooky zaregistruje sama a dožene, co při výpadku zmeškala. Umí pak také hlídat sklad a poznat první objednávku zákazníka.
  sk: S prístupovými údajmi aplikácie si služba Notify webhooky zaregistruje sama a dobehne, čo pri výpadku zmeškala. Vie potom aj strážiť sklad a spoznať prvú objednávku zákazníka.

setting.shopify.domain.hint:
  en: The name that ends in .myshopify.com, from Settings → Domains.
  cs: Název končící na .myshopify.com; najdete ho v Settings → Domains.
  sk: Názov končiaci na .myshopify.com; nájdete ho v Settings → Domains.
setting.shopify.client_id: Client ID
setting.shopify.client_id.hint:
  en: From the app's Settings in the Dev Dashboard.
  cs: Z nastavení aplikace v Dev Dashboard.
  sk: Z nastavení aplikácie v Dev Dashboard.
setting.shopify.client_secret: Client secret
setting.shopify.client_secret.hint:
  en: From the same page. It is stored encrypted, and never shown again.
  cs: Ze stejné stránky. Ukládá se šifrovaně a už se nezobrazí.
  sk: Z tej istej stránky. Ukladá sa šifrovane a už sa nezobrazí.
setting.shopify.access_token:
  en: Access token of an older app
  cs: Přístupový token starší aplikace
  sk: Prístupový token staršej aplikácie
setting.shopify.access_token.hint:
  en: Only for an app made in the shop's administration before 2026, in place of the Client ID. Enter its API secret key as the Client secret.
  cs: Jen pro aplikaci vytvořenou v administraci obchodu před rokem 2026, místo Client ID. Její API secret key zadejte jako Client secret.
  sk: Iba pre aplikáciu vytvorenú v administrácii obchodu pred rokom 2026, namiesto Client ID. Jej API secret key zadajte ako Client secret.
setting.shopify.low_stock:
  en: Low stock, in pieces
  cs: Nízká zásoba, v kusech
  sk: Nízka zásoba, v kusoch
setting.shopify.low_stock.hint:
  en: A product is low once all locations together have this many or fewer. If you leave it empty, it is 5.
  cs: Zásoba je nízká, když je na všech skladech dohromady tolik kusů nebo méně. Necháte-li pole prázdné, platí 5.
  sk: Zásoba je nízka, keď je na všetkých skladoch spolu toľko kusov alebo menej. Ak necháte pole prázdne, platí 5.
setting.shopify.low_stock.example: "5"

# Mistakes in the settings
shopify.app_secret:
  en: the app's API secret key, which signs its webhooks
  cs: API secret key aplikace, kterým se podepisují její webhooky
  sk: API secret key aplikácie, ktorým sa podpisujú jej webhooky
shopify.no_client_id:
  en: enter the app's Client ID too; it is beside the Client secret in the app's Settings
  cs: zadejte i Client ID; v nastavení aplikace je vedle Client secret
  sk: zadajte aj Client ID; v nastaveniach aplikácie je vedľa Client secret
shopify.no_client_secret:
  en: enter the app's Client secret too; it has to be entered again whenever the domain changes
  cs: zadejte i Client secret aplikace; po každé změně domény je nutné zadat ho znovu
  sk: zadajte aj Client secret aplikácie; po každej zmene domény ho treba zadať znova
shopify.is_token:
  en: this is an access token, which belongs in access_token
  cs: tohle je přístupový token, který patří do pole pro token (access_token)
  sk: toto je prístupový token, ktorý patrí do poľa pre token (access_token)
shopify.is_secret:
  en: this is the app's secret, which belongs in client_secret
  cs: tohle je tajný klíč aplikace, který patří do pole Client secret
  sk: toto je tajný kľúč aplikácie, ktorý patrí do poľa Client secret
shopify.stray_characters:
  en: it has a space or another character that Shopify does not use; copy it again
  cs: obsahuje mezeru nebo jiný znak, který Shopify nepoužívá; zkopírujte ho znovu
  sk: obsahuje medzeru alebo iný znak, ktorý Shopify nepoužíva; skopírujte ho znova
shopify.no_variable:
  en: write the Client ID itself; only the command line reads variables
  cs: napište přímo Client ID; proměnné čte jen příkazová řádka
  sk: napíšte priamo Client ID; premenné číta iba príkazový riadok
shopify.low_stock:
  en: write a whole number of pieces, such as 5
  cs: napište celý počet kusů, například 5
  sk: napíšte celý počet kusov, napríklad 5

# What the API has answered
shopify.wrong_client:
  en: Shopify does not know this Client ID and Client secret ({0})
  cs: Shopify nezná toto Client ID a Client secret ({0})
  sk: Shopify nepozná toto Client ID a Client secret ({0})
shopify.other_organisation:
  en: the app and the shop must belong to the same organisation at Shopify (shop_not_permitted); create the app from this shop's administration
  cs: aplikace a obchod musí u Shopify patřit stejné organizaci (shop_not_permitted); vytvořte aplikaci z administrace tohoto obchodu
  sk: aplikácia a obchod musia v Shopify patriť tej istej organizácii (shop_not_permitted); vytvorte aplikáciu z administrácie tohto obchodu
shopify.not_installed:
  en: the app is not installed in this shop
  cs: aplikace není v tomto obchodě nainstalována
  sk: aplikácia nie je v tomto obchode nainštalovaná
shopify.frozen:
  en: Shopify has frozen the shop until its bill is paid
  cs: Shopify obchod zmrazil, dokud nebude zaplacena faktura
  sk: Shopify obchod zmrazil, kým nebude zaplatená faktúra
shopify.locked:
  en: Shopify has locked the shop; ask Shopify's support why
  cs: Shopify obchod uzamkl; důvod vám sdělí jeho podpora
  sk: Shopify obchod uzamkol; dôvod vám oznámi jeho podpora
shopify.no_shop:
  en: Shopify has no shop under this domain
  cs: Shopify pod touto doménou žádný obchod nemá
  sk: Shopify pod touto doménou žiadny obchod nemá
shopify.no_scope:
  en: the app lacks the scope {0}
  cs: aplikaci chybí oprávnění {0}
  sk: aplikácii chýba oprávnenie {0}
shopify.no_access:
  en: Shopify denies the app access; check that it is installed and has its scopes
  cs: Shopify aplikaci odpírá přístup; ověřte, že je nainstalovaná a má svá oprávnění
  sk: Shopify aplikácii odopiera prístup; overte, že je nainštalovaná a má svoje oprávnenia
shopify.no_protected_data:
  en: the app may not read orders or customers; turn on protected customer data under its Settings → Access requests
  cs: aplikace nesmí číst objednávky ani zákazníky; v jejím Settings → Access requests zapněte protected customer data
  sk: aplikácia nesmie čítať objednávky ani zákazníkov; v jej Settings → Access requests zapnite protected customer data
shopify.no_contacts:
  en: messages lack the buyer's name, email, phone or address; turn those on as protected customer data (level 2) under the app's Settings → Access requests
  cs: ve zprávách chybí jméno, e-mail, telefon nebo adresa zákazníka; zapněte je jako protected customer data (level 2) v Settings → Access requests aplikace
  sk: v správach chýba meno, e-mail, telefón alebo adresa zákazníka; zapnite ich ako protected customer data (level 2) v Settings → Access requests aplikácie
shopify.topic_refused:
  en: Shopify does not let the app subscribe to {0}; check the topic's name and the app's scopes
  cs: Shopify aplikaci nedovolí odebírat {0}; ověřte název tématu a oprávnění aplikace
  sk: Shopify aplikácii nedovolí odoberať {0}; overte názov témy a oprávnenia aplikácie
shopify.address_refused:
  en: Shopify will not send webhooks to {0}
  cs: Shopify odmítá posílat webhooky na {0}
  sk: Shopify odmieta posielať webhooky na {0}
shopify.not_removed:
  en: Shopify would not remove the webhook for {0}
  cs: Shopify odmítl odebrat webhook pro {0}
  sk: Shopify odmietol odobrať webhook pre {0}
shopify.https_only:
  en: Shopify sends webhooks only to https://
  cs: Shopify posílá webhooky jen na https://
  sk: Shopify posiela webhooky iba na https://

# Why a webhook led to no event
shopify.stock_needs_api:
  en: stock can be watched only with the credentials of an app
  cs: sklad lze hlídat jen s přístupovými údaji aplikace
  sk: sklad sa dá strážiť iba s prístupovými údajmi aplikácie
shopify.stock_untracked:
  en: Shopify does not count this product's stock
  cs: Shopify u tohoto produktu zásobu nesleduje
  sk: Shopify pri tomto produkte zásobu nesleduje
