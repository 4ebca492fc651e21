package query

import (
	"context"
	"errors"
	"iter"
	"slices"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// Store is the log, with the reads that only lists need.
type Store interface {
	ActivityStore
	WaitStore
	SubjectIndex
	Uptime(ctx context.Context) (uptime domain.Uptime, version string, err error)
	View(ctx context.Context, shopID string) app.View
	// AllShops reads across shops, for the operator.
	AllShops(ctx context.Context) app.LogReader
	// ShopIDs lists the shops that exist, and with erased also those that only the log remembers.
	ShopIDs(ctx context.Context, erased bool) ([]string, error)
	// Bounds turns a page's times into ids.
	Bounds(ctx context.Context, shopID string, page app.Page) (app.Page, error)
	// EntryBoundary and DeliveryBoundary return the row that is so many rows into a page, or zero if it ends sooner.
	EntryBoundary(ctx context.Context, shopID string, page app.Page, rows int) (domain.EntryID, error)
	DeliveryBoundary(ctx context.Context, shopID string, page app.Page, status domain.DeliveryStatus, rows int) (domain.EntryID, error)
}

// Log answers questions about what happened.
type Log struct {
	Store Store
	// Sources mask the credentials in a webhook's body.
	Sources sources.Types
	Health  Health
}

// Shop returns a shop as it is stored now.
func (l Log) Shop(ctx context.Context, id string) (*domain.Shop, error) {
	return l.Store.View(ctx, id).Shop()
}

// Entries streams a shop's log.
func (l Log) Entries(ctx context.Context, shopID string, filter app.EntryFilter) iter.Seq2[domain.Entry, error] {
	return app.Entries(l.Store.View(ctx, shopID), filter)
}

// AllEntries streams every shop's log, for the operator.
func (l Log) AllEntries(ctx context.Context, filter app.EntryFilter) iter.Seq2[domain.Entry, error] {
	return app.Entries(l.Store.AllShops(ctx), filter)
}

// Deliveries streams a shop's deliveries in the same way.
func (l Log) Deliveries(ctx context.Context, shopID string, filter app.DeliveryFilter) iter.Seq2[domain.Delivery, error] {
	return func(yield func(domain.Delivery, error) bool) {
		for delivery, err := range app.Deliveries(l.Store.View(ctx, shopID), filter) {
			if err == nil {
				delivery, err = l.explained(ctx, delivery)
			}
			if !yield(delivery, err) {
				return
			}
		}
	}
}

// LoggedShops returns the one shop asked for or, for an empty id, all that the log knows, erased ones too.
func (l Log) LoggedShops(ctx context.Context, id string) ([]string, error) {
	known, err := l.Store.ShopIDs(ctx, true)
	switch {
	case err != nil || id == "":
		return known, err
	case !slices.Contains(known, id):
		return nil, app.NoSuchShop(id, known)
	}
	return []string{id}, nil
}

// ShownEntry is an entry with its payload, fit to be shown.
type ShownEntry struct {
	domain.Entry
	// Payload is empty if there is none or it was erased. A webhook's body has its credentials masked.
	Payload domain.Payload
	Erased  bool
}

// Show reads one entry and its payload.
func (l Log) Show(ctx context.Context, shopID string, id domain.EntryID) (ShownEntry, error) {
	view := l.Store.View(ctx, shopID)
	entry, err := app.EntryByID(view, id)
	if err != nil {
		return ShownEntry{}, err
	}
	payload, err := view.Payload(id)
	if domain.CodeOf(err) == domain.Internal {
		return ShownEntry{}, err
	}
	payload.Buyers = nil
	if payload.Webhook != nil {
		payload.Webhook.Body = l.Sources.Mask(payload.Webhook.Body)
	}
	return ShownEntry{Entry: entry, Payload: payload, Erased: errors.Is(err, domain.ErrErased)}, nil
}

// ShowAny is Show for the operator, who need not know the entry's shop.
func (l Log) ShowAny(ctx context.Context, id domain.EntryID) (ShownEntry, error) {
	found, err := l.Store.AllShops(ctx).Entries(app.EntryFilter{Page: app.Page{After: id - 1, Before: id + 1}})
	if err != nil {
		return ShownEntry{}, err
	}
	if id <= 0 || len(found) == 0 {
		return ShownEntry{}, domain.Errorf(domain.NotFound, "the log has no entry %d", id)
	}
	shown, err := l.Show(ctx, found[0].Shop, id)
	if domain.CodeOf(err) == domain.NotFound {
		return ShownEntry{Entry: found[0], Erased: true}, nil // its shop was erased, and another has the id now
	}
	return shown, err
}

// LoggedEvents returns the event that an entry raised or else all those of its trace, with their stored detail.
func (l Log) LoggedEvents(ctx context.Context, shopID string, id domain.EntryID) ([]domain.Event, error) {
	view := l.Store.View(ctx, shopID)
	entry, err := app.EntryByID(view, id)
	if err != nil {
		return nil, err
	}
	raised := []domain.Entry{entry}
	if _, own := entry.Fact.(domain.EventRaised); !own {
		if raised, err = view.Entries(app.EntryFilter{Trace: entry.TraceID(), Types: domain.TypesOf(domain.EventRaised{})}); err != nil {
			return nil, err
		}
	}
	var events []domain.Event
	for _, entry := range raised {
		fact, _ := entry.Fact.(domain.EventRaised)
		event, err := app.LoggedEvent(view, fact.EventRef)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	if len(events) == 0 {
		return nil, domain.Fail(domain.NotFound, "entry.no_event", id)
	}
	return events, nil
}
