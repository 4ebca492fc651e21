# The gallery's page.
gallery.group.orders: {en: Orders, cs: Objednávky, sk: Objednávky}
gallery.group.watch: {en: Orders to watch, cs: Objednávky k pohlídání, sk: Objednávky na postráženie}
gallery.group.money: {en: Money, cs: Peníze, sk: Peniaze}
gallery.group.shipping: {en: Packing and shipping, cs: Balení a doprava, sk: Balenie a doprava}
gallery.group.goods: {en: Goods and suppliers, cs: Zboží a dodavatelé, sk: Tovar a dodávatelia}
gallery.group.customers: {en: Customers, cs: Zákazníci, sk: Zákazníci}
gallery.group.reports: {en: Summaries and lists, cs: Souhrny a seznamy, sk: Súhrny a zoznamy}
gallery.in_use: {en: In use, cs: Už používáte, sk: Už používate}
gallery.unserved: {en: Your sources do not report this, cs: Vaše zdroje toto nehlásí, sk: Vaše zdroje toto nehlásia}
