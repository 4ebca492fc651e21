type.woocommerce: WooCommerce
type.woocommerce.about:
  en: Orders, refunds, stock, products, customers and reviews.
  cs: Objednávky, vratky, sklad, produkty, zákazníci a recenze.
  sk: Objednávky, vratky, sklad, produkty, zákazníci a recenzie.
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

upgrade.woocommerce:
  en: Connected to your shop, Notify sets up and repairs the webhooks itself, and finds the orders and refunds that they missed. It also announces reviews and recognises first orders.
  cs: Po propojení s obchodem si služba Notify webhooky sama založí i opraví a dohledá objednávky a vratky, které jí unikly. Oznámí také recenze a pozná první objednávku.
  sk: Po prepojení s obchodom si služba Notify webhooky sama založí aj opraví a dohľadá objednávky a vratky, ktoré jej unikli. Oznámi aj recenzie a spozná prvú objednávku.
steps.woocommerce.api.1:
  en: Enter the shop's address and press “Approve in WooCommerce”. Sign in there and approve; that is all.
  cs: Zadejte adresu obchodu a stiskněte „Schválit v WooCommerce“. Tam se přihlaste a přístup schvalte. To je vše.
  sk: Zadajte adresu obchodu a stlačte „Schváliť v WooCommerce“. Tam sa prihláste a prístup schváľte. To je všetko.
steps.woocommerce.api.2:
  en: "To make keys yourself instead: open WooCommerce → Settings → Advanced → REST API, and add a key with the permissions Read/Write, for an administrator whose account will stay."
  cs: "Chcete-li klíč raději vytvořit sami, otevřete WooCommerce → Nastavení → Pokročilé → REST API a přidejte klíč s oprávněním Čtení/Zápis pro administrátora, jehož účet zůstane zachován."
  sk: "Ak chcete kľúč radšej vytvoriť sami, otvorte WooCommerce → Nastavenia → Pokročilé → REST API a pridajte kľúč s oprávnením Čítanie/Zápis pre administrátora, ktorého účet zostane zachovaný."
steps.woocommerce.api.3:
  en: Enter its consumer key and consumer secret here, and save. Either way, Notify sets up the webhooks itself.
  cs: Obě jeho části zadejte sem a uložte. Webhooky si služba Notify v obou případech založí sama.
  sk: Obe jeho časti zadajte sem a uložte. Webhooky si služba Notify v oboch prípadoch založí sama.

