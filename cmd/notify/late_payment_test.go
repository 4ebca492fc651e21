package main

import (
	"net/http"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
)

func TestALatePaymentIsNotRepeatedOnceItsNumberHasPassedOnAndIsGone(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForEveryOrderEvent))
	w.start()
	code := w.shop.PlaceOrder().Code
	for _, step := range []func(){
		func() { w.shop.Pay(code, shoptetsim.Held) },
		func() { w.shop.Touch(code) },
		func() { w.shop.DeleteOrder(code) },
		func() { w.reuse(code) },
		func() { w.shop.DeleteOrder(code) },
		w.shop.Release,
	} {
		w.advance(time.Minute)
		step()
	}
	w.pass(5*time.Minute, 10*time.Second)
	equal(t, "announcements", w.announcements(),
		sortedTogether(announcing("order.created", code, code), announcing("order.paid", code), announcing("order.deleted", code, code)))
}

func TestAnUnreadOrdersPaymentIsNotAddedToItsSuccessors(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: paid, events: [order.paid]`))
	w.start()
	w.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})
	code := w.shop.PlaceOrder(shoptetsim.Silently).Code
	for _, step := range []func(){
		func() { w.shop.Pay(code) },
		func() { w.shop.DeleteOrder(code) },
		func() { w.reuse(code, shoptetsim.Silently) },
		func() { w.shop.Pay(code) },
		w.shop.Fix,
	} {
		w.advance(2 * time.Minute)
		step()
	}
	w.pass(30*time.Minute, 5*time.Minute)
	equal(t, "announcements", w.announcements(), announcing("order.paid", code))
}
