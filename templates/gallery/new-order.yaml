position: 10
group: orders
name:
  cs: Nová objednávka
  sk: Nová objednávka
  en: New order
description:
  cs: Každá nová objednávka s částkou, zákazníkem, položkami a poznámkou.
  sk: Každá nová objednávka so sumou, zákazníkom, položkami a poznámkou.
  en: Every new order, with its total, customer, items and note.
events: [order.created]
