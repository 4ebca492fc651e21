package value

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"notify/domain"
)

// Type is what is known of a value before any event arrives.
type Type struct {
	Kind Kind
	// Money marks a number that comes with a currency.
	Money bool
	// Element is the type of a list's elements.
	Element *Type
	// Fields are a record's parts.
	Fields []Field

	// trace is set on the copy that Trace.Follow makes, and path is then the variable's name.
	trace *Trace
	path  string
}

// Field is a named part of a record.
type Field struct {
	Name string
	Doc  string
	Type *Type

	index []int
	read  reader
}

type reader func(reflect.Value) Value

// The types that have no parts.
var (
	TextType    = &Type{Kind: KindText}
	NumberType  = &Type{Kind: KindNumber}
	BooleanType = &Type{Kind: KindBoolean}
	TimeType    = &Type{Kind: KindTime}
	UnknownType = &Type{Kind: KindUnknown}

	moneyType = &Type{Kind: KindNumber, Money: true}
)

// ListType is the type of a list of the given elements.
func ListType(element *Type) *Type { return &Type{Kind: KindList, Element: element} }

// RecordType describes a struct: each field with a `doc` tag is a part, under its JSON name.
func RecordType[S any]() *Type { return recordType(reflect.TypeFor[S]()) }

func recordType(goType reflect.Type) *Type {
	record := &Type{Kind: KindRecord}
	for _, field := range reflect.VisibleFields(goType) {
		doc := field.Tag.Get("doc")
		if doc == "" {
			continue
		}
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		fieldType, read := describe(field.Type, options == "omitempty")
		record.Fields = append(record.Fields, Field{Name: name, Doc: doc, Type: fieldType, index: field.Index, read: read})
	}
	return record
}

// describe maps a Go type to a Type and the way to read it. An optional integer is not there when it is zero.
func describe(goType reflect.Type, optional bool) (*Type, reader) {
	switch goType {
	case reflect.TypeFor[domain.Money]():
		return moneyType, readMoney
	case reflect.TypeFor[domain.Quantity]():
		return NumberType, readQuantity
	case reflect.TypeFor[time.Time]():
		return TimeType, readTime
	}
	switch goType.Kind() {
	case reflect.String:
		return TextType, func(data reflect.Value) Value { return Text(data.String()) }
	case reflect.Bool:
		return BooleanType, func(data reflect.Value) Value { return Boolean(data.Bool()) }
	case reflect.Int:
		return NumberType, func(data reflect.Value) Value {
			if optional && data.IsZero() {
				return nil
			}
			return Int(int(data.Int()))
		}
	case reflect.Pointer:
		target, read := describe(goType.Elem(), false)
		return target, func(data reflect.Value) Value {
			if data.IsNil() {
				return target.Empty()
			}
			return read(data.Elem())
		}
	case reflect.Slice:
		element, read := describe(goType.Elem(), false)
		return ListType(element), func(data reflect.Value) Value {
			return List{Len: data.Len(), At: func(index int) Value { return read(data.Index(index)) }}
		}
	case reflect.Struct:
		record := recordType(goType)
		return record, func(data reflect.Value) Value { return Record{shape: record, data: data} }
	default:
		panic(fmt.Sprintf("a field of type %s cannot be a variable", goType))
	}
}

func readMoney(data reflect.Value) Value {
	money, _ := reflect.TypeAssert[domain.Money](data)
	return amount(money)
}

func readQuantity(data reflect.Value) Value {
	if number, ok := ParseNumber(data.String()); ok {
		return number
	}
	return nil
}

func readTime(data reflect.Value) Value {
	if moment, _ := reflect.TypeAssert[time.Time](data); !moment.IsZero() {
		return Time{moment}
	}
	return nil
}

// Empty is what a value of this type reads as when it is not there.
func (t *Type) Empty() Value {
	switch t.Kind {
	case KindText:
		return Text("")
	case KindBoolean:
		return Boolean(false)
	case KindList:
		return List{}
	case KindRecord:
		return Record{shape: t}
	default:
		return nil
	}
}

func (t *Type) position(name string) int {
	for i := range t.Fields {
		if t.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// Field returns the type of the named part, or nil.
func (t *Type) Field(name string) *Type {
	if i := t.position(name); i >= 0 {
		return t.Fields[i].Type
	}
	return nil
}

// Names lists a record's parts.
func (t *Type) Names() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// Part is Field with an error that helps with the spelling. Path is how the owner wrote the whole.
func (t *Type) Part(path, name string) (*Type, error) {
	if part := t.Field(name); part != nil {
		part.noteNamed()
		return part, nil
	}
	if t.Kind != KindRecord {
		return nil, domain.Because("variable.no_part", path, t.Kind.Phrase(), name)
	}
	hint := domain.Choices(name, t.Names())
	if nearest := domain.DidYouMean(name, t.Names()); !nearest.IsZero() {
		hint = domain.Because("did_you_mean", path+"."+nearest.Args[0].Text)
	}
	return nil, domain.Because("variable.unknown", path+"."+name, hint)
}

// Record is a struct seen through its Type, or values given for a Type's fields.
type Record struct {
	shape *Type
	data  reflect.Value
	given []Value
}

func (Record) Kind() Kind { return KindRecord }

// Read views a struct of the Go type that t was made from. Parts are read when they are asked for.
func Read[S any](t *Type, data *S) Record {
	return Record{shape: t, data: reflect.ValueOf(data).Elem()}
}

// With makes a record of one value for each of the type's fields.
func (t *Type) With(values []Value) Record { return Record{shape: t, given: values} }

// Absent reports whether the record stands in for one that is not there.
func (r Record) Absent() bool { return !r.data.IsValid() && r.given == nil }

// Get returns the named part, or nil.
func (r Record) Get(name string) Value {
	i := r.shape.position(name)
	switch {
	case i < 0:
		return nil
	case r.given != nil:
		return r.given[i]
	case r.Absent():
		return r.shape.Fields[i].Type.Empty()
	default:
		field := &r.shape.Fields[i]
		return field.read(r.data.FieldByIndex(field.index))
	}
}
