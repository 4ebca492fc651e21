package domain

import (
	"slices"
	"time"
)

// Health distinguishes an outage of a webhook or the mail server from one message that keeps failing.
//
// The first message to fail is the suspect: it is retried, uses no attempt and delays no other. If a second fails
// before any gets through, or a connection fails, there is an outage. A message that fails again after another got
// through is failing alone, and from then on uses its attempts.
type Health struct {
	// FailingSince is the first failure since a message last got through.
	FailingSince time.Time `json:"failing_since,omitzero"`
	// Recoveries counts how often a message got through after a failure.
	Recoveries int     `json:"recoveries,omitempty"`
	Suspect    string  `json:"suspect,omitempty"`
	Outage     *Outage `json:"outage,omitempty"`
	// Waiting are to be woken when a message gets through.
	Waiting []ShopDestination `json:"waiting,omitempty"`
}

// ShopDestination names one shop's destination, and so the messages that queue for it.
type ShopDestination struct {
	Shop string `json:"shop"`
	// Destination is empty for Notify's own emails.
	Destination string `json:"destination,omitempty"`
}

// Candidate is a message that asks to be sent.
type Candidate struct {
	ID string
	To ShopDestination
	// Joined is when it became free to go.
	Joined time.Time
	Tries  Tries
	// Eager is tried even in an outage, because a person is waiting for it.
	Eager bool
}

// Ruling is what becomes of a message.
type Ruling struct {
	Progress Progress
	Tries    Tries
	// Excused says that a failure used no attempt.
	Excused bool
	// Slow says that the destination may accept a message and answer late, so a short timeout would send it twice.
	Slow bool
	// GiveUpAt is when a message that an outage holds has waited too long.
	GiveUpAt time.Time
	// Wake are the destinations whose messages should look again, since an outage has begun or a failure has ended.
	Wake []ShopDestination
}

// Ask decides whether a message is sent now (InProgress), waits for the rate limit (Queued), is Held, or is a
// DeadLetter.
func (e *EndpointState) Ask(message Candidate, limits []RateLimit, now time.Time) Ruling {
	outage := e.Outage
	probes := outage != nil && outage.Prober == message.ID
	switch {
	case outage != nil && !probes && !message.Eager:
		if message.Tries.WaitingSince.IsZero() {
			outage.Newcomer = message.ID
		}
		return e.wait(message, Progress{Status: Held, Hold: HoldOutage, Fault: outage.Fault}, now)
	case e.Throttles > 0 && e.BlockedUntil.After(now):
		return e.wait(message, Progress{Status: Queued, Fault: FaultRateLimited}, now)
	// A trial ignores the rate limit. If it waited, the destination might recover and take it before the older probe.
	case e.ReadyAt(limits).After(now) && (!probes || !outage.Trial):
		return Ruling{Progress: Progress{Status: Queued}, Tries: message.Tries}
	}
	e.Take(limits, now)
	if probes {
		outage.Sending, outage.At = true, now
	}
	return Ruling{Progress: Progress{Status: InProgress}, Tries: message.Tries, Slow: now.Sub(e.TimedOutAt) < slowPeriod}
}

// Record updates the state with an attempt's outcome, and decides what becomes of the message.
func (e *EndpointState) Record(message Candidate, outcome Outcome, delays RetryDelays, now time.Time) Ruling {
	if outcome.Fault == FaultTimeout {
		e.TimedOutAt = now
	}
	var wake []ShopDestination
	switch {
	case outcome.Disposition == Accepted:
		e.block(outcome.Wait, now)
		wake = e.Recover()
	case outcome.Disposition == Gone:
		wake, e.Health = e.Waiting, Health{Recoveries: e.Recoveries}
	case outcome.Disposition == Throttled:
		e.throttle(outcome.Wait, now)
		e.noteFailure(now)
		e.Outage.Defer(message.ID)
		return e.wait(message, Progress{Status: Retrying, Fault: outcome.Fault, NextAt: e.BlockedUntil}, now)
	case outcome.Disposition == Rejected, outcome.Scope == ScopeMessage:
		// A server that refuses one recipient may still be unable to take any mail, so this ends no outage.
		e.Outage.Yield(message.ID)
	case outcome.Scope == ScopeRecipient && e.Outage == nil && (e.Suspect == "" || e.Suspect == message.ID):
		// It uses an attempt, and is still the first of the two that make an outage.
		message.Tries.noteFailure(outcome, e.Recoveries)
		e.noteFailure(now)
		if !message.Tries.Alone {
			e.Suspect = message.ID
		}
	default:
		message.Tries.noteFailure(outcome, e.Recoveries)
		if !message.Tries.Alone || e.Outage != nil {
			return e.excuse(message, outcome, delays, now)
		}
	}
	progress, tries := delays.After(outcome, message.Tries, now)
	return Ruling{Progress: progress, Tries: tries, Wake: wake}
}

