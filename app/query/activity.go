package query

import (
	"context"
	"iter"
	"maps"
	"slices"

	"notify/app"
	"notify/domain"
)

// maxExamined is how many happenings one page reads that its filter may then reject.
const maxExamined = 1000

// ActivityStore finds what is listed under a headline, which is the entry that stands for a happening.
type ActivityStore interface {
	// DeliveriesUnder lists the messages of an event, a digest or a notice, oldest first.
	DeliveriesUnder(ctx context.Context, shopID string, headline domain.EntryID) ([]domain.Delivery, error)
	// DigestsOf lists the digests that an event was gathered into.
	DigestsOf(ctx context.Context, shopID string, raised domain.EntryID) ([]app.DigestMembership, error)
	// MessageHeadlines finds the headlines that have a message of the filter's statuses, destination and event, and the events
	// in such digests. It gives at least the first page of them and perhaps others, in no order. The page must have Bounds.
	MessageHeadlines(ctx context.Context, shopID string, filter app.DeliveryFilter) ([]domain.EntryID, error)
}

// ActivityFilter selects what happened in a shop. What is left empty selects all, and each part only narrows the others.
type ActivityFilter struct {
	// Page and its times go by each happening's headline, never by its messages.
	app.Page
	// Search is a number as someone typed it.
	Search      string
	Event       domain.EventName
	Destination string
	Statuses    []domain.DeliveryStatus
}

func (f ActivityFilter) byMessage() bool { return f.Destination != "" || len(f.Statuses) > 0 }

// Undelivered narrows the filter to the messages that can be sent again, on all of its pages. It reports whether there can be any.
func (f ActivityFilter) Undelivered() (ActivityFilter, bool) {
	statuses := f.Statuses
	if len(statuses) == 0 {
		statuses = domain.DeliveryStatuses()
	}
	f.Before = 0
	f.Statuses = slices.DeleteFunc(slices.Clone(statuses), func(status domain.DeliveryStatus) bool { return !status.Replayable() })
	return f, len(f.Statuses) > 0
}

// Activity is one page of happenings.
type Activity struct {
	Listing[Happening]
	// Unsure says that Next only marks how far the page has looked. Otherwise there is something beyond it.
	Unsure bool
	// Found is what the filter's search stands for.
	Found Found
}

// Activity lists happenings, newest first.
func (l Log) Activity(ctx context.Context, shopID string, filter ActivityFilter) (Activity, error) {
	s, err := l.selection(ctx, shopID, filter)
	if err != nil {
		return Activity{}, err
	}
	// One more than fits tells whether there is anything older.
	page, size := s.filter.Page, filter.Size()
	page.Limit = size + 1
	listed := Activity{Found: s.found}
	if s.scans() {
		if listed.Next, err = l.Store.DeliveryBoundary(ctx, shopID, page, "", ScanLimit); err != nil {
			return listed, err
		}
		page = upTo(page, listed.Next)
	}
	rejected := 0
	for headline, err := range s.headlines(page) {
		if err != nil {
			return listed, err
		}
		happening, selected, err := s.happening(headline)
		switch {
		case err != nil:
			return listed, err
		case selected && len(listed.Items) == size:
			listed.Next = listed.Items[size-1].Entry.ID
			return listed, nil
		case selected:
			listed.Items = append(listed.Items, happening)
		default:
			rejected++
		}
		if rejected == maxExamined {
			listed.Next = headline
			break
		}
	}
	listed.Unsure = listed.Next != 0
	return listed, nil
}

// AllActivity streams the happenings of all of a filter's pages.
func (l Log) AllActivity(ctx context.Context, shopID string, filter ActivityFilter) iter.Seq2[Happening, error] {
	return func(yield func(Happening, error) bool) {
		filter.Before, filter.Limit = 0, 0
		s, err := l.selection(ctx, shopID, filter)
		if err != nil {
			yield(Happening{}, err)
			return
		}
		for headline, err := range s.headlines(s.filter.Page) {
			happening, selected := Happening{}, false
			if err == nil {
				happening, selected, err = s.happening(headline)
			}
			if (selected || err != nil) && !yield(happening, err) {
				return
			}
		}
	}
}

// Undelivered returns the entries of all the messages in a filter's pages that can be sent again, oldest first.
func (l Log) Undelivered(ctx context.Context, shopID string, filter ActivityFilter) ([]domain.EntryID, error) {
	filter, possible := filter.Undelivered()
	if !possible {
		return nil, nil
	}
	if filter.Search == "" && filter.Event == "" && filter.Since.IsZero() && filter.Until.IsZero() {
		return l.allUndelivered(ctx, shopID, filter)
	}
	entries := map[domain.EntryID]bool{} // a digest is under each of its events
	for happening, err := range l.AllActivity(ctx, shopID, filter) {
		if err != nil {
			return nil, err
		}
		for _, delivery := range happening.Deliveries {
			entries[delivery.Entry] = true
		}
	}
	return slices.Sorted(maps.Keys(entries)), nil
}

// allUndelivered spares reading the happenings where the filter asks nothing of them. Every message is under one.
func (l Log) allUndelivered(ctx context.Context, shopID string, filter ActivityFilter) (entries []domain.EntryID, err error) {
	for delivery, err := range l.Deliveries(ctx, shopID, app.DeliveryFilter{Statuses: filter.Statuses, Destination: filter.Destination}) {
		if err != nil {
			return nil, err
		}
		entries = append(entries, delivery.Entry)
	}
	return entries, nil
}
