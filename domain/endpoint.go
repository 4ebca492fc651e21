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

// slowSpell is how long after a timeout a destination counts as slow.
const slowSpell = Day

// Rewind moves back what was noted while the clock was ahead. Each wait keeps its length.
func (p *EndpointState) Rewind(now time.Time) {
	for i, sent := range p.Sends {
		p.Sends[i] = Earlier(sent, now)
	}
	if p.BlockedAt.After(now) {
		p.BlockedUntil, p.BlockedAt = now.Add(p.BlockedUntil.Sub(p.BlockedAt)), now
	}
	p.BlockedUntil = Earlier(p.BlockedUntil, now.Add(LongestRest))
	p.FailingSince, p.TimedOutAt = Earlier(p.FailingSince, now), Earlier(p.TimedOutAt, now)
	if p.Outage != nil {
		p.Outage.rewind(now)
	}
}

// ReadyAt returns the earliest time at which the next send keeps to every rate limit.
func (p EndpointState) ReadyAt(limits []RateLimit) time.Time {
	ready := p.BlockedUntil
	for _, limit := range limits {
		if len(p.Sends) >= limit.Limit {
			if free := p.Sends[len(p.Sends)-limit.Limit].Add(limit.Window); free.After(ready) {
				ready = free
			}
		}
	}
	return ready
}

// Take records a send, and forgets those that no rate limit can depend on.
func (p *EndpointState) Take(limits []RateLimit, now time.Time) {
	keep, longest := 0, time.Duration(0)
	for _, limit := range limits {
		keep, longest = max(keep, limit.Limit), max(longest, limit.Window)
	}
	p.Sends = append(p.Sends, now)
	for len(p.Sends) > keep || len(p.Sends) > 0 && now.Sub(p.Sends[0]) > longest {
		p.Sends = p.Sends[1:]
	}
}

// block keeps the webhook unused for a while.
func (p *EndpointState) block(wait time.Duration, now time.Time) {
	if until := now.Add(min(wait, LongestRest)); wait > 0 && until.After(p.BlockedUntil) {
		p.BlockedUntil, p.BlockedAt = until, now
	}
}

// throttle follows a 429. The webhook has the count, so that waits grow however many messages take turns.
func (p *EndpointState) throttle(asked time.Duration, now time.Time) {
	const maxDoublings = 8
	if asked <= 0 {
		asked = min(unstatedThrottle<<min(p.Throttles, maxDoublings), LongestProbeDelay)
	}
	p.Throttles++
	p.block(asked, now)
}
