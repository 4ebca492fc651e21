package app

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"notify/domain"
)

// maxHeldForDigest is how many of a digest's deliveries are queued when its window opens, so that the
// owner sees it coming. The others are queued when it closes, which keeps an event's transaction small.
const maxHeldForDigest = 20

func digestDeliverySpec(rule domain.RuleVersion, destination string, member domain.DigestGathered, urgent bool) domain.DeliverySpec {
	return domain.DeliverySpec{
		Destination: destination, Rules: []domain.RuleVersion{rule}, Event: member.Event, Raised: member.Raised,
		Thread: "digest/" + rule.Rule, Urgent: urgent,
	}
}

// isDigest goes by the thread, to which a mailbox adds one part. An entity's thread has three and may add a fourth.
func isDigest(c domain.DeliverySpec) bool {
	own := "digest/" + c.Rule().Rule
	recipient, added := strings.CutPrefix(c.Thread, own+"/")
	return c.Thread == own || added && !strings.Contains(recipient, "/")
}

// gather adds an event to its rule's digest. The first opens the window.
func (h *Hub) gather(tx Tx, shop *domain.Shop, story eventStory, raised domain.EntryID, event domain.Event, made decision) error {
	rule := made.rule
	window, err := tx.Digest(rule.ID)
	if err != nil {
		return err
	}
	member := domain.DigestGathered{Rule: rule.ID, Event: event.Name, Raised: raised, Amount: digestAmount(event), Window: window.Trace}
	member.Uncounted = event.Detail.Test || event.Name != domain.PaymentFailed && event.Detail.Unsettled()
	if window.Count == 0 {
		member.Window = story.trace
	}
	repeated, err := gatheredBefore(tx, window, story.subject, rule.ID, event)
	if err != nil {
		return err
	}
	if repeated && member.Amount != nil {
		member.Amount = new(member.Amount.Zero())
	}
	line := digestLine(made.message)
	tx.Append(story.entry(member), &domain.Payload{Line: &line, Buyers: story.buyers})
	if window.Count > 0 {
		return nil
	}

	closes, to, held := tx.Now().Add(rule.trigger.Digest), h.readByPeople(shop, rule.To), 0
	tx.Enqueue(domain.Task{Job: domain.Job{CloseDigest: &domain.RuleJob{Rule: rule.ID, To: to}}, Queue: timerQueue, Due: closes, Fixed: true})
	for _, id := range to {
		if destination := shop.Destination(id); destination != nil {
			held += max(len(destination.To), 1)
		}
		if held > maxHeldForDigest {
			break
		}
		next := plannedDelivery{digest: closes, DeliverySpec: digestDeliverySpec(rule.version(), id, member, rule.trigger.Urgent)}
		h.queue(tx, shop, eventStory{trace: story.trace}, next)
	}
	return nil
}

// gatheredBefore reports whether an open digest has the same event of the same order, and so has its total already.
func gatheredBefore(view View, window domain.DigestWindow, subject, rule string, event domain.Event) (bool, error) {
	if window.Events[event.Name] == 0 || !slices.Contains(domain.OrderChanges(), event.Name) {
		return false, nil
	}
	filter := EntryFilter{Page: Page{After: window.Lines[0] - 1}, Subject: subject, Types: typesOf(domain.DigestGathered{})}
	for entry, err := range entries(view, filter) {
		if err != nil {
			return false, err
		}
		member, _ := entry.Fact.(domain.DigestGathered)
		if member.Rule != rule || member.Event != event.Name {
			continue
		}
		raised, err := entryByID(view, member.Raised)
		if err != nil {
			return false, err
		}
		if fact, _ := raised.Fact.(domain.EventRaised); fact.Source == event.Source && fact.Entity.Identity() == event.Entity.Identity() {
			return true, nil
		}
	}
	return false, nil
}

// closeDigest writes a rule's digest and sends it where the rule now sends its messages.
func (h *Hub) closeDigest(ctx context.Context, t task, job domain.RuleJob) error {
	rule, exists := h.ruleSet(t.shop).rule(job.Rule)
	if !exists {
		// What a rule has gathered is sent even if the rule is gone.
		var err error
		if rule, err = h.ruleAsItWas(h.store.View(ctx, t.Shop), t.shop, domain.RuleVersion{Rule: job.Rule}); err != nil {
			return err
		}
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		window, err := tx.Digest(job.Rule)
		if err != nil || window.Count == 0 {
			return Next{}, err
		}
		digest, buyers, err := readDigest(tx, window, tx.Now())
		if err != nil {
			return Next{}, err
		}
		first, err := entryByID(tx, window.Lines[0])
		if err != nil {
			return Next{}, err
		}
		tx.Append(domain.Entry{Trace: window.Trace, Fact: domain.DigestClosed{Rule: job.Rule, Count: window.Count}}, nil)
		closed := closedDigest{rule: rule, to: job.To, message: rule.compiled.RenderDigest(digest), story: eventStory{trace: window.Trace, buyers: buyers}}
		closed.first, _ = first.Fact.(domain.DigestGathered)
		return Next{}, h.releaseDigest(tx, closed)
	})
}

