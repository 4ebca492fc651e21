package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

// withReadyRule starts a Shoptet shop that mails its owner by one ready rule.
func withReadyRule(t *testing.T, keys string) *world {
	t.Helper()
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules("id: ready, template: "+keys))
	w.start()
	return w
}

// after lets time pass, with all that was due before and after it done.
func (w *world) after(span time.Duration) []string {
	w.t.Helper()
	w.settle()
	w.advance(span)
	return w.mailedTitles()
}

func TestReadyRulesPickTheirNewOrders(t *testing.T) {
	type order = shoptetsim.Order
	onDelivery := func(email, currency string, price int64) func(*order) {
		return func(o *order) {
			o.Customer.Email, o.Currency, o.PaymentMethod, o.Items[0].UnitPrice = email, currency, "Dobírkou", price
		}
	}
	usual := func(*order) {}
	for keys, c := range map[string]struct {
		// Only the last order is to be announced.
		orders []func(*order)
		want   []string
	}{
		"first-order": {[]func(*order){
			func(o *order) { o.Customer.Email = "" }, usual,
		}, []string{"A customer's first order", "Jana"}},
		"risky-cash-on-delivery": {[]func(*order){
			func(o *order) { o.Items[0].UnitPrice = 900000 }, onDelivery("jana@example.com", "CZK", 900000),
			onDelivery("", "CZK", 900000), onDelivery("small@example.com", "CZK", 10000), onDelivery("new@example.com", "EUR", 10000),
		}, []string{"Large cash on delivery", "€399.00", "new@example.com"}},
		"business-order": {[]func(*order){
			usual, func(o *order) { o.Customer.CompanyID = "01234567" },
		}, []string{"Business order", "01234567"}},
		"coupon-used": {[]func(*order){
			usual, func(o *order) { o.Coupon, o.Discount = "ZIMA", 100 },
		}, []string{"with a coupon", "ZIMA"}},
		"coupon-used, params: {coupon: leto10}": {[]func(*order){
			func(o *order) { o.Coupon, o.Discount = "ZIMA", 100 }, func(o *order) { o.Coupon, o.Discount = "Slevový kupón LÉTO10", 100 },
		}, []string{"LÉTO10"}},
		"foreign-order": {[]func(*order){
			usual, func(o *order) { o.Customer.Country, o.Delivery = "DE", shoptetsim.Customer{Street: "Dlouhá 1"} },
			func(o *order) { o.Delivery = shoptetsim.Customer{Street: "Hlavná 1", Country: "SK"} },
		}, []string{"goes abroad: SK"}},
		"supplier-items, params: {supplier: mlynky riha}": {[]func(*order){
			usual, func(o *order) { *o = sharedOrder() },
		}, []string{"for CZK 7,777.00", "1× Grinder (GRI-1)", "Jana Nováková, Mostecká 12, Kolín, CZ", "+420601222333"}},
	} {
		t.Run(keys, func(t *testing.T) {
			w := withReadyRule(t, keys)
			var last string
			for _, change := range c.orders {
				placed := janasOrder()
				change(&placed)
				last = w.shop.Place(placed).Code
				w.after(time.Minute)
			}
			contains(t, only(t, w.received(ownersMailbox)).Text, append(c.want, last)...)
		})
	}
}

func TestOnlyAnOrderThatIsKnownToBeTheFirstIsCalledSo(t *testing.T) {
	w := withReadyRule(t, "first-order")
	first := w.shop.Place(janasOrder()).Code
	w.after(time.Minute)
	w.shop.Place(janasOrder())
	w.after(time.Minute)
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderLists, Status: http.StatusInternalServerError})
	w.shop.PlaceOrder()
	w.pass(20*time.Second, 5*time.Second)
	equal(t, "orders", len(w.entries("event.raised")), 3)
	contains(t, only(t, w.mailedTitles()), first)
}

