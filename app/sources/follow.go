package sources

import (
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// Needs lists the events of a source that a rule depends on.
func (t Types) Needs(source domain.Source, trigger domain.Trigger) []domain.EventName {
	remote := t.HasAPI(source)
	var needs []domain.EventName
	for _, event := range trigger.Events {
		needs = append(needs, event)
		switch {
		case event == domain.ListOrders:
			needs = append(append(needs, domain.OrderCreated, domain.OrderDeleted), domain.OrderChanges()...)
		case event.IsSummary():
			needs = append(needs, domain.OrderCreated, domain.OrderCancelled, domain.OrderDeleted)
		case event == domain.NoOrders:
			needs = append(needs, domain.OrderCreated)
		case trigger.Wait > 0 && event.Kind() == domain.KindOrder && !remote:
			// The order cannot be asked for again, so what happens to it meanwhile has to be followed.
			needs = append(append(needs, domain.OrderDeleted), domain.OrderChanges()...)
		}
	}
	yields := t.Yields(source)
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

// upgradeReach is how far back a source that is given an API is caught up: the outage that prompted it, but no history.
const upgradeReach = 3 * domain.Day

// NoteUpgrade sets how far back a source's lists are read, if it had no API before. old is nil for a new source.
func (t Types) NoteUpgrade(source, old *domain.Source, now time.Time) {
	if old != nil && old.Type == source.Type && !t.HasAPI(*old) && t.HasAPI(*source) {
		source.State.ListsFrom = domain.SourceTime(now.Add(-upgradeReach))
	}
}

// FixFutureTimes has the shop saved without the times that it got from a clock that was ahead, and reports whether it had any.
func FixFutureTimes(change *app.Change) bool {
	fixed, wrong := change.Shop.WithoutFutureTimes(change.Now)
	if wrong {
		*change.EditShop() = fixed
	}
	return wrong
}
