package app

import (
	"context"

	"notify/domain"
)

const (
	// maxSteps bounds a timeline, and maxStories how many webhooks about one subject it goes back.
	maxSteps   = 300
	maxStories = 20
)

// Timeline is a trace for a page: its entries, what they carry, and where each delivery stands now.
type Timeline struct {
	Steps      []ShownEntry
	Deliveries []domain.Delivery
	// Cut says that there is more than is shown.
	Cut bool
}

// TimelineOf tells what followed from the webhook that an entry belongs to, as far as it concerns that entry's subject.
func (h *Hub) TimelineOf(ctx context.Context, shopID string, id domain.EntryID) (Timeline, error) {
	entry, err := entryByID(h.store.View(ctx, shopID), id)
	if err != nil {
		return Timeline{}, err
	}
	story, err := h.Trace(ctx, shopID, id, entry.Subject)
	if err != nil {
		return Timeline{}, err
	}
	return h.timeline(ctx, shopID, story, false)
}

// SubjectTimeline tells the latest of all that concerns an order's number or an entity's id.
func (h *Hub) SubjectTimeline(ctx context.Context, shopID, subject string) (Timeline, error) {
	if subject == "" {
		return Timeline{}, nil
	}
	all, cut, err := h.stories(ctx, shopID, EntryFilter{Page: Page{Newest: true, Limit: maxSteps}, Subject: subject}, maxStories, maxSteps)
	if err != nil {
		return Timeline{}, err
	}
	return h.timeline(ctx, shopID, all[max(len(all)-maxSteps, 0):], cut || len(all) > maxSteps)
}

func (h *Hub) timeline(ctx context.Context, shopID string, story []domain.Entry, cut bool) (Timeline, error) {
	timeline, view := Timeline{Cut: cut || len(story) > maxSteps}, h.store.View(ctx, shopID)
	// A mass webhook's body may be megabytes, and each repeat has its own copy.
	budget := 8 << 20
	for _, entry := range story[:min(len(story), maxSteps)] {
		step := ShownEntry{Entry: entry}
		var err error
		if arrival, _ := arrivalIn(entry); carriesPayload(entry) && arrival.RepeatOf == 0 && budget > 0 {
			if step, err = h.Show(ctx, shopID, entry.ID); step.Payload.Webhook != nil {
				budget -= len(step.Payload.Webhook.Body)
			}
		}
		if queued, ok := entry.Fact.(domain.DeliveryQueued); ok && err == nil {
			var found []domain.Delivery
			found, err = view.Deliveries(DeliveryFilter{ID: queued.ID})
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
