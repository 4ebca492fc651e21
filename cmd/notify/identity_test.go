package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
)

const ruleForEveryOrderEvent = `id: all, events: [order.created, order.paid, order.cancelled, order.deleted]`

// reuse places another order under a code.
func (w *world) reuse(code string, options ...shoptetsim.Option) {
	order := w.shop.SampleOrder()
	order.Code = code
	w.shop.Place(order, options...)
}

func TestAnOrderThatGetsADeletedOnesNumberIsAnnounced(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(ruleForEveryOrderEvent))
		w.start()
		code := w.shop.PlaceOrder().Code
		var want []string
		for range 3 {
			for _, step := range []func(){func() { w.shop.Pay(code) }, func() { w.shop.DeleteOrder(code) }, func() { w.reuse(code) }} {
				w.advance(time.Second)
				step()
			}
			want = append(want, "order.paid "+code, "order.deleted "+code, "order.created "+code)
			w.settle()
			w.mustRebuildAndVerify()
		}
		w.pass(2*time.Hour, 20*time.Minute)
		equal(t, "announcements", w.announcements(), sortedTogether(want, announcing("order.created", code)))
	})
}

func TestAReusedNumberIsFoundWithoutAWebhookAndWithoutAGUID(t *testing.T) {
	for _, old := range []bool{false, true} {
		w := newWorld(t, "")
		w.apply(englishShoptet + mailRules(ruleForNewOrders))
		w.start()
		first := w.shop.SampleOrder()
		first.NoGUID = old
		code := w.shop.Place(first).Code
		w.advance(time.Minute)
		w.shop.DeleteOrder(code)
		first.Code = code
		w.shop.Place(first, shoptetsim.Silently)
		w.pass(2*time.Hour, 10*time.Minute)
		equal(t, "announcements", w.announcements(), announcing("order.created", code, code))
	}
}

func TestLateWebhooksOfADeletedOrderSayNothingOfItsSuccessor(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForEveryOrderEvent))
	w.start()
	old := w.shop.Place(janasOrder())
	w.advance(time.Minute)
	w.shop.Pay(old.Code, shoptetsim.Silently)
	paid := w.shop.Webhook("order:paid", old.Code)
	w.shop.DeleteOrder(old.Code, shoptetsim.Silently)
	deleted := w.shop.Webhook("order:delete", old.Code)
	w.advance(time.Second)
	w.shop.Place(shoptetsim.Order{Code: old.Code, Items: old.Items, Customer: shoptetsim.Customer{Name: "Petr Svoboda"}})
	w.settle()
	w.shop.Send(paid)
	w.shop.Send(deleted)
	w.pass(10*time.Minute, time.Minute)

	equal(t, "announcements", w.announcements(), sortedTogether(announcing("order.created", old.Code, old.Code), announcing("order.deleted", old.Code)))
	contains(t, w.latestMail(), old.Customer.Name)
	w.shop.Pay(old.Code)
	contains(t, w.latestMail(), "paid", "Petr Svoboda")
}

func TestARenumberedOrderIsStillTheSameOrder(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(ruleForEveryOrderEvent))
		w.start()
		code := w.shop.PlaceOrder().Code
		w.advance(time.Second)
		w.shop.Pay(code)
		w.advance(time.Second)
		w.shop.Renumber(code, "B-1")
		w.advance(time.Second)
		w.reuse(code)
		w.advance(time.Second)
		w.mustRebuildAndVerify()
		w.shop.Cancel("B-1")
		w.pass(2*time.Hour, 20*time.Minute)
		equal(t, "announcements", w.announcements(),
			sortedTogether(announcing("order.created", code, code), announcing("order.paid", code), announcing("order.cancelled", "B-1")))
	})
}

