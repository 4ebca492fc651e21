package main

import (
	"strings"
	"testing"

	"notify/app"
	"notify/domain"
)

func TestAnOrderLeavesTheSameLogWithOrWithoutATask(t *testing.T) {
	t.Parallel()
	logs := mapped([]bool{false, true}, func(laneBusy bool) []string {
		w := newWorld(t, "")
		w.apply(agovenaShop + newOrdersToSlack)
		w.settings.MetricsListen = "127.0.0.1:0"
		w.start()
		if laneBusy {
			// A timer in the order's lane leaves the webhook to a task.
			lane := app.EntityLane("billing", domain.Entity{Kind: domain.KindOrder, ID: "1"})
			timer := domain.Task{Command: domain.RunSchedule{}, Queue: app.TimerQueue, Lane: lane, Due: domain.Never}
			must(w.server.store.Commit(w.ctx, &app.Change{ShopID: "kavarna", Tasks: []domain.Task{timer}}))(t)
		}
		w.sell(1)
		w.settle()
		equal(t, "whether a task processed it", strings.Contains(w.scrapeMetrics(), `notify_handler_seconds_count{handler="ProcessSignal"} 1`), laneBusy)
		trace := mapped(w.entries(), func(entry loggedEntry) string { return entry.ID + " " + entry.Type + " " + entry.Trace })
		return append(trace, only(t, w.entries("event.raised")).Summary, string(only(t, w.received("sales")).Body))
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
