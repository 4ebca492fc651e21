package deliver

import (
	"errors"
	"slices"
	"strings"

	"notify/app"
	"notify/domain"
)

// counterpart is a delivery of the destination that messages are moved to.
type counterpart struct {
	// Delivery has no Entry if this step queues it.
	domain.Delivery
	// message is nil until it is needed.
	message *domain.Message
}

// whoLacks returns the new destination's recipients who neither have nor await a message, and their copies of it that did not arrive.
func (s *moveStep) whoLacks(delivery domain.Delivery, draft Draft) (lacking []string, failed []domain.Delivery, err error) {
	candidates, err := s.counterparts(delivery)
	if err != nil {
		return nil, nil, err
	}
	lacking = willingRecipients(s.change.Shop, s.request.To)
	for _, other := range candidates {
		same, err := s.saysTheSame(other, delivery, draft)
		if err != nil {
			return nil, nil, err
		}
		if same && other.Status.Replayable() {
			failed = append(failed, other.Delivery)
			other.Status = domain.Moved
		} else if same && other.Status != domain.Moved {
			lacking = slices.DeleteFunc(lacking, func(recipient string) bool { return s.isFor(other.Delivery, recipient) })
		}
	}
	return lacking, slices.DeleteFunc(failed, func(other domain.Delivery) bool {
		return !slices.ContainsFunc(lacking, func(recipient string) bool { return s.isFor(other, recipient) })
	}), nil
}

func (s *moveStep) isFor(delivery domain.Delivery, recipient string) bool {
	return strings.HasSuffix(delivery.Thread, threadSuffix(s.Outbox.Keys, recipient))
}

// counterparts lists the new destination's deliveries that may say the same as one of the old's.
func (s *moveStep) counterparts(delivery domain.Delivery) ([]*counterpart, error) {
	if delivery.Notice != "" {
		return s.noticesBeside(delivery)
	}
	if known, read := s.atTarget[delivery.Trace]; read {
		return known, nil
	}
	var found []*counterpart
	for entry, err := range app.Entries(s.view, app.EntryFilter{Trace: delivery.Trace, Types: domain.TypesOf(domain.DeliveryQueued{})}) {
		if err != nil {
			return nil, err
		}
		if queued, _ := entry.Fact.(domain.DeliveryQueued); queued.Destination == s.request.To {
			found = append(found, &counterpart{Delivery: domain.Delivery{DeliverySpec: queued.DeliverySpec, Entry: entry.ID}})
		}
	}
	s.atTarget[delivery.Trace] = found
	return found, nil
}

// noticesBeside goes by the time, since each copy of a notice is a trace of its own.
func (s *moveStep) noticesBeside(delivery domain.Delivery) (found []*counterpart, err error) {
	for _, some := range s.atTarget {
		found = append(found, slices.DeleteFunc(slices.Clone(some), func(c *counterpart) bool { return c.Notice == "" })...)
	}
	// Copies are queued together, for at most as many recipients as a shop can have.
	const near = domain.MaxMessagesPerEvent
	page := app.Page{After: max(delivery.Entry-near, 0), Before: delivery.Entry + near}
	for other, err := range app.Deliveries(s.view, app.DeliveryFilter{Page: page, Destination: s.request.To}) {
		if err != nil {
			return nil, err
		}
		found = append(found, &counterpart{Delivery: other})
	}
	return found, nil
}

// saysTheSame follows how messages are merged when they are first queued: a program gets
// an event once, and people get once what the same rule or the same words say of it.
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
	sharesRule := slices.ContainsFunc(other.Rules, func(theirs domain.RuleVersion) bool {
		return slices.ContainsFunc(draft.Rules, func(ours domain.RuleVersion) bool { return ours.Rule == theirs.Rule })
	})
	if machine := draft.Message.Event.Name != ""; machine || sharesRule || draft.IsDigest() {
		return machine || sharesRule, nil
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
