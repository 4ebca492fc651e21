package sqlstore

import (
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
)

// fewRows are quicker to insert as they are.
const fewRows = 2

// insert sends each column as an array. One statement then takes any number of rows,
// and PostgreSQL prepares the table's indexes and their conditions once.
func (postgres) insert(b *batch, into *table, values []any) {
	if len(values) <= fewRows*into.columns {
		into.insertInChunks(b, values)
		return
	}
	selected, arrays := make([]string, into.columns), []any(nil)
	for column := range selected {
		kind, array := arrayOf(b, values[column:], into.columns)
		if array == nil {
			selected[column] = "NULL"
			continue
		}
		selected[column], arrays = "unnest(?::"+kind+"[])", append(arrays, array)
	}
	b.do(into.head+"SELECT "+strings.Join(selected, ", ")+into.tail, arrays...)
}

// arrayOf gathers every step-th value, in the type of the first that is not nil. It returns nil if all are.
func arrayOf(b *batch, values []any, step int) (kind string, array any) {
	for i := 0; i < len(values); i += step {
		switch values[i].(type) {
		case nil:
		case string:
			return "text", gather(b, values, step, func(text string) pgtype.Text { return pgtype.Text{String: text, Valid: true} })
		case []byte:
			return "bytea", gather(b, values, step, func(data []byte) []byte { return data })
		default:
			return "bigint", gather(b, values, step, func(number int64) pgtype.Int8 { return pgtype.Int8{Int64: number, Valid: true} })
		}
	}
	return "", nil
}

func gather[Value, Element any](b *batch, values []any, step int, element func(Value) Element) pgtype.FlatArray[Element] {
	array := make(pgtype.FlatArray[Element], (len(values)+step-1)/step)
	for i := range array {
		switch value := values[i*step].(type) {
		case nil:
		case Value:
			array[i] = element(value)
		default:
			b.fail(fmt.Errorf("a column of %T was given a %T", array[i], value))
		}
	}
	return array
}
