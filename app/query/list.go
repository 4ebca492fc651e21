package query

import (
	"context"
	"slices"

	"notify/app"
	"notify/domain"
)

// ScanLimit is the most rows that one page looks through for a filter that no index serves.
// It keeps a page's cost apart from the log's size, at the price of a page that may be short.
const ScanLimit = 10_000

// Listing is one page of a list. Next, unless it is zero, is the After or, newest first, the Before of the following one.
type Listing[Item any] struct {
	Items []Item
	Next  domain.EntryID
}

func entryPosition(entry domain.Entry) domain.EntryID { return entry.ID }

func nextAfter[Row any](rows []Row, page app.Page, position func(Row) domain.EntryID, boundary domain.EntryID) domain.EntryID {
	if len(rows) == page.Size() {
		return position(rows[len(rows)-1])
	}
	return boundary
}

// upTo ends the page at the boundary, which it includes.
func upTo(p app.Page, boundary domain.EntryID) app.Page {
	switch {
	case boundary != 0 && p.Newest:
		p.After = boundary - 1
	case boundary != 0:
		p.Before = boundary + 1
	}
	return p
}

// ListEntries reads one page of a shop's log.
func (l Log) ListEntries(ctx context.Context, shopID string, filter app.EntryFilter) (Listing[domain.Entry], error) {
	view := l.Store.View(ctx, shopID)
	var boundary domain.EntryID
	var err error
	if unindexed := len(filter.Types) > 0 || filter.Acts && filter.Event != ""; unindexed && filter.Subject == "" && filter.Trace == 0 {
		if boundary, err = l.Store.EntryBoundary(ctx, shopID, filter.Page, ScanLimit); err != nil {
			return Listing[domain.Entry]{}, err
		}
		filter.Page = upTo(filter.Page, boundary)
	}
	found, err := view.Entries(filter)
	return Listing[domain.Entry]{Items: found, Next: nextAfter(found, filter.Page, entryPosition, boundary)}, err
}

// ListDeliveries reads one page of a shop's deliveries.
func (l Log) ListDeliveries(ctx context.Context, shopID string, filter app.DeliveryFilter) (Listing[domain.Delivery], error) {
	view := l.Store.View(ctx, shopID)
	var nearest domain.EntryID
	if filter.ID == "" && (filter.Destination+filter.Rule+string(filter.Event) != "" || slices.Contains(filter.Statuses, domain.Delivered)) {
		statuses := filter.Statuses
		if len(statuses) == 0 {
			statuses = []domain.DeliveryStatus{""}
		}
		for _, status := range statuses {
			boundary, err := l.Store.DeliveryBoundary(ctx, shopID, filter.Page, status, ScanLimit)
			if err != nil {
				return Listing[domain.Delivery]{}, err
			}
			if boundary != 0 {
				nearest, filter.Page = boundary, upTo(filter.Page, boundary)
			}
		}
	}
	found, err := view.Deliveries(filter)
	for i := 0; i < len(found) && err == nil; i++ {
		found[i], err = l.explained(ctx, found[i])
	}
	next := nextAfter(found, filter.Page, func(delivery domain.Delivery) domain.EntryID { return delivery.Entry }, nearest)
	return Listing[domain.Delivery]{Items: found, Next: next}, err
}
