package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shopifysim"
)

// shopifyWorld is a world with a Shopify shop.
type shopifyWorld struct {
	*world
	shopify *shopifysim.Server
	// read is how many messages have been looked at.
	read int
}

const shopifyByHand = "{id: store, type: shopify, domain: " + shopifysim.Domain + ", secret: " + shopifysim.AdminSecret + "}"

func newShopifyWorld(t *testing.T) *shopifyWorld {
	w := &shopifyWorld{world: sqliteWorld(t)}
	w.shopify = must(shopifysim.Start(shopifysim.Config{Clock: w.clock.Now}))(t)
	t.Cleanup(func() {
		w.stop()
		w.shopify.Close()
		if mistakes := w.shopify.Mistakes(); len(mistakes) > 0 {
			t.Errorf("Shopify was asked what it does not allow: %q", mistakes)
		}
	})
	w.settings.ShopifyAPIURL = w.shopify.APIURL()
	w.start()
	return w
}

// connect applies a shop with the source, and a rule to Slack for each of the flow mappings' insides.
func (w *shopifyWorld) connect(source string, rules ...string) {
	w.t.Helper()
	file := "shop: kavarna\nlanguage: en\nsources: [" + source + "]\ndestinations: [{id: sales, type: slack, url: \"${SLACK_sales}\"}]\nrules:\n"
	for _, rule := range rules {
		file += "  - {" + rule + ", to: [sales]}\n"
	}
	w.apply(file)
	w.pass(10*time.Second, 2*time.Second)
}

func (w *shopifyWorld) webhookURL() string { return w.publicURL + "/webhooks/kavarna/store" }

// deliver sends what Shopify has waiting, and lets ten seconds pass.
func (w *shopifyWorld) deliver() {
	w.shopify.Deliver(w.ctx)
	w.pass(10*time.Second, 2*time.Second)
}

// outage loses the webhooks of all that happens, and the subscriptions.
func (w *shopifyWorld) outage(happen func()) {
	w.stop()
	w.clock.Advance(time.Hour)
	happen()
	w.clock.Advance(2 * 24 * time.Hour)
	w.shopify.DisableWebhooks()
	w.start()
	w.pass(20*time.Second, 2*time.Second)
}

// expect takes the messages that have come since it was last called, in any order. Each is
// described by texts that it must have, with " & " between them.
func (w *shopifyWorld) expect(want ...string) {
	w.t.Helper()
	w.drain()
	var left []string
	all := w.news("sales")
	for _, message := range all[w.read:] {
		left = append(left, string(message.Body))
	}
	w.read = len(all)
	for _, description := range want {
		i := slices.IndexFunc(left, func(body string) bool {
			return !slices.ContainsFunc(strings.Split(description, " & "), func(text string) bool { return !strings.Contains(body, text) })
		})
		if i < 0 {
			w.t.Errorf("no message has %q", description)
			continue
		}
		left = slices.Delete(left, i, i+1)
	}
	if len(left) > 0 {
		w.t.Errorf("unexpected messages: %.600q", left)
	}
}

const (
	shopifyOrderRule    = `id: orders, events: [order.created, order.paid, order.cancelled], message: {title: "{{ event.name }} {{ order.number }}", body: "{{ order.customer.name }}"}`
	shopifyRefundRule   = `id: refunds, events: [refund.recorded], message: {title: "refund {{ refund.order_number }} {{ refund.currency }}"}`
	shopifyShipmentRule = `id: parcels, events: [shipment.created, shipment.updated, shipment.failed], message: {title: "{{ event.name }} {{ shipment.order_number }}", body: "{{ shipment.status }}"}`
	shopifyCustomerRule = `id: customers, events: [customer.created], message: {title: "customer {{ customer.email }}"}`
	shopifyProductRule  = `id: products, events: [product.created, product.updated], message: {title: "{{ event.name }} {{ product.name }}"}`
	shopifyStockRule    = `id: stock, events: [stock.low, stock.sold_out, stock.replenished], message: {title: "{{ event.name }} {{ stock.name }}: {{ stock.quantity }} of {{ stock.minimum }}"}`
)

var shopifyRules = []string{shopifyOrderRule, shopifyRefundRule, shopifyShipmentRule, shopifyCustomerRule, shopifyProductRule}

