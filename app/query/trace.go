package query

import (
	"context"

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
