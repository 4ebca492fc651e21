package domain_test

import (
	"fmt"
	"testing"
	"time"

	"notify/domain"
)

func TestMorningSummariesCoverEveryMomentOfAYearOnce(t *testing.T) {
	for _, name := range awkwardZones {
		at := time.Date(2026, time.January, 1, 8, 0, 0, 0, zoneNamed(t, name))
		_, covered := domain.SummarisedSpan(at, -1)
		for ; at.Year() == 2026; at = domain.ClockTime(480).After(at) {
			from, to := domain.SummarisedSpan(at, 0)
			if !from.Equal(covered) || from.YearDay() != domain.AddDays(at, -1).YearDay() {
				t.Fatalf("the summary at %s begins at %s, and the one before ended at %s", at, from, covered)
			}
			covered = to
		}
	}
}

func TestAnEveningSummaryIsComparedWithTheSameHoursAWeekBefore(t *testing.T) {
	afterTheChange := time.Date(2026, time.April, 1, 18, 0, 0, 0, zoneNamed(t, "Europe/Prague"))
	from, to := domain.SummarisedSpan(afterTheChange, -7)
	if got := from.Format(time.RFC3339) + " " + to.Format(time.RFC3339); got != "2026-03-25T00:00:00+01:00 2026-03-25T18:00:00+01:00" {
		t.Errorf("a week before is %s", got)
	}
}

func TestASummaryAddsUpEachCurrencyExactlyWithoutCancelledAndTestOrders(t *testing.T) {
	order := func(amount, currency string) domain.KnownOrder {
		total, err := domain.ParseMoney(amount, currency)
		if err != nil {
			t.Fatal(err)
		}
		return domain.KnownOrder{State: &domain.OrderState{Total: total}}
	}
	cancelled, test, withoutDetail := order("9", "CZK"), order("9", "USD"), domain.KnownOrder{}
	cancelled.State.Cancelled.Set, test.State.Test = true, true
	var sales domain.Sales
	sales.Add([]domain.Item{{Name: "Tea", Quantity: "0.1"}, {Name: "Tea", Quantity: "0.2"}, {SKU: "MUG", Quantity: "4"}, {Name: "Unknown"}})
	sales.Add([]domain.Item{{Name: "A", Quantity: "1"}, {Name: "B", Quantity: "1"}, {Name: "C", Quantity: "2"}, {Name: "Sixth", Quantity: "0.1"}})

	today := []domain.KnownOrder{order("0.10", "CZK"), order("0.20", "CZK"), cancelled, test}
	weekBefore := []domain.KnownOrder{order("5.00", "EUR")}
	partial := domain.Summarise(time.Time{}, append(today, withoutDetail), sales)
	partial.Compare(weekBefore)
	if partial.Orders != 3 || partial.WithoutTotal != 1 || len(partial.Revenue) != 1 || partial.Revenue[0].WeekBefore != nil {
		t.Errorf("with an unknown total: %+v", partial)
	}

	summary := domain.Summarise(time.Time{}, today, sales)
	summary.Compare(weekBefore)
	const want = "2 1 [{0.30 CZK 0.00 CZK <nil>} {0.00 EUR 5.00 EUR <nil>}] [{MUG 4} {C 2} {A 1} {B 1} {Tea 0.3}]"
	if got := fmt.Sprint(summary.Orders, *summary.OrdersWeekBefore, summary.Revenue, summary.BestSellers); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
