# The names of sources, destinations and rules.
name.too_long:
  en: a name has at most {0} characters
  cs: název může mít nejvýše {0} znaků
  sk: názov môže mať najviac {0} znakov
name.not_one_line:
  en: a name is one line of text, without control characters
  cs: název je jeden řádek textu bez řídicích znaků
  sk: názov je jeden riadok textu bez riadiacich znakov
field.source_name: {en: Name (optional), cs: Název (nepovinný), sk: Názov (nepovinný)}
field.source_name.example: {en: such as Czech e-shop, cs: například Český e-shop, sk: napríklad Slovenský e-shop}
