package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"notify/adapters/sandbox/vendors"
	"notify/ports/cli"
)

func TestARuleThatNoSourceCanFireIsSavedWithAWarning(t *testing.T) {
	w := sqliteWorld(t)
	got := w.try("apply", w.file(tillShop("stripe")+mailRules(
		`id: payments, events: [payment.failed, order.created]`, `id: orders, template: new-order`,
		`id: daily, template: daily-summary`, `id: foreign, events: [shopify/products/create]`)))
	equal(t, "status", got.status, cli.Done)
	contains(t, got.stderr, "can fire rule orders", "can fire rule daily", "can fire rule foreign")
	lacks(t, got.stderr, "rule payments")
}

func TestOnlyTheShopsOwnDomainIsAccepted(t *testing.T) {
	for _, c := range []struct {
		vendor               vendors.Vendor
		header, other, moved string
		// unlessSet is the answer to another domain while the source has none.
		unlessSet int
	}{
		{vendors.Shopify{}, "X-Shopify-Shop-Domain", "other.myshopify.com", "other.myshopify.com", http.StatusForbidden},
		{vendors.WooCommerce{}, "X-WC-Webhook-Source", "https://other.example/", "other.example", http.StatusOK},
	} {
		t.Run(c.vendor.Traits().Type, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(tillShop(c.vendor.Traits().Type) + mailRules(ruleForNewOrders))
			w.start()
			sale := func(id int64) vendors.Request { return c.vendor.Sale(id, tillSecret, w.clock.Now()) }
			equal(t, "the first domain", w.ringUp(sale(1)).Status, http.StatusOK)
			w.restart()
			equal(t, "another domain", w.ringUp(sale(2).With(c.header, c.other)).Status, c.unlessSet)
			contains(t, w.latestMail(), "https://kavarna.")
			lacks(t, w.latestMail(), c.moved)
			equal(t, "no domain", w.ringUp(sale(2).With(c.header, "")).Status, c.unlessSet)

			w.apply(tillShop(c.vendor.Traits().Type, "domain: "+c.moved) + mailRules(ruleForNewOrders))
			equal(t, "the domain that was entered", w.ringUp(sale(3).With(c.header, c.other)).Status, http.StatusOK)
			contains(t, w.latestMail(), "https://"+c.moved+"/")
			equal(t, "the earlier domain", w.ringUp(sale(4)).Status, http.StatusForbidden)
			w.stop()
			contains(t, w.loggedSummaries("source.refused_requests"), "another shop's domain")
		})
	}
}

func TestAnUnknownTopicIsStoredAndAvailableByItsOwnName(t *testing.T) {
	for _, c := range []struct {
		vendor        vendors.Vendor
		topic, header string
		body          []string
	}{
		{vendors.Agovena{}, "order.archived", "X-Agovena-Event", []string{"order.created", "order.archived"}},
		{vendors.Stripe{}, "checkout.session.expired", "X-Unused", []string{"session.completed", "session.expired"}},
		{vendors.Shopify{}, "draft_orders/create", "X-Shopify-Topic", nil},
		{vendors.WooCommerce{}, "subscription.created", "X-WC-Webhook-Topic", nil},
	} {
		t.Run(c.vendor.Traits().Type, func(t *testing.T) {
			w := sqliteWorld(t)
			shop, event := tillShop(c.vendor.Traits().Type), c.vendor.Traits().Type+"/"+c.topic
			send := func(id int64) {
				w.ringUpEdited(c.vendor, c.vendor.Sale(id, tillSecret, w.clock.Now()).With(c.header, c.topic), c.body...)
			}
			w.apply(shop + mailRules(`id: all, events: ["*"]`))
			w.start()
			send(1)
			equal(t, "the log", types(w.entries("webhook.received", "webhook.ignored", "event.raised")), []string{"webhook.received", "webhook.ignored"})

			w.apply(shop + mailRules(`id: own, events: [`+event+`]`))
			send(2)
			contains(t, only(t, w.mailedTitles()), "Event "+event)
		})
	}
}

