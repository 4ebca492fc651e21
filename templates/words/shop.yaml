# Mistakes in a shop, and in the settings of its sources and destinations.
settings.secret_again:
  en: the address has changed, so enter `{0:key}` again; a saved secret is not used for another address
  cs: adresa se změnila, proto zadejte „{0:key}“ znovu; uložený tajný údaj se pro jinou adresu nepoužije
  sk: adresa sa zmenila, preto zadajte „{0:key}“ znova; uložený tajný údaj sa pre inú adresu nepoužije
settings.secret_dropped:
  en: the address has changed, so the saved `{0:key}` is dropped; enter it again if the new address needs it
  cs: adresa se změnila, proto se uložený údaj „{0:key}“ zahodí; pokud ho nová adresa potřebuje, zadejte ho znovu
  sk: adresa sa zmenila, preto sa uložený údaj „{0:key}“ zahodí; ak ho nová adresa potrebuje, zadajte ho znova
settings.required:
  en: the type {0} needs `{1}`
  cs: typ {0} potřebuje klíč „{1}“
  sk: typ {0} potrebuje kľúč „{1}“
settings.unknown_choice:
  en: unknown value {0:.40q}{1}
  cs: hodnotu „{0}“ neznáme{1}
  sk: hodnotu „{0}“ nepoznáme{1}
settings.foreign_key:
  en: the type {0} takes no `{1}`; remove it
  cs: typ {0} nemá klíč „{1}“. Odstraňte ho
  sk: typ {0} nemá kľúč „{1}“. Odstráňte ho
settings.no_type:
  en: a type is required{0}
  cs: vyplňte typ{0}
  sk: vyplňte typ{0}
settings.unknown_type:
  en: unknown type {0:.40q}{1}
  cs: typ „{0}“ neznáme{1}
  sk: typ „{0}“ nepoznáme{1}
settings.map_form:
  en: "write each name once, on a line of its own, as Name: value"
  cs: "napište každý název jednou, na vlastní řádek, ve tvaru Název: hodnota"
  sk: "napíšte každý názov raz, na vlastný riadok, v tvare Názov: hodnota"
settings.per_currency_form:
  en: "write each currency once, with its decimal places, such as HUF: 0, JPY: 0"
  cs: "napište každou měnu jednou, s počtem desetinných míst, například HUF: 0, JPY: 0"
  sk: "napíšte každú menu raz, s počtom desatinných miest, napríklad HUF: 0, JPY: 0"
shop.too_many:
  en: there are {0}, and the limit is {1}
  cs: je jich {0} a povoleno je nejvýše {1}
  sk: je ich {0} a povolených je najviac {1}
shop.no_name: {en: a name is required, cs: vyplňte název, sk: vyplňte názov}
shop.name_too_long:
  en: the name is longer than {0} bytes
  cs: název je příliš dlouhý{0:.0}
  sk: názov je príliš dlhý{0:.0}
shop.unknown_language:
  en: unknown language {0:.20q}; choose cs (Czech), sk (Slovak) or en (English)
  cs: jazyk „{0}“ neznáme. Zvolte cs, sk nebo en
  sk: jazyk „{0}“ nepoznáme. Zvoľte cs, sk alebo en
shop.unknown_zone:
  en: unknown time zone {0:.60q}{1}
  cs: časové pásmo „{0}“ neznáme. Napište například Europe/Prague{1:.0}
  sk: časové pásmo „{0}“ nepoznáme. Napíšte napríklad Europe/Bratislava{1:.0}
shop.zone_example: {en: ; write it like Europe/Prague, cs: ; napište například Europe/Prague, sk: ; napíšte napríklad Europe/Bratislava}
shop.short_retention:
  en: keep personal data for at least 1d, so that messages can be retried
  cs: osobní údaje uchovávejte alespoň den, aby šlo zprávy poslat znovu
  sk: osobné údaje uchovávajte aspoň deň, aby sa správy dali poslať znova
shop.owner_not_email:
  en: "{0:.60q} is not an email address; write it like name@example.com"
  cs: "„{0}“ není e-mailová adresa"
  sk: "„{0}“ nie je e-mailová adresa"
shop.no_destination:
  en: name at least one destination{0}
  cs: vyberte alespoň jeden cíl{0:.0}
  sk: vyberte aspoň jeden cieľ{0:.0}
shop.unknown_destination:
  en: unknown destination {0:.64q}{1}
  cs: cíl „{0}“ neexistuje{1}
  sk: cieľ „{0}“ neexistuje{1}
shop.id_twice:
  en: the id {0:.64q} is used twice; give each its own
  cs: ID „{0}“ je použito dvakrát
  sk: ID „{0}“ je použité dvakrát
shop.no_id:
  en: an id is required
  cs: vyplňte ID
  sk: vyplňte ID
shop.bad_id:
  en: "{0:.70q} cannot be an id; use up to 64 letters without accents, digits, - and _"
  cs: "„{0}“ nemůže být ID. Použijte nejvýše 64 písmen bez diakritiky, číslic a znaků - a _"
  sk: "„{0}“ nemôže byť ID. Použite najviac 64 písmen bez diakritiky, číslic a znakov - a _"
shop.mention_kind:
  en: a mention needs either `user` or `role`, and not both
  cs: zmínka potřebuje právě jeden z klíčů „user“ a „role“
  sk: zmienka potrebuje práve jeden z kľúčov „user“ a „role“
shop.too_large_for_file:
  en: shop {0} does not fit a shop file, whose limit is {1} MiB; shorten or remove some rules
  cs: nastavení se nevejde do souboru o {1} MiB. Zkraťte nebo odstraňte některá pravidla{0:.0}
  sk: nastavenie sa nezmestí do súboru s {1} MiB. Skráťte alebo odstráňte niektoré pravidlá{0:.0}
