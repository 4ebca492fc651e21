package process

import (
	"slices"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// importAge is how old an order must be when it arrives to be an import and not news.
const importAge = 7 * domain.Day

// evaluatedEvent is an event with what each listening rule made of it.
type evaluatedEvent struct {
	domain.Event
	dedupKey  string
	decisions []rules.Decision
	// imported says that the order is too old to be news to the people of some rule.
	imported bool
	// marksOrder says that it is to show in its order's first messages.
	marksOrder bool
}

// circumstances are how an event came to be known.
type circumstances struct {
	input
	// heldBack, if set, are the verdicts of an earlier raising that was taken for part of an import.
	heldBack []domain.Verdict
	// overtaken marks a failed payment whose later success has been announced.
	overtaken bool
}

// evaluate makes an event of an occurrence, and has every rule that listens to it decide.
func (p Processor) evaluate(ids sources.Identifier, change *app.Change, in input, found findings, occurrence domain.Occurrence) (evaluatedEvent, error) {
	signal, entity := in.cmd.Signal, found.snapshot.Entity
	event := evaluatedEvent{Event: domain.Event{Name: occurrence.Name, Source: in.cmd.Source, Entity: entity, Order: found.order, At: occurrence.At}}
	// A source's own events arrive one way only, so the repeat key is enough for them.
	if occurrence.Name != signal.Native {
		event.dedupKey, event.Missing = occurrence.Once(in.cmd.Source, entity), sources.FaultOf(in.result.problem)
	}
	if found.detail != nil {
		event.Event = event.With(*found.detail)
	}
	c := circumstances{input: in}
	if signal.OnChange && signal.States(occurrence.Name) {
		// An order can be paid between its import and the first look at it. People were not told then.
		first, _, err := ids.Announced(occurrence, entity.Identity())
		if err != nil {
			return event, err
		}
		if first.Imported {
			event.dedupKey, c.heldBack = event.dedupKey+"/people", first.Verdicts
		}
	}
	if event.Name == domain.PaymentFailed {
		success, succeeded, err := ids.Announced(domain.Occurrence{Name: domain.PaymentRecorded}, entity.Identity())
		if err != nil {
			return event, err
		}
		c.overtaken = succeeded && !event.At.After(success.Occurred)
	}
	set := p.Rules.For(change.Shop)
	event.marksOrder = set.Edited[event.Source] && event.Name.MarksOrder()
	for _, rule := range set.Rules {
		heldBack := func(earlier domain.Verdict) bool { return earlier.Rule == rule.ID && earlier.Imported }
		if rule.Trigger.Hears(event.Name) && (c.heldBack == nil || slices.ContainsFunc(c.heldBack, heldBack)) {
			p.decide(change, rule, &event, c)
		}
	}
	return event, nil
}

// decide adds one rule's decision to the event.
func (p Processor) decide(change *app.Change, rule rules.Rule, event *evaluatedEvent, c circumstances) {
	if c.heldBack != nil {
		rule.To = p.Rules.Channels.ReadByPeople(change.Shop, rule.To)
	}
	if c.effort != nil {
		rule.Compiled = rule.Compiled.Within(c.effort)
	}
	// An order's earlier history is news only since it came into the shop.
	newsSince, imported := event.At, false
	if signal := c.cmd.Signal; signal.States(domain.OrderCreated) {
		newsSince = domain.Later(event.At, signal.At)
		imported = rule.ReadByPeople && c.isOldOrder(rule.State.Since)
	}
	if imported || c.overtaken {
		rule = p.Rules.ForPrograms(change.Shop, rule)
	}
	var made rules.Decision
	switch {
	case c.overtaken && (len(rule.To) == 0 || rule.Trigger.Wait > 0):
		made = rule.Decline(domain.Because("verdict.paid_since"))
	case c.cmd.Recovered && p.Sources.Predates(c.result.source, newsSince, rule.State.Since):
		made = rule.Decline(domain.Because("verdict.before_rule"))
	case rule.Trigger.Wait > 0:
		made = rules.Decision{Rule: rule, Verdict: domain.Verdict{RuleVersion: rule.Version(), Until: rule.Compiled.WaitEnds(event.Event, change.Now)}}
		made.Verdict.Result = domain.Waiting
	default:
		made = rule.Decide(event.Event)
	}
	if imported && made.Verdict.Result != domain.NotMatched {
		made.Verdict = importVerdict(made)
	}
	event.decisions, event.imported = append(event.decisions, made), event.imported || imported
}

// isOldOrder reports whether the order was placed before the given time, and long before its webhook came.
func (in input) isOldOrder(before time.Time) bool {
	if in.result.detail == nil || in.result.detail.Order == nil {
		return false
	}
	placed := in.result.detail.Order.CreatedAt
	return !placed.IsZero() && placed.Before(before) && in.cmd.Arrived.Sub(placed) > importAge
}
