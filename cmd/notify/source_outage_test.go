package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

// ledger makes sales, and notes what is owed for them as heardByERP counts it.
type ledger struct {
	system vendors.Simulator
	owed   map[string]int
}

func newLedger(system vendors.Simulator) ledger { return ledger{system, map[string]int{}} }

func (l ledger) sell() string {
	number := l.system.Sell()
	l.note(l.system.Traits().Event, number, true)
	return number
}

func (l ledger) note(event domain.EventName, number string, happened bool) {
	if happened {
		l.owed[newsOf(event, number)]++
	}
}

// connect starts Notify for a shop that has sold something before.
func (w *world) connect(system vendors.Simulator) ledger {
	w.t.Helper()
	system.Sell()
	w.clock.Advance(time.Hour)
	w.start()
	w.apply(shopWith(system))
	w.flow(system)
	return newLedger(system)
}

func TestAfterDaysDownWithItsWebhooksDisabledEverySaleIsAnnouncedOnce(t *testing.T) {
	t.Parallel()
	for name, days := range map[string]int{"two days": 2, "ten days": 10} {
		t.Run(name, func(t *testing.T) {
			eachAPI(t, func(t *testing.T, w *world, system vendors.Simulator) {
				sales := w.connect(system)
				earlier, registered := sales.sell(), system.WorkingWebhooks()
				w.flow(system)

				w.stop()
				sales.note(domain.OrderPaid, earlier, system.Pay(earlier))
				for hour := range days * 12 {
					number := sales.sell()
					w.flow(system)
					switch hour % 8 {
					case 1:
						sales.note(domain.OrderPaid, number, system.Pay(number))
						w.clock.Advance(time.Minute)
						sales.note(domain.RefundRecorded, number, system.Refund(number))
					case 2:
						sales.note(domain.OrderCancelled, number, system.Cancel(number))
					}
					w.clock.Advance(2 * time.Hour)
					if hour == 12 {
						system.DisableWebhooks()
					}
				}
				equal(t, "working webhooks while Notify is down", system.WorkingWebhooks(), 0)

				w.start()
				for range 5 {
					w.flow(system)
				}
				equal(t, "after the outage", w.heardByERP(), sales.owed)
				equal(t, "working webhooks", system.WorkingWebhooks(), registered)
				recovered := len(w.entries("webhook.recovered"))
				if recovered < days*12 {
					t.Errorf("only %d are marked as recovered", recovered)
				}

				sales.sell()
				w.flow(system)
				equal(t, "after the next sale", w.heardByERP(), sales.owed)
				w.restart()
				w.pass(2*time.Hour, time.Hour)
				equal(t, "after catching up again", w.heardByERP(), sales.owed)
				equal(t, "recovered since webhooks flow again", len(w.entries("webhook.recovered")), recovered)
			})
		})
	}
}

func TestWebhooksThatAreDisabledWithoutASignAreFoundWithinTheHour(t *testing.T) {
	eachAPI(t, func(t *testing.T, w *world, system vendors.Simulator) {
		sales, registered := w.connect(system), system.WorkingWebhooks()
		system.DisableWebhooks()
		sales.sell()
		w.pass(65*time.Minute, 5*time.Minute)
		w.flow(system)
		equal(t, "heard", w.heardByERP(), sales.owed)
		equal(t, "working webhooks", system.WorkingWebhooks(), registered)
	})
}

func TestRemovingASourceRemovesItsWebhooksOnceItsAPIAnswers(t *testing.T) {
	eachAPI(t, func(t *testing.T, w *world, system vendors.Simulator) {
		w.connect(system)
		system.SetDown(true)
		w.apply(shopWith())
		w.flow(system)
		if system.WorkingWebhooks() == 0 {
			t.Fatal("there are no webhooks to remove")
		}
		system.SetDown(false)
		w.pass(time.Hour, 20*time.Minute)
		equal(t, "webhooks", system.WorkingWebhooks(), 0)
	})
}

func TestTheConsoleTestsASourceAndRepairsIt(t *testing.T) {
	eachAPI(t, func(t *testing.T, w *world, system vendors.Simulator) {
		w.connect(system)
		registered := system.WorkingWebhooks()
		page := w.signInTo("kavarna").get(consoleBase + "/sources/" + system.Traits().Type)
		page.press("Test the connection", nil).want(http.StatusOK, "the webhooks are in place")
		w.settle()

		system.DisableWebhooks()
		page.press("Test the connection", nil).want(http.StatusOK, "setting them up now")
		w.flow(system)
		equal(t, "working webhooks", system.WorkingWebhooks(), registered)

		system.SetDown(true)
		page.press("Test the connection", nil).want(http.StatusOK, "not answering")
		refused := false
		for i := 0; i < 20 && !refused; i++ {
			refused = strings.Contains(page.press("Test the connection", nil).text(), "many tests in a row")
		}
		equal(t, "a limit to the tests", refused, true)
	})
}