func TestAShownBodyHasItsCredentialsMaskedAndOnlyTheHeadersThatMatter(t *testing.T) {
	for _, vendor := range []vendors.Vendor{vendors.Stripe{}, vendors.Shopify{}, vendors.WooCommerce{}} {
		t.Run(vendor.Traits().Type, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(tillShop(vendor.Traits().Type) + mailRules(ruleForASale))
			w.start()
			sale := vendor.Sale(1, tillSecret, w.clock.Now()).With("Cookie", "CANARY", "Authorization", "CANARY")
			contains(t, string(sale.Body), "BuyersKey")
			id := w.ringUp(sale).ID
			w.settle()
			contains(t, w.run("log", "show", id), "jana@example.com", "[secret]")
			for _, entry := range w.entries() {
				lacks(t, w.run("log", "show", entry.ID, "--json"), "BuyersKey", "CANARY", sale.Header.Get(vendor.Traits().SignatureHeader))
			}
			lacks(t, w.run("log", "show", id), "BuyersKey")
			lacks(t, w.run("log", "--json")+w.output.String(), "jana@example.com", "Nováková")
			w.stop()
			if stored := must(os.ReadFile(filepath.Join(w.settings.DataDir, databaseFile)))(t); bytes.Contains(stored, []byte("jana@example.com")) {
				t.Error("the database holds the buyer's address in clear")
			}
		})
	}
}

func TestNotifysOwnDeliveryIsAcceptedByTheAgovenaSource(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(strings.Replace(shoptetShop, "kavarna", "upstream", 1) + everythingToERP)
	w.apply(strings.Replace(tillShop("agovena"), tillSecret, erpSecret, 1) + mailRules(ruleForNewOrders))
	w.start()
	code := w.shop.Place(janasOrder()).Code
	w.settle()

	sent, renamed := only(t, w.received("erp")), http.Header{}
	for name, values := range sent.Header {
		if part, ours := strings.CutPrefix(name, "X-Notify-"); ours {
			renamed["X-Agovena-"+part] = values
		}
	}
	equal(t, "status", w.post(tillPath, renamed, sent.Body).Status, http.StatusOK)
	equal(t, "titles", w.mailedTitles(), []string{"New order " + code + " for CZK 1,210.50"})
}

func TestAStripeSaleIsAnnouncedOnceAndOnlyWhenItIsPaid(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(tillShop("stripe") + mailRules(`id: all, events: ["*"]`))
		w.start()
		sent := 0
		send := func(eventType string, live bool, object string) {
			sent++
			body := fmt.Appendf(nil, `{"id":"evt_%d","type":%q,"created":%d,"livemode":%t,"data":{"object":{"currency":"jpy",%s}}}`,
				sent, eventType, w.clock.Now().Unix(), live, object)
			w.ringUpEdited(vendors.Stripe{}, vendors.Request{Header: http.Header{}, Body: body})
		}
		const session, charge = `"id":"cs_1","payment_intent":"pi_1","amount_total":5000,`, `"id":"ch_1","payment_intent":"pi_1","amount":5000,`
		send("checkout.session.completed", true, session+`"payment_status":"unpaid"`)
		send("charge.succeeded", true, charge+`"captured":false`)
		equal(t, "before the money", w.mailedTitles(), nil)

		send("payment_intent.payment_failed", true, `"id":"pi_1","amount":5000`)
		send("charge.failed", true, charge+`"captured":false`)
		send("charge.captured", true, charge+`"captured":true`)
		send("payment_intent.succeeded", true, `"id":"pi_1","amount_received":5000`)
		send("checkout.session.async_payment_succeeded", true, session+`"payment_status":"paid"`)
		send("invoice.paid", true, `"id":"in_1","payment_intent":"pi_1","amount_paid":5000`)
		send("refund.created", true, `"id":"re_1","charge":"ch_1","amount":2000`)
		send("charge.refunded", true, charge+`"amount_refunded":2000`)
		send("charge.dispute.created", false, `"id":"dp_1","charge":"ch_2","amount":700`)
		equal(t, "titles", w.mailedTitles(), []string{
			"Payment failed: ¥5,000", "Payment received: ¥5,000", "Refund: ¥2,000", "[TEST] Payment disputed: ¥700",
		})
	})
}

