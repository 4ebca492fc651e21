package rulebook

import (
	"strings"
	"time"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/app/rules"
	"notify/domain"
)

func (r *compiledRule) After(elapsed time.Duration) rules.CompiledRule {
	later := *r
	later.elapsed = max(elapsed, r.trigger.Wait, time.Nanosecond)
	return &later
}

func (r *compiledRule) WaitEnds(event domain.Event, start time.Time) time.Time {
	return domain.Later(start, r.waitsFrom(event)).Add(r.trigger.Wait)
}

// waitsFrom returns the time in the detail from which a ready rule counts its wait, or zero.
func (r *compiledRule) waitsFrom(event domain.Event) time.Time {
	if r.ready == nil || r.ready.WaitFrom == "" {
		return time.Time{}
	}
	name, part, _ := strings.Cut(r.ready.WaitFrom, ".")
	entity, _ := (&variables.Scope{Event: r.prepared(event)}).Get(name).(value.Record)
	from, _ := entity.Get(part).(value.Time)
	return from.Time
}

// waited says how long the rule has waited. It rounds down, but not below the rule's own wait.
func (r *compiledRule) waited(event domain.Event) string {
	waited, elapsed := r.trigger.Wait, r.elapsed
	if from := r.waitsFrom(event); from.After(event.At) {
		elapsed -= from.Sub(event.At)
	}
	if elapsed >= waited+time.Minute {
		unit := time.Minute
		for _, larger := range []time.Duration{time.Hour, domain.Day} {
			if elapsed >= 2*larger {
				unit = larger
			}
		}
		waited = max(waited, elapsed.Truncate(unit))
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
