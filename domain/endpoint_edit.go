package domain

import "time"

// outageRecheck is how long edits wait before they look again whether an outage is over.
const outageRecheck = 30 * time.Second

// AskEdit takes a turn for an edit and returns zero, or says when to ask again.
// Edits stop at half of each rate limit, so that new messages always find room.
func (e *EndpointState) AskEdit(limits []RateLimit, now time.Time) (again time.Time) {
	if e.Outage != nil {
		return now.Add(outageRecheck)
	}
	halves := make([]RateLimit, len(limits))
	for i, limit := range limits {
		halves[i] = RateLimit{Limit: max(limit.Limit/2, 1), Window: limit.Window}
	}
	if ready := e.ReadyAt(halves); ready.After(now) {
		return ready
	}
	e.Take(limits, now)
	return time.Time{}
}

// RecordEdit heeds a wait that the vendor asks of every request. No other failure of an edit bears on new messages.
func (e *EndpointState) RecordEdit(outcome Outcome, now time.Time) {
	if outcome.Disposition == Throttled && outcome.Scope == ScopeService {
		e.block(outcome.Wait, now)
	}
}
