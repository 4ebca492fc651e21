package main

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/app/fleet"
	"notify/domain"
)

func (w *world) limit(messages int) {
	w.t.Helper()
	must(0, fleet.Limiter{Store: w.server.store}.SetQuota(w.ctx, "kavarna", messages, theOperator))(w.t)
	w.settle()
}

func TestAnOwnerIsWarnedOfTheQuotaAndWhatIsPastItGoesNextMonth(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(limitedShop + ordersTo("sales"))
		w.limit(5)
		w.sellInTurn(1, 3)
		w.pass(time.Minute, 10*time.Second)
		w.wantConcerns(owner)

		w.sellInTurn(4, 4)
		w.pass(time.Minute, 10*time.Second)
		contains(t, only(t, w.notices("sales")).Text, "nearly used up", "4 of 5")
		w.pass(2*domain.Day, domain.Day/2)
		only(t, w.notices("sales"))
		contains(t, only(t, w.received(signInMailbox)).Text, "nearly used up")
		w.wantConcerns(w.signInTo("kavarna"), "quota_near/")

		w.sellInTurn(5, 8)
		w.pass(20*time.Minute, 20*time.Second)
		equal(t, "orders", w.ordersAt("sales"), []string{"1", "2", "3", "4", "5"})
		equal(t, "orders that wait", only(t, w.wantConcerns(w.signInTo("kavarna"), "quota_reached/")).Orders, 3)
		contains(t, w.notices("sales")[1].Text, "are used up", "5 of 5")
		contains(t, w.run("log", "--order", "ORD-8"), "higher quota")
		w.apiFor("kavarna").call("POST", "/destinations/sales/test", "").status(http.StatusOK, `"delivered":true`)

		w.advance(domain.MonthOf(w.clock.Now()).Add(1).Start().Sub(w.clock.Now()))
		w.pass(2*time.Minute, 5*time.Second)
		equal(t, "orders", w.ordersAt("sales"), []string{"1", "2", "3", "4", "5", "6", "7", "8"})
		notices := w.notices("sales")
		contains(t, notices[len(notices)-1].Text, "allows messages again", "Messages caught up: 3")
		w.wantConcerns(w.signInTo("kavarna"))
	})
}

func TestAQuotaIsExactThoughMessagesGoAtOnceAndSomeFail(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const orders, each = 20, 3
		w.openConsole(limitedShop + ordersTo("team, erp"))
		w.suspend("kavarna", "To let the messages pile up")
		for id := range int64(orders) {
			w.sell(id + 1)
		}
		w.settle()
		w.inbox.Script("erp", inbox.Behaviour{Status: 400, Times: 2})
		w.limit(7)
		w.reinstate("kavarna")
		for _, quota := range []int{7, 8, 31, 0} {
			w.limit(quota)
			w.pass(time.Minute, time.Second)
			want := quota
			if quota == 0 {
				want = orders*each - 2
			}
			equal(t, "messages under a quota of "+strconv.Itoa(quota), len(w.news("anna@example.com"))+len(w.news("petr@example.com"))+len(w.received("erp")), want)
		}
		equal(t, "held", len(w.deliveries("--status", "held")), 0)
	})
}
