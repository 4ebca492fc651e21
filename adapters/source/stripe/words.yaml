type.stripe: Stripe
type.stripe.about:
  en: Payments, refunds and disputes.
  cs: Platby, vratky a spory.
  sk: Platby, vratky a spory.
steps.stripe.1:
  en: In Stripe's webhook settings, add an endpoint with this page's URL.
  cs: Ve Stripe otevřete nastavení webhooků a přidejte endpoint s adresou z této stránky.
  sk: V Stripe otvorte nastavenia webhookov a pridajte endpoint s adresou z tejto stránky.
steps.stripe.2:
  en: Select payment_intent.succeeded, payment_intent.payment_failed, charge.refunded and charge.dispute.created.
  cs: Vyberte události payment_intent.succeeded, payment_intent.payment_failed, charge.refunded a charge.dispute.created.
  sk: Vyberte udalosti payment_intent.succeeded, payment_intent.payment_failed, charge.refunded a charge.dispute.created.
steps.stripe.3:
  en: Paste its signing secret, which begins with whsec_, here.
  cs: Jeho Signing secret (začíná whsec_) vložte sem.
  sk: Jeho Signing secret (začína sa whsec_) vložte sem.

stripe.secret:
  en: the webhook endpoint's signing secret, which starts with whsec_
  cs: Signing secret webhooku, který začíná whsec_
  sk: Signing secret webhooku, ktorý sa začína whsec_
stripe.api_key:
  en: this is one of Stripe's API keys; enter {0}
  cs: tohle je klíč k API Stripe. Vložte Signing secret webhooku, který začíná whsec_{0:.0}
  sk: toto je kľúč k API Stripe. Vložte Signing secret webhooku, ktorý sa začína whsec_{0:.0}
stripe.no_type:
  en: the body has no event type
  cs: obsah neuvádí typ události
  sk: obsah neuvádza typ udalosti
stripe.no_id:
  en: the event has no data.object.id
  cs: v události chybí data.object.id
  sk: v udalosti chýba data.object.id
stripe.odd_id:
  en: the event's payment_intent or charge is not an id
  cs: payment_intent nebo charge v události není ID
  sk: payment_intent alebo charge v udalosti nie je ID
stripe.paid_unknown:
  en: the checkout does not say whether it is paid
  cs: u nákupu chybí, zda je zaplacený
  sk: pri nákupe chýba, či je zaplatený
stripe.refund_unknown:
  en: the charge does not say how much was refunded
  cs: u platby chybí, kolik se vrátilo
  sk: pri platbe chýba, koľko sa vrátilo
stripe.unpaid:
  en: the checkout is complete, but no money has been paid
  cs: nákup je dokončený, ale ještě není zaplacený
  sk: nákup je dokončený, ale ešte nie je zaplatený
stripe.uncaptured:
  en: the payment is authorised, but not captured yet
  cs: platba je schválená, ale ještě nebyla stržena
  sk: platba je schválená, ale ešte nebola strhnutá
stripe.no_payment:
  en: it does not name a payment; if there is one, {0} announces it
  cs: neuvádí žádnou platbu. Pokud nějaká je, oznámí ji událost {0}
  sk: neuvádza žiadnu platbu. Ak nejaká je, oznámi ju udalosť {0}
stripe.confirming:
  en: the buyer is asked to confirm the payment, as by 3-D Secure; it has not failed yet
  cs: kupující má platbu potvrdit, například přes 3-D Secure; zatím neselhala
  sk: kupujúci má platbu potvrdiť, napríklad cez 3-D Secure; zatiaľ nezlyhala
stripe.no_charge:
  en: it names no charge that was tried, as during 3-D Secure; if the payment fails, payment_intent.payment_failed announces it
  cs: neuvádí žádný pokus o platbu, jako během 3-D Secure. Pokud platba selže, oznámí to událost payment_intent.payment_failed
  sk: neuvádza žiadny pokus o platbu, ako počas 3-D Secure. Ak platba zlyhá, oznámi to udalosť payment_intent.payment_failed
stripe.released:
  en: an authorisation was released; no money had been paid
  cs: uvolnila se blokace, nic nebylo zaplaceno
  sk: uvoľnila sa blokácia, nič nebolo zaplatené
stripe.refund_event:
  en: a charge's refund is announced by charge.refunded; have the endpoint send that event
  cs: vrácení platby oznamuje událost charge.refunded. Zapněte její posílání ve Stripe
  sk: vrátenie platby oznamuje udalosť charge.refunded. Zapnite jej posielanie v Stripe
stripe.refund_failed:
  en: the refund did not go through
  cs: vrácení peněz neproběhlo
  sk: vrátenie peňazí neprebehlo
missed.stripe:
  en: "“{0:source}” sends again for up to 3 days; anything older is not announced."
  cs: "Zdroj „{0:source}“ posílá znovu až 3 dny; co je starší, neoznámíme."
  sk: "Zdroj „{0:source}“ posiela znova až 3 dni; čo je staršie, neoznámime."
