package console

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"notify/app"
	"notify/app/shops"
	"notify/domain"
)

type historyPage struct {
	URL, Revision string
	Exists        bool
	Versions      []versionRow
	Older         string
}

type versionRow struct {
	Version         int
	What, Who, When string
	// Note says what restoring it does about removed destinations.
	Note                string
	Settings            []versionSetting
	Current, Restorable bool
}

type versionSetting struct {
	Label, Value string
	Changed      bool
}

func showRuleHistory(r *request) error {
	const pageSize = 20
	history, err := r.use.Log.RuleHistory(r.ctx, r.Shop.ID, r.id(), app.Page{Before: entryID(r.form.Get("before")), Limit: pageSize})
	if err != nil {
		return err
	}
	current := r.Shop.Rule(r.id())
	if len(history.Items) == 0 && current == nil {
		return errNotFound
	}
	shown := historyPage{URL: r.Base() + "/rules/" + r.id(), Revision: r.use.Editor.RuleParts().Revision(r.Shop, r.id()),
		Exists: current != nil, Older: r.olderURL(history.Next)}
	var last *domain.Rule
	for i, past := range history.Items {
		row := versionRow{
			Version: past.Version, What: r.t("action." + string(past.Action)), Who: r.who(past.Entry.By), When: r.When(past.Entry.At),
			Current: current != nil && current.State.Version == past.Version,
		}
		row.Restorable = past.Was != nil && !row.Current
		if past.Was != nil {
			before := past.Was
			if i+1 < len(history.Items) && history.Items[i+1].Was != nil {
				before = history.Items[i+1].Was
			}
			last = cmp.Or(last, past.Was)
			if _, note := shops.Restored(r.Shop, *past.Was, last); row.Restorable {
				row.Note = r.reason(note)
			}
			row.Settings = r.versionSettings(*past.Was, *before)
		}
		shown.Versions = append(shown.Versions, row)
	}
	return r.show("rule_history", "rules", r.t("history.title", r.RuleName(r.id())), shown)
}

// settingOrder is that of the editor. A key that it lacks comes first.
var settingOrder = []string{
	"name", "template", "params", "events", "when", "items", "to", "title", "body", "fields", "link", "color",
	"wait", "digest", "at", "days", "silence", "urgent", "enabled", "mentions",
}

// versionSettings lists what a version sets, and what it no longer does.
func (r *request) versionSettings(rule, before domain.Rule) (settings []versionSetting) {
	values, changed := map[string]string{}, map[string]bool{}
	for _, value := range domain.RuleValuesChanged(nil, &rule) {
		values[value.Key] = value.New
	}
	for _, value := range domain.RuleValuesChanged(&before, &rule) {
		values[value.Key], changed[value.Key] = value.New, true
	}
	part := domain.NamedPart{Part: domain.PartRule, Template: rule.Template}
	inOrder := func(a, b string) int { return slices.Index(settingOrder, a) - slices.Index(settingOrder, b) }
	for _, key := range slices.SortedFunc(maps.Keys(values), inOrder) {
		setting := versionSetting{Label: r.keyName(domain.Change{Part: domain.PartRule}, key), Changed: changed[key]}
		if values[key] != "" {
			setting.Value = r.valueText(part, key, values[key])
		}
		settings = append(settings, setting)
	}
	return settings
}

func restoreRule(r *request) error {
	version, _ := strconv.Atoi(r.form.Get("version")) // what is no number is no version
	edited, err := r.use.Editor.RestoreRule(r.ctx, r.editing(), r.id(), version)
	if err != nil {
		return err
	}
	note := ""
	if len(edited.Warnings) > 0 && edited.Warnings[0].Path == "to" {
		note = edited.Warnings[0].Reason.Code
	}
	return r.done("/rules/"+r.id(), "restored", "trouble", note)
}
