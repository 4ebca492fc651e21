package domain

import (
	"slices"
	"time"
)

// Health tells an outage of a webhook or the mail server from a message that fails alone.
//
// The first message to fail is a suspect: it is tried again, uses no attempt and holds up nobody. A second
// one with no arrival between, or a failed connection, makes an outage. A message that fails again after
// another got through is failing alone, and from then on uses its attempts.
type Health struct {
	// FailingSince is the first failure since a message last got through.
	FailingSince time.Time `json:"failing_since,omitzero"`
	// Recoveries counts how often a message got through after a failure.
	Recoveries int     `json:"recoveries,omitempty"`
	Suspect    string  `json:"suspect,omitempty"`
	Outage     *Outage `json:"outage,omitempty"`
	// Waiting are to be woken when a message gets through.
	Waiting []Line `json:"waiting,omitempty"`
}

// Line is the messages for one destination of one shop.
type Line struct {
	Shop        string `json:"shop"`
	Destination string `json:"destination,omitempty"`
}

// Candidate is a message that asks to be sent.
type Candidate struct {
	ID   string
	Line Line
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
	// Slow says that the destination may take a message and answer late, so that giving up early would double it.
	Slow bool
	// GiveUpAt is when a message that an outage holds has waited too long.
	GiveUpAt time.Time
	// Wake are the lines whose messages should look again, since an outage has begun or a failure has ended.
	Wake []Line
}

// Ask rules whether a message is sent now (InProgress), waits for the rate limit (Queued), is Held, or is a DeadLetter.
func (p *EndpointState) Ask(message Candidate, limits []RateLimit, now time.Time) Ruling {
	outage := p.Outage
	probes := outage != nil && outage.Prober == message.ID
	switch {
	case outage != nil && !probes && !message.Eager:
		if message.Tries.WaitingSince.IsZero() {
			outage.Newcomer = message.ID
		}
		return p.wait(message, Progress{Status: Held, Hold: HoldOutage, Fault: outage.Fault}, now)
	case p.Throttles > 0 && p.BlockedUntil.After(now):
		return p.wait(message, Progress{Status: Queued, Fault: FaultRateLimited}, now)
	// A trial follows the failed probe at once, or it could overtake it at a destination that has just come back.
	case p.ReadyAt(limits).After(now) && (!probes || !outage.Trial):
		return Ruling{Progress: Progress{Status: Queued}, Tries: message.Tries}
	}
	p.Take(limits, now)
	if probes {
		outage.Sending, outage.At = true, now
	}
	return Ruling{Progress: Progress{Status: InProgress}, Tries: message.Tries, Slow: now.Sub(p.TimedOutAt) < slowSpell}
}

// Record takes in how an attempt went.
func (p *EndpointState) Record(message Candidate, outcome Outcome, delays RetryDelays, now time.Time) Ruling {
	if outcome.Fault == FaultTimeout {
		p.TimedOutAt = now
	}
	var wake []Line
	switch {
	case outcome.Disposition == Accepted:
		p.block(outcome.Wait, now)
		wake = p.Recover()
	case outcome.Disposition == Gone:
		wake, p.Health = p.Waiting, Health{Recoveries: p.Recoveries}
	case outcome.Disposition == Throttled:
		p.throttle(outcome.Wait, now)
		p.noteFailure(now)
		p.Outage.Defer(message.ID)
		return p.wait(message, Progress{Status: Retrying, Fault: outcome.Fault, NextAt: p.BlockedUntil}, now)
	case outcome.Disposition == Rejected, outcome.Scope == ScopeMessage:
		// A server that refuses one recipient may still be unable to take any mail, so this ends no outage.
		p.Outage.Yield(message.ID)
	case outcome.Scope == ScopeRecipient && p.Outage == nil && (p.Suspect == "" || p.Suspect == message.ID):
		// It uses an attempt, and is still the first of the two that make an outage.
		message.Tries.noteFailure(outcome, p.Recoveries)
		p.noteFailure(now)
		if !message.Tries.Alone {
			p.Suspect = message.ID
		}
	default:
		message.Tries.noteFailure(outcome, p.Recoveries)
		if !message.Tries.Alone || p.Outage != nil {
			return p.doubt(message, outcome, delays, now)
		}
	}
	progress, tries := delays.After(outcome, message.Tries, now)
	return Ruling{Progress: progress, Tries: tries, Wake: wake}
}

// Recover notes that a message got through, and returns who waited for that.
func (p *EndpointState) Recover() []Line {
	waiting := p.Waiting
	if !p.FailingSince.IsZero() {
		p.Recoveries++
	}
	p.Health, p.Throttles = Health{Recoveries: p.Recoveries}, 0
	return waiting
}

func (h *Health) noteFailure(now time.Time) {
	if h.FailingSince.IsZero() {
		h.FailingSince = now
	}
}

// doubt follows a failure that may not be the message's.
func (h *Health) doubt(message Candidate, outcome Outcome, delays RetryDelays, now time.Time) Ruling {
	h.noteFailure(now)
	if h.Outage == nil && outcome.Scope != ScopeService && (h.Suspect == "" || h.Suspect == message.ID) {
		h.Suspect = message.ID
		next := delays.nextProbe(message.Tries.Doubts, outcome.Wait, now)
		message.Tries.Doubts++
		return h.wait(message, Progress{Status: Retrying, Fault: outcome.Fault, NextAt: next}, now)
	}
	var wake []Line
	if h.Outage == nil {
		// The suspect is woken to be held too, since the oldest message is to probe.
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

// wait lets a message wait at no cost, unless it has done so for too long.
func (h *Health) wait(message Candidate, progress Progress, now time.Time) Ruling {
	since := message.Tries.WaitingSince
	if since.IsZero() {
		since = message.Joined
	}
	if since = Earlier(since, now); h.FailingSince.After(since) {
		since = h.FailingSince
	}
	message.Tries.WaitingSince = since
	ruling := Ruling{Progress: progress, Tries: message.Tries, Excused: true, GiveUpAt: since.Add(LongestWait)}
	switch {
	case !now.Before(ruling.GiveUpAt):
		ruling.Progress = Progress{Status: DeadLetter, Fault: progress.Fault}
		h.Outage.Yield(message.ID)
	case !slices.Contains(h.Waiting, message.Line):
		h.Waiting = append(h.Waiting, message.Line)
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
