package domain

import (
	"cmp"
	"slices"
	"time"
)

// This file has the reasons not to take a report about an order at its word: it is old, early, or about another order.

// clockDrift is how far ahead of Notify's clock a source's time may be and still be believed.
const clockDrift = 5 * time.Minute

// withoutFutureTimes moves back a change time that was more than drift ahead of when Notify saw it.
func (s OrderState) withoutFutureTimes(now time.Time, drift time.Duration) OrderState {
	seen := Earlier(s.SeenAt, now)
	if limit := SourceTime(seen.Add(-drift)); s.ChangedAt.Sub(seen) > drift {
		s.ChangedAt, s.Paid, s.Cancelled = limit, s.Paid.notAfter(limit), s.Cancelled.notAfter(limit)
	}
	return s
}

// drift is how far ahead the known state's time may be. Once repeated fetches confirm an older state, it may not be
// ahead at all.
func (n OrderNews) drift() time.Duration {
	if n.Confirmed {
		return 0
	}
	return clockDrift
}

// redated handles a payment's second report (see Statement) that is stamped just after the payment was cleared. It
// dates the report before that, so that it is not taken for a new payment.
func (n OrderNews) redated(paid Flag) Signal {
	signal := n.Signal
	untouched := !paid.Set && paid.Round > 0 && !n.Order.isPaid() && !n.changedAt().After(paid.ClearedAt)
	if late := signal.At.Sub(paid.ClearedAt); signal.OnChange && n.Fetched && untouched && late >= 0 && late <= TwinLag {
		signal.At = paid.ClearedAt.Add(-time.Second)
	}
	return signal
}

// ownSignal leaves out what the signal says about an earlier order with the same number.
func (n OrderNews) ownSignal(known OrderState) Signal {
	signal := n.Signal
	if !n.Fetched || !signal.At.Before(n.Order.CreatedAt) {
		return signal
	}
	reused := cmp.Or(n.Predecessor, known.Predecessor) != ""
	signal.Events = slices.DeleteFunc(slices.Clone(signal.Events), func(event EventName) bool {
		return event == OrderPaid && (reused || !n.Order.isPaid()) || event == OrderCancelled && (reused || !n.Order.Cancelled)
	})
	// This order's own payment will have its own webhook, which must not be taken for a second payment.
	signal.OnChange = false
	if !n.Order.CreatedAt.After(n.Now) {
		signal.At = n.Order.CreatedAt
	}
	return signal
}

func (o Order) isPaid() bool { return o.Paid != nil && *o.Paid }

func (n OrderNews) outdated(known OrderState) bool {
	if n.Known == nil || known.Draft {
		return false
	}
	// Times are whole seconds, and nothing comes before an order's creation.
	return n.changedAt().Before(known.ChangedAt) || !n.Fetched && n.states(OrderCreated) && n.changedAt().Equal(known.ChangedAt)
}

// Lags reports whether a fetched order is from before the change that the signal reports, as a cache may answer.
func (n OrderNews) Lags() bool {
	if n.Order == nil || !n.Fetched || n.Order.ChangedAt.IsZero() || !n.Order.ChangedAt.Before(n.Signal.At) {
		return false
	}
	return n.Signal.Listed || n.states(OrderPaid) && !n.Order.isPaid() || n.states(OrderCancelled) && !n.Order.Cancelled
}

// MayLag reports whether a fetched order is worth one more look: it has the known state's time, and yet
// either takes something back, or shows nothing of a change that was reported after the last look.
func (n OrderNews) MayLag(arrived time.Time) bool {
	if n.Order == nil || n.Known == nil || !n.Fetched || !n.Order.ChangedAt.Equal(n.Known.ChangedAt) || n.states(OrderPaid) || n.states(OrderCancelled) {
		return false
	}
	takesBack := n.Known.Paid.Set && n.Order.Paid != nil && !*n.Order.Paid || n.Known.Cancelled.Set && !n.Order.Cancelled
	return takesBack || !n.Signal.Bulk && n.Order.ChangedAt.Before(n.Signal.At) && n.Known.SeenAt.Before(arrived)
}
