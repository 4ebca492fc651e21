package shopfile

import (
	"fmt"
	"strings"
	"time"

	"notify/domain"
)

func documentOf(shop domain.Shop) document {
	return document{
		Shop: shop.ID, Name: shop.Name, Language: string(shop.Language), Timezone: shop.Timezone,
		Owners: shop.Owners, Retention: durationText(shop.Retention),
		Sources:      each(shop.Sources, SourceOf),
		Destinations: each(shop.Destinations, DestinationOf),
		Rules:        each(shop.Rules, RuleOf),
	}
}

func (d document) toDomain() (domain.Shop, domain.Problems) {
	var problems domain.Problems
	shop := domain.Shop{
		ID: d.Shop, Name: d.Name, Language: domain.Language(d.Language), Timezone: d.Timezone, Owners: d.Owners,
		Retention:    parsed(&problems, "retention", d.Retention, domain.ParseDuration),
		Sources:      each(d.Sources, Source.ToDomain),
		Destinations: eachChecked(&problems, "destinations", d.Destinations, Destination.ToDomain),
		Rules:        eachChecked(&problems, "rules", d.Rules, Rule.ToDomain),
	}
	return shop, problems
}

// SourceOf spells a source without its secrets.
func SourceOf(source domain.Source) Source {
	return Source{ID: source.ID, Type: source.Type, Domain: source.Domain, Precision: source.Precision, Enabled: enabledUnless(source.Disabled)}
}

// ToDomain returns the source, without state.
func (s Source) ToDomain() domain.Source {
	return domain.Source{
		ID: s.ID, Type: s.Type, PrivateToken: trimmed(s.PrivateToken), Secret: trimmed(s.Secret),
		Domain: s.Domain, Precision: inCapitals(s.Precision), Disabled: isFalse(s.Enabled),
	}
}

// inCapitals respells the codes of currencies. One that is given in two spellings is left for the check to refuse.
func inCapitals(precision map[string]int) map[string]int {
	respelt := make(map[string]int, len(precision))
	for code, places := range precision {
		respelt[strings.ToUpper(code)] = places
	}
	if len(precision) == 0 || len(respelt) < len(precision) {
		return precision
	}
	return respelt
}

// DestinationOf spells a destination without its URL and secret.
func DestinationOf(destination domain.Destination) Destination {
	return Destination{
		ID: destination.ID, Type: destination.Type, Signing: destination.Signing, To: destination.To,
		QuietHours: destination.QuietHours.String(), Enabled: enabledUnless(destination.Disabled),
	}
}

// ToDomain returns the destination, without state. Paths are relative to it.
func (d Destination) ToDomain() (domain.Destination, domain.Problems) {
	var problems domain.Problems
	destination := domain.Destination{
		ID: d.ID, Type: d.Type, URL: trimmed(d.URL), Secret: trimmed(d.Secret), Signing: d.Signing, To: d.To,
		QuietHours: parsed(&problems, "quiet_hours", d.QuietHours, domain.ParseQuietHours),
		Disabled:   isFalse(d.Enabled),
	}
	return destination, problems
}

// RuleOf spells a rule.
func RuleOf(rule domain.Rule) Rule {
	spec := Rule{
		ID: rule.ID, Template: rule.Template, Params: rule.Params, When: rule.When,
		Events: each(rule.Events, func(name domain.EventName) string { return string(name) }),
		Wait:   durationText(rule.Wait), Digest: durationText(rule.Digest), Silence: durationText(rule.Silence),
		Urgent: rule.Urgent, Enabled: enabledUnless(rule.Disabled), To: rule.To,
		Message: messageOf(rule.Message), Mentions: each(rule.Mentions, mentionOf),
	}
	if rule.At != nil {
		spec.At = rule.At.String()
	}
	return spec
}

// ToDomain returns the rule, without state. Paths are relative to it.
func (r Rule) ToDomain() (domain.Rule, domain.Problems) {
	var problems domain.Problems
	rule := domain.Rule{
		ID: r.ID, Template: r.Template, Params: r.Params, When: r.When,
		Events:  each(r.Events, func(name string) domain.EventName { return domain.EventName(name) }),
		Wait:    parsed(&problems, "wait", r.Wait, domain.ParseDuration),
		Digest:  parsed(&problems, "digest", r.Digest, domain.ParseDuration),
		Silence: parsed(&problems, "silence", r.Silence, domain.ParseDuration),
		Urgent:  r.Urgent, Disabled: isFalse(r.Enabled), To: r.To,
		Mentions: eachChecked(&problems, "mentions", r.Mentions, Mention.toDomain),
	}
	if r.At != "" {
		rule.At = new(parsed(&problems, "at", r.At, domain.ParseClockTime))
	}
	if m := r.Message; m != nil {
		rule.Message = domain.MessageTemplate{
			Title: m.Title, Body: m.Body, Link: m.Link, Color: m.Color,
			Fields: each(m.Fields, func(field Field) domain.Field { return domain.Field(field) }),
		}
	}
	return rule, problems
}

func messageOf(m domain.MessageTemplate) *Message {
	if m.Title+m.Body+m.Link+m.Color == "" && len(m.Fields) == 0 {
		return nil
	}
	return &Message{
		Title: m.Title, Body: m.Body, Link: m.Link, Color: m.Color,
		Fields: each(m.Fields, func(field domain.Field) Field { return Field(field) }),
	}
}

func mentionOf(mention domain.Mention) Mention {
	if mention.Role {
		return Mention{Channel: mention.Channel, Role: mention.ID}
	}
	return Mention{Channel: mention.Channel, User: mention.ID}
}

func (m Mention) toDomain() (domain.Mention, domain.Problems) {
	if (m.User == "") == (m.Role == "") {
		return domain.Mention{}, domain.Problems{{Message: "a mention needs either `user` or `role`, and not both"}}
	}
	return domain.Mention{Channel: m.Channel, Role: m.Role != "", ID: m.User + m.Role}, nil
}

// parsed reads an optional value and records why it cannot.
func parsed[T any](problems *domain.Problems, path, text string, parse func(string) (T, error)) (value T) {
	if text == "" {
		return value
	}
	value, err := parse(text)
	if err != nil {
		problems.Add(path, "%v", err)
	}
	return value
}

func each[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

func eachChecked[From, To any](problems *domain.Problems, path string, items []From, convert func(From) (To, domain.Problems)) []To {
	var converted []To
	for i, item := range items {
		value, inner := convert(item)
		problems.Nest(fmt.Sprintf("%s[%d]", path, i), inner)
		converted = append(converted, value)
	}
	return converted
}

// durationText counts in days from a week up: people write 72h, but 90d.
func durationText(duration time.Duration) string {
	switch {
	case duration == 0:
		return ""
	case duration >= 7*domain.Day && duration%domain.Day == 0:
		return fmt.Sprintf("%dd", duration/domain.Day)
	default:
		return domain.FormatDuration(duration)
	}
}

func enabledUnless(disabled bool) *bool {
	if disabled {
		return new(false)
	}
	return nil
}

func isFalse(flag *bool) bool { return flag != nil && !*flag }

// trimmed drops the space and line end that come along when a secret is pasted or read from a file.
func trimmed(secret domain.Secret) domain.Secret {
	return domain.Secret(strings.TrimSpace(secret.Reveal()))
}
