package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"notify/adapters/rulebook/condition"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/app/rules"
	"notify/domain"
)

// Usage checks the rule's texts once more, with types that report their use. They have
// compiled before, so there is no error. The built-in messages are left out: only a part's shows a street, and none a phone or count.
func (r *compiledRule) Usage() rules.Usage {
	schema := r.ready.schema(r.trigger.Events)
	var when, items, own, inherited value.Trace
	if r.condition != nil {
		_, _ = condition.Compile(r.rule.When, r.ready.schema(domain.Judged(r.trigger.Events)).Followed(&when))
	}
	r.traceItems(&items)
	traceMessage(r.rule.Message, schema, &own)
	if r.ready != nil {
		traceMessage(unsetParts(r.rule.Message, r.ready.source(r.locale.Language)), schema, &inherited)
	}
	all := slices.Concat(when.Named, items.Named, own.Named, own.Lost, inherited.Named, inherited.Lost)
	if r.shipsPart(all) {
		all = append(all, streetVariable)
	}
	return rules.Usage{Condition: distinct(when.Named), Items: distinct(items.Named), Message: distinct(own.Named), All: distinct(all)}
}

// traceMessage keeps of the variables that were lost sight of those whose last name
// the message spells, since a part is read only by a name that is written out.
func traceMessage(message domain.MessageTemplate, schema variables.Schema, trace *value.Trace) {
	_, _ = compileLayout(message, schema.Followed(trace))
	text := fmt.Sprint(message)
	trace.Lost = slices.DeleteFunc(distinct(trace.Lost), func(variable string) bool {
		return !strings.Contains(text, variable[strings.LastIndexByte(variable, '.')+1:])
	})
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
