package domain

import (
	"cmp"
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
	present, former []NamedPart
	readyName       func(template string) string
}

// Names returns the names of the shop's parts as they are now.
func (s Shop) Names() Names {
	names := Names{former: s.State.Former, present: make([]NamedPart, 0, len(s.Sources)+len(s.Destinations)+len(s.Rules))}
	for _, source := range s.Sources {
		names.present = append(names.present, NamedPart{Part: PartSource, ID: source.ID, Name: source.Name})
	}
	for _, destination := range s.Destinations {
		names.present = append(names.present, NamedPart{Part: PartDestination, ID: destination.ID, Name: destination.Name})
	}
	for _, rule := range s.Rules {
		names.present = append(names.present, NamedPart{Part: PartRule, ID: rule.ID, Name: rule.Name, Template: rule.Template})
	}
	return names
}

// WithGallery has a rule without a name called after its template. readyName gives nothing for a template that it does not know.
func (n Names) WithGallery(readyName func(template string) string) Names {
	n.readyName = readyName
	return n
}

// Of returns a part's name, or else its template's, or else its id. Parts that would read the same are told apart.
func (n Names) Of(part Part, id string) string {
	named, known := findNamed(n.present, part, id)
	if !known {
		named, _ = findNamed(n.former, part, id)
	}
	name := named.Name
	if name == "" && named.Template != "" && n.readyName != nil {
		name = n.readyName(named.Template)
	}
	if name == "" {
		return id
	}
	twin := func(other NamedPart) bool {
		return other.Part == part && other.ID != id && other.Name == named.Name && (named.Name != "" || other.Template == named.Template)
	}
	// FreeID numbers those that come after the first.
	number, derived := strings.CutPrefix(id, cmp.Or(Slug(named.Name), named.Template))
	switch {
	case !slices.ContainsFunc(n.present, twin) || derived && number == "":
		return name
	case derived && strings.Trim(number, "-0123456789") == "":
		return name + " " + strings.TrimPrefix(number, "-")
	}
	return name + " (" + id + ")"
}

// Label is Of for words.Language.Labelled. It leaves alone whatever is no part.
func (n Names) Label(kind, id string) string { return n.Of(Part(kind), id) }

// NewID makes the id of a new part from its name, or from the fallback if that has no Latin letter or digit.
// A removed part's id is used again only under its name, since its past would pass for the new part's.
func (n Names) NewID(part Part, name, fallback string) string {
	return FreeID(cmp.Or(Slug(name), fallback), func(id string) *NamedPart {
		if present, taken := findNamed(n.present, part, id); taken {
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
	kept := next.Names().present
	former := slices.DeleteFunc(slices.Concat(s.State.Former, s.Names().present), func(named NamedPart) bool {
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
