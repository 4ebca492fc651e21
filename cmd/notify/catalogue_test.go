package main

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

func TestEveryShoptetEventOfTheCatalogueHasItsMessage(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: all, events: ["*"]`))
	w.start()
	const order, total = "2026000001", "1,210.50"
	jana := janasOrder().Customer
	var invoice, product, shipment string
	steps := []struct {
		event domain.EventName
		do    func()
		says  []string
	}{
		{domain.OrderCreated, func() { w.shop.Place(janasOrder()) }, []string{"New order " + order, total, jana.Name}},
		{domain.OrderPaid, func() { w.shop.Pay(order) }, []string{order, total, "is paid"}},
		{domain.OrderStatusChanged, func() { w.shop.SetStatus(order, shoptetsim.StatusShipped) }, []string{"new status: Předáno dopravci", "Nevyřízená"}},
		{domain.PaymentRecorded, func() { w.shop.RecordPayment(order) }, []string{"Payment received", total, order, jana.Name}},
		{domain.InvoiceIssued, func() { invoice = w.shop.IssueInvoice(order) }, []string{"Invoice 2026", total, order}},
		{domain.CreditNoteIssued, func() { w.shop.IssueCreditNote(order, invoice, "Rozbité") }, []string{"Credit note 2026", total, "Rozbité"}},
		{domain.CustomerCreated, func() { w.shop.AddCustomer(jana) }, []string{"New customer: " + jana.Name}},
		{domain.ProductCreated, func() {
			variant := shoptetsim.Variant{SKU: "40/ZEL", Name: "zelený", Price: 25900, Stock: 9, MinimumStock: 3}
			product = w.shop.AddProduct(shoptetsim.Product{Name: "Hrnek", Variants: []shoptetsim.Variant{variant}}).GUID
		}, []string{"New product: Hrnek", "259.00"}},
		{domain.ProductUpdated, func() { w.shop.EditProducts([]string{product}, func(p *shoptetsim.Product) { p.Name = "Šálek" }) }, []string{"Product updated: Šálek"}},
		{domain.StockLow, func() { w.shop.SetStock("40/ZEL", 2) }, []string{"Low stock: Šálek (zelený)", "40/ZEL"}},
		{domain.StockSoldOut, func() { w.shop.SetStock("40/ZEL", 0) }, []string{"Sold out: Šálek (zelený)"}},
		{domain.StockReplenished, func() { w.shop.SetStock("40/ZEL", 17) }, []string{"Back in stock: Šálek (zelený)", "17"}},
		{domain.ReviewCreated, func() { w.shop.AddReview(shoptetsim.Review{Product: "Šálek", Rating: 1, Text: "Teče"}) }, []string{"1 star out of 5", "Teče", "Šálek"}},
		{domain.ReviewCreated, func() { w.shop.AddReview(shoptetsim.Review{Rating: 5, Text: "Rychlé"}) }, []string{"5 stars out of 5", "Rychlé"}},
		{domain.ShipmentCreated, func() { shipment = w.shop.Ship(order) }, []string{"New shipment for order " + order}},
		{domain.ShipmentUpdated, func() { w.shop.SetShipmentStatus(shipment, "in_transit") }, []string{"was updated", "In transit"}},
		{domain.ShipmentFailed, func() { w.shop.SetShipmentStatus(shipment, "failed") }, []string{"Shipment for order " + order + " failed"}},
		{domain.OrderCancelled, func() { w.shop.Cancel(order) }, []string{order, "was cancelled"}},
		{domain.OrderDeleted, func() { w.shop.DeleteOrder(order) }, []string{order, total, "was deleted", jana.Name}},
	}
	var want []string
	shown := map[domain.EventName]bool{}
	for _, step := range steps {
		w.advance(2 * time.Second)
		step.do()
		contains(t, w.latestMail(), step.says...)
		lacks(t, w.latestMail(), "<nil>", "null", "could not", jana.Phone, jana.Street)
		if shown[step.event] = true; step.event == domain.OrderCancelled {
			want = append(want, string(domain.OrderStatusChanged))
		}
		want = append(want, string(step.event))
	}
	w.awaitUpkeep()
	equal(t, "events", mapped(w.deliveries(), func(delivery listedDelivery) string { return delivery.Event }), want)
	equal(t, "the events shown here", slices.Sorted(maps.Keys(shown)), slices.Sorted(slices.Values(w.server.use.adapters.Sources["shoptet"].Yields())))
}

func TestShoptetsOwnEventsComeByNameWithEveryFormOfInstance(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: own, events: ["shoptet/brand:create", "shoptet/order:update"]`))
	w.start()
	calls := w.shop.Stats().Requests
	for _, instance := range []any{"007", 8, []any{"a", 9}, `["b","c"]`} {
		w.shop.Emit("brand:create", instance)
	}
	w.shop.Emit("order:update", "2026000001")
	equal(t, "announced", w.announcements(), sortedTogether(
		announcing("shoptet/brand:create", "007", "8", "a", "9", "b", "c"), announcing("shoptet/order:update", "2026000001")))
	contains(t, strings.Join(w.mailedTitles(), "\n"), "Event shoptet/brand:create (007)")
	equal(t, "calls", w.shop.Stats().Requests, calls)
}

