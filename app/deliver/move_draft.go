package deliver

import (
	"errors"
	"strings"

	"notify/domain"
)

var errOnlyForPeople = errors.New("a program takes only a shop's events")

// redraft prepares a delivery's message for the new destination. It fails with domain.ErrErased or errOnlyForPeople.
func (s *moveStep) redraft(delivery domain.Delivery, to string) (Draft, Cause, error) {
	payload, err := s.Outbox.message(s.view, s.change.Shop, delivery.Entry, delivery.Outbound)
	if err != nil {
		return Draft{}, Cause{}, err
	}
	old, shop := *payload.Outbound, s.change.Shop
	// Thousands of old messages must not keep a new order waiting.
	cause := Cause{Trace: delivery.Trace, Subject: delivery.Subject, Buyers: payload.Buyers, Priority: domain.Bulk}
	draft := Draft{DeliverySpec: delivery.DeliverySpec, Message: domain.OutboundMessage{Message: old.Message, Event: old.Event}}
	draft.Destination, draft.OncePerEvent = to, false
	draft.Thread = strings.TrimSuffix(draft.Thread, threadSuffix(s.Outbox.Keys, old.Recipient))
	if delivery.Hold == domain.HoldDigest {
		draft.HeldUntil = delivery.NextAt
	}
	switch wasData, machine := old.Event.Name != "", s.Outbox.Channels.IsMachine(shop, to); {
	case machine:
		if !wasData {
			draft.Message, err = s.asData(delivery)
		}
		if err == nil && !draft.Partial {
			// The key keeps a rule that still waits from sending the program this event again.
			draft.OncePerEvent = true
			var first domain.EntryID
			first, err = s.view.FirstEntry(draft.DedupKey())
			draft.OncePerEvent = first == 0
		}
	case wasData:
		draft.Message = domain.OutboundMessage{}
		draft.Message.Message, err = s.Writer.MessageFor(s.view, shop, delivery.Rule(), old.Event, s.change.Now)
	}
	return draft, cause, err
}

// asData gives the event that a message for people was written from.
func (s *moveStep) asData(delivery domain.Delivery) (domain.OutboundMessage, error) {
	if delivery.Raised == 0 || delivery.IsDigest() || delivery.Event.Scheduled() {
		return domain.OutboundMessage{}, errOnlyForPeople
	}
	event, err := loggedEventOf(s.view, delivery.DeliverySpec)
	if err == nil && event.Missing == domain.FaultErased {
		err = domain.ErrErased
	}
	if err == nil {
		event, err = s.Writer.EventFor(s.view, s.change.Shop, delivery.Rule(), event)
	}
	return domain.OutboundMessage{Event: event}, err
}
