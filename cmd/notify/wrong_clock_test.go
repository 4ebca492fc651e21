package main

import (
	"net/http"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
)

func TestAReminderMadeEarlyByAWrongClockWaitsUntilItIsTrue(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.apply(shoptetShop + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
rules:
  - {id: unpaid, template: unpaid-order, params: {after: 6h}, to: [sales]}
`)
	code := w.shop.PlaceOrder().Code
	w.advance(5*time.Hour + 10*time.Minute)
	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusServiceUnavailable, Times: 1})
	w.skewClock(time.Hour)
	w.skewClock(0)
	equal(t, "attempts while the clock was ahead", w.inbox.Counts().Attempts, 1)

	w.pass(45*time.Minute, 5*time.Minute)
	equal(t, "before six hours are up", titles(w.received("sales")), nil)
	w.pass(10*time.Minute, time.Minute)
	contains(t, only(t, w.received("sales")).Text, code, "čeká na platbu")
}

func TestQuietHoursThatBeganByAWrongClockEndWithIt(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		// It is 10:00 in Prague.
		w.apply(shoptetShop + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}", quiet_hours: "10:30-20:00"}
rules:
  - {id: new-orders, template: new-order, to: [sales]}
`)
		w.skewClock(time.Hour)
		code := w.shop.PlaceOrder().Code
		w.settle()
		equal(t, "while the clock is ahead", statuses(w.deliveries()), []string{"held"})
		w.skewClock(0)
		contains(t, only(t, w.received("sales")).Text, code)
	})
}
