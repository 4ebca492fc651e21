package process

import (
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/domain"
)

// Silence is the time without an order, as far as Notify was there to see it.
type Silence struct {
	Since time.Time
	// LastOrder is zero if there was none.
	LastOrder time.Time
}

// Event is the alarm at the given time.
func (s Silence) Event(at time.Time) domain.Event {
	event := domain.Event{Name: domain.NoOrders, At: at, Entity: domain.Entity{Kind: domain.KindSilence, ID: at.Format(time.DateOnly)}}
	event.Detail.Silence = &domain.Silence{Hours: int(at.Sub(s.Since) / time.Hour), LastOrderAt: s.LastOrder}
	return event
}

func (s Summaries) silence(view app.View, shop *domain.Shop, rule rules.Rule, now time.Time) (Silence, error) {
	last, err := lastOrderAt(view, now)
	watched := domain.Later(trusted(rule.State.Since, now, shop), s.followedSince(shop, domain.OrderCreated, now))
	return Silence{Since: domain.Later(last, watched), LastOrder: last}, err
}

// lastOrderAt also counts an order that has been deleted since, and one dated in the future from when it arrived.
func lastOrderAt(view app.View, now time.Time) (time.Time, error) {
	const latest = 50
	last, err := view.LastOrderPlaced()
	if err != nil {
		return last, err
	}
	if last.After(now) {
		last = time.Time{}
	}
	raised, err := view.Entries(app.EntryFilter{Page: app.Page{Newest: true, Limit: latest}, Event: domain.OrderCreated})
	if err != nil {
		return last, err
	}
	for _, entry := range raised {
		fact, _ := entry.Fact.(domain.EventRaised)
		at := domain.Earlier(fact.Occurred, entry.At)
		if fact.Test || !at.After(last) || at.After(now) {
			continue
		}
		known, err := app.OrderOf(view, fact.EventRef)
		if err != nil {
			return last, err
		}
		if !known.PlacedAt.IsZero() && known.PlacedAt.Before(at) {
			at = known.PlacedAt // an import
		}
		last = domain.Later(last, at)
	}
	return last, nil
}

// trusted returns a stored time, or the shop's beginning in place of one that a wrong clock has put in the future.
func trusted(stored, now time.Time, shop *domain.Shop) time.Time {
	for _, at := range []time.Time{stored, shop.State.CreatedAt} {
		if !at.After(now) {
			return at
		}
	}
	return now
}
