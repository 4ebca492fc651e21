package app

import (
	"context"
	"errors"
	"time"

	"notify/domain"
)

// replayChunk keeps each transaction short, so that webhooks do not wait for a large replay.
const replayChunk = 100

// Replay says which deliveries to send again.
type Replay struct {
	Shop string
	By   domain.Actor
	// IDs, if given, name them. Otherwise it is all with one of Statuses, at Destination if that is set.
	IDs         []string
	Statuses    []domain.DeliveryStatus
	Destination string
}

// Replayed is what a replay did.
type Replayed struct {
	Queued int
	// Left counts, by the reason, those that cannot go yet or any more.
	Left map[domain.Fault]int
}

// Replay sends dead letters and skipped deliveries again, under the same ids and with a fresh set of attempts.
func (h *Hub) Replay(ctx context.Context, request Replay) (Replayed, error) {
	total := Replayed{Left: map[domain.Fault]int{}}
	for _, status := range request.Statuses {
		if !status.Replayable() {
			return total, domain.Errorf(domain.Invalid, "only %s and %s deliveries can be replayed", domain.DeadLetter, domain.Skipped)
		}
	}
	if len(request.IDs) > PageSize {
		return total, domain.Errorf(domain.Invalid, "name at most %d deliveries at once, or replay all with a status", PageSize)
	}
	shop, err := h.Shop(ctx, request.Shop)
	if err != nil {
		return total, err
	}
	if err := requireDestination(shop, request.Destination); err != nil {
		return total, err
	}
	filter := DeliveryFilter{Page: Page{Limit: replayChunk}, Statuses: request.Statuses, Destination: request.Destination}
	if len(filter.Statuses) == 0 {
		filter.Statuses = []domain.DeliveryStatus{domain.DeadLetter}
	}
	for {
		var chunk []domain.Delivery
		var left []domain.Fault
		err := h.writeAdmitted(ctx, request.Shop, func(tx Tx) (err error) {
			if len(request.IDs) > 0 {
				chunk, err = namedDeliveries(tx, request.IDs)
			} else {
				chunk, err = tx.Deliveries(filter)
			}
			if err == nil {
				left, err = h.requeue(tx, chunk, request.By)
			}
			return err
		})
		if err != nil {
			return total, err
		}
		total.Queued += len(chunk) - len(left)
		for _, fault := range left {
			total.Left[fault]++
		}
		if len(request.IDs) > 0 || len(chunk) < replayChunk {
			return total, nil
		}
		filter.After = chunk[len(chunk)-1].Entry
	}
}

func namedDeliveries(view View, ids []string) ([]domain.Delivery, error) {
	var named []domain.Delivery
	seen := map[string]bool{}
	for _, id := range ids {
		found, err := view.Deliveries(DeliveryFilter{ID: id})
		switch {
		case err != nil:
			return nil, err
		case id == "" || len(found) == 0:
			return nil, domain.Errorf(domain.NotFound, "this shop has no delivery %.64q", id)
		case !found[0].Status.Replayable():
			return nil, domain.Errorf(domain.Conflict, "delivery %s is %s; only dead letters and skipped deliveries can be replayed", id, found[0].Status)
		case !seen[id]:
			seen[id], named = true, append(named, found[0])
		}
	}
	return named, nil
}

// requeue returns the reason for each delivery that it leaves as it is.
func (h *Hub) requeue(tx Tx, chunk []domain.Delivery, by domain.Actor) (left []domain.Fault, err error) {
	shop, err := tx.Shop()
	if err != nil {
		return nil, err
	}
	for _, delivery := range chunk {
		payload, err := tx.Payload(delivery.Outbound)
		if errors.Is(err, domain.ErrErased) {
			left = append(left, domain.FaultErased)
			continue
		}
		if err != nil {
			return nil, err
		}
		delivery.Progress = shop.Admit(delivery.Destination, payload.Outbound.Recipient, delivery.Urgent, tx.Now())
		if delivery.Status == domain.Skipped {
			left = append(left, delivery.Fault)
			continue
		}
		tx.Append(domain.Entry{Trace: delivery.Trace, By: by, Fact: domain.DeliveryReplayed{DeliveryStep: stepOf(delivery, delivery.Progress)}}, nil)
		h.dispatch(tx, shop, delivery, time.Time{})
	}
	return left, nil
}
