package sources

import (
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// Needs lists the events of a source that a rule depends on.
func (t Types) Needs(source domain.Source, trigger domain.Trigger) []domain.EventName {
	adapter, known := t[source.Type]
	if !known {
		return nil
	}
	remote := t.HasAPI(source)
	var needs []domain.EventName
	for _, event := range trigger.Events {
		needs = append(needs, event)
		switch {
		case event == domain.DailySummary:
			needs = append(needs, domain.OrderCreated, domain.OrderCancelled, domain.OrderDeleted)
		case event == domain.NoOrders:
			needs = append(needs, domain.OrderCreated)
		case trigger.Wait > 0 && event.Kind() == domain.KindOrder && !remote:
			// The order cannot be asked for again, so what happens to it meanwhile has to be followed.
			needs = append(append(needs, domain.OrderDeleted), domain.OrderChanges()...)
		}
	}
	yields := adapter.Yields()
	return slices.DeleteFunc(needs, func(event domain.EventName) bool {
		sourceType, _, native := event.Native()
		return !slices.Contains(yields, event) && (!native || sourceType != source.Type)
	})
}

// Follow moves a source's watermarks to the events that its shop's rules need now.
func (t Types) Follow(source *domain.Source, needs []domain.EventName, now time.Time) {
	if !t.HasAPI(*source) {
		// Following orders costs such a source no call, and a rule added later finds their state ready.
		needs = slices.Concat(needs, domain.OrderChanges(), []domain.EventName{domain.OrderCreated})
	}
	if source.Disabled {
		needs = nil
	}
	source.State.Since = source.State.Since.Following(needs, now)
}

// FixFutureTimes has the shop saved without the times that it got from a clock that was ahead, and reports whether it had any.
func FixFutureTimes(change *app.Change) bool {
	fixed, wrong := change.Shop.WithoutFutureTimes(change.Now)
	if wrong {
		*change.EditShop() = fixed
	}
	return wrong
}
