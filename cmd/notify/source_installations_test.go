package main

import (
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
)

func TestAWooCommerceOrderThatIsFilledLaterHasItsRealTotal(t *testing.T) {
	w, woo := sqliteWorld(t), vendors.WooCommerce{}
	w.apply(tillShop("woocommerce") + mailRules(ruleForOrderLife))
	w.start()
	empty := []string{`"total":"1210.50"`, `"total":"0.00"`, `"line_items":[`, `"line_items":[],"other":[`}
	sale := woo.Sale(1, tillSecret, w.clock.Now())
	w.ringUpEdited(woo, sale, empty...)
	w.ringUpEdited(woo, woo.Sale(2, tillSecret, w.clock.Now()), empty...)
	deleted := woo.Sale(3, tillSecret, w.clock.Now())
	w.ringUpEdited(woo, deleted, empty...)
	w.advance(time.Second)
	deleted.Body = []byte(`{"id":3}`)
	w.ringUpEdited(woo, deleted.With("X-WC-Webhook-Topic", "order.deleted"))
	w.ringUpEdited(woo, sale.With("X-WC-Webhook-Topic", "order.updated"))
	contains(t, w.latestMail(), "order 1 for CZK 1,210.50")

	w.advance(time.Minute)
	contains(t, w.latestMail(), "order 2 for CZK 0.00")
	equal(t, "announced", w.announcements(), announcing("order.created", "1", "2"))
}

func TestWooCommercesIDsRecurInAnotherInstallationButNotAfterAMove(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		woo, placed := vendors.WooCommerce{}, w.clock.Now()
		live := func(host, key string, at time.Time) int {
			w.apply(tillShop("woocommerce", "domain: "+host) + mailRules("id: all, events: [order.created, order.deleted, refund.recorded]"))
			sale := woo.Sale(1, tillSecret, at).With("X-WC-Webhook-Source", "https://"+host+"/")
			w.ringUpEdited(woo, sale, "BuyersKey1", key)
			w.ringUpEdited(woo, sale.With("X-WC-Webhook-Topic", "order.updated"), "BuyersKey1", key, `"refunds":[]`, `"refunds":[{"id":2,"total":"-1.00"}]`)
			sale.Body = []byte(`{"id":1}`)
			w.ringUpEdited(woo, sale.With("X-WC-Webhook-Topic", "order.deleted"))
			w.advance(time.Hour)
			return len(w.announcements())
		}
		w.start()
		equal(t, "at first", live("kavarna.example", "first", placed), 3)
		equal(t, "after a move", live("moved.example", "first", placed), 3)
		equal(t, "in another installation", live("other.example", "second", w.clock.Now()), 6)
	})
}

func TestAgovenasIDsRecurInAnotherInstallation(t *testing.T) {
	w, agovena := sqliteWorld(t), vendors.Agovena{}
	w.apply(tillShop("agovena") + mailRules("id: all, events: [order.created, payment.recorded]"))
	w.start()
	var envelope int64
	sell := func(at time.Time) int {
		for _, edits := range [][]string{nil, {"order.created", "payment.recorded", `"total"`, `"payment_id":1,"amount"`}} {
			envelope++
			w.ringUpEdited(agovena, agovena.Sale(envelope, tillSecret, at), append(edits, `"order_id":`, `"order_id":1,"envelope":`)...)
		}
		w.advance(time.Hour)
		return len(w.announcements())
	}
	placed := w.clock.Now()
	equal(t, "at first", sell(placed), 2)
	equal(t, "from a second endpoint", sell(placed), 2)
	equal(t, "in another installation", sell(w.clock.Now()), 4)
}
