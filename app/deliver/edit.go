package deliver

import (
	"context"
	"errors"
	"time"

	"notify/app"
	"notify/domain"
)

const (
	// editDelay lets changes that come together share one edit.
	editDelay = 5 * time.Second
	// editGap keeps a destination's edits to 40 a minute, since vendors limit them apart from messages.
	editGap = 1500 * time.Millisecond
	// yieldFor is how long edits stand back when a new message is due.
	yieldFor = 2 * time.Second
	// A failed edit is tried again after a wait that doubles from the first to the longest.
	firstEditRetry, longestEditRetry = 10 * time.Second, 30 * time.Minute
)

// Edits keeps each order's first message true.
type Edits struct {
	Outbox    Outbox
	Endpoints Endpoints
}

// ReviewTask is for an order that may have changed. It merges with one that waits.
// Its edits take its priority, so that those of a mass change come after a single order's.
func ReviewTask(order domain.OrderKey, priority domain.Priority, now time.Time) domain.Task {
	return domain.Task{
		Command: domain.ReviewConversations{OrderKey: order}, Queue: app.LocalQueue, Priority: priority,
		Key: "review/" + order.Source + "/" + order.Order, Due: now.Add(editDelay),
	}
}

// editTask has a queue apart from the destination's, so that an edit that hangs or is throttled holds up no new message.
func editTask(destinationID string, cmd domain.EditMessage, priority domain.Priority, due time.Time) domain.Task {
	queue := domain.Queue{Name: app.EditQueue(destinationID), Width: 1}
	return domain.Task{Command: cmd, Queue: queue, Key: "edit/" + cmd.Key, Due: due, Priority: priority}
}

// park has an edit wait among a destination's held messages, and so be woken with them.
func (e Edits) park(change *app.Change, to domain.Destination, cmd domain.EditMessage) *app.Change {
	task := ReviewTask(cmd.OrderKey, domain.Bulk, change.Now)
	task.Queue, task.Key, task.Due = e.Outbox.Channels.queue(to), "parked/"+cmd.Key, domain.Never
	change.Enqueue(task)
	return change
}

// Review leaves it to each edit to find whether anything has changed, since an earlier one may be under way.
func (e Edits) Review(_ context.Context, task app.Task, cmd domain.ReviewConversations) (*app.Change, error) {
	change := task.Change()
	conversations, err := task.View.Conversations(cmd.OrderKey)
	for _, known := range conversations {
		if to := e.editable(change.Shop, &known); to != nil {
			wanted := domain.EditMessage{OrderKey: cmd.OrderKey, Key: known.First.Begins.Key, Since: change.Now}
			change.Enqueue(editTask(to.ID, wanted, task.Priority, time.Time{}))
		}
	}
	return change, err
}

// editable returns a conversation's destination, if that still takes edits.
func (e Edits) editable(shop *domain.Shop, known *domain.KnownConversation) *domain.Destination {
	if known == nil || known.Closed() || shop.Uninstalled() {
		return nil
	}
	to := shop.Destination(known.First.Destination)
	if to == nil || to.Disabled || !e.Outbox.Channels.Traits(*to).Edits {
		return nil
	}
	return to
}

// edit is a change that a first message needs.
type edit struct {
	fact  domain.MessageEdited
	known domain.KnownConversation
	trace domain.EntryID
	to    domain.Destination
	msg   domain.OutboundMessage
}

// Edit makes one attempt at an edit, if the message needs one and nothing more important is to be sent.
func (e Edits) Edit(ctx context.Context, task app.Task, cmd domain.EditMessage) (*app.Change, error) {
	if made, kept := app.Kept[edit](task); kept {
		return e.record(task, cmd, made), nil
	}
	change := task.Change()
	needed, err := e.prepare(task, change.Shop, cmd)
	if needed == nil || err != nil {
		return change, err
	}
	if change.Shop.State.Suspension != nil || needed.to.State.Paused != "" {
		return e.park(change, needed.to, cmd), nil
	}
	traits := e.Outbox.Channels.Traits(needed.to)
	switch again, err := e.takeTurn(ctx, task, needed.to, traits); {
	case err != nil:
		return nil, err
	case !again.IsZero():
		change.Next.ShutUntil = again
		return change.Again(cmd, domain.Earlier(task.Joined, change.Now)), nil
	}
	outcome := e.Outbox.Channels.attemptEdit(ctx, needed.to, needed.known.First.Outcome.Reference, needed.msg)
	if outcome.Fault == domain.FaultInterrupted && ctx.Err() != nil {
		return nil, domain.ErrLeaseLost
	}
	if outcome.Disposition == domain.Throttled {
		// If this fails, the next message only gets a 429 of its own.
		_ = e.Endpoints.update(ctx, traits, func(state *domain.EndpointState, now time.Time) { state.RecordEdit(outcome, now) })
	}
	outcome.Reference, needed.fact.Outcome = "", outcome
	task.Memo.Keep(*needed)
	return e.record(task, cmd, *needed), nil
}

