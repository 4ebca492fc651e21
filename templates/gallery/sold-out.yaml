position: 110
group: goods
name:
  cs: Vyprodáno
  sk: Vypredané
  en: Sold out
description:
  cs: Produkt nebo jeho varianta už není skladem.
  sk: Produkt alebo jeho variant už nie je na sklade.
  en: A product or one of its variants is out of stock.
events: [stock.sold_out]
