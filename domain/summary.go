package domain

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"time"
)

const (
	noon        = 12
	bestSellers = 5
)

// SummarisedDay returns the day that a summary at the given local time is about:
// the day before in the morning, and otherwise the day so far.
func SummarisedDay(at time.Time) time.Time {
	if at.Hour() < noon {
		return AddDays(at, -1)
	}
	return AddDays(at, 0)
}

// SummarisedSpan returns the stretch of time that the summary covers, moved by some days.
func SummarisedSpan(at time.Time, days int) (from, to time.Time) {
	day := AddDays(SummarisedDay(at), days)
	if at.Hour() < noon {
		return ClockTime(0).On(day), ClockTime(0).On(AddDays(day, 1))
	}
	return ClockTime(0).On(day), clockTimeOf(at).On(day).Add(at.Sub(at.Truncate(time.Minute)))
}

// Period is a stretch of time, up to and without To.
type Period struct{ From, To time.Time }

// SummaryPeriods returns what a summary at the given local time covers, and what it compares that with.
// A week is the seven whole days before its day, and a month the calendar month before.
func SummaryPeriods(event EventName, at time.Time) (covered, before Period) {
	switch event {
	case WeeklySummary:
		start := func(weeks int) time.Time { return ClockTime(0).On(AddDays(at, 7*weeks)) }
		return Period{start(-1), start(0)}, Period{start(-2), start(-1)}
	case MonthlySummary:
		start := func(months time.Month) time.Time {
			return ClockTime(0).On(time.Date(at.Year(), at.Month()+months, 1, noon, 0, 0, 0, at.Location()))
		}
		return Period{start(-1), start(0)}, Period{start(-2), start(-1)}
	}
	covered.From, covered.To = SummarisedSpan(at, 0)
	before.From, before.To = SummarisedSpan(at, -7)
	return covered, before
}

// SummaryMoment returns the time as of which a summary that was due earlier is written now. It stays about the same day.
func SummaryMoment(due, now time.Time) time.Time {
	dayEnd := ClockTime(0).On(AddDays(SummarisedDay(due), 1))
	if !due.Before(dayEnd) {
		return due
	}
	return Earlier(now, dayEnd)
}

// Counts reports whether the order belongs in a summary.
func (o KnownOrder) Counts() bool {
	return o.State == nil || !o.State.Cancelled.Set && !o.State.Test
}

// Earns reports whether an order that counts also belongs in the takings: its payment has not failed or gone back.
func (o KnownOrder) Earns() bool {
	return o.State == nil || o.State.Status != "failed" && !moneyReturned(o.State.Status)
}

// Sales adds up quantities by product.
type Sales struct{ sold map[string]*big.Rat }

// Add counts an order's goods in.
func (s *Sales) Add(items []Item) {
	for _, item := range items {
		name := cmp.Or(item.Name, item.SKU)
		quantity, known := new(big.Rat).SetString(string(item.Quantity))
		if !known || name == "" {
			continue
		}
		if s.sold == nil {
			s.sold = map[string]*big.Rat{}
		}
		if before := s.sold[name]; before != nil {
			quantity.Add(quantity, before)
		}
		s.sold[name] = quantity
	}
}

func (s Sales) best() []BestSeller {
	names := slices.SortedFunc(maps.Keys(s.sold), func(a, b string) int {
		return cmp.Or(s.sold[b].Cmp(s.sold[a]), cmp.Compare(a, b))
	})
	var best []BestSeller
	for _, name := range names[:min(len(names), bestSellers)] {
		best = append(best, BestSeller{Name: name, Quantity: quantityOf(s.sold[name])})
	}
	return best
}

// Summarise sums up the orders of a period that begins on the given day.
func Summarise(day time.Time, orders []KnownOrder, sales Sales) Summary {
	sum := takingsOf(orders)
	summary := Summary{Day: day, BestSellers: sales.best(), Orders: sum.orders, WithoutTotal: sum.withoutTotal, Unearned: sum.unearned}
	for _, total := range sum.totals {
		summary.Revenue = append(summary.Revenue, Revenue{Total: total})
	}
	return summary
}

// Compare adds the figures of a week before. Takings are compared only if every order's total is known.
func (s *Summary) Compare(weekBefore []KnownOrder) {
	before := takingsOf(weekBefore)
	s.OrdersWeekBefore = &before.orders
	if before.withoutTotal+s.WithoutTotal > 0 {
		return
	}
	for _, total := range before.totals {
		code := total.CurrencyCode()
		if !slices.ContainsFunc(s.Revenue, func(revenue Revenue) bool { return revenue.Total.CurrencyCode() == code }) {
			s.Revenue = append(s.Revenue, Revenue{Total: total.Zero()})
		}
	}
	for i := range s.Revenue {
		s.Revenue[i].WeekBefore = new(before.totals.in(s.Revenue[i].Total))
	}
}

// CompareMonths is Compare for a month's summary.
func (s *Summary) CompareMonths(monthBefore []KnownOrder) {
	s.Compare(monthBefore)
	s.OrdersMonthBefore, s.OrdersWeekBefore = s.OrdersWeekBefore, nil
	for i, revenue := range s.Revenue {
		s.Revenue[i] = Revenue{Total: revenue.Total, MonthBefore: revenue.WeekBefore}
	}
}

type takings struct {
	orders, withoutTotal, unearned int
	totals                         Totals
}

func takingsOf(orders []KnownOrder) (sum takings) {
	for _, order := range orders {
		if !order.Counts() {
			continue
		}
		sum.orders++
		switch {
		case !order.Earns():
			sum.unearned++
		case order.State == nil || order.State.Total == nil:
			sum.withoutTotal++
		default:
			sum.totals = sum.totals.Add(order.State.Total)
		}
	}
	return sum
}

// in returns the total in the currency of another amount.
func (t Totals) in(like Money) Money {
	for _, total := range t {
		if total.CurrencyCode() == like.CurrencyCode() {
			return total
		}
	}
	return like.Zero()
}
