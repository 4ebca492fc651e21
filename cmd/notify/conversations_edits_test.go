package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
)

func TestAnEditThatFailsHoldsUpNothingAndIsMadeLater(t *testing.T) {
	for name, failure := range map[string]inbox.Behaviour{
		"down": {Status: http.StatusServiceUnavailable}, "throttled": {Status: http.StatusTooManyRequests, RetryAfter: "600"},
		"locked out": {Revoked: true},
	} {
		for chat, destination := range map[string]func(*world, string) string{"Slack": (*world).slackApp, "Telegram": (*world).telegramBot} {
			t.Run(name+" in "+chat, func(t *testing.T) {
				w := sqliteWorld(t)
				w.apply(englishShoptet + toSales(destination(w, "sales"), ruleForNewOrders))
				w.start()
				code := w.shop.PlaceOrder().Code
				w.awaitEdits()
				w.inbox.Script("sales", failure)
				w.shop.Pay(code)
				w.pass(105*time.Second, 15*time.Second)
				w.advance(2 * time.Second) // the pace counts an edit too
				w.inbox.Fix("sales")
				w.shop.PlaceOrder()
				w.settle()
				equal(t, "messages, with no time for a wait", len(w.news("sales")), 2)
				w.pass(12*time.Minute, 2*time.Minute)
				contains(t, w.reads("sales", 1), "Paid")
				equal(t, "logged tries", len(w.entries("message.edited")), 2)
				equal(t, "notices", len(w.notices("sales")), 0)
			})
		}
	}
}

func TestEditsYieldToNewMessages(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(ruleForNewOrders)
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.shop.Pay(code)
	for range 10 {
		w.shop.PlaceOrder()
	}
	w.pass(30*time.Second, time.Second)
	equal(t, "edits", len(w.inbox.Edits()), 1)
	if last := w.news("sales")[10]; w.inbox.Edits()[0].At.Before(last.At) {
		t.Error("the edit went before a new order")
	}
	equal(t, "answers of 429", w.inbox.Counts().RateLimited, 0)
}

func TestEditsWaitForASuspensionAndForANewToken(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(ruleForNewOrders)
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.shop.Pay(code)
	w.settle()
	w.suspend("kavarna", "unpaid")
	w.awaitEdits()
	equal(t, "edits while suspended", len(w.inbox.Edits()), 0)
	w.reinstate("kavarna")
	w.awaitEdits()
	contains(t, w.reads("sales", 1), "Paid")

	w.inbox.RevokeToken(w.inbox.SlackToken("kavarna"))
	w.shop.Cancel(code)
	w.awaitEdits()
	equal(t, "pauses", len(w.entries("destination.paused")), 0)
	w.apply(englishShoptet + toSales(strings.Replace(w.slackApp("sales"), "kavarna", "again", 1), ruleForNewOrders))
	w.awaitEdits()
	contains(t, w.reads("sales", 1), "Cancelled")
}

func TestAnEditNeverRestoresWhatWasErased(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(ruleForOrderAndPayment)
	code := w.placeAtShoptet(zdena)
	w.awaitEdits()
	w.shop.SetStatus(code, shoptetsim.StatusShipped)
	w.eraseBuyer(zdena) // while the edit waits
	w.awaitEdits()
	w.shop.Pay(code)
	w.awaitEdits()
	equal(t, "edits", len(w.inbox.Edits()), 0)
	equal(t, "threads", w.threads("sales"), []int{0, 1})
	equal(t, "whether the reply names her", strings.Contains(w.reads("sales", 2), zdena.mark), false)
}

func TestRefundsShowInTheFirstMessageButNotInASuppliers(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + storeSource + fmt.Sprintf(`destinations: [{id: sales, %s}, {id: supplier, %s}]
rules:
  - {id: new, events: [order.created], to: [sales]}
  - {id: part, events: [order.created], items: .quantity > 0, to: [supplier]}
`, w.slackApp("sales"), w.slackApp("supplier")))
		w.start()
		w.shopifyOrder("orders/create", 7, w.clock.Now(), milan, `"total_price":`, `"total_price":"20.00","was":`,
			`"current_total_price":`, `"current_total_price":"20.00","was":`)
		w.awaitEdits()
		suppliers := w.reads("supplier", 1)
		w.shopifyRefund(1, 7, milan)
		w.awaitEdits()
		contains(t, w.reads("sales", 1), "Partly refunded")
		w.mustRebuildAndVerify()
		w.shopifyRefund(2, 7, milan)
		w.awaitEdits()
		contains(t, w.reads("sales", 1), "💸 Refunded")
		equal(t, "the supplier's message", w.reads("supplier", 1), suppliers)
	})
}

func TestAnEditThatHangsHoldsUpNoNews(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(`id: life, events: [order.created, order.cancelled]`)
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.shop.Pay(code)
	w.settle()
	w.inbox.Script("sales", inbox.Behaviour{Hang: true, Times: 1})
	w.clock.Advance(6 * time.Second)
	must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Scripted == 1 }))(t)
	w.clock.Advance(2 * time.Second)
	w.shop.Cancel(code)
	must(w.inbox.Wait(w.ctx, func(arrived []inbox.Received) bool { return len(arrived) == 2 }))(t)
	equal(t, "edits that have ended", len(w.entries("message.edited")), 0)
	w.inbox.Fix("sales")
	w.awaitEdits()
	contains(t, w.reads("sales", 1), "Cancelled", "Paid")
}

func TestASingleOrdersEditPassesThoseOfAMassChange(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(ruleForNewOrders)
	var codes []string
	for range 12 {
		codes = append(codes, w.shop.PlaceOrder().Code)
	}
	w.pass(30*time.Second, time.Second)
	w.shop.PayAll(codes[1:], shoptetsim.MassOnly)
	w.advance(time.Second)
	w.shop.Pay(codes[0])
	w.pass(10*time.Second, time.Second)
	contains(t, w.reads("sales", 1), "Paid")
	if edits := len(w.inbox.Edits()); edits > 5 {
		t.Errorf("%d edits went within five seconds", edits)
	}
}

func TestNoEditCallsADeletedWebhookTwice(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + toSales(`type: discord, url: "${DISCORD_sales}", threads: true`, ruleForNewOrders))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.inbox.Revoke("sales")
	w.shop.Pay(code)
	w.pass(2*time.Minute, 15*time.Second)
	equal(t, "calls since", w.inbox.Counts().Scripted, 1)
}
