package process

import (
	"cmp"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

// maxHeldForDigest is how many of a digest's deliveries are queued when its window opens, so that the
// owner sees it coming. The others are queued when it closes, which keeps an event's transaction small.
const maxHeldForDigest = 20

func digestDraft(rule rules.Rule, destination string, first domain.DigestGathered) deliver.Draft {
	return deliver.Draft{DeliverySpec: domain.DeliverySpec{
		Destination: destination, Rules: []domain.RuleVersion{rule.Version()}, Event: first.Event, Raised: first.Raised,
		Thread: "digest/" + rule.ID, Urgent: rule.Trigger.Urgent,
	}}
}

// gather adds an event to its rule's digest. The first opens the window.
func (a Announcer) gather(view app.View, change *app.Change, cause deliver.Cause, raised domain.EntryID, event domain.Event, made rules.Decision) error {
	rule := made.Rule
	window, err := view.Digest(rule.ID)
	if err != nil {
		return err
	}
	// The count is not expected, so members that come together do not conflict.
	change.Expect.Digests = append(change.Expect.Digests, app.DigestVersion{Rule: rule.ID, First: window.First()})
	repeated, err := gatheredBefore(view, window, cause.Subject, rule.ID, event)
	if err != nil {
		return err
	}
	open := window.Count > 0
	// One webhook can raise several events of its entity.
	for _, entry := range change.Entries {
		if earlier, ok := entry.Fact.(domain.DigestGathered); ok && earlier.Rule == rule.ID {
			open, repeated = true, repeated || earlier.Event == event.Name
		}
	}
	member := domain.DigestGathered{Rule: rule.ID, Event: event.Name, Raised: raised, Amount: digestAmount(event), Window: cmp.Or(window.Trace, cause.Trace)}
	member.Version = rule.Version().Version
	member.Uncounted = event.Detail.Test || event.Name != domain.PaymentFailed && event.Detail.MovedNoMoney()
	if repeated && member.Amount != nil {
		member.Amount = new(member.Amount.Zero())
	}
	change.Append(cause.Entry(member), &domain.Payload{Line: new(rule.Compiled.DigestLine(made.Message)), Buyers: cause.Buyers})
	if !open {
		a.openDigest(change, rule, member)
	}
	return nil
}

func (a Announcer) openDigest(change *app.Change, rule rules.Rule, first domain.DigestGathered) {
	closes, to, held := change.Now.Add(rule.Trigger.Digest), a.Outbox.Channels.ReadByPeople(change.Shop, rule.To), 0
	change.Enqueue(domain.Task{Command: domain.CloseDigest{Rule: rule.ID, To: to}, Queue: app.TimerQueue, Due: closes, Fixed: true})
	for _, id := range to {
		recipients := deliver.Recipients(change.Shop, id)
		held += len(recipients)
		if held > maxHeldForDigest {
			break
		}
		draft := digestDraft(rule, id, first)
		draft.HeldUntil = closes
		a.Outbox.QueueFor(change, deliver.Cause{Trace: first.Window}, draft, recipients)
	}
}

// gatheredBefore reports whether an open digest has the same event of the same order, and so has its total already.
func gatheredBefore(view app.View, window domain.DigestWindow, subject, rule string, event domain.Event) (bool, error) {
	if window.Events[event.Name] == 0 || !slices.Contains(domain.OrderChanges(), event.Name) {
		return false, nil
	}
	filter := app.EntryFilter{Page: app.Page{After: window.Lines[0] - 1}, Subject: subject, Types: domain.TypesOf(domain.DigestGathered{})}
	for entry, err := range app.Entries(view, filter) {
		if err != nil {
			return false, err
		}
		member, _ := entry.Fact.(domain.DigestGathered)
		if member.Rule != rule || member.Event != event.Name {
			continue
		}
		raised, err := app.EntryByID(view, member.Raised)
		if err != nil {
			return false, err
		}
		if fact, _ := raised.Fact.(domain.EventRaised); fact.Source == event.Source && fact.Entity.Identity() == event.Entity.Identity() {
			return true, nil
		}
	}
	return false, nil
}

// digestAmount is what an event adds to a digest's totals. A test's money is not real.
func digestAmount(event domain.Event) *domain.Money {
	if event.Detail.Test {
		return nil
	}
	return event.Detail.Amount()
}

// DigestOf is a digest with one member, as a preview shows it.
func DigestOf(event domain.Event, message domain.Message, window time.Duration) domain.Digest {
	return domain.Digest{
		Count: 1, Events: map[domain.EventName]int{event.Name: 1},
		Totals: map[domain.EventName]domain.Totals{event.Name: domain.Totals{}.Add(digestAmount(event))},
		Lines:  []domain.DigestLine{{Title: message.Title, URL: message.Link.URL, Body: message.Body, Fields: message.Fields}}, From: event.At, To: event.At.Add(window),
	}
}
