package httphook

import (
	"encoding/json"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// addEntity adds the event's entity, which its rule has prepared, under its variable's name. It is null if its detail is missing.
func (d data) addEntity(event domain.Event) {
	name := string(event.Name.Kind())
	shape, err := variables.For([]domain.EventName{event.Name}).Lookup(name)
	if err != nil {
		return // a source's own event and a test have no entity
	}
	d[name] = nil
	if entity, ok := (&variables.Scope{Event: event}).Get(name).(value.Record); ok && !entity.Absent() {
		d[name] = plain(shape, entity)
	}
}

// plain turns a variable into what encoding/json writes. Money is a string, which no parser takes for a float.
func plain(shape *value.Type, variable value.Value) any {
	switch typed := variable.(type) {
	case value.Number:
		if shape.Money {
			return typed.String()
		}
		return json.Number(typed.String())
	case value.Time:
		return typed.UTC().Format(timeLayout)
	case value.List:
		elements := make([]any, typed.Len)
		for i := range elements {
			elements[i] = plain(shape.Element, typed.At(i))
		}
		return elements
	case value.Record:
		parts := data{}
		for _, field := range shape.Fields {
			parts[field.Name] = plain(field.Type, typed.Get(field.Name))
		}
		return parts
	default:
		return variable // a text, a boolean or nothing
	}
}
