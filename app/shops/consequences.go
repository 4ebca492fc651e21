package shops

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// Consequence is something that a change of configuration stops or erases.
type Consequence struct {
	// Of is the change that causes it.
	Of     domain.Change
	Reason domain.Reason
}

// PayloadCounter tells what is still stored in full.
type PayloadCounter interface {
	// PayloadsBefore counts, by type, the entries from before a time whose payloads are not erased.
	PayloadsBefore(ctx context.Context, shopID string, until time.Time) (map[domain.EntryType]int, error)
}

// Forecaster says what a change of configuration would stop or erase.
type Forecaster struct {
	Store     app.Store
	Payloads  PayloadCounter
	Validator Validator
	// Retention is the operator's period, for a shop that sets none. Zero is for ever.
	Retention time.Duration
}

// Consequences compares a stored shop with a changed Clone of it, and changes nothing.
// It reads all of the shop's waiting work, so it is for a person who is about to confirm.
func (f Forecaster) Consequences(ctx context.Context, current *domain.Shop, next domain.Shop) ([]Consequence, error) {
	if current.ID == "" {
		return nil, nil
	}
	view := f.Store.View(ctx, current.ID)
	c := comparison{Forecaster: f, view: view, current: current, next: &next, work: lazyWork(view)}
	var all []Consequence
	for _, change := range current.ChangesTo(next) {
		if change.Action == domain.Added {
			continue
		}
		var found reasons
		var err error
		switch change.Part {
		case domain.PartShop:
			err = cmp.Or(c.ofOwners(&found), c.ofRetention(ctx, &found))
		case domain.PartSource:
			err = c.ofSource(&found, *current.Source(change.ID))
		case domain.PartDestination:
			err = c.ofDestination(&found, *current.Destination(change.ID))
		case domain.PartRule:
			err = c.ofRule(&found, *current.Rule(change.ID))
		}
		if err != nil {
			return nil, err
		}
		for _, reason := range found {
			all = append(all, Consequence{Of: change, Reason: reason})
		}
	}
	return all, nil
}

// comparison is one shop before and after a change.
type comparison struct {
	Forecaster
	view          app.View
	current, next *domain.Shop
	work          func() (waitingWork, error)
}

type reasons []domain.Reason

func (r *reasons) add(code string, args ...any) { *r = append(*r, domain.Because(code, args...)) }

// addIf keeps a reason that is about some things only if there are any.
func (r *reasons) addIf(count int, reason domain.Reason) {
	if count > 0 {
		*r = append(*r, reason)
	}
}

