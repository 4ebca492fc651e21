package shops

import (
	"slices"

	"notify/app/rules"
	"notify/domain"
)

// Serves reports whether some source of the shop has a ready rule's events, and anything of what its condition
// reads. It is true while the shop has no source yet.
func (v Validator) Serves(shop *domain.Shop, ready rules.GalleryRule) bool {
	var reads []string
	if compiled, problems := v.Rules.Rulebook.Compile(ready.Example(), shop.Locale()); len(problems) == 0 {
		usage := compiled.Usage()
		isParam := func(variable string) bool { return domain.IsWithin(variable, "params") }
		reads = slices.DeleteFunc(innermost(slices.Concat(usage.Condition, usage.Items)), isParam)
	}
	return len(shop.Sources) == 0 || slices.ContainsFunc(shop.Sources, func(source domain.Source) bool {
		if len(v.Sources.Needs(source, domain.Trigger{Events: ready.Events})) == 0 {
			return false
		}
		return len(reads) == 0 || slices.ContainsFunc(reads, v.Sources[source.Type].Describe().Supplies)
	})
}
