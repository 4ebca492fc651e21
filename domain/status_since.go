package domain

import (
	"cmp"
	"time"
)

// Shop systems say when an order was last changed, but not what changed. That time is
// the status's only if no other change can have come between.

// statusPrecision is how far from the truth the time of a status may be.
const statusPrecision = time.Minute

// statusSince returns since when the order has had its status, or zero if that is not known.
func (n OrderNews) statusSince(known OrderState) time.Time {
	changed := n.Order.ChangedAt
	// A listed order is one whose webhooks were missed.
	watched := n.Known != nil && n.Signal.Derive && !n.Signal.Listed && n.Since.Covers(OrderStatusChanged, known.SeenAt)
	switch {
	case changed.Sub(n.Now) > clockDrift:
		return time.Time{}
	case known.HasStatusOf(*n.Order) || known.Status == "" && !known.Draft:
		return known.StatusSinceOf(*n.Order, watched)
	case watched && within(changed, n.Signal.At), within(changed, known.ChangedAt):
		return changed.Truncate(time.Second)
	default:
		return n.Order.firstStatusSince()
	}
}

// StatusSinceOf returns since when a later state of this order has had its status, or zero if that is not known.
// Unless its changes were watched, an order that has changed may have left its status and come back.
func (s *OrderState) StatusSinceOf(order Order, watched bool) time.Time {
	if s != nil && !s.StatusSince.IsZero() && s.HasStatusOf(order) && (watched || within(order.ChangedAt, s.ChangedAt)) {
		return s.StatusSince
	}
	return order.firstStatusSince()
}

// StatusBefore returns the status that a later state of this order had before its own, or nothing if it has had no other.
func (s *OrderState) StatusBefore(order Order) string {
	switch {
	case s == nil:
		return ""
	case s.HasStatusOf(order):
		return s.PreviousStatus
	}
	return s.Status
}

// HasStatusOf goes by the status's id where there is one, since its name can change.
func (s OrderState) HasStatusOf(order Order) bool {
	return cmp.Or(s.StatusID, s.Status) == cmp.Or(order.StatusID, order.Status)
}

// firstStatusSince knows the time only for an order that has not changed since it was placed.
func (o Order) firstStatusSince() time.Time {
	if o.Status == "" || !within(o.ChangedAt, o.CreatedAt) {
		return time.Time{}
	}
	return o.ChangedAt.Truncate(time.Second)
}

func within(a, b time.Time) bool { return !a.IsZero() && a.Sub(b).Abs() < statusPrecision }
