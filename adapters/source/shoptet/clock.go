package shoptet

import "time"

const (
	// clockSkew is by how much the clocks of two nodes may differ.
	clockSkew = time.Minute
	// rereadSpan is how far back a list is read when its cursor was set by a clock that was ahead.
	rereadSpan = 24 * time.Hour
)

func inFuture(at, now time.Time) bool { return at.After(now.Add(clockSkew)) }

// recent reports whether at is less than span ago. A time in the future was taken from a wrong clock, and is not.
func recent(at, now time.Time, span time.Duration) bool {
	return !inFuture(at, now) && now.Before(at.Add(span))
}

// trusted moves a cursor that is in the future back, and gives up a sweep that is.
func (h historyState) trusted(now time.Time) historyState {
	if inFuture(h.Through, now) {
		h = historyState{Through: now.Add(-rereadSpan)}
	}
	if inFuture(h.Began, now) {
		h = historyState{Through: h.Through}
	}
	return h
}

func (o ordersState) trusted(now time.Time) ordersState {
	if inFuture(o.Through, now) {
		o.Through, o.Sweep = now.Add(-rereadSpan), orderSweep{}
	}
	if o.Baseline.After(now) {
		o.Baseline = time.Time{}
	}
	if inFuture(o.Sweep.To, now) {
		o.Sweep = orderSweep{}
	}
	return o
}
