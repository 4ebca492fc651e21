setting.url:
  en: Webhook URL
  cs: Adresa webhooku
  sk: Adresa webhooku
setting.url.hint:
  en: It is as secret as a password, so it is not shown again once saved.
  cs: Je tajná jako heslo, proto ji po uložení už nezobrazíme.
  sk: Je tajná ako heslo, preto ju po uložení už nezobrazíme.
setting.url.example: https://…
key.url:
  en: URL
  cs: Adresa
  sk: Adresa

url.missing:
  en: the URL is missing; paste the webhook's URL
  cs: vložte adresu webhooku
  sk: vložte adresu webhooku
url.malformed:
  en: the URL is not a URL; paste all of it, beginning with https://
  cs: tohle není adresa. Vložte ji celou, včetně https://
  sk: toto nie je adresa. Vložte ju celú vrátane https://
url.credentials:
  en: the URL must not have a user name or password before the host
  cs: adresa nesmí obsahovat jméno ani heslo
  sk: adresa nesmie obsahovať meno ani heslo
url.odd_address:
  en: the URL spells an IP address in an unusual way; use a host name or the plain address
  cs: použijte v adrese název serveru
  sk: použite v adrese názov servera
url.not_public:
  en: the URL must lead to a public address, unless the operator lists its network in NOTIFY_ALLOW_NETWORKS
  cs: adresa musí být dostupná z internetu
  sk: adresa musí byť dostupná z internetu
url.not_public.branded:
  en: the URL must lead to a public address
  cs: adresa musí být dostupná z internetu
  sk: adresa musí byť dostupná z internetu
url.plain_http:
  en: the URL must begin with https://, unless the operator lists its network in NOTIFY_ALLOW_NETWORKS
  cs: adresa musí začínat https://
  sk: adresa sa musí začínať https://
url.plain_http.branded:
  en: the URL must begin with https://
  cs: adresa musí začínat https://
  sk: adresa sa musí začínať https://
url.port:
  en: the URL must use the standard HTTPS port, unless the operator lists its network in NOTIFY_ALLOW_NETWORKS
  cs: adresa musí používat běžný port HTTPS
  sk: adresa musí používať bežný port HTTPS
url.port.branded:
  en: the URL must use the standard HTTPS port
  cs: adresa musí používat běžný port HTTPS
  sk: adresa musí používať bežný port HTTPS
url.other_host:
  en: the URL must be at {0}, unless the operator lists its network in NOTIFY_ALLOW_NETWORKS
  cs: tohle není adresa webhooku této služby. Ta je na {0}
  sk: toto nie je adresa webhooku tejto služby. Tá je na {0}
url.other_host.branded:
  en: the URL must be at {0}
  cs: tohle není adresa webhooku této služby. Ta je na {0}
  sk: toto nie je adresa webhooku tejto služby. Tá je na {0}
url.too_long:
  en: the URL is longer than {0} characters
  cs: adresa je delší než {0} znaků
  sk: adresa je dlhšia ako {0} znakov