setting.woocommerce.site: {en: The shop's address, cs: Adresa obchodu, sk: Adresa obchodu}
setting.woocommerce.site.hint:
  en: Its home page as your browser shows it, such as https://www.example.com. If you change it, enter the key again.
  cs: Úvodní stránka, jak ji ukazuje prohlížeč, například https://www.example.com. Když ji změníte, zadejte klíč znovu.
  sk: Úvodná stránka, ako ju ukazuje prehliadač, napríklad https://www.example.com. Keď ju zmeníte, zadajte kľúč znova.
setting.woocommerce.consumer_key: {en: Consumer key, cs: Uživatelský klíč (consumer key), sk: Používateľský kľúč (consumer key)}
setting.woocommerce.consumer_key.hint: {en: It begins with ck_., cs: Začíná na ck_., sk: Začína sa na ck_.}
setting.woocommerce.consumer_secret: {en: Consumer secret, cs: Tajná část klíče (consumer secret), sk: Tajná časť kľúča (consumer secret)}
setting.woocommerce.consumer_secret.hint:
  en: It begins with cs_. WooCommerce shows it only once.
  cs: Začíná na cs_. WooCommerce ji ukáže jen jednou.
  sk: Začína sa na cs_. WooCommerce ju ukáže iba raz.
key.site: {en: The shop's address, cs: Adresa obchodu, sk: Adresa obchodu}
key.consumer_key: {en: Consumer key, cs: Uživatelský klíč, sk: Používateľský kľúč}
key.consumer_secret: {en: Consumer secret, cs: Tajná část klíče, sk: Tajná časť kľúča}

woocommerce.no_site:
  en: enter the shop's address, such as https://www.example.com
  cs: zadejte adresu obchodu, například https://www.example.com
  sk: zadajte adresu obchodu, napríklad https://www.example.com
woocommerce.no_key:
  en: enter the consumer key, which begins with ck_
  cs: zadejte uživatelský klíč, který začíná na ck_
  sk: zadajte používateľský kľúč, ktorý sa začína na ck_
woocommerce.no_consumer_secret:
  en: enter the consumer secret, which begins with cs_
  cs: zadejte tajnou část klíče, která začíná na cs_
  sk: zadajte tajnú časť kľúča, ktorá sa začína na cs_
woocommerce.secret_as_key:
  en: this is the consumer secret; the consumer key begins with ck_
  cs: toto je tajná část klíče. Uživatelský klíč začíná na ck_
  sk: toto je tajná časť kľúča. Používateľský kľúč sa začína na ck_
woocommerce.key_as_secret:
  en: this is the consumer key; the consumer secret begins with cs_
  cs: toto je uživatelský klíč. Tajná část začíná na cs_
  sk: toto je používateľský kľúč. Tajná časť sa začína na cs_

# What went wrong with the API, beside the fault
woocommerce.redirected:
  en: the site redirects to {0:.200}, where the key is not sent. If that is your shop, enter it as the shop's address
  cs: web přesměrovává na {0}, kam klíč neposíláme. Pokud je to váš obchod, zadejte tuto adresu
  sk: web presmerúva na {0}, kam kľúč neposielame. Ak je to váš obchod, zadajte túto adresu
woocommerce.redirected_within:
  en: the site redirects calls to its API to another of its pages. Check the shop's address, and any plug-in for maintenance, languages or security
  cs: web přesměrovává volání svého API na jinou stránku. Zkontrolujte adresu obchodu a pluginy pro údržbu, jazyky nebo zabezpečení
  sk: web presmerúva volania svojho API na inú stránku. Skontrolujte adresu obchodu a pluginy pre údržbu, jazyky alebo zabezpečenie
woocommerce.blocked:
  en: a firewall, a password or a security plug-in keeps Notify from the site's API ({0})
  cs: firewall, heslo nebo bezpečnostní plugin nepouští službu Notify k API webu ({0})
  sk: firewall, heslo alebo bezpečnostný plugin nepúšťa službu Notify k API webu ({0})
woocommerce.page:
  en: "{0} was answered by something other than WooCommerce's API ({1}). If this lasts, check the shop's address"
  cs: "na {0} odpovědělo něco jiného než API WooCommerce ({1}). Pokud to trvá, zkontrolujte adresu obchodu"
  sk: "na {0} odpovedalo niečo iné než API WooCommerce ({1}). Ak to trvá, skontrolujte adresu obchodu"
woocommerce.no_route:
  en: the site does not know {0}. Check that WooCommerce is active and up to date
  cs: web nezná {0}. Ověřte, že je WooCommerce aktivní a aktuální
  sk: web nepozná {0}. Overte, že je WooCommerce aktívny a aktuálny
woocommerce.key_refused:
  en: "{0}: the key is mistyped or revoked, its user was deleted, or WordPress does not know that it runs on HTTPS"
  cs: "{0}: klíč je chybný nebo odvolaný, jeho uživatel byl smazán, nebo WordPress neví, že běží na HTTPS"
  sk: "{0}: kľúč je chybný alebo odvolaný, jeho používateľ bol zmazaný, alebo WordPress nevie, že beží na HTTPS"
woocommerce.read_only:
  en: the key needs the permissions Read/Write, so that Notify can set up webhooks
  cs: klíč potřebuje oprávnění Čtení/Zápis, aby služba Notify mohla zakládat webhooky
  sk: kľúč potrebuje oprávnenie Čítanie/Zápis, aby služba Notify mohla zakladať webhooky
woocommerce.forbidden:
  en: the key's user may not {0}, as an administrator or a shop manager may
  cs: uživatel klíče nesmí volat {0}. Smí to administrátor nebo správce obchodu
  sk: používateľ kľúča nesmie volať {0}. Smie to administrátor alebo správca obchodu
woocommerce.in_bin: {en: it is in the bin, cs: záznam je v koši, sk: záznam je v koši}
woocommerce.not_fetched:
  en: WooCommerce is not asked for a {0}
  cs: na záznam druhu {0} se WooCommerce neptáme
  sk: na záznam druhu {0} sa WooCommerce nepýtame
woocommerce.refund_without_order:
  en: a refund can be read only under its order, which is not known any more
  cs: vratku lze načíst jen přes její objednávku, kterou už neznáme
  sk: vratku možno načítať iba cez jej objednávku, ktorú už nepoznáme
woocommerce.callback_scheme:
  en: WooCommerce hands a key only to an https:// address
  cs: WooCommerce předá klíč jen na adresu začínající https://
  sk: WooCommerce odovzdá kľúč iba na adresu začínajúcu sa https://
woocommerce.no_grant:
  en: the request holds no key from WooCommerce
  cs: požadavek neobsahuje klíč z WooCommerce
  sk: požiadavka neobsahuje kľúč z WooCommerce
woocommerce.error_body_api:
  en: WooCommerce sent the error {0} in place of the order or other record. Notify reads that through the API, and replaces the webhook if its user has been deleted or has lost their rights
  cs: WooCommerce poslal místo objednávky či jiného záznamu chybu {0}. Služba Notify si záznam načte přes API, a pokud byl uživatel webhooku smazán nebo přišel o oprávnění, webhook nahradí
  sk: WooCommerce poslal namiesto objednávky či iného záznamu chybu {0}. Služba Notify si záznam načíta cez API, a ak bol používateľ webhooku zmazaný alebo prišiel o oprávnenia, webhook nahradí
woocommerce.unpublished:
  en: the product is a draft or in the bin
  cs: produkt je koncept nebo je v koši
  sk: produkt je koncept alebo je v koši
