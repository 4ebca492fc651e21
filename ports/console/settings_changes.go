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
		row := valueRow{Label: r.keyName(value.Key)}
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

func (tr *translator) keyName(key string) string {
	return tr.or("key."+key, tr.or("setting."+key, key))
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
	case err == nil && slices.Contains(domain.DurationKeys(), key):
		return r.catalogue.Span(span)
	}
	return value
}
