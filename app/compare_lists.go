package app

import (
	"context"
	"maps"
	"slices"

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
	for chunk := range slices.Chunk(orders, backlogChunk) {
		err := b.write(ctx, func(tx Tx, source domain.Source) error { return b.hub.compareListed(tx, source, chunk, false) })
		if err != nil {
			return err
		}
	}
	return nil
}

// compareAgain finds out whether the work that was under way for a listed order saw what the list did.
func (h *Hub) compareAgain(ctx context.Context, t task, job domain.CompareJob) error {
	listed := ListedOrder{Order: job.Order, Instance: job.Instance, Webhook: domain.Webhook{Topic: job.Topic, Body: job.Body, RepeatKeys: job.RepeatKeys}}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		shop, err := tx.Shop()
		if err != nil || shop.Source(job.Source) == nil {
			return Next{}, err
		}
		return Next{}, h.compareListed(tx, *shop.Source(job.Source), []ListedOrder{listed}, true)
	})
}

// compareListed recovers the orders about which something was missed, and notes the state of those that are not watched yet.
// inLane says that the caller has their lane.
func (h *Hub) compareListed(tx Tx, source domain.Source, orders []ListedOrder, inLane bool) error {
	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	noted := domain.OrdersNoted{Source: source.ID, Aliases: domain.Aliases{}}
	for _, listed := range orders {
		found, err := differences(tx, identifierFor(tx, shop, source, listed.Instance), source.State.Since, listed.Order)
		if err != nil {
			return err
		}
		lane, busy := thread(source.ID, domain.Entity{Kind: domain.KindOrder, ID: listed.Order.ID}), false
		if !inLane && (found.missed || found.note != nil) {
			busy, err = tx.LaneBusy(lane)
		}
		switch {
		case err != nil:
		case busy:
			job := domain.CompareJob{
				Source: source.ID, Instance: listed.Instance, Order: listed.Order,
				Topic: listed.Webhook.Topic, Body: listed.Webhook.Body, RepeatKeys: listed.Webhook.RepeatKeys,
			}
			tx.Enqueue(domain.Task{Job: domain.Job{Compare: &job}, Queue: localQueue, Lane: lane, Due: tx.Now(), Priority: domain.Bulk})
		case found.missed:
			err = h.recoverWebhook(tx, shop.ID, source.ID, listed.Webhook)
		case found.note != nil:
			noted.Orders = append(noted.Orders, *found.note)
			maps.Copy(noted.Aliases, found.aliases)
		}
		if err != nil {
			return err
		}
	}
	if len(noted.Orders) > 0 {
		tx.Append(domain.Entry{Fact: noted}, nil)
	}
	return nil
}

// listFindings says that something about a listed order was missed, or has a state to note, or neither.
type listFindings struct {
	missed  bool
	note    *domain.OrderState
	aliases domain.Aliases
}

func differences(tx Tx, ids identifier, since domain.Watermarks, order domain.Order) (listFindings, error) {
	// A list is a moment old, so an order in it may since have been deleted.
	identified, err := ids.order(order.ID, order, false)
	if err != nil {
		return listFindings{}, err
	}
	entity, known := domain.Entity{Kind: domain.KindOrder, ID: order.ID}.Keyed(identified.key), identified.known.State
	found := domain.OrderNews{
		Signal: domain.Signal{Entity: entity, Derive: true, At: tx.Now()}, Order: &order,
		Known: known, Predecessor: identified.predecessor, Since: since, Now: tx.Now(),
	}.Findings()
	if found.State == nil {
		return listFindings{}, nil
	}
	for _, occurrence := range found.Occurrences {
		if _, follows := since[occurrence.Name]; !follows {
			continue
		}
		if first, err := tx.Announcement(occurrence.Once(ids.source, entity)); first == 0 || err != nil {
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
		return listFindings{note: found.State, aliases: identified.aliases}, nil
	}
	// With its permanent id, an order that was stored without one is still known if its number changes.
	if known != nil && known.UID == "" && order.UID != "" {
		adopted := *known
		adopted.UID = order.UID
		return listFindings{note: &adopted, aliases: identified.aliases}, nil
	}
	return listFindings{}, nil
}
