package rules

import (
	"slices"
	"strings"
	"sync"
	"time"

	"notify/domain"
)

// Set is one version of a shop's enabled rules, compiled.
type Set struct {
	Rules []Rule
	// Needs lists, for each source, the events that some rule depends on.
	Needs map[string][]domain.EventName
	// Edited has the sources whose orders' first messages are kept up to date at some destination.
	Edited map[string]bool

	created time.Time
	version int

	findUsed sync.Once
	used     map[string]bool
}

// Uses reports whether some rule's condition or message may read a variable.
func (s *Set) Uses(variable string) bool {
	s.findUsed.Do(func() {
		s.used = map[string]bool{}
		for _, rule := range s.Rules {
			for _, name := range rule.Compiled.Usage().All {
				// A list's message reaches each order's variables under another name.
				s.used[strings.Replace(name, "list.orders[]", "order", 1)] = true
			}
		}
	})
	return s.used[variable]
}

// Rule returns the enabled rule with the given id.
func (s *Set) Rule(id string) (Rule, bool) {
	for _, rule := range s.Rules {
		if rule.ID == id {
			return rule, true
		}
	}
	return Rule{}, false
}

// DestinationsOf lists the destinations of the rules that listen to any of the events.
func (s *Set) DestinationsOf(events []domain.EventName) []string {
	var ids []string
	for _, rule := range s.Rules {
		if slices.ContainsFunc(events, rule.Trigger.Hears) {
			ids = append(ids, rule.To...)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Rule is an owner's rule, compiled.
type Rule struct {
	domain.Rule
	Compiled CompiledRule
	Trigger  domain.Trigger
	// ReadByPeople is false if every destination takes data, so that no message needs writing.
	ReadByPeople bool
	// Problems are those of a stored rule that this release cannot compile. Its events are announced unevaluated.
	Problems domain.Problems
}

// Broken reports whether the rule has Problems.
func (r Rule) Broken() bool { return len(r.Problems) > 0 }

// Scheduled reports whether the clock raises the rule's event.
func (r Rule) Scheduled() bool { return r.Trigger.Events[0].Scheduled() }

// Version names the rule as it is.
func (r Rule) Version() domain.RuleVersion {
	return domain.RuleVersion{Rule: r.ID, Version: r.State.Version}
}

// Evaluate tests the rule's condition.
func (r Rule) Evaluate(event domain.Event) domain.Evaluation {
	if _, withholds := r.Compiled.(withholding); r.Broken() && !withholds {
		return domain.Evaluation{Result: domain.Unevaluated, Why: domain.Because("verdict.invalid_rule")}
	}
	return r.Compiled.Evaluate(event)
}

// Decision is what a rule makes of an event.
type Decision struct {
	Rule    Rule
	Verdict domain.Verdict
	// Message is set if the verdict sends one to people.
	Message domain.Message
}

// Decide evaluates an event and writes its message.
func (r Rule) Decide(event domain.Event) Decision {
	made := Decision{Rule: r, Verdict: domain.Verdict{RuleVersion: r.Version(), Evaluation: r.Evaluate(event)}}
	if made.Verdict.Result.Sends() && r.ReadByPeople {
		made.Message, made.Verdict.Fallback = r.Compiled.Render(event, made.Verdict.Result)
	}
	return made
}

// Decline decides against an event for a reason other than the condition.
func (r Rule) Decline(why domain.Reason) Decision {
	evaluation := domain.Evaluation{Result: domain.NotMatched, Why: why}
	return Decision{Rule: r, Verdict: domain.Verdict{RuleVersion: r.Version(), Evaluation: evaluation}}
}
