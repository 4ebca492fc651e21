package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

// quietAtNight gives the mail destination quiet hours that begin 12 hours into a test and last 9.
func quietAtNight(rules string) string {
	return strings.Replace(rules, "type: email", `type: email, quiet_hours: "22:00-07:00"`, 1)
}

func unpaidAfter(wait string) string {
	return `id: unpaid, template: unpaid-order, params: {after: ` + wait + `}`
}

// sellAtTill rings up a WooCommerce order, and returns what pays it.
func (w *world) sellAtTill(id int64) (pay func()) {
	woo := vendors.WooCommerce{}
	sale := woo.Sale(id, tillSecret, w.clock.Now())
	w.ringUp(sale)
	w.settle()
	return func() { w.ringUpEdited(woo, sale.With("X-WC-Webhook-Topic", "order.updated"), "on-hold", "completed") }
}

func TestAReminderHeldForQuietHoursIsEvaluatedWhenItIsSent(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + quietAtNight(mailRules(unpaidAfter("13h"))))
		w.start()
		paid, unpaid := w.shop.Place(janasOrder()).Code, w.shop.Place(janasOrder()).Code
		w.advance(13 * time.Hour)
		equal(t, "statuses at night", statuses(w.deliveries()), []string{"held", "held"})
		w.shop.Pay(paid, shoptetsim.Silently)
		w.restart()
		w.advance(8 * time.Hour)
		equal(t, "titles", w.mailedTitles(), []string{"Order " + unpaid + " for CZK 1,210.50 is still unpaid after 21 hours"})
		equal(t, "fault", only(t, w.deliveries("--status", "skipped")).Fault, "outdated")
		equal(t, "fetches", w.shop.Requests(orderFetches), 6)
		w.run("rebuild")
		equal(t, "statuses", sortedTogether(statuses(w.deliveries())), []string{"delivered", "skipped"})
	})
}

func TestAReminderThatFailedIsEvaluatedBeforeItIsRetriedOrReplayed(t *testing.T) {
	for name, status := range map[string]int{"retry": 451, "replay": 554} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(tillShop("woocommerce") + mailRules(unpaidAfter("1h")))
			w.start()
			pay := w.sellAtTill(7001)
			w.sellAtTill(7002)
			w.inbox.Script(ownersMailbox, inbox.Behaviour{Status: status, Stage: inbox.AfterBody})
			w.advance(time.Hour)
			pay()
			w.inbox.Fix(ownersMailbox)
			w.run("replay", "--shop", "kavarna")
			w.pass(10*time.Minute, 2*time.Minute)
			reminders := strings.Join(w.mailedTitles(), "\n")
			equal(t, "reminders", strings.Count(reminders, "still unpaid"), 1)
			contains(t, reminders, "7002")
		})
	}
}

func TestPacingDoesNotRepeatAReminderFetch(t *testing.T) {
	const orders = 12
	w := sqliteWorld(t)
	w.apply(englishShoptet + `destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}]
rules: [{to: [sales], ` + unpaidAfter("1h") + `}]`)
	w.start()
	codes := w.shop.ImportOrders(orders, shoptetsim.MassOnly)
	w.advance(time.Hour)
	w.drain()
	equal(t, "reminders", len(w.received("sales")), len(codes))
	if fetches := w.shop.Requests(orderFetches); fetches > 3*orders {
		t.Errorf("%d fetches for %d orders", fetches, orders)
	}
}

func TestAHeldReminderWaitsForTheAPIToSayWhetherItHolds(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + quietAtNight(mailRules(unpaidAfter("13h"))))
	w.start()
	code := w.shop.Place(janasOrder()).Code
	w.advance(13 * time.Hour)
	w.shop.Pay(code, shoptetsim.Silently)
	w.shop.Fail(shoptetsim.Failure{Status: http.StatusBadGateway})
	w.advance(8 * time.Hour)
	w.shop.Fix()
	w.pass(2*time.Minute, time.Minute)
	lacks(t, strings.Join(w.mailedTitles(), "\n"), code)
	equal(t, "fault", only(t, w.deliveries("--status", "skipped")).Fault, "outdated")
}

func TestADigestOfRemindersListsOnlyThoseThatStillHold(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		rules := mailRules(unpaidAfter("1h") + ", digest: 2h")
		w.apply(englishShoptet + strings.Replace(rules, ownersMailbox, ownersMailbox+", clerk@example.com", 1))
		w.start()
		paid, unpaid := w.shop.Place(janasOrder()).Code, w.shop.Place(janasOrder()).Code
		w.advance(time.Hour)
		w.shop.Pay(paid, shoptetsim.Silently)
		w.advance(2 * time.Hour)
		for _, mailbox := range []string{ownersMailbox, "clerk@example.com"} {
			digest := only(t, w.received(mailbox)).Text
			contains(t, digest, "1 reminder", unpaid+" for CZK 1,210.50 is still unpaid after 3 hours")
			lacks(t, digest, paid, "2,421.00")
		}

		last := w.shop.Place(janasOrder()).Code
		w.advance(time.Hour)
		w.shop.Pay(last, shoptetsim.Silently)
		w.advance(2 * time.Hour)
		equal(t, "digests, once one had nothing left", len(w.mailedTitles()), 1)
	})
}

