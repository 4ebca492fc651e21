package main

import (
	"fmt"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
)

func TestAnEarlierOrderThatIsFirstHeardOfAfterTheErasureIsAnnouncedWithoutTheBuyer(t *testing.T) {
	w := busyWorld(t)
	placed := w.clock.Now()
	w.advance(time.Minute)
	w.eraseBuyer(zdena)
	w.advance(10 * time.Minute)
	sent := w.sentFromNow()

	retried := vendors.Shopify{}.Sale(1, redactingSecret, placed)
	retried.Body = zdena.inPlaceOfJana(retried.Body)
	w.sendTo("store", vendors.Shopify{}, retried)
	w.shopifyRefund(2, 1, zdena)
	w.wooOrder("order.updated", 3, placed, zdena, `"refunds":[]`, `"refunds":[{"id":4,"reason":"For Zdenamark","total":"-10.00"}]`)
	checkout := vendors.Stripe{}.Sale(5, redactingSecret, placed)
	checkout.Body = zdena.inPlaceOfJana(checkout.Body)
	w.sendTo("cards", vendors.Stripe{}, checkout)
	w.stripeEvent(6, "charge.captured", fmt.Sprintf(`"id":"ch_6","object":"charge","created":%d,"billing_details":{"email":%q,"name":"Zdenamark"}`, placed.Unix(), zdena.email))
	w.pass(20*time.Minute, 10*time.Minute)

	contains(t, sent(), "New #1 of", "New 3 of", "pi_3Q5", "ch_6")
	lacks(t, sent()+w.readablePayloads(), zdena.mark, zdena.email)
}

func TestAnOrderPlacedJustAfterTheErasureIsNewWhateverTheShopsClockSays(t *testing.T) {
	w := busyWorld(t)
	w.advance(time.Hour)
	w.eraseBuyer(zdena)
	erased, offsets := w.clock.Now(), []time.Duration{0, -2 * time.Second, -3 * time.Minute, 3 * time.Minute}
	for i, offset := range offsets {
		order := vendors.Shopify{}.Sale(int64(1+i), redactingSecret, erased.Add(offset))
		order.Body = zdena.inPlaceOfJana(order.Body)
		w.sendTo("store", vendors.Shopify{}, order)
	}
	w.advance(time.Minute)
	for i, offset := range offsets {
		w.shopifyOrder("orders/updated", int64(1+i), erased.Add(offset), zdena, "dvakrát", "třikrát")
	}
	w.advance(5 * time.Minute)
	for i := range offsets {
		contains(t, allText(w.received("team@example.com")), fmt.Sprintf("New #%d of Kim %s", 1+i, zdena.mark), fmt.Sprintf("Still #%d of Kim %s", 1+i, zdena.mark))
	}
}

func TestAnErasedOrdersInvoiceIsRecognisedUnderANumberThatNotifyWasNotToldOf(t *testing.T) {
	w := busyWorld(t)
	code := w.placeAtShoptet(zdena)
	w.advance(time.Minute)
	w.eraseBuyer(zdena)
	sent, fetched := w.sentFromNow(), w.fetchedFromNow()
	w.advance(time.Minute)
	w.shop.Renumber(code, "X77", shoptetsim.Silently)
	w.shop.IssueInvoice("X77")
	w.advance(time.Minute)
	w.shop.Pay("X77")
	w.advance(2 * time.Minute)

	contains(t, sent(), `"invoice.issued"`, `"order.paid"`)
	lacks(t, sent()+w.readablePayloads(), zdena.mark)
	lacks(t, fetched(), "X77")
	w.mustRebuildAndVerify()
}

func TestUnreadableWebhooksGoWithTheirOrder(t *testing.T) {
	for name, erase := range map[string]func(w *world){
		"by command": func(w *world) { w.eraseBuyer(zdena) },
		"by Shopify": func(w *world) {
			w.shopifyEvent("customers/redact", `{`+redactedShop+`,"customer":{"id":5,"email":"`+zdena.email+`"}}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := busyWorld(t)
			placed := w.clock.Now()
			unreadable := func(b buyer, id int64, total string) {
				w.wooOrder("order.updated", id, placed, b.mistyped(), `"total":"1210.50"`, `"total":`+total)
				w.shopifyOrder("orders/updated", id, placed, b.mistyped(), `"total_price":"1210.50"`, `"total_price":`+total)
			}
			unreadable(zdena, 1, `"abc"`)
			unreadable(milan, 2, `"abc"`)
			w.wooOrder("order.updated", 1, placed, zdena)
			w.shopifyOrder("orders/updated", 1, placed, zdena)
			erase(w)
			lacks(t, w.readablePayloads(), zdena.mark)

			unreadable(zdena, 1, "[]")
			equal(t, "unreadable webhooks", len(w.entries("webhook.unreadable")), 6)
			lacks(t, w.readablePayloads(), zdena.mark)
			equal(t, "his payloads", len((&buyerHistory{world: w}).payloadsOfOthers()), 2)
		})
	}
}

func (w *world) shopifyEvent(topic, body string) {
	request := vendors.Shopify{}.Sale(99, redactingSecret, w.clock.Now()).With("X-Shopify-Topic", topic)
	request.Body = []byte(body)
	w.sendTo("store", vendors.Shopify{}, request)
}
