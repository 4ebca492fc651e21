package shops

import (
	"slices"
	"strings"
	"time"

	"notify/app/rules"
	"notify/domain"
)

// GapCause says why a backtest could not judge an event.
type GapCause string

// The causes of a gap.
const (
	// GapDetail is for a detail that was not fetched, or has been erased.
	GapDetail GapCause = "detail"
	// GapWait is for an entity of which the log does not say what it was like after the rule's wait.
	GapWait GapCause = "wait"
	// GapVariables is for a detail that was stored without something that the condition reads.
	GapVariables GapCause = "variables"
	// GapCondition is for a condition that failed, as it would have at the time.
	GapCondition GapCause = "condition"
	// GapOrders is for a summary or a silence in a time whose orders were not all followed.
	GapOrders GapCause = "orders"
	// GapList is for a list, since it is not kept which orders were open at a past moment.
	GapList GapCause = "list"
)

// Gap counts the events that a backtest could not judge for one cause.
type Gap struct {
	Cause  GapCause `json:"cause"`
	Events int      `json:"events"`
	// Variables is set for GapVariables.
	Variables []string `json:"variables,omitempty"`
}

// Reason words the gap, without its count.
func (g Gap) Reason() domain.Reason {
	if g.Cause != GapVariables {
		return domain.Because("gap." + string(g.Cause))
	}
	var names []domain.Reason
	for _, variable := range g.Variables {
		names = append(names, domain.Because("variable.name", variable))
	}
	return domain.Because("gap.variables", domain.Join(", ", names...))
}

func (r *RuleBacktest) addGap(gap Gap) {
	r.Unevaluated++
	i := slices.IndexFunc(r.Gaps, func(other Gap) bool { return other.Cause == gap.Cause })
	if i < 0 {
		i, r.Gaps = len(r.Gaps), append(r.Gaps, Gap{Cause: gap.Cause})
	}
	r.Gaps[i].Events++
	r.Gaps[i].Variables = slices.Compact(slices.Sorted(slices.Values(append(r.Gaps[i].Variables, gap.Variables...))))
}

// triedRule is a rule with the variables that decide whether it fires.
type triedRule struct {
	rules.Rule
	reads []string
}

func newTriedRule(rule rules.Rule) *triedRule {
	usage := rule.Compiled.Usage()
	return &triedRule{Rule: rule, reads: innermost(slices.Concat(usage.Condition, usage.Items))}
}

// readsOfOrder reports whether the rule reads any of these parts of an order.
func (r *triedRule) readsOfOrder(parts ...string) bool {
	return slices.ContainsFunc(r.reads, func(variable string) bool { return isOfOrder(variable, parts) })
}

func isOfOrder(variable string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return domain.IsWithin(variable, "order."+part) })
}

// outcome is what a rule would have made of a past event. The gap is set if that is Unevaluated.
type outcome struct {
	event  domain.Event
	result domain.Result
	gap    Gap
}

func unjudged(event domain.Event, cause GapCause, variables ...string) outcome {
	return outcome{event: event, result: domain.Unevaluated, gap: Gap{Cause: cause, Variables: variables}}
}

// judge evaluates an event, unless what the log has of it would give another result than the event itself.
func (p history) judge(rule *triedRule, event domain.Event) outcome {
	if lost := p.unstored(rule, event); len(lost) > 0 {
		return unjudged(event, GapVariables, lost...)
	}
	switch result := rule.Evaluate(event).Result; {
	case result == domain.Matched || result == domain.NotMatched:
		return outcome{event: event, result: result}
	case event.Missing != "":
		return unjudged(event, GapDetail)
	}
	return unjudged(event, GapCondition)
}

// judgeScheduled is judge for an event of the clock, which is only as true as the orders behind it.
func (p history) judgeScheduled(rule *triedRule, event domain.Event) outcome {
	summary := event.Detail.Summary
	switch {
	case event.Name == domain.ListOrders:
		return unjudged(event, GapList)
	case event.Name == domain.NoOrders && len(p.unfollowed(rule.Trigger, event.At.Add(-rule.Trigger.Silence))) > 0:
		return unjudged(event, GapOrders)
	case summary != nil && len(rule.reads) > 0 && (summary.Unseen || !summary.CountedSince.IsZero() || len(summary.UnheardSources) > 0):
		return unjudged(event, GapOrders)
	}
	return p.judge(rule, event)
}

// firstReleaseOrder are the parts of an order that the first release stored, or that follow from those.
var firstReleaseOrder = []string{
	"id", "number", "total", "outstanding", "currency", "status", "previous_status", "paid", "cancelled", "note", "more_items",
	"customer.name", "customer.company", "customer.email", "items[].name", "items[].sku", "items[].quantity", "items[].total",
	"payment_method", "shipping_method", "created_at", "admin_url",
}

// unstored lists the variables that the rule reads, and that the source had but the log may not have kept.
func (p history) unstored(rule *triedRule, event domain.Event) (lost []string) {
	source := p.shop.Source(event.Source)
	if source == nil || event.Missing != "" || len(rule.reads) == 0 {
		return nil
	}
	var contacts []string
	event.Detail.DropUnusedContacts(func(variable string) bool {
		contacts = append(contacts, variable)
		return true
	})
	order, fetched := event.Detail.Order, p.sources.HasAPI(*source)
	early := order != nil && order.TotalWithoutTax == nil && order.ItemsTotal == nil && order.BillingAddress == nil && order.ShippingAddress == nil &&
		p.sources.Supplies(*source, "order.total_without_tax")
	for _, variable := range rule.reads {
		isContact := strings.HasSuffix(variable, ".phone") || strings.HasSuffix(variable, ".street")
		dropped := fetched && isContact && !slices.Contains(contacts, variable)
		uncounted := order != nil && variable == domain.OrderCountVariable && order.Customer.OrderCount == 0
		newer := early && variable != "order.items" && !isOfOrder(variable, firstReleaseOrder)
		if (dropped || uncounted || newer) && domain.IsWithin(variable, string(event.Name.Kind())) && p.sources.Supplies(*source, variable) {
			lost = append(lost, variable)
		}
	}
	return lost
}

// unfollowed lists what a rule needs of a source that sends only what it was asked for, and has not been asked for since then.
func (p history) unfollowed(trigger domain.Trigger, since time.Time) []domain.EventName {
	var events []domain.EventName
	for _, source := range p.shop.Sources {
		events = append(events, slices.DeleteFunc(p.sources.Needs(source, trigger), func(event domain.EventName) bool {
			return p.follows(source, event, since)
		})...)
	}
	slices.Sort(events)
	return slices.Compact(events)
}

// follows reports whether each such event since a time is in the log. A source without an API sends all that it has while it is on.
func (p history) follows(source domain.Source, event domain.EventName, since time.Time) bool {
	if !p.sources.HasAPI(source) {
		event = domain.OrderCreated // its watermark dates from when the source was added or switched on
	}
	return source.State.Since.Covers(event, since)
}
