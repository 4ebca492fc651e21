package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"notify/domain"
)

// An attempt's time limit, and that for a chat that has lately failed to answer within it.
const (
	attemptTimeout     = 10 * time.Second
	slowAttemptTimeout = 30 * time.Second
)

// sending is one turn of a delivery's task.
type sending struct {
	task
	job    domain.SendJob
	msg    domain.OutboundMessage
	erased bool
}

func (s sending) step(progress domain.Progress) domain.DeliveryStep {
	return domain.DeliveryStep{Queued: s.job.Queued, ID: s.job.ID, Destination: s.job.Destination, Progress: progress}
}

func (s sending) entry(fact domain.Fact) domain.Entry {
	return domain.Entry{Trace: s.job.Trace, Fact: fact}
}

func (s sending) line() domain.Line { return domain.Line{Shop: s.Shop, Destination: s.job.Destination} }

func (s sending) candidate() domain.Candidate {
	return domain.Candidate{ID: s.job.ID, Line: s.line(), Joined: s.Joined, Tries: s.job.Tries}
}

// place is the due time at which the task keeps its place in its queue.
func (s sending) place(now time.Time) time.Time {
	if s.Joined.After(now) {
		return now
	}
	return s.Joined
}

func (s sending) admit(shop *domain.Shop, now time.Time) domain.Progress {
	if s.erased {
		return domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased}
	}
	return shop.Admit(s.job.Destination, s.msg.Recipient, s.job.Urgent, now)
}

// send makes one attempt at a delivery, if its destination, the webhook's rate limit and any outage allow it.
func (h *Hub) send(ctx context.Context, t task, job domain.SendJob) error {
	s := sending{task: t, job: job}
	payload, err := h.store.View(ctx, t.Shop).Payload(job.Outbound)
	if s.erased = errors.Is(err, domain.ErrErased); err != nil && !s.erased {
		return err
	}
	if !s.erased {
		s.msg = *payload.Outbound
		s.msg.UnsubscribeURL = h.unsubscribeURL(t.shop, s.msg.Recipient)
	}
	if t.Interrupted {
		if err := h.logInterruption(ctx, s); err != nil {
			return err
		}
	}
	if s.admit(t.shop, h.now()).Status != domain.Queued {
		if err := h.leaveProbe(ctx, s, (*domain.Outage).Yield); err != nil {
			return err
		}
		return h.store.Settle(ctx, t.Lease, s.withhold)
	}

	destination := *t.shop.Destination(job.Destination)
	traits := h.traits(destination)
	turn, err := h.takeTurn(ctx, traits, s.candidate())
	if err != nil {
		return err
	}
	if turn.Progress.Status != domain.InProgress {
		return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) { return h.recordWait(tx, s, destination, turn) })
	}
	if handedOver, err := h.recheck(ctx, t, job, turn.next); handedOver || err != nil {
		// If this fails, the next probe is only late.
		_ = h.leaveProbe(ctx, s, (*domain.Outage).Defer)
		return err
	}
	limit := attemptTimeout
	if turn.Slow {
		limit = slowAttemptTimeout
	}
	outcome := h.attemptWithin(ctx, limit, destination, s.msg)
	if outcome.Fault == domain.FaultInterrupted && ctx.Err() != nil {
		// The process is stopping. Whoever takes the task over logs the interruption.
		return domain.ErrLeaseLost
	}
	turn = h.endTurn(ctx, traits, s.candidate(), outcome)
	err = h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) { return h.recordAttempt(tx, s, destination, turn, outcome) })
	others := slices.DeleteFunc(slices.Clone(turn.Wake), func(line domain.Line) bool { return line == s.line() })
	h.wakeLines(ctx, others, outcome.Disposition == domain.Accepted)
	return err
}

// leaveProbe tells an outage that this message, which may have been chosen as its probe, is not being sent.
func (h *Hub) leaveProbe(ctx context.Context, s sending, leave func(outage *domain.Outage, id string)) error {
	destination := s.shop.Destination(s.job.Destination)
	if destination == nil || s.job.WaitingSince.IsZero() {
		return nil
	}
	return h.changeEndpoint(ctx, h.traits(*destination), func(endpoint *domain.EndpointState, _ time.Time) { leave(endpoint.Outage, s.job.ID) })
}

func (h *Hub) attempt(ctx context.Context, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	return h.attemptWithin(ctx, attemptTimeout, destination, msg)
}

