package app

import (
	"context"
	"slices"
	"time"

	"notify/domain"
)

func (a Adapters) catchUpTask(source domain.Source, job domain.SourceJob, due time.Time) domain.Task {
	return a.upkeepTask(source, "catch-up", domain.Job{CatchUp: &job}, due)
}

// catchUp takes one step through what a source failed to deliver. Fetches get their turn between steps.
func (h *Hub) catchUp(ctx context.Context, t task, job domain.SourceJob) error {
	source := t.shop.Source(job.Source)
	if source == nil || !source.Live() {
		return h.finish(ctx, t)
	}
	remote, ok := h.remote(*source)
	if !ok {
		return h.finish(ctx, t)
	}
	calls, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	connection := h.connection(t.Shop, *source)
	more, err := remote.CatchUp(calls, connection, &backlog{hub: h, shopID: t.Shop, sourceID: source.ID})
	problem, err := problemIn(err)
	if err != nil {
		return err
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		next := Next{QueueAt: connection.throttled(), Failed: faultOf(problem) == domain.FaultSourceDown}
		switch fault := faultOf(problem); {
		case refusesInstallation(fault):
			_, err := h.learnInstallStatus(tx, *source, fault)
			return next, err
		case fault == domain.FaultSourceBusy:
			next.Again, next.Job = domain.Later(problem.Until, tx.Now()), domain.Job{CatchUp: &job}
			return next, nil
		case more:
			tx.Enqueue(h.catchUpTask(*source, job, tx.Now()))
			if problem == nil {
				return next, nil
			}
		}
		return next, h.recordCatchUp(tx, *source, problem)
	})
}

func (h *Hub) recordCatchUp(tx Tx, tried domain.Source, problem *domain.SourceError) error {
	if sameProblem(tried.State.CatchUpProblem, problem) {
		return nil
	}
	return updateShop(tx, func(shop *domain.Shop) error {
		if source := shop.Source(tried.ID); source != nil {
			source.State.CatchUpProblem = problem
			tx.Append(domain.Entry{Fact: domain.SourceChecked{Source: tried.ID, CatchingUp: true, Problem: problem}}, nil)
		}
		return nil
	})
}

// backlog implements Backlog for one source.
type backlog struct {
	hub              *Hub
	shopID, sourceID string
	// comparing is set once this step has begun on the lists.
	comparing bool
}

// backlogChunk keeps each transaction short.
const backlogChunk = 50

func (b *backlog) write(ctx context.Context, change func(Tx, domain.Source) error) error {
	return b.hub.store.Write(ctx, b.shopID, func(tx Tx) error {
		shop, err := tx.Shop()
		if err != nil {
			return err
		}
		source := shop.Source(b.sourceID)
		if source == nil {
			return errSourceChanged
		}
		return change(tx, *source)
	})
}

func (b *backlog) Recover(ctx context.Context, webhooks []domain.Webhook) error {
	for chunk := range slices.Chunk(webhooks, backlogChunk) {
		err := b.write(ctx, func(tx Tx, source domain.Source) error {
			for _, webhook := range chunk {
				// What cannot be read is stored all the same, and shows as unreadable.
				signals, err := b.hub.translate(source, webhook)
				if err == nil && !slices.ContainsFunc(signals, func(signal domain.Signal) bool { return followed(source, signal) }) {
					continue
				}
				if err := b.hub.recoverWebhook(tx, b.shopID, b.sourceID, webhook); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// followed reports whether something that the signal can amount to was followed when it happened.
func followed(source domain.Source, signal domain.Signal) bool {
	events := slices.Concat(signal.Events, []domain.EventName{signal.Native})
	if signal.Derive {
		events = append(events, domain.OrderChanges()...)
	}
	return signal.Erase != "" || signal.Listed || slices.ContainsFunc(events, func(event domain.EventName) bool {
		return source.State.Since.Covers(event, signal.At)
	})
}

func (h *Hub) recoverWebhook(tx Tx, shopID, sourceID string, webhook domain.Webhook) error {
	arrival, err := arrivalOf(tx, sourceID, webhook, h.repeatKeys(shopID, sourceID, webhook))
	if err == nil && arrival.RepeatOf == 0 {
		tx.Append(domain.Entry{Fact: domain.WebhookRecovered{Arrival: arrival}}, &domain.Payload{Webhook: &webhook})
	}
	return err
}

// routingWait is ample for a recovered webhook to reach its order's lane.
const routingWait = time.Second

// awaitRouting puts the step off while webhooks that were just recovered may be in
// no lane yet, since a list would then recover the same orders a second time.
func (b *backlog) awaitRouting(ctx context.Context) error {
	recent, err := b.hub.store.View(ctx, b.shopID).Entries(EntryFilter{
		Page: Page{Since: b.hub.now().Add(-routingWait), Newest: true, Limit: 1}, Types: typesOf(domain.WebhookRecovered{}),
	})
	if len(recent) == 0 || recent[0].At.After(b.hub.now()) || !b.hub.now().Before(recent[0].At.Add(routingWait)) {
		return err
	}
	return &domain.SourceError{Fault: domain.FaultSourceBusy, Until: recent[0].At.Add(routingWait)}
}
