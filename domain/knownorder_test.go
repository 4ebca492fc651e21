package domain

import (
	"testing"
	"time"
)

func TestARecurringIDIsAnotherEntityOnlyOnEvidence(t *testing.T) {
	first := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	crowns := func(amount string) *Money {
		money, err := ParseMoney(amount, "CZK")
		if err != nil {
			t.Fatal(err)
		}
		return money
	}
	for name, c := range map[string]struct {
		knownUID, uid, amount string
		later                 time.Duration
		other                 bool
	}{
		"the same permanent id, created anew":  {"a", "a", "20", Day, false},
		"another permanent id, in that second": {"a", "b", "10", 0, true},
		"known without one, and as old":        {"", "a", "10", 0, false},
		"known without one, and created later": {"", "a", "10", time.Second, true},
		"a copy that is dated a moment later":  {"", "", "10.00", time.Second, false},
		"another amount a moment later":        {"", "", "20", time.Second, true},
		"another amount, created no later":     {"", "", "20", 0, false},
		"the same amount, created much later":  {"", "", "10", Day, true},
	} {
		known := OrderState{UID: c.knownUID, Total: crowns("10"), ChangedAt: first}
		if got := known.IsOther(Order{UID: c.uid, Total: crowns(c.amount), CreatedAt: first.Add(c.later)}); got != c.other {
			t.Errorf("an order, %s: other is %t", name, got)
		}
		announced := Event{At: first, Detail: Detail{UID: c.knownUID, Payment: &Transfer{Amount: crowns("10")}}}
		if got := announced.IsOther(Detail{UID: c.uid, CreatedAt: first.Add(c.later), Payment: &Transfer{Amount: crowns(c.amount)}}); got != c.other {
			t.Errorf("a payment, %s: other is %t", name, got)
		}
	}
}