func TestWooCommercesPingAndDraftsRaiseNothing(t *testing.T) {
	w := sqliteWorld(t)
	woo := vendors.WooCommerce{}
	w.apply(tillShop("woocommerce") + mailRules(`id: all, events: ["*"]`))
	w.start()
	equal(t, "the ping", w.ringUp(woo.Ping()), answer{Status: http.StatusOK, OK: true})
	equal(t, "stored webhooks", w.entries("webhook.received"), nil)

	update := woo.Sale(1, tillSecret, w.clock.Now()).With("X-WC-Webhook-Topic", "order.updated")
	w.ringUpEdited(woo, update, "on-hold", "checkout-draft")
	equal(t, "for a draft", w.mailedTitles(), nil)
	w.ringUpEdited(woo, update)
	equal(t, "once it is an order", w.announcements(), announcing("order.created", "1"))
	contains(t, w.latestMail(), "Káva Etiopie – 500 g", "10 Mar 2026 10:00")
}

func TestWooCommercesChangesAreDerivedAndARefundIsNoCancellation(t *testing.T) {
	w := sqliteWorld(t)
	woo := vendors.WooCommerce{}
	w.apply(tillShop("woocommerce") + mailRules(`id: all, events: ["*"]`))
	w.start()
	sale := woo.Sale(1, tillSecret, w.clock.Now())
	update := func(minute, status string, more ...string) {
		w.ringUpEdited(woo, sale.With("X-WC-Webhook-Topic", "order.updated"),
			append(more, "on-hold", status, `"date_modified_gmt":"2026-03-10T09:00`, `"date_modified_gmt":"2026-03-10T09:`+minute)...)
	}
	w.ringUp(sale)
	update("02", "completed")
	update("01", "cancelled") // older than what is known
	update("03", "refunded", `"refunds":[]`, `"refunds":[{"id":9,"total":"-1210.50"}]`)
	update("04", "refunded", `"refunds":[]`, `"refunds":[{"id":9,"total":"-1210.50"}]`)
	equal(t, "titles", w.mailedTitles(), []string{
		"New order 1 for CZK 1,210.50", "Order 1 for CZK 1,210.50 is paid", "Order 1 has a new status: completed",
		"Order 1 has a new status: refunded", "Refund: CZK 1,210.50 for order 1",
	})
}

func TestShopifysEventsComeFromTheSignedBodyWithExactIDs(t *testing.T) {
	const id = 820982911946154508
	w := sqliteWorld(t)
	shopify := vendors.Shopify{}
	w.apply(tillShop("shopify") + mailRules(`id: some, events: [order.created, order.paid, order.cancelled]`))
	w.start()
	sale := shopify.Sale(id, tillSecret, w.clock.Now())
	w.ringUpEdited(shopify, sale, `"test":false`, `"test":true`)
	contains(t, w.latestMail(), "[TEST] New order #820982911946154508", "/admin/orders/820982911946154508")

	for _, topic := range []string{"orders/paid", "orders/cancelled"} {
		w.ringUpEdited(shopify, sale.With("X-Shopify-Topic", topic))
	}
	equal(t, "for topics that the body does not bear out", len(w.mailedTitles()), 1)
	w.ringUpEdited(shopify, sale.With("X-Shopify-Topic", "orders/updated"), `"financial_status":"pending"`, `"financial_status":"paid"`)
	equal(t, "announced", w.announcements(), []string{"order.created #820982911946154508", "order.paid #820982911946154508"})
}
