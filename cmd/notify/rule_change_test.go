package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/app"
	"notify/domain"
)

func TestAnOpenDigestGoesWhereItsRuleLeadsWhenItCloses(t *testing.T) {
	w := sqliteWorld(t)
	digestTo := func(to, staff string) {
		w.apply(agovenaShop + `
destinations:
  - {id: old, type: slack, url: "${SLACK_old}"}
  - {id: new, type: slack, url: "${SLACK_new}"}
  - {id: staff, type: email, to: [` + staff + `]}
rules: [{to: [` + to + `], ` + quarterHourDigest + `}]`)
	}
	digestTo("old, staff", "stays@example.com, leaves@example.com")
	w.start()
	w.sell(1)
	w.settle()
	digestTo("new, staff", "stays@example.com, joins@example.com")
	w.sell(2)
	w.advance(15 * time.Minute)
	for _, name := range []string{"new", "stays@example.com", "joins@example.com"} {
		contains(t, only(t, w.received(name)).Text, "2 new orders", "ORD-1", "ORD-2")
	}
	equal(t, "messages", len(w.inbox.Messages()), 3)
	equal(t, "held", w.deliveries("--status", "held"), nil)
}

func TestRetentionSparesWhatUnfinishedWorkNeedsUntilItHasEnded(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(tillShop("woocommerce") + `retention: 2d
destinations:
  - {id: owner, type: email, to: [owner@example.com]}
  - {id: sales, type: slack, url: "${SLACK_sales}"}
rules:
  - {id: unpaid, template: unpaid-order, to: [owner]}
  - {id: weekly, events: [order.created], digest: 7d, to: [owner]}
  - {id: new, events: [order.created], to: [sales]}`)
		w.inbox.Revoke("sales")
		w.start()
		pay := w.sellAtTill(7001)
		w.sellAtTill(7002)
		pay()
		w.pass(7*domain.Day, 12*time.Hour)
		equal(t, "titles", mapped(w.news(ownersMailbox), func(mail inbox.Received) string { return plainSpaces.Replace(mail.Subject) }),
			[]string{"Order 7002 for CZK 1,210.50 is still unpaid after 3 days", "Digest: 2 new orders"})
		contains(t, w.news(ownersMailbox)[1].Text, "New order 7001", "New order 7002")
		w.inbox.Fix("sales")
		w.run("resume", "--shop", "kavarna")
		w.drain()
		equal(t, "messages that were held", len(w.received("sales")), 2)

		w.advance(time.Hour)
		var left int
		query := `SELECT count(*) FROM log_payloads p JOIN log_entries e ON e.id = p.entry
			WHERE p.erased = 0 AND e.type NOT IN ('rule.changed', 'delivery.released') AND e.id NOT IN (` + strings.Join(w.entriesSaying(`"notice"`), ", ") + `)`
		if err := w.database().QueryRowContext(w.ctx, query).Scan(&left); err != nil {
			t.Fatal(err)
		}
		equal(t, "old payloads", left, 0)
	})
}

// spoilRule stores a rule unchecked, as an earlier release might have left it, and restarts.
func (w *world) spoilRule(id string, spoil func(*domain.Rule)) {
	w.t.Helper()
	err := app.Update(w.ctx, w.server.store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
		spoil(change.EditShop().Rule(id))
		return nil
	})
	if err != nil {
		w.t.Fatal(err)
	}
	w.restart()
}

func TestTheConsoleLeadsToARuleWhoseTemplateIsGone(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	w.spoilRule("big-order", func(rule *domain.Rule) { rule.Template = "withdrawn" })
	owner.get(consoleBase).want(http.StatusOK, "is no longer valid", "Open the rule")
	owner.get(consoleBase+"/rules/big-order").want(http.StatusOK, `Unknown template "withdrawn"`)
}

