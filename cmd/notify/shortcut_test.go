package main

import (
	"bytes"
	"testing"

	"notify/adapters/sandbox/vendors"
	"notify/app"
	"notify/domain"
)

func TestAnOrderLeavesTheSameLogWithOrWithoutATask(t *testing.T) {
	t.Parallel()
	// A large body is never evaluated while it is routed.
	logs := mapped([]int{0, 40 << 10}, func(padding int) []string {
		w := newWorld(t, "")
		w.apply(agovenaShop + newOrdersToSlack)
		w.start()
		sale := vendors.Agovena{}.Sale(1, agovenaSecret, w.clock.Now())
		sale.Body = append(sale.Body, bytes.Repeat([]byte(" "), padding)...)
		sale = vendors.Agovena{}.Repeat(sale, agovenaSecret, w.clock.Now())
		w.post(agovenaPath, sale.Header, sale.Body)
		w.settle()
		story := mapped(w.entries(), func(entry loggedEntry) string { return entry.ID + " " + entry.Type + " " + entry.Trace })
		return append(story, only(t, w.entries("event.raised")).Summary, string(only(t, w.received("sales")).Body))
	})
	equal(t, "the log and the message", logs[0], logs[1])
}

func TestARuleTooCostlyForRoutingStillGetsItsWholeBudget(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + `
destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}]
rules:
  - {id: slow, events: [order.created], to: [sales], message: {title: "{% for i in (1..20000) %}{% assign last = i %}{% endfor %}Counted to {{ last }}"}}
`)
	w.start()
	w.sell(1)
	w.settle()
	contains(t, only(t, titles(w.received("sales"))), "Counted to 20")
}

func TestARuleRemovedWhileItsWebhookIsRoutedSendsNothing(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	w.sellWithoutRouting(1)
	hub, store, err := w.program().open(w.ctx, w.settings, false, nil)
	must(0, err)(t)
	defer store.Close()
	view := store.View(w.ctx, "kavarna")
	webhook := only(t, must(view.Entries(app.EntryFilter{Types: []domain.EntryType{"webhook.received"}}))(t))
	effect := must(hub.Route(view, webhook))(t).Shortcut.Try(nil)

	w.apply(agovenaShop + refundsToERP)
	must(0, store.Write(w.ctx, "kavarna", effect.Record))(t)
	equal(t, "what followed", types(w.entries("webhook.ignored", "event.raised", "delivery.queued")), []string{"webhook.ignored"})
}
