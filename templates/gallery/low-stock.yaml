position: 100
group: goods
name:
  cs: Docházející zásoba
  sk: Dochádzajúca zásoba
  en: Low stock
description:
  cs: Zásoba produktu klesla na minimum nastavené v e-shopu (u Shopify v nastavení zdroje).
  sk: Zásoba produktu klesla na minimum nastavené v e-shope (pri Shopify v nastavení zdroja).
  en: A product fell to the minimum stock set in the shop (for Shopify, in the source's settings).
events: [stock.low]
