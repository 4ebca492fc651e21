package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

func TestTheDailySummaryComparesTheDayWithAWeekBefore(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(`id: daily, template: daily-summary`))
		w.start()
		w.advance(domain.Day)
		w.shop.Place(janasOrder())
		w.advance(7 * domain.Day)
		inEuros := janasOrder()
		inEuros.Currency, inEuros.Items = "EUR", []shoptetsim.Item{{Name: "Hrnek", Quantity: 1, UnitPrice: 100}}
		for _, order := range []shoptetsim.Order{janasOrder(), janasOrder(), inEuros} {
			w.shop.Place(order)
		}
		cancelled := w.shop.Place(janasOrder()).Code
		w.advance(time.Minute)
		w.shop.Cancel(cancelled)
		deleted := w.shop.Place(janasOrder()).Code
		w.settle()
		w.shop.DeleteOrder(deleted)
		w.advance(21*time.Hour + 58*time.Minute)
		w.pass(time.Minute, 30*time.Second)
		w.pass(10*time.Second, 5*time.Second)
		contains(t, w.latestMail(), "Summary of 18 Mar 2026: 3 orders", "3 (a week before 1, +200%)",
			"CZK 2,421.00 (a week before CZK 1,210.50, +100%)", "€100.00", "6× Etiopie Guji", "1× Hrnek")
	})
}

func TestEachDayHasOneSummaryAlsoWhenTheClocksChange(t *testing.T) {
	for name, c := range map[string]struct {
		change time.Time
		want   []string
	}{
		"forward": {time.Date(2026, time.March, 29, 1, 0, 0, 0, time.UTC), []string{"28 Mar 02:30", "29 Mar 03:30", "30 Mar 02:30"}},
		"back":    {time.Date(2026, time.October, 25, 1, 0, 0, 0, time.UTC), []string{"24 Oct 02:30", "25 Oct 02:30", "26 Oct 02:30"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.clock.Advance(c.change.Add(-26 * time.Hour).Sub(w.clock.Now()))
			w.apply(agovenaShop + mailRules(`id: daily, template: daily-summary, params: {at: "02:30"}`))
			w.start()
			w.pass(26*time.Hour, 30*time.Minute)
			w.restart()
			w.pass(26*time.Hour, 30*time.Minute)
			prague := must(time.LoadLocation("Europe/Prague"))(t)
			equal(t, "times", mapped(w.received(ownersMailbox), func(mail inbox.Received) string { return mail.At.In(prague).Format("2 Jan 15:04") }), c.want)
		})
	}
}

func TestASummaryMissedInAnOutageComesOnceAndCountsTheRecoveredOrders(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(`id: daily, template: daily-summary`, `id: silent, template: no-orders, params: {hours: 20}`))
		w.start()
		w.stop()
		w.clock.Advance(10 * time.Hour)
		w.shop.PlaceOrder()
		w.shop.PlaceOrder(shoptetsim.Silently)
		w.clock.Advance(14 * time.Hour)
		w.start()
		w.pass(20*time.Second, time.Second)
		w.restart()
		w.pass(20*time.Second, 5*time.Second)
		equal(t, "titles", w.mailedTitles(), []string{"Summary of 10 Mar 2026: 2 orders"})
	})
}

func TestNoOrdersIsSaidOnceForEachSilence(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + mailRules(`id: silent, template: no-orders, params: {hours: 6}`))
		w.start()
		w.advance(5 * time.Hour)
		w.sell(1)
		w.pass(6*time.Hour-time.Second, time.Hour)
		equal(t, "within six hours of an order", w.mailedTitles(), nil)

		w.advance(time.Second)
		contains(t, w.latestMail(), "No orders for 6 hours", "10 Mar 2026 15:00")
		w.restart()
		w.pass(13*time.Hour, time.Hour)
		equal(t, "alarms in one silence", len(w.mailedTitles()), 1)

		w.sell(2)
		w.pass(6*time.Hour, time.Hour)
		equal(t, "alarms in two", strings.Count(strings.Join(w.mailedTitles(), "\n"), "No orders for 6 hours"), 2)
	})
}

func TestNoOrdersIsNotGuessedWhileTheShopCannotBeAsked(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: silent, template: no-orders, params: {hours: 6}`))
	w.start()
	w.stop()
	w.clock.Advance(5 * time.Hour)
	w.shop.PlaceOrder()
	w.clock.Advance(2 * time.Hour)
	w.shop.Fail(shoptetsim.Failure{Status: http.StatusTooManyRequests, RetryAfter: w.clock.Now().Add(time.Minute), Times: 1})
	w.start()
	w.pass(2*time.Minute, 5*time.Second)
	equal(t, "titles", w.mailedTitles(), nil)
	equal(t, "recovered webhooks", len(w.entries("webhook.recovered")), 1)
}
