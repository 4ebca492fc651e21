package main

import (
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
)

const quarterHourDigest = `id: gathered, events: [order.created], digest: 15m`

func TestADigestCountsItsEventsAndTotalsEachCurrencyAcrossARestart(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(quarterHourDigest))
		w.start()
		first, inEuros := w.shop.Place(janasOrder()), janasOrder()
		inEuros.Currency = "EUR"
		w.advance(10 * time.Minute)
		w.shop.Place(inEuros)
		w.restart()
		w.shop.Place(janasOrder())
		w.advance(5*time.Minute - time.Second)
		equal(t, "statuses", statuses(w.deliveries()), []string{"held"})
		equal(t, "messages in the window", w.mailedTitles(), nil)

		w.advance(time.Second)
		equal(t, "titles", w.mailedTitles(), []string{"Digest: 3 new orders"})
		contains(t, w.latestMail(), "CZK 2,421.00 + €1,210.50", "New order "+first.Code, "10:00 – 10:15")

		w.shop.Place(janasOrder())
		w.advance(15 * time.Minute)
		equal(t, "after the next window", w.mailedTitles(), []string{"Digest: 3 new orders", "Digest: 1 new order"})
		equal(t, "statuses", statuses(w.deliveries()), []string{"delivered", "delivered"})
	})
}

func TestADigestTotalsDifferentEventsApart(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: gathered, events: [order.created, order.paid], digest: 15m`))
	w.start()
	w.shop.Place(janasOrder())
	w.shop.Pay(w.shop.Place(janasOrder()).Code)
	w.advance(15 * time.Minute)
	contains(t, w.latestMail(), "2 new orders: CZK 2,421.00", "1 paid order: CZK 1,210.50")
	lacks(t, w.latestMail(), "3,631.50")
}

func TestADigestIsSentAlthoughItsRuleWasRemoved(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + mailRules(quarterHourDigest))
	w.start()
	w.sell(1)
	w.sell(2)
	w.settle()
	w.apply(agovenaShop + mailRules(`id: other, events: [order.paid]`))
	w.sell(3)
	w.advance(15 * time.Minute)
	equal(t, "titles", w.mailedTitles(), []string{"Digest: 2 new orders"})
}

func TestALongDigestListsTheFirstAndCountsTheRest(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + mailRules(quarterHourDigest))
	w.start()
	for id := range int64(53) {
		w.sell(id + 1)
	}
	w.advance(15 * time.Minute)
	contains(t, w.latestMail(), "53 new orders", "and 3 more", "CZK 64,156.50")
}

func TestTwoServersSendEachDigestReminderAndSummaryOnce(t *testing.T) {
	p := startTwinServers(t)
	p.apply(agovenaShop + mailRules(quarterHourDigest, `id: unpaid, template: unpaid-order, params: {after: 1h}`,
		`id: daily, template: daily-summary, params: {at: "13:00"}`, `id: silent, template: no-orders, params: {hours: 4}`))
	for id, url := range []string{p.server.url, p.twin.url} {
		sale := vendors.Agovena{}.Sale(int64(id+1), agovenaSecret, p.clock.Now())
		equal(t, "stored", must(post(p.ctx, url+agovenaPath, sale.Header, sale.Body))(t).OK, true)
	}
	for range 10 {
		p.advanceBoth(30 * time.Minute)
	}
	equal(t, "titles", sortedTogether(p.mailedTitles()), []string{
		"Digest: 2 new orders", "No orders for 4 hours", "Order ORD-1 for CZK 1,210.50 is still unpaid after 1 hour",
		"Order ORD-2 for CZK 1,210.50 is still unpaid after 1 hour", "Today so far: 2 orders",
	})
}

func TestQuietHoursHoldMessagesInOrderAndLetUrgentOnesPass(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		rules := mailRules(`id: life, events: [order.created, order.paid]`, `id: cancelled, events: [order.cancelled], urgent: true`,
			`id: gathered, events: [order.paid], digest: 15m`)
		w.apply(englishShoptet + strings.Replace(rules, "type: email", `type: email, quiet_hours: "22:00-07:00"`, 1))
		w.start()
		w.advance(12 * time.Hour) // 22:00 in Prague
		code := w.shop.Place(janasOrder()).Code
		w.advance(time.Second)
		w.shop.Pay(code)
		w.advance(time.Second)
		w.shop.Cancel(code)
		w.restart()
		w.advance(9*time.Hour - 3*time.Second)
		order := "rder " + code + " for CZK 1,210.50"
		equal(t, "in the night", w.mailedTitles(), []string{"O" + order + " was cancelled"})
		equal(t, "held", len(w.deliveries("--status", "held")), 3)

		w.advance(time.Second)
		morning := w.mailedTitles()[1:]
		equal(t, "in the morning", sortedTogether(morning), []string{"Digest: 1 paid order", "New o" + order, "O" + order + " is paid"})
		if all := strings.Join(morning, "\n"); strings.Index(all, "New order") > strings.Index(all, "is paid") {
			t.Errorf("the payment came before its order: %q", morning)
		}
	})
}

func TestOverlappingRulesMergeIdenticalMessagesAndTellAProgramOnce(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + `
destinations:
  - {id: owner, type: email, to: [owner@example.com]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
  - {id: new, events: [order.created], to: [owner, erp]}
  - {id: same, template: new-order, to: [owner, erp]}
  - {id: big, template: big-order, params: {threshold: 1000}, to: [owner, erp]}
  - {id: gathered, events: [order.created], digest: 15m, to: [erp]}
  - {id: unpaid, template: unpaid-order, params: {after: 1h}, to: [erp]}
  - {id: daily, template: daily-summary, to: [erp]}
`)
	w.start()
	w.sell(1)
	w.pass(24*time.Hour, 8*time.Hour)
	equal(t, "titles", w.mailedTitles(), []string{"New order ORD-1 for CZK 1,210.50", "Big order ORD-1 for CZK 1,210.50"})
	contains(t, string(only(t, w.received("erp")).Body), "order.created")
}
