# The names of sources, destinations and rules.
name.too_long:
  en: a name has at most {0} characters
  cs: název může mít nejvýše {0} znaků
  sk: názov môže mať najviac {0} znakov
name.not_one_line:
  en: a name is one line of text, without control characters
  cs: název je jeden řádek textu bez řídicích znaků
  sk: názov je jeden riadok textu bez riadiacich znakov
privacy.named.source: {en: "Source {0:source}", cs: "Zdroj {0:source}", sk: "Zdroj {0:source}"}
field.source_name: {en: Name (optional), cs: Název (nepovinný), sk: Názov (nepovinný)}
field.source_name.example: {en: such as Czech e-shop, cs: například Český e-shop, sk: napríklad Slovenský e-shop}

# Restoring a version of a rule that names removed destinations.
restore.fewer:
  en: "when restored, this version leaves out the destinations that were removed: {0:destination}"
  cs: "po obnovení tato verze vynechá odstraněné cíle: {0:destination}"
  sk: "po obnovení táto verzia vynechá odstránené ciele: {0:destination}"
restore.elsewhere:
  en: "this version's destinations were removed ({0:destination}). When restored, it sends to the rule's latest: {1:destination}"
  cs: "cíle této verze byly odstraněny ({0:destination}). Po obnovení posílá do posledních cílů pravidla: {1:destination}"
  sk: "ciele tejto verzie boli odstránené ({0:destination}). Po obnovení posiela do posledných cieľov pravidla: {1:destination}"
restore.off:
  en: this version's destinations were removed ({0:destination}). When restored, it is off until you choose where it sends and switch it on
  cs: cíle této verze byly odstraněny ({0:destination}). Po obnovení zůstane pravidlo vypnuté, dokud nevyberete, kam má posílat, a nezapnete ho
  sk: ciele tejto verzie boli odstránené ({0:destination}). Po obnovení zostane pravidlo vypnuté, kým nevyberiete, kam má posielať, a nezapnete ho
restore.nowhere:
  en: this version's destinations were removed ({0:destination}). Add a destination before you restore it
  cs: cíle této verze byly odstraněny ({0:destination}). Před obnovením přidejte nějaký cíl
  sk: ciele tejto verzie boli odstránené ({0:destination}). Pred obnovením pridajte nejaký cieľ
trouble.restore.fewer:
  en: The destinations that have been removed since are left out.
  cs: Cíle, které byly mezitím odstraněny, jsme vynechali.
  sk: Ciele, ktoré boli medzitým odstránené, sme vynechali.
trouble.restore.elsewhere:
  en: That version's destinations have been removed, so the rule sends where it did last.
  cs: Cíle této verze byly odstraněny, proto pravidlo posílá tam, kam naposledy.
  sk: Ciele tejto verzie boli odstránené, preto pravidlo posiela tam, kam naposledy.
trouble.restore.off:
  en: The rule's destinations have been removed, so it is off. Choose where it sends, and switch it on.
  cs: Cíle pravidla byly odstraněny, proto je vypnuté. Vyberte, kam má posílat, a zapněte ho.
  sk: Ciele pravidla boli odstránené, preto je vypnuté. Vyberte, kam má posielať, a zapnite ho.
