package shops

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Validator finds the mistakes in a shop. It needs no store.
type Validator struct {
	Sources  sources.Types
	Channels deliver.Channels
	Rules    *rules.Compiler
}

// Types describes the sources and channels that a shop can have.
func (v Validator) Types() domain.Types {
	return domain.Types{Sources: domain.Describe(v.Sources), Destinations: domain.Describe(v.Channels)}
}

// Check finds every mistake in a shop that is about to be saved. Warnings do not keep it from being saved.
func (v Validator) Check(shop domain.Shop) (problems, warnings domain.Problems) {
	return v.CheckChange(domain.Shop{}, shop)
}

// CheckChange is Check for a shop that is stored. One that is over the limit of messages may be changed in any way that adds none.
func (v Validator) CheckChange(stored, next domain.Shop) (problems, warnings domain.Problems) {
	problems, warnings = v.checkParts(next)
	problems, warnings = v.explainUnbound(stored, next, problems, warnings)
	if len(problems) == 0 {
		warnings = append(warnings, v.samePlaces(stored, next)...)
	}
	if stored.ID == "" && v.Sources.InstallsAs(next.ID) {
		warnings.Add("shop", "edit.addon_id", next.ID)
	}
	if len(problems) > 0 || !deliver.MayNeedPlan(&next) {
		return problems, warnings
	}
	if event, messages := v.busiestEvent(&next); messages > domain.MaxMessagesPerEvent {
		if _, before := v.busiestEvent(&stored); messages > before {
			problems.Add("rules", "edit.too_many_messages",
				event, messages, domain.MaxMessagesPerEvent)
		}
	}
	return problems, warnings
}

func (v Validator) checkParts(shop domain.Shop) (problems, warnings domain.Problems) {
	problems = shop.CheckSize()
	if len(problems) > 0 {
		return problems, nil
	}
	problems = shop.Check()
	for i, source := range shop.Sources {
		problems.Nest(fmt.Sprintf("sources[%d]", i), v.Sources.Check(source))
	}
	for i, destination := range shop.Destinations {
		problems.Nest(fmt.Sprintf("destinations[%d]", i), v.Channels.Check(destination))
	}
	for i, rule := range shop.Rules {
		ruleProblems, ruleWarnings := v.checkRule(shop, rule)
		problems.Nest(fmt.Sprintf("rules[%d]", i), ruleProblems)
		warnings.Nest(fmt.Sprintf("rules[%d]", i), ruleWarnings)
	}
	return problems, warnings
}

// CheckRules is Check for trying rules out, which needs no working source or destination.
func (v Validator) CheckRules(shop domain.Shop) domain.Problems {
	problems, _ := v.checkParts(shop)
	return slices.DeleteFunc(problems, func(problem domain.Problem) bool {
		return strings.HasPrefix(problem.Path, "sources[") || strings.HasPrefix(problem.Path, "destinations[")
	})
}

func (v Validator) checkRule(shop domain.Shop, rule domain.Rule) (problems, warnings domain.Problems) {
	compiled, problems := v.Rules.Rulebook.Compile(rule, shop.Locale())
	for i, event := range rule.Events {
		sourceType, topic, native := event.Native()
		if !native {
			continue
		}
		path := fmt.Sprintf("events[%d]", i)
		if adapter, known := v.Sources[sourceType]; !known {
			problems.Add(path, "edit.unknown_source_type", sourceType, domain.Choices(sourceType, slices.Sorted(maps.Keys(v.Sources))))
		} else if err := adapter.CheckTopic(topic); err != nil {
			problems.AddError(path, err)
		}
	}
	if len(problems) > 0 || rule.Disabled {
		return problems, nil
	}

	trigger := compiled.Trigger()
	direct := domain.Trigger{Events: trigger.Events}
	if !slices.ContainsFunc(shop.Sources, func(source domain.Source) bool { return len(v.Sources.Needs(source, direct)) > 0 }) {
		warnings.Add("events", "edit.no_source", rule.ID)
	}
	for i, id := range rule.To {
		if v.Channels.IsMachine(&shop, id) && trigger.Events[0].Scheduled() && !trigger.Hears(domain.ListOrders) {
			warnings.Add(fmt.Sprintf("to[%d]", i), "edit.machine_destination", id)
		}
	}
	return nil, slices.Concat(warnings, v.unusedSettings(&shop, rule), v.unsupplied(shop, compiled))
}

// RuleWarnings says what would keep a valid rule, or a part of it, from having any effect.
func (v Validator) RuleWarnings(shop *domain.Shop, rule domain.Rule) domain.Problems {
	_, warnings := v.checkRule(*shop, rule)
	return warnings
}

// busiestEvent returns the event of which a shop's rules make the most messages.
func (v Validator) busiestEvent(shop *domain.Shop) (event domain.EventName, messages int) {
	counts, programs := map[domain.EventName]int{}, map[domain.EventName]map[string]bool{}
	machines := map[string]bool{}
	for _, destination := range shop.Destinations {
		machines[destination.ID] = v.Channels.Traits(destination).Machine
	}
	for _, rule := range v.Rules.Compile(shop).Rules {
		for _, heard := range rule.Trigger.Events {
			if programs[heard] == nil {
				programs[heard] = map[string]bool{}
			}
			for _, id := range rule.To {
				if !programs[heard][id] {
					counts[heard] += len(deliver.Recipients(shop, id))
				}
				programs[heard][id] = machines[id]
			}
			if counts[heard] > messages {
				event, messages = heard, counts[heard]
			}
		}
	}
	return event, messages
}
