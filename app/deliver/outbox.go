package deliver

import (
	"cmp"
	"time"

	"github.com/google/uuid"

	"notify/app"
	"notify/domain"
)

// Outbox adds messages to a change: for each recipient an entry that holds the message, and a task that sends it.
type Outbox struct {
	Channels Channels
	Keys     app.Hasher
	Digests  DigestWriter
}

// Draft is a message for one destination that is about to be queued.
type Draft struct {
	domain.DeliverySpec
	Message domain.OutboundMessage
	// Once, if set, is a dedup key: a second draft with the same one is dropped.
	Once string
	// HeldUntil is set for a digest's delivery, which waits for the window to close at that time.
	HeldUntil time.Time
}

// Cause is what messages follow from.
type Cause struct {
	Trace   domain.EntryID
	Subject string
	// Arrived is when the webhook came, if the messages follow at once.
	Arrived time.Time
	// Buyers tag the messages for erasure.
	Buyers []string
	// Priority is that of the messages, but for an urgent rule's.
	Priority domain.Priority
	// Twin names the change. If a mass webhook for the same one follows, the messages drop to bulk priority.
	Twin string
}

// Entry places a fact beside the cause in the log.
func (c Cause) Entry(fact domain.Fact) domain.Entry {
	return domain.Entry{Trace: c.Trace, Subject: c.Subject, Fact: fact}
}

// Queue queues drafts of one thread: now if they are few, and otherwise as a plan that FanOut works through.
func (o Outbox) Queue(view app.View, change *app.Change, cause Cause, drafts []Draft) error {
	drafts, err := withoutRepeats(view, drafts)
	if len(drafts) == 0 || err != nil {
		return err
	}
	inSteps := messageCount(change.Shop, drafts) > maxQueuedAtOnce
	if !inSteps && MayNeedPlan(change.Shop) {
		// A few messages must not overtake the same order's many.
		if inSteps, err = planPending(view, change, drafts[0].Thread); err != nil {
			return err
		}
	}
	if inSteps {
		savePlan(change, cause, drafts)
		return nil
	}
	for _, draft := range drafts {
		o.QueueFor(change, cause, draft, Recipients(change.Shop, draft.Destination))
	}
	return nil
}

// Recipients lists who gets a destination's messages. For one that lists no addresses, that is a single empty one.
func Recipients(shop *domain.Shop, destinationID string) []string {
	if destination := shop.Destination(destinationID); destination != nil && len(destination.To) > 0 {
		return destination.To
	}
	return []string{""}
}

// QueueFor queues one draft at once, for the given recipients.
func (o Outbox) QueueFor(change *app.Change, cause Cause, draft Draft, recipients []string) {
	for _, recipient := range recipients {
		fact := domain.DeliveryQueued{DeliverySpec: draft.DeliverySpec, Once: draft.Once}
		draft.Once = "" // the first recipient's entry takes the key for all
		fact.ID = uuid.Must(uuid.NewV7()).String()
		fact.Progress = change.Shop.Admit(draft.Destination, recipient, draft.Urgent, change.Now)
		if !draft.HeldUntil.IsZero() {
			fact.Progress = domain.Progress{Status: domain.Held, Hold: domain.HoldDigest, NextAt: draft.HeldUntil}
		}
		fact.Thread += threadSuffix(o.Keys, recipient)
		msg := draft.Message
		msg.DeliveryID, msg.Recipient = fact.ID, recipient
		if msg.Event.Name != "" {
			msg.EnvelopeID = uuid.NewString()
		}
		id := change.Append(cause.Entry(fact), &domain.Payload{Outbound: &msg, Buyers: cause.Buyers})
		o.Dispatch(change, cause, domain.Delivery{
			DeliverySpec: fact.DeliverySpec, Progress: fact.Progress, Entry: id, Outbound: id, Trace: cmp.Or(cause.Trace, id),
		})
	}
}

// Withhold logs that a destination does not get a part of an order, so that the owner sees it and is told.
// One delivery stands for all its recipients, and has no message.
func (o Outbox) Withhold(view app.View, change *app.Change, cause Cause, drafts []Draft) error {
	drafts, err := withoutRepeats(view, drafts)
	for _, draft := range drafts {
		fact := domain.DeliveryQueued{DeliverySpec: draft.DeliverySpec, Once: draft.Once}
		fact.ID, fact.Partial = uuid.Must(uuid.NewV7()).String(), true
		fact.Progress = domain.Progress{Status: domain.Skipped, Fault: domain.FaultItemsUnknown}
		change.Append(cause.Entry(fact), nil)
	}
	return err
}

// Dispatch gives a delivery the SendMessage task that its status calls for, at the tail of its lane.
func (o Outbox) Dispatch(change *app.Change, cause Cause, delivery domain.Delivery) {
	if delivery.Status == domain.Skipped || delivery.Hold == domain.HoldDigest {
		return
	}
	send := domain.SendMessage{
		ID: delivery.ID, Queued: delivery.Entry, Outbound: delivery.Outbound, Trace: delivery.Trace, Arrived: cause.Arrived,
		Destination: delivery.Destination, Urgent: delivery.Urgent, Notice: delivery.Notice != "", Evaluated: delivery.Evaluated,
	}
	var due time.Time
	if delivery.Status == domain.Held {
		due, send.Arrived = heldUntil(delivery.Progress), time.Time{}
	}
	task := o.sendTask(change.Shop, send, delivery.Thread, due)
	switch {
	case delivery.Urgent:
		task.Priority = domain.Urgent
	case cause.Priority == domain.Live:
		task.Twin = cause.Twin
	default:
		task.Priority = cause.Priority
	}
	change.Enqueue(task)
}

// sendTask has a lane for each thread at each destination, which keeps an order's messages in order.
func (o Outbox) sendTask(shop *domain.Shop, send domain.SendMessage, thread string, due time.Time) domain.Task {
	queue := o.Channels.queue(*shop.Destination(send.Destination))
	return domain.Task{Command: send, Queue: queue, Lane: app.DeliveryLane(send.Destination, thread), Due: due}
}

func heldUntil(progress domain.Progress) time.Time {
	if progress.NextAt.IsZero() {
		return domain.Never
	}
	return progress.NextAt
}

// withoutRepeats drops the drafts whose dedup keys were used before.
func withoutRepeats(view app.View, drafts []Draft) ([]Draft, error) {
	var fresh []Draft
	for _, draft := range drafts {
		if key := cmp.Or(draft.Once, draft.DedupKey()); key != "" {
			first, err := view.FirstEntry(key)
			if err != nil {
				return nil, err
			}
			if first != 0 {
				continue
			}
		}
		fresh = append(fresh, draft)
	}
	return fresh, nil
}
