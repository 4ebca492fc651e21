// Package rulebook checks rules, evaluates events by them and writes their messages.
package rulebook

import (
	"cmp"
	"io/fs"
	"slices"
	"sync"
	"time"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/app/rules"
	"notify/domain"
	"notify/templates"
)

// Rulebook holds the built-in messages and the gallery. Each of them is read and compiled
// when first used, and then shared by all rules and shops. It is safe for concurrent use.
type Rulebook struct {
	builtIns func() map[builtInKey]*builtIn
	gallery  func() []*readyRule
	// mentioning holds the channels that can mention people, by type.
	mentioning map[string]domain.Description
	brand      domain.Brand
}

var _ rules.Rulebook = (*Rulebook)(nil)

// embedded is shared, since the files are the same for every rulebook of a process.
var embedded = newFrom(templates.Rules)

// New reads nothing yet, since most commands need no template. Mentions are checked against the channels.
func New(channels ...domain.Description) *Rulebook {
	book := *embedded
	book.mentioning = map[string]domain.Description{}
	for _, channel := range channels {
		if channel.MentionID != nil {
			book.mentioning[channel.Type] = channel
		}
	}
	return &book
}

// Branded returns a rulebook whose own words name the service as the brand does.
func (b *Rulebook) Branded(brand domain.Brand) *Rulebook {
	branded := *b
	branded.brand = brand
	return &branded
}

func newFrom(files fs.FS) *Rulebook {
	return &Rulebook{
		mentioning: map[string]domain.Description{},
		builtIns:   sync.OnceValue(func() map[builtInKey]*builtIn { return readBuiltIns(files) }),
		gallery:    sync.OnceValue(func() []*readyRule { return readGallery(files) }),
	}
}

// Variables lists what a rule with the given events can use: the variables of any of them.
func (b *Rulebook) Variables(events []domain.EventName) []rules.Variable {
	if slices.Contains(events, domain.EveryEvent) {
		events = slices.Concat(events, domain.Catalogue())
	}
	var listed []rules.Variable
	for _, root := range variables.For(events).Fields {
		listed = appendVariables(listed, root.Name, root.Type)
	}
	return listed
}

func appendVariables(listed []rules.Variable, path string, record *value.Type) []rules.Variable {
	for _, field := range record.Fields {
		variable := rules.Variable{Name: path + "." + field.Name, Type: string(field.Type.Kind), Description: field.Doc}
		switch {
		case field.Type.Kind == value.KindRecord:
			listed = appendVariables(listed, variable.Name, field.Type)
		case field.Type.Kind == value.KindList && field.Type.Element.Kind != value.KindRecord:
			listed = append(listed, variable, rules.Variable{Name: variable.Name + "[]", Type: string(field.Type.Element.Kind), Description: "One of them"})
		case field.Type.Kind == value.KindList:
			listed = appendVariables(append(listed, variable), variable.Name+"[]", field.Type.Element)
		case field.Type.Money:
			variable.Type = "money"
			fallthrough
		default:
			listed = append(listed, variable)
		}
	}
	return listed
}

// usable gives a default language and zone to a shop that has none yet.
func usable(shop domain.Locale) domain.Locale {
	shop.Language = locale.Known(shop.Language)
	shop.Zone = cmp.Or(shop.Zone, time.UTC)
	return shop
}
