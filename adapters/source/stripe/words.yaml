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

# With a key to the API. The Dashboard's own labels stay in English, as it has no Czech or Slovak.
setting.stripe.api_key: {en: API key, cs: Klíč k API, sk: Kľúč k API}
setting.stripe.api_key.hint:
  en: A restricted key, which begins with rk_. It is stored encrypted, and never shown again.
  cs: Omezený klíč (Restricted key), který začíná rk_. Uložíme ho šifrovaně a už ho nikdy nezobrazíme.
  sk: Obmedzený kľúč (Restricted key), ktorý sa začína rk_. Uložíme ho šifrovane a už ho nikdy nezobrazíme.
setting.stripe.secret: {en: Signing secret, cs: Signing secret webhooku, sk: Signing secret webhooku}
setting.stripe.secret.hint:
  en: Only for an endpoint that you added in Stripe yourself. It begins with whsec_.
  cs: Jen pro endpoint, který jste ve Stripe přidali sami. Začíná whsec_.
  sk: Len pre endpoint, ktorý ste v Stripe pridali sami. Začína sa whsec_.
steps.stripe.api.1:
  en: In Stripe's Dashboard, open Developers, API keys, and choose Create restricted key.
  cs: Ve Stripe otevřete Developers, API keys a zvolte Create restricted key.
  sk: V Stripe otvorte Developers, API keys a zvoľte Create restricted key.
steps.stripe.api.2:
  en: Set Events to Read and Webhook Endpoints to Write. For reminders, also set Payment Intents, Charges, Refunds and Disputes to Read.
  cs: U Events nastavte Read a u Webhook Endpoints Write. Pro připomínky nastavte Read také u Payment Intents, Charges, Refunds a Disputes.
  sk: Pri Events nastavte Read a pri Webhook Endpoints Write. Pre pripomienky nastavte Read aj pri Payment Intents, Charges, Refunds a Disputes.
steps.stripe.api.3:
  en: Paste the key, which begins with rk_, here. Notify adds its webhook endpoint itself.
  cs: Klíč (začíná rk_) vložte sem. Webhook ve Stripe založíme sami.
  sk: Kľúč (začína sa rk_) vložte sem. Webhook v Stripe založíme sami.
upgrade.stripe:
  en: With an API key, Notify keeps the webhook endpoint working by itself, and after an outage of up to 30 days announces every payment, refund and dispute that it missed.
  cs: S klíčem k API udržíme webhook v chodu sami a po výpadku dlouhém až 30 dní oznámíme všechny zmeškané platby, vratky a spory.
  sk: S kľúčom k API udržíme webhook v chode sami a po výpadku dlhom až 30 dní oznámime všetky zmeškané platby, vratky a spory.
stripe.no_credentials:
  en: a secret is required, unless you give an API key. Enter a key that starts with rk_, or the webhook endpoint's signing secret, which starts with whsec_
  cs: vyplňte klíč k API, který začíná rk_, nebo Signing secret webhooku, který začíná whsec_
  sk: vyplňte kľúč k API, ktorý sa začína rk_, alebo Signing secret webhooku, ktorý sa začína whsec_
stripe.key_publishable:
  en: this is a publishable key, which can read nothing; enter a restricted key, which starts with rk_
  cs: tohle je veřejný klíč (Publishable key), se kterým nelze nic číst. Vložte omezený klíč, který začíná rk_
  sk: toto je verejný kľúč (Publishable key), s ktorým nemožno nič čítať. Vložte obmedzený kľúč, ktorý sa začína rk_
stripe.key_is_secret:
  en: this is a webhook endpoint's signing secret, which has a field of its own; an API key starts with rk_ or sk_
  cs: tohle je Signing secret webhooku, který má vlastní pole. Klíč k API začíná rk_ nebo sk_
  sk: toto je Signing secret webhooku, ktorý má vlastné pole. Kľúč k API sa začína rk_ alebo sk_
stripe.key_malformed:
  en: this is no API key of Stripe's; one starts with rk_live_, rk_test_, sk_live_ or sk_test_, and has no spaces or dots
  cs: tohle není klíč k API Stripe. Ten začíná rk_live_, rk_test_, sk_live_ nebo sk_test_ a nemá mezery ani tečky
  sk: toto nie je kľúč k API Stripe. Ten sa začína rk_live_, rk_test_, sk_live_ alebo sk_test_ a nemá medzery ani bodky
stripe.right:
  en: "the API key needs {0}: {1}"
  cs: "klíč k API potřebuje {0}: {1}"
  sk: "kľúč k API potrebuje {0}: {1}"
stripe.endpoint_limit:
  en: the Stripe account has reached its limit of {0} webhook endpoints; delete one that you no longer use
  cs: účet ve Stripe dosáhl limitu {0} webhooků. Smažte některý, který už nepoužíváte
  sk: účet v Stripe dosiahol limit {0} webhookov. Zmažte niektorý, ktorý už nepoužívate
stripe.url_refused:
  en: Stripe does not accept the webhook's address; it must be public and, in live mode, start with https://
  cs: Stripe nepřijímá adresu webhooku. Musí být veřejná a v ostrém režimu začínat https://
  sk: Stripe neprijíma adresu webhooku. Musí byť verejná a v ostrom režime sa začínať https://
stripe.unknown_events:
  en: "Stripe refuses an event that a rule names; check its spelling: {0:.200}"
  cs: "Stripe odmítá událost, kterou uvádí některé pravidlo. Zkontrolujte její název: {0}"
  sk: "Stripe odmieta udalosť, ktorú uvádza niektoré pravidlo. Skontrolujte jej názov: {0}"
stripe.not_fetchable:
  en: Stripe cannot be asked for its present state
  cs: na současný stav se Stripe nelze zeptat
  sk: na súčasný stav sa Stripe nemožno opýtať
fault.events_expired:
  en: Notify could not read the source's events for longer than they are kept. Some may not have been announced; look them up at the source.
  cs: Události zdroje jsme nemohli číst déle, než se uchovávají. Některé jsme možná neoznámili; dohledejte je přímo ve zdroji.
  sk: Udalosti zdroja sme nemohli čítať dlhšie, než sa uchovávajú. Niektoré sme možno neoznámili; dohľadajte ich priamo v zdroji.
stripe.expired_period:
  en: Stripe keeps events for 30 days, and those from {0} to {1} are gone
  cs: Stripe uchovává události 30 dní a ty od {0} do {1} už nemá
  sk: Stripe uchováva udalosti 30 dní a tie od {0} do {1} už nemá
