package shops

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"notify/app/rules"
	"notify/domain"
)

// RestoreRule saves an earlier version of a rule as its newest. The rule keeps its name, and stays on or off.
// The first warning, if its path is "to", says what was done about destinations that have been removed since.
func (ed Editor) RestoreRule(ctx context.Context, e Editing, ruleID string, version int) (Edited, error) {
	view := ed.Configurer.Store.View(ctx, e.Shop)
	past, err := rules.Stored(view, domain.RuleVersion{Rule: ruleID, Version: version})
	if past == nil || version == 0 {
		return Edited{}, cmp.Or(err, domain.Fail(domain.NotFound, "edit.no_version", ruleID, version))
	}
	last, err := rules.Stored(view, domain.RuleVersion{Rule: ruleID})
	if err != nil {
		return Edited{}, err
	}
	var note domain.Reason
	edited, err := ed.RuleParts().save(ctx, e, ruleID, func(shop *domain.Shop) (restored domain.Rule) {
		restored, note = Restored(shop, *past, last)
		return restored
	})
	if err == nil && !note.IsZero() {
		edited.Warnings = slices.Insert(edited.Warnings, 0, domain.Problem{Path: "to", Reason: note})
	}
	return edited, err
}

// Restored returns what restoring a past version would save, and a note if it names a removed destination.
// last, which may be nil, is the version that a removed rule ended with.
func Restored(shop *domain.Shop, past domain.Rule, last *domain.Rule) (domain.Rule, domain.Reason) {
	latest := cmp.Or(shop.Rule(past.ID), last, &past)
	restored := past
	restored.Name, restored.Disabled = latest.Name, latest.Disabled

	exists := func(id string) bool { return shop.Destination(id) != nil }
	gone := func(id string) bool { return !exists(id) }
	removed := strings.Join(slices.DeleteFunc(slices.Clone(past.To), exists), ", ")
	restored.To = slices.DeleteFunc(slices.Clone(past.To), gone)
	switch latestTo := slices.DeleteFunc(slices.Clone(latest.To), gone); {
	case removed == "":
		return restored, domain.Reason{}
	case len(restored.To) > 0:
		return restored, domain.Because("restore.fewer", removed)
	case len(latestTo) > 0:
		restored.To = latestTo
		return restored, domain.Because("restore.elsewhere", removed, strings.Join(latestTo, ", "))
	case len(shop.Destinations) == 0:
		return restored, domain.Because("restore.nowhere", removed)
	}
	// A rule needs a destination, but must not send to one that nobody chose for it.
	restored.To, restored.Disabled = []string{shop.Destinations[0].ID}, true
	return restored, domain.Because("restore.off", removed)
}
