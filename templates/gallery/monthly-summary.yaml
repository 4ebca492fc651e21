position: 152
group: reports
name:
  cs: Měsíční souhrn
  sk: Mesačný súhrn
  en: Monthly summary
description:
  cs: Objednávky, tržby a nejprodávanější zboží za minulý měsíc ve srovnání s předchozím. Chodí na začátku měsíce.
  sk: Objednávky, tržby a najpredávanejší tovar za minulý mesiac v porovnaní s predchádzajúcim. Chodí na začiatku mesiaca.
  en: Last month's orders, revenue and best sellers, against the month before. It comes as a month begins.
params:
  - name: at
    type: time
    default: "08:00"
    label:
      cs: V kolik hodin
      sk: O koľkej
      en: At what time
events: [summary.monthly]
at: params.at
