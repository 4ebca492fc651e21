package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
)

const waitingForSource = "Messages wait for an answer from the source “eshop”"
const sourceWorksAgain = "The source “eshop” works again"

// doubtfulAnswers are those that prove nothing about an order.
var doubtfulAnswers = map[string]shoptetsim.Failure{
	"a page with 200": {Shape: shoptetsim.HTMLPage, Status: http.StatusOK},
	"a page with 403": {Shape: shoptetsim.HTMLPage, Status: http.StatusForbidden},
	"a page with 404": {Shape: shoptetsim.HTMLPage, Status: http.StatusNotFound},
	"a redirect":      {Shape: shoptetsim.Redirect},
	"cut JSON":        {Shape: shoptetsim.CutJSON},
	"nothing":         {Shape: shoptetsim.EmptyBody},
	"a false 404":     {Status: http.StatusNotFound, Code: "order-not-found"},
}

func TestAnOrderStaysOwedThroughAnyDoubtfulAnswer(t *testing.T) {
	for name, answer := range doubtfulAnswers {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(englishShoptet + mailRules(ruleForNewOrders, `id: big, events: [order.created], when: order.total > 1000000`))
			w.start()
			answer.Endpoint = orderFetches
			w.shop.Fail(answer)
			heard, listed := w.shop.Place(janasOrder()).Code, w.shop.PlaceOrder(shoptetsim.Silently).Code
			w.pass(5*time.Hour, 20*time.Minute)
			equal(t, "meanwhile", w.mailedTitles(), []string{waitingForSource})

			w.shop.Fix()
			w.advance(15 * time.Minute)
			equal(t, "afterwards", w.announcements(), announcing("order.created", heard, listed))
			equal(t, "details that were given up", w.entries("detail.missing"), nil)
			if delays := len(w.entries("detail.delayed")); delays > 10 {
				t.Errorf("the wait took %d entries", delays)
			}
		})
	}
}

func TestAnOutageOfTheWholeAPICostsNoDetail(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	w.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})
	order := w.shop.Place(janasOrder())
	w.pass(10*time.Hour, 30*time.Minute)
	w.shop.Fix()
	w.advance(w.settings.CatchUpInterval)
	equal(t, "announcements", w.announcements(), announcing("order.created", order.Code))
	contains(t, only(t, w.news(ownersMailbox)).Text, order.Customer.Name)
	w.advance(time.Minute)
	contains(t, w.latestMail(), sourceWorksAgain, "Orders caught up: 1")
}

func TestAnOlderStateNeverReplacesANewer(t *testing.T) {
	for _, staleAnswers := range []int{1, 10} {
		w := newWorld(t, "")
		w.apply(englishShoptet + mailRules(ruleForOrderLife))
		w.start()
		code := w.shop.PlaceOrder().Code
		w.advance(time.Minute)
		w.shop.Pay(code)
		w.advance(time.Minute)
		w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.Stale, Times: staleAnswers})
		w.shop.Emit("order:update", code)
		w.pass(10*time.Minute, time.Minute)
		w.shop.Fix()
		w.shop.Touch(code)
		w.pass(2*time.Hour, 20*time.Minute)
		equal(t, "announcements", w.announcements(), []string{"order.created " + code, "order.paid " + code})
	}
}

func TestAListedChangeIsFoundAlthoughTheFetchUnderWayMissesIt(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: cancelled, events: [order.cancelled]`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.advance(time.Minute)
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.CutJSON})
	w.shop.Cancel(code)
	w.pass(20*time.Minute, time.Minute)
	w.shop.Fix()
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.Stale, Times: 1})
	w.pass(20*time.Minute, time.Minute)
	equal(t, "announcements", w.announcements(), announcing("order.cancelled", code))
}

func TestAClockThatWasAheadForAMomentLeavesNormalService(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + newOrdersToSlack)
		w.start()
		var codes []string
		w.skewClock(time.Hour)
		for range 5 {
			codes = append(codes, w.shop.PlaceOrder().Code)
		}
		w.advance(time.Second)
		w.skewClock(0)
		codes = append(codes, w.shop.PlaceOrder().Code)
		w.pass(10*time.Second, time.Second)
		equal(t, "within seconds", w.announcements(), announcing("order.created", codes...))

		codes = append(codes, w.shop.PlaceOrder(shoptetsim.Silently).Code)
		w.pass(70*time.Minute, 5*time.Minute)
		equal(t, "with a missed order", w.announcements(), announcing("order.created", codes...))
		w.mustRebuildAndVerify()
	})
}

func TestAnAnswerThatShowsNothingOfItsWebhookIsAskedForOnceMore(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: cancelled, events: [order.cancelled]`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.advance(time.Minute)
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.Stale, Times: 1})
	w.shop.Cancel(code)
	w.advance(3 * time.Second)
	equal(t, "announcements", w.announcements(), announcing("order.cancelled", code))
}

func TestASecondChangeWithinASecondIsFoundAtTheNextCheck(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: cancelled, events: [order.cancelled]`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.advance(time.Minute)
	w.shop.Touch(code)
	w.settle()
	w.shop.Cancel(code)
	equal(t, "at once, since its webhook is the same as the first", w.announcements(), nil)
	w.awaitUpkeep()
	equal(t, "after the check", w.announcements(), announcing("order.cancelled", code))
}

func TestAnOddOrEarlyChangeTimeCostsNoChange(t *testing.T) {
	for _, ahead := range []bool{false, true} {
		w := newWorld(t, "")
		w.apply(englishShoptet + mailRules(`id: life, events: [order.paid, order.cancelled]`))
		w.start()
		code := w.shop.PlaceOrder().Code
		w.advance(time.Minute)
		first, second := map[string]string{}, map[string]string{"changeTime": "false"}
		if ahead {
			first, second = map[string]string{"changeTime": w.clock.Now().Add(4 * time.Minute).Format(`"2006-01-02T15:04:05-0700"`)}, nil
		}
		w.shop.Edit(code, func(order *shoptetsim.Order) { order.Paid, order.Odd = true, first })
		w.advance(4 * time.Second)
		w.shop.Edit(code, func(order *shoptetsim.Order) { order.Status, order.Odd = shoptetsim.StatusCancelled, second })
		w.pass(2*time.Minute, 10*time.Second)
		equal(t, "announcements", w.announcements(), []string{"order.cancelled " + code, "order.paid " + code})
	}
}

func TestOneRefusalOfAPrivateTokenCostsNoDetail(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusUnauthorized, Code: "invalid-token", Times: 1})
	order := w.shop.Place(janasOrder())
	w.advance(3 * time.Second)
	contains(t, w.latestMail(), order.Customer.Name)
}

func TestTheNoticeOfAWaitingOrderOutlastsQuietHours(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + strings.Replace(mailRules(ruleForNewOrders), "type: email", `type: email, quiet_hours: "10:30-12:00"`, 1))
	w.start()
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.CutJSON})
	w.shop.PlaceOrder()
	w.pass(100*time.Minute, 20*time.Minute)
	equal(t, "during them", w.mailedTitles(), nil)
	w.advance(20 * time.Minute)
	equal(t, "after them", w.mailedTitles(), []string{waitingForSource})
}

func TestAListedChangeStaysOwedThroughManyStaleAnswers(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: cancelled, events: [order.cancelled]`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.advance(time.Minute)
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.Stale, Times: 8})
	w.shop.Cancel(code, shoptetsim.Silently)
	w.pass(4*time.Hour, 15*time.Minute)
	equal(t, "announcements", w.announcements(), announcing("order.cancelled", code))
}
