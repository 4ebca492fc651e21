package main

import (
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

// passTo goes to a time of the shop's, such as "2026-03-11 08:00", and then gives a report the moments that it waits for its sources.
func (w *world) passTo(local string) {
	w.t.Helper()
	at := must(time.ParseInLocation("2006-01-02 15:04", local, must(time.LoadLocation("Europe/Prague"))(w.t)))(w.t)
	w.settle()
	w.advance(at.Sub(w.clock.Now()))
	w.pass(20*time.Second, 5*time.Second)
}

func (w *world) mailTimes() []string {
	prague := must(time.LoadLocation("Europe/Prague"))(w.t)
	return mapped(w.received(ownersMailbox), func(mail inbox.Received) string { return mail.At.In(prague).Format("Mon 2 Jan 15:04") })
}

func TestTheWeeklySummaryComparesWholeWeeks(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: weekly, template: weekly-summary`))
	w.start()
	w.shop.Place(janasOrder())
	w.passTo("2026-03-16 08:00")
	contains(t, w.latestMail(), "Week of 9 Mar 2026 – 15 Mar 2026: 1 order", "counted only since 10 Mar 2026")
	lacks(t, w.latestMail(), "a week before")
	w.shop.Place(janasOrder())
	w.passTo("2026-03-23 08:00")
	w.shop.Place(janasOrder())
	w.passTo("2026-03-29 23:59") // the clocks went forward that night
	w.shop.Place(janasOrder())
	w.passTo("2026-03-30 00:00")
	w.shop.Place(janasOrder())
	w.passTo("2026-03-30 08:00")
	contains(t, w.latestMail(), "Week of 23 Mar 2026 – 29 Mar 2026: 2 orders", "2 (a week before 1, +100%)", "CZK 2,421.00", "6× Etiopie Guji")
	equal(t, "times", w.mailTimes(), []string{"Mon 16 Mar 08:00", "Mon 23 Mar 08:00", "Mon 30 Mar 08:00"})
}

func TestTheMonthlySummaryComesOnTheFirstChosenDay(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + "language: en\n" + mailRules(`id: monthly, template: monthly-summary, at: "09:00", days: [mon, tue, wed, thu]`))
	w.start()
	w.sell(1)
	w.passTo("2026-04-01 09:00")
	contains(t, w.latestMail(), "Summary of March 2026: 1 order", "counted only since 10 Mar 2026")
	w.sell(2)
	w.passTo("2026-05-01 09:00")
	w.sell(3)
	w.sell(4)
	w.passTo("2026-05-04 09:00")
	w.passTo("2026-05-05 09:00")
	w.passTo("2026-06-01 09:00")
	contains(t, w.latestMail(), "Summary of May 2026: 2 orders", "2 (the month before 1, +100%)", "CZK 2,421.00 (the month before CZK 1,210.50, +100%)")
	equal(t, "times", w.mailTimes(), []string{"Wed 1 Apr 09:00", "Mon 4 May 09:00", "Mon 1 Jun 09:00"})
}

func TestADailySummaryKeepsToItsDays(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + mailRules(`id: daily, template: daily-summary, days: [thu, sat]`))
	w.start()
	w.pass(6*domain.Day, domain.Day)
	equal(t, "days", mapped(w.mailTimes(), func(at string) string { return at[:3] }), []string{"Thu", "Sat"})
}

func TestAMovedSummaryComesAtItsNewTimeAndNotAtOnce(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		moveTo := func(at string) {
			w.apply(agovenaShop + mailRules(`id: daily, template: daily-summary, params: {at: "`+at+`"}`))
			w.settle()
		}
		moveTo("08:00")
		w.start()
		w.passTo("2026-03-11 08:00")
		w.passTo("2026-03-11 14:00")
		moveTo("13:00")
		moveTo("15:00")
		w.passTo("2026-03-11 15:00")
		moveTo("16:00")
		w.restart()
		w.passTo("2026-03-11 16:00")
		w.restart()
		w.passTo("2026-03-12 16:00")
		equal(t, "times", w.mailTimes(), []string{"Wed 11 Mar 08:00", "Wed 11 Mar 15:00", "Wed 11 Mar 16:00", "Thu 12 Mar 16:00"})
	})
}

func TestAReportMissedInAnOutageComesOnceThoughItsRuleWasEdited(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + mailRules(`id: weekly, template: weekly-summary`))
	w.start()
	w.stop()
	w.clock.Advance(15 * domain.Day)
	w.apply(agovenaShop + mailRules(`id: weekly, template: weekly-summary, message: {title: "From {{ summary.day | date: '%F' }}"}`))
	w.start()
	w.restart()
	equal(t, "titles", w.mailedTitles(), []string{"From 2026-03-16"})
}

func TestDaysWithoutAMeaningAreRefused(t *testing.T) {
	w := sqliteWorld(t)
	for rule, problem := range map[string]string{
		`template: weekly-summary, days: [mon, thu]`:  "one day of the week",
		`template: new-order, days: [mon]`:            "only with a summary or a list",
		`template: no-orders, days: [mon]`:            "only with a summary or a list",
		`template: unpaid-list, digest: 1h`:           "one message already",
		`events: [list.orders], when: list.count > 1`: "list",
	} {
		result := w.try("apply", w.file(agovenaShop+mailRules("id: odd, "+rule)))
		if result.status == 0 || !strings.Contains(result.stdout+result.stderr, problem) {
			t.Errorf("%s: %+v", rule, result)
		}
	}
}
