package deliver

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"notify/app"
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

// FanOut queues the next of a plan's messages.
func (o Outbox) FanOut(_ context.Context, task app.Task, cmd domain.FanOut) (*app.Change, error) {
	change, cause := task.Change(), Cause{Trace: cmd.Trace, Subject: cmd.Subject}
	payload, err := task.View.Payload(cmd.Plan)
	if errors.Is(err, domain.ErrErased) {
		change.Append(cause.Entry(domain.DeliveriesPlanned{Fault: domain.FaultErased}), nil)
		return change, nil
	}
	if err != nil {
		return nil, err
	}
	cause.Arrived, cause.Priority, cause.Buyers = payload.Plan.Arrived, payload.Plan.Priority, payload.Buyers
	step, more := nextStep(change.Shop, payload.Plan.Groups, cmd.Done)
	if more {
		cmd.Done += len(step)
		change.Again(cmd, change.Now)
	}
	step, err = withoutRepeats(task.View, step)
	for _, draft := range step {
		o.QueueFor(change, cause, draft, Recipients(change.Shop, draft.Destination))
	}
	return change, err
}

func nextStep(shop *domain.Shop, groups []domain.PlanGroup, done int) (step []Draft, more bool) {
	messages := 0
	for _, group := range groups {
		skipped := min(done, len(group.Destinations))
		done -= skipped
		for _, id := range group.Destinations[skipped:] {
			if messages >= fanOutStep {
				return step, true
			}
			draft := Draft{DeliverySpec: group.DeliverySpec, Message: group.Outbound, Once: group.Once[id]}
			draft.Destination = id
			step, messages = append(step, draft), messages+len(Recipients(shop, id))
		}
	}
	return step, false
}

// MayNeedPlan is a quick test of whether one event could make too many messages for one transaction.
func MayNeedPlan(shop *domain.Shop) bool {
	pairs, recipients := 0, 1
	for i := range shop.Rules {
		pairs += len(shop.Rules[i].To)
	}
	for i := range shop.Destinations {
		recipients = max(recipients, len(shop.Destinations[i].To))
	}
	return pairs*recipients > maxQueuedAtOnce
}

func messageCount(shop *domain.Shop, drafts []Draft) (count int) {
	for _, draft := range drafts {
		count += len(Recipients(shop, draft.Destination))
	}
	return count
}

// planLane keeps one order's plans in order.
func planLane(thread string) string { return "plan/" + thread }

func planPending(view app.View, change *app.Change, thread string) (bool, error) {
	lane := planLane(thread)
	if slices.ContainsFunc(change.Tasks, func(task domain.Task) bool { return task.Lane == lane }) {
		return true, nil
	}
	return view.LaneBusy(lane)
}

// savePlan logs the drafts as one entry, for a task to queue.
func savePlan(change *app.Change, cause Cause, drafts []Draft) {
	plan, priority := domain.Plan{Arrived: cause.Arrived, Priority: cause.Priority}, cause.Priority
	for i, draft := range drafts {
		if i == 0 || !sameMessage(drafts[i-1], draft) {
			plan.Groups = append(plan.Groups, domain.PlanGroup{DeliverySpec: draft.DeliverySpec, Outbound: draft.Message, Once: map[string]string{}})
		}
		group := &plan.Groups[len(plan.Groups)-1]
		group.Destinations = append(group.Destinations, draft.Destination)
		if draft.Once != "" {
			group.Once[draft.Destination] = draft.Once
		}
		if draft.Urgent {
			priority = domain.Urgent
		}
	}
	fact := domain.DeliveriesPlanned{Count: messageCount(change.Shop, drafts), Thread: drafts[0].Thread}
	id := change.Append(cause.Entry(fact), &domain.Payload{Plan: &plan, Buyers: cause.Buyers})
	fanOut := domain.FanOut{Plan: id, Trace: cmp.Or(cause.Trace, id), Subject: cause.Subject}
	change.Enqueue(domain.Task{Command: fanOut, Queue: fanOutQueue, Lane: planLane(fact.Thread), Priority: priority})
}

// sameMessage relies on the same rules having written the same message.
func sameMessage(a, b Draft) bool {
	return slices.Equal(a.Rules, b.Rules) && a.Notice == b.Notice && a.Thread == b.Thread &&
		a.Message.Event.Name == b.Message.Event.Name && a.Message.Message.Title == b.Message.Message.Title
}