// trade makes each of shopifyRules fire, and returns the messages that must follow.
func (w *shopifyWorld) trade(name string) []string {
	s := w.shopify
	order := s.Place(shopifysim.Sale{Email: name + "@example.com"})
	s.AddProduct(name, "Mug")
	w.clock.Advance(time.Minute)
	s.Pay(order)
	s.Ship(order)
	w.clock.Advance(time.Minute)
	s.Track(order, "failure")
	s.Refund(order)
	s.Rename(name, "Mug "+name)
	return []string{
		"order.created " + order + " & Jana Nováková", "order.paid " + order, "refund " + order + " EUR", "customer " + name,
		"shipment.created " + order, "shipment.updated " + order + " & failed", "shipment.failed " + order, "product.created Mug", "product.updated Mug " + name,
	}
}

func TestShopifyAnnouncesEachEventOnceWhetherItIsSentOrListed(t *testing.T) {
	w := newShopifyWorld(t)
	w.trade("history")
	w.advance(time.Hour)
	w.connect(w.shopify.Source("store"), shopifyRules...)
	w.expect()

	want := w.trade("sent")
	w.deliver()
	w.pass(time.Hour, 15*time.Minute)
	w.expect(want...)
	if recovered := w.entries("webhook.recovered"); len(recovered) > 0 {
		t.Errorf("what had come was recovered too: %+v", recovered)
	}

	topics := w.shopify.Topics()
	w.outage(func() { want = w.trade("listed") })
	w.expect(want...)
	if diff := cmp.Diff(topics, w.shopify.Topics()); diff != "" {
		t.Errorf("the subscriptions were not made again:\n%s", diff)
	}

	// Shopify's retries may come after the list has been read.
	want = w.trade("late")
	w.pass(20*time.Minute, 5*time.Minute)
	w.pass(10*time.Second, 2*time.Second)
	w.expect(want...)
	w.deliver()
	w.expect()
}

func TestShopifysHandMadeWebhooksWorkAloneAndDoubleNothingBesideTheApps(t *testing.T) {
	w := newShopifyWorld(t)
	w.shopify.AddByHand(w.webhookURL(), strings.Fields(`orders/create orders/updated orders/paid refunds/create customers/create
		products/create products/update fulfillments/create fulfillments/update collections/create`)...)
	rules := append([]string{`id: own, events: [shopify/products/create], message: {title: "its own event"}`}, shopifyRules...)
	w.connect(shopifyByHand, rules...)
	want := w.trade("alone")
	w.deliver()
	w.expect(append(want, "its own event")...)
	if calls := w.shopify.Calls(); calls != 0 {
		t.Errorf("a source with only a secret made %d calls", calls)
	}

	w.connect(w.shopify.Source("store"), rules...)
	w.expect()
	want = w.trade("doubled")
	w.deliver()
	w.pass(time.Hour, 15*time.Minute)
	w.expect(append(want, "its own event")...)
}

func TestShopifysStockIsTheTotalOfItsLocationsAndIsAnnouncedOnceForEachCrossing(t *testing.T) {
	w := newShopifyWorld(t)
	s := w.shopify
	s.AddProduct("MUG", "Mug", 4, 20)
	s.AddProduct("TEA", "Tea", 2)
	s.AddProduct("JAR", "Jar", 30)
	s.AddProduct("CARD", "Gift card")
	w.connect(strings.Replace(s.Source("store"), "}", ", low_stock: 3}", 1), shopifyStockRule)
	for _, step := range []struct {
		sku                 string
		location, available int
		want                []string
	}{
		{"TEA", 0, 1, nil}, // it was low before
		{"MUG", 0, 0, nil},
		{"MUG", 1, 3, []string{"stock.low Mug: 3 of 3"}},
		{"MUG", 1, 2, nil},
		{"MUG", 1, 0, []string{"stock.sold & Mug: 0"}},
		{"MUG", 0, 9, []string{"stock.replenished Mug: 9"}},
		{"MUG", 0, 1, []string{"stock.low Mug: 1"}},
	} {
		s.SetStock(step.sku, step.location, step.available)
		w.deliver()
		w.expect(step.want...)
	}
	w.outage(func() { s.SetStock("JAR", 0, 2) })
	w.expect("stock.low Jar: 2")
}

