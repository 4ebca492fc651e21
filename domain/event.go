package domain

import (
	"cmp"
	"time"
)

// Event is one thing that happened in a shop, as rules evaluate it.
type Event struct {
	Name   EventName `json:"name"`
	Source string    `json:"source,omitempty"`
	Entity Entity    `json:"entity,omitzero"`
	// Order is the identity of the order that another entity belongs to, if that order is known.
	Order string `json:"-"`
	// At is when it happened, by the source's clock.
	At time.Time `json:"at"`
	// Detail is empty for a source's own event, for a deleted order that was
	// never seen, and when Missing is set.
	Detail Detail `json:"detail,omitzero"`
	// Missing says why the detail could not be had.
	Missing Fault `json:"missing,omitempty"`
}

// Subject is what an owner would search for: the order's number where there is one, else the entity's id.
func (e Event) Subject() string {
	if order := e.Detail.Order; order != nil {
		return cmp.Or(order.Number, e.Entity.ID)
	}
	if ref := e.Detail.OrderRef(); ref != nil {
		return cmp.Or(ref.OrderNumber, ref.OrderID, e.Entity.ID)
	}
	return e.Entity.ID
}

// Thread groups the messages that must be sent in order: those of one order, or else of one entity.
func (e Event) Thread() Entity {
	if ref := e.Detail.OrderRef(); ref != nil && ref.OrderID != "" {
		return Entity{Kind: KindOrder, ID: cmp.Or(e.Order, ref.OrderID)}
	}
	return Entity{Kind: e.Entity.Kind, ID: e.Entity.Identity()}
}

// With returns the event with the given detail. What the event states is
// believed over the detail, which may be from a moment before or after.
func (e Event) With(detail Detail) Event {
	if detail.Order != nil {
		order := *detail.Order
		if e.Name == OrderPaid {
			order.Paid = new(true)
		}
		order.Cancelled = order.Cancelled || e.Name == OrderCancelled
		detail.Order = &order
	}
	if e.Name.Kind() != "" {
		e.Detail = detail
	}
	return e
}
