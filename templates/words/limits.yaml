# What the operator imposes on a shop: a suspension, and a quota of messages.
shop.suspended:
  en: "This shop is suspended, so nothing is sent and nothing can be changed. The reason: “{0}”"
  cs: "Tento obchod je pozastaven, proto se nic neodesílá a nic nelze měnit. Důvod: „{0}“"
  sk: "Tento obchod je pozastavený, preto sa nič neodosiela a nič nemožno meniť. Dôvod: „{0}“"
concern.suspended: {en: The operator has suspended this shop, cs: Provozovatel tento obchod pozastavil, sk: Prevádzkovateľ tento obchod pozastavil}
concern.suspension_reason: {en: "The reason: “{0}”.", cs: "Důvod: „{0}“.", sk: "Dôvod: „{0}“."}
concern.suspended.text:
  en: Orders are still recorded, and their messages go once the shop is reinstated. Until then you can read everything, but change nothing. Contact the operator.
  cs: Objednávky se dál zaznamenávají a jejich zprávy odejdou, jakmile bude obchod obnoven. Do té doby můžete vše číst, ale nic měnit. Obraťte se na provozovatele.
  sk: Objednávky sa ďalej zaznamenávajú a ich správy odídu, len čo bude obchod obnovený. Dovtedy môžete všetko čítať, ale nič meniť. Obráťte sa na prevádzkovateľa.
cleared.suspended: {en: The shop is reinstated, cs: Obchod je obnoven, sk: Obchod je obnovený}
hold.suspended:
  en: It waits for the operator to reinstate the shop.
  cs: Čeká, až provozovatel obchod obnoví.
  sk: Čaká, kým prevádzkovateľ obchod obnoví.

concern.quota_used: {en: "Sent this month: {0:n} of {1:n}.", cs: "Odesláno tento měsíc: {0:n} z {1:n}.", sk: "Odoslané tento mesiac: {0:n} z {1:n}."}
concern.quota_near: {en: "This month's messages are nearly used up", cs: Zprávy na tento měsíc jsou téměř vyčerpány, sk: Správy na tento mesiac sú takmer vyčerpané}
concern.quota_near.text:
  en: Past the quota, messages wait for the next month. Ask the operator for a higher one, or gather some rules' messages into digests.
  cs: Po vyčerpání limitu budou zprávy čekat na další měsíc. Požádejte provozovatele o vyšší limit, nebo zprávy některých pravidel posílejte v souhrnech.
  sk: Po vyčerpaní limitu budú správy čakať na ďalší mesiac. Požiadajte prevádzkovateľa o vyšší limit alebo správy niektorých pravidiel posielajte v súhrnoch.
concern.quota_reached: {en: "This month's messages are used up", cs: Zprávy na tento měsíc jsou vyčerpány, sk: Správy na tento mesiac sú vyčerpané}
concern.quota_reached.text:
  en: Further messages wait, and none is lost. They go on the first of next month, or as soon as the operator raises the quota.
  cs: Další zprávy čekají a žádná se neztratí. Odejdou prvního dne příštího měsíce, nebo jakmile provozovatel limit zvýší.
  sk: Ďalšie správy čakajú a žiadna sa nestratí. Odídu prvý deň budúceho mesiaca alebo len čo prevádzkovateľ limit zvýši.
cleared.quota_reached: {en: The quota allows messages again, cs: Limit opět dovoluje posílat zprávy, sk: Limit opäť dovoľuje posielať správy}
hold.quota:
  en: It waits for the next month or a higher quota, since this month's messages are used up.
  cs: Čeká na další měsíc nebo vyšší limit, protože zprávy na tento měsíc jsou vyčerpány.
  sk: Čaká na ďalší mesiac alebo vyšší limit, pretože správy na tento mesiac sú vyčerpané.
step.quota: {en: "Messages allowed each month: {0:n}", cs: "Měsíční limit zpráv: {0:n}", sk: "Mesačný limit správ: {0:n}"}
step.no_quota: {en: Messages are no longer limited, cs: Počet zpráv už není omezen, sk: Počet správ už nie je obmedzený}
fault.shop_suspended:
  en: It was not sent, because the shop was suspended.
  cs: Nebylo odesláno, protože byl obchod pozastaven.
  sk: Nebolo odoslané, pretože bol obchod pozastavený.
edit.addon_id:
  en: "{0} looks like the id of an add-on's shop. If that e-shop installs the add-on, it gets a shop of its own, and not this one"
  cs: "{0} vypadá jako id obchodu s doplňkem. Pokud si tento e-shop doplněk nainstaluje, dostane vlastní obchod, nikoli tento"
  sk: "{0} vyzerá ako id obchodu s doplnkom. Ak si tento e-shop doplnok nainštaluje, dostane vlastný obchod, nie tento"
