package domain

import (
	"cmp"
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"time"
	"unicode"

	"notify/domain/lazyregexp"
)

// Limits of one shop.
const (
	MaxSources      = 20
	MaxDestinations = 200
	MaxRules        = 200
	MaxOwners       = 50
	MaxRecipients   = 50
	maxNameLength   = 200
	// MinRetention outlasts every retry, so that erasure does not take a message that is still on its way.
	MinRetention = Day
)

var validID = lazyregexp.New(`^[A-Za-z0-9_-]{1,64}$`)

// ValidID reports whether text can be the id of a shop or of one of its parts.
func ValidID(text string) bool { return validID.MatchString(text) }

// ValidEmail reports whether text is one bare email address.
func ValidEmail(text string) bool {
	const longest = 254
	address, err := mail.ParseAddress(text)
	// Pasting brings in characters that cannot be seen, and would make one mailbox pass for another.
	invisible := func(r rune) bool { return !unicode.IsPrint(r) }
	return err == nil && address.Address == text && len(text) <= longest && !strings.ContainsFunc(text, invisible)
}

// NormalEmail returns an address in the form in which it is compared.
func NormalEmail(address string) string { return strings.ToLower(strings.TrimSpace(address)) }

// WithDefaults fills in what was left out, and drops what was listed twice.
func (s Shop) WithDefaults() Shop {
	s = s.Clone()
	s.Name = cmp.Or(strings.TrimSpace(s.Name), s.ID)
	s.Language = cmp.Or(Language(strings.ToLower(string(s.Language))), English)
	s.Timezone = cmp.Or(s.Timezone, "UTC")
	s.Owners = distinct(s.Owners, NormalEmail)
	for i := range s.Sources {
		s.Sources[i].Name = strings.TrimSpace(s.Sources[i].Name)
	}
	for i := range s.Destinations {
		s.Destinations[i].Name = strings.TrimSpace(s.Destinations[i].Name)
		s.Destinations[i].To = distinct(s.Destinations[i].To, NormalEmail)
	}
	for i := range s.Rules {
		s.Rules[i].Name = strings.TrimSpace(s.Rules[i].Name)
		s.Rules[i].To = distinct(s.Rules[i].To, strings.TrimSpace)
	}
	return s
}

func distinct(names []string, normal func(string) string) []string {
	var kept []string
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		name = normal(name)
		if !seen[name] {
			seen[name] = true
			kept = append(kept, name)
		}
	}
	return kept
}

// CheckSize refuses a shop that is too large to be checked further.
func (s Shop) CheckSize() Problems {
	var problems Problems
	check := func(path string, count, limit int) {
		if count > limit {
			problems.Add(path, "shop.too_many", count, limit)
		}
	}
	check("owners", len(s.Owners), MaxOwners)
	check("sources", len(s.Sources), MaxSources)
	check("destinations", len(s.Destinations), MaxDestinations)
	check("rules", len(s.Rules), MaxRules)
	for i, destination := range s.Destinations {
		check(fmt.Sprintf("destinations[%d].to", i), len(destination.To), MaxRecipients)
	}
	for i, rule := range s.Rules {
		check(fmt.Sprintf("rules[%d].to", i), len(rule.To), MaxDestinations)
	}
	return problems
}

// Check finds the mistakes that do not depend on a type of source or destination, or on the rule language.
func (s Shop) Check() Problems {
	var problems Problems
	checkID(&problems, "shop", s.ID)
	if len(s.Name) > maxNameLength {
		problems.Add("name", "shop.name_too_long", maxNameLength)
	}
	if !slices.Contains(Languages(), s.Language) {
		problems.Add("language", "shop.unknown_language", s.Language)
	}
	if _, err := time.LoadLocation(s.Timezone); err != nil || s.Timezone == "Local" {
		hint := DidYouMean(s.Timezone, []string{"Europe/Prague", "Europe/Bratislava"})
		problems.Add("timezone", "shop.unknown_zone", s.Timezone, hint.Or(Because("shop.zone_example")))
	}
	if s.Retention != 0 && s.Retention < MinRetention {
		problems.Add("retention", "shop.short_retention")
	}
	for i, owner := range s.Owners {
		if !ValidEmail(owner) {
			problems.Add(fmt.Sprintf("owners[%d]", i), "shop.owner_not_email", owner)
		}
	}
	checkIDs(&problems, "sources", keys(s.Sources))
	checkIDs(&problems, "destinations", keys(s.Destinations))
	checkIDs(&problems, "rules", keys(s.Rules))
	for i, source := range s.Sources {
		checkPartName(&problems, fmt.Sprintf("sources[%d].name", i), source.Name)
	}
	for i, destination := range s.Destinations {
		checkPartName(&problems, fmt.Sprintf("destinations[%d].name", i), destination.Name)
		if destination.QuietDays == EveryDay {
			problems.Add(fmt.Sprintf("destinations[%d].quiet_days", i), "value.always_quiet")
		}
	}

	destinations := keys(s.Destinations)
	for i, rule := range s.Rules {
		checkPartName(&problems, fmt.Sprintf("rules[%d].name", i), rule.Name)
		if len(rule.To) == 0 {
			problems.Add(fmt.Sprintf("rules[%d].to", i), "shop.no_destination", Choices("", destinations))
		}
		for j, id := range rule.To {
			if !slices.Contains(destinations, id) {
				problems.Add(fmt.Sprintf("rules[%d].to[%d]", i, j), "shop.unknown_destination", id, Choices(id, destinations))
			}
		}
	}
	return problems
}

func checkIDs(problems *Problems, list string, ids []string) {
	for i, id := range ids {
		path := fmt.Sprintf("%s[%d].id", list, i)
		if id != "" && slices.Contains(ids[:i], id) {
			problems.Add(path, "shop.id_twice", id)
			continue
		}
		checkID(problems, path, id)
	}
}

func checkID(problems *Problems, path, id string) {
	switch {
	case id == "":
		problems.Add(path, "shop.no_id")
	case !ValidID(id):
		problems.Add(path, "shop.bad_id", id)
	}
}
