package app

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"

	"notify/domain"
)

// plannedDelivery is a delivery about to be queued: one for each of the destination's recipients.
type plannedDelivery struct {
	domain.DeliverySpec
	msg  domain.OutboundMessage
	once string
	// digest holds it until its rule's window closes at that time.
	digest time.Time
}

// deliver queues what the rules that matched ask for. A program gets an event once however
// many rules match, and people get identical messages merged. again says that a rule waits.
func (h *Hub) deliver(tx Tx, shop *domain.Shop, story eventStory, raised domain.EntryID, event evaluatedEvent, again bool) error {
	plan := messagePlan{index: map[planKey]int{}}
	machines := map[string]bool{}
	for _, made := range event.decisions {
		if !made.verdict.Result.Sends() {
			continue
		}
		digests := made.rule.trigger.Digest > 0
		if digests && made.rule.readByPeople {
			if err := h.gather(tx, shop, story, raised, event.Event, made); err != nil {
				return err
			}
		}
		wording := plan.wording(made.message)
		for _, id := range made.rule.To {
			machine, known := machines[id]
			if !known {
				machine = h.isMachine(shop, id)
				machines[id] = machine
			}
			next := plannedDelivery{DeliverySpec: domain.DeliverySpec{
				Destination: id, Event: event.Name, Raised: raised, Thread: thread(event.Source, event.Thread()), Evaluated: story.evaluated,
			}}
			switch {
			case machine && event.Name.Scheduled(), !machine && (digests || !made.rule.readByPeople):
			case machine:
				next.msg.Event = event.Event
				if again {
					next.once = "sent/" + raised.String() + "/" + id
				}
				plan.add(planKey{destination: id}, next, made.rule)
			default:
				next.msg.Message = made.message
				plan.add(planKey{id, wording}, next, made.rule)
			}
		}
	}
	return h.queueAll(tx, shop, story, plan.deliveries)
}

// messagePlan merges what several rules ask of one destination.
type messagePlan struct {
	deliveries []plannedDelivery
	wordings   []domain.Message
	index      map[planKey]int
}

type planKey struct {
	destination string
	wording     int
}

// wording gives identical messages one number.
func (p *messagePlan) wording(message domain.Message) int {
	i := slices.IndexFunc(p.wordings, func(other domain.Message) bool {
		return other.Title == message.Title && reflect.DeepEqual(other, message)
	})
	if i < 0 {
		i, p.wordings = len(p.wordings), append(p.wordings, message)
	}
	return i
}

func (p *messagePlan) add(key planKey, next plannedDelivery, rule playRule) {
	i, known := p.index[key]
	if !known {
		i, p.deliveries = len(p.deliveries), append(p.deliveries, next)
		p.index[key] = i
	}
	merged := &p.deliveries[i]
	merged.Rules, merged.Urgent = append(merged.Rules, rule.version()), merged.Urgent || rule.trigger.Urgent
}

func (a Adapters) isMachine(shop *domain.Shop, destinationID string) bool {
	destination := shop.Destination(destinationID)
	return destination != nil && a.traits(*destination).Machine
}

func (h *Hub) queue(tx Tx, shop *domain.Shop, story eventStory, next plannedDelivery) {
	recipients := []string{""}
	destination := shop.Destination(next.Destination)
	if destination != nil && len(destination.To) > 0 {
		recipients = destination.To
	}
	for _, recipient := range recipients {
		fact := domain.DeliveryQueued{DeliverySpec: next.DeliverySpec, Once: next.once}
		next.once = "" // the first recipient's entry takes the key for all
		fact.ID = uuid.Must(uuid.NewV7()).String()
		fact.Progress = shop.Admit(next.Destination, recipient, next.Urgent, tx.Now())
		if !next.digest.IsZero() {
			fact.Progress = domain.Progress{Status: domain.Held, Hold: domain.HoldDigest, NextAt: next.digest}
		}
		if recipient != "" {
			// One recipient's full mailbox must not hold up another's messages.
			fact.Thread += "/" + h.store.Fingerprint("recipient", recipient)
		}
		msg := next.msg
		msg.DeliveryID, msg.Recipient = fact.ID, recipient
		if msg.Event.Name != "" {
			msg.EnvelopeID = uuid.NewString()
		}
		id := tx.Append(domain.Entry{Trace: story.trace, Subject: story.subject, Fact: fact}, &domain.Payload{Outbound: &msg, Buyers: story.buyers})
		h.dispatchAs(tx, shop, domain.Delivery{
			DeliverySpec: fact.DeliverySpec, Progress: fact.Progress, Entry: id, Outbound: id, Trace: cmp.Or(story.trace, id),
		}, story)
	}
}

// dispatch gives a delivery the task that its status calls for, at the tail of its lane.
func (h *Hub) dispatch(tx Tx, shop *domain.Shop, delivery domain.Delivery, arrived time.Time) {
	h.dispatchAs(tx, shop, delivery, eventStory{arrived: arrived})
}

func (h *Hub) dispatchAs(tx Tx, shop *domain.Shop, delivery domain.Delivery, story eventStory) {
	if delivery.Status == domain.Skipped || delivery.Hold == domain.HoldDigest {
		return
	}
	job := domain.SendJob{
		ID: delivery.ID, Queued: delivery.Entry, Outbound: delivery.Outbound, Trace: delivery.Trace,
		Destination: delivery.Destination, Urgent: delivery.Urgent, Notice: delivery.Notice != "", Evaluated: delivery.Evaluated,
	}
	due := heldUntil(delivery.Progress)
	if delivery.Status != domain.Held {
		due, job.Arrived = tx.Now(), story.arrived
	}
	if delivery.Urgent {
		story.priority = domain.Urgent
	}
	if story.priority != domain.Live {
		story.twin = ""
	}
	tx.Enqueue(domain.Task{
		Job:   domain.Job{Send: &job},
		Queue: h.destinationQueue(*shop.Destination(delivery.Destination)),
		Lane:  sendLane(delivery.Destination, delivery.Thread),
		Due:   due, Priority: story.priority, Twin: story.twin,
	})
}

func heldUntil(progress domain.Progress) time.Time {
	if progress.NextAt.IsZero() {
		return domain.Never
	}
	return progress.NextAt
}

func stepOf(delivery domain.Delivery, progress domain.Progress) domain.DeliveryStep {
	return domain.DeliveryStep{Queued: delivery.Entry, ID: delivery.ID, Destination: delivery.Destination, Progress: progress}
}

// sendLane keeps one thread's messages to a destination in order.
func sendLane(destinationID, thread string) string { return destinationID + ">" + thread }
