position: 100
group: goods
name:
  cs: Docházející zásoba
  sk: Dochádzajúca zásoba
  en: Low stock
description:
  cs: Zásoba produktu klesla na minimum nastavené v e-shopu.
  sk: Zásoba produktu klesla na minimum nastavené v e-shope.
  en: A product fell to the minimum stock set in the shop.
events: [stock.low]
