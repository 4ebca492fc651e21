package app

import (
	"errors"
	"iter"

	"notify/domain"
)

// Entries streams the log, oldest first unless the filter says otherwise. Its Limit is the size of one read.
func Entries(log LogReader, filter EntryFilter) iter.Seq2[domain.Entry, error] {
	return paged(filter.Page, func(entry domain.Entry) domain.EntryID { return entry.ID }, func(page Page) ([]domain.Entry, error) {
		filter.Page = page
		return log.Entries(filter)
	})
}

// Deliveries streams a shop's deliveries in the same way.
func Deliveries(view ProjectionReader, filter DeliveryFilter) iter.Seq2[domain.Delivery, error] {
	return paged(filter.Page, func(delivery domain.Delivery) domain.EntryID { return delivery.Entry }, func(page Page) ([]domain.Delivery, error) {
		filter.Page = page
		return view.Deliveries(filter)
	})
}

// paged reads page after page, so that no query stays open while the caller works.
func paged[Row any](first Page, position func(Row) domain.EntryID, read func(Page) ([]Row, error)) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		page := first
		for {
			rows, err := read(page)
			if err != nil {
				var none Row
				yield(none, err)
				return
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
			if len(rows) < page.Size() {
				return
			}
			if last := position(rows[len(rows)-1]); page.Newest {
				page.Before = last
			} else {
				page.After = last
			}
		}
	}
}

// EntryByID fails with domain.NotFound.
func EntryByID(log LogReader, id domain.EntryID) (domain.Entry, error) {
	found, err := log.Entries(EntryFilter{Page: Page{After: id - 1, Before: id + 1}})
	if err != nil {
		return domain.Entry{}, err
	}
	if id <= 0 || len(found) == 0 {
		return domain.Entry{}, domain.Fail(domain.NotFound, "entry.not_found", id)
	}
	return found[0], nil
}

// LoggedEvent puts an event together again from its entry and its stored detail.
func LoggedEvent(log LogReader, ref domain.EventRef) (domain.Event, error) {
	event := ref.Bare()
	if ref.Detail == 0 {
		return event, nil
	}
	payload, err := log.Payload(ref.Detail)
	if domain.CodeOf(err) == domain.NotFound {
		event.Missing = domain.FaultErased
		return event, nil
	}
	if err != nil {
		return event, err
	}
	return event.With(*payload.Detail), nil
}

// StoredDetail returns the detail in an entry's payload, or nil if the entry is zero or was erased.
func StoredDetail(log LogReader, entry domain.EntryID) (*domain.Detail, error) {
	if entry == 0 {
		return nil, nil
	}
	payload, err := log.Payload(entry)
	if errors.Is(err, domain.ErrErased) {
		return nil, nil
	}
	return payload.Detail, err
}

// OrderOf returns what is known of an event's order. It is empty for an event about anything else.
func OrderOf(view ProjectionReader, ref domain.EventRef) (domain.KnownOrder, error) {
	if ref.Entity.Kind != domain.KindOrder {
		return domain.KnownOrder{}, nil
	}
	return view.Order(ref.Source, ref.Entity.Identity())
}