func TestAnInvoiceThatGetsADeletedOnesNumberIsAnnounced(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: invoices, events: [invoice.issued]`))
	w.start()
	order := w.shop.PlaceOrder().Code
	invoice := w.shop.IssueInvoice(order)
	for range 2 {
		w.advance(time.Second)
		w.shop.Emit("invoice:create", invoice)
		w.advance(time.Second)
		w.shop.DeleteInvoice(invoice)
		w.shop.IssueInvoiceAs(invoice, order)
	}
	equal(t, "announcements", w.announcements(), announcing("invoice.issued", order, order, order))
}

func TestOrderNumbersRecurWhenASourceStandsForAnotherShop(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		file := englishShoptet + mailRules(ruleForEveryOrderEvent)
		first, second := w.shop, w.shoptet.AddShop(shoptetsim.ShopConfig{Seed: 1})
		order := shoptetsim.Order{Code: "1001", GUID: "the-same-in-a-cloned-shop", Items: first.SampleOrder().Items}
		connect := func(shop *shoptetsim.Shop) {
			w.advance(time.Minute)
			w.variables["SHOPTET_TOKEN"] = shop.PrivateToken()
			w.apply(file)
			w.advance(time.Minute)
		}
		w.start()
		connect(first)
		first.Place(order)
		connect(second)
		second.Place(order)
		second.Pay("1001")
		connect(first)
		w.mustRebuildAndVerify()
		first.Emit("order:create", "1001")
		first.Pay("1001")
		w.advance(time.Minute)
		want := sortedTogether(announcing("order.created", "1001", "1001"), announcing("order.paid", "1001", "1001"))
		equal(t, "two e-shops", w.announcements(), want)

		w.apply(strings.Replace(file, `type: shoptet, private_token: "${SHOPTET_TOKEN}"`, "type: agovena, secret: "+agovenaSecret, 1))
		sale := vendors.Agovena{}.Sale(1001, agovenaSecret, w.clock.Now())
		w.post(shoptetPath, sale.Header, sale.Body)
		equal(t, "another type", w.announcements(), sortedTogether(want, announcing("order.created", "ORD-1001")))
	})
}

func TestEachPaymentIsAnnouncedWhetherOrNotItsReversalWasSeen(t *testing.T) {
	for _, events := range []string{"order.paid", "order.paid, order.cancelled"} {
		w := newWorld(t, "")
		w.apply(englishShoptet + mailRules(`id: paid, events: [`+events+`]`))
		w.start()
		code := w.shop.PlaceOrder().Code
		for range 3 {
			w.advance(time.Second)
			w.shop.Pay(code)
			w.advance(time.Second)
			w.shop.Unpay(code)
		}
		w.advance(2 * time.Minute)
		w.shop.PayAll([]string{code}, shoptetsim.StampedApart)
		w.advance(5 * time.Second)
		w.shop.Touch(code)
		w.pass(2*time.Hour, 20*time.Minute)
		equal(t, "with a rule on "+events, w.announcements(), slices.Repeat([]string{"order.paid " + code}, 4))
	}
}

func TestACashDeskSaleIsPaidAndIsNoPayment(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForEveryOrderEvent, `id: unpaid, template: unpaid-order`))
	w.start()
	code := w.shop.SellAtCashDesk().Code
	w.pass(5*24*time.Hour, 24*time.Hour)
	equal(t, "titles", len(w.mailedTitles()), 1)
	equal(t, "announcements", w.announcements(), announcing("order.created", code))
}

func TestAnOrderWhoseGUIDComesAndGoesIsOneOrder(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForEveryOrderEvent))
	w.start()
	order := w.shop.SampleOrder()
	order.NoGUID = true
	code := w.shop.Place(order).Code
	for _, guid := range []string{`"the-guid"`, "null", `"the-guid"`} {
		w.advance(time.Minute)
		w.shop.Edit(code, func(order *shoptetsim.Order) { order.Odd = map[string]string{"guid": guid} })
	}
	equal(t, "announcements", w.announcements(), announcing("order.created", code))
}

func TestTwoPaymentsDuringAnOutageAreBothAnnounced(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: paid, events: [order.paid]`))
	w.start()
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.CutJSON})
	code := w.shop.PlaceOrder().Code
	for _, step := range []func(string, ...shoptetsim.Option){w.shop.Pay, w.shop.Unpay, w.shop.Pay} {
		w.advance(3 * time.Second)
		step(code)
	}
	w.shop.Fix()
	w.pass(2*time.Minute, 30*time.Second)
	equal(t, "announcements", w.announcements(), announcing("order.paid", code, code))
}

func TestATwinThatIsStampedAfterItsPaymentWasTakenBackIsNoSecondPayment(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: paid, events: [order.paid]`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.advance(time.Minute)
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.CutJSON})
	w.shop.PayAll([]string{code}, shoptetsim.StampedApart|shoptetsim.SinglesFirst)
	w.advance(time.Second)
	w.shop.Unpay(code)
	w.shop.Fix()
	w.pass(3*time.Minute, 10*time.Second)
	equal(t, "announcements", w.announcements(), announcing("order.paid", code))
}

func TestALatePaymentIsNotTakenForThatOfAnUnreadOrderWithItsNumber(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: both, events: [order.created, order.paid]`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.advance(time.Minute)
	w.shop.Pay(code)
	twin := w.shop.Webhook("order:massPaid", []string{code})
	w.advance(5 * time.Minute)
	w.shop.DeleteOrder(code, shoptetsim.Silently)
	w.shop.Emit("order:create", code)
	w.pass(10*time.Second, 3*time.Second)
	w.shop.Send(twin)
	w.pass(10*time.Second, 3*time.Second)
	equal(t, "announcements", w.announcements(), sortedTogether(announcing("order.created", code, code), announcing("order.paid", code)))
}
