type.shopify: Shopify
type.shopify.about:
  en: Orders, refunds and customers.
  cs: Objednávky, vratky a zákazníci.
  sk: Objednávky, vratky a zákazníci.
steps.shopify.1:
  en: In Shopify open Settings → Notifications → Webhooks.
  cs: V Shopify otevřete Settings → Notifications → Webhooks.
  sk: V Shopify otvorte Settings → Notifications → Webhooks.
steps.shopify.2:
  en: Create a JSON webhook with this page's URL for each of order creation, update, payment and cancellation, and for refunds and customers if you want them.
  cs: Vytvořte webhook ve formátu JSON s adresou z této stránky pro vytvoření, změnu, zaplacení a zrušení objednávky, případně pro vratky a zákazníky.
  sk: Vytvorte webhook vo formáte JSON s adresou z tejto stránky pre vytvorenie, zmenu, zaplatenie a zrušenie objednávky, prípadne pre vratky a zákazníkov.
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
