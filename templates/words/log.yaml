# Reasons that facts store. A code that was ever stored keeps its entry and its arguments.

# Why a rule decided as it did
clause.true: {en: "`{0}` is true", cs: "„{0}“ platí", sk: "„{0}“ platí"}
clause.false: {en: "`{0}` is false", cs: "„{0}“ neplatí", sk: "„{0}“ neplatí"}
clause.seen: "{0} ({1})"
clause.value: {en: "{0} is {1}", cs: "{0} je {1}", sk: "{0} je {1}"}
clause.failed: {en: "`{0}` could not be judged: {1}", cs: "„{0}“ nešlo posoudit: {1}", sk: "„{0}“ sa nedalo posúdiť: {1}"}
verdict.no_condition: {en: the rule has no condition, cs: pravidlo nemá žádnou podmínku, sk: pravidlo nemá žiadnu podmienku}
verdict.undone: {en: it is no longer so, cs: už to neplatí, sk: už to neplatí}
verdict.before_rule:
  en: it happened before the rule was added
  cs: stalo se to dřív, než pravidlo vzniklo
  sk: stalo sa to skôr, než pravidlo vzniklo
verdict.paid_since: {en: the payment has succeeded since, cs: platba mezitím proběhla, sk: platba medzitým prebehla}
verdict.invalid_rule:
  en: the rule is no longer valid; save it again
  cs: pravidlo už není platné; uložte ho znovu
  sk: pravidlo už nie je platné; uložte ho znova
verdict.imported:
  en: an imported order, over 7 days old and from before the rule, is counted in one notice
  cs: importovaná objednávka, starší než 7 dní a z doby před pravidlem, se započítá do jednoho oznámení
  sk: importovaná objednávka, staršia ako 7 dní a z času pred pravidlom, sa započíta do jedného oznámenia
verdict.switched_off:
  en: the rule or the source was removed or switched off meanwhile
  cs: pravidlo nebo zdroj mezitím někdo odstranil či vypnul
  sk: pravidlo alebo zdroj medzitým niekto odstránil či vypol
verdict.deleted: {en: it was deleted meanwhile, cs: mezitím došlo ke smazání, sk: medzitým došlo k zmazaniu}
verdict.erased: {en: the buyer's data was erased meanwhile, cs: údaje zákazníka byly mezitím vymazány, sk: údaje zákazníka boli medzitým vymazané}
verdict.repeated:
  en: it happened again, and the wait is counted from then
  cs: stalo se to znovu a čekání se počítá od té chvíle
  sk: stalo sa to znova a čakanie sa počíta od tej chvíle
verdict.moved_on: {en: the order has left that status, cs: objednávka už v tomto stavu není, sk: objednávka už v tomto stave nie je}
verdict.unwatched:
  en: the source was switched off for a time, and has said nothing of the order since
  cs: zdroj byl nějakou dobu pozastavený a od té doby o objednávce nic neoznámil
  sk: zdroj bol nejaký čas pozastavený a odvtedy o objednávke nič neoznámil

# Why no event follows from an order
order.draft:
  en: an unfinished checkout, not an order yet
  cs: je to nedokončený nákup, ještě ne objednávka
  sk: je to nedokončený nákup, ešte nie objednávka
order.late_draft:
  en: a draft of an order that is already placed
  cs: je to koncept objednávky, která už je odeslaná
  sk: je to koncept objednávky, ktorá už je odoslaná
order.unchanged:
  en: no change of status, payment or cancellation
  cs: stav, platba ani storno se nezměnily
  sk: stav, platba ani storno sa nezmenili
order.first_seen:
  en: an older order seen for the first time, so its state is only noted
  cs: starší objednávku vidíme poprvé, proto jsme si její stav jen poznamenali
  sk: staršiu objednávku vidíme prvýkrát, preto sme si jej stav iba poznačili
order.outdated: {en: older than the state already known, cs: "je to starší stav, než jaký už známe", sk: "je to starší stav, než aký už poznáme"}
order.never_filled:
  en: deleted before it was filled in, so it was never an order
  cs: smazána dříve, než byla vyplněna, takže objednávkou nikdy nebyla
  sk: zmazaná skôr, než bola vyplnená, takže objednávkou nikdy nebola

# Why a webhook led to nothing
webhook.source_gone: {en: the source was removed or uninstalled before its turn came, cs: zdroj byl odstraněn, sk: zdroj bol odstránený}
webhook.source_removed: {en: the source was removed, cs: zdroj byl odstraněn, sk: zdroj bol odstránený}
webhook.source_off: {en: the source is switched off, cs: zdroj byl pozastavený, sk: zdroj bol pozastavený}
webhook.uninstalled: {en: the add-on is uninstalled, cs: doplněk byl odinstalovaný, sk: doplnok bol odinštalovaný}
webhook.install_status_known:
  en: the add-on's standing is already {0}, or has changed since
  cs: doplněk už v tomto stavu je, nebo se jeho stav mezitím změnil{0:.0}
  sk: doplnok už v tomto stave je alebo sa jeho stav medzitým zmenil{0:.0}
webhook.failed:
  en: Notify failed to process it; the operator's log has the cause
  cs: Služba Notify ho nedokázala zpracovat; příčinu zjistí provozovatel
  sk: Služba Notify ho nedokázala spracovať; príčinu zistí prevádzkovateľ
webhook.too_many_entities:
  en: it names {0} entities, and the limit is {1}
  cs: oznámení uvádí {0} položek a povoleno je nejvýše {1}
  sk: oznámenie uvádza {0} položiek a povolených je najviac {1}
webhook.unreadable: {en: it cannot be read, cs: nelze ho přečíst, sk: nemožno ho prečítať}
webhook.unknown_source: {en: "unknown type of source {0}", cs: "typ zdroje „{0}“ neznáme", sk: "typ zdroja „{0}“ nepoznáme"}
entry.erased:
  en: the personal data of this entry was erased
  cs: osobní údaje tohoto záznamu byly vymazány
  sk: osobné údaje tohto záznamu boli vymazané

# Details of a source's fault
fetch.stale_answer:
  en: the answer shows an older state of the order
  cs: odpověď ukazuje starší stav objednávky
  sk: odpoveď ukazuje starší stav objednávky
fetch.source_changed:
  en: the source was changed after the webhook came
  cs: zdroj se po přijetí oznámení změnil
  sk: zdroj sa po prijatí oznámenia zmenil
fetch.no_api: {en: this type of source cannot be asked, cs: tohoto typu zdroje se nelze dotázat, sk: tohto typu zdroja sa nemožno opýtať}
fetch.timeout: {en: no answer in time, cs: odpověď nepřišla včas, sk: odpoveď neprišla včas}

# Why an owner's message could not be written
locale.bad_date_format:
  en: the date format is too long or pads a field too much
  cs: formát data je příliš dlouhý, nebo doplňuje příliš mnoho znaků
  sk: formát dátumu je príliš dlhý alebo dopĺňa priveľa znakov
locale.bad_currency: {en: the currency is not a code such as CZK, cs: "měna není kód, jako je CZK", sk: "mena nie je kód, ako je CZK"}