func TestAStoredRuleThatIsNoLongerValidIsReportedAndStillSends(t *testing.T) {
	for name, spoil := range map[string]func(*domain.Rule){
		"condition": func(rule *domain.Rule) { rule.When = "order.totl > 1" },
		"template":  func(rule *domain.Rule) { rule.Template = "withdrawn" },
		"parameter": func(rule *domain.Rule) { rule.Params = map[string]string{"threshold": "plenty"} },
		"events":    func(rule *domain.Rule) { rule.Events = []domain.EventName{"order.placed"} },
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(englishShoptet + mailRules(`id: big, name: big, template: big-order`))
			w.start()
			w.spoilRule("big", spoil)
			code := w.shop.Place(janasOrder()).Code
			equal(t, "titles", w.mailedTitles(), []string{"The rule “big” is no longer valid", "New order " + code + " for CZK 1,210.50"})
			contains(t, w.loggedSummaries("event.raised"), "the rule is no longer valid")
			contains(t, w.output.String(), "a stored rule is no longer valid")
			contains(t, w.try("doctor").stdout, "kavarna/big", "no longer valid")
			overview := must(w.server.use.console.Monitor.Overview(w.ctx, must(w.server.use.commands.Log.Shop(w.ctx, "kavarna"))(t)))(t)
			equal(t, "the concern", only(t, overview.Concerns).Key(), "broken_rule/big")
		})
	}
}

func TestASummarySaysWhatNotifyDidNotSeeAndComparesOnlyWholeDays(t *testing.T) {
	w := sqliteWorld(t)
	daily := mailRules(`id: daily, template: daily-summary`)
	withTill := func(enabled string) string {
		return agovenaShop + "  - {id: till, type: woocommerce, secret: " + tillSecret + ", enabled: " + enabled + "}\n" + daily
	}
	w.apply(agovenaShop + daily)
	w.start()
	w.sell(1)
	w.advance(22 * time.Hour)
	contains(t, w.latestMail(), "1 order", "counted only since 10 Mar 2026 10:00")
	lacks(t, w.latestMail(), "week before")
	w.advance(7 * domain.Day)
	lacks(t, w.latestMail(), "week before", "counted only")
	w.advance(domain.Day)
	contains(t, w.latestMail(), "a week before 0")

	w.apply(withTill("true"))
	w.advance(domain.Day)
	contains(t, w.latestMail(), "counted only since 19 Mar 2026 08:00")
	w.advance(8 * domain.Day)
	w.apply(withTill("false"))
	w.advance(domain.Day)
	contains(t, w.latestMail(), "may be missing: till")
	lacks(t, w.latestMail(), "week before")
}

func TestASummaryOfADayBeforeNotifyCameGivesNoFigures(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + mailRules(`id: daily, template: daily-summary, params: {at: "11:00"}`))
	w.start()
	w.advance(time.Hour)
	equal(t, "titles", w.mailedTitles(), []string{"Summary of 9 Mar 2026: no figures"})
	lacks(t, w.latestMail(), "Orders:")
}

func TestTheAlarmCountsADeletedOrderAndNoTimeWithTheSourceOff(t *testing.T) {
	w := sqliteWorld(t)
	alarm := mailRules(`id: silent, template: no-orders, params: {hours: 6}`, `id: deleted, events: [order.deleted], when: "false"`)
	w.apply(englishShoptet + alarm)
	w.start()
	w.advance(5 * time.Hour)
	code := w.shop.PlaceOrder().Code
	w.settle()
	w.shop.DeleteOrder(code)
	w.pass(2*time.Hour, time.Hour)
	w.apply(strings.Replace(englishShoptet, "type: shoptet", "type: shoptet, enabled: false", 1) + alarm)
	w.advance(10 * time.Hour)
	w.apply(englishShoptet + alarm)
	w.pass(5*time.Hour, time.Hour)
	equal(t, "titles", w.mailedTitles(), nil)
	w.advance(time.Hour)
	w.pass(20*time.Second, 5*time.Second)
	equal(t, "titles", w.mailedTitles(), []string{"No orders for 6 hours"})
}

func TestADigestForManyReadersIsQueuedInStepsWhenItCloses(t *testing.T) {
	const readers = 45
	w := sqliteWorld(t)
	mailboxes := make([]string, readers)
	for i := range mailboxes {
		mailboxes[i] = fmt.Sprintf("reader%d@example.com", i)
	}
	w.apply(agovenaShop + strings.Replace(mailRules(unpaidAfter("1h")+", digest: 1h"), ownersMailbox, strings.Join(mailboxes, ", "), 1))
	w.start()
	w.sell(1)
	w.advance(time.Hour)
	equal(t, "deliveries while the window is open", w.deliveries(), nil)
	w.advance(time.Hour)
	equal(t, "plans", len(w.entries("deliveries.planned")), 1)
	for _, mailbox := range mailboxes {
		contains(t, only(t, w.received(mailbox)).Text, "ORD-1 for CZK 1,210.50 is still unpaid after 2 hours")
	}
}
