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
