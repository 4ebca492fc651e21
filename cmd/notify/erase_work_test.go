package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/app"
	"notify/domain"
)

func busyWorld(t *testing.T) *world {
	w := sqliteWorld(t)
	w.apply(everySource + everyUse)
	w.start()
	return w
}

func TestAnErasedOrderIsNotFetchedAgainAndItsPaymentIsAnnouncedWithoutTheBuyer(t *testing.T) {
	w := busyWorld(t)
	code := w.placeAtShoptet(zdena)
	w.eraseBuyer(zdena)
	sent, fetched := w.sentFromNow(), w.fetchedFromNow()
	w.advance(time.Minute)
	w.shop.Pay(code)
	w.pass(time.Hour, 5*time.Minute)

	lacks(t, fetched(), code)
	lacks(t, sent()+w.readablePayloads(), zdena.mark, "Still "+code)
	contains(t, sent(), `"order.paid"`, code)
	contains(t, w.run("log", "--order", code), "the buyer's data was erased meanwhile")
}

func TestAnErasureReachesAnOrderThatAFetchLaterShowsToBeTheBuyers(t *testing.T) {
	w := busyWorld(t)
	mistyped := w.placeAtShoptet(zdena.mistyped())
	w.advance(2 * time.Second)
	w.shop.Fail(shoptetsim.Failure{Status: 503})
	w.shop.Edit(mistyped, func(order *shoptetsim.Order) { order.Customer = zdena.atShoptet() })
	unread := w.placeAtShoptet(zdena)
	contains(t, w.eraseBuyer(zdena), "0 payloads")
	sent := w.sentFromNow()
	w.shop.Fix()
	w.pass(20*time.Minute, time.Minute)

	lacks(t, sent()+w.readablePayloads(), zdena.mark, "zdena.k")
	contains(t, sent(), "New "+unread)

	w.advance(30 * domain.Day)
	must(0, w.server.store.ForgetExpiredTags(w.ctx))(t)
	equal(t, "hashes of the buyer", w.storedNumber(`SELECT count(expires_at) FROM erased_tags`), 0)
}

func TestErasingABuyerSparesWhoeverHadOrGetsTheirOrdersNumber(t *testing.T) {
	w := busyWorld(t)
	reuse := func(code string, b buyer) {
		w.advance(time.Minute)
		w.shop.DeleteOrder(code)
		w.advance(time.Minute)
		order := w.shop.SampleOrder()
		order.Code, order.Customer = code, b.atShoptet()
		w.shop.Place(order, shoptetsim.WithPayload)
		w.advance(time.Minute)
		w.shop.IssueInvoice(code)
		w.settle()
	}
	code := w.placeAtShoptet(milan)
	w.shop.IssueInvoice(code)
	reuse(code, zdena)
	before := strings.Count(w.readablePayloads(), milan.mark)
	w.eraseBuyer(zdena)
	lacks(t, w.readablePayloads(), zdena.mark)
	equal(t, "mentions of the number's first holder", strings.Count(w.readablePayloads(), milan.mark), before)

	reuse(code, others[1])
	w.pass(10*time.Minute, time.Minute)
	contains(t, allText(w.received("team@example.com")), "New "+code+" of Kim "+others[1].mark, "Still "+code+" of Kim "+others[1].mark)
}

func TestADigestThatWaitsGoesWithoutTheErasedBuyersLines(t *testing.T) {
	for name, status := range map[string]int{"retried": 451, "replayed": 554} {
		t.Run(name, func(t *testing.T) {
			w := busyWorld(t)
			w.inbox.Script("owner@example.com", inbox.Behaviour{Status: status})
			for i, b := range []buyer{milan, zdena} {
				w.shopifyOrder("orders/create", int64(1+i), w.clock.Now(), b)
				w.shopifyRefund(int64(11+i), int64(1+i), b)
			}
			w.advance(10 * time.Minute)
			w.eraseBuyer(zdena)
			w.inbox.Fix("owner@example.com")
			w.run("resume", "--shop", "kavarna", "owner")
			w.run("replay", "--shop", "kavarna")
			w.pass(time.Hour, 10*time.Minute)

			digests := allText(w.news("owner@example.com"))
			contains(t, digests, "Listed #1 of Kim "+milan.mark, "Refund for the account of "+milan.mark)
			lacks(t, digests+w.readablePayloads(), zdena.mark)
		})
	}
}

