package app

import (
	"cmp"
	"context"
	"errors"
	"time"

	"notify/domain"
)

// sending is one turn of a delivery's task.
type sending struct {
	task
	job    domain.SendJob
	parcel domain.Parcel
	erased bool
}

func (s sending) step(progress domain.Progress) domain.DeliveryStep {
	return domain.DeliveryStep{Queued: s.job.Queued, ID: s.job.ID, Destination: s.job.Destination, Progress: progress}
}

func (s sending) entry(fact domain.Fact) domain.Entry {
	return domain.Entry{Trace: s.job.Trace, Fact: fact}
}

func (s sending) admit(shop *domain.Shop, now time.Time) domain.Progress {
	if s.erased {
		return domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased}
	}
	return shop.Admit(s.job.Destination, s.parcel.Recipient, s.job.Urgent, now)
}

// send makes one attempt at a delivery, if its destination and the webhook's pace allow it.
func (h *Hub) send(ctx context.Context, t task, job domain.SendJob) error {
	s := sending{task: t, job: job}
	payload, err := h.store.View(ctx, t.Shop).Payload(job.Parcel)
	if s.erased = errors.Is(err, domain.ErrErased); err != nil && !s.erased {
		return err
	}
	if !s.erased {
		s.parcel = *payload.Parcel
		s.parcel.UnsubscribeURL = h.unsubscribeURL(t.shop, s.parcel.Recipient)
	}
	if t.Interrupted {
		if err := h.logInterruption(ctx, s); err != nil {
			return err
		}
	}
	if s.admit(t.shop, h.now()).Status != domain.Queued {
		return h.store.Settle(ctx, t.Lease, s.withhold)
	}

	destination := *t.shop.Destination(job.Destination)
	turn, err := h.takeTurn(ctx, destination)
	if err != nil {
		return err
	}
	if !turn.granted {
		// It keeps its place, since the gate does the waiting.
		return h.store.Settle(ctx, t.Lease, func(Tx) (Next, error) {
			return Next{Again: t.Joined, Job: domain.Job{Send: &job}, GateAt: turn.next}, nil
		})
	}
	outcome := h.attempt(ctx, destination, s.parcel)
	if rest := job.Rest(outcome); rest > 0 && turn.key != "" {
		turn.next = later(turn.next, h.now().Add(rest))
		// This only tells others who use the webhook. If it fails, the outcome must still be recorded.
		_ = h.store.Pace(ctx, turn.key, func(pacing *domain.Pacing, _ time.Time) { pacing.Block(turn.next) })
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		return h.recordAttempt(tx, s, destination, turn, outcome)
	})
}

func (h *Hub) attempt(ctx context.Context, destination domain.Destination, parcel domain.Parcel) domain.Outcome {
	channel, known := h.Channels[destination.Type]
	// A destination whose type was changed cannot take what was prepared for the old one.
	if !known || channel.Traits(destination).Machine != (parcel.Event.Name != "") {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultUnformattable}
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(channel.Traits(destination).Timeout, taskTimeout))
	defer cancel()
	return channel.Send(ctx, destination, parcel)
}

func (h *Hub) logInterruption(ctx context.Context, s sending) error {
	return h.store.Write(ctx, s.Shop, func(tx Tx) error {
		// The status stays as it is: by now another worker may have a newer one.
		tx.Append(s.entry(domain.DeliveryInterrupted{Queued: s.job.Queued, ID: s.job.ID, Destination: s.job.Destination}), nil)
		return nil
	})
}

// withhold holds or skips the delivery. It decides in the transaction, so that no mending slips past it.
func (s sending) withhold(tx Tx) (Next, error) {
	shop, err := tx.Shop()
	if err != nil {
		return Next{}, err
	}
	job := s.job
	switch progress := s.admit(shop, tx.Now()); progress.Status {
	case domain.Skipped:
		tx.Append(s.entry(domain.DeliverySkipped{DeliveryStep: s.step(progress)}), nil)
		return Next{}, nil
	case domain.Held:
		tx.Append(s.entry(domain.DeliveryHeld{DeliveryStep: s.step(progress)}), nil)
		job.Arrived = time.Time{}
		return Next{Again: heldUntil(progress), Job: domain.Job{Send: &job}, Aside: true}, nil
	default:
		return Next{Again: s.Joined, Job: domain.Job{Send: &job}}, nil
	}
}

func (h *Hub) recordAttempt(tx Tx, s sending, destination domain.Destination, turn turn, outcome domain.Outcome) (Next, error) {
	now, job := tx.Now(), s.job
	progress, tries := h.settings.RetryDelays.After(outcome, job.Tries, s.Joined, now)
	job.Tries, job.Arrived = tries, time.Time{}
	next := Next{Job: domain.Job{Send: &job}, GateAt: turn.next}

	if outcome.Disposition == domain.Gone {
		paused, err := h.pause(tx, s.job.Trace, destination, outcome.Fault)
		if err != nil {
			return next, err
		}
		if next.Again, next.Aside = domain.Never, true; !paused {
			progress, next.Again = domain.Progress{Status: domain.Queued}, now
		}
	}
	fact := domain.DeliveryAttempted{DeliveryStep: s.step(progress), Outcome: outcome}
	if progress.Status == domain.Delivered && !s.job.Arrived.IsZero() {
		fact.TookMillis = new(now.Sub(s.job.Arrived).Milliseconds())
	}
	tx.Append(s.entry(fact), nil)

	switch {
	case progress.Status == domain.Retrying && outcome.Disposition == domain.Throttled:
		next.Again, next.GateAt = s.Joined, later(next.GateAt, progress.NextAt)
	case progress.Status == domain.Retrying:
		next.Again, next.Failed = progress.NextAt, true
	case progress.Status == domain.DeadLetter && !job.Notice:
		return next, scheduleReport(tx)
	}
	return next, nil
}

// turn is the answer to asking for a place within a webhook's paces.
type turn struct {
	granted bool
	// next is when the following send may start.
	next time.Time
	key  string
}

func (h *Hub) takeTurn(ctx context.Context, destination domain.Destination) (turn, error) {
	traits := h.traits(destination)
	if len(traits.Paces) == 0 {
		return turn{granted: true}, nil
	}
	result := turn{key: h.store.Fingerprint("pace", traits.PaceKey.Reveal())}
	err := h.store.Pace(ctx, result.key, func(pacing *domain.Pacing, now time.Time) {
		if result.granted = !pacing.ReadyAt(traits.Paces).After(now); result.granted {
			pacing.Take(traits.Paces, now)
		}
		result.next = pacing.ReadyAt(traits.Paces)
	})
	if err != nil {
		return turn{}, err
	}
	return result, nil
}
