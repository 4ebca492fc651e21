package sources

import (
	"context"
	"maps"
	"time"

	"notify/app"
	"notify/domain"
)

// Compare implements Backlog.
func (b *backlog) Compare(ctx context.Context, orders []ListedOrder) error {
	if !b.comparing {
		if err := b.awaitRouting(ctx); err != nil {
			return err
		}
		b.comparing = true
	}
	return inChunks(ctx, b, orders, func(view app.View, change *app.Change, source domain.Source, chunk []ListedOrder) error {
		return b.compare(view, change, source, chunk, false)
	})
}

// CompareOrder finds out whether the work that was under way for a listed order saw what the list did.
func (r Recoverer) CompareOrder(_ context.Context, task app.Task, cmd domain.CompareOrder) (*app.Change, error) {
	change := task.Change()
	source := change.Shop.Source(cmd.Source)
	if source == nil {
		return change, nil
	}
	webhook := domain.Webhook{Topic: cmd.Topic, Body: cmd.Body, RepeatKeys: cmd.RepeatKeys}
	return change, r.compare(task.View, change, *source, []ListedOrder{{Order: cmd.Order, Instance: cmd.Instance, Webhook: webhook}}, true)
}

// compare recovers the orders about which something was missed, and notes the state of those that are not watched yet.
// inLane says that the caller has their lane.
func (r Recoverer) compare(view app.View, change *app.Change, source domain.Source, orders []ListedOrder, inLane bool) error {
	view = change.Expecting(view)
	noted := domain.OrdersNoted{Source: source.ID, Aliases: domain.Aliases{}}
	for _, listed := range orders {
		ids := NewIdentifier(view, change.Shop, source, listed.Instance)
		found, err := differences(ids, ids.Erasures(r.Store, change.Shop), source.State.Since, listed.Order, change.Now)
		lane, busy := app.EntityLane(source.ID, domain.Entity{Kind: domain.KindOrder, ID: listed.Order.ID}), false
		if err == nil && !inLane && (found.missed || found.note != nil) {
			busy, err = view.LaneBusy(lane)
		}
		switch {
		case err != nil:
		case busy:
			later := domain.CompareOrder{
				Source: source.ID, Instance: listed.Instance, Order: listed.Order,
				Topic: listed.Webhook.Topic, Body: listed.Webhook.Body, RepeatKeys: listed.Webhook.RepeatKeys,
			}
			change.Enqueue(domain.Task{Command: later, Queue: app.LocalQueue, Lane: lane, Priority: domain.Bulk})
		case found.missed:
			err = r.recover(view, change, source.ID, listed.Webhook)
		case found.note != nil:
			noted.Orders = append(noted.Orders, *found.note)
			maps.Copy(noted.Aliases, found.aliases)
		}
		if err != nil {
			return err
		}
	}
	if len(noted.Orders) > 0 {
		change.Log(0, noted)
	}
	return nil
}

// listFindings says that something about a listed order was missed, or has a state to note, or neither.
type listFindings struct {
	missed  bool
	note    *domain.OrderState
	aliases domain.Aliases
}

func differences(ids Identifier, erasures Erasures, since domain.Watermarks, order domain.Order, now time.Time) (listFindings, error) {
	// A list is a moment old, so an order in it may since have been deleted.
	identified, err := ids.Order(order.ID, order, false)
	if err != nil {
		return listFindings{}, err
	}
	entity, known := domain.Entity{Kind: domain.KindOrder, ID: order.ID}.Keyed(identified.Key), identified.Known.State
	if erased, err := erasures.Has(entity); erased || err != nil {
		return listFindings{}, err
	}
	found := domain.OrderNews{
		Signal: domain.Signal{Entity: entity, Derive: true, At: now}, Order: &order,
		Known: known, Predecessor: identified.Predecessor, Since: since, Now: now,
	}.Findings()
	if found.State == nil {
		return listFindings{}, nil
	}
	for _, occurrence := range found.Occurrences {
		if _, follows := since[occurrence.Name]; !follows {
			continue
		}
		if first, err := ids.view.FirstEntry(occurrence.Once(ids.source, entity)); first == 0 || err != nil {
			return listFindings{missed: true}, err
		}
	}
	// Only a fetch may take a payment or a cancellation back, or give an order its new number.
	if known != nil && (known.ID != order.ID ||
		found.State.Paid.Round != known.Paid.Round && since.Covers(domain.OrderPaid, known.SeenAt) ||
		found.State.Cancelled.Round != known.Cancelled.Round && since.Covers(domain.OrderCancelled, known.SeenAt)) {
		return listFindings{missed: true}, nil
	}
	if known.Unwatched(since) {
		return listFindings{note: found.State, aliases: identified.Aliases}, nil
	}
	// With its permanent id, an order that was stored without one is still known if its number changes.
	if known != nil && known.UID == "" && order.UID != "" {
		adopted := *known
		adopted.UID = order.UID
		return listFindings{note: &adopted, aliases: identified.Aliases}, nil
	}
	return listFindings{}, nil
}