func TestErasureTakesOldSettingsThatNameTheBuyerAndTellsOfPresentOnes(t *testing.T) {
	w := busyWorld(t)
	watching := everySource + strings.Replace(everyUse, "[team@example.com]", "[team@example.com, "+zdena.email+"]", 1) +
		`  - {id: watched, events: [order.created], when: 'order.customer.email == "` + zdena.email + `"', to: [team]}`
	w.apply(watching)
	contains(t, w.eraseBuyer(zdena), "rule watched still names", "destination team still names")
	equal(t, "the present version", strings.Count(w.readablePayloads(), zdena.email), 1)

	w.apply(everySource + everyUse)
	lacks(t, w.eraseBuyer(zdena), "still names")
	lacks(t, w.readablePayloads()+w.run("log", "--json"), zdena.email)
	owner := w.signInTo("kavarna")
	owner.get(consoleBase + "/rules/watched/history").want(http.StatusOK)
	lacks(t, owner.get(consoleBase+"/settings/changes").want(http.StatusOK).body, zdena.email)
}

func TestABuyerIsErasedFromWhatWasStoredWithoutTies(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.restoreCommittedStore()
		w.apply(everySource + everyUse)
		w.start()
		w.stripeCheckout(1, zdena)
		w.stripeDispute(2, 1, zdena)
		w.shopifyOrder("orders/create", 3, w.clock.Now(), zdena)
		w.shopifyRefund(4, 3, zdena)
		w.shopifyEvent("fulfillments/create", `{"id": 55, "order_id": 3, "destination": {"name": "Kim `+zdena.mark+`"}}`)
		w.stripeCheckout(5, milan)
		// The first release tagged a payload only with its buyer.
		w.sql(`DELETE FROM payload_buyers WHERE buyer <> '` + app.BuyerTags(w.server.store, "kavarna", "", domain.Buyer{Email: zdena.email})[0] + `'
			AND entry IN (` + strings.Join(append(w.entriesSaying(`"source":"cards"`), w.entriesSaying(`"source":"store"`)...), ", ") + `)`)
		w.apply(shoptetShop + everyUse)

		w.eraseBuyer(zdena)
		contains(t, w.run("export", "kavarna", "--customer", "jana@example.com"), "Nováková")
		w.eraseBuyer(buyer{email: "jana@example.com"})
		lacks(t, w.readablePayloads(), zdena.mark, "Nováková")
		contains(t, w.readablePayloads(), milan.mark)
		w.mustRebuildAndVerify()
	})
}

func TestAPlanOfManyMessagesGoesWithItsBuyer(t *testing.T) {
	w := sqliteWorld(t)
	var destinations, ids string
	for i := range 40 {
		destinations += fmt.Sprintf("  - {id: d%d, type: slack, url: \"${SLACK_d%[1]d}\", enabled: false}\n", i)
		ids += fmt.Sprintf("d%d, ", i)
	}
	w.apply("shop: kavarna\nsources:\n" + storeSource + "destinations:\n" + destinations +
		"rules: [{id: all, events: [order.created, refund.recorded], to: [" + ids + "]}]")
	w.start()
	w.shopifyOrder("orders/create", 1, w.clock.Now(), zdena)
	w.shopifyRefund(2, 1, zdena)
	equal(t, "plans", len(w.entries("deliveries.planned")), 2)
	w.eraseBuyer(zdena)
	lacks(t, w.readablePayloads(), zdena.mark)
}
