package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"notify/domain"
)

const (
	// maxQueuedAtOnce is how many messages are queued together with their event. Dozens
	// of a shop's events can share a transaction, and every other shop waits for that.
	maxQueuedAtOnce = 32
	// fanOutStep is how many messages of a larger plan one transaction queues.
	fanOutStep = 200
)

var fanOutQueue = domain.Queue{Name: "plans", Width: 1}

// planLane keeps one order's plans in order.
func planLane(thread string) string { return "plan/" + thread }

// queueAll queues deliveries of one thread, now if they are few and otherwise in steps.
func (h *Hub) queueAll(tx Tx, shop *domain.Shop, story eventStory, planned []plannedDelivery) error {
	planned, err := withoutRepeats(tx, planned)
	if len(planned) == 0 || err != nil {
		return err
	}
	if mayPlan(shop) {
		// A few messages must not overtake the same order's many.
		switch busy, err := tx.LaneBusy(planLane(planned[0].Thread)); {
		case err != nil:
			return err
		case busy:
			savePlan(tx, shop, story, planned)
			return nil
		}
	}
	h.queueOrPlan(tx, shop, story, planned)
	return nil
}

// withoutRepeats drops the deliveries whose once keys were used before.
func withoutRepeats(view View, planned []plannedDelivery) ([]plannedDelivery, error) {
	var failure error
	return slices.DeleteFunc(planned, func(next plannedDelivery) bool {
		if next.once == "" {
			return false
		}
		first, err := view.Announcement(next.once)
		failure = cmp.Or(failure, err)
		return first != 0
	}), failure
}

// mayPlan is a quick test of whether one event could make too many messages for one transaction.
func mayPlan(shop *domain.Shop) bool {
	pairs, recipients := 0, 1
	for i := range shop.Rules {
		pairs += len(shop.Rules[i].To)
	}
	for i := range shop.Destinations {
		recipients = max(recipients, len(shop.Destinations[i].To))
	}
	return pairs*recipients > maxQueuedAtOnce
}

func (h *Hub) queueOrPlan(tx Tx, shop *domain.Shop, story eventStory, planned []plannedDelivery) {
	if messageCount(shop, planned) > maxQueuedAtOnce {
		savePlan(tx, shop, story, planned)
		return
	}
	for _, next := range planned {
		h.queue(tx, shop, story, next)
	}
}

func messageCount(shop *domain.Shop, planned []plannedDelivery) (count int) {
	recipients := map[string]int{}
	for _, next := range planned {
		if recipients[next.Destination] == 0 {
			recipients[next.Destination] = recipientCount(shop, next.Destination)
		}
		count += recipients[next.Destination]
	}
	return count
}

func recipientCount(shop *domain.Shop, destinationID string) int {
	if destination := shop.Destination(destinationID); destination != nil {
		return max(len(destination.To), 1)
	}
	return 1
}

// savePlan logs the deliveries as one entry, for a task to queue.
func savePlan(tx Tx, shop *domain.Shop, story eventStory, planned []plannedDelivery) {
	plan, priority := domain.Plan{Arrived: story.arrived, Priority: story.priority}, story.priority
	for i, next := range planned {
		if i == 0 || !sameMessage(planned[i-1], next) {
			plan.Groups = append(plan.Groups, domain.PlanGroup{DeliverySpec: next.DeliverySpec, Outbound: next.msg, Digest: next.digest, Once: map[string]string{}})
		}
		group := &plan.Groups[len(plan.Groups)-1]
		group.Destinations = append(group.Destinations, next.Destination)
		if next.once != "" {
			group.Once[next.Destination] = next.once
		}
		if next.Urgent {
			priority = domain.Urgent
		}
	}
	fact := domain.DeliveriesPlanned{Count: messageCount(shop, planned), Thread: planned[0].Thread}
	id := tx.Append(story.entry(fact), &domain.Payload{Plan: &plan, Buyers: story.buyers})
	job := domain.FanOutJob{Plan: id, Trace: cmp.Or(story.trace, id), Subject: story.subject}
	tx.Enqueue(domain.Task{Job: domain.Job{FanOut: &job}, Queue: fanOutQueue, Lane: planLane(fact.Thread), Due: tx.Now(), Priority: priority})
}

// sameMessage relies on the same rules having written the same message.
func sameMessage(a, b plannedDelivery) bool {
	return slices.Equal(a.Rules, b.Rules) && a.Notice == b.Notice && a.Thread == b.Thread && a.digest.Equal(b.digest) &&
		a.msg.Event.Name == b.msg.Event.Name && a.msg.Message.Title == b.msg.Message.Title
}

// fanOut queues the next of a plan's messages.
func (h *Hub) fanOut(ctx context.Context, t task, job domain.FanOutJob) error {
	story := eventStory{trace: job.Trace, subject: job.Subject}
	payload, err := h.store.View(ctx, t.Shop).Payload(job.Plan)
	if errors.Is(err, domain.ErrErased) {
		return h.finish(ctx, t, story.entry(domain.DeliveriesPlanned{Fault: domain.FaultErased}))
	}
	if err != nil {
		return err
	}
	story.arrived, story.priority, story.buyers = payload.Plan.Arrived, payload.Plan.Priority, payload.Buyers
	step, more := nextStep(t.shop, payload.Plan.Groups, job.Done)
	job.Done += len(step)
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		shop, err := tx.Shop()
		if err != nil {
			return Next{}, err
		}
		fresh, err := withoutRepeats(tx, slices.Clone(step))
		for _, next := range fresh {
			h.queue(tx, shop, story, next)
		}
		if !more {
			return Next{}, err
		}
		return Next{Again: tx.Now(), Job: domain.Job{FanOut: &job}}, err
	})
}

func nextStep(shop *domain.Shop, groups []domain.PlanGroup, done int) (step []plannedDelivery, more bool) {
	messages := 0
	for _, group := range groups {
		skipped := min(done, len(group.Destinations))
		done -= skipped
		for _, id := range group.Destinations[skipped:] {
			if messages >= fanOutStep {
				return step, true
			}
			next := plannedDelivery{DeliverySpec: group.DeliverySpec, msg: group.Outbound, once: group.Once[id], digest: group.Digest}
			next.Destination = id
			step, messages = append(step, next), messages+recipientCount(shop, id)
		}
	}
	return step, false
}

// busiestEvent returns the event of which a shop's rules make the most messages.
func (a Adapters) busiestEvent(shop *domain.Shop) (event domain.EventName, messages int) {
	counts, programs := map[domain.EventName]int{}, map[domain.EventName]map[string]bool{}
	machines := map[string]bool{}
	for _, destination := range shop.Destinations {
		machines[destination.ID] = a.traits(destination).Machine
	}
	for _, rule := range a.compile(shop).rules {
		for _, heard := range rule.trigger.Events {
			if programs[heard] == nil {
				programs[heard] = map[string]bool{}
			}
			for _, id := range rule.To {
				if !programs[heard][id] {
					counts[heard] += recipientCount(shop, id)
				}
				programs[heard][id] = machines[id]
			}
			if counts[heard] > messages {
				event, messages = heard, counts[heard]
			}
		}
	}
	return event, messages
}
