package httphook

import (
	"cmp"
	"slices"
	"strings"

	"notify/domain"
)

// status is a word of the closed vocabulary in docs/http-destination.md. Empty means unknown.
type status string

const (
	pending   status = "pending"
	paid      status = "paid"
	cancelled status = "cancelled"
	deleted   status = "deleted"
	completed status = "completed"
	failed    status = "failed"
	open      status = "open"
	other     status = "other"
)

var shipmentStatuses = []status{
	"requested", "request_failed", "created", "in_transit", "ready_for_pickup", "delivered", failed,
	"carrier_issue", "back_transit", "returned", "cancel_requested", "canceled", "closed", deleted,
}

// transferStatuses translates the shop systems' words for the state of a payment or refund.
var transferStatuses = map[string]status{
	"": completed, "completed": completed, "succeeded": completed, "success": completed, "paid": completed,
	"captured": completed, "processed": completed, "refunded": completed, "partially_refunded": completed,
	"pending": pending, "processing": pending, "authorized": pending, "requires_action": pending,
	"failed": failed, "failure": failed, "error": failed, "canceled": failed, "cancelled": failed,
}

// orderStatus prefers the event to the detail, which may have been fetched later or not at all.
func orderStatus(event domain.Event) status {
	switch order := event.Detail.Order; {
	case event.Name == domain.OrderDeleted:
		return deleted
	case event.Name == domain.OrderCancelled, order != nil && order.Cancelled:
		return cancelled
	case order != nil:
		return cmp.Or(paymentStatus(event), pending)
	default:
		return paymentStatus(event)
	}
}

func paymentStatus(event domain.Event) status {
	switch isPaid := orEmpty(event.Detail.Order).Paid; {
	case event.Name == domain.OrderPaid, isPaid != nil && *isPaid:
		return paid
	case isPaid != nil:
		return pending
	default:
		return ""
	}
}

func transferStatus(event domain.EventName, transfer *domain.Transfer) status {
	switch {
	case event == domain.PaymentFailed:
		return failed
	case event == domain.DisputeOpened:
		return open
	case transfer == nil:
		return ""
	}
	word := cmp.Or(transferStatuses[strings.ToLower(transfer.Status)], other)
	if word == completed && event == domain.PaymentRecorded {
		return paid
	}
	return word
}

func shipmentStatus(event domain.Event) status {
	switch word := status(strings.ToLower(orEmpty(event.Detail.Shipment).Status)); {
	case event.Name == domain.ShipmentFailed:
		return failed
	case word == "", slices.Contains(shipmentStatuses, word):
		return word
	default:
		return other
	}
}