// prepare gives nil if the message is true as it is, or is not to be touched.
func (e Edits) prepare(task app.Task, shop *domain.Shop, cmd domain.EditMessage) (*edit, error) {
	view := task.View
	known, err := view.Conversation(cmd.OrderKey, cmd.Key)
	if err != nil {
		return nil, err
	}
	to := e.editable(shop, known)
	if to == nil {
		return nil, nil
	}
	start := known.First.Begins
	// An edit sends the stored message again, so there is none once that is erased.
	payload, err := view.Payload(start.Outbound)
	if errors.Is(err, domain.ErrErased) {
		return nil, nil
	}
	if err != nil || e.Outbox.conversationKey(shop, *to, cmd.OrderKey, payload.Outbound.Recipient) != cmd.Key {
		return nil, err
	}
	queued, err := app.EntryByID(view, known.First.Queued)
	if err != nil {
		return nil, err
	}
	delivery, _ := queued.Fact.(domain.DeliveryQueued)
	marks, err := marksOf(view, cmd.OrderKey, delivery.DeliverySpec)
	if err != nil {
		return nil, err
	}
	// An edit that was interrupted or has failed may have been made all the same.
	shown, sure := domain.MarksOfEvent(delivery.Event), !task.Interrupted
	if last := known.Edit; last != nil {
		shown, sure = last.Marks, sure && last.Outcome.Disposition == domain.Accepted
	}
	if sure && shown == marks {
		return nil, nil
	}
	msg := *payload.Outbound
	msg.Message = marked(msg.Message, marks, shop.Locale().Language)
	msg.Conversation = &domain.Conversation{Key: cmd.Key, Title: start.Title, First: known.First.Outcome.Reference}
	fact := domain.MessageEdited{OrderKey: cmd.OrderKey, Key: cmd.Key, Begun: known.Begun, Destination: to.ID, Marks: marks}
	return &edit{fact: fact, known: *known, trace: queued.TraceID(), to: *to, msg: msg}, nil
}

// takeTurn returns zero if the edit may go now, and otherwise when to ask again.
func (e Edits) takeTurn(ctx context.Context, task app.Task, to domain.Destination, traits Traits) (again time.Time, err error) {
	if busy, err := task.View.QueueBusy(app.DestinationQueue(to.ID)); busy || err != nil {
		return task.Now().Add(yieldFor), err
	}
	err = e.Endpoints.update(ctx, traits, func(state *domain.EndpointState, now time.Time) { again = state.AskEdit(traits.RateLimits, now) })
	return again, err
}

// record logs an edit's outcome. No failure pauses the destination or makes a dead letter: only a new message does that.
func (e Edits) record(task app.Task, cmd domain.EditMessage, made edit) *app.Change {
	change, fact, outcome := task.Change(), made.fact, made.fact.Outcome
	change.Next.ShutUntil = change.Now.Add(min(max(outcome.Wait, editGap), domain.LongestRest))
	switch current := change.Shop.Destination(made.to.ID); {
	case outcome.Moved != nil:
		// The message has stayed behind at the old address.
		e.Outbox.Channels.readdress(change, made.trace, made.to, *outcome.Moved)
	case outcome.Disposition == domain.Accepted, outcome.Disposition == domain.Rejected, current == nil:
	case change.Now.Sub(cmd.Since) >= domain.LongestWait:
	case outcome.Disposition == domain.Gone && e.Outbox.Channels.SameAddress(*current, made.to):
		fact.Again, change.Next.ShutUntil = true, change.Now.Add(firstEditRetry)
		e.park(change, *current, cmd)
		if outcome.Fault == domain.FaultWebhookGone {
			break // vendors restrict a sender that keeps calling a deleted webhook
		}
		// A new address wakes it. Nothing does when the chat only lets the app back in, so it is tried again too.
		fallthrough
	default:
		// The other edits wait a little too, so that a vendor that is down gets few requests.
		fact.Again, change.Next.ShutUntil = true, domain.Later(change.Next.ShutUntil, change.Now.Add(firstEditRetry))
		due := change.Now.Add(app.Backoff(firstEditRetry, longestEditRetry, cmd.Failures))
		cmd.Failures++
		change.Enqueue(editTask(made.to.ID, cmd, task.Priority, due))
	}
	if last := made.known.Edit; !fact.Again || last == nil || !last.Again {
		change.Log(made.trace, fact)
	}
	return change
}

// attemptEdit changes a message once, within the time limit.
func (c Channels) attemptEdit(ctx context.Context, to domain.Destination, reference string, msg domain.OutboundMessage) domain.Outcome {
	editor, edits := c[to.Type].(Editor)
	if !edits {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultUnformattable}
	}
	ctx, cancel := context.WithTimeout(ctx, AttemptTimeout)
	defer cancel()
	return editor.Edit(ctx, to, reference, msg)
}
