# What went wrong with an API, beside the fault
remote.call: "{0}: {1}"
remote.url_scheme:
  en: it must start with https:// or http://
  cs: musí začínat https:// nebo http://
  sk: musí sa začínať https:// alebo http://
remote.url_unreachable:
  en: the shop cannot reach {0}
  cs: e-shop se nedostane na {0}
  sk: e-shop sa nedostane na {0}
remote.tokens_used_up:
  en: too many API tokens are in use
  cs: používá se příliš mnoho API tokenů
  sk: používa sa priveľa API tokenov
remote.token_pending:
  en: another worker is getting an API token
  cs: API token právě získává jiná úloha
  sk: API token práve získava iná úloha
remote.rate_limited:
  en: too many requests
  cs: příliš mnoho požadavků
  sk: priveľa požiadaviek
remote.unregistered:
  en: "not registered: {0}; `notify serve` does that, given the rights"
  cs: "není zaregistrováno: {0}; má-li práva, udělá to „notify serve“"
  sk: "nie je zaregistrované: {0}; ak má práva, urobí to „notify serve“"
remote.unregistered.branded:
  en: "not registered: {0}"
  cs: "není zaregistrováno: {0}"
  sk: "nie je zaregistrované: {0}"
remote.webhooks_elsewhere:
  en: they go to {0}
  cs: míří na {0}
  sk: smerujú na {0}
remote.bad_address:
  en: the address is not a valid URL
  cs: adresa není platná
  sk: adresa nie je platná
remote.answer_too_long:
  en: the answer is longer than {0} MiB
  cs: odpověď je delší než {0} MiB
  sk: odpoveď je dlhšia ako {0} MiB
remote.timeout:
  en: no answer in time
  cs: odpověď nepřišla včas
  sk: odpoveď neprišla včas
remote.unresolved:
  en: its name does not resolve
  cs: jeho název se nepodařilo přeložit na adresu
  sk: jeho názov sa nepodarilo preložiť na adresu
remote.certificate:
  en: its TLS certificate is not valid
  cs: jeho certifikát TLS není platný
  sk: jeho certifikát TLS nie je platný
remote.no_connection:
  en: the connection failed
  cs: spojení selhalo
  sk: spojenie zlyhalo
remote.undocumented:
  en: the answer to {0} is not as documented
  cs: odpověď na {0} neodpovídá dokumentaci
  sk: odpoveď na {0} nezodpovedá dokumentácii
remote.not_public:
  en: its name leads to an address that is not public
  cs: jeho název vede na adresu, která není veřejná
  sk: jeho názov vedie na adresu, ktorá nie je verejná
remote.paused:
  en: "somebody has paused the webhook for {0}; make it active again in the shop"
  cs: "někdo pozastavil webhook pro {0}; znovu ho v e-shopu aktivujte"
  sk: "niekto pozastavil webhook pre {0}; znova ho v e-shope aktivujte"
