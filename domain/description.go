package domain

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Description is what an adapter says about itself. The shop file, the console's forms and the API follow from it.
type Description struct {
	// Type is the name that a source or destination gives as its `type`.
	Type     string
	Settings []Setting
	// Rank orders the types wherever they are offered, highest first.
	Rank int
	// SignatureHeader is the header that signs a source's webhooks. It tells them from a scanner's requests.
	SignatureHeader string
	// Lacks lists the variables that a source never supplies with its events. A group or a list stands for all its parts.
	Lacks []string
	// ReusesIDs says that a source's orders go by their numbers, which can pass from one to another.
	ReusesIDs bool
	// NeedsAPI lists the events and variables that a source has only with credentials for its API.
	NeedsAPI []string
	// SetupURL is the vendor's page on which the set-up steps begin.
	SetupURL string
	// Icon is the inside of an SVG of 24 by 24, drawn in strokes, and Color the CSS colour of its badge. Both may be empty.
	Icon, Color string
	// CSS styles a channel's previews.
	CSS string
	// MentionID matches the id of a user or role, if a channel can mention them. MentionHint describes such an id.
	MentionID   interface{ MatchString(id string) bool }
	MentionHint Reason
}

// Supplies reports whether a source of this type can give a variable, such as "order.items[].brand", a value.
func (d Description) Supplies(variable string) bool {
	return !slices.ContainsFunc(d.Lacks, func(lacked string) bool { return IsWithin(variable, lacked) })
}

// APIIsOptional reports whether a source of this type can do with its webhooks alone, though it has an API.
func (d Description) APIIsOptional() bool {
	return slices.ContainsFunc(d.Settings, func(s Setting) bool { return s.API })
}

// HasCredentials reports whether the values open an API that is optional.
func (d Description) HasCredentials(values Settings) bool {
	return slices.ContainsFunc(d.Settings, func(s Setting) bool { return s.API && s.Secret && values.Secret(s.Key) != "" })
}

// IsWithin reports whether a variable is the other one, or a part of it.
func IsWithin(variable, whole string) bool {
	rest, found := strings.CutPrefix(variable, whole)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Identity joins the values of the Identity settings.
func (d Description) Identity(values Settings) Secret {
	var parts []string
	for _, setting := range d.Settings {
		if value := values.Text(setting.Key); setting.Identity && value != "" {
			parts = append(parts, value)
		}
	}
	return Secret(strings.Join(parts, "\n"))
}

// Origin returns the value of the Origin setting, if there is one.
func (d Description) Origin(values Settings) string {
	if i := slices.IndexFunc(d.Settings, func(s Setting) bool { return s.Origin }); i >= 0 {
		return values.Text(d.Settings[i].Key)
	}
	return ""
}

// Check adds what follows from the description to the problems that the adapter
// found. A key that the adapter has already objected to, in its own words, is skipped.
func (d Description) Check(values Settings, found Problems) Problems {
	reported := func(key string) bool {
		return slices.ContainsFunc(found, func(p Problem) bool { return p.Path == key })
	}
	for _, setting := range d.Settings {
		switch text := values.Text(setting.Key); {
		case reported(setting.Key):
		case setting.Required && values[setting.Key].IsZero() && !d.otherWay(setting, values):
			found.Add(setting.Key, "settings.required", d.Type, setting.Key)
		case text != "" && len(setting.Choices) > 0 && !slices.Contains(setting.Choices, text):
			found.Add(setting.Key, "settings.unknown_choice", text, Choices(text, setting.Choices))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if _, taken := FindSetting(d.Settings, key); !taken && !reported(key) {
			found.Add(key, "settings.foreign_key", d.Type, key)
		}
	}
	return found
}

// FindSetting looks a key up.
func FindSetting(settings []Setting, key string) (Setting, bool) {
	if i := slices.IndexFunc(settings, func(s Setting) bool { return s.Key == key }); i >= 0 {
		return settings[i], true
	}
	return Setting{}, false
}

// Described is an adapter of either kind.
type Described interface{ Describe() Description }

// ByType indexes adapters by the type that each gives itself.
func ByType[A Described](adapters ...A) map[string]A {
	indexed := map[string]A{}
	for _, adapter := range adapters {
		indexed[adapter.Describe().Type] = adapter
	}
	return indexed
}

// Descriptions are those of all sources or of all channels, by rank.
type Descriptions []Description

// Describe collects the adapters' descriptions.
func Describe[A Described](adapters map[string]A) (all Descriptions) {
	for _, adapter := range adapters {
		all = append(all, adapter.Describe())
	}
	slices.SortFunc(all, func(a, b Description) int { return cmp.Or(b.Rank-a.Rank, cmp.Compare(a.Type, b.Type)) })
	return all
}

// Of returns a type's description, which is empty if the type is unknown.
func (all Descriptions) Of(typeName string) Description {
	if i := slices.IndexFunc(all, func(d Description) bool { return d.Type == typeName }); i >= 0 {
		return all[i]
	}
	return Description{}
}

// Settings lists once each key that any of the types keeps in Settings.
func (all Descriptions) Settings() (union []Setting) {
	for _, description := range all {
		for _, setting := range description.Settings {
			if _, listed := FindSetting(union, setting.Key); !listed && setting.Kind != RecipientsSetting {
				union = append(union, setting)
			}
		}
	}
	return union
}

// Types describes every kind of source and destination that this build has.
type Types struct{ Sources, Destinations Descriptions }

// UnknownType is the problem of a source or destination whose type this build lacks.
func UnknownType(typed string, known []string) (problems Problems) {
	if typed == "" {
		problems.Add("type", "settings.no_type", Choices("", known))
	} else {
		problems.Add("type", "settings.unknown_type", typed, Choices(typed, known))
	}
	return problems
}
