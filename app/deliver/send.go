package deliver

import (
	"context"
	"errors"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// Rechecker keeps a message that says how things stand, such as a reminder, from being sent once that may have changed.
type Rechecker interface {
	// Recheck returns nil if the message can go as it is, and otherwise the change that takes it over.
	Recheck(ctx context.Context, task app.Task, send domain.SendMessage) (*app.Change, error)
}

// Unsubscriber gives the link by which a recipient leaves a shop's mail. Without a recipient it is empty.
type Unsubscriber interface {
	UnsubscribeURL(shop *domain.Shop, recipient string) string
}

// Quota keeps a shop that has one to its messages for the month.
type Quota interface {
	// Admit says whether the task's message may go now.
	Admit(ctx context.Context, task app.Task, shop *domain.Shop) (Admission, error)
	// Watch adds to the change that records the arrival of a message that was NearThreshold.
	Watch(change *app.Change)
}

// Admission is a quota's answer about one message. Without a time, the message goes.
type Admission struct {
	// HeldUntil is set if the quota is used up, and AskAgainAt if the rest of it is spoken for by messages that may yet fail.
	HeldUntil, AskAgainAt time.Time
	// NearThreshold says that its arrival may be the one that the owner has to be told of.
	NearThreshold bool
}

// Sender makes the attempts at deliveries.
type Sender struct {
	Store     app.Store
	Channels  Channels
	Outbox    Outbox
	Endpoints Endpoints
	Rechecker Rechecker
	Listings  Listings
	Links     Unsubscriber
	Quota     Quota
}

// Send makes one attempt at a delivery, if its destination, the rate limit and any outage allow it.
func (s Sender) Send(ctx context.Context, task app.Task, send domain.SendMessage) (*app.Change, error) {
	if a, made := app.Kept[attempt](task); made {
		a.task = task
		return s.recordWithShop(ctx, a), nil
	}
	if task.Interrupted {
		// It is committed on its own, so a run after a conflict must not log it again.
		if _, err := app.CallOnce(task, func() (app.Committed, error) { return s.logInterruption(ctx, task, send) }); err != nil {
			return nil, err
		}
	}
	change := task.Change()
	msg, progress, err := s.admit(task.View, change, send)
	var admission Admission
	if err == nil && progress.Status == domain.Queued && metered(change.Shop, send) {
		admission, err = s.Quota.Admit(ctx, task, change.Shop)
	}
	if err != nil {
		return nil, err
	}
	if !admission.HeldUntil.IsZero() {
		progress = domain.Progress{Status: domain.Held, Hold: domain.HoldQuota, NextAt: admission.HeldUntil}
	}
	if progress.Status != domain.Queued {
		return withhold(change, send, progress), s.leaveProbe(ctx, change.Shop, send, (*domain.Outage).Yield)
	}

	a := attempt{task: task, send: send, to: *change.Shop.Destination(send.Destination), nearThreshold: admission.NearThreshold}
	if !admission.AskAgainAt.IsZero() {
		change.Next.ShutUntil = admission.AskAgainAt
		return change.Again(send, a.place()), nil
	}
	traits := s.Channels.Traits(a.to)
	if a.turn, err = s.Endpoints.TakeTurn(ctx, traits, a.candidate()); err != nil {
		return nil, err
	}
	if !a.turn.Allowed() {
		return s.recordWait(change, a), nil
	}
	switch takeover, err := s.Rechecker.Recheck(ctx, task, send); {
	case err != nil:
		return nil, err
	case takeover != nil:
		takeover.Next.ShutUntil = a.turn.next
		_ = s.leaveProbe(ctx, change.Shop, send, (*domain.Outage).Defer) // if this fails, the next probe is only late
		return takeover, nil
	}

	if msg.Message.Listing != nil || msg.Event.Detail.List != nil {
		if err := s.Listings.Complete(task.View, change.Shop, send, &msg, traits.Attaches); err != nil {
			return nil, err
		}
	}

	if traits.Threads {
		if a.start, err = s.Outbox.join(task.View, change.Shop, send, &msg); err != nil {
			return nil, err
		}
		a.replies = msg.Conversation != nil && msg.Conversation.First != ""
	}

	limit := AttemptTimeout
	if a.turn.Slow {
		limit = slowAttemptTimeout
	}
	a.outcome = s.Channels.Attempt(ctx, limit, a.to, msg)
	if a.outcome.Fault == domain.FaultInterrupted && ctx.Err() != nil {
		// The process is stopping. Whoever takes the task over logs the interruption.
		return nil, domain.ErrLeaseLost
	}
	if !a.follows() {
		a.turn = s.Endpoints.EndTurn(ctx, traits, a.candidate(), a.outcome)
	}
	if a.follows() || a.outcome.Disposition == domain.Gone {
		task.Memo.Keep(a)
		return s.recordWithShop(ctx, a), nil
	}
	return s.record(unconditional(task), a), nil
}

// recordWithShop is for the outcomes that change the shop, and so can conflict.
func (s Sender) recordWithShop(ctx context.Context, a attempt) *app.Change {
	if a.follows() {
		return s.recordMoved(ctx, a)
	}
	return s.recordGone(a)
}

// metered leaves out Notify's own notices, which have to tell of the quota.
func metered(shop *domain.Shop, send domain.SendMessage) bool {
	return shop.State.Quota > 0 && !send.Notice
}

// GiveUp makes a dead letter, which can be replayed, of a delivery that Notify itself keeps failing at.
func (Sender) GiveUp(change *app.Change, send domain.SendMessage) {
	change.Log(send.Trace, domain.DeliveryAttempted{
		DeliveryStep: send.Step(domain.Progress{Status: domain.DeadLetter, Fault: domain.FaultInternal}),
		Outcome:      domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultInternal},
	})
}

