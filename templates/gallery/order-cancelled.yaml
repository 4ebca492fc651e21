position: 50
group: orders
name:
  cs: Stornovaná objednávka
  sk: Stornovaná objednávka
  en: Order cancelled
description:
  cs: Objednávka byla stornována, takže ji neodesílejte.
  sk: Objednávka bola stornovaná, takže ju neodosielajte.
  en: An order was cancelled, so it should not be shipped.
events: [order.cancelled]
