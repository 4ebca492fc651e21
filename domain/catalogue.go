package domain

import (
	"cmp"
	"slices"
	"strings"
)

// EventName is what a rule listens to: a catalogue event, a scheduled one, or a
// source's own name behind its type, such as "shoptet/brand:create".
type EventName string

// The catalogue: events that mean the same whatever the source.
const (
	OrderCreated       EventName = "order.created"
	OrderPaid          EventName = "order.paid"
	OrderStatusChanged EventName = "order.status_changed"
	OrderCancelled     EventName = "order.cancelled"
	OrderDeleted       EventName = "order.deleted"
	PaymentRecorded    EventName = "payment.recorded"
	PaymentFailed      EventName = "payment.failed"
	RefundRecorded     EventName = "refund.recorded"
	DisputeOpened      EventName = "dispute.opened"
	InvoiceIssued      EventName = "invoice.issued"
	CreditNoteIssued   EventName = "credit_note.issued"
	CustomerCreated    EventName = "customer.created"
	ProductCreated     EventName = "product.created"
	ProductUpdated     EventName = "product.updated"
	StockLow           EventName = "stock.low"
	StockSoldOut       EventName = "stock.sold_out"
	StockReplenished   EventName = "stock.replenished"
	ReviewCreated      EventName = "review.created"
	ShipmentCreated    EventName = "shipment.created"
	ShipmentUpdated    EventName = "shipment.updated"
	ShipmentFailed     EventName = "shipment.failed"
)

// Events that Notify's own clock raises for one rule. They are not in the catalogue.
const (
	DailySummary   EventName = "summary.daily"
	WeeklySummary  EventName = "summary.weekly"
	MonthlySummary EventName = "summary.monthly"
	ListOrders     EventName = "list.orders"
	NoOrders       EventName = "silence.no_orders"
)

// ClockEvents lists the events that Notify's own clock raises.
func ClockEvents() []EventName {
	return []EventName{DailySummary, WeeklySummary, MonthlySummary, ListOrders, NoOrders}
}

// Judged returns the events whose variables a rule's conditions have: a list's are written against one order.
func Judged(events []EventName) []EventName {
	if slices.Contains(events, ListOrders) {
		return []EventName{OrderCreated}
	}
	return events
}

// EveryEvent stands for the whole catalogue in a rule.
const EveryEvent EventName = "*"

// Catalogue lists the events that EveryEvent stands for.
func Catalogue() []EventName {
	return []EventName{
		OrderCreated, OrderPaid, OrderStatusChanged, OrderCancelled, OrderDeleted,
		PaymentRecorded, PaymentFailed, RefundRecorded, DisputeOpened, InvoiceIssued, CreditNoteIssued,
		CustomerCreated, ProductCreated, ProductUpdated, StockLow, StockSoldOut, StockReplenished,
		ReviewCreated, ShipmentCreated, ShipmentUpdated, ShipmentFailed,
	}
}

// NativeEvent names a source's own event.
func NativeEvent(sourceType, topic string) EventName { return EventName(sourceType + "/" + topic) }

// Native splits a source's own event into the source's type and its topic.
func (n EventName) Native() (sourceType, topic string, ok bool) {
	return strings.Cut(string(n), "/")
}

// InCatalogue reports whether the event is one that EveryEvent stands for.
func (n EventName) InCatalogue() bool { return slices.Contains(Catalogue(), n) }

// Scheduled reports whether Notify's clock raises the event.
func (n EventName) Scheduled() bool { return n.Timed() || n == NoOrders }

// Timed reports whether the event comes at a time of day, on chosen days.
func (n EventName) Timed() bool { return n.IsSummary() || n == ListOrders }

// IsSummary reports whether the event sums up a day, a week or a month.
func (n EventName) IsSummary() bool {
	return n == DailySummary || n == WeeklySummary || n == MonthlySummary
}

// Kind returns the kind of entity that the event describes, which is also the
// variable that rules reach it by. A source's own event has none.
func (n EventName) Kind() Kind {
	if _, _, native := n.Native(); native {
		return ""
	}
	kind, _, _ := strings.Cut(string(n), ".")
	return Kind(kind)
}

// Kind is a kind of entity. Each has a member of the same name in Detail.
type Kind string

// The kinds of entity.
const (
	KindOrder      Kind = "order"
	KindPayment    Kind = "payment"
	KindRefund     Kind = "refund"
	KindDispute    Kind = "dispute"
	KindInvoice    Kind = "invoice"
	KindCreditNote Kind = "credit_note"
	KindCustomer   Kind = "customer"
	KindProduct    Kind = "product"
	KindStock      Kind = "stock"
	KindReview     Kind = "review"
	KindShipment   Kind = "shipment"
	KindSummary    Kind = "summary"
	KindSilence    Kind = "silence"
	KindList       Kind = "list"
)

// Entity identifies one thing within a source. For a source's own events Kind is the source's own word.
type Entity struct {
	Kind Kind `json:"kind"`
	// ID is what the source calls it now. In some sources that is a number, which can change or be given out again.
	ID string `json:"id"`
	// Key is set if ID does not identify it for good.
	Key string `json:"key,omitempty"`
}

// Identity is what the entity is known by in the projections, whatever its number.
func (e Entity) Identity() string { return cmp.Or(e.Key, e.ID) }

// Keyed returns the entity as known by the given key.
func (e Entity) Keyed(key string) Entity {
	e.Key = key
	if key == e.ID {
		e.Key = ""
	}
	return e
}

func (e Entity) String() string { return string(e.Kind) + " " + e.ID }
