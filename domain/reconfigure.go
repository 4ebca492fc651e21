package domain

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Action is what happened to a part of a shop.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
)

// Part is a kind of thing that a shop is configured with.
type Part string

// The parts.
const (
	PartShop        Part = "shop"
	PartSource      Part = "source"
	PartDestination Part = "destination"
	PartRule        Part = "rule"
)

// Change is one difference between two configurations. It names fields and never their values.
type Change struct {
	Action Action   `json:"action"`
	Part   Part     `json:"part"`
	ID     string   `json:"id"`
	Fields []string `json:"fields,omitempty"`
}

// Target names the part that changed, such as "rule new-orders".
func (c Change) Target() string { return string(c.Part) + " " + c.ID }

func (c Change) String() string {
	if len(c.Fields) == 0 {
		return fmt.Sprintf("%s %s", c.Action, c.Target())
	}
	return fmt.Sprintf("%s %s (%s)", c.Action, c.Target(), strings.Join(c.Fields, ", "))
}

// Reconfigured returns the shop with wanted's configuration and its own state.
// Unless its address changes, an omitted secret keeps the stored one, and a replaced one stays good for SecretOverlap.
func (s Shop) Reconfigured(wanted Shop, types Types, now time.Time) Shop {
	next := wanted.WithDefaults()
	next.State = s.State
	if s.ID == "" {
		next.State = ShopState{CreatedAt: now}
	}
	next.State.Former = s.formerParts(next)
	for _, old := range s.Sources {
		// The id may be reused for another shop system, whose orders must not be confused with this one's.
		if source := next.Source(old.ID); source == nil || source.Type != old.Type {
			next.State.NoteInstance(old.ID, Instance{Type: old.Type, Name: old.State.Instance})
		}
	}
	for i := range next.Sources {
		source := &next.Sources[i]
		source.State = SourceState{}
		if old := s.Source(source.ID); old != nil && old.Type == source.Type {
			source.inherit(*old, types.Sources.Of(old.Type), now)
		}
		source.Settings = source.Settings.withoutEmptied()
		isSetting := func(field string) bool { return field != "enabled" && field != "name" }
		if old := s.Source(source.ID); old == nil || slices.ContainsFunc(changedFields(*old, *source), isSetting) {
			source.State.Version = s.State.Version + 1
		}
	}
	for i := range next.Destinations {
		destination := &next.Destinations[i]
		destination.State = DestinationState{}
		if old := s.Destination(destination.ID); old != nil && old.Type == destination.Type {
			destination.inherit(*old, types.Destinations.Of(old.Type), now)
		}
		destination.Settings = destination.Settings.withoutEmptied()
		destination.shareConnections(s.Destinations)
	}
	for i := range next.Rules {
		rule := &next.Rules[i]
		rule.State = RuleState{Since: SourceTime(now)}
		if old := s.Rule(rule.ID); old != nil {
			rule.State.Version = old.State.Version
			if !old.Disabled || rule.Disabled {
				rule.State.Since = notInFuture(old.State.Since, now)
			}
		}
	}
	return next
}

func (s *Source) inherit(old Source, described Description, now time.Time) {
	s.State = old.State
	s.Settings = s.Settings.inherit(old.Settings, described, &s.State.Retired, now)
	// The memory holds what the old address gave out, and what the credentials were exchanged for.
	if described.moved(old.Settings, s.Settings) || described.HasCredentials(old.Settings) && !described.HasCredentials(s.Settings) {
		s.State.Memory = nil
	}
	// A retired secret may still open the API, so it is kept no longer than it is honoured.
	if described.removesSigner(old.Settings, s.Settings) || s.State.Retired.Lapsed(now) {
		s.State.Retired = RetiredSecret{}
	}
	if described.Origin(s.Settings) != described.Origin(old.Settings) {
		s.State.Origin = ""
	}
	if described.Identity(s.Settings) != described.Identity(old.Settings) {
		s.State.InstallStatus, s.State.Connected, s.State.Problem, s.State.CatchUpProblem = "", false, nil, nil
		s.State.RefusedSince, s.State.TokenSince = time.Time{}, SourceTime(now)
	}
}

// inherit ends a pause if the address is new or the destination was switched back on.
func (d *Destination) inherit(old Destination, described Description, now time.Time) {
	d.State = old.State
	d.Settings = d.Settings.inherit(old.Settings, described, &d.State.Retired, now)
	if described.Identity(d.Settings) != described.Identity(old.Settings) {
		d.State.Paused, d.State.Room = "", ""
	} else if old.Disabled && !d.Disabled {
		d.State.Paused = ""
	}
}

// ChangesTo lists how next's configuration differs from the shop's.
func (s Shop) ChangesTo(next Shop) []Change {
	var changes []Change
	if s.ID == "" {
		changes = append(changes, Change{Action: Added, Part: PartShop, ID: next.ID})
	} else if fields := changedFields(s.settings(), next.settings()); len(fields) > 0 {
		changes = append(changes, Change{Action: Changed, Part: PartShop, ID: next.ID, Fields: fields})
	}
	return slices.Concat(changes,
		partChanges(PartSource, s.Sources, next.Sources),
		partChanges(PartDestination, s.Destinations, next.Destinations),
		partChanges(PartRule, s.Rules, next.Rules),
	)
}

func (s Shop) settings() Shop {
	s.Sources, s.Destinations, s.Rules = nil, nil, nil
	return s
}

func partChanges[P part](kind Part, before, after []P) []Change {
	var changes []Change
	for _, p := range after {
		if old := find(before, p.key()); old == nil {
			changes = append(changes, Change{Action: Added, Part: kind, ID: p.key()})
		} else if fields := changedFields(*old, p); len(fields) > 0 {
			changes = append(changes, Change{Action: Changed, Part: kind, ID: p.key(), Fields: fields})
		}
	}
	for _, p := range before {
		if find(after, p.key()) == nil {
			changes = append(changes, Change{Action: Removed, Part: kind, ID: p.key()})
		}
	}
	return changes
}

// changedFields compares by JSON, whose names are the shop file's and which makes empty and absent the same.
func changedFields[T any](before, after T) []string {
	old, next := jsonFields(before), jsonFields(after)
	changed := map[string]bool{}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(next))) {
		if name != "state" && string(old[name]) != string(next[name]) {
			changed[strings.Replace(name, "disabled", "enabled", 1)] = true
		}
	}
	return slices.Sorted(maps.Keys(changed))
}

func jsonFields[T any](value T) map[string]json.RawMessage {
	var fields map[string]json.RawMessage
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &fields)
	}
	if err != nil {
		panic(fmt.Sprintf("a %T is always a JSON object: %v", value, err))
	}
	return fields
}

// LeftOut names the settings that no file for the shop has stated yet, and that are therefore read from its shop system.
type LeftOut struct {
	Language bool `json:"language,omitempty"`
	Timezone bool `json:"timezone,omitempty"`
}

// LeaveOut records what the latest file leaves out. The shop awaits its source's profile until a file states everything.
func (s *ShopState) LeaveOut(left LeftOut) {
	switch none := (LeftOut{}); {
	case s.LeftOut == none && left != none:
		s.AwaitsProfile = true
	case s.LeftOut != none && left == none:
		s.AwaitsProfile = false
	}
	s.LeftOut = left
}
