package inbound

import (
	"strings"
	"time"

	"notify/domain"
)

// Stage is how far in its life an order is.
type Stage int

// The stages, in the order in which an order passes them.
const (
	Placed Stage = iota
	Waiting
	Paid
	Fulfilled
	Undone
)

// StageStep is how far apart ChangedAt puts two stages.
const StageStep = time.Millisecond

// ChangedAt orders the states of one second by their stage. Shops' timestamps have whole seconds, and
// a checkout's "pending" and "paid" often share one; delivered in reverse, they would take the payment back.
func ChangedAt(modified time.Time, stage Stage) time.Time {
	if modified.IsZero() {
		return modified
	}
	return modified.Add(time.Duration(stage) * StageStep)
}

// JustCreated reports whether a signed body's own times bear out an unsigned topic that calls it new.
func JustCreated(created, modified time.Time) bool {
	return created.IsZero() || modified.Sub(created) < domain.Day
}

// FullName joins the parts of a name that are there.
func FullName(first, last string) string { return strings.TrimSpace(first + " " + last) }

// MaxItems is how many items of one order are kept.
const MaxItems = 5000

// AddItem adds an item to an order that has room for it. The rest are only counted, and an empty one is no item.
func AddItem(order *domain.Order, item domain.Item) {
	if item == (domain.Item{}) {
		return
	}
	if len(order.Items) < MaxItems {
		order.Items = append(order.Items, item)
	} else {
		order.MoreItems++
	}
}
