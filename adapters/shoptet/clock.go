package shoptet

import (
	"slices"
	"time"
)

const (
	// clockSkew is by how much the clocks of two nodes may differ.
	clockSkew = time.Minute
	// rereadSpan is how far back a list is read when its cursor was set by a clock that was ahead.
	rereadSpan = 24 * time.Hour
)

// recent reports whether at is less than span ago. A time in the future was taken from a wrong clock, and is not.
func recent(at, now time.Time, span time.Duration) bool {
	return !at.After(now.Add(clockSkew)) && now.Before(at.Add(span))
}

// trusted moves a cursor that is in the future back, and gives up a sweep that is.
func (h historyState) trusted(now time.Time) historyState {
	if h.Through.After(now) {
		h = historyState{Through: now.Add(-rereadSpan)}
	}
	if h.Began.After(now) {
		h = historyState{Through: h.Through}
	}
	return h
}

func (o ordersState) trusted(now time.Time) ordersState {
	if o.Through.After(now) {
		o.Through, o.Sweep = now.Add(-rereadSpan), orderSweep{}
	}
	if o.Baseline.After(now) {
		o.Baseline = time.Time{}
	}
	if slices.ContainsFunc([]time.Time{o.Sweep.To, o.Sweep.Baseline, o.Sweep.Stepped}, now.Before) {
		o.Sweep = orderSweep{}
	}
	return o
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func earliest(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
