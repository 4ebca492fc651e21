package app

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"notify/domain"
)

// Check finds every mistake in a shop that is about to be saved. Warnings do not keep it from being saved.
func (a Adapters) Check(shop domain.Shop) (problems, warnings domain.Problems) {
	return a.CheckChange(domain.Shop{}, shop)
}

// CheckChange is Check for a shop that is stored. One that is over the limit of messages may be changed in any way that adds none.
func (a Adapters) CheckChange(stored, next domain.Shop) (problems, warnings domain.Problems) {
	if problems, warnings = a.checkParts(next); len(problems) > 0 || !mayPlan(&next) {
		return problems, warnings
	}
	if event, messages := a.busiestEvent(&next); messages > domain.MaxMessagesPerEvent {
		if _, before := a.busiestEvent(&stored); messages > before {
			problems.Add("rules", "one %s could make %d messages, and the limit is %d; use fewer rules, destinations or recipients for it",
				event, messages, domain.MaxMessagesPerEvent)
		}
	}
	return problems, warnings
}

func (a Adapters) checkParts(shop domain.Shop) (problems, warnings domain.Problems) {
	if problems = shop.CheckSize(); len(problems) > 0 {
		return problems, nil
	}
	problems = shop.Check()
	for i, source := range shop.Sources {
		problems.Nest(fmt.Sprintf("sources[%d]", i), a.Sources.Check(source))
	}
	for i, destination := range shop.Destinations {
		problems.Nest(fmt.Sprintf("destinations[%d]", i), a.Channels.Check(destination))
	}
	for i, rule := range shop.Rules {
		ruleProblems, ruleWarnings := a.checkRule(shop, rule)
		problems.Nest(fmt.Sprintf("rules[%d]", i), ruleProblems)
		warnings.Nest(fmt.Sprintf("rules[%d]", i), ruleWarnings)
	}
	return problems, warnings
}

// CheckRules is Check for trying rules out, which needs no working source or destination.
func (a Adapters) CheckRules(shop domain.Shop) domain.Problems {
	problems, _ := a.checkParts(shop)
	return slices.DeleteFunc(problems, func(problem domain.Problem) bool {
		return strings.HasPrefix(problem.Path, "sources[") || strings.HasPrefix(problem.Path, "destinations[")
	})
}

// CheckAgainstStored is Check for a file that may leave out secrets that are stored.
func (h *Hub) CheckAgainstStored(ctx context.Context, wanted domain.Shop) (problems, warnings domain.Problems, err error) {
	stored, err := shopOrNone(h.store.View(ctx, wanted.ID))
	if err != nil {
		return nil, nil, err
	}
	problems, warnings = h.CheckChange(stored, stored.Reconfigured(wanted, h.now()))
	return problems, warnings, nil
}

func (a Adapters) checkRule(shop domain.Shop, rule domain.Rule) (problems, warnings domain.Problems) {
	compiled, problems := a.Rules.Compile(rule, shop.Locale())
	for i, event := range rule.Events {
		sourceType, topic, native := event.Native()
		if !native {
			continue
		}
		path := fmt.Sprintf("events[%d]", i)
		if adapter, known := a.Sources[sourceType]; !known {
			problems.Add(path, "unknown type of source %.40q%s", sourceType, domain.Choices(sourceType, slices.Sorted(maps.Keys(a.Sources))))
		} else if err := adapter.CheckTopic(topic); err != nil {
			problems.Add(path, "%v", err)
		}
	}
	if len(problems) > 0 || rule.Disabled {
		return problems, nil
	}

	trigger := compiled.Trigger()
	direct := domain.Trigger{Events: trigger.Events}
	if !slices.ContainsFunc(shop.Sources, func(source domain.Source) bool { return len(a.needs(source, direct)) > 0 }) {
		warnings.Add("events", "no source of this shop can fire rule %s, so it will send nothing", rule.ID)
	}
	for i, id := range rule.To {
		if a.isMachine(&shop, id) && trigger.Events[0].Scheduled() {
			warnings.Add(fmt.Sprintf("to[%d]", i), "%s is read by a program and gets no summaries or alarms", id)
		}
	}
	return nil, warnings
}

func (a Adapters) traits(destination domain.Destination) Traits {
	channel, known := a.Channels[destination.Type]
	if !known {
		return Traits{Parallel: 1}
	}
	return channel.Traits(destination)
}

// RuleWarnings says what would keep a valid rule from ever sending.
func (a Adapters) RuleWarnings(shop *domain.Shop, rule domain.Rule) domain.Problems {
	_, warnings := a.checkRule(*shop, rule)
	return warnings
}
