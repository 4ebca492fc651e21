package query

import (
	"cmp"
	"context"
	"math"
	"slices"

	"notify/app"
	"notify/domain"
)

// maxTraceEntries bounds a trace. Only a mass event or a flood of repeats comes near it.
const maxTraceEntries = 5000

// Trace returns all that followed from the webhook that an entry belongs to, oldest first.
// With a subject, what a mass event did to other entities is left out.
func (l Log) Trace(ctx context.Context, shopID string, id domain.EntryID, subject string) ([]domain.Entry, error) {
	view := l.Store.View(ctx, shopID)
	entry, err := app.EntryByID(view, id)
	if err == nil && entry.Trace != 0 {
		entry, err = app.EntryByID(view, entry.Trace)
	}
	if err != nil {
		return nil, err
	}
	trace, ours := []domain.Entry{entry}, map[domain.EntryID]bool{entry.ID: true}
	for next, err := range app.Entries(view, app.EntryFilter{Trace: entry.ID}) {
		if err != nil {
			return nil, err
		}
		concerns := subject == "" || next.Subject == "" || next.Subject == subject
		if step, ok := next.Fact.(interface{ Step() domain.DeliveryStep }); ok {
			concerns = ours[step.Step().Queued]
		}
		if concerns {
			trace, ours[next.ID] = append(trace, next), true
		}
		if len(trace) == maxTraceEntries {
			break
		}
	}
	return trace, nil
}

// TracesOf returns everything that the log has on an order's number or an entity's id, oldest first.
func (l Log) TracesOf(ctx context.Context, shopID, subject string) ([]domain.Entry, error) {
	all, _, err := l.traces(ctx, shopID, app.EntryFilter{Subject: subject}, math.MaxInt, math.MaxInt)
	return all, err
}

// traces merges, oldest first, those that a subject's entries belong to. It
// begins no further trace once it has reached either limit, and then reports a cut.
func (l Log) traces(ctx context.Context, shopID string, filter app.EntryFilter, traceLimit, entryLimit int) (all []domain.Entry, cut bool, err error) {
	seen := map[domain.EntryID]bool{}
	for entry, err := range l.Entries(ctx, shopID, filter) {
		if err != nil {
			return nil, false, err
		}
		if seen[entry.TraceID()] {
			continue
		}
		cut = len(seen) == traceLimit || len(all) >= entryLimit
		if cut {
			break
		}
		seen[entry.TraceID()] = true
		trace, err := l.Trace(ctx, shopID, entry.ID, filter.Subject)
		if err != nil {
			return nil, false, err
		}
		all = append(all, trace...)
	}
	slices.SortFunc(all, func(a, b domain.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return all, cut, nil
}
