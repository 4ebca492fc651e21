position: 20
group: orders
name:
  cs: Zaplacená objednávka
  sk: Zaplatená objednávka
  en: Order paid
description:
  cs: Jakmile je objednávka zaplacená a můžete ji vyřídit.
  sk: Hneď ako je objednávka zaplatená a môžete ju vybaviť.
  en: As soon as an order is paid and ready to fulfil.
events: [order.paid]
