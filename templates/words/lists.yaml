# Summaries, lists and digests

trigger.timed_alone:
  en: "`{0}` goes only with a summary or a list"
  cs: čas a dny lze zvolit jen u souhrnu nebo seznamu{0:.0}
  sk: čas a dni možno zvoliť iba pri súhrne alebo zozname{0:.0}
trigger.one_day:
  en: a weekly summary comes on one day of the week; choose one
  cs: týdenní souhrn chodí v jeden den týdne. Vyberte jeden
  sk: týždenný súhrn chodí v jeden deň týždňa. Vyberte jeden
event.summary.weekly: {en: Weekly summary, cs: Týdenní souhrn, sk: Týždenný súhrn}
event.summary.monthly: {en: Monthly summary, cs: Měsíční souhrn, sk: Mesačný súhrn}
event.list.orders: {en: List of open orders, cs: Seznam otevřených objednávek, sk: Zoznam otvorených objednávok}
entity.list: {en: The list, cs: Seznam, sk: Zoznam}
