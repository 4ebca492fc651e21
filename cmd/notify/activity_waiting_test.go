package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
)

func (c *webClient) activity(query string) webPage {
	c.w.t.Helper()
	return c.get(consoleBase + "/activity?lang=en&" + query).want(http.StatusOK)
}

func (c *webClient) search(typed string) webPage {
	c.w.t.Helper()
	return c.activity("q=" + url.QueryEscape(typed))
}

func TestAnOrderThatWaitsForItsAPISaysWhySinceWhenAndUntilWhen(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusServiceUnavailable})
		single := w.shop.PlaceOrder().Code
		mass := []string{w.shop.PlaceOrder(shoptetsim.Silently).Code, w.shop.PlaceOrder(shoptetsim.Silently).Code}
		w.shop.Emit("order:massCreate", mass)
		w.pass(40*time.Minute, 10*time.Minute)

		const why = "It waits for the API of “eshop”"
		api := w.apiFor("kavarna")
		for _, code := range append(mass, single) {
			owner.activity("").want(http.StatusOK, code)
			owner.search(code[4:]).want(http.StatusOK, code, why, "503", "Waiting since today 10:00.", "Next try today 10:").
				follow(eventLink).want(http.StatusOK, "Not processed yet", code+": "+why)
			contains(t, owner.get(consoleBase+"/activity.csv?q="+code).body, code, why)
			contains(t, w.run("log", "--order", code), "webhook.received", why, "503", "Waiting since 2026-03-10T09:00:00Z", "Next try at")
			api.call("GET", "/search?q="+code, "").status(http.StatusOK, why, `"next_at"`)
		}
		lacks(t, owner.search(mass[0]).text(), mass[1])

		w.shop.Fix()
		w.advance(15 * time.Minute)
		w.drain()
		lacks(t, owner.activity("").want(http.StatusOK, "sales · Delivered").text()+w.run("log", "--order", single), "Waiting")
	})
}

func TestAnOrderIsFoundBeforeItsWebhookIsRouted(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + newOrdersToSlack)
		use, store, err := w.program().open(w.ctx, w.settings, true, nil)
		must(0, err)(t)
		defer store.Close()
		sale := vendors.Agovena{}.Sale(1042, agovenaSecret, w.clock.Now())
		must(use.webhooks.Receiver.Receive(w.ctx, "kavarna", "billing", sources.Request{Header: sale.Header, Body: sale.Body}))(t)

		for _, typed := range []string{"ord 1042", "042"} {
			contains(t, w.run("log", "--order", typed), "ORD-1042", "has not been routed yet")
		}
		contains(t, w.run("log", "--order", "ORD-1042", "--json"), `"subject":"ORD-1042"`, `"waiting":"The webhook is stored`)
	})
}

func TestEachOrderOfAnIgnoredMassEventSaysWhyNothingWasSent(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	codes := []string{w.shop.PlaceOrder(shoptetsim.Silently).Code, w.shop.PlaceOrder(shoptetsim.Silently).Code}
	w.apply(strings.Replace(consoleShop, "type: shoptet,", "type: shoptet, enabled: false,", 1))
	webhook := w.shop.Webhook("order:massCreate", codes)
	equal(t, "stored", w.post(shoptetPath, webhook.Header(), webhook.Body).OK, true)
	w.settle()
	for _, code := range codes {
		owner.search(code).want(http.StatusOK, code, "switched off")
		contains(t, w.run("log", "--order", code), "webhook.ignored", "switched off")
	}
}

func TestARecoveredOrderWaitsInSightToo(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	w.advance(time.Minute)
	code := w.shop.PlaceOrder(shoptetsim.Silently).Code
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusServiceUnavailable})
	w.advance(time.Hour)
	w.restart()
	owner.search(code).want(http.StatusOK, "It waits for the API").follow(eventLink).want(http.StatusOK, "Notify found it by asking “eshop”")
	contains(t, w.run("log", "--order", code), "webhook.recovered", "It waits for the API")
}

func TestAMessageBehindOneThatCannotGoYetSaysSo(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(shoptetShop + everythingToERP)
		w.inbox.Script("erp", inbox.Behaviour{Status: http.StatusInternalServerError})
		code := w.shop.PlaceOrder().Code
		w.settle()
		w.shop.Pay(code)
		w.settle()

		const behind = "It waits behind an earlier message"
		owner.search(code).want(http.StatusOK, behind).follow(eventLink).want(http.StatusOK, behind)
		contains(t, w.run("log", "--order", code), behind)
		contains(t, w.run("deliveries", "--status", "queued"), behind)
		w.apiFor("kavarna").call("GET", "/deliveries?status=queued", "").status(http.StatusOK, behind)
		lacks(t, w.run("deliveries", "--status", "retrying,held"), behind)
	})
}

func TestAnOrderShowsItsDigestsFate(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(agovenaShop + `
destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}]
rules: [{id: unpaid, events: [order.created], wait: 10m, digest: 1h, to: [sales]}]
`)
		w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_blocks", Times: 1})
		w.sell(1)
		w.sell(2)
		w.pass(80*time.Minute, 10*time.Minute)
		w.sell(3)
		w.pass(80*time.Minute, 10*time.Minute)

		for _, number := range []string{"ORD-1", "ORD-2"} {
			page := owner.search(number).want(http.StatusOK, "sales · Failed", "It is in the digest of “unpaid”")
			lacks(t, page.text(), "condition", "sales · Delivered")
			page.follow(eventLink).want(http.StatusOK, "It could not be delivered to “sales”", "Send again")
			contains(t, w.run("log", "--order", number), "dead_letter")
		}
		lacks(t, owner.search("ORD-3").want(http.StatusOK, "sales · Delivered").text(), "sales · Failed")
		lacks(t, owner.activity("status=dead_letter").want(http.StatusOK, "ORD-1", "ORD-2", "Digest: unpaid").text(), "ORD-3")
		owner.activity("").want(http.StatusOK, "Digest: unpaid")

		owner.search("ORD-2").press("Send all undelivered", nil).want(http.StatusOK, "1 message is being sent again")
		w.drain()
		owner.search("ORD-1").want(http.StatusOK, "sales · Delivered")
		w.mustRebuildAndVerify()
	})
}

func TestInABrowserAWaitingOrderIsFoundByItsLastDigits(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	w.sell(1001)
	w.post(agovenaPath, nil, []byte("unsigned"))
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusServiceUnavailable})
	code := w.shop.PlaceOrder().Code
	w.advance(5 * time.Minute)
	w.restart() // which logs the refusal
	fits := func() {
		t.Helper()
		equal(t, "the page is wider than a phone", b.holds(`document.documentElement.scrollWidth > innerWidth`), false)
	}

	b.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(w.publicURL+consoleBase+"/activity"))
	b.enter("#q", "č. 001")
	b.sees("#candidates", "ORD-1001")
	b.sees(".happenings", "Waiting since today 10:00")
	b.sees("#gaps", "Webhooks refused for the source “billing”: 1.")
	fits()
	b.open("#candidates a")
	b.sees("#waits", code+": It waits for the API of “eshop”")
	fits()
}
