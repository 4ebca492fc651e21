package shops

import (
	"slices"

	"notify/app/rules"
	"notify/domain"
)

// unsupplied warns of each source that fires a rule but cannot supply some of its variables.
func (v Validator) unsupplied(shop domain.Shop, rule rules.CompiledRule) (warnings domain.Problems) {
	usage := rule.Usage()
	for _, source := range shop.Sources {
		if source.Disabled {
			continue
		}
		yields := v.Sources.Yields(source)
		lacks := func(variable string) bool {
			return !v.Sources.Supplies(source, variable) && slices.ContainsFunc(domain.Judged(rule.Trigger().Events), func(event domain.EventName) bool {
				return domain.IsWithin(variable, string(event.Kind())) && slices.Contains(yields, event)
			})
		}
		var lacked []domain.Reason
		path := "message"
		for _, variable := range innermost(slices.Concat(usage.Condition, usage.Items, usage.Message)) {
			if !lacks(variable) {
				continue
			}
			lacked = append(lacked, domain.Because("variable.name", variable))
			if slices.Contains(usage.Condition, variable) {
				path = "when"
			} else if slices.Contains(usage.Items, variable) {
				path = "items"
			}
		}
		if len(lacked) > 0 {
			warnings.Add(path, "variable.not_supplied", source.ID, domain.Join(", ", lacked...))
		}
	}
	return warnings
}

// innermost leaves out repeats, and the groups and lists of which a part is there.
func innermost(variables []string) []string {
	all := slices.Compact(slices.Sorted(slices.Values(variables)))
	return slices.DeleteFunc(slices.Clone(all), func(whole string) bool {
		return slices.ContainsFunc(all, func(part string) bool { return part != whole && domain.IsWithin(part, whole) })
	})
}
