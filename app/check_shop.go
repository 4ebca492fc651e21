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
		problems.Nest(fmt.Sprintf("sources[%d]", i), a.checkSource(source))
	}
	for i, destination := range shop.Destinations {
		problems.Nest(fmt.Sprintf("destinations[%d]", i), a.checkDestination(destination))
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

func (a Adapters) checkSource(source domain.Source) domain.Problems {
	adapter, known := a.Sources[source.Type]
	if !known {
		return unknownType(source.Type, slices.Sorted(maps.Keys(a.Sources)))
	}
	return withForeignKeys(adapter.Check(source), source.Type, adapter.Settings(), map[string]bool{
		"private_token": source.PrivateToken != "", "secret": source.Secret != "", "domain": source.Domain != "",
		"precision": len(source.Precision) > 0,
	})
}

func (a Adapters) checkDestination(destination domain.Destination) domain.Problems {
	channel, known := a.Channels[destination.Type]
	if !known {
		return unknownType(destination.Type, slices.Sorted(maps.Keys(a.Channels)))
	}
	return withForeignKeys(channel.Check(destination), destination.Type, channel.Settings(), map[string]bool{
		"url": destination.URL != "", "secret": destination.Secret != "", "signing": destination.Signing != "", "to": len(destination.To) > 0,
	})
}

func unknownType(typed string, known []string) domain.Problems {
	var problems domain.Problems
	if typed == "" {
		problems.Add("type", "a type is required%s", domain.Choices("", known))
	} else {
		problems.Add("type", "unknown type %.40q%s", typed, domain.Choices(typed, known))
	}
	return problems
}

// withForeignKeys adds a problem for each key that is set and belongs to another type.
func withForeignKeys(problems domain.Problems, typeName string, settings []Setting, set map[string]bool) domain.Problems {
	for _, key := range slices.Sorted(maps.Keys(set)) {
		taken := slices.ContainsFunc(settings, func(setting Setting) bool { return setting.Key == key })
		reported := slices.ContainsFunc(problems, func(problem domain.Problem) bool { return problem.Path == key })
		if set[key] && !taken && !reported {
			problems.Add(key, "the type %s takes no `%s`; remove it", typeName, key)
		}
	}
	return problems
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
