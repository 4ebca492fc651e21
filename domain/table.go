package domain

import (
	"encoding/csv"
	"io"
	"strings"
	"time"

	"notify/domain/lazyregexp"
)

// CSVContentType is that of every spreadsheet that Notify writes.
const CSVContentType = "text/csv; charset=utf-8"

// ByteOrderMark begins a file for Excel, which reads UTF-8 only after it.
const ByteOrderMark = "\ufeff"

// Table is the whole of a list or a digest, in the shop's language. All of it is plain text.
type Table struct {
	Title, FileName string
	// At is when the list was made, or the digest closed.
	At time.Time
	// Notes say what it lacks.
	Notes   []string
	Columns []Column
	Rows    [][]string
	// Separator is a semicolon where a comma is the decimal sign, as Excel expects there.
	Separator rune
}

// Column heads a table's cells.
type Column struct {
	Name string
	Kind ColumnKind
}

// ColumnKind says what a column holds.
type ColumnKind int

// The kinds of column. Only Notify itself writes numbers and times, so a spreadsheet may read those as such.
const (
	TextColumn ColumnKind = iota
	NumberColumn
	TimeColumn
	LinkColumn
)

// WriteCSV writes the table so that a spreadsheet opens it as it is, and runs nothing in it.
func (t Table) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, ByteOrderMark); err != nil {
		return err
	}
	out, line := csv.NewWriter(w), make([]string, len(t.Columns))
	out.Comma, out.UseCRLF = t.Separator, true
	for i, column := range t.Columns {
		line[i] = InertCell(column.Name)
	}
	if err := out.Write(line); err != nil {
		return err
	}
	for _, row := range t.Rows {
		clear(line)
		for i, cell := range row {
			if kind := t.Columns[i].Kind; kind != NumberColumn && kind != TimeColumn {
				cell = InertCell(cell)
			}
			line[i] = cell
		}
		if err := out.Write(line); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

var (
	// formulaStart also looks behind a separator, for a spreadsheet that splits the line by another than the file's.
	formulaStart = lazyregexp.New(`(^\s*|[,;\t\r\n]"?)([=+\-@＝＋－＠])`)
	// reshaped is what a spreadsheet would turn into another number or a date: 007, 1E5, 3/4, a long code.
	reshaped = lazyregexp.New(`^(0\d+|\d{12,}|\d+[eE]\d+|\d+[-/.:]\d[-/.:\d]*)$`)
)

// InertCell keeps a shop's text from being a formula or a number in a spreadsheet.
func InertCell(cell string) string {
	switch {
	case reshaped.MatchString(cell):
		return "'" + cell
	case !strings.ContainsAny(cell, "=+-@＝＋－＠"):
		return cell
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}
