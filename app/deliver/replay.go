package deliver

import (
	"context"
	"errors"
	"slices"

	"notify/app"
	"notify/domain"
)

// replayChunk keeps each transaction short, so that webhooks do not wait for a large replay.
const replayChunk = 100

// Replayer sends deliveries again.
type Replayer struct {
	Store  app.Store
	Outbox Outbox
}

// Replay says which deliveries to send again.
type Replay struct {
	Shop string
	By   domain.Actor
	// IDs, if given, name them. Otherwise it is all with one of Statuses, at Destination if that is set.
	IDs         []string
	Statuses    []domain.DeliveryStatus
	Destination string
}

// Filter selects the first of the deliveries that a replay without IDs is about.
func (r Replay) Filter(limit int) app.DeliveryFilter {
	filter := app.DeliveryFilter{Page: app.Page{Limit: limit}, Statuses: r.Statuses, Destination: r.Destination}
	if len(filter.Statuses) == 0 {
		filter.Statuses = []domain.DeliveryStatus{domain.DeadLetter}
	}
	return filter
}

// Replayed is what a replay did.
type Replayed struct {
	Queued int
	// Held counts, by what they wait for, those of Queued that do not go at once.
	Held map[domain.Hold]int
	// Left counts, by the reason, those that cannot go yet or any more.
	Left map[domain.Fault]int
}

func (r *Replayed) count(outcomes []domain.Progress) {
	for _, progress := range outcomes {
		switch progress.Status {
		case domain.Skipped:
			r.Left[progress.Fault]++
		case domain.Held:
			r.Queued++
			r.Held[progress.Hold]++
		default:
			r.Queued++
		}
	}
}

func nothingReplayed() Replayed {
	return Replayed{Held: map[domain.Hold]int{}, Left: map[domain.Fault]int{}}
}

// Replay sends dead letters and skipped deliveries again, under the same ids and with a fresh set of attempts.
func (r Replayer) Replay(ctx context.Context, request Replay) (Replayed, error) {
	total := nothingReplayed()
	for _, status := range request.Statuses {
		if !status.Replayable() {
			return total, domain.Fail(domain.Invalid, "replay.wrong_status", domain.DeadLetter, domain.Skipped)
		}
	}
	if len(request.IDs) > app.PageSize {
		return total, domain.Fail(domain.Invalid, "replay.too_many", app.PageSize)
	}
	filter := request.Filter(replayChunk)
	for {
		var chunk []domain.Delivery
		var outcomes []domain.Progress
		err := app.Update(ctx, r.Store, request.Shop, request.By, func(view app.View, change *app.Change) (err error) {
			if err := requireDestination(change.Shop, request.Destination); err != nil {
				return err
			}
			if len(request.IDs) > 0 {
				chunk, err = namedDeliveries(view, request.IDs)
			} else {
				chunk, err = view.Deliveries(filter)
			}
			if err == nil {
				outcomes, err = r.requeue(view, change, chunk, request.By)
			}
			return err
		})
		if err != nil {
			return total, err
		}
		total.count(outcomes)
		if len(request.IDs) > 0 || len(chunk) < replayChunk {
			return total, nil
		}
		filter.After = chunk[len(chunk)-1].Entry
	}
}

// ReplaySelected sends any number of deliveries again, in the given order. It passes over those that someone else has sent meanwhile.
func (r Replayer) ReplaySelected(ctx context.Context, shopID string, by domain.Actor, entries []domain.EntryID) (Replayed, error) {
	total := nothingReplayed()
	for selected := range slices.Chunk(entries, replayChunk) {
		var outcomes []domain.Progress
		err := app.Update(ctx, r.Store, shopID, by, func(view app.View, change *app.Change) (err error) {
			var chunk []domain.Delivery
			for _, entry := range selected {
				found, err := view.Deliveries(app.DeliveryFilter{Page: app.Page{After: entry - 1, Before: entry + 1}})
				if err != nil {
					return err
				}
				if len(found) > 0 && found[0].Status.Replayable() {
					chunk = append(chunk, found[0])
				}
			}
			outcomes, err = r.requeue(view, change, chunk, by)
			return err
		})
		if err != nil {
			return total, err
		}
		total.count(outcomes)
	}
	return total, nil
}

func namedDeliveries(view app.View, ids []string) ([]domain.Delivery, error) {
	var named []domain.Delivery
	seen := map[string]bool{}
	for _, id := range ids {
		found, err := view.Deliveries(app.DeliveryFilter{ID: id})
		switch {
		case err != nil:
			return nil, err
		case id == "" || len(found) == 0:
			return nil, domain.Fail(domain.NotFound, "replay.not_found", id)
		case !found[0].Status.Replayable():
			return nil, domain.Fail(domain.Conflict, "replay.not_ended", id, found[0].Status)
		case !seen[id]:
			seen[id], named = true, append(named, found[0])
		}
	}
	return named, nil
}

// requeue returns what becomes of each delivery. Skipped stands for one that it leaves as it is.
func (r Replayer) requeue(view app.View, change *app.Change, chunk []domain.Delivery, by domain.Actor) (outcomes []domain.Progress, err error) {
	for _, delivery := range chunk {
		payload, err := view.Payload(delivery.Outbound)
		if errors.Is(err, domain.ErrErased) {
			outcomes = append(outcomes, domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased})
			continue
		}
		if err != nil {
			return nil, err
		}
		delivery.Progress = change.Shop.Admit(delivery.Destination, payload.Outbound.Recipient, delivery.Urgent, change.Now)
		outcomes = append(outcomes, delivery.Progress)
		if delivery.Status == domain.Skipped {
			continue
		}
		change.RaiseRevision() // of two replays that read the same dead letter, only one queues it
		change.Append(domain.Entry{Trace: delivery.Trace, By: by, Fact: domain.DeliveryReplayed{DeliveryStep: delivery.Step(delivery.Progress)}}, nil)
		r.Outbox.Dispatch(change, Cause{}, delivery)
	}
	return outcomes, nil
}
