type.shoptet: Shoptet
type.shoptet.about:
  en: Orders, payments, stock, reviews and shipments.
  cs: Objednávky, platby, zásoby, hodnocení i zásilky.
  sk: Objednávky, platby, zásoby, hodnotenia aj zásielky.
steps.shoptet.1:
  en: In Shoptet's administration open Connections → Private API (on Premium). On another plan, install the Notify add-on instead.
  cs: V administraci Shoptetu otevřete Propojení → Privátní API (tarif Premium). S jiným tarifem nainstalujte doplněk Notify.
  sk: V administrácii Shoptetu otvorte Prepojenie → Privátne API (tarifa Premium). S inou tarifou nainštalujte doplnok Notify.
steps.shoptet.2:
  en: Create a new token for Notify alone.
  cs: Vytvořte nový token jen pro službu Notify.
  sk: Vytvorte nový token iba pre službu Notify.
steps.shoptet.3:
  en: Paste it here. Notify sets up the rest.
  cs: Vložte ho sem. Zbytek nastavíme sami.
  sk: Vložte ho sem. Zvyšok nastavíme sami.
setting.shoptet.private_token:
  en: Private API token
  cs: Token privátního API
  sk: Token privátneho API
setting.shoptet.private_token.hint:
  en: It is stored encrypted, and never shown again.
  cs: Uložíme ho šifrovaně a už ho nikdy nezobrazíme.
  sk: Uložíme ho šifrovane a už ho nikdy nezobrazíme.
key.private_token: Token

shoptet.odd_token:
  en: holds a space or another character that no token has; copy it again from Connections > Private API
  cs: token obsahuje mezeru nebo jiný znak, který do něj nepatří. Zkopírujte ho znovu
  sk: token obsahuje medzeru alebo iný znak, ktorý doň nepatrí. Skopírujte ho znova
shoptet.no_token:
  en: is missing; create one in the shop's administration under Connections > Private API, or install the add-on
  cs: vložte token z administrace Shoptetu
  sk: vložte token z administrácie Shoptetu
shoptet.topic_addon:
  en: Shoptet's `addon:` events concern the installation, and no rule can ask for them
  cs: události „addon:“ se týkají instalace doplňku a v pravidle je použít nelze
  sk: udalosti „addon:“ sa týkajú inštalácie doplnku a v pravidle ich použiť nemožno
shoptet.topic_shape:
  en: a Shoptet event is written like `brand:create`{0}
  cs: událost Shoptetu se píše jako „brand:create“{0}
  sk: udalosť Shoptetu sa píše ako „brand:create“{0}
shoptet.topic_unknown:
  en: Shoptet has no event `{0}`{1}
  cs: Shoptet nemá událost „{0}“{1}
  sk: Shoptet nemá udalosť „{0}“{1}
shoptet.not_json:
  en: the body is not a JSON object with Shoptet's eshopId, event, eventCreated and eventInstance
  cs: obsah není ve formátu JSON, jaký tento zdroj posílá
  sk: obsah nie je vo formáte JSON, aký tento zdroj posiela
shoptet.no_event:
  en: the body names no event
  cs: obsah neuvádí událost
  sk: obsah neuvádza udalosť
shoptet.too_many:
  en: it names {0} entities, and the limit is {1}
  cs: oznámení uvádí {0} položek a povoleno je nejvýše {1}
  sk: oznámenie uvádza {0} položiek a povolených je najviac {1}
shoptet.long_id:
  en: eventInstance holds an id of more than {0} bytes
  cs: ID v eventInstance je delší než {0} bajtů
  sk: ID v eventInstance je dlhšie ako {0} bajtov
shoptet.no_entity:
  en: The webhook names no entity.
  cs: oznámení neuvádí, čeho se týká
  sk: oznámenie neuvádza, čoho sa týka
shoptet.code_refused:
  en: Shoptet did not accept the code ({0})
  cs: Shoptet kód nepřijal ({0})
  sk: Shoptet kód neprijal ({0})
shoptet.no_code:
  en: the code from Shoptet is missing or too long
  cs: kód od Shoptetu chybí, nebo je příliš dlouhý
  sk: kód od Shoptetu chýba alebo je príliš dlhý
shoptet.not_installed:
  en: this shop has not installed the add-on
  cs: tento obchod nemá doplněk nainstalovaný
  sk: tento obchod nemá doplnok nainštalovaný
shoptet.foreign_code:
  en: the code belongs to another shop
  cs: kód patří jinému obchodu
  sk: kód patrí inému obchodu

