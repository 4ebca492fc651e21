package domain

import (
	"strings"
	"time"
)

// KnownOrder is an order in the projection of orders.
type KnownOrder struct {
	// State is nil for an order never seen, or announced without its detail.
	State *OrderState
	// Detail is the latest entry whose payload describes it, if any.
	Detail EntryID
	// PlacedAt is set from when it was announced as new until it is deleted.
	PlacedAt time.Time
	// Heard says that the log has something on it, if only an event without its detail.
	Heard bool
	// Holder is set if the number or id that was looked up now belongs to another order. It is that order's key.
	Holder string
	// Version is set by the store, and differs once any of this has changed.
	Version string
}

// Aliases maps orders' numbers and permanent ids to the keys that they lead to from now on.
type Aliases map[string]string

// reuseGap is how much later an entity with a known id, and no permanent one, must be created to count as another.
// Its time may be only that of a webhook that was sent again.
const reuseGap = time.Hour

// MadeUpUID begins a UID that stands in for a permanent id that the source has not given, so far.
const MadeUpUID = "~"

func isMadeUp(uid string) bool { return strings.HasPrefix(uid, MadeUpUID) }

// uidAfter keeps a real permanent id.
func (s OrderState) uidAfter(order Order) string {
	if order.UID == "" || s.UID != "" && isMadeUp(order.UID) {
		return s.UID
	}
	return order.UID
}

// IsOther reports whether an order that has this one's id is another order.
func (s OrderState) IsOther(order Order) bool {
	switch {
	case s.UID != "" && order.UID != "" && isMadeUp(s.UID) == isMadeUp(order.UID):
		return s.UID != order.UID
	case s.Draft || !order.CreatedAt.After(s.ChangedAt):
		return false // nothing changes before it is created
	case order.UID != "":
		return true
	}
	return order.Number != s.Number || differ(s.Total, order.Total) || order.CreatedAt.Sub(s.ChangedAt) > reuseGap
}

// IsOther reports whether a payment or a document that has the id of this event's is another one.
func (e Event) IsOther(detail Detail) bool {
	switch {
	case e.Detail.UID != "" && detail.UID != "":
		return e.Detail.UID != detail.UID
	case !detail.CreatedAt.After(e.At):
		return false
	}
	before, now := e.Detail.OrderRef(), detail.OrderRef()
	return detail.UID != "" || before != nil && now != nil && before.OrderID != now.OrderID ||
		differ(e.Detail.Amount(), detail.Amount()) || detail.CreatedAt.Sub(e.At) > reuseGap
}

func differ(a, b *Money) bool { return a != nil && b != nil && !a.Equal(*b) }

// IsNewerThan reports whether the order is in an older state than this one.
func (s OrderState) IsNewerThan(order Order, now time.Time) bool {
	return !order.ChangedAt.IsZero() && order.ChangedAt.Before(s.withoutFutureTimes(now, clockDrift).ChangedAt)
}
