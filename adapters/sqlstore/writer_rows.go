package sqlstore

import "strings"

// table is a target of gathered inserts.
type table struct {
	name    string
	columns int
	// head and tail are what an insert has before and after its rows.
	head, tail string
	// inserts has a statement for each of chunkSizes.
	inserts []string
}

// chunkSizes are the numbers of rows that one statement writes, so that there are few to prepare.
var chunkSizes = []int{32, 8, 2, 1}

func newTable(name, columns, onConflict string) *table {
	t := &table{name: name, columns: strings.Count(columns, ",") + 1, head: "INSERT INTO " + name + " (" + columns + ") ", tail: " " + onConflict}
	row := "(?" + strings.Repeat(", ?", t.columns-1) + ")"
	for _, size := range chunkSizes {
		t.inserts = append(t.inserts, t.head+"VALUES "+row+strings.Repeat(", "+row, size-1)+t.tail)
	}
	return t
}

// pendingRows holds rows until they are needed or the transaction ends.
type pendingRows struct {
	tables []*table
	values map[*table]*tableRows
}

// tableRows are one transaction's. Statements that wait to be sent have the first of them as their arguments.
type tableRows struct {
	values []any
	staged int
}

// insert takes each value as an int64, a string, a []byte or nil.
func (b *batch) insert(t *table, values ...any) {
	b.changes++
	pending := b.rows
	rows := pending.values[t]
	if rows == nil {
		rows = &tableRows{}
		put(&pending.values, t, rows)
	}
	if len(rows.values) == rows.staged {
		pending.tables = append(pending.tables, t)
	}
	rows.values = append(rows.values, values...)
}

func (p *pendingRows) write(b *batch) {
	for _, t := range p.tables {
		rows := p.values[t]
		b.store.engine.insert(b, t, rows.values[rows.staged:])
		rows.staged = len(rows.values)
	}
	p.tables = p.tables[:0]
}

// insertInChunks writes each value as an argument of its own.
func (t *table) insertInChunks(b *batch, values []any) {
	for i, size := range chunkSizes {
		for count := size * t.columns; len(values) >= count; values = values[count:] {
			b.do(t.inserts[i], values[:count]...)
		}
	}
}

func (p *pendingRows) drop() {
	for _, rows := range p.values {
		clear(rows.values)
		rows.values, rows.staged = rows.values[:0], 0
	}
	p.tables = p.tables[:0]
}

// orNull stores a zero value as NULL.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