func readDigest(view View, window domain.DigestWindow, closed time.Time) (digest domain.Digest, buyers []string, err error) {
	digest = window.Digest(window.Opened, closed)
	for _, entry := range window.Lines {
		payload, err := view.Payload(entry)
		if errors.Is(err, domain.ErrErased) {
			continue
		}
		if err != nil {
			return digest, nil, err
		}
		digest.Lines, buyers = append(digest.Lines, *payload.Line), append(buyers, payload.Buyers...)
	}
	return digest, buyers, nil
}

// closedDigest is a digest that is ready to be sent.
type closedDigest struct {
	rule playRule
	// to is where the rule led when the window opened.
	to      []string
	first   domain.DigestGathered
	message domain.Message
	story   eventStory
}

// releaseDigest gives the held deliveries their message, and queues one for every other reader.
func (h *Hub) releaseDigest(tx Tx, digest closedDigest) error {
	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	to := h.readByPeople(shop, digest.rule.To)
	if len(to) == 0 {
		to = digest.to
	}
	served := map[string][]string{}
	for delivery, err := range deliveries(tx, DeliveryFilter{Statuses: []domain.DeliveryStatus{domain.Held}, Hold: domain.HoldDigest, Rule: digest.rule.ID}) {
		if err != nil {
			return err
		}
		payload, err := tx.Payload(delivery.Outbound)
		if errors.Is(err, domain.ErrErased) {
			step := stepOf(delivery, domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased})
			tx.Append(domain.Entry{Trace: delivery.Trace, Fact: domain.DeliverySkipped{DeliveryStep: step}}, nil)
			continue
		}
		if err != nil {
			return err
		}
		msg := *payload.Outbound
		msg.Message = digest.message
		delivery.Progress = shop.Admit(delivery.Destination, msg.Recipient, delivery.Urgent, tx.Now())
		if len(to) > 0 && !slices.Contains(to, delivery.Destination) {
			delivery.Progress = domain.Progress{Status: domain.Skipped, Fault: domain.FaultRemoved}
		}
		served[delivery.Destination] = append(served[delivery.Destination], msg.Recipient)
		released := domain.DeliveryReleased{DeliveryStep: stepOf(delivery, delivery.Progress)}
		delivery.Outbound = tx.Append(domain.Entry{Trace: delivery.Trace, Fact: released}, &domain.Payload{Outbound: &msg, Buyers: digest.story.buyers})
		h.dispatch(tx, shop, delivery, time.Time{})
	}

	var whole []plannedDelivery
	for _, id := range to {
		next := plannedDelivery{DeliverySpec: digestDeliverySpec(digest.rule.version(), id, digest.first, digest.rule.trigger.Urgent)}
		next.msg.Message = digest.message
		if len(served[id]) == 0 {
			whole = append(whole, next)
		} else if rest, left := withoutRecipients(shop, id, served[id]); left {
			h.queue(tx, rest, digest.story, next)
		}
	}
	return h.queueAll(tx, shop, digest.story, whole)
}

// withoutRecipients returns the shop as if a destination did not list some recipients, and whether it lists others.
func withoutRecipients(shop *domain.Shop, id string, recipients []string) (*domain.Shop, bool) {
	rest := shop.Clone()
	destination := rest.Destination(id)
	if destination == nil {
		return nil, false
	}
	destination.To = slices.DeleteFunc(slices.Clone(destination.To), func(recipient string) bool { return slices.Contains(recipients, recipient) })
	return &rest, len(destination.To) > 0
}

// digestAmount is what an event adds to a digest's totals. A test's money is not real.
func digestAmount(event domain.Event) *domain.Money {
	if event.Detail.Test {
		return nil
	}
	return event.Detail.Amount()
}

func digestLine(message domain.Message) domain.DigestLine {
	return domain.DigestLine{Title: message.Title, URL: message.Link.URL}
}