func TestAPayloadSavesTheFetch(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForOrderLife))
	w.start()
	code := w.shop.Place(janasOrder(), shoptetsim.WithPayload).Code
	contains(t, w.latestMail(), "Jana Nováková", "Etiopie Guji")
	w.advance(time.Second)
	w.shop.Pay(code, shoptetsim.WithPayload)
	w.awaitUpkeep()
	equal(t, "announced", w.announcements(), []string{"order.created " + code, "order.paid " + code})
	equal(t, "fetches", w.shop.Requests(orderFetches), 0)
}

func TestNothingIsFetchedThatNoRuleNeeds(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	codes := w.shop.ImportOrders(3)
	w.settle()
	equal(t, "fetches for a mass event and its single twins", w.shop.Requests(orderFetches), len(codes))

	calls := w.shop.Stats().Requests
	for _, event := range []string{"order:update", "order:paid", "invoice:create", "customer:create", "stock:soldOut"} {
		unasked := w.shop.Webhook(event, codes[0])
		equal(t, event, w.post(shoptetPath, unasked.Header(), unasked.Body).Status, http.StatusOK)
	}
	equal(t, "announced", w.announcements(), announcing("order.created", codes...))
	equal(t, "calls", w.shop.Stats().Requests, calls)
	equal(t, "ignored webhooks", len(w.entries("webhook.ignored")), 5)
}

func TestAMissingDetailStillGivesAShortMessage(t *testing.T) {
	failFetches := func(status int, code string) func(*world, string) {
		return func(w *world, _ string) {
			w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: status, Code: code})
		}
	}
	causes := map[string]struct {
		arrange func(w *world, code string)
		says    string
	}{
		"deleted":                      {func(w *world, code string) { w.shop.DeleteOrder(code) }, "does not have it any more"},
		"no right":                     {failFetches(http.StatusForbidden, "invalid-token-no-rights"), "lacks a right"},
		"an error at this order alone": {failFetches(http.StatusInternalServerError, ""), "not answering"},
	}
	for name, cause := range causes {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(englishShoptet + mailRules(ruleForNewOrders, `id: big, events: [order.created], when: order.total > 1000000`))
			w.start()
			code := w.shop.PlaceOrder(shoptetsim.Later).Code
			cause.arrange(w, code)
			w.shop.DeliverDue()
			w.pass(4*time.Hour, 20*time.Minute)

			mail := w.news(ownersMailbox)
			equal(t, "titles", mapped(mail, func(mail inbox.Received) string { return mail.Subject }), slices.Repeat([]string{"New order " + code}, 2))
			for _, message := range mail {
				contains(t, message.Text, "details could not be loaded", cause.says)
			}
			equal(t, "messages that say that the condition was not judged", strings.Count(fmt.Sprint(mail[0].Text, mail[1].Text), "could not be judged"), 1)
			contains(t, only(t, w.entries("event.raised")).Summary, "rule new v1 matched", "rule big v1 unjudged")
		})
	}
}

func TestAnOutageThatHidesAChangeIsToldOnceAndTheChangeFoundLater(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: cancelled, events: [order.cancelled]`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.advance(time.Minute)
	w.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})
	w.shop.Cancel(code)
	w.advance(time.Second)
	w.shop.Touch(code)
	w.pass(12*time.Hour, time.Hour)
	equal(t, "while the API is down", w.mailedTitles(), []string{"The source “eshop” needs attention"})

	w.shop.Fix()
	w.advance(15 * time.Minute)
	equal(t, "afterwards", w.announcements(), announcing("order.cancelled", code))
}

func TestAnOrderCreatedPaidWhoseDetailIsMissingIsNotSilentlyUnpaid(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: paid, events: [order.paid]`))
	w.start()
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusServiceUnavailable})
	paid := janasOrder()
	paid.Paid = true
	code := w.shop.Place(paid).Code
	w.pass(4*time.Hour, 20*time.Minute)
	equal(t, "titles", w.mailedTitles(), []string{waitingForSource, "Order " + code + " changed, and the detail is missing"})

	w.shop.Fix()
	w.pass(20*time.Minute, 5*time.Minute)
	equal(t, "afterwards", w.announcements(), announcing("order.paid", code))
}
