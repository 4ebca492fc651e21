package query

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"notify/app"
	"notify/domain"
)

// selection applies a filter. Indexes only propose headlines, and one test decides on each,
// so the result does not depend on which index a filter happens to use.
type selection struct {
	log    Log
	ctx    context.Context
	shopID string
	view   app.View
	filter ActivityFilter
	found  Found
	// waiting has the entities that the filter selects, by their webhooks.
	waiting map[domain.EntryID][]Wait
}

func (l Log) selection(ctx context.Context, shopID string, filter ActivityFilter) (s selection, err error) {
	filter.Newest = true
	if filter.Page, err = l.Store.Bounds(ctx, shopID, filter.Page); err != nil {
		return s, err
	}
	s = selection{log: l, ctx: ctx, shopID: shopID, view: l.Store.View(ctx, shopID), filter: filter, waiting: map[domain.EntryID][]Wait{}}
	if filter.byMessage() && filter.Search == "" {
		return s, nil
	}
	waits, err := l.waits(ctx, shopID)
	if err == nil && filter.Search != "" {
		s.found, err = l.find(ctx, shopID, filter.Search, waits)
	}
	for _, wait := range waits {
		if !filter.byMessage() && s.selects(wait.Subject, wait.Events...) {
			s.waiting[wait.Webhook] = append(s.waiting[wait.Webhook], wait)
		}
	}
	return s, err
}

func (s selection) selects(subject string, events ...domain.EventName) bool {
	return (s.filter.Search == "" || slices.Contains(s.found.Subjects(), subject)) &&
		(s.filter.Event == "" || slices.Contains(events, s.filter.Event))
}

// scans reports whether the filter has to look through delivered messages, which no index tells apart.
func (s selection) scans() bool {
	f := s.filter
	return f.Search == "" && f.byMessage() && (len(f.Statuses) == 0 || slices.Contains(f.Statuses, domain.Delivered))
}

// headlines yields, newest first, all those that the filter selects, and perhaps others.
func (s selection) headlines(page app.Page) iter.Seq2[domain.EntryID, error] {
	return func(yield func(domain.EntryID, error) bool) {
		for {
			ids, err := s.propose(page)
			if err != nil {
				yield(0, err)
				return
			}
			ids = slices.DeleteFunc(ids, func(id domain.EntryID) bool { return id <= page.After || id >= page.Before })
			slices.SortFunc(ids, func(a, b domain.EntryID) int { return cmp.Compare(b, a) })
			ids = slices.Compact(ids)
			// Each index gave one page, so beyond that some may be missing.
			for _, id := range ids[:min(len(ids), page.Size())] {
				if !yield(id, nil) {
					return
				}
				page.Before = id
			}
			if len(ids) < page.Size() {
				return
			}
		}
	}
}

// propose reads a page from each index that the filter needs.
func (s selection) propose(page app.Page) (ids []domain.EntryID, err error) {
	f := s.filter
	var inLog []app.EntryFilter
	switch {
	case f.Search != "":
		for _, subject := range s.found.Subjects() {
			inLog = append(inLog, app.EntryFilter{Page: page, Headlines: true, Event: f.Event, Subject: subject})
		}
	case !f.byMessage():
		inLog = append(inLog, app.EntryFilter{Page: page, Headlines: true, Event: f.Event})
		if f.Event == "" {
			inLog = append(inLog, app.EntryFilter{Page: page, Rare: domain.OwnersMailed{}.Type()})
		}
	}
	// Digests and notices have neither a number nor an event of their own, and are found by their messages.
	if f.Search == "" && (f.byMessage() || f.Event == "") {
		messages := app.DeliveryFilter{Page: page, Statuses: f.Statuses, Destination: f.Destination, Event: f.Event}
		if ids, err = s.log.Store.MessageHeadlines(s.ctx, s.shopID, messages); err != nil {
			return nil, err
		}
	}
	for _, filter := range inLog {
		entries, err := s.view.Entries(filter)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			ids = append(ids, entry.ID)
		}
	}
	return slices.AppendSeq(ids, maps.Keys(s.waiting)), nil
}

// happening reads what a headline stands for, with the messages that the filter selects, and reports whether it is selected.
func (s selection) happening(headline domain.EntryID) (happening Happening, selected bool, err error) {
	view, f := s.view, s.filter
	entry, err := app.EntryByID(view, headline)
	if err != nil {
		return happening, false, err
	}
	if waits := s.waiting[headline]; len(waits) > 0 {
		waits, err = explainWaits(view, waits)
		return Happening{Entry: entry, Waits: waits}, true, err
	}
	if mailed, ok := entry.Fact.(domain.OwnersMailed); ok && mailed.Recipients == 0 {
		return happening, false, nil
	}
	if raised, _ := entry.Fact.(domain.EventRaised); !s.selects(entry.Subject, raised.Event) {
		return happening, false, nil
	}
	if happening, err = s.log.happeningOf(s.ctx, entry); err != nil {
		return happening, false, err
	}
	happening.Deliveries = slices.DeleteFunc(happening.Deliveries, func(delivery domain.Delivery) bool {
		return f.Destination != "" && delivery.Destination != f.Destination || len(f.Statuses) > 0 && !slices.Contains(f.Statuses, delivery.Status)
	})
	if f.byMessage() && len(happening.Deliveries) == 0 {
		return happening, false, nil
	}
	return happening, true, happening.readPayload(view)
}
