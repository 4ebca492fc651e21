package console

import (
	"slices"
	"strconv"
	"time"

	"notify/domain"
)

const listPageRows = 200

// listPage is a stretch of a list or a digest.
type listPage struct {
	Notes   []string
	Columns []listCell
	Rows    [][]listCell
	// Place says which rows these are.
	Place, CSV, Previous, Next string
}

type listCell struct {
	Text, URL string
	Number    bool
}

func (r *request) listing() (domain.Table, string, error) {
	id := entryID(r.raw.PathValue("entry"))
	table, err := r.use.Listings.Table(r.ctx, r.Shop, id)
	return table, r.Base() + "/lists/" + id.String(), err
}

func showList(r *request) error {
	table, address, err := r.listing()
	if err != nil {
		return err
	}
	number, _ := strconv.Atoi(r.form.Get("page")) // anything else is the first
	number = min(max(number, 1), max((len(table.Rows)+listPageRows-1)/listPageRows, 1))
	from, to := (number-1)*listPageRows, min(number*listPageRows, len(table.Rows))
	shown := r.listPageOf(table, table.Rows[from:to])
	shown.Place, shown.CSV = r.t("list.rows", min(from+1, to), to, len(table.Rows)), address+"/csv"
	if from > 0 {
		shown.Previous = address + "?page=" + strconv.Itoa(number-1)
	}
	if to < len(table.Rows) {
		shown.Next = address + "?page=" + strconv.Itoa(number+1)
	}
	shown.Place = r.t("list.as_of", r.When(table.At)) + " · " + shown.Place
	return r.show("list", "activity", table.Title, shown)
}

// listPageOf leaves out the columns that are empty, and makes a row's link that of its first cell.
func (tr *translator) listPageOf(table domain.Table, rows [][]string) listPage {
	shown := listPage{Notes: table.Notes, Rows: make([][]listCell, len(rows))}
	for i, column := range table.Columns {
		if i > 0 && !slices.ContainsFunc(rows, func(row []string) bool { return row[i] != "" }) {
			continue
		}
		number := column.Kind == domain.NumberColumn
		if column.Kind != domain.LinkColumn {
			shown.Columns = append(shown.Columns, listCell{Text: column.Name, Number: number})
		}
		for j, row := range rows {
			switch column.Kind {
			case domain.LinkColumn:
				shown.Rows[j][0].URL = row[i]
			case domain.TimeColumn:
				moment, _ := tr.plainTime(row[i])
				shown.Rows[j] = append(shown.Rows[j], listCell{Text: moment})
			default:
				shown.Rows[j] = append(shown.Rows[j], listCell{Text: row[i], Number: number})
			}
		}
	}
	return shown
}

// plainTime respells a time that a file or the log has as 2026-03-24 23:59. Anything else stays as it is.
func (tr *translator) plainTime(text string) (shown string, isTime bool) {
	at, err := time.Parse("2006-01-02 15:04", text)
	if err != nil {
		return text, false
	}
	return at.Format(tr.t("layout.date") + " 15:04"), true
}

func exportList(r *request) error {
	table, _, err := r.listing()
	if err != nil {
		return err
	}
	r.attach(table.FileName, domain.CSVContentType)
	return r.abortIf(table.WriteCSV(r.w))
}
