package rules

import (
	"slices"

	"notify/domain"
)

// standIn finds the most that still compiles of a broken rule.
func (c *Compiler) standIn(shop *domain.Shop, rule domain.Rule, otherwise func() []domain.EventName) CompiledRule {
	compile := func(plain domain.Rule) CompiledRule {
		plain.ID, plain.Urgent = rule.ID, rule.Urgent
		compiled, _ := c.Rulebook.Compile(plain, shop.Locale())
		return compiled
	}
	named := rule.Events
	for _, ready := range c.Rulebook.Gallery(shop.Language) {
		if ready.ID == rule.Template && len(named) == 0 {
			named = ready.Events
		}
	}
	var events []domain.EventName
	for _, event := range named {
		if !event.Scheduled() && compile(domain.Rule{Events: []domain.EventName{event}}) != nil {
			events = append(events, event)
		}
	}
	candidates := []domain.Rule{{Events: events}}
	if len(named) > 0 && named[0].Scheduled() {
		clock := named[:1]
		candidates = append(candidates,
			domain.Rule{Events: clock, Template: rule.Template, Params: rule.Params},
			domain.Rule{Events: clock, At: rule.At, Days: rule.Days, Silence: rule.Silence},
			domain.Rule{Events: clock},
			domain.Rule{Events: clock, Silence: domain.Day},
		)
		if rule.At != nil || rule.Silence != 0 {
			candidates = slices.Delete(candidates, 1, 2)
		}
	}
	for _, candidate := range append(candidates, domain.Rule{Events: otherwise()}) {
		if compiled := compile(candidate); compiled != nil {
			return compiled
		}
	}
	return compile(domain.Rule{Events: []domain.EventName{domain.EveryEvent}})
}

// unexplainedEvents guesses what a rule listened to whose template or events are no longer known: those
// that a source is followed for and that no valid rule needs, and new orders, which must never be missed.
func (c *Compiler) unexplainedEvents(shop *domain.Shop) []domain.EventName {
	var valid []Rule
	for _, rule := range shop.Rules {
		if compiled, problems := c.Rulebook.Compile(rule, shop.Locale()); len(problems) == 0 && !rule.Disabled {
			valid = append(valid, Rule{Rule: rule, Trigger: compiled.Trigger()})
		}
	}
	events := []domain.EventName{domain.OrderCreated}
	for _, source := range shop.Sources {
		for event := range source.State.Since {
			explains := func(rule Rule) bool {
				return slices.Contains(c.Sources.Needs(source, rule.Trigger), event) ||
					c.edited(shop, source, rule.Trigger, rule.To) && slices.Contains(c.editNeeds(source), event)
			}
			if !slices.ContainsFunc(valid, explains) {
				events = append(events, event)
			}
		}
	}
	slices.Sort(events)
	return slices.Compact(events)
}
