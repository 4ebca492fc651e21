package deliver

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// counterpart is a delivery that may say the same as one that is moved.
type counterpart struct {
	// Delivery has no Entry if this step queues it.
	domain.Delivery
	// message is nil until it is needed.
	message *domain.Message
}

// lack says who of the new destination's recipients neither has nor awaits a message.
type lack struct {
	// willing can be sent it now, and unconfirmed only once they have confirmed.
	willing, unconfirmed []string
	// failed are the willing ones' copies of it that did not arrive.
	failed []domain.Delivery
}

// whoLacks goes by mailboxes and addresses, since one may be in several destinations.
func (s *moveStep) whoLacks(delivery domain.Delivery, draft Draft) (lack, error) {
	candidates, err := s.counterparts(delivery)
	if err != nil {
		return lack{}, err
	}
	shop := s.change.Shop
	recipientOf := s.recipientsAt(draft.Destination)
	served, failed := map[string]bool{}, map[string][]domain.Delivery{}
	for _, other := range candidates {
		recipient, ours := recipientOf(other.DeliverySpec)
		if !ours || other.Entry == delivery.Entry {
			continue
		}
		same, err := s.saysTheSame(other, delivery, draft)
		if err != nil {
			return lack{}, err
		}
		switch status := cmp.Or(s.decided[other.Entry], other.Status); {
		case !same, status == domain.Moved:
		case status.Replayable():
			failed[recipient] = append(failed[recipient], other.Delivery)
		case status == domain.Delivered, status == domain.InProgress, other.Entry == 0,
			shop.Admit(other.Destination, recipient, true, time.Time{}).Status != domain.Skipped:
			served[recipient] = true
		}
	}
	var lacking lack
	for _, recipient := range Recipients(shop, draft.Destination) {
		switch admitted := shop.Admit(draft.Destination, recipient, true, time.Time{}); {
		case served[recipient]:
		case admitted.Status != domain.Skipped:
			lacking.willing, lacking.failed = append(lacking.willing, recipient), append(lacking.failed, failed[recipient]...)
		case admitted.Fault == domain.FaultUnconfirmed &&
			!slices.ContainsFunc(failed[recipient], func(own domain.Delivery) bool { return own.Destination == draft.Destination }):
			lacking.unconfirmed = append(lacking.unconfirmed, recipient)
		}
	}
	return lacking, nil
}

// recipientsAt tells which of a destination's recipients a delivery of any destination is for, if it is for one.
func (s *moveStep) recipientsAt(destinationID string) func(domain.DeliverySpec) (string, bool) {
	shop := s.change.Shop
	to := *shop.Destination(destinationID)
	if len(to.To) > 0 {
		bySuffix := recipientsBySuffix(s.Outbox.Keys, to.To)
		return func(spec domain.DeliverySpec) (string, bool) {
			recipient, ours := bySuffix[suffixOf(spec.Thread)]
			return recipient, ours
		}
	}
	alike := map[string]bool{}
	for _, other := range shop.Destinations {
		alike[other.ID] = other.ID == to.ID || len(other.To) == 0 && s.Outbox.Channels.SameAddress(other, to)
	}
	return func(spec domain.DeliverySpec) (string, bool) { return "", alike[spec.Destination] }
}

// counterparts lists the deliveries that may say the same as one that is moved.
func (s *moveStep) counterparts(delivery domain.Delivery) ([]*counterpart, error) {
	if delivery.Notice != "" {
		return s.noticesBeside(delivery)
	}
	if known, read := s.byTrace[delivery.Trace]; read {
		return known, nil
	}
	var found []*counterpart
	for entry, err := range app.Entries(s.view, app.EntryFilter{Trace: delivery.Trace, Types: domain.TypesOf(domain.DeliveryQueued{})}) {
		if err != nil {
			return nil, err
		}
		queued, _ := entry.Fact.(domain.DeliveryQueued)
		found = append(found, &counterpart{Delivery: domain.Delivery{DeliverySpec: queued.DeliverySpec, Entry: entry.ID}})
	}
	s.byTrace[delivery.Trace] = found
	return found, nil
}

// noticesBeside goes by the time, since each copy of a notice may be a trace of its own.
func (s *moveStep) noticesBeside(delivery domain.Delivery) (found []*counterpart, err error) {
	for _, some := range s.byTrace {
		found = append(found, slices.DeleteFunc(slices.Clone(some), func(c *counterpart) bool { return c.Notice == "" })...)
	}
	// Copies are queued together, for at most as many recipients as a shop can have.
	const near = domain.MaxMessagesPerEvent
	page := app.Page{After: max(delivery.Entry-near, 0), Before: delivery.Entry + near}
	for other, err := range app.Deliveries(s.view, app.DeliveryFilter{Page: page}) {
		if err != nil {
			return nil, err
		}
		found = append(found, &counterpart{Delivery: other})
	}
	return found, nil
}

// saysTheSame follows how messages are merged when they are first queued: a program gets
// an event or a rule's part once, and people get once what the same rule or the same words say of it.
// It reads the status of a counterpart that is about the same event.
func (s *moveStep) saysTheSame(other *counterpart, delivery domain.Delivery, draft Draft) (bool, error) {
	if draft.Notice != "" || other.Notice != "" {
		return other.Notice == draft.Notice && other.CreatedAt.Equal(delivery.CreatedAt), nil
	}
	if other.Raised != draft.Raised || other.IsDigest() != draft.IsDigest() {
		return false, nil
	}
	if other.Entry != 0 && other.Status == "" {
		current, err := s.view.Deliveries(app.DeliveryFilter{ID: other.ID})
		if len(current) == 0 || err != nil {
			return false, err
		}
		other.Delivery = current[0]
	}
	if other.Fault == domain.FaultItemsUnknown { // it has no message
		return false, nil
	}
	sharesRule := slices.ContainsFunc(other.Rules, func(theirs domain.RuleVersion) bool {
		return slices.ContainsFunc(draft.Rules, func(ours domain.RuleVersion) bool { return ours.Rule == theirs.Rule })
	})
	if sharesRule || draft.IsDigest() || draft.Partial && draft.Message.Event.Name != "" {
		return sharesRule, nil
	}
	if draft.Message.Event.Name != "" {
		return !other.Partial, nil
	}
	if other.message == nil {
		payload, err := s.view.Payload(other.Outbound)
		if errors.Is(err, domain.ErrErased) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		other.message = &payload.Outbound.Message
	}
	return sameWords(*other.message, draft.Message.Message), nil
}
