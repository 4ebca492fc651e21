package domain

import "time"

// Flag is a yes or no that can be taken back and given again, each time as a new change.
type Flag struct {
	Set bool `json:"set,omitempty"`
	// Round counts how often it was taken back, most recently at ClearedAt.
	Round     int       `json:"round,omitempty"`
	ClearedAt time.Time `json:"cleared_at,omitzero"`
	// SetAt and StatedBy are kept for a source that states each change once. They say
	// by when this round began, and by which form of webhook that was said, if by any.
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

// roundAt keeps a late webhook about an earlier payment from passing for a new one.
func (f Flag) roundAt(at time.Time) int {
	if f.Round > 0 && at.Before(f.ClearedAt) {
		return f.Round - 1
	}
	return f.Round
}

// Statement is a form in which a source tells of a change. One change can come once in each.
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

// restatedBy reports whether a signal tells of a later change than the one that set the flag,
// which must then have been taken back unseen. changedAt is the order's latest change.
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