func TestAStuckOrderIsCountedFromItsLastChange(t *testing.T) {
	w := withReadyRule(t, "stuck-order, params: {status: nevyrizena, after: 10h}")
	place := func(status shoptetsim.Status) string {
		order := janasOrder()
		order.Status = status
		return w.shop.Place(order).Code
	}
	never, back, gone, entered := place(shoptetsim.StatusNew), place(shoptetsim.StatusNew), place(shoptetsim.StatusNew), place(shoptetsim.StatusProcessing)
	w.after(2 * time.Hour)
	w.shop.Touch(never)
	w.shop.SetStatus(back, shoptetsim.StatusProcessing)
	w.shop.SetStatus(gone, shoptetsim.StatusDone)
	w.shop.SetStatus(entered, shoptetsim.StatusNew)
	w.after(2 * time.Hour)
	w.shop.SetStatus(back, shoptetsim.StatusNew)

	stuck := func(code string) string {
		return "Order " + code + " for CZK 1,210.50 has been “Nevyřízená” for 10 hours"
	}
	equal(t, "after 9 hours", w.after(5*time.Hour), nil)
	equal(t, "after 10", w.after(time.Hour), []string{stuck(never)})
	equal(t, "after 12", w.after(2*time.Hour), []string{stuck(never), stuck(entered)})
	w.after(2 * time.Hour)
	equal(t, "in the end", w.after(domain.Day), []string{stuck(never), stuck(entered), stuck(back)})
}

func TestAStuckOrderIsFoundFromWebhooksAlone(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("woocommerce") + mailRules("id: stuck, template: stuck-order, params: {status: on-hold}"))
	w.start()
	w.sellAtTill(7001)
	w.sellAtTill(7002)()
	equal(t, "after 47 hours", w.after(47*time.Hour), nil)
	contains(t, only(t, w.after(time.Hour)), "7001", "for 2 days")
}

func TestAnInvoiceIsOverdueAfterItsOwnDueDate(t *testing.T) {
	w := withReadyRule(t, "overdue-invoice")
	order, issued := w.shop.Place(janasOrder()).Code, w.clock.Now()
	unpaid, paid, extended := w.shop.IssueInvoice(order), w.shop.IssueInvoice(order), w.shop.IssueInvoice(order)
	w.after(time.Hour)
	w.shop.EditInvoice(paid, "paid", true)
	w.shop.EditInvoice(extended, "dueDate", issued.AddDate(0, 0, 40).Format(time.DateOnly))
	w.restart()

	equal(t, "on the due day", w.after(14*domain.Day), nil)
	contains(t, only(t, w.after(domain.Day)), "Invoice "+unpaid+" for CZK 1,210.50 is overdue")
	equal(t, "on the later due day", len(w.after(25*domain.Day)), 1)
	contains(t, strings.Join(w.after(domain.Day), "\n"), "Invoice "+extended)
	equal(t, "in the end", len(w.after(domain.Day)), 2)
}

func TestAParcelIsNotCollectedIfItStillWaitsNow(t *testing.T) {
	w := withReadyRule(t, "parcel-not-collected")
	order := w.shop.Place(janasOrder()).Code
	waiting, collected := w.shop.Ship(order), w.shop.Ship(w.shop.PlaceOrder().Code)
	for _, status := range []string{"in_transit", "ready_for_pickup"} {
		w.after(domain.Day)
		w.shop.SetShipmentStatus(waiting, status)
		w.shop.SetShipmentStatus(collected, status)
	}
	w.after(domain.Day)
	w.shop.SetShipmentStatus(collected, "delivered", shoptetsim.Silently)
	equal(t, "after 71 hours", w.after(47*time.Hour), nil)
	equal(t, "after 72", w.after(time.Hour), []string{"Parcel for order " + order + " has not been collected for 3 days"})
	contains(t, w.latestMail(), "jana@example.com")
	equal(t, "in the end", len(w.after(4*domain.Day)), 1)
}