// attempt is one turn of a delivery's task.
type attempt struct {
	task    app.Task
	send    domain.SendMessage
	to      domain.Destination
	turn    Turn
	outcome domain.Outcome
	// nearThreshold is that of its Admission.
	nearThreshold bool
	// start is set for a message in a conversation, and replies if that has its first message already.
	start   *domain.ConversationStart
	replies bool
}

func (a attempt) destination() domain.ShopDestination {
	return domain.ShopDestination{Shop: a.task.ShopID, Destination: a.to.ID}
}

func (a attempt) candidate() domain.Candidate {
	return domain.Candidate{ID: a.send.ID, To: a.destination(), Joined: a.task.Joined, Tries: a.send.Tries}
}

// place is the due time at which the task keeps its place in its queue.
func (a attempt) place() time.Time { return domain.Earlier(a.task.Joined, a.task.Now()) }

// unconditional begins a change that cannot conflict. After a conflict the handler would run again, and send twice.
func unconditional(task app.Task) *app.Change {
	change := task.Change()
	change.Expect = app.Expected{}
	return change
}

// logInterruption leaves the status as it is: by now another worker may have a newer one.
func (s Sender) logInterruption(ctx context.Context, task app.Task, send domain.SendMessage) (app.Committed, error) {
	change := unconditional(task)
	change.Log(send.Trace, domain.DeliveryInterrupted{Queued: send.Queued, ID: send.ID, Destination: send.Destination})
	return s.Store.Commit(ctx, change)
}

// admit reads the message, and says whether the shop lets it go now.
func (s Sender) admit(view app.View, change *app.Change, send domain.SendMessage) (domain.OutboundMessage, domain.Progress, error) {
	payload, err := s.Outbox.message(view, change.Shop, send.Queued, send.Outbound)
	if errors.Is(err, domain.ErrErased) {
		return domain.OutboundMessage{}, domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased}, nil
	}
	if err != nil {
		return domain.OutboundMessage{}, domain.Progress{}, err
	}
	msg := *payload.Outbound
	msg.Notice, msg.UnsubscribeURL = send.Notice, s.Links.UnsubscribeURL(change.Shop, msg.Recipient)
	return msg, change.Shop.Admit(send.Destination, msg.Recipient, send.Urgent, change.Now), nil
}

// withhold skips or holds the delivery. The change expects the shop as it is, so a resumption cannot slip past it.
func withhold(change *app.Change, send domain.SendMessage, progress domain.Progress) *app.Change {
	if progress.Status == domain.Skipped {
		change.Log(send.Trace, domain.DeliverySkipped{DeliveryStep: send.Step(progress)})
		return change
	}
	change.Log(send.Trace, domain.DeliveryHeld{DeliveryStep: send.Step(progress)})
	send.Arrived, change.Next.YieldLane = time.Time{}, true
	if !slices.Contains(domain.QuietHolds(), progress.Hold) {
		// A hold that may last for weeks must not use up the time for which an outage is waited out.
		send.WaitingSince = time.Time{}
	}
	return change.Again(send, heldUntil(progress))
}

// leaveProbe lets an outage know that this message, which may have been chosen as its probe, is not being sent.
func (s Sender) leaveProbe(ctx context.Context, shop *domain.Shop, send domain.SendMessage, leave func(*domain.Outage, string)) error {
	to := shop.Destination(send.Destination)
	if to == nil || send.WaitingSince.IsZero() {
		return nil
	}
	return s.Endpoints.update(ctx, s.Channels.Traits(*to), func(state *domain.EndpointState, _ time.Time) { leave(state.Outage, send.ID) })
}
