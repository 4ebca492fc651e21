// Package value is what conditions and messages compute with: text, exact
// numbers, times, lists and records, their types, and the budget that bounds the work.
package value

import (
	"strings"
	"time"

	"notify/domain"
)

// Kind is a sort of value, named as owners read it.
type Kind string

// The kinds of value.
const (
	KindText    Kind = "text"
	KindNumber  Kind = "number"
	KindBoolean Kind = "boolean"
	KindTime    Kind = "time"
	KindList    Kind = "list"
	KindRecord  Kind = "group"
	// KindUnknown is the kind of nil, and of an expression whose kind is known only when it runs.
	KindUnknown Kind = "nothing"
)

// Phrase names the kind within a sentence.
func (k Kind) Phrase() domain.Reason { return kindPhrases[k] }

var kindPhrases = map[Kind]domain.Reason{
	KindText: domain.Because("kind.text"), KindNumber: domain.Because("kind.number"), KindBoolean: domain.Because("kind.boolean"),
	KindTime: domain.Because("kind.time"), KindList: domain.Because("kind.list"), KindRecord: domain.Because("kind.group"),
	KindUnknown: domain.Because("kind.nothing"),
}

// Ordered reports whether Compare takes values of this kind.
func (k Kind) Ordered() bool { return k == KindText || k == KindNumber || k == KindTime }

// Value is immutable. A number or time that is not there is nil.
type Value interface{ Kind() Kind }

// Text is plain text.
type Text string

// Boolean is true or false.
type Boolean bool

// Time is a moment.
type Time struct{ time.Time }

// List makes its elements on demand, so that a long one costs nothing until it is read.
type List struct {
	Len int
	At  func(index int) Value
}

func (Text) Kind() Kind    { return KindText }
func (Boolean) Kind() Kind { return KindBoolean }
func (Time) Kind() Kind    { return KindTime }
func (List) Kind() Kind    { return KindList }

// ListOf lists the given elements.
func ListOf(elements []Value) List {
	return List{Len: len(elements), At: func(index int) Value { return elements[index] }}
}

// Index returns an element, counting a negative index from the end, or nil if there is none.
func (l List) Index(index int) Value {
	if index < 0 {
		index += l.Len
	}
	if index < 0 || index >= l.Len {
		return nil
	}
	return l.At(index)
}

// KindOf is Kind for a value that may be nil.
func KindOf(v Value) Kind {
	if v == nil {
		return KindUnknown
	}
	return v.Kind()
}

// Compare orders two texts, numbers or times.
func Compare(a, b Value, budget *Budget) (int, error) {
	switch a := a.(type) {
	case Text:
		if b, ok := b.(Text); ok {
			return strings.Compare(string(a), string(b)), budget.Scan(min(len(a), len(b)))
		}
	case Number:
		if b, ok := b.(Number); ok {
			_, err := sharedCurrency(a, b)
			return a.Cmp(b), err
		}
	case Time:
		if b, ok := b.(Time); ok {
			return a.Compare(b.Time), nil
		}
	}
	return 0, domain.Because("value.incomparable", KindOf(a).Phrase(), KindOf(b).Phrase())
}

// Holds applies one of == != < <= > >=. Nil equals only nil, and is neither less nor more than anything.
func Holds(a Value, operator string, b Value, budget *Budget) (bool, error) {
	if operator == "==" || operator == "!=" {
		same, err := Equal(a, b, budget)
		return same == (operator == "=="), err
	}
	if a == nil || b == nil {
		return false, nil
	}
	order, err := Compare(a, b, budget)
	if order == 0 {
		return len(operator) == 2, err
	}
	return (order < 0) == (operator[0] == '<'), err
}

// Equal reports whether two values are the same. Values of different kinds never are.
func Equal(a, b Value, budget *Budget) (bool, error) {
	switch kind := KindOf(a); {
	case kind != KindOf(b):
		return false, nil
	case kind == KindUnknown || kind == KindBoolean:
		return a == b, nil
	default:
		order, err := Compare(a, b, budget)
		return order == 0, err
	}
}

// Contains reports whether a list has an element, or a text a part.
func Contains(whole, part Value, budget *Budget) (bool, error) {
	switch whole := whole.(type) {
	case Text:
		if part, ok := part.(Text); ok {
			return strings.Contains(string(whole), string(part)), budget.Scan(len(whole))
		}
	case List:
		for i := range whole.Len {
			if err := budget.Step(1); err != nil {
				return false, err
			}
			if same, err := Equal(whole.At(i), part, budget); same || err != nil {
				return same, err
			}
		}
	}
	return false, nil
}

// Both works out two operands in order, and applies an operator to them. R is the state of one evaluation.
func Both[R any](left, right func(R) (Value, error), apply func(r R, a, b Value) (Value, error)) func(R) (Value, error) {
	return func(r R) (Value, error) {
		a, err := left(r)
		if err != nil {
			return nil, err
		}
		b, err := right(r)
		if err != nil {
			return nil, err
		}
		return apply(r, a, b)
	}
}
