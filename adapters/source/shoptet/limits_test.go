package shoptet_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

func TestAThousandOrdersProvokeNo429AndWasteLittleTime(t *testing.T) {
	for _, cost := range []int{1, 8} {
		f := newFixtureOf(t, shoptetsim.ShopConfig{RequestCost: cost})
		codes := f.shop.ImportOrders(1000)
		for len(codes) > 0 {
			// As the queue does: start as many tasks as are allowed, once the throttle has passed.
			f.clock.advanceTo(f.connection.throttle)
			started := min(f.adapter.Connections(), len(codes))
			var tasks sync.WaitGroup
			for _, code := range codes[:started] {
				tasks.Go(func() {
					if err := f.fetchOrder(code); err != nil {
						t.Error(err)
					}
				})
			}
			tasks.Wait()
			codes = codes[started:]
		}
		equal(t, f.shop.Stats().TooManyRequests, 0)
		allowed := time.Duration(1000*cost-200) * time.Second / 10
		if took := f.clock.now().Sub(start); took > allowed*12/10 {
			t.Errorf("at cost %d it took %s, where the bucket allows %s", cost, took, allowed)
		}
	}
}

func TestRetryAfterStopsEveryRequestForThatShopAlone(t *testing.T) {
	f := newFixture(t)
	code, until := f.shop.PlaceOrder().Code, start.Add(71*time.Second)
	f.shop.Fail(shoptetsim.Failure{Endpoint: "GET /api/orders/{code}", Status: http.StatusTooManyRequests, RetryAfter: until, Times: 1})

	// Another task of the shop gets the 429 while Connect is between two calls.
	var refused error
	f.before(http.MethodGet, "/api/webhooks", func() { refused = f.fetchOrder(code) })
	equal(t, f.wantFault(f.connect(), domain.FaultSourceBusy).Until, until)
	equal(t, f.wantFault(refused, domain.FaultSourceBusy).Until, until)
	equal(t, f.connection.throttle, until)

	f.clock.advanceTo(until.Add(-time.Millisecond))
	f.wantFault(f.fetchOrder(code), domain.FaultSourceBusy)
	equal(t, f.shop.Stats().Requests, 2)

	other := f.sim.AddShop(shoptetsim.ShopConfig{})
	_, err := f.adapter.Fetch(t.Context(), connectionTo("other", other), orderSignal(other.PlaceOrder().Code))
	f.ok(err)
	f.clock.advanceTo(until)
	f.ok(f.fetchOrder(code))
}

func TestATaskOfManyCostlyCallsStopsShortOfTheBrimAndStillFinishes(t *testing.T) {
	f := newFixtureOf(t, shoptetsim.ShopConfig{RequestCost: 19})
	f.follow(domain.Catalogue()...)
	f.need()
	interruptions := 0
	for err := f.connect(); err != nil && interruptions < 10; err = f.connect() {
		f.clock.advanceTo(f.wantFault(err, domain.FaultSourceBusy).Until)
		interruptions++
	}
	equal(t, interruptions > 0, true)
	equal(t, f.shop.RegisteredEvents(), []string{"customer:delete"})
	equal(t, f.shop.Stats().TooManyRequests, 0)
}

func TestEachFailureHasItsFault(t *testing.T) {
	const quoting = `{"data":null,"errors":[{"errorCode":%q,"message":"CANARY","instance":"CANARY"}]}`
	for _, c := range []struct {
		status int
		body   string
		fault  domain.Fault
		wait   time.Duration
	}{
		{401, fmt.Sprintf(quoting, "invalid-token"), domain.FaultTokenRefused, 0},
		{403, fmt.Sprintf(quoting, "invalid-token-no-rights"), domain.FaultMissingRight, 0},
		{403, fmt.Sprintf(quoting, "missing-module"), domain.FaultMissingRight, 0},
		{403, "<html>CANARY", domain.FaultSourceDown, 0},
		{404, fmt.Sprintf(quoting, "order-not-found"), domain.FaultEntityNotFound, 0},
		{400, fmt.Sprintf(quoting, "CANARY@example.com"), domain.FaultSourceRefused, 0},
		{423, fmt.Sprintf(quoting, "locked"), domain.FaultSourceBusy, 5 * time.Second},
		{429, "<html>CANARY", domain.FaultSourceBusy, time.Second},
		{500, "", domain.FaultSourceDown, 0},
		{503, "<html>CANARY", domain.FaultSourceDown, 0},
		{200, "<html>CANARY", domain.FaultSourceDown, 0},
		{200, `{"data":null}`, domain.FaultSourceDown, 0},
		{200, `{"data":{"order":{"code":"7","price":{"currencyCode":"CZK"},"paid":"CANARY"}}}`, domain.FaultSourceDown, 0},
		{200, strings.Repeat(" ", 17<<20), domain.FaultSourceDown, 0},
	} {
		f := newFixture(t)
		f.replaceAPI(answering(c.status, c.body))
		failure := f.wantFault(f.fetchOrder("7"), c.fault)
		if c.wait > 0 {
			equal(t, failure.Until, start.Add(c.wait))
		}
		if strings.Contains(failure.Error(), "CANARY") {
			t.Errorf("the error quotes the answer: %v", failure)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	f := newFixture(t)
	elsewhere := f.serve(func(http.ResponseWriter, *http.Request) { t.Error("the token was sent on") })
	f.replaceAPI(http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect).ServeHTTP)
	f.wantFault(f.fetchOrder("7"), domain.FaultSourceDown)
}

func TestTheFiftyFirstCallWaitsAndHangingOnesEndWithTheirTask(t *testing.T) {
	f := newFixture(t)
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	failures := make(chan error, 50)
	for i := range 50 {
		shop := f.sim.AddShop(shoptetsim.ShopConfig{})
		shop.Hang()
		go func() {
			_, err := f.adapter.Fetch(ctx, connectionTo(fmt.Sprint(i), shop), orderSignal("7"))
			failures <- err
		}()
		f.ok(shop.Wait(ctx, func() bool { return shop.Stats().Requests == 1 }))
	}
	waiting, stop := context.WithTimeout(ctx, 50*time.Millisecond)
	defer stop()
	_, err := f.adapter.Fetch(waiting, f.connection, orderSignal("7"))
	equal(t, f.wantFault(err, domain.FaultSourceDown).Detail.String(), "no answer in time")
	equal(t, f.shop.Stats().Requests, 0)

	giveUp()
	for range 50 {
		f.wantFault(<-failures, domain.FaultSourceDown)
	}
}
