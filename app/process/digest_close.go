package process

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

// Digests sends what rules have gathered.
type Digests struct {
	Rules  *rules.Compiler
	Outbox deliver.Outbox
}

// Close ends a rule's window, and leaves the rest to Write. A digest that was written
// in the same change would conflict with every new member, and never get past a busy shop.
func (d Digests) Close(_ context.Context, task app.Task, cmd domain.CloseDigest) (*app.Change, error) {
	change := task.Change()
	window, err := task.View.Digest(cmd.Rule)
	if err != nil || window.Count == 0 {
		return change, err
	}
	change.Expect.Digests = []app.DigestVersion{{Rule: cmd.Rule, First: window.First()}}
	closed := change.Append(domain.Entry{Trace: window.Trace, Fact: domain.DigestClosed{Rule: cmd.Rule}}, nil)
	return change.Again(domain.WriteDigest{Rule: cmd.Rule, To: cmd.To, First: window.First(), Closed: closed}, change.Now), nil
}

// Write makes the message of a closed window, and sends it where the rule sent its messages then, even if it is gone.
func (d Digests) Write(_ context.Context, task app.Task, cmd domain.WriteDigest) (*app.Change, error) {
	view, change := task.View, task.Change()
	reader, err := newDigestReader(view, change.Shop, d.Rules, d.Outbox.Keys, cmd.First, cmd.Closed)
	if err != nil {
		return nil, err
	}
	read, err := reader.read(domain.MaxShown)
	if err != nil {
		return nil, err
	}
	rule, first := reader.rule, reader.opening()
	closed := closedDigest{
		rule: rule, first: first, message: rule.Compiled.RenderDigest(read.Digest), empty: read.Count == 0,
		entries: app.Page{After: cmd.First, Before: cmd.Closed}, cause: deliver.Cause{Trace: first.Window, Buyers: read.buyers},
	}
	closed.to = d.Outbox.Channels.ReadByPeople(change.Shop, rule.To)
	if len(closed.to) == 0 {
		closed.to = cmd.To
	}
	if err := reader.reportWithheld(d.Outbox, change, read, closed.to...); err != nil {
		return nil, err
	}
	served, err := d.releaseHeld(view, change, closed)
	if err != nil || closed.empty {
		return change, err
	}
	return change, d.queueRest(view, change, closed, served)
}

// rewriteDigest writes the digest of a delivery again, without the lines that were erased.
func (r Rewriter) rewriteDigest(view app.View, shop *domain.Shop, queued domain.Entry) (deliver.Rewritten, error) {
	reader, err := deliveredDigest(view, shop, r.Rules, r.Keys, queued)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	read, err := reader.read(domain.MaxShown)
	if len(read.Lines) == 0 || err != nil {
		return deliver.Rewritten{}, cmp.Or(err, domain.ErrErased)
	}
	return reader.rewritten(read), nil
}

// closedWindow adds a window up from the log, since the projection has moved on to the next.
func closedWindow(view app.View, cmd domain.WriteDigest) (window domain.DigestWindow, first domain.DigestGathered, err error) {
	for entry, err := range digestMembers(view, cmd.Rule, app.Page{After: cmd.First - 1, Before: cmd.Closed}) {
		if err != nil {
			return window, first, err
		}
		member, _ := entry.Fact.(domain.DigestGathered)
		if window.Count == 0 {
			first = member
		}
		window.Gather(entry, member)
	}
	return window, first, nil
}

// closedDigest is a digest that is ready to be sent.
type closedDigest struct {
	rule    rules.Rule
	to      []string
	first   domain.DigestGathered
	message domain.Message
	cause   deliver.Cause
	// empty says that no member has any of the items that the rule has come to pick.
	empty bool
	// entries is the stretch of the log in which the window was open.
	entries app.Page
}

// releaseHeld gives the deliveries that were queued when the window opened their message. It returns their recipients, by destination.
func (d Digests) releaseHeld(view app.View, change *app.Change, digest closedDigest) (map[string][]string, error) {
	served := map[string][]string{}
	held := app.DeliveryFilter{Page: digest.entries, Statuses: []domain.DeliveryStatus{domain.Held}, Hold: domain.HoldDigest, Rule: digest.rule.ID}
	for delivery, err := range app.Deliveries(view, held) {
		if err != nil {
			return nil, err
		}
		payload, err := view.Payload(delivery.Outbound)
		if errors.Is(err, domain.ErrErased) {
			change.Log(delivery.Trace, domain.DeliverySkipped{DeliveryStep: delivery.Step(domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased})})
			continue
		}
		if err != nil {
			return nil, err
		}
		msg := *payload.Outbound
		msg.Message = digest.message
		delivery.Progress = change.Shop.Admit(delivery.Destination, msg.Recipient, delivery.Urgent, change.Now)
		if len(digest.to) > 0 && !slices.Contains(digest.to, delivery.Destination) {
			delivery.Progress = domain.Progress{Status: domain.Skipped, Fault: domain.FaultRemoved}
		}
		if digest.empty {
			delivery.Progress = domain.Progress{Status: domain.Skipped, Fault: domain.FaultOutdated}
		}
		served[delivery.Destination] = append(served[delivery.Destination], msg.Recipient)
		released := domain.Entry{Trace: delivery.Trace, Fact: domain.DeliveryReleased{DeliveryStep: delivery.Step(delivery.Progress)}}
		delivery.Outbound = change.Append(released, &domain.Payload{Outbound: &msg, Buyers: digest.cause.Buyers})
		d.Outbox.Dispatch(change, deliver.Cause{}, delivery)
	}
	return served, nil
}

// queueRest queues the digest for every reader who has not been served.
func (d Digests) queueRest(view app.View, change *app.Change, digest closedDigest, served map[string][]string) error {
	var whole []deliver.Draft
	for _, id := range digest.to {
		draft := digestDraft(digest.rule, id, digest.first)
		draft.Message.Message = digest.message
		if len(served[id]) == 0 {
			whole = append(whole, draft)
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(deliver.Recipients(change.Shop, id)), func(recipient string) bool {
			return recipient == "" || slices.Contains(served[id], recipient)
		})
		d.Outbox.QueueFor(change, digest.cause, draft, rest)
	}
	return d.Outbox.Queue(view, change, digest.cause, whole)
}
