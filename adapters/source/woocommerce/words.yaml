type.woocommerce: WooCommerce
type.woocommerce.about:
  en: Orders and refunds.
  cs: Objednávky a vratky.
  sk: Objednávky a vratky.
steps.woocommerce.1:
  en: Make up a long secret of letters and digits, note it with the webhook URL, and save it here first.
  cs: Vymyslete dlouhý tajný klíč z písmen a číslic, poznamenejte si ho i s adresou webhooku a nejdřív ho uložte zde.
  sk: Vymyslite dlhý tajný kľúč z písmen a číslic, poznačte si ho aj s adresou webhooku a najprv ho uložte tu.
steps.woocommerce.2:
  en: In WordPress open WooCommerce → Settings → Advanced → Webhooks.
  cs: Ve WordPressu otevřete WooCommerce → Nastavení → Pokročilé → Webhooky.
  sk: Vo WordPresse otvorte WooCommerce → Nastavenia → Pokročilé → Webhooky.
steps.woocommerce.3:
  en: Add an active webhook for each of order created, updated and deleted. Give each this URL, your secret and API version v3.
  cs: Přidejte aktivní webhook pro vytvoření, změnu a smazání objednávky. Každému dejte tuto adresu, váš klíč a verzi API v3.
  sk: Pridajte aktívny webhook pre vytvorenie, zmenu a zmazanie objednávky. Každému dajte túto adresu, váš kľúč a verziu API v3.

woocommerce.secret:
  en: the one typed into the webhooks under WooCommerce, Settings, Advanced
  cs: klíč zadaný u webhooků ve WooCommerce, Nastavení, Pokročilé
  sk: kľúč zadaný pri webhookoch vo WooCommerce, Nastavenia, Pokročilé
woocommerce.domain:
  en: write the shop's host name, such as shop.example.com
  cs: napište doménu obchodu, například obchod.example.com
  sk: napíšte doménu obchodu, napríklad obchod.example.com
woocommerce.api_version:
  en: the body is not an order; set the webhook's API version to WP REST API Integration v3
  cs: obsah není objednávka. Nastavte u webhooku verzi WP REST API Integration v3
  sk: obsah nie je objednávka. Nastavte pri webhooku verziu WP REST API Integration v3
woocommerce.draft:
  en: an unfinished checkout, not an order yet
  cs: je to nedokončený nákup, ještě ne objednávka
  sk: je to nedokončený nákup, ešte nie objednávka
woocommerce.undated_refunds:
  en: its refunds have no dates and may be long past, so they are not announced
  cs: vratky nemají datum a mohou být staré, proto je neoznamujeme
  sk: vratky nemajú dátum a môžu byť staré, preto ich neoznamujeme
woocommerce.error_body:
  en: WooCommerce sent the error {0} in place of the order. The user who made the webhook has probably been deleted or has lost their rights. Make the webhook again as an administrator
  cs: WooCommerce poslal místo objednávky chybu {0}. Uživatel, který webhook vytvořil, byl nejspíš smazán nebo přišel o oprávnění. Vytvořte webhook znovu jako administrátor
  sk: WooCommerce poslal namiesto objednávky chybu {0}. Používateľ, ktorý webhook vytvoril, bol zrejme zmazaný alebo prišiel o oprávnenia. Vytvorte webhook znova ako administrátor
missed.woocommerce:
  en: "“{0:source}” never sends again, so look for orders from that time in the shop, and check that its webhooks are still active."
  cs: "Zdroj „{0:source}“ nic neposílá znovu, proto objednávky z té doby vyhledejte v obchodě a ověřte, že jsou jeho webhooky stále aktivní."
  sk: "Zdroj „{0:source}“ nič neposiela znova, preto objednávky z toho času vyhľadajte v obchode a overte, že sú jeho webhooky stále aktívne."
