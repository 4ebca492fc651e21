package deliver

import (
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// recordWait follows a turn in which the endpoint did not let the message through.
func (s Sender) recordWait(change *app.Change, a attempt) *app.Change {
	switch progress := a.turn.Progress; progress.Status {
	case domain.Held:
		change.Log(a.send.Trace, domain.DeliveryHeld{DeliveryStep: a.send.Step(progress)})
	case domain.DeadLetter:
		outcome := domain.Outcome{Disposition: domain.Retry, Fault: progress.Fault}
		change.Log(a.send.Trace, domain.DeliveryAttempted{DeliveryStep: a.send.Step(progress), Outcome: outcome, Excused: true, Expired: true})
		a.turn.next = time.Time{} // the queue stays open for those that have waited as long
	default:
		change.Next.ShutUntil = a.turn.next
		return change.Again(a.send, a.place())
	}
	return s.schedule(change, a)
}

// recordGone pauses the destination. If that has changed meanwhile, the message is tried again instead.
func (s Sender) recordGone(a attempt) *app.Change {
	change := a.task.Change()
	if current := change.Shop.Destination(a.to.ID); current == nil || current.Disabled || !s.Channels.SameAddress(*current, a.to) {
		a.turn.Progress = domain.Progress{Status: domain.Queued}
	} else {
		pause(change, a.send.Trace, a.to.ID, a.outcome.Fault)
	}
	return s.record(change, a)
}

// record logs an attempt, and what follows from it.
func (s Sender) record(change *app.Change, a attempt) *app.Change {
	status := a.turn.Progress.Status
	fact := domain.DeliveryAttempted{DeliveryStep: a.send.Step(a.turn.Progress), Outcome: a.outcome, Excused: a.turn.Excused}
	fact.Expired = a.turn.Excused && status == domain.DeadLetter
	delivered := status == domain.Delivered
	if delivered && !a.send.Arrived.IsZero() && a.send.Evaluated == 0 {
		fact.TookMillis = new(max(change.Now.Sub(a.send.Arrived), 0).Milliseconds())
	}
	if delivered && !a.send.Notice {
		fact.CountedAs = a.to.Type
	}
	fact.Begins = a.begins()
	change.Log(a.send.Trace, fact)
	if delivered && a.start != nil && s.Channels.Traits(a.to).Edits {
		// The order may have changed while a first message waited, and a reply may have reopened a thread that refused an edit.
		change.Enqueue(ReviewTask(a.start.OrderKey, max(a.task.Priority, domain.Live), change.Now))
	}
	if delivered && a.nearThreshold {
		s.Quota.Watch(change)
	}

	// A new address ends an outage too, without the endpoint knowing who waited.
	if slices.Contains(a.turn.Wake, a.destination()) || delivered && !a.send.WaitingSince.IsZero() {
		s.wakeOwnQueue(change, a, delivered)
	}
	others := slices.DeleteFunc(slices.Clone(a.turn.Wake), func(to domain.ShopDestination) bool { return to == a.destination() })
	WakeLater(change, others, delivered)

	s.schedule(change, a)
	if a.outcome.Disposition == domain.Throttled && change.Next.Command != nil {
		change.Next.Due, change.Next.Failed = a.place(), false
	}
	return change
}

// wakeOwnQueue wakes this destination's held messages in the attempt's own commit, so that no new message passes those that were held.
func (s Sender) wakeOwnQueue(change *app.Change, a attempt, delivered bool) {
	if slices.Contains(a.turn.Wake, a.destination()) {
		change.Wake(app.DestinationQueue(a.to.ID))
	}
	// A failure to read must not lose the attempt's outcome. The probe releases the messages instead.
	if delivered && releaseHeld(a.task.View, change, a.to.ID) != nil {
		change.Enqueue(s.Channels.probeTask(a.to, change.Now))
	}
}

// schedule says what becomes of the task of a delivery whose new status has been logged.
func (s Sender) schedule(change *app.Change, a attempt) *app.Change {
	send := a.send
	send.Tries, send.Arrived = a.turn.Tries, time.Time{}
	change.Next.ShutUntil = a.turn.next
	switch progress := a.turn.Progress; {
	case progress.Hold == domain.HoldOutage:
		change.Again(send, a.turn.GiveUpAt).Enqueue(s.Channels.probeTask(a.to, time.Time{}))
	case progress.Hold == domain.HoldPaused:
		change.Again(send, domain.Never).Next.YieldLane = true
	case progress.Status == domain.Queued:
		change.Again(send, change.Now)
	case progress.Status == domain.Retrying:
		change.Again(send, progress.NextAt).Next.Failed = true
		// Other messages' outages wake the queue, and must not hurry this one through its attempts.
		change.Next.Fixed = !a.turn.Excused && !s.Channels.Traits(a.to).Machine
	}
	return change
}
