package query

import (
	"context"

	"notify/app"
	"notify/domain"
)

const (
	// maxSteps bounds a timeline, and maxTraces how many webhooks about one subject it goes back.
	maxSteps  = 300
	maxTraces = 20
)

// Timeline is a trace for a page: its entries, what they carry, and where each delivery stands now.
type Timeline struct {
	Steps      []ShownEntry
	Deliveries []domain.Delivery
	// Cut says that there is more than is shown.
	Cut bool
}

// TimelineOf shows what followed from the webhook that an entry belongs to, as far as it concerns that entry's subject.
func (l Log) TimelineOf(ctx context.Context, shopID string, id domain.EntryID) (Timeline, error) {
	entry, err := app.EntryByID(l.Store.View(ctx, shopID), id)
	if err != nil {
		return Timeline{}, err
	}
	trace, err := l.Trace(ctx, shopID, id, entry.Subject)
	if err != nil {
		return Timeline{}, err
	}
	return l.timeline(ctx, shopID, trace, false)
}

// SubjectTimeline shows the latest of all that concerns an order's number or an entity's id.
func (l Log) SubjectTimeline(ctx context.Context, shopID, subject string) (Timeline, error) {
	if subject == "" {
		return Timeline{}, nil
	}
	all, cut, err := l.traces(ctx, shopID, app.EntryFilter{Page: app.Page{Newest: true, Limit: maxSteps}, Subject: subject}, maxTraces, maxSteps)
	if err != nil {
		return Timeline{}, err
	}
	return l.timeline(ctx, shopID, all[max(len(all)-maxSteps, 0):], cut || len(all) > maxSteps)
}

func (l Log) timeline(ctx context.Context, shopID string, trace []domain.Entry, cut bool) (Timeline, error) {
	timeline, view := Timeline{Cut: cut || len(trace) > maxSteps}, l.Store.View(ctx, shopID)
	// A mass webhook's body may be megabytes, and each repeat has its own copy.
	budget := 8 << 20
	for _, entry := range trace[:min(len(trace), maxSteps)] {
		step := ShownEntry{Entry: entry}
		var err error
		if carriesPayload(entry) && entry.Arrival().RepeatOf == 0 && budget > 0 {
			step, err = l.Show(ctx, shopID, entry.ID)
			if step.Payload.Webhook != nil {
				budget -= len(step.Payload.Webhook.Body)
			}
		}
		if queued, ok := entry.Fact.(domain.DeliveryQueued); ok && err == nil {
			var found []domain.Delivery
			found, err = view.Deliveries(app.DeliveryFilter{ID: queued.ID})
			timeline.Deliveries = append(timeline.Deliveries, found...)
		}
		if err != nil {
			return timeline, err
		}
		timeline.Steps = append(timeline.Steps, step)
	}
	return timeline, nil
}

func carriesPayload(entry domain.Entry) bool {
	switch entry.Fact.(type) {
	case domain.WebhookReceived, domain.WebhookRecovered, domain.DetailFetched, domain.DetailRead, domain.DeliveryQueued, domain.DeliveryReleased:
		return true
	}
	return false
}
