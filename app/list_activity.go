package app

import (
	"context"
	"slices"

	"notify/domain"
)

// reach is the most rows that one page looks through for a filter that no index serves.
// It keeps a page's cost apart from the log's size, at the price of a page that may be short.
const reach = 10_000

// Listing is one page of a list. Next, unless it is zero, is the After or, newest first, the Before of the following one.
type Listing[Item any] struct {
	Items []Item
	Next  domain.EntryID
}

func entryPosition(entry domain.Entry) domain.EntryID { return entry.ID }

func nextAfter[Row any](rows []Row, page Page, position func(Row) domain.EntryID, horizon domain.EntryID) domain.EntryID {
	if len(rows) == page.Size() {
		return position(rows[len(rows)-1])
	}
	return horizon
}

// upTo ends the page at the horizon, which it includes.
func (p Page) upTo(horizon domain.EntryID) Page {
	switch {
	case horizon != 0 && p.Newest:
		p.After = horizon - 1
	case horizon != 0:
		p.Before = horizon + 1
	}
	return p
}

// ListEntries reads one page of a shop's log.
func (h *Hub) ListEntries(ctx context.Context, shopID string, filter EntryFilter) (Listing[domain.Entry], error) {
	view := h.store.View(ctx, shopID)
	var horizon domain.EntryID
	var err error
	if unindexed := len(filter.Types) > 0 || filter.Acts && filter.Event != ""; unindexed && filter.Subject == "" && filter.Trace == 0 {
		if horizon, err = view.EntryHorizon(filter.Page, reach); err != nil {
			return Listing[domain.Entry]{}, err
		}
		filter.Page = filter.upTo(horizon)
	}
	found, err := view.Entries(filter)
	return Listing[domain.Entry]{Items: found, Next: nextAfter(found, filter.Page, entryPosition, horizon)}, err
}

// ListDeliveries reads one page of a shop's deliveries.
func (h *Hub) ListDeliveries(ctx context.Context, shopID string, filter DeliveryFilter) (Listing[domain.Delivery], error) {
	view := h.store.View(ctx, shopID)
	var nearest domain.EntryID
	if filter.ID == "" && (filter.Destination+filter.Rule+string(filter.Event) != "" || slices.Contains(filter.Statuses, domain.Delivered)) {
		statuses := filter.Statuses
		if len(statuses) == 0 {
			statuses = []domain.DeliveryStatus{""}
		}
		for _, status := range statuses {
			horizon, err := view.DeliveryHorizon(filter.Page, status, reach)
			if err != nil {
				return Listing[domain.Delivery]{}, err
			}
			if horizon != 0 {
				nearest, filter.Page = horizon, filter.upTo(horizon)
			}
		}
	}
	found, err := view.Deliveries(filter)
	next := nextAfter(found, filter.Page, func(delivery domain.Delivery) domain.EntryID { return delivery.Entry }, nearest)
	return Listing[domain.Delivery]{Items: found, Next: next}, err
}

// ActivityFilter selects what happened in a shop. What is left empty selects all.
type ActivityFilter struct {
	Page
	Subject     string
	Event       domain.EventName
	Destination string
	Statuses    []domain.DeliveryStatus
}

func (f ActivityFilter) byDelivery() bool { return f.Destination != "" || len(f.Statuses) > 0 }

// Happening is an event, or a webhook that led to none, with its messages.
type Happening struct {
	// Entry is the headline or, for a notice or digest, the entry that queued it.
	Entry      domain.Entry
	Event      domain.Event
	Deliveries []domain.Delivery
}

// Activity lists happenings, newest first. Filtered by destination or status, each has just one of its messages.
func (h *Hub) Activity(ctx context.Context, shopID string, filter ActivityFilter) (Listing[Happening], error) {
	view := h.store.View(ctx, shopID)
	if filter.Newest = true; filter.byDelivery() && filter.Subject == "" {
		return h.activityByDelivery(ctx, shopID, filter)
	}
	found, err := h.ListEntries(ctx, shopID, EntryFilter{Page: filter.Page, Subject: filter.Subject, Event: filter.Event, Headlines: true})
	if err != nil {
		return Listing[Happening]{}, err
	}
	listing := Listing[Happening]{Next: found.Next}
	for _, entry := range found.Items {
		happening, err := happeningOf(view, entry)
		if err == nil && happening.Event.Name != "" {
			happening.Deliveries, err = view.DeliveriesOf(entry)
		}
		if err != nil {
			return listing, err
		}
		happening.Deliveries = slices.DeleteFunc(happening.Deliveries, func(delivery domain.Delivery) bool {
			return filter.Destination != "" && delivery.Destination != filter.Destination ||
				len(filter.Statuses) > 0 && !slices.Contains(filter.Statuses, delivery.Status)
		})
		if len(happening.Deliveries) > 0 || !filter.byDelivery() {
			listing.Items = append(listing.Items, happening)
		}
	}
	return listing, nil
}

func (h *Hub) activityByDelivery(ctx context.Context, shopID string, filter ActivityFilter) (Listing[Happening], error) {
	view := h.store.View(ctx, shopID)
	found, err := h.ListDeliveries(ctx, shopID, DeliveryFilter{Page: filter.Page, Statuses: filter.Statuses, Destination: filter.Destination, Event: filter.Event})
	if err != nil {
		return Listing[Happening]{}, err
	}
	listing := Listing[Happening]{Next: found.Next}
	for _, delivery := range found.Items {
		headline := delivery.Raised
		if digest := delivery.Hold == domain.HoldDigest || delivery.Outbound != delivery.Entry; digest || headline == 0 {
			headline = delivery.Entry
		}
		entry, err := entryByID(view, headline)
		if err != nil {
			return listing, err
		}
		happening, err := happeningOf(view, entry)
		if err != nil {
			return listing, err
		}
		happening.Deliveries = []domain.Delivery{delivery}
		listing.Items = append(listing.Items, happening)
	}
	return listing, nil
}

func happeningOf(view View, entry domain.Entry) (happening Happening, err error) {
	happening.Entry = entry
	if raised, ok := entry.Fact.(domain.EventRaised); ok {
		happening.Event, err = loggedEvent(view, raised.EventRef)
	}
	return happening, err
}
