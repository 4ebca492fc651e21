package domain

import (
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // shops' zones must resolve on hosts without a zone database
)

// Shop is one subscriber: where its events come from, where messages go, and the rules between.
// A stored shop is shared between goroutines: Clone it before changing it.
type Shop struct {
	ID           string        `json:"id"`
	Name         string        `json:"name,omitempty"`
	Language     Language      `json:"language,omitempty"`
	Timezone     string        `json:"timezone,omitempty"`
	Owners       []string      `json:"owners,omitempty"`
	Retention    time.Duration `json:"retention,omitempty"`
	Sources      []Source      `json:"sources,omitempty"`
	Destinations []Destination `json:"destinations,omitempty"`
	Rules        []Rule        `json:"rules,omitempty"`

	State ShopState `json:"state,omitzero"`
	// Revision is set by the store. It rises with every change of the shop, its state or who has access to it.
	Revision int64 `json:"-"`
	// LogAfter is set by the store, to the last entry of an erased shop that had the same id.
	LogAfter EntryID `json:"-"`
}

// ShopState is what Notify keeps about a shop beside what its owner set.
type ShopState struct {
	CreatedAt time.Time `json:"created_at,omitzero"`
	// Version counts changes of configuration.
	Version int `json:"version,omitempty"`
	// Edited names the parts changed other than from a file, since a file was last applied.
	Edited []string `json:"edited,omitempty"`
	// OwnersRemoved has when owners were last removed, by keyed hash, for as long as a sign-in from before can last.
	OwnersRemoved map[string]time.Time `json:"owners_removed,omitempty"`
	// AwaitsProfile says that name, language and zone are still to be read from the source.
	AwaitsProfile bool `json:"awaits_profile,omitempty"`
	// LeftOut, if set, limits AwaitsProfile to what the shop's file did not state.
	LeftOut LeftOut `json:"left_out,omitzero"`
	// FirstInstances has, for each id that a source has had, the shop system that it first stood for.
	FirstInstances map[string]Instance `json:"first_instances,omitempty"`
	// ImportReported is the last entry that a notice of an import has counted, at ImportReportedAt.
	ImportReported   EntryID   `json:"import_reported,omitempty"`
	ImportReportedAt time.Time `json:"import_reported_at,omitzero"`
	// Dismissed has, by its key, how far each concern had come when it was dismissed.
	Dismissed map[string]Mark `json:"dismissed,omitempty"`
	// CreatedByAddon says that the marketplace has vouched for whoever first got the shop. Only the log says so of an older shop.
	CreatedByAddon bool `json:"created_by_addon,omitempty"`
	// HasErased says that a buyer was erased, so news has to be checked against what was.
	HasErased bool `json:"has_erased,omitempty"`
	// Departures are those of the sources that were uninstalled, by id. They outlast the source's removal.
	Departures map[string]Departure `json:"departures,omitempty"`
	// Former are the parts that were removed, so that their past still shows under their names.
	Former []NamedPart `json:"former,omitempty"`
	// Contact is the address that the marketplace gave at the installation. It is told of trouble if the shop has no owner.
	Contact string `json:"contact,omitempty"`
	// Suspension and Quota are the operator's alone. Quota is of messages a month, and zero is none.
	Suspension *Suspension `json:"suspension,omitempty"`
	Quota      int         `json:"quota,omitempty"`
}

// Language is one that messages and the console come in.
type Language string

// The languages.
const (
	Czech   Language = "cs"
	Slovak  Language = "sk"
	English Language = "en"
)

// Languages lists every language.
func Languages() []Language { return []Language{Czech, Slovak, English} }

// Locale is what a message needs to know of its shop.
type Locale struct {
	ShopID   string
	ShopName string
	Language Language
	Zone     *time.Location
	Names    Names
}

// Locale returns how the shop's messages are written.
func (s Shop) Locale() Locale {
	return Locale{ShopID: s.ID, ShopName: s.Name, Language: s.Language, Zone: s.Zone(), Names: s.Names()}
}

// zones spares a parse of the zone's table for every message.
var zones sync.Map

// Zone returns the shop's time zone. Saving a shop checks the name; UTC stands in for a wrong one.
func (s Shop) Zone() *time.Location {
	if cached, ok := zones.Load(s.Timezone); ok {
		if zone, ok := cached.(*time.Location); ok {
			return zone
		}
	}
	zone, err := time.LoadLocation(s.Timezone)
	if err != nil {
		return time.UTC
	}
	zones.Store(s.Timezone, zone)
	return zone
}

// Source returns the source with the given id, or nil.
func (s Shop) Source(id string) *Source { return find(s.Sources, id) }

// Destination returns the destination with the given id, or nil.
func (s Shop) Destination(id string) *Destination { return find(s.Destinations, id) }

// Rule returns the rule with the given id, or nil.
func (s Shop) Rule(id string) *Rule { return find(s.Rules, id) }

// Uninstalled reports whether the shop has left: it had sources, and all were uninstalled.
func (s Shop) Uninstalled() bool {
	return len(s.Sources) > 0 && !slices.ContainsFunc(s.Sources, func(source Source) bool {
		return source.State.InstallStatus != Uninstalled
	})
}

// Clone returns a shop whose sources, destinations and rules can be changed
// field by field. Their slices and maps are still shared: replace, do not edit them.
func (s Shop) Clone() Shop {
	s.Owners = slices.Clone(s.Owners)
	s.Sources = slices.Clone(s.Sources)
	s.Destinations = slices.Clone(s.Destinations)
	s.Rules = slices.Clone(s.Rules)
	return s
}

// part is a source, a destination or a rule.
type part interface{ key() string }

func find[P part](parts []P, id string) *P {
	for i := range parts {
		if parts[i].key() == id {
			return &parts[i]
		}
	}
	return nil
}

func keys[P part](parts []P) []string {
	ids := make([]string, len(parts))
	for i, p := range parts {
		ids[i] = p.key()
	}
	return ids
}
