package main

import (
	"fmt"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

func TestAfterAnOutageEveryOrderIsAnnouncedExactlyOnce(t *testing.T) {
	for _, days := range []int{2, 10} {
		t.Run(fmt.Sprint(days, " days"), func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				const orders = 60 // more than a page of the list
				w.apply(englishShoptet + mailRules(`id: orders, events: [order.created, order.paid]`))
				w.start()
				early := w.shop.PlaceOrder().Code
				w.settle()
				w.stop()

				codes := []string{early}
				w.clock.Advance(time.Minute)
				w.shop.Pay(early)
				for range orders {
					w.clock.Advance(time.Duration(days) * domain.Day / orders)
					w.shop.DeliverDue()
					codes = append(codes, w.shop.PlaceOrder().Code)
				}
				w.clock.Advance(time.Minute)
				w.start()
				w.pass(10*time.Second, time.Second)
				want := sortedTogether(announcing("order.created", codes...), announcing("order.paid", early))
				equal(t, "announced", w.announcements(), want)
				equal(t, "recovered webhooks", len(w.entries("webhook.recovered")), orders+1)
				equal(t, "fetches", w.shop.Requests(orderFetches), orders+2)

				// Nothing that is known is appended again.
				logged := len(w.entries())
				w.restart()
				w.awaitUpkeep()
				equal(t, "entries", len(w.entries()), logged)

				// Shoptet still retries the latest ones.
				w.advance(15 * time.Minute)
				if w.shop.DeliverDue() == 0 {
					t.Error("Shoptet had nothing left to retry")
				}
				equal(t, "announced after the retries", w.announcements(), want)
				equal(t, "messages", len(w.received(ownersMailbox)), len(want))
				equal(t, "answers of 429", w.shop.Stats().TooManyRequests, 0)
			})
		})
	}
}

func TestEveryPageOfTheHistoryIsRecovered(t *testing.T) {
	const failed = 520 // more than a page
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: none, events: ["shoptet/brand:create"], when: event.id == ""`))
	w.start()
	w.stop()
	for i := range failed {
		w.shop.Emit("brand:create", i)
	}
	w.clock.Advance(domain.Day)
	w.start()
	w.awaitUpkeep()
	equal(t, "recovered webhooks", len(w.entries("webhook.recovered")), failed)
	equal(t, "events", len(w.entries("event.raised")), failed)
}

func TestVanishedRegistrationsAreRestoredAndTheirOrdersFound(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(ruleForOrderLife))
		w.start()
		registered, known := w.shop.RegisteredEvents(), w.shop.PlaceOrder().Code
		w.advance(time.Minute)
		w.shop.DropRegistrations()
		w.shop.Cancel(known)
		unheard := w.shop.PlaceOrder().Code
		w.shop.Pay(unheard)
		w.awaitHourlyCheck()

		equal(t, "registrations", w.shop.RegisteredEvents(), registered)
		equal(t, "announced", w.announcements(), sortedTogether(announcing("order.created", known, unheard),
			[]string{"order.cancelled " + known, "order.status_changed " + known, "order.paid " + unheard}))
		equal(t, "recovered webhooks", len(w.entries("webhook.recovered")), 2)
	})
}

func TestANewRuleAnnouncesNoBacklog(t *testing.T) {
	w := sqliteWorld(t)
	w.shop.PlaceOrder()
	w.clock.Advance(time.Minute)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	w.stop()
	missed := w.shop.PlaceOrder().Code
	w.shop.Pay(missed)
	w.shop.Cancel(missed)
	w.clock.Advance(time.Hour)

	w.apply(englishShoptet + mailRules(ruleForNewOrders, ruleForOrderLife+`, message: {title: Later}`))
	w.start()
	w.awaitUpkeep()
	w.shop.Touch(missed)
	equal(t, "announced", w.announcements(), announcing("order.created", missed))
	equal(t, "by the rule", only(t, w.deliveries()).Rule, "new")
}

func TestASourceThatWasSwitchedOffAnnouncesNoBacklog(t *testing.T) {
	w := sqliteWorld(t)
	file := func(enabled bool) string {
		return fmt.Sprintf("shop: kavarna\nsources: [{id: eshop, type: shoptet, private_token: %s, enabled: %t}]\n", w.shop.PrivateToken(), enabled) +
			mailRules(ruleForOrderLife)
	}
	w.apply(file(true))
	w.start()
	w.apply(file(false))
	w.shop.Pay(w.shop.PlaceOrder().Code)
	w.shop.PlaceOrder(shoptetsim.Silently)
	w.advance(time.Hour)
	w.apply(file(true))
	w.awaitUpkeep()
	code := w.shop.PlaceOrder().Code
	equal(t, "announced", w.announcements(), announcing("order.created", code))
}
