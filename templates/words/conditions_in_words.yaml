# Conditions, verdicts and settings, as an owner reads them.
quoted: {en: "“{0}”", cs: "„{0}“", sk: "„{0}“"}
key.items: {en: Only the items where, cs: "Jen položky, kde", sk: "Len položky, kde"}
key.days: {en: On which days, cs: Ve které dny, sk: V ktoré dni}
changes.left_out: {en: left out, cs: vynecháno, sk: vynechané}
condition.ready: {en: the ready rule's condition, cs: podmínka hotového pravidla, sk: podmienka hotového pravidla}
condition.ready_and:
  en: "the ready rule's condition, and also: {0}"
  cs: "podmínka hotového pravidla a navíc: {0}"
  sk: "podmienka hotového pravidla a navyše: {0}"
condition.ready_about:
  en: "the ready rule's condition on these: {0}"
  cs: "podmínka hotového pravidla pro tyto údaje: {0}"
  sk: "podmienka hotového pravidla pre tieto údaje: {0}"
why.failed: {en: "It could not be judged whether: {0} ({1})", cs: "Nešlo posoudit: {0} ({1})", sk: "Nedalo sa posúdiť: {0} ({1})"}
why.not_supplied: {en: "the source did not supply “{0}”", cs: "zdroj neposlal údaj „{0}“", sk: "zdroj neposlal údaj „{0}“"}
why.setting: {en: what the rule names, cs: "to, co je v pravidle", sk: "to, čo je v pravidle"}
why.not_among: {en: "{0} is other than {1}", cs: "{0} je něco jiného než {1}", sk: "{0} je niečo iné ako {1}"}
