package domain

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxPartName is the length of the longest name of a source, destination or rule, in characters.
	MaxPartName = 80
	// maxFormerParts bounds how many removed parts a shop remembers. An older one is shown by its id.
	maxFormerParts = 500
)

// NamedPart is what it takes to name a source, destination or rule.
type NamedPart struct {
	Part     Part   `json:"part"`
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`
	Template string `json:"template,omitempty"`
}

// Names says what people call a shop's parts, also those that were removed.
type Names struct {
	sources      []Source
	destinations []Destination
	rules        []Rule
	former       []NamedPart
	readyName    func(template string) string
}

// Names returns the names of the shop's parts. It copies nothing, so it is cheap.
func (s Shop) Names() Names {
	return Names{sources: s.Sources, destinations: s.Destinations, rules: s.Rules, former: s.State.Former}
}

// present lists the parts of some kinds that the shop has.
func (n Names) present(kinds ...Part) (parts []NamedPart) {
	for _, kind := range kinds {
		switch kind {
		case PartSource:
			for _, source := range n.sources {
				parts = append(parts, NamedPart{Part: kind, ID: source.ID, Name: source.Name})
			}
		case PartDestination:
			for _, destination := range n.destinations {
				parts = append(parts, NamedPart{Part: kind, ID: destination.ID, Name: destination.Name})
			}
		case PartRule:
			for _, rule := range n.rules {
				parts = append(parts, NamedPart{Part: kind, ID: rule.ID, Name: rule.Name, Template: rule.Template})
			}
		}
	}
	return parts
}

// Find returns a part that the shop has or had. One that it knows nothing of has only its kind and id.
func (n Names) Find(part Part, id string) NamedPart {
	if named, known := findNamed(n.present(part), part, id); known {
		return named
	}
	if named, known := findNamed(n.former, part, id); known {
		return named
	}
	return NamedPart{Part: part, ID: id}
}

// WithGallery has a rule without a name called after its template. readyName gives nothing for a template that it does not know.
func (n Names) WithGallery(readyName func(template string) string) Names {
	n.readyName = readyName
	return n
}

// Of returns a part's name, or else its template's, or else its id. Parts that would read the same are told apart.
func (n Names) Of(part Part, id string) string {
	named := n.Find(part, id)
	name := n.wording(named)
	if name == "" {
		return id
	}
	// A name that its owner typed gives way to a ready rule's, which nobody chose.
	twins := slices.DeleteFunc(n.present(part), func(other NamedPart) bool {
		if named.Name == "" {
			return other.ID == id || other.Name != "" || other.Template != named.Template
		}
		return other.ID == id || n.wording(other) != name
	})
	if len(twins) == 0 {
		return name
	}
	if own := n.settings(named); own != "" && !slices.ContainsFunc(twins, func(twin NamedPart) bool { return n.settings(twin) == own }) {
		return name + " (" + own + ")"
	}
	// FreeID numbers those that come after the first.
	number, derived := strings.CutPrefix(id, cmp.Or(Slug(named.Name), named.Template))
	switch {
	case derived && number == "" && !slices.ContainsFunc(twins, func(twin NamedPart) bool { return twin.Name != named.Name }):
		return name
	case derived && number != "" && strings.Trim(number, "-0123456789") == "":
		return name + " " + strings.TrimPrefix(number, "-")
	}
	return name + " (" + id + ")"
}

// wording is a part's name or its template's. It is empty if there is neither.
func (n Names) wording(named NamedPart) string {
	if named.Name == "" && named.Template != "" && n.readyName != nil {
		return n.readyName(named.Template)
	}
	return named.Name
}

// settings are the parameters of a ready rule without a name, such as its supplier, if they are short enough for one.
// A duration is left out, since it is stored as code.
func (n Names) settings(named NamedPart) string {
	i := slices.IndexFunc(n.rules, func(rule Rule) bool { return rule.ID == named.ID })
	if named.Template == "" || named.Name != "" || i < 0 {
		return ""
	}
	values := slices.DeleteFunc(slices.Sorted(maps.Values(n.rules[i].Params)), func(value string) bool {
		_, err := ParseDuration(value)
		return value == "" || err == nil
	})
	var problems Problems
	text := strings.Join(values, ", ")
	checkPartName(&problems, "", text)
	if len(problems) > 0 {
		return ""
	}
	return text
}

// Label is Of for words.Language.Labelled. It leaves alone whatever is no part.
func (n Names) Label(kind, id string) string { return n.Of(Part(kind), id) }

// NewID makes the id of a new part from its name, or from the fallback if that has no Latin letter or digit.
// A removed part's id is used again only under its name, since its past would pass for the new part's.
func (n Names) NewID(part Part, name, fallback string) string {
	return FreeID(cmp.Or(Slug(name), fallback), func(id string) *NamedPart {
		if present, taken := findNamed(n.present(part), part, id); taken {
			return &present
		}
		if former, taken := findNamed(n.former, part, id); taken && Fold(cmp.Or(former.Name, id)) != Fold(cmp.Or(name, id)) {
			return &former
		}
		return nil
	})
}

func findNamed(parts []NamedPart, part Part, id string) (NamedPart, bool) {
	for _, named := range parts {
		if named.ID == id && named.Part == part {
			return named, true
		}
	}
	return NamedPart{}, false
}

// formerParts lists what the shop has or had and next has not, the latest removed last.
func (s Shop) formerParts(next Shop) []NamedPart {
	kept := next.Names().present(PartSource, PartDestination, PartRule)
	former := slices.DeleteFunc(slices.Concat(s.State.Former, s.Names().present(PartSource, PartDestination, PartRule)), func(named NamedPart) bool {
		_, present := findNamed(kept, named.Part, named.ID)
		return present
	})
	if len(former) == 0 {
		return nil
	}
	return former[max(len(former)-maxFormerParts, 0):]
}

// IsRename reports whether a source, destination or rule only got another name, which changes nothing that it does.
func (c Change) IsRename() bool {
	return c.Part != PartShop && slices.Equal(c.Fields, []string{"name"})
}

func checkPartName(problems *Problems, path, name string) {
	// A mark that turns the direction of writing would also turn the words that follow the name.
	unfit := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) }
	switch {
	case utf8.RuneCountInString(name) > MaxPartName:
		problems.Add(path, "name.too_long", MaxPartName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unfit):
		problems.Add(path, "name.not_one_line")
	}
}
