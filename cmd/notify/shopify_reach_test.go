package main

import (
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shopifysim"
	"notify/domain"
)

func TestShopifyIsCaughtUpWithFromItsListOfOrdersAlone(t *testing.T) {
	w := newShopifyWorld(t)
	w.shopify.IgnoreFields("shop", "shopLocales", "currentAppInstallation", "order", "customers", "products", "productVariants")
	w.connect(w.shopify.Source("store"), shopifyOrderRule, shopifyRefundRule, shopifyCustomerRule, shopifyProductRule, shopifyStockRule)
	var order string
	w.outage(func() {
		w.shopify.Sell()
		order = w.shopify.Place(shopifysim.Sale{Lines: 12})
		w.shopify.Pay(order)
		w.shopify.Refund(order)
	})
	w.expect("order.created #1001", "order.created "+order+" & Jana Nováková", "order.paid "+order, "refund "+order)
	order = w.shopify.Sell()
	w.deliver()
	w.expect("order.created "+order, "customer ")
	for _, entry := range w.entries("source.checked") {
		if !strings.Contains(entry.Summary, "is connected") {
			t.Errorf("the source was in trouble: %s", entry.Summary)
		}
	}
}

func TestAnOrderThatShopifyHidesForItsAgeIsNotTakenForDeleted(t *testing.T) {
	w := newShopifyWorld(t)
	w.shopify.SetScopes("read_orders")
	w.connect(w.shopify.Source("store"), `id: unsent, events: [order.paid], wait: 7d, when: 'order.status == "paid"'`)
	unsent, sent := w.shopify.Sell(), w.shopify.Sell()
	w.deliver()
	w.outage(func() { w.clock.Advance(55 * domain.Day) })
	w.shopify.Pay(unsent)
	w.shopify.Pay(sent)
	w.deliver()
	w.shopify.Ship(sent)
	w.deliver()
	w.outage(func() { w.clock.Advance(6 * domain.Day) })
	w.pass(time.Minute, 10*time.Second)
	w.expect(unsent + " & could not")
}

func TestShopifysClientIDMayComeFromAVariable(t *testing.T) {
	w := newShopifyWorld(t)
	w.variables["SHOPIFY_CLIENT_ID"] = shopifysim.ClientID
	w.connect(strings.Replace(w.shopify.Source("store"), shopifysim.ClientID, `"${SHOPIFY_CLIENT_ID}"`, 1), shopifyOrderRule)
	order := w.shopify.Sell()
	w.deliver()
	w.expect("order.created " + order)
}