func TestAReminderFollowsItsRuleWhenTheWaitChanges(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		remindAfter := func(wait string) { w.apply(agovenaShop + mailRules(unpaidAfter(wait))) }
		remindAfter("6h")
		w.start()
		w.sell(1)
		w.advance(time.Hour)
		remindAfter("7d")
		w.pass(7*domain.Day-time.Hour-time.Second, 2*domain.Day)
		equal(t, "within the longer wait", w.mailedTitles(), nil)
		w.advance(time.Second)
		contains(t, only(t, w.mailedTitles()), "ORD-1", "after 7 days")

		w.sell(2)
		w.advance(9 * time.Hour)
		w.sell(3)
		w.advance(time.Hour)
		remindAfter("6h")
		contains(t, only(t, w.mailedTitles()[1:]), "ORD-2", "after 10 hours")
		w.advance(5 * time.Hour)
		contains(t, only(t, w.mailedTitles()[2:]), "ORD-3", "after 6 hours")
		w.advance(7 * domain.Day)
		equal(t, "reminders", len(w.mailedTitles()), 3)
	})
}

func TestAStatusThatIsSetAgainIsRemindedOfOnceFromItsLastChange(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: stuck, template: status-changed, params: {status: Vyřizuje se}, wait: 48h`))
	w.start()
	code := w.shop.Place(janasOrder()).Code
	for _, status := range []shoptetsim.Status{shoptetsim.StatusProcessing, shoptetsim.StatusCancelled, shoptetsim.StatusProcessing} {
		w.advance(20 * time.Hour)
		w.shop.SetStatus(code, status)
	}
	w.pass(48*time.Hour-time.Second, 8*time.Hour)
	equal(t, "within the last wait", w.mailedTitles(), nil)
	w.advance(time.Second)
	contains(t, only(t, w.mailedTitles()), code, "Vyřizuje se")
}

func TestAnAlarmOrSummaryHeldOvernightIsTrueInTheMorning(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + quietAtNight(mailRules(`id: silent, template: no-orders, params: {hours: 13}`, `id: daily, template: daily-summary, params: {at: "22:30"}`)))
	w.start()
	w.pass(13*time.Hour, 30*time.Minute)
	equal(t, "statuses at night", statuses(w.deliveries()), []string{"held", "held"})
	w.advance(time.Minute)
	w.sell(1)
	w.advance(8 * time.Hour)
	equal(t, "titles", w.mailedTitles(), []string{"Summary of 10 Mar 2026: 1 order"})
}

func TestANoticeOfAPauseIsNotSentOnceThePauseIsOver(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + quietAtNight(`
destinations: [{id: owner, type: email, to: [owner@example.com]}, {id: sales, type: slack, url: "${SLACK_sales}"}]
rules: [{id: new, events: [order.created], to: [sales]}]`))
	w.start()
	w.advance(13 * time.Hour)
	w.inbox.Revoke("sales")
	w.sell(1)
	w.settle()
	w.inbox.Fix("sales")
	w.run("resume", "--shop", "kavarna")
	w.advance(8 * time.Hour)
	equal(t, "titles", w.mailedTitles(), nil)
	equal(t, "skipped", only(t, w.deliveries("--status", "skipped")).Notice, "destination_paused")
}

func TestACashDeskSaleGetsNoReminder(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(unpaidAfter("1h")))
	w.start()
	w.shop.SellAtCashDesk()
	unpaid := w.shop.PlaceOrder().Code
	w.advance(time.Hour)
	contains(t, only(t, w.mailedTitles()), unpaid, "still unpaid")
}

func TestRemindersHeldByAnOutageAreEvaluatedWhenItEnds(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + `destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}]
rules: [{to: [sales], ` + unpaidAfter("1h") + `}]`)
		w.start()
		codes := w.shop.ImportOrders(6, shoptetsim.MassOnly)
		w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusServiceUnavailable})
		w.advance(time.Hour)
		w.pass(10*time.Second, time.Second)
		fetched := w.shop.Requests(orderFetches)
		w.pass(time.Hour, 5*time.Minute)
		if fetches := w.shop.Requests(orderFetches) - fetched; fetches > 12 {
			t.Errorf("%d fetches in an hour of outage", fetches)
		}
		w.shop.PayAll(codes[:4], shoptetsim.Silently)
		w.inbox.Fix("sales")
		w.pass(16*time.Minute, time.Minute)
		w.drain()
		equal(t, "reminders", len(w.news("sales")), 2)
		contains(t, strings.Join(titles(w.received("sales")), "\n"), codes[4], codes[5], "after 2 hours")
		equal(t, "skipped", len(w.deliveries("--status", "skipped")), 4)
	})
}

func TestAReminderIsNotSentForAnotherOrderThatTookTheNumber(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(unpaidAfter("6h")))
	w.start()
	successor := janasOrder()
	successor.Code = w.shop.PlaceOrder().Code
	w.advance(time.Hour)
	w.shop.DeleteOrder(successor.Code)
	w.advance(time.Hour)
	w.shop.Place(successor)
	w.advance(4 * time.Hour)
	w.pass(time.Minute, 10*time.Second)
	equal(t, "after the first order's wait", w.mailedTitles(), nil)
	w.advance(2 * time.Hour)
	contains(t, only(t, w.mailedTitles()), "CZK 1,210.50 is still unpaid after 6 hours")
}
