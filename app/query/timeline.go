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

// Timeline is a story for a page, with what its entries carry.
type Timeline struct {
	Story
	Steps []ShownEntry
	// Happening is what the entry stands for, if the timeline was asked for by one.
	Happening Happening
}

// TimelineOf shows what followed from the webhook that an entry belongs to, as far as it concerns that entry's subject.
func (l Log) TimelineOf(ctx context.Context, shopID string, id domain.EntryID) (Timeline, error) {
	view := l.Store.View(ctx, shopID)
	entry, err := app.EntryByID(view, id)
	if err != nil {
		return Timeline{}, err
	}
	var story Story
	story.Waits, err = l.waitsWhere(ctx, shopID, func(wait Wait) bool {
		return wait.Webhook == entry.TraceID() && (entry.Subject == "" || wait.Subject == entry.Subject)
	})
	if err != nil {
		return Timeline{}, err
	}
	trace, err := l.Trace(ctx, shopID, id, entry.Subject)
	if err != nil {
		return Timeline{}, err
	}
	story.Entries, story.Cut = trace[:min(len(trace), maxSteps)], len(trace) > maxSteps
	if err := l.followMessages(ctx, shopID, &story, entry.Subject); err != nil {
		return Timeline{}, err
	}
	timeline, err := l.timeline(ctx, shopID, story)
	if err == nil {
		timeline.Happening, err = l.happeningOf(ctx, entry)
	}
	return timeline, err
}

// SubjectTimeline shows the latest of all that concerns an order's number or an entity's id.
func (l Log) SubjectTimeline(ctx context.Context, shopID, subject string) (Timeline, error) {
	if subject == "" {
		return Timeline{}, nil
	}
	story, err := l.RecentStoryOf(ctx, shopID, subject)
	if err != nil {
		return Timeline{}, err
	}
	if extra := len(story.Entries) - maxSteps; extra > 0 {
		story.Entries, story.Cut = story.Entries[extra:], true
	}
	return l.timeline(ctx, shopID, story)
}

func (l Log) timeline(ctx context.Context, shopID string, story Story) (Timeline, error) {
	timeline := Timeline{Story: story}
	// A mass webhook's body may be megabytes, and each repeat has its own copy.
	budget := 8 << 20
	for _, entry := range story.Entries {
		step := ShownEntry{Entry: entry}
		var err error
		if carriesPayload(entry) && entry.Arrival().RepeatOf == 0 && budget > 0 {
			step, err = l.Show(ctx, shopID, entry.ID)
			if step.Payload.Webhook != nil {
				budget -= len(step.Payload.Webhook.Body)
			}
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
