position: 151
group: reports
name:
  cs: Týdenní souhrn
  sk: Týždenný súhrn
  en: Weekly summary
description:
  cs: Objednávky, tržby a nejprodávanější zboží za sedm dní ve srovnání s předchozím týdnem. Chodí v pondělí, pokud nezvolíte jiný den.
  sk: Objednávky, tržby a najpredávanejší tovar za sedem dní v porovnaní s predchádzajúcim týždňom. Chodí v pondelok, ak nezvolíte iný deň.
  en: Orders, revenue and best sellers of seven days, against the week before. It comes on Monday unless you choose another day.
params:
  - name: at
    type: time
    default: "08:00"
    label:
      cs: V kolik hodin
      sk: O koľkej
      en: At what time
events: [summary.weekly]
at: params.at
