package domain

import "time"

// Flag is an order's "paid" or "cancelled". It can be cleared and set again, and each time is a new event.
type Flag struct {
	Set bool `json:"set,omitempty"`
	// Round counts how often it was cleared, most recently at ClearedAt.
	Round     int       `json:"round,omitempty"`
	ClearedAt time.Time `json:"cleared_at,omitzero"`
	// SetAt and StatedBy are kept for a source that reports each change once. SetAt is the latest time at which it can
	// have been set, and StatedBy the form of webhook that reported that, if one did.
	SetAt    time.Time `json:"set_at,omitzero"`
	StatedBy Statement `json:"stated_by,omitempty"`
}

func (f Flag) turned(set bool, at time.Time) Flag {
	if f.Set && !set {
		return Flag{Round: f.Round + 1, ClearedAt: at}
	}
	f.Set = set
	return f
}

// roundAt returns the round that a report from that time belongs to, so that a late webhook is not taken for a new
// payment.
func (f Flag) roundAt(at time.Time) int {
	if f.Round > 0 && at.Before(f.ClearedAt) {
		return f.Round - 1
	}
	return f.Round
}

// Statement is how a source reports a change: in a webhook of its own, or in a mass event. It may do both, and the two
// reports are called twins.
type Statement string

// The forms.
const (
	StatedAlone  Statement = "alone"
	StatedInBulk Statement = "bulk"
)

// TwinLag is how far apart a source may stamp two reports of one change.
const TwinLag = time.Minute

func (s Signal) statement() Statement {
	if s.Bulk {
		return StatedInBulk
	}
	return StatedAlone
}

// restatedBy reports whether a signal is about a later change than the one that set the flag. The flag must then have
// been cleared without Notify seeing it. changedAt is the order's latest change.
func (f Flag) restatedBy(signal Signal, changedAt time.Time) bool {
	if !f.Set || !signal.At.After(f.SetAt) || !changedAt.After(f.SetAt) {
		return false
	}
	return f.StatedBy == signal.statement() || signal.At.Sub(f.SetAt) > TwinLag && signal.At.Sub(changedAt) < TwinLag
}

// notAfter replaces the flag's times that are later than the given one.
func (f Flag) notAfter(limit time.Time) Flag {
	f.ClearedAt, f.SetAt = Earlier(f.ClearedAt, limit), Earlier(f.SetAt, limit)
	return f
}