// Recover notes that a message got through, and returns who waited for that.
func (e *EndpointState) Recover() []ShopDestination {
	waiting := e.Waiting
	if !e.FailingSince.IsZero() {
		e.Recoveries++
	}
	e.Health, e.Throttles = Health{Recoveries: e.Recoveries}, 0
	return waiting
}

func (h *Health) noteFailure(now time.Time) {
	if h.FailingSince.IsZero() {
		h.FailingSince = now
	}
}

// excuse handles a failure that may be the endpoint's and not the message's, so it uses no attempt.
func (h *Health) excuse(message Candidate, outcome Outcome, delays RetryDelays, now time.Time) Ruling {
	h.noteFailure(now)
	if h.Outage == nil && outcome.Scope != ScopeService && (h.Suspect == "" || h.Suspect == message.ID) {
		h.Suspect = message.ID
		next := delays.nextProbe(message.Tries.Doubts, outcome.Wait, now)
		message.Tries.Doubts++
		return h.wait(message, Progress{Status: Retrying, Fault: outcome.Fault, NextAt: next}, now)
	}
	var wake []ShopDestination
	if h.Outage == nil {
		// The suspect is woken so that it is held too: in an outage, only the oldest message is sent.
		h.Outage, wake = &Outage{}, slices.Clone(h.Waiting)
		if h.Suspect != "" {
			h.Outage.Tried = []string{h.Suspect}
		}
	}
	h.Outage.fail(message.ID, outcome, delays, h.FailingSince, now)
	ruling := h.wait(message, Progress{Status: Held, Hold: HoldOutage, Fault: outcome.Fault}, now)
	ruling.Wake = wake
	return ruling
}

// wait has a message wait without using an attempt, and gives it up after LongestWait.
func (h *Health) wait(message Candidate, progress Progress, now time.Time) Ruling {
	since := message.Tries.WaitingSince
	if since.IsZero() {
		since = message.Joined
	}
	since = Later(Earlier(since, now), h.FailingSince)
	message.Tries.WaitingSince = since
	ruling := Ruling{Progress: progress, Tries: message.Tries, Excused: true, GiveUpAt: since.Add(LongestWait)}
	switch {
	case !now.Before(ruling.GiveUpAt):
		ruling.Progress = Progress{Status: DeadLetter, Fault: progress.Fault}
		h.Outage.Yield(message.ID)
	case !slices.Contains(h.Waiting, message.To):
		h.Waiting = append(h.Waiting, message.To)
	}
	return ruling
}

func (t *Tries) noteFailure(outcome Outcome, recoveries int) {
	// One that fails in a new way each time is given a few more chances.
	const maxRelapses = 3
	if outcome.Scope == ScopeService {
		t.Failure, t.Alone = Failure{}, false
		return
	}
	failure := Failure{Fault: outcome.Fault, Status: outcome.Status}
	relapsed := t.Failure != Failure{} && recoveries > t.Recoveries
	if relapsed {
		t.Relapses++
	}
	t.Alone = (t.Alone || relapsed) && (failure == t.Failure || t.Relapses >= maxRelapses)
	t.Failure, t.Recoveries = failure, recoveries
}
