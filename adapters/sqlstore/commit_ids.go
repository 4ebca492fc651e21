package sqlstore

import (
	"reflect"
	"sync"

	"notify/domain"
)

// withIDs returns a value with real ids in place of the provisional ones that app.Change.Append gave out: -1 stands
// for the first of ids, and so on. It goes by reflection, so that a new fact or command needs no code here.
func withIDs[T any](value T, ids []domain.EntryID) T {
	if len(ids) > 0 {
		replaceIDs(reflect.ValueOf(&value).Elem(), ids)
	}
	return value
}

var entryIDType = reflect.TypeFor[domain.EntryID]()

// replaceIDs copies whatever the value shares with others before it changes that.
func replaceIDs(v reflect.Value, ids []domain.EntryID) {
	switch v.Kind() {
	case reflect.Int64:
		if v.Int() < 0 {
			v.SetInt(int64(ids[-v.Int()-1]))
		}
	case reflect.Struct:
		for _, field := range fieldsWithIDs(v.Type()) {
			replaceIDs(v.Field(field), ids)
		}
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return
		}
		copied := reflect.New(v.Elem().Type())
		copied.Elem().Set(v.Elem())
		replaceIDs(copied.Elem(), ids)
		if v.Kind() == reflect.Interface {
			copied = copied.Elem()
		}
		v.Set(copied)
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			replaceIDs(v.Index(i), ids)
		}
	}
}

var idFields sync.Map // a struct's reflect.Type to []int

// fieldsWithIDs lists the fields of a struct that can hold an id.
func fieldsWithIDs(t reflect.Type) []int {
	cached, known := idFields.Load(t)
	fields, _ := cached.([]int)
	if !known {
		for i := range t.NumField() {
			if t.Field(i).IsExported() && holdsID(t.Field(i).Type, map[reflect.Type]bool{}) {
				fields = append(fields, i)
			}
		}
		idFields.Store(t, fields)
	}
	return fields
}

func holdsID(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return holdsID(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() && holdsID(field.Type, seen) {
				return true
			}
		}
	}
	return t == entryIDType || t == reflect.TypeFor[domain.Fact]() || t == reflect.TypeFor[domain.Command]()
}
