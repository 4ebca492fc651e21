package query

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"notify/app"
	"notify/domain"
)

// Story is all that is known of an order or other entity, or of one webhook.
type Story struct {
	// Entries are oldest first. They include those of the digests that its events are in.
	Entries []domain.Entry
	// Deliveries are where its messages stand now, and Waits what is still to be processed.
	Deliveries []domain.Delivery
	Waits      []Wait
	// Cut says that there is more.
	Cut bool
}

// StoryOf returns everything on an order's number or an entity's id, as the shop writes it.
func (l Log) StoryOf(ctx context.Context, shopID, subject string) (Story, error) {
	return l.storyOf(ctx, shopID, subject, math.MaxInt, math.MaxInt)
}

// RecentStoryOf is StoryOf as far back as a page can show.
func (l Log) RecentStoryOf(ctx context.Context, shopID, subject string) (Story, error) {
	return l.storyOf(ctx, shopID, subject, maxTraces, maxSteps)
}

// storyOf merges the traces that a subject's entries belong to, the latest first. It begins no further one once it has reached either limit.
func (l Log) storyOf(ctx context.Context, shopID, subject string, traceLimit, entryLimit int) (story Story, err error) {
	story.Waits, err = l.waitsWhere(ctx, shopID, func(wait Wait) bool { return wait.Subject == subject })
	if err != nil {
		return story, err
	}
	seen := map[domain.EntryID]bool{}
	add := func(id domain.EntryID) error {
		if seen[id] {
			return nil
		}
		story.Cut = len(seen) == traceLimit || len(story.Entries) >= entryLimit
		if story.Cut {
			return nil
		}
		seen[id] = true
		trace, err := l.Trace(ctx, shopID, id, subject)
		story.Entries = append(story.Entries, trace...)
		return err
	}
	for _, wait := range slices.Backward(story.Waits) {
		if err := add(wait.Webhook); err != nil {
			return story, err
		}
	}
	for entry, err := range l.Entries(ctx, shopID, app.EntryFilter{Page: app.Page{Newest: true}, Subject: subject}) {
		if err == nil {
			err = add(entry.TraceID())
		}
		if err != nil {
			return story, err
		}
		if story.Cut {
			break
		}
	}
	return story, l.followMessages(ctx, shopID, &story, subject)
}

// followMessages finds a story's deliveries, and puts its entries in order. A digest is logged in the trace
// of its first event, so with a subject its entries are brought in if it has one of the story's events, and left out if not.
func (l Log) followMessages(ctx context.Context, shopID string, story *Story, subject string) error {
	deliveries, err := l.deliveriesIn(ctx, shopID, story.Entries, subject)
	if err != nil {
		return err
	}
	entries, digests := map[domain.EntryID]domain.Entry{}, map[domain.EntryID]bool{}
	for _, delivery := range deliveries {
		if subject != "" && delivery.IsDigest() {
			digests[delivery.Trace] = true
		}
	}
	for _, entry := range story.Entries {
		if queued := deliveryOf(entry); queued == 0 || deliveries[queued].Entry != 0 {
			entries[entry.ID] = entry
		}
	}
	for trace := range digests {
		for entry, err := range l.Entries(ctx, shopID, app.EntryFilter{Trace: trace}) {
			if err != nil {
				return err
			}
			if deliveries[deliveryOf(entry)].Entry != 0 {
				entries[entry.ID] = entry
			}
		}
	}
	story.Entries = slices.SortedFunc(maps.Values(entries), func(a, b domain.Entry) int { return cmp.Compare(a.ID, b.ID) })
	story.Deliveries = slices.SortedFunc(maps.Values(deliveries), func(a, b domain.Delivery) int { return cmp.Compare(a.Entry, b.Entry) })
	return nil
}

// deliveriesIn returns, by their entries, the deliveries that the entries queue. With a subject, digests are found through its events instead.
func (l Log) deliveriesIn(ctx context.Context, shopID string, entries []domain.Entry, subject string) (map[domain.EntryID]domain.Delivery, error) {
	deliveries := map[domain.EntryID]domain.Delivery{}
	for _, entry := range entries {
		var found []domain.Delivery
		var err error
		switch fact := entry.Fact.(type) {
		case domain.EventRaised:
			if subject != "" {
				var happening Happening
				happening, err = l.happeningOf(ctx, entry)
				found = happening.Deliveries
			}
		case domain.DeliveryQueued:
			if _, known := deliveries[entry.ID]; !known && (subject == "" || !fact.IsDigest()) {
				var listed Listing[domain.Delivery]
				listed, err = l.ListDeliveries(ctx, shopID, app.DeliveryFilter{ID: fact.ID})
				found = listed.Items
			}
		}
		if err != nil {
			return nil, err
		}
		for _, delivery := range found {
			deliveries[delivery.Entry] = delivery
		}
	}
	return deliveries, nil
}

// deliveryOf returns the entry that queued the delivery which an entry tells of, or zero.
func deliveryOf(entry domain.Entry) domain.EntryID {
	switch fact := entry.Fact.(type) {
	case domain.DeliveryQueued:
		return entry.ID
	case interface{ Step() domain.DeliveryStep }:
		return fact.Step().Queued
	}
	return 0
}