// attemptWithin keeps to the limit unless the channel has its own.
func (h *Hub) attemptWithin(ctx context.Context, limit time.Duration, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	channel, known := h.Channels[destination.Type]
	// A destination whose type was changed cannot take what was prepared for the old one.
	if !known || channel.Traits(destination).Machine != (msg.Event.Name != "") || len(destination.To) > 0 && msg.Recipient == "" {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultUnformattable}
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(channel.Traits(destination).Timeout, limit))
	defer cancel()
	return channel.Send(ctx, destination, msg)
}

func (h *Hub) logInterruption(ctx context.Context, s sending) error {
	return h.store.Write(ctx, s.Shop, func(tx Tx) error {
		// The status stays as it is: by now another worker may have a newer one.
		tx.Append(s.entry(domain.DeliveryInterrupted{Queued: s.job.Queued, ID: s.job.ID, Destination: s.job.Destination}), nil)
		return nil
	})
}

// withhold holds or skips the delivery. It decides in the transaction, so that no fixing slips past it.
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
		return Next{Again: heldUntil(progress), Job: domain.Job{Send: &job}, YieldLane: true}, nil
	default:
		return Next{Again: s.place(tx.Now()), Job: domain.Job{Send: &job}}, nil
	}
}

// recordWait settles a delivery that was not let through.
func (h *Hub) recordWait(tx Tx, s sending, destination domain.Destination, turn turn) (Next, error) {
	switch progress := turn.Progress; progress.Status {
	case domain.Held:
		tx.Append(s.entry(domain.DeliveryHeld{DeliveryStep: s.step(progress)}), nil)
	case domain.DeadLetter:
		outcome := domain.Outcome{Disposition: domain.Retry, Fault: progress.Fault}
		tx.Append(s.entry(domain.DeliveryAttempted{DeliveryStep: s.step(progress), Outcome: outcome, Excused: true, Expired: true}), nil)
		// The queue stays open for those that have waited as long.
		turn.next = time.Time{}
	default:
		// It keeps its place, since the queue does the waiting.
		return Next{Again: s.place(tx.Now()), Job: domain.Job{Send: &s.job}, QueueAt: turn.next}, nil
	}
	return h.nextTurn(tx, s, destination, turn)
}

func (h *Hub) recordAttempt(tx Tx, s sending, destination domain.Destination, turn turn, outcome domain.Outcome) (Next, error) {
	if outcome.Disposition == domain.Gone {
		paused, err := h.pause(tx, s.job.Trace, destination, outcome.Fault)
		if err != nil {
			return Next{}, err
		}
		if !paused {
			turn.Progress = domain.Progress{Status: domain.Queued}
		}
	}
	fact := domain.DeliveryAttempted{DeliveryStep: s.step(turn.Progress), Outcome: outcome, Excused: turn.Excused}
	arrived := turn.Progress.Status == domain.Delivered
	if arrived && !s.job.Arrived.IsZero() && s.job.Evaluated == 0 {
		fact.TookMillis = new(max(tx.Now().Sub(s.job.Arrived), 0).Milliseconds())
	}
	fact.Expired = turn.Excused && turn.Progress.Status == domain.DeadLetter
	tx.Append(s.entry(fact), nil)

	var err error
	switch {
	case slices.Contains(turn.Wake, s.line()):
		err = wakeLine(tx, s.line(), arrived)
	case arrived && !s.job.WaitingSince.IsZero():
		// A new URL ends an outage without that being recorded anywhere.
		err = releaseHeld(tx, destination.ID)
	}
	if err != nil {
		return Next{}, err
	}
	next, err := h.nextTurn(tx, s, destination, turn)
	if outcome.Disposition == domain.Throttled && !next.Again.IsZero() {
		next.Again, next.Failed = s.place(tx.Now()), false
	}
	return next, err
}

// nextTurn says what becomes of the task of a delivery whose new status has been logged.
func (h *Hub) nextTurn(tx Tx, s sending, destination domain.Destination, turn turn) (Next, error) {
	job := s.job
	job.Tries, job.Arrived = turn.Tries, time.Time{}
	next := Next{Job: domain.Job{Send: &job}, QueueAt: turn.next}
	switch progress := turn.Progress; {
	case progress.Hold == domain.HoldOutage:
		next.Again = turn.GiveUpAt
		tx.Enqueue(h.probeTask(destination, tx.Now()))
	case progress.Hold == domain.HoldPaused:
		next.Again, next.YieldLane = domain.Never, true
	case progress.Status == domain.Queued:
		next.Again = tx.Now()
	case progress.Status == domain.Retrying:
		// Other messages' outages wake the queue, and must not hurry this one through its attempts.
		next.Again, next.Failed, next.Fixed = progress.NextAt, true, !turn.Excused && !h.traits(destination).Machine
	case progress.Status == domain.DeadLetter && !job.Notice:
		return next, scheduleReport(tx)
	}
	return next, nil
}
