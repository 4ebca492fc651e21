package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"notify/app"
	"notify/domain"
)

// Reprocessed counts the unreadable webhooks that were tried again.
type Reprocessed struct {
	Routed, StillUnreadable int
}

// Reprocess routes the unreadable webhooks that this version can read. One
// that fails holds up no other, and the first such failure is returned at the end.
func (r Router) Reprocess(ctx context.Context, shopID string, by domain.Actor) (total Reprocessed, failure error) {
	unreadable := app.EntryFilter{Types: domain.TypesOf(domain.WebhookUnreadable{}), Headlines: true}
	for entry, err := range app.Entries(r.Store.View(ctx, shopID), unreadable) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return total, err
		}
		var step Reprocessed
		err := app.Update(ctx, r.Store, shopID, by, func(view app.View, change *app.Change) (err error) {
			step, err = r.reprocess(view, change, entry, by)
			return err
		})
		switch {
		case domain.CodeOf(err) == domain.NotFound:
			return total, failure // the shop was erased, and its webhooks with it
		case err != nil:
			step, failure = Reprocessed{StillUnreadable: 1}, cmp.Or(failure, fmt.Errorf("entry %d: %w", entry.Trace, err))
		}
		total.Routed += step.Routed
		total.StillUnreadable += step.StillUnreadable
	}
	return total, failure
}

func (r Router) reprocess(view app.View, change *app.Change, unreadable domain.Entry, by domain.Actor) (Reprocessed, error) {
	done, err := view.Entries(app.EntryFilter{
		Page: app.Page{After: unreadable.ID}, Trace: unreadable.Trace, Types: domain.TypesOf(domain.WebhookReprocessed{}),
	})
	if err != nil || len(done) > 0 {
		return Reprocessed{}, err
	}
	webhook, err := app.EntryByID(view, unreadable.Trace)
	if err != nil {
		return Reprocessed{}, err
	}
	if _, err := view.Payload(webhook.ID); errors.Is(err, domain.ErrErased) {
		return Reprocessed{}, nil // no upgrade will read it
	}
	source := change.Shop.Source(webhook.Arrival().Source)
	if source == nil {
		return Reprocessed{StillUnreadable: 1}, nil
	}
	if _, err := r.Sources.Signals(view, *source, webhook); domain.CodeOf(err) == domain.Internal {
		return Reprocessed{}, err
	} else if err != nil {
		return Reprocessed{StillUnreadable: 1}, nil //nolint:nilerr // being unreadable is a result
	}
	change.RaiseRevision() // of two commands that run at once, only one routes the webhook
	change.Append(domain.Entry{Trace: webhook.ID, By: by, Fact: domain.WebhookReprocessed{Webhook: webhook.ID}}, nil)
	err = r.route(view, change, webhook)
	// Routing a repeat only tags it, so that erasing the buyer finds it too.
	repeats := app.EntryFilter{Trace: webhook.ID, Types: domain.TypesOf(domain.WebhookReceived{}, domain.WebhookRecovered{})}
	for repeat, readErr := range app.Entries(view, repeats) {
		if err = cmp.Or(err, readErr); err != nil {
			break
		}
		err = r.route(view, change, repeat)
	}
	return Reprocessed{Routed: 1}, err
}