func (c comparison) ofOwners(found *reasons) error {
	for _, owner := range c.current.Owners {
		if !slices.ContainsFunc(c.next.Owners, func(kept string) bool { return domain.NormalEmail(kept) == owner }) {
			found.add("consequence.owner", owner)
			if err := c.ofTokens(found, func(token domain.Credential) bool { return token.Email == owner }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c comparison) ofTokens(found *reasons, ends func(domain.Credential) bool) error {
	tokens, err := c.view.Credentials(domain.CredentialToken)
	var names []string
	for _, token := range tokens {
		if ends(token) {
			names = append(names, token.Name)
		}
	}
	found.addIf(len(names), domain.Because("consequence.tokens", strings.Join(names, ", ")))
	return err
}

func (c comparison) ofRetention(ctx context.Context, found *reasons) error {
	before, after := cmp.Or(c.current.Retention, c.Retention), cmp.Or(c.next.Retention, c.Retention)
	if after == 0 || before != 0 && after >= before {
		return nil
	}
	expired := c.Store.Now().Add(-after)
	stored, err := c.Payloads.PayloadsBefore(ctx, c.current.ID, expired)
	if err != nil {
		return err
	}
	count := func(facts ...domain.Fact) (sum int) {
		for _, entryType := range domain.TypesOf(facts...) {
			sum += stored[entryType]
		}
		return sum
	}
	webhooks, details := count(domain.WebhookReceived{}, domain.WebhookRecovered{}), count(domain.DetailFetched{}, domain.DetailRead{})
	messages, since := count(domain.DeliveryQueued{}), expired.In(c.next.Zone()).Format("2006-01-02 15:04")
	if webhooks+details+messages == 0 {
		found.add("consequence.retention_later")
		return nil
	}
	found.add("consequence.retention", since, webhooks, details, messages)
	failed := 0
	for delivery, err := range app.Deliveries(c.view, app.DeliveryFilter{Page: app.Page{Until: expired}, Statuses: []domain.DeliveryStatus{domain.DeadLetter}}) {
		if err != nil {
			return err
		}
		if before == 0 || delivery.CreatedAt.After(c.Store.Now().Add(-before)) {
			failed++
		}
	}
	found.addIf(failed, domain.Because("consequence.retention_failed", failed))
	return nil
}

func (c comparison) ofSource(found *reasons, source domain.Source) error {
	after := c.next.Source(source.ID)
	gone := after == nil || after.Type != source.Type
	if !gone && (source.Disabled || !after.Disabled) {
		return nil
	}
	work, err := c.work()
	if err != nil {
		return err
	}
	if !source.Disabled {
		found.add("consequence.source", source.ID)
		starved := c.starvedRules(source)
		found.addIf(len(starved), domain.Because("consequence.source_rules", ruleNames(starved)))
	}
	reminders := work.remindersOfSource[source.ID]
	found.addIf(reminders, domain.Because("consequence.source_reminders", reminders))
	if !gone {
		return nil
	}
	found.addIf(work.signals[source.ID], domain.Because("consequence.source_fetches", work.signals[source.ID]))
	switch {
	case c.Validator.Sources.HasAPI(source):
		found.add("consequence.source_registered", source.ID)
	case after == nil:
		found.add("consequence.source_address", source.ID)
	}
	if source.State.InstallStatus == "" {
		return nil
	}
	found.add("consequence.source_administrators")
	return c.ofTokens(found, func(token domain.Credential) bool { return token.CameThrough(*c.current, source.ID) })
}

// starvedRules lists the rules that get their events from a source, and will get them from no other.
func (c comparison) starvedRules(source domain.Source) (ids []string) {
	for _, rule := range c.Validator.Rules.For(c.current).Rules {
		feeds := func(from domain.Source) bool {
			return !from.Disabled && len(c.Validator.Sources.Needs(from, domain.Trigger{Events: rule.Trigger.Events})) > 0
		}
		if c.next.Rule(rule.ID) != nil && feeds(source) && !slices.ContainsFunc(c.next.Sources, feeds) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

func (c comparison) ofDestination(found *reasons, to domain.Destination) error {
	after, channels := c.next.Destination(to.ID), c.Validator.Channels
	// A message is written for people or for a program, and for one address or for none.
	gone := after == nil || channels.Traits(*after).Machine != channels.Traits(to).Machine || (len(after.To) == 0) != (len(to.To) == 0)
	if !gone && (to.Disabled || !after.Disabled) {
		return c.ofRecipients(found, to, *after)
	}
	if after == nil || after.Disabled && !to.Disabled {
		var naming, gathering []string
		for _, rule := range c.current.Rules {
			if !rule.SendsTo(to.ID) {
				continue
			}
			window, err := c.view.Digest(rule.ID)
			if err != nil {
				return err
			}
			naming = append(naming, rule.ID)
			if window.Count > 0 && !channels.Traits(to).Machine {
				gathering = append(gathering, rule.ID)
			}
		}
		found.addIf(len(naming), domain.Because("consequence.destination_rules", to.ID, ruleNames(naming)))
		found.addIf(len(gathering), domain.Because("consequence.destination_digests", to.ID, ruleNames(gathering)))
	}
	owed, err := deliver.CountOwed(c.view, to.ID, nil)
	found.addIf(owed.Held, domain.Because("consequence.destination_held", owed.Held, to.ID))
	found.addIf(owed.Waiting, domain.Because("consequence.destination_waiting", owed.Waiting, to.ID))
	if gone {
		found.addIf(owed.Failed, domain.Because("consequence.destination_failed", owed.Failed, to.ID))
	}
	return err
}

func (c comparison) ofRecipients(found *reasons, to, after domain.Destination) error {
	dropped := slices.DeleteFunc(slices.Clone(to.To), func(recipient string) bool {
		return slices.ContainsFunc(after.To, func(kept string) bool { return domain.NormalEmail(kept) == domain.NormalEmail(recipient) })
	})
	if len(dropped) == 0 {
		return nil
	}
	found.add("consequence.recipients", to.ID, strings.Join(dropped, ", "))
	owed, err := deliver.CountOwed(c.view, to.ID, deliver.AddressedTo(c.Store, dropped))
	found.addIf(owed.Total(), domain.Because("consequence.recipients_owed", owed.Total()))
	return err
}

func (c comparison) ofRule(found *reasons, rule domain.Rule) error {
	if after := c.next.Rule(rule.ID); after != nil && (rule.Disabled || !after.Disabled) {
		return nil
	}
	work, err := c.work()
	if err != nil {
		return err
	}
	window, err := c.view.Digest(rule.ID)
	name, reminders := ruleNames([]string{rule.ID}), work.remindersOfRule[rule.ID]
	found.addIf(reminders, domain.Because("consequence.rule_reminders", reminders, name))
	reachable := func(id string) bool {
		to := c.next.Destination(id)
		return to != nil && !to.Disabled && !c.Validator.Channels.Traits(*to).Machine
	}
	if slices.ContainsFunc(rule.To, reachable) {
		found.addIf(window.Count, domain.Because("consequence.rule_digest", window.Count, name))
	}
	return err
}

func ruleNames(ids []string) domain.Reason {
	names := make([]domain.Reason, len(ids))
	for i, id := range ids {
		names[i] = domain.Because("consequence.rule_name", id)
	}
	return domain.Join(", ", names...)
}
