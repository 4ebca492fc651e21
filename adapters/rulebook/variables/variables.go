// Package variables says which names a rule can use, and binds them to an event.
// The entities' variables are the `doc`-tagged fields of domain.Detail.
package variables

import (
	"slices"
	"strings"
	"time"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// The variables that are not an entity.
const (
	Event  = "event"
	Shop   = "shop"
	Params = "params"
)

type eventFacts struct {
	Name   string    `json:"name" doc:"The event's name, such as order.created"`
	Source string    `json:"source" doc:"The id of the source that reported it"`
	At     time.Time `json:"at" doc:"When it happened"`
	ID     string    `json:"id" doc:"The id of what it is about, in the shop system"`
	Test   bool      `json:"test" doc:"Whether it was made in the source's test mode"`
	Waited string    `json:"waited" doc:"For a rule with a wait, how long ago it happened, such as 3 days"`
}

type shopFacts struct {
	ID   string `json:"id" doc:"The shop's id, as in its file"`
	Name string `json:"name" doc:"The shop's name"`
}

var (
	detailType = value.RecordType[domain.Detail]()
	eventType  = value.RecordType[eventFacts]()
	shopType   = value.RecordType[shopFacts]()
)

// Schema is the variables that one condition or message may use.
type Schema struct{ Fields []value.Field }

// For returns the variables of any of the events.
func For(events []domain.EventName) Schema {
	var schema Schema
	for _, entity := range detailType.Fields {
		if slices.ContainsFunc(events, func(event domain.EventName) bool { return string(event.Kind()) == entity.Name }) {
			schema.Fields = append(schema.Fields, entity)
		}
	}
	return schema.With(Event, eventType).With(Shop, shopType)
}

// With adds a variable.
func (s Schema) With(name string, variable *value.Type) Schema {
	return Schema{append(slices.Clip(s.Fields), value.Field{Name: name, Type: variable})}
}

// Followed returns the same variables, with their use reported to a trace.
func (s Schema) Followed(trace *value.Trace) Schema {
	fields := slices.Clone(s.Fields)
	for i, field := range fields {
		fields[i].Type = trace.Follow(field.Type, field.Name)
	}
	return Schema{fields}
}

// Lookup returns a variable's type. Its error helps with the spelling, also of the caller's own names.
func (s Schema) Lookup(name string, own ...string) (*value.Type, error) {
	all := value.Type{Fields: s.Fields}
	if found := all.Field(name); found != nil {
		return found, nil
	}
	for _, variable := range s.Fields {
		if variable.Type.Field(name) != nil {
			return nil, domain.Because("variable.unknown", name, domain.Because("did_you_mean", variable.Name+"."+name))
		}
	}
	if detailType.Field(name) != nil {
		return nil, domain.Because("variable.foreign", name, strings.Join(all.Names(), ", "))
	}
	return nil, domain.Because("variable.unknown", name, domain.Choices(name, append(all.Names(), own...)))
}

// Scope gives the variables their values for one event. Nothing is read until a rule asks for it.
type Scope struct {
	Event  domain.Event
	Locale domain.Locale
	// Extra is the value of the one variable that was added to the schema, such as Params.
	Extra value.Value
	// Waited is, in words, how long a rule has waited.
	Waited string
	// Effort, if set, is spent together with each budget.
	Effort *domain.Effort
}

// Get returns the value of a variable of the schema. An entity that is not there is an absent record.
func (s *Scope) Get(name string) value.Value {
	switch {
	case name == Event:
		return value.Read(eventType, &eventFacts{
			Name: string(s.Event.Name), Source: s.Event.Source, At: s.Event.At, ID: s.Event.Entity.ID,
			Test: s.Event.Detail.Test, Waited: s.Waited,
		})
	case name == Shop:
		return value.Read(shopType, &shopFacts{ID: s.Locale.ShopID, Name: s.Locale.ShopName})
	case detailType.Field(name) != nil:
		return value.Read(detailType, &s.Event.Detail).Get(name)
	default:
		return s.Extra
	}
}
