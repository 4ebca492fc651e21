package main

import (
	"net/http"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
)

const unpaidAfterThreeDays = `id: unpaid, template: unpaid-order`

func TestAWaitJudgesAShoptetOrderAsItIsThen(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(unpaidAfterThreeDays))
		w.start()
		codes := w.shop.ImportOrders(3, shoptetsim.MassOnly)
		w.advance(time.Hour)
		w.shop.Pay(codes[0])
		w.shop.Cancel(codes[1])
		w.shop.SetStatus(codes[2], shoptetsim.StatusProcessing)
		w.restart()
		w.advance(71*time.Hour - time.Second)
		equal(t, "during the wait", w.mailedTitles(), nil)

		w.advance(time.Second)
		contains(t, only(t, w.received(ownersMailbox)).Text, codes[2], "still unpaid after 3 days", "Vyřizuje se")
		equal(t, "fetches", w.shop.Requests(orderFetches), 2*len(codes))
		contains(t, w.run("log", "--order", codes[0]), "waiting until", "after the wait: rule unpaid v1 not matched")
	})
}

func TestAWaitHoldsUpNoOtherEventOfItsOrder(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(unpaidAfterThreeDays, `id: paid, template: order-paid`))
	w.start()
	codes := w.shop.ImportOrders(2, shoptetsim.MassOnly)
	w.advance(time.Hour)
	w.shop.Pay(codes[0])
	equal(t, "during the wait", w.announcements(), announcing("order.paid", codes[0]))

	// The second look sees this payment first, and must not swallow its event.
	w.advance(71*time.Hour - time.Second)
	w.shop.Pay(codes[1], shoptetsim.Silently)
	w.advance(time.Second)
	w.awaitUpkeep()
	equal(t, "after it", w.announcements(), announcing("order.paid", codes...))
}

func TestAWaitEndsWithoutAMessageIfItsRuleIsGone(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + mailRules(unpaidAfterThreeDays))
	w.start()
	w.sell(1)
	w.settle()
	w.apply(agovenaShop + mailRules(unpaidAfterThreeDays+", enabled: false"))
	w.advance(72 * time.Hour)
	equal(t, "titles", w.mailedTitles(), nil)
	contains(t, w.loggedSummaries("event.judged"), "switched off meanwhile")
}

func TestAWaitJudgesByTheLatestWebhookWhereThereIsNoAPI(t *testing.T) {
	for _, c := range []struct {
		vendor   vendors.Vendor
		headers  []string
		payments []string
	}{
		{vendors.Agovena{}, []string{"X-Agovena-Delivery", "another"}, []string{"order.created", "order.paid", `{"id":"`, `{"id":"2`}},
		{vendors.Shopify{}, []string{"X-Shopify-Topic", "orders/updated"}, []string{`"pending"`, `"paid"`}},
		{vendors.WooCommerce{}, []string{"X-WC-Webhook-Topic", "order.updated"}, []string{"on-hold", "completed"}},
	} {
		t.Run(c.vendor.Traits().Type, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(tillShop(c.vendor.Traits().Type) + mailRules(unpaidAfterThreeDays))
			w.start()
			paidLater := c.vendor.Sale(7001, tillSecret, w.clock.Now())
			w.ringUp(paidLater)
			w.ringUp(c.vendor.Sale(7002, tillSecret, w.clock.Now()))
			w.advance(time.Hour)
			w.ringUpEdited(c.vendor, paidLater.With(c.headers...), c.payments...)
			w.advance(71 * time.Hour)
			contains(t, only(t, w.mailedTitles()), "7002 for CZK 1,210.50 is still unpaid")
		})
	}
}

func TestAnOrderDeletedDuringItsWaitGetsNoReminder(t *testing.T) {
	t.Run("shoptet", func(t *testing.T) {
		w := sqliteWorld(t)
		w.apply(englishShoptet + mailRules(unpaidAfterThreeDays))
		w.start()
		code := w.shop.PlaceOrder().Code
		w.advance(time.Hour)
		w.shop.DeleteOrder(code)
		w.advance(71 * time.Hour)
		w.pass(6*time.Second, 3*time.Second)
		equal(t, "titles", w.mailedTitles(), nil)
		contains(t, w.run("log", "--order", code), "deleted meanwhile")
	})
	t.Run("woocommerce", func(t *testing.T) {
		w := sqliteWorld(t)
		woo := vendors.WooCommerce{}
		w.apply(tillShop("woocommerce") + mailRules(unpaidAfterThreeDays))
		w.start()
		deleted, restored := woo.Sale(7001, tillSecret, w.clock.Now()), woo.Sale(7002, tillSecret, w.clock.Now())
		for _, sale := range []vendors.Request{deleted, restored} {
			equal(t, "status", w.ringUp(sale).Status, http.StatusOK)
			w.ringUpEdited(woo, sale.With("X-WC-Webhook-Topic", "order.updated"), "on-hold", "trash")
		}
		w.ringUpEdited(woo, restored.With("X-WC-Webhook-Topic", "order.restored"))
		w.advance(72 * time.Hour)
		equal(t, "titles", w.mailedTitles(), []string{"Order 7002 for CZK 1,210.50 is still unpaid after 3 days"})
	})
}
