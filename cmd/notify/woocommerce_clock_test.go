package main

import (
	"testing"
	"time"
)

func TestAWooCommerceSiteWhoseClockIsBehindLosesNoneOfItsFirstOrders(t *testing.T) {
	w := wooWorldBehind(t, 20*time.Minute)
	old, paidLater := w.site.Sell(), w.site.Sell()
	w.clock.Advance(time.Minute)
	w.connect(ruleForWooOrders)
	heard := w.site.Sell()
	w.deliver()

	w.stop()
	missed := w.site.Sell()
	w.site.Pay(missed)
	w.site.Pay(paidLater)
	w.site.SetStatus(old, "on-hold")
	w.site.Deliver(w.ctx)
	w.start()
	w.catchUp()

	want := sortedTogether(announcing("order.created", heard, missed), announcing("order.paid", missed, paidLater))
	equal(t, "announced", w.announcements(), want)
	w.clock.Advance(time.Hour)
	w.nextCheck()
	equal(t, "announced after a later check", w.announcements(), want)
}
