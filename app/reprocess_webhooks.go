package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"notify/domain"
)

// Reprocessed counts the unreadable webhooks that were tried again.
type Reprocessed struct {
	Routed, StillUnreadable int
}

// Reprocess routes the unreadable webhooks that this version can read. One
// that fails holds up no other, and the first such failure is returned at the end.
func (h *Hub) Reprocess(ctx context.Context, shopID string, by domain.Actor) (total Reprocessed, failure error) {
	for entry, err := range h.Entries(ctx, shopID, EntryFilter{Types: typesOf(domain.WebhookUnreadable{}), Headlines: true}) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return total, err
		}
		var step Reprocessed
		err := h.store.Write(ctx, shopID, func(tx Tx) (err error) {
			step, err = h.reprocess(tx, entry, by)
			return err
		})
		if err != nil {
			total.StillUnreadable++
			failure = cmp.Or(failure, fmt.Errorf("entry %d: %w", entry.Trace, err))
			continue
		}
		total.Routed += step.Routed
		total.StillUnreadable += step.StillUnreadable
	}
	return total, failure
}

func (h *Hub) reprocess(tx Tx, unreadable domain.Entry, by domain.Actor) (Reprocessed, error) {
	done, err := tx.Entries(EntryFilter{Page: Page{After: unreadable.ID}, Trace: unreadable.Trace, Types: typesOf(domain.WebhookReprocessed{})})
	if err != nil || len(done) > 0 {
		return Reprocessed{}, err
	}
	webhook, err := entryByID(tx, unreadable.Trace)
	if err != nil {
		return Reprocessed{}, err
	}
	if _, err := tx.Payload(webhook.ID); errors.Is(err, domain.ErrErased) {
		return Reprocessed{}, nil // no upgrade will read it
	}
	shop, err := tx.Shop()
	if err != nil {
		return Reprocessed{}, err
	}
	arrival, _ := arrivalIn(webhook)
	source := shop.Source(arrival.Source)
	if source == nil {
		return Reprocessed{StillUnreadable: 1}, nil
	}
	if _, err := h.signalsOf(tx, *source, webhook); domain.CodeOf(err) == domain.Internal {
		return Reprocessed{}, err
	} else if err != nil {
		return Reprocessed{StillUnreadable: 1}, nil //nolint:nilerr // being unreadable is a result
	}
	tx.Append(domain.Entry{Trace: webhook.ID, By: by, Fact: domain.WebhookReprocessed{Webhook: webhook.ID}}, nil)
	err = h.routeIn(tx, webhook)
	// Routing a repeat only tags it, so that erasing the buyer finds it too.
	for repeat, readErr := range entries(tx, EntryFilter{Trace: webhook.ID, Types: typesOf(domain.WebhookReceived{}, domain.WebhookRecovered{})}) {
		if err = cmp.Or(err, readErr); err != nil {
			break
		}
		err = h.routeIn(tx, repeat)
	}
	return Reprocessed{Routed: 1}, err
}
