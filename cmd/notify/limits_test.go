package main

import (
	"net/http"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
)

func TestAThousandOrdersKeepToTheBucketAndDelayNoOtherShop(t *testing.T) {
	const orders, bucket, drainPerSecond = 1000, 200, 10
	const allowed = (orders - bucket) / drainPerSecond * time.Second * 12 / 10
	w := sqliteWorld(t)
	// The rule matches none of them: what is measured is the reading, and sending has a rate limit of its own.
	w.apply(englishShoptet + mailRules(`id: none, events: [order.created], when: order.total < 0`))
	neighbour, mailbox := w.addNeighbour()
	w.start()
	// A catch-up falls due while they are being read.
	w.pass(time.Hour-5*time.Minute, 5*time.Minute)
	w.advance(5*time.Minute - 20*time.Second)
	began := w.clock.Now()
	w.shop.ImportOrders(orders, shoptetsim.MassOnly)
	w.settle()

	neighbour.PlaceOrder()
	w.settle()
	only(t, w.received(mailbox))

	for w.shop.Requests(orderFetches) < orders && w.clock.Now().Sub(began) <= allowed {
		w.advance(time.Second)
	}
	took := w.clock.Now().Sub(began)
	if t.Logf("%d orders took %s of the %s allowed", orders, took, allowed); took > allowed {
		t.Errorf("only %d were read by then", w.shop.Requests(orderFetches))
	}
	w.pass(time.Minute, 5*time.Second)
	equal(t, "events", len(w.entries("event.raised")), orders+1)
	equal(t, "fetches", w.shop.Requests(orderFetches), orders)
	equal(t, "recovered webhooks", w.entries("webhook.recovered"), nil)
	equal(t, "answers of 429", w.shop.Stats().TooManyRequests, 0)
	if lists := w.shop.Requests("GET /api/orders"); lists < orders/50 {
		t.Errorf("the catch-up read only %d pages", lists)
	}
}

func TestRetryAfterSilencesOneShopAcrossARestartWhileAnotherGoesOn(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const pause = 20 * time.Minute
		w.apply(englishShoptet + mailRules(ruleForNewOrders))
		neighbour, mailbox := w.addNeighbour()
		w.start()
		w.shop.Fail(shoptetsim.Failure{Status: http.StatusTooManyRequests, RetryAfter: w.clock.Now().Add(pause), Times: 1})
		first := w.shop.PlaceOrder().Code
		w.settle()
		calls := w.shop.Stats().Requests

		w.restart()
		second := w.shop.PlaceOrder().Code
		neighbour.PlaceOrder()
		w.pass(pause-time.Second, 5*time.Minute)
		equal(t, "calls before the time", w.shop.Stats().Requests, calls)
		only(t, w.received(mailbox))

		w.advance(time.Second)
		equal(t, "announced", w.announcements("--shop", "kavarna"), announcing("order.created", first, second))
		equal(t, "failed fetches", w.entries("detail.delayed", "detail.missing"), nil)
	})
}

func TestAPassingFailureOfTheAPICostsNoDetail(t *testing.T) {
	failures := map[string]struct {
		status, times int
		step          time.Duration
	}{
		// Being asked to wait uses up none of the five retries.
		"locked":            {http.StatusLocked, 8, 5 * time.Second},
		"too many requests": {http.StatusTooManyRequests, 8, time.Second},
		"maintenance":       {http.StatusServiceUnavailable, 3, 5 * time.Minute},
		"not readable yet":  {http.StatusNotFound, 2, 3 * time.Second},
	}
	for name, failure := range failures {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(englishShoptet + mailRules(ruleForNewOrders))
			w.start()
			w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: failure.status, Times: failure.times})
			w.shop.Place(janasOrder())
			for fetches := 1; fetches <= failure.times; fetches++ {
				w.settle()
				equal(t, "fetches", w.shop.Requests(orderFetches), fetches)
				w.advance(failure.step)
			}
			contains(t, only(t, w.news(ownersMailbox)).Text, "Jana Nováková")
		})
	}
}

func TestARevokedTokenIsReportedOnceAndItsSuccessorCatchesUp(t *testing.T) {
	w := sqliteWorld(t)
	file := englishShoptet + mailRules(ruleForNewOrders)
	w.apply(file)
	w.start()
	w.variables["SHOPTET_TOKEN"] = w.shop.ReplacePrivateToken(false)
	meanwhile := w.shop.PlaceOrder().Code
	w.pass(time.Hour, 10*time.Minute)
	contains(t, only(t, w.received(ownersMailbox)).Text, "needs attention", "refused the API token")

	w.apply(file)
	equal(t, "announced", w.announcements(), announcing("order.created", meanwhile))
}
