# Why a detail led to no event
stock.first_seen:
  en: the stock was seen for the first time, so its level is only noted
  cs: sklad vidíme poprvé, proto jsme si jeho stav jen poznamenali
  sk: sklad vidíme prvýkrát, preto sme si jeho stav iba poznačili
stock.unchanged:
  en: the stock has crossed neither its minimum nor zero
  cs: zásoba nepřekročila své minimum ani nulu
  sk: zásoba neprekročila svoje minimum ani nulu
event.before_followed:
  en: it happened before any rule listened for it
  cs: stalo se to dřív, než to začalo sledovat nějaké pravidlo
  sk: stalo sa to skôr, než to začalo sledovať nejaké pravidlo
