package console

import (
	"cmp"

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
	part := r.names().Find(change.Part, change.ID)
	return changeRow{Title: r.changeText(change), Values: mapped(values, func(value domain.ValueChange) valueRow {
		row := valueRow{Label: r.keyName(change, value.Key)}
		switch {
		case value.Secret:
			row.Value = r.t("changes.secret")
		case change.Action == domain.Changed:
			row.Old, row.Value = r.valueText(part, value.Key, value.Old), r.valueText(part, value.Key, value.New)
		default:
			row.Value = r.valueText(part, value.Key, cmp.Or(value.New, value.Old))
		}
		return row
	})}
}
