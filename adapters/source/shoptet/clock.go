package shoptet

import (
	"time"

	"notify/adapters/source/remote"
)

// trusted moves a cursor that is in the future back, and gives up a sweep that is.
func (h historyState) trusted(now time.Time) historyState {
	if remote.InFuture(h.Through, now) {
		h = historyState{Through: now.Add(-remote.RereadSpan)}
	}
	if remote.InFuture(h.Began, now) {
		h = historyState{Through: h.Through}
	}
	return h
}

func (o ordersState) trusted(now time.Time) ordersState {
	var goOn bool
	if o.Progress, goOn = o.Trusted(o.Sweep.Sweep, now); !goOn {
		o.Sweep = orderSweep{}
	}
	return o
}