# What went wrong with the API, beside the fault
shoptet.names: "{0}"
shoptet.call: "{0}: {1}"
shoptet.url_too_long:
  en: Shoptet takes a URL of at most {0} characters
  cs: Shoptet přijme adresu dlouhou nejvýše {0} znaků
  sk: Shoptet prijme adresu dlhú najviac {0} znakov
shoptet.url_port:
  en: Shoptet calls only ports 80, 443, 8080 and 8443, not {0}
  cs: Shoptet volá jen porty 80, 443, 8080 a 8443, ne {0}
  sk: Shoptet volá iba porty 80, 443, 8080 a 8443, nie {0}
shoptet.no_partner_url:
  en: the operator has not set NOTIFY_SHOPTET_PARTNER_URL
  cs: provozovatel nenastavil NOTIFY_SHOPTET_PARTNER_URL
  sk: prevádzkovateľ nenastavil NOTIFY_SHOPTET_PARTNER_URL
shoptet.no_partner_url.branded:
  en: the operator has not set the add-on up
  cs: provozovatel doplněk nenastavil
  sk: prevádzkovateľ doplnok nenastavil
shoptet.token_failed:
  en: "getting an API token: {0}"
  cs: "získání API tokenu: {0}"
  sk: "získanie API tokenu: {0}"
shoptet.installing:
  en: the installation is not finished
  cs: instalace není dokončená
  sk: inštalácia nie je dokončená
shoptet.no_key:
  en: there is no signature key for this token yet; `notify serve` creates it
  cs: tento token ještě nemá podpisový klíč; vytvoří ho „notify serve“
  sk: tento token ešte nemá podpisový kľúč; vytvorí ho „notify serve“
shoptet.no_key.branded:
  en: there is no signature key for this token yet
  cs: tento token ještě nemá podpisový klíč
  sk: tento token ešte nemá podpisový kľúč
shoptet.foreign_webhook:
  en: "{0:.60} goes to {1}"
  cs: "{0} míří na {1}"
  sk: "{0} smeruje na {1}"
shoptet.excluded:
  en: Shoptet cannot send {0} beside {1}, which another rule needs; remove {2} from its rule
  cs: Shoptet nemůže posílat {0} vedle {1}, které potřebuje jiné pravidlo; odeberte {2} z jeho pravidla
  sk: Shoptet nemôže posielať {0} popri {1}, ktoré potrebuje iné pravidlo; odoberte {2} z jeho pravidla
shoptet.no_detail:
  en: Notify reads no detail of a {0}
  cs: podrobnosti typu {0} služba Notify nečte
  sk: podrobnosti typu {0} služba Notify nečíta
shoptet.odd_code:
  en: its code cannot be put in an address
  cs: jeho kód nelze vložit do adresy
  sk: jeho kód nemožno vložiť do adresy
shoptet.listed_not_found:
  en: "{0} does not find an order that the list names"
  cs: "{0} nenachází objednávku, která je v seznamu"
  sk: "{0} nenachádza objednávku, ktorá je v zozname"
shoptet.no_shop_id:
  en: the installation's token came without a shop id
  cs: token instalace přišel bez ID obchodu
  sk: token inštalácie prišiel bez ID obchodu
shoptet.other_eshop:
  en: the webhook is from e-shop {0}, and the token now opens e-shop {1}
  cs: oznámení je z e-shopu {0}, ale token teď patří e-shopu {1}
  sk: oznámenie je z e-shopu {0}, ale token teraz patrí e-shopu {1}
shoptet.near_limit:
  en: the rate limit is nearly reached
  cs: limit požadavků je téměř vyčerpaný
  sk: limit požiadaviek je takmer vyčerpaný
shoptet.oauth_failed:
  en: "its OAuth server: {0}"
  cs: "jeho server OAuth: {0}"
  sk: "jeho server OAuth: {0}"
shoptet.not_registered:
  en: Shoptet did not register {0}
  cs: Shoptet nezaregistroval {0}
  sk: Shoptet nezaregistroval {0}
shoptet.locked:
  en: the entity is being written
  cs: do záznamu se právě zapisuje
  sk: do záznamu sa práve zapisuje
shoptet.missing_module:
  en: "the shop's module for {0}: {1}"
  cs: "modul obchodu pro {0}: {1}"
  sk: "modul obchodu pre {0}: {1}"
shoptet.reinstalled:
  en: the installation has changed
  cs: instalace se změnila
  sk: inštalácia sa zmenila
shoptet.no_sign_on:
  en: the shop names no public HTTPS server for signing on
  cs: obchod neuvádí veřejný server HTTPS pro přihlášení
  sk: obchod neuvádza verejný server HTTPS na prihlásenie
