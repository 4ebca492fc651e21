position: 150
group: reports
name:
  cs: Denní souhrn
  sk: Denný súhrn
  en: Daily summary
description:
  cs: Objednávky, tržby a nejprodávanější zboží ve srovnání s minulým týdnem. Dopoledne za včerejšek, od poledne za dnešek.
  sk: Objednávky, tržby a najpredávanejší tovar v porovnaní s minulým týždňom. Dopoludnia za včerajšok, od poludnia za dnešok.
  en: Orders, revenue and best sellers, against a week before. Before noon it covers yesterday, from noon today.
params:
  - name: at
    type: time
    default: "08:00"
    label:
      cs: V kolik hodin
      sk: O koľkej
      en: At what time
events: [summary.daily]
at: params.at
