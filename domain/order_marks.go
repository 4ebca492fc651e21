package domain

import (
	"slices"
)

// OrderMarks is how an order stands, as its first message shows it. It holds nothing personal.
type OrderMarks struct {
	Paid           bool `json:"paid,omitempty"`
	Shipped        bool `json:"shipped,omitempty"`
	Cancelled      bool `json:"cancelled,omitempty"`
	Deleted        bool `json:"deleted,omitempty"`
	Refunded       bool `json:"refunded,omitempty"`
	PartlyRefunded bool `json:"partly_refunded,omitempty"`
	// Unpaid and Restored take back a message that announced a payment, or a cancellation or deletion.
	Unpaid   bool `json:"unpaid,omitempty"`
	Restored bool `json:"restored,omitempty"`
	// Status is set if the order has had another since the message was written, and no mark says the same.
	Status string `json:"status,omitempty"`
}

// MarksOfEvent returns what an event's message says without any edit.
func MarksOfEvent(name EventName) OrderMarks {
	return OrderMarks{Paid: name == OrderPaid, Cancelled: name == OrderCancelled, Deleted: name == OrderDeleted}
}

// OrderHistory is what has become of an order.
type OrderHistory struct {
	// Order is as it is now. It may have no more than its state outlasts erasure with.
	Order   Order
	Deleted bool
	// Refunds and Shipments have the latest detail of each.
	Refunds   []Transfer
	Shipments []Shipment
}

// unsentShipments are the statuses of a parcel that the carrier does not have.
var unsentShipments = []string{"requested", "request_failed", "cancel_requested", "canceled", "cancelled", "deleted"}

// Marks says how the order stands for the readers of the message about the given event.
func (h OrderHistory) Marks(first Event) OrderMarks {
	order := h.Order
	marks := OrderMarks{
		Paid: order.isPaid(), Cancelled: order.Cancelled, Deleted: h.Deleted, Refunded: order.Status == "refunded",
		Shipped: order.HasLeft() && !order.CashDesk || slices.ContainsFunc(h.Shipments, func(parcel Shipment) bool {
			return !slices.Contains(unsentShipments, parcel.Status)
		}),
	}
	if !marks.Refunded {
		marks.Refunded, marks.PartlyRefunded = h.refunded()
	}
	marks.Paid = marks.Paid && !marks.Refunded
	marks.Unpaid = first.Name == OrderPaid && !marks.Paid && !marks.Refunded
	marks.Restored = (first.Name == OrderCancelled || first.Name == OrderDeleted) && !marks.Cancelled && !marks.Deleted
	if then := first.Detail.Order; then != nil && then.Status != order.Status && !marks.cover(order.Status) {
		marks.Status = order.Status
	}
	return marks
}

// cover reports whether the marks say what a shop system's own status does, or what has come after it.
func (m OrderMarks) cover(status string) bool {
	switch status {
	case "paid":
		return m.Paid || m.Refunded
	case "partially_refunded":
		return m.PartlyRefunded || m.Refunded
	case "refunded":
		return m.Refunded
	case "cancelled":
		return m.Cancelled
	default:
		return false
	}
}

// refunded reports whether all of the order's total has gone back, or only some, or an amount that cannot be compared with it.
func (h OrderHistory) refunded() (whole, part bool) {
	var sum Totals
	for _, refund := range h.Refunds {
		if !(Detail{Refund: &refund}).MovedNoMoney() {
			sum, part = sum.Add(refund.Amount), true
		}
	}
	if total := h.Order.Total; total != nil && len(sum) == 1 {
		if order, err := sum[0].Cmp(*total); err == nil && order >= 0 {
			return true, false
		}
	}
	return false, part
}

// Reason says it all in one line.
func (m OrderMarks) Reason() Reason {
	var reasons []Reason
	add := func(set bool, reason Reason) {
		if set {
			reasons = append(reasons, reason)
		}
	}
	add(m.Deleted, Because("mark.deleted"))
	add(m.Cancelled, Because("mark.cancelled"))
	add(m.Restored, Because("mark.restored"))
	add(m.Paid, Because("mark.paid"))
	add(m.Unpaid, Because("mark.unpaid"))
	add(m.Shipped, Because("mark.shipped"))
	add(m.Refunded, Because("mark.refunded"))
	add(m.PartlyRefunded, Because("mark.partly_refunded"))
	add(m.Status != "", Because("mark.status", m.Status))
	return Join(" · ", reasons...)
}

// MarksOrder reports whether such an event, though it is another entity's, bears on its order's marks.
func (n EventName) MarksOrder() bool { return n.Kind() == KindRefund || n.Kind() == KindShipment }
