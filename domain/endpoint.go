package domain

import "time"

// unstatedThrottle is the first wait after a 429 that names none. It doubles up to LongestProbeDelay.
const unstatedThrottle = 5 * time.Second

// EndpointState is the recent use of one vendor's webhook or of the mail server, by all shops and nodes.
type EndpointState struct {
	// Sends are the latest starts, oldest first.
	Sends []time.Time `json:"sends,omitempty"`
	// BlockedUntil was set at BlockedAt.
	BlockedUntil time.Time `json:"blocked_until,omitzero"`
	BlockedAt    time.Time `json:"blocked_at,omitzero"`
	// Throttles counts the 429s since a message last got through.
	Throttles int `json:"throttles,omitempty"`
	// TimedOutAt is when an attempt last got no answer in time.
	TimedOutAt time.Time `json:"timed_out_at,omitzero"`
	Health
}

// slowPeriod is how long after a timeout a destination counts as slow.
const slowPeriod = Day

// Rewind moves back what was noted while the clock was ahead. Each wait keeps its length.
func (e *EndpointState) Rewind(now time.Time) {
	for i, sent := range e.Sends {
		e.Sends[i] = Earlier(sent, now)
	}
	if e.BlockedAt.After(now) {
		e.BlockedUntil, e.BlockedAt = now.Add(e.BlockedUntil.Sub(e.BlockedAt)), now
	}
	e.BlockedUntil = Earlier(e.BlockedUntil, now.Add(LongestRest))
	e.FailingSince, e.TimedOutAt = Earlier(e.FailingSince, now), Earlier(e.TimedOutAt, now)
	if e.Outage != nil {
		e.Outage.rewind(now)
	}
}

// ReadyAt returns the earliest time at which the next send keeps to every rate limit.
func (e EndpointState) ReadyAt(limits []RateLimit) time.Time {
	ready := e.BlockedUntil
	for _, limit := range limits {
		if len(e.Sends) >= limit.Limit {
			ready = Later(ready, e.Sends[len(e.Sends)-limit.Limit].Add(limit.Window))
		}
	}
	return ready
}

// Take records a send, and forgets those that no rate limit can depend on.
func (e *EndpointState) Take(limits []RateLimit, now time.Time) {
	keep, longest := 0, time.Duration(0)
	for _, limit := range limits {
		keep, longest = max(keep, limit.Limit), max(longest, limit.Window)
	}
	e.Sends = append(e.Sends, now)
	for len(e.Sends) > keep || len(e.Sends) > 0 && now.Sub(e.Sends[0]) > longest {
		e.Sends = e.Sends[1:]
	}
}

// block keeps the webhook unused for a while.
func (e *EndpointState) block(wait time.Duration, now time.Time) {
	if until := now.Add(min(wait, LongestRest)); wait > 0 && until.After(e.BlockedUntil) {
		e.BlockedUntil, e.BlockedAt = until, now
	}
}

// throttle records a 429. The count is the endpoint's, so that waits grow even if each 429 hits another message.
func (e *EndpointState) throttle(asked time.Duration, now time.Time) {
	const maxDoublings = 8
	if asked <= 0 {
		asked = min(unstatedThrottle<<min(e.Throttles, maxDoublings), LongestProbeDelay)
	}
	e.Throttles++
	e.block(asked, now)
}
