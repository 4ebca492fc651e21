package stripe

import (
	"slices"
	"time"

	"notify/domain"
)

// eventTypes are those that Notify asks for. No one family tells all of a payment: only a checkout has the shop's
// client_reference_id, a charge names a buyer who paid without Checkout, and a payment intent is there even when neither is.
// The first of each is enough for none to be missed.
var eventTypes = map[domain.EventName][]string{
	domain.PaymentRecorded: {
		"payment_intent.succeeded", "checkout.session.completed", "checkout.session.async_payment_succeeded", "charge.succeeded", "charge.captured",
	},
	domain.PaymentFailed:  {"payment_intent.payment_failed", "charge.failed"},
	domain.RefundRecorded: {"charge.refunded"},
	domain.DisputeOpened:  {"charge.dispute.created"},
}

// typesFor lists the types of event that bring the given events, sorted.
func typesFor(events []domain.EventName) (types []string) {
	for _, event := range events {
		if source, topic, native := event.Native(); native && source == Type {
			types = append(types, topic)
		}
		types = append(types, eventTypes[event]...)
	}
	return sortedSet(types)
}

// essentialTypesFor leaves out those that only tell more.
func essentialTypesFor(events []domain.EventName) (types []string) {
	for _, event := range events {
		if family := eventTypes[event]; family != nil {
			types = append(types, family[0])
		} else {
			types = append(types, typesFor([]domain.EventName{event})...)
		}
	}
	return types
}

func sortedSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// isBuiltIn is false for a type that only a rule has named, and that Stripe may not know.
func isBuiltIn(eventType string) bool { return readers[eventType] != nil }

// waitForFuller is how long an event about a successful payment gives way to one that may tell more.
// Stripe sends them within moments and in any order, and the first to be processed is the one that is announced.
func (e event) waitForFuller() time.Duration {
	o := e.Data.Object
	buyer := o.person()
	switch {
	case e.family() == "checkout":
		return 0
	case buyer.Name == "" && buyer.Email == "":
		return 3 * time.Second
	case o.Metadata.OrderNumber == "" && o.Metadata.OrderID == "":
		return 2 * time.Second
	}
	return 0
}
