package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shopifysim"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/stripesim"
	"notify/adapters/sandbox/vendors"
	"notify/adapters/sandbox/woosim"
	"notify/domain"
)

// apiTypes are the sources that have an API. In these tests a source's id is its type.
var apiTypes = []string{"shoptet", "woocommerce", "shopify", "stripe"}

// simulate starts a shop system and points Notify at it. Call it before the server starts.
func (w *world) simulate(sourceType string) (system vendors.Simulator) {
	switch sourceType {
	case "shoptet":
		system = shoptetSimulator{w.shop}
	case "woocommerce":
		system = must(woosim.Start(woosim.Config{Clock: w.clock.Now}))(w.t)
	case "shopify":
		system = must(shopifysim.Start(shopifysim.Config{Clock: w.clock.Now}))(w.t)
		w.settings.ShopifyAPIURL = system.APIURL()
	case "stripe":
		system = must(stripesim.Start(stripesim.Config{Clock: w.clock.Now}))(w.t)
		w.settings.StripeAPIURL = system.APIURL()
	}
	w.t.Cleanup(func() {
		equal(w.t, "the requests that "+sourceType+" does not allow", system.Mistakes(), nil)
		system.Close()
	})
	return system
}

func eachAPI(t *testing.T, test func(t *testing.T, w *world, system vendors.Simulator)) {
	t.Parallel()
	for _, sourceType := range apiTypes {
		t.Run(sourceType, func(t *testing.T) {
			w := sqliteWorld(t)
			test(t, w, w.simulate(sourceType))
		})
	}
}

// shopWith is a shop file whose http destination hears of all money and orders.
func shopWith(systems ...vendors.Simulator) string {
	var sources []string
	for _, system := range systems {
		sources = append(sources, strings.TrimPrefix(strings.TrimSpace(system.Source(system.Traits().Type)), "- "))
	}
	return fmt.Sprintf(`
shop: kavarna
language: en
timezone: UTC
owners: [owner@example.com]
sources: [%s]
destinations:
  - {id: erp, type: http, url: "${HTTP_erp}", secret: %s}
rules:
  - {id: all, events: [order.created, order.paid, order.cancelled, payment.recorded, refund.recorded], to: [erp]}
`, strings.Join(sources, ", "), erpSecret)
}

// flow has the shop systems deliver what is due, and gives Notify a minute for what follows.
func (w *world) flow(systems ...vendors.Simulator) {
	w.t.Helper()
	for _, wait := range []time.Duration{0, 10 * time.Second, 10 * time.Second, 40 * time.Second} {
		w.clock.Advance(wait)
		for _, system := range systems {
			system.Deliver(w.ctx)
		}
		w.settle()
	}
}

// heardByERP counts what has arrived there.
func (w *world) heardByERP() map[string]int {
	heard, delivered := map[string]int{}, withoutNotices(w.deliveries("--status", "delivered"))
	for _, delivery := range delivered {
		heard[newsOf(domain.EventName(delivery.Event), delivery.Subject)]++
	}
	equal(w.t, "requests to the destination", len(w.received("erp")), len(delivered))
	return heard
}

// newsOf leaves a refund's number out, since Stripe's do not name their sale.
func newsOf(event domain.EventName, number string) string {
	if event == domain.RefundRecorded {
		return string(event)
	}
	return string(event) + " " + number
}

// shoptetSimulator gives Shoptet's the shape of the others.
type shoptetSimulator struct{ shop *shoptetsim.Shop }

func (shoptetSimulator) Traits() vendors.Traits {
	return vendors.Traits{Type: "shoptet", Event: domain.OrderCreated}
}

func (s shoptetSimulator) Source(id string) string {
	return fmt.Sprintf("{id: %s, type: shoptet, private_token: %q}", id, s.shop.PrivateToken())
}

func (s shoptetSimulator) Pay(number string) bool {
	s.shop.Pay(number)
	return true
}

func (s shoptetSimulator) Cancel(number string) bool {
	s.shop.Cancel(number)
	return true
}

func (s shoptetSimulator) SetDown(down bool) {
	if s.shop.Fix(); down {
		s.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})
	}
}

func (s shoptetSimulator) Sell() string            { return s.shop.PlaceOrder().Code }
func (s shoptetSimulator) Deliver(context.Context) { s.shop.DeliverDue() }
func (s shoptetSimulator) DisableWebhooks()        { s.shop.DropRegistrations(s.shop.RegisteredEvents()...) }
func (s shoptetSimulator) WorkingWebhooks() int    { return len(s.shop.Registrations()) }
func (s shoptetSimulator) Calls() int              { return s.shop.Stats().Requests }
func (shoptetSimulator) Refund(string) bool        { return false }
func (shoptetSimulator) APIURL() string            { return "" }
func (shoptetSimulator) Mistakes() []string        { return nil }
func (shoptetSimulator) Close()                    {}
