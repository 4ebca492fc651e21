package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
	"notify/domain"
)

// BenchmarkOneShop shows how all that reads or erases a shop's past grows with its orders.
// They are Shopify's, unpaid, and a tenth of their messages are dead letters.
func BenchmarkOneShop(b *testing.B) { eachEngineAndSize(b, []int{1000, 10_000}, benchmarkOneShop) }

const benchmarkedShop = "shop: kavarna\nlanguage: en\nsources:\n" + storeSource + `
destinations:
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: owner, type: email, to: [` + ownersMailbox + `]}
rules:
  - {id: new-orders, events: [order.created], to: [erp]}
  - {id: unpaid, template: unpaid-list, to: [owner]}
`

const regularBuyer = "regular@example.com"

// benchmarkedSale returns an order, and its buyer's address. Every tenth is the regularBuyer's.
func (w *world) benchmarkedSale(id int) (request vendors.Request, email string) {
	request = vendors.Shopify{}.FullSale(int64(id), 1+id%3, redactingSecret, w.clock.Now())
	_, rest, _ := strings.Cut(string(request.Body), `"contact_email":"`)
	email, _, _ = strings.Cut(rest, `"`)
	own := fmt.Sprint(id, email)
	if id%10 == 0 {
		own = regularBuyer
	}
	request.Body = bytes.ReplaceAll(request.Body, []byte(email), []byte(own))
	return vendors.Shopify{}.Repeat(request, redactingSecret, w.clock.Now()), own
}

func (w *world) fillShop(orders int) {
	const eachMinute = 250
	for first := 1; first <= orders; first += eachMinute {
		var selling errgroup.Group
		selling.SetLimit(32)
		for id := first; id < first+eachMinute; id++ {
			selling.Go(func() error {
				request, _ := w.benchmarkedSale(id)
				_, err := w.server.use.webhooks.Receiver.Receive(w.ctx, "kavarna", "store", sources.Request(request))
				return err
			})
		}
		must(0, selling.Wait())(w.t)
		w.advance(time.Minute)
	}
}

func benchmarkOneShop(b *testing.B, w *world, orders int) {
	erp := w.useChoosyReceiver()
	w.apply(benchmarkedShop)
	w.start()
	w.fillShop(orders)
	erp.mended.Store(true)

	step(b, "list by mail", func() { w.advance(domain.Day) })
	owner, program := w.signInTo("kavarna"), w.apiFor("kavarna")
	page := func(name, path string) {
		step(b, "page "+name, func() { equal(b, "status", owner.get(consoleBase+path).status, http.StatusOK) })
	}
	call := func(name, method, path, body string) {
		step(b, "api "+name, func() { equal(b, "status", program.call(method, path, body).page.status, http.StatusOK) })
	}
	command := func(name string, args ...string) { step(b, name, func() { w.run(args...) }) }

	if list := regexp.MustCompile(`/lists/\d+`).FindString(fmt.Sprint(w.received(ownersMailbox))); list != "" {
		page("list", list)
		page("list.csv", list+"/csv")
	}
	page("overview", "")
	page("activity", "/activity")
	page("unsent", "/activity?status=unsent")
	page("search", "/activity?q=777")
	page("activity.csv", "/activity.csv")
	page("rule", "/rules/new-orders")
	page("list rule", "/rules/unpaid")
	call("overview", "GET", "/overview", "")
	call("search", "GET", "/search?q=777", "")
	call("log", "GET", "/log", "")
	call("deliveries", "GET", "/deliveries", "")
	call("backtest", "POST", "/rules/backtest", `{"template":"big-order"}`)
	for _, line := range []string{"log", "log --order 777", "deliveries", "export kavarna"} {
		command(line, strings.Fields(line)...)
	}
	command("backtest", "backtest", w.file(benchmarkedShop+"  - {id: big, template: big-order, to: [owner]}\n"))

	_, buyer := w.benchmarkedSale(771)
	_, another := w.benchmarkedSale(772)
	command("export a buyer", "export", "kavarna", "--customer", buyer)
	// Each of its words is in every order.
	command("export a stranger", "export", "kavarna", "--customer", "name@shop.com")
	command("export a tenth", "export", "kavarna", "--customer", regularBuyer)
	call("export a buyer", "POST", "/customers/export", `{"email": "`+buyer+`"}`)
	step(b, "page find a buyer", func() {
		owner.post(consoleBase+"/settings/privacy", url.Values{"email": {buyer}}).want(http.StatusOK)
	})
	command("replay", "replay", "--shop", "kavarna")
	w.settle()
	command("erase a buyer", "erase", "--shop", "kavarna", "--customer", buyer)
	call("erase a buyer", "POST", "/customers/erase", `{"email": "`+another+`"}`)
	command("erase a tenth", "erase", "--shop", "kavarna", "--customer", regularBuyer)
	w.advance(time.Hour)

	step(b, "retention", func() {
		w.apply("retention: 1d\n" + strings.Replace(benchmarkedShop, "unpaid-list,", "unpaid-list, enabled: false,", 1))
		w.advance(time.Hour)
	})
	command("erase --whole-shop", "erase", "--shop", "kavarna", "--whole-shop")
}
