package console

import (
	"cmp"
	"slices"
	"strings"

	"notify/app"
	"notify/app/query"
	"notify/domain"
)

type changesPage struct {
	Rows  []actRow
	Older string
}

type actRow struct {
	step
	Who string
	// Changes stand in for the title, if there are any. Those of More are folded away.
	Changes, More []changeRow
}

// changeRow is one part's change, for the template "changes".
type changeRow struct {
	Title  string
	Link   link
	Values []valueRow
}

// valueRow has only a Value unless that has replaced another.
type valueRow struct{ Label, Old, Value string }

func showChanges(r *request) error {
	const pageSize, unfolded = 30, 3
	found, err := r.use.Log.ListChanges(r.ctx, r.Shop.ID, app.Page{Newest: true, Limit: pageSize, Before: entryID(r.form.Get("before"))})
	if err != nil {
		return err
	}
	return r.showSettings("changes", changesPage{Older: r.olderURL(found.Next), Rows: mapped(found.Items, func(act query.Act) actRow {
		changes := mapped(act.Changes, r.pastChangeRow)
		shown := min(len(changes), unfolded)
		row := actRow{step: r.describe(act.Entry), Who: r.who(act.By), Changes: changes[:shown], More: changes[shown:]}
		row.When = r.When(act.At)
		return row
	})})
}

// pastChangeRow leads to a rule's versions, which is the only way to restore one that was removed.
func (r *request) pastChangeRow(change query.ShownChange) changeRow {
	row := r.changeRow(change.Change, change.Values)
	if change.Part == domain.PartRule {
		row.Link = link{r.t("changes.versions"), r.Base() + "/rules/" + change.ID + "/history"}
	}
	return row
}

func (r *request) changeRow(change domain.Change, values []domain.ValueChange) changeRow {
	return changeRow{Title: r.changeText(change), Values: mapped(values, func(value domain.ValueChange) valueRow {
		row := valueRow{Label: r.keyName(change, value.Key)}
		switch {
		case value.Secret:
			row.Value = r.t("changes.secret")
		case change.Action == domain.Changed:
			row.Old, row.Value = r.valueText(value.Key, value.Old), r.valueText(value.Key, value.New)
		default:
			row.Value = r.valueText(value.Key, cmp.Or(value.New, value.Old))
		}
		return row
	})}
}

// keyName calls a key what its form does.
func (r *request) keyName(change domain.Change, key string) string {
	label := r.or("key."+key, r.or("setting."+key, ""))
	if change.Part == domain.PartSource || change.Part == domain.PartDestination {
		label = cmp.Or(label, r.settingWords(key))
	}
	return cmp.Or(label, key)
}

// settingWords finds the words of a setting, or of one of its choices, that only some type has.
func (r *request) settingWords(key string) string {
	for _, described := range slices.Concat(r.types.Sources, r.types.Destinations) {
		if text := r.or("setting."+described.Type+"."+key, ""); text != "" {
			return text
		}
	}
	return ""
}

// paramText words a line "name: value" of a ready rule's settings.
func (r *request) paramText(line string) string {
	name, value, _ := strings.Cut(line, ": ")
	for _, ready := range r.use.Rulebook.Gallery(r.Language) {
		for _, param := range ready.Params {
			if param.Name != name {
				continue
			}
			if span, err := domain.ParseDuration(value); err == nil && param.Type == "duration" {
				value = r.catalogue.Span(span)
			}
			return param.Label + ": " + value
		}
	}
	return line
}

// mentionText words a line "type: @id" of a rule's mentions. A role has "@&".
func (r *request) mentionText(line string) string {
	channel, id, _ := strings.Cut(line, ": @")
	if role, ok := strings.CutPrefix(id, "&"); ok {
		return r.t("changes.mention_role", r.TypeName(channel), role)
	}
	return r.t("changes.mention_user", r.TypeName(channel), id)
}

// valueText words the values that are codes, and leaves the owner's own text as it is.
func (r *request) valueText(key, value string) string {
	span, err := domain.ParseDuration(value)
	switch {
	case value == "":
		return r.t("changes.unset")
	case key == "enabled" || key == "urgent":
		return r.or(value, value)
	case key == "language" && translators[domain.Language(value)] != nil:
		return translators[domain.Language(value)].t("language")
	case key == "type":
		return r.TypeName(value)
	case key == "template":
		ready, _ := r.gallery(value)
		return cmp.Or(ready.Name, value)
	case key == "events":
		return strings.Join(mapped(strings.Split(value, ", "), func(name string) string { return r.eventName(domain.EventName(name)) }), ", ")
	case key == "quiet_hours":
		return strings.Replace(value, "-", "–", 1)
	case key == "quiet_days":
		days, _ := domain.ParseWeekdays(value)
		return r.daysText(days)
	case key == "color":
		return r.or("color."+value, value)
	case key == "params":
		return strings.Join(mapped(strings.Split(value, "\n"), r.paramText), "\n")
	case key == "mentions":
		return strings.Join(mapped(strings.Split(value, "\n"), r.mentionText), "\n")
	case err == nil && slices.Contains(domain.DurationKeys(), key):
		return r.catalogue.Span(span)
	}
	for _, described := range slices.Concat(r.types.Sources, r.types.Destinations) {
		switch setting, _ := domain.FindSetting(described.Settings, key); {
		case setting.Kind == domain.FlagSetting:
			return r.or(value, value)
		case slices.Contains(setting.Choices, value):
			return cmp.Or(r.settingWords(key+"."+value), r.or("setting."+key+"."+value, value))
		}
	}
	return value
}
