fault.message_gone:
  en: The order's first message was deleted, or can no longer be changed.
  cs: První zpráva o objednávce byla smazána, nebo už ji nelze změnit.
  sk: Prvá správa o objednávke bola zmazaná alebo ju už nemožno zmeniť.

conversation.title: {en: "Order {0:.80}", cs: "Objednávka {0}", sk: "Objednávka {0}"}

# How an order stands, at the top of its first message.
mark.paid: {en: ✅ Paid, cs: ✅ Zaplaceno, sk: ✅ Zaplatené}
mark.unpaid: {en: ⏳ Payment taken back, cs: ⏳ Úhrada byla odvolána, sk: ⏳ Úhrada bola odvolaná}
mark.shipped: {en: 📦 Shipped, cs: 📦 Odesláno, sk: 📦 Odoslané}
mark.cancelled: {en: ❌ Cancelled, cs: ❌ Stornováno, sk: ❌ Stornované}
mark.deleted: {en: ❌ Deleted, cs: ❌ Smazáno, sk: ❌ Vymazané}
mark.restored: {en: 🔄 Restored, cs: 🔄 Obnoveno, sk: 🔄 Obnovené}
mark.refunded: {en: 💸 Refunded, cs: 💸 Peníze vráceny, sk: 💸 Peniaze vrátené}
mark.partly_refunded: {en: 💸 Partly refunded, cs: 💸 Část peněz vrácena, sk: 💸 Časť peňazí vrátená}
mark.status: {en: "Status now: {0:.100}", cs: "Nynější stav: {0}", sk: "Terajší stav: {0}"}

step.edited:
  en: The order's first message in “{0:destination}” was edited
  cs: První zpráva o objednávce v cíli „{0:destination}“ byla upravena
  sk: Prvá správa o objednávke v cieli „{0:destination}“ bola upravená
step.edit_later:
  en: The order's first message in “{0:destination}” will be edited later
  cs: První zpráva o objednávce v cíli „{0:destination}“ bude upravena později
  sk: Prvá správa o objednávke v cieli „{0:destination}“ bude upravená neskôr
step.edit_given_up:
  en: The order's first message in “{0:destination}” stays as it is
  cs: První zpráva o objednávce v cíli „{0:destination}“ zůstává beze změny
  sk: Prvá správa o objednávke v cieli „{0:destination}“ zostáva bez zmeny

demo.pay: {en: Pay it, cs: Zaplatit ji, sk: Zaplatiť ju}
demo.ship: {en: Ship it, cs: Odeslat ji, sk: Odoslať ju}
done.demo_pay:
  en: The latest order is paid. In the inbox its Slack thread grows, and its first message changes in a few seconds.
  cs: Poslední objednávka je zaplacená. V doručených zprávách jí ve Slacku přibude odpověď a její první zpráva se za pár sekund změní.
  sk: Posledná objednávka je zaplatená. V doručených správach jej v Slacku pribudne odpoveď a jej prvá správa sa o pár sekúnd zmení.
done.demo_ship:
  en: The latest order is with the carrier. In the inbox its Slack thread grows, and its first message changes in a few seconds.
  cs: Poslední objednávka je u dopravce. V doručených zprávách jí ve Slacku přibude odpověď a její první zpráva se za pár sekund změní.
  sk: Posledná objednávka je u dopravcu. V doručených správach jej v Slacku pribudne odpoveď a jej prvá správa sa o pár sekúnd zmení.
