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
	Writer Writer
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
	// Already were for somebody who has left the destination, and all its present recipients have them. They have ended.
	Already int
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
		case domain.Moved:
			r.Already++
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
// One whose recipient has left its destination is moved to the present recipients who lack it.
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

// requeue returns what becomes of each delivery, as moveStep.moveMessage does.
func (r Replayer) requeue(view app.View, change *app.Change, chunk []domain.Delivery, by domain.Actor) ([]domain.Progress, error) {
	step := Mover(r).newStep(view, change, Move{By: by})
	outcomes := make([]domain.Progress, len(chunk))
	for i, delivery := range chunk {
		var err error
		if outcomes[i], err = step.replay(delivery); err != nil {
			return nil, err
		}
	}
	if len(change.Entries) > 0 {
		change.RaiseRevision() // of two replays that read the same dead letter, only one queues it
	}
	return outcomes, nil
}

func (s *moveStep) replay(delivery domain.Delivery) (domain.Progress, error) {
	if delivery.Fault == domain.FaultItemsUnknown {
		return delivery.Progress, nil
	}
	payload, err := s.Outbox.message(s.view, s.change.Shop, delivery.Entry, delivery.Outbound)
	if errors.Is(err, domain.ErrErased) {
		return domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased}, nil
	}
	if err != nil {
		return domain.Progress{}, err
	}
	shop, to, recipient := s.change.Shop, delivery.Destination, payload.Outbound.Recipient
	if s.decided[delivery.Entry] == domain.Moved {
		return domain.Progress{Status: domain.Queued}, nil // together with another recipient's copy
	}
	if !slices.Contains(Recipients(shop, to), recipient) {
		if fault := refusalAt(shop, to); fault != "" {
			return domain.Progress{Status: domain.Skipped, Fault: fault}, nil
		}
		return s.moveMessage(delivery, to)
	}
	delivery.Progress = shop.Admit(to, recipient, delivery.Urgent, s.change.Now)
	if delivery.Status != domain.Skipped {
		s.decided[delivery.Entry] = delivery.Status
		s.change.Append(domain.Entry{Trace: delivery.Trace, By: s.request.By, Fact: domain.DeliveryReplayed{DeliveryStep: delivery.Step(delivery.Progress)}}, nil)
		s.Outbox.Dispatch(s.change, Cause{}, delivery)
	}
	return delivery.Progress, nil
}
