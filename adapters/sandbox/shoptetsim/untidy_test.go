package shoptetsim_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
)

func TestAnOrderKeepsItsGUIDAndNotItsCode(t *testing.T) {
	f := newFixture(t)
	first := f.shop.PlaceOrder()
	f.shop.Renumber(first.Code, "R-1")
	second := f.shop.Place(shoptetsim.Order{Code: first.Code})
	f.want(f.api("GET", "/api/orders/R-1", ""), 200, first.GUID)
	f.want(f.api("GET", "/api/orders/"+first.Code, ""), 200, second.GUID)
	f.want(f.api("GET", "/api/orders?orderCodes=R-1,none", ""), 200, `"totalCount":1`)

	f.shop.DeleteOrder(first.Code)
	f.shop.Place(shoptetsim.Order{Code: first.Code, NoGUID: true})
	f.want(f.api("GET", "/api/orders/"+first.Code, ""), 200, `"guid":null`)
	f.want(f.api("GET", "/api/orders", ""), 200, `"totalCount":2`)
}

func TestPaidIsNullUnlessItWasMarked(t *testing.T) {
	f := newFixture(t)
	code := f.shop.PlaceOrder().Code
	wantPaid := func(value string) {
		t.Helper()
		f.want(f.api("GET", "/api/orders/"+code, ""), 200, `"paid":`+value)
	}
	wantPaid("null")
	f.shop.Pay(code)
	wantPaid("true")
	f.shop.Edit(code, func(order *shoptetsim.Order) { order.Paid = false })
	wantPaid("false")
	f.shop.Unpay(code)
	wantPaid("null")
}

func TestEachShapeSpoilsOneAnswer(t *testing.T) {
	f := newFixture(t)
	code := f.shop.PlaceOrder().Code
	f.shop.Pay(code)
	ask := func(shape shoptetsim.Shape) answer {
		f.shop.Fail(shoptetsim.Failure{Shape: shape, Times: 1})
		return f.api("GET", "/api/orders/"+code, "")
	}
	f.want(ask(shoptetsim.HTMLPage), 200, "<html>")
	f.want(ask(shoptetsim.Redirect), 200, "<html>") // this client follows it
	f.want(ask(shoptetsim.Stale), 200, `"paid":null`)
	equal(t, ask(shoptetsim.EmptyBody).body, "")
	cut := ask(shoptetsim.CutJSON).body
	equal(t, []bool{strings.HasPrefix(cut, `{"data":`), json.Valid([]byte(cut))}, []bool{true, false})
	f.want(f.api("GET", "/api/orders/"+code, ""), 200, `"paid":true`)
}

func TestHeldWebhooksWaitAndUndeliverableOnesReachOnlyTheHistory(t *testing.T) {
	f := newFixture(t)
	received := make(chan string, 10)
	f.shop.Register("order:create", f.receiver(func(_ http.ResponseWriter, r *http.Request) {
		var body struct{ EventInstance string }
		_ = json.NewDecoder(r.Body).Decode(&body)
		received <- body.EventInstance
	}))
	held, dropped := f.shop.PlaceOrder(shoptetsim.Held), f.shop.PlaceOrder(shoptetsim.Undeliverable)
	f.advance(time.Hour)
	f.shop.DeliverDue()
	equal(t, len(received), 0)
	f.shop.Release()
	equal(t, <-received, held.Code)
	f.want(f.api("GET", "/api/webhooks/notifications?status=failed", ""), 200, dropped.Code)
}
