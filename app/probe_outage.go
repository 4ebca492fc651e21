package app

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"notify/domain"
)

// probeTask looks after a destination's held messages. Each that goes to sleep makes it due
// in the same transaction, so none sleeps through a recovery that came just before.
func (h *Hub) probeTask(destination domain.Destination, due time.Time) domain.Task {
	queue := h.destinationQueue(destination)
	// What was held goes one at a time, to arrive in order. The first new message after that widens the queue again.
	queue.Width = 1
	return domain.Task{
		Job:   domain.Job{Probe: &domain.ProbeJob{Destination: destination.ID}},
		Queue: queue, Key: "probe/" + destination.ID, Due: due, Priority: domain.Bulk,
	}
}

// passProbeOn lets another held message probe in place of one that is dropped.
func (h *Hub) passProbeOn(tx Tx, destination domain.Destination, dropped string) {
	task := h.probeTask(destination, tx.Now())
	task.Key, task.Job.Probe.Dropped = "", dropped
	tx.Enqueue(task)
}

// probeOutage wakes one of a destination's held messages when a probe is due, and all of them once the outage is over.
func (h *Hub) probeOutage(ctx context.Context, t task, job domain.ProbeJob) error {
	over := func(tx Tx) (Next, error) { return Next{}, releaseHeld(tx, job.Destination) }
	destination := t.shop.Destination(job.Destination)
	if destination == nil {
		return h.store.Settle(ctx, t.Lease, over)
	}
	if job.Dropped != "" {
		if err := h.changeEndpoint(ctx, h.traits(*destination), func(endpoint *domain.EndpointState, _ time.Time) { endpoint.Outage.Yield(job.Dropped) }); err != nil {
			return err
		}
	}
	held, err := probeCandidates(h.store.View(ctx, t.Shop), job.Destination)
	if err != nil {
		return err
	}
	if len(held) == 0 {
		return h.finish(ctx, t)
	}
	ids := make([]string, len(held))
	for i, delivery := range held {
		ids[i] = delivery.ID
	}
	chosen, nextLook, err := h.offerProbe(ctx, h.traits(*destination), ids)
	if err != nil {
		return err
	}
	if nextLook.IsZero() {
		return h.store.Settle(ctx, t.Lease, over)
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		if i := slices.Index(ids, chosen); i >= 0 {
			tx.WakeDelivery(destinationQueueName(job.Destination), held[i].Entry)
		}
		// A new task has its key again, so that later ones merge with it.
		tx.Enqueue(h.probeTask(*destination, nextLook))
		return Next{}, nil
	})
}

// offerProbe returns which of the messages is to be sent, if any, and when to offer them again: never, if there is no outage.
func (h *Hub) offerProbe(ctx context.Context, traits Traits, held []string) (chosen string, nextLook time.Time, err error) {
	err = h.changeEndpoint(ctx, traits, func(endpoint *domain.EndpointState, now time.Time) {
		chosen, nextLook = "", time.Time{}
		if endpoint.Outage != nil {
			chosen = endpoint.Outage.Choose(held, now)
			nextLook = endpoint.Outage.NextLook(now)
		}
	})
	return chosen, nextLook, err
}

func heldByOutage(destinationID string, page Page) DeliveryFilter {
	return DeliveryFilter{Page: page, Statuses: []domain.DeliveryStatus{domain.Held}, Hold: domain.HoldOutage, Destination: destinationID}
}

// probeCandidates returns the oldest and the newest of the held messages, oldest first.
func probeCandidates(view View, destinationID string) ([]domain.Delivery, error) {
	const oldestCount = 2
	oldest, err := view.Deliveries(heldByOutage(destinationID, Page{Limit: oldestCount}))
	if err != nil || len(oldest) < oldestCount {
		return oldest, err
	}
	newest, err := view.Deliveries(heldByOutage(destinationID, Page{After: oldest[oldestCount-1].Entry, Newest: true, Limit: domain.RememberedFailures + 1}))
	slices.Reverse(newest)
	return append(oldest, newest...), err
}

// releaseHeld lets go what an outage holds at a destination, if anything. If the destination
// is paused or gone, its messages only wake to learn that.
func releaseHeld(tx Tx, destinationID string) error {
	held, err := tx.Deliveries(heldByOutage(destinationID, Page{Limit: 1}))
	if err != nil || len(held) == 0 {
		return err
	}
	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	if destination := shop.Destination(destinationID); destination != nil && destination.State.Paused == "" {
		tx.Append(domain.Entry{Fact: domain.DestinationResumed{Destination: destinationID}}, nil)
	}
	tx.Wake(destinationQueueName(destinationID))
	return nil
}

// wakeLine has a line's messages look again. With arrived, something has got through to their destination.
func wakeLine(tx Tx, line domain.Line, arrived bool) error {
	if line.Shop == noShop {
		tx.Wake(letterQueueName)
		return nil
	}
	tx.Wake(destinationQueueName(line.Destination))
	if !arrived {
		return nil
	}
	return releaseHeld(tx, line.Destination)
}

// wakeLines wakes lines of any shops. One that it misses is only late, since each has a task that looks by itself.
func (h *Hub) wakeLines(ctx context.Context, lines []domain.Line, arrived bool) {
	// Writes that wait together share a commit.
	const atOnce = 64
	var waking errgroup.Group
	waking.SetLimit(atOnce)
	for _, line := range lines {
		waking.Go(func() error {
			return h.store.Write(ctx, line.Shop, func(tx Tx) error { return wakeLine(tx, line, arrived) })
		})
	}
	if err := waking.Wait(); err != nil {
		h.log.Warn("cannot wake the messages that wait for a destination", "error", err)
	}
}

// rewatchOutages makes a shop's probe tasks due, since a server may start with other settings than it had.
func (h *Hub) rewatchOutages(tx Tx, shop *domain.Shop) error {
	counts, err := tx.DeliveryCounts(domain.Held, time.Time{})
	for _, count := range counts {
		if destination := shop.Destination(count.Destination); destination != nil && count.Fault != "" {
			tx.Enqueue(h.probeTask(*destination, tx.Now()))
		}
	}
	return err
}

// endOutage follows a message that got through outside the queue. If it fails, the next probe does the same.
func (h *Hub) endOutage(ctx context.Context, traits Traits) {
	if traits.Machine {
		return
	}
	var waiting []domain.Line
	if h.changeEndpoint(ctx, traits, func(endpoint *domain.EndpointState, _ time.Time) { waiting = endpoint.Recover() }) == nil {
		h.wakeLines(ctx, waiting, true)
	}
}
