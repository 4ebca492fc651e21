package rulebook

import (
	"time"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/app/rules"
	"notify/domain"
)

func (r *compiledRule) After(elapsed time.Duration) rules.CompiledRule {
	later := *r
	later.elapsed = max(elapsed, r.trigger.Wait, time.Nanosecond)
	return &later
}

// waited says how long ago the event happened. It rounds down, but not below the rule's own wait.
func (r *compiledRule) waited() string {
	waited := r.trigger.Wait
	if r.elapsed >= waited+time.Minute {
		unit := time.Minute
		for _, larger := range []time.Duration{time.Hour, domain.Day} {
			if r.elapsed >= 2*larger {
				unit = larger
			}
		}
		waited = max(waited, r.elapsed.Truncate(unit))
	}
	switch {
	case waited == 0:
		return ""
	case waited < time.Minute:
		return r.say("phrase.counted_seconds", int(waited/time.Second))
	}
	return locale.For(r.locale.Language).Duration(waited.Truncate(time.Minute))
}

// undone reports whether what an event says no longer holds for its entity's present detail.
func undone(event domain.Event) bool {
	if order := event.Detail.Order; order != nil {
		return event.Name == domain.OrderPaid && order.Paid != nil && !*order.Paid || event.Name == domain.OrderCancelled && !order.Cancelled
	}
	stock := event.Detail.Stock
	if stock == nil {
		return false
	}
	left, known := value.ParseNumber(string(stock.Quantity))
	if !known {
		return false
	}
	if event.Name == domain.StockLow {
		minimum, known := value.ParseNumber(string(stock.Minimum))
		return known && left.Cmp(minimum) > 0
	}
	inStock := left.Cmp(value.Int(0)) > 0
	return inStock == (event.Name == domain.StockSoldOut)
}
