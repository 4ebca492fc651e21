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
  cs: Vytvořte nový token jen pro Notify.
  sk: Vytvorte nový token iba pre Notify.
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