func TestShopifysRemindersAreJudgedOnWhatIsSoNow(t *testing.T) {
	w := newShopifyWorld(t)
	s := w.shopify
	w.connect(s.Source("store"), `id: unpaid, template: unpaid-order, params: {after: 6h}`, `id: parcel, template: parcel-not-collected, params: {after: 6h}`)
	unpaid, deleted, waiting, collected := s.Sell(), s.Sell(), s.Sell(), s.Sell()
	for _, order := range []string{waiting, collected} {
		s.Ship(order)
		s.Track(order, "ready_for_pickup")
	}
	w.deliver()
	s.Delete(deleted)
	s.Pay(waiting)
	s.Pay(collected)
	s.Track(collected, "delivered")
	s.Take()
	w.pass(7*time.Hour, time.Hour)
	w.expect(unpaid+" & unpaid", "has not been collected & Jana Nováková")
}

func TestShopifysFirstOrderIsKnownHoweverLateItIsRead(t *testing.T) {
	w := newShopifyWorld(t)
	w.connect(w.shopify.Source("store"), `id: count, events: [order.created], message: {title: "{{ order.number }} is no. {{ order.customer.order_count }}"}`)
	first, second := w.shopify.Place(shopifysim.Sale{Email: "eva@example.com"}), w.shopify.Place(shopifysim.Sale{Email: "eva@example.com"})
	w.deliver()
	w.expect(first+" is no. 1", second+" is no. 2")
}

func TestAShopifyOrderIsAnnouncedWithoutProtectedDataAndTheOwnerIsTold(t *testing.T) {
	w := newShopifyWorld(t)
	w.shopify.SetProtection(shopifysim.OrdersOnly)
	w.connect(w.shopify.Source("store"), shopifyOrderRule)
	var order string
	w.outage(func() { order = w.shopify.Sell() })
	w.expect("order.created " + order)
	w.pass(time.Hour, 15*time.Minute)
	if !slices.ContainsFunc(w.notices("sales"), func(notice inbox.Received) bool {
		return strings.Contains(string(notice.Body), "protected customer data")
	}) {
		t.Errorf("no notice names the access: %s", w.try("doctor").stdout)
	}
	if report := w.try("doctor").stdout; !strings.Contains(report, "protected customer data") {
		t.Errorf("the doctor does not name the access:\n%s", report)
	}

	w.shopify.SetProtection(shopifysim.OrdersAndContacts)
	w.pass(time.Hour, 15*time.Minute)
	if report := w.try("doctor").stdout; strings.Contains(report, "protected") {
		t.Errorf("the access was granted, but:\n%s", report)
	}
}

func TestAnotherShopifyDomainNeedsTheCredentialsAgainButNotTheSecret(t *testing.T) {
	w := newShopifyWorld(t)
	w.connect(shopifyByHand, shopifyOrderRule)
	w.connect("{id: store, type: shopify, domain: other.myshopify.com}", shopifyOrderRule)
	w.connect(w.shopify.Source("store"), shopifyOrderRule)
	moved := w.try("apply", w.file("shop: kavarna\nsources: [{id: store, type: shopify, domain: other.myshopify.com, client_id: "+shopifysim.ClientID+"}]\n"))
	if moved.status == 0 || !strings.Contains(moved.stdout+moved.stderr, "client_secret") {
		t.Errorf("the client secret followed to another domain: %+v", moved)
	}
}

func TestWhatAnotherShopifyShopHadBeforeIsNoNews(t *testing.T) {
	w := newShopifyWorld(t)
	w.connect(strings.Replace(w.shopify.Source("store"), shopifysim.Domain, "other.myshopify.com", 1), shopifyOrderRule)
	w.shopify.Sell()
	w.shopify.Take()
	w.advance(time.Minute)
	w.connect(w.shopify.Source("store"), shopifyOrderRule)
	order := w.shopify.Sell()
	w.deliver()
	w.pass(30*time.Minute, 15*time.Minute)
	w.expect("order.created " + order)
}

func TestAnIdleShopifyShopCostsFewCallsAndNoEntry(t *testing.T) {
	w := newShopifyWorld(t)
	w.connect(w.shopify.Source("store"), shopifyOrderRule, shopifyRefundRule)
	calls, entries := w.shopify.Calls(), len(w.entries())
	w.pass(3*time.Hour, 15*time.Minute)
	// Two in each quarter of an hour, and one more each hour.
	if calls, entries = w.shopify.Calls()-calls, len(w.entries())-entries; calls != 27 || entries != 0 {
		t.Errorf("three hours took %d calls and %d entries", calls, entries)
	}
}
