package shopfile

import (
	"cmp"
	"fmt"
	"time"

	"notify/domain"
)

func documentOf(shop domain.Shop, types domain.Types) document {
	return document{
		Shop: shop.ID, Name: shop.Name, Language: string(shop.Language), Timezone: shop.Timezone,
		Owners: shop.Owners, Retention: durationText(shop.Retention),
		Sources:      each(shop.Sources, func(s domain.Source) Source { return SourceOf(s, types) }),
		Destinations: each(shop.Destinations, func(d domain.Destination) Destination { return DestinationOf(d, types) }),
		Rules:        each(shop.Rules, RuleOf),
	}
}

func (d document) toDomain(types domain.Types) (domain.Shop, domain.Problems) {
	var problems domain.Problems
	shop := domain.Shop{
		ID: d.Shop, Name: d.Name, Language: domain.Language(d.Language), Timezone: d.Timezone, Owners: d.Owners,
		Retention: parsed(&problems, "retention", d.Retention, domain.ParseDuration),
		Sources:   each(d.Sources, func(s Source) domain.Source { return s.ToDomain(types) }),
		Destinations: eachChecked(&problems, "destinations", d.Destinations,
			func(d Destination) (domain.Destination, domain.Problems) { return d.ToDomain(types) }),
		Rules: eachChecked(&problems, "rules", d.Rules, Rule.ToDomain),
	}
	return shop, problems
}

// SourceOf spells a source without its secrets.
func SourceOf(source domain.Source, types domain.Types) Source {
	return Source{
		ID: source.ID, Name: source.Name, Type: source.Type,
		Settings: withoutSecrets(source.Settings, types.Sources), Enabled: enabledUnless(source.Disabled),
	}
}

// ToDomain returns the source, without state.
func (s Source) ToDomain(types domain.Types) domain.Source {
	return domain.Source{ID: s.ID, Name: s.Name, Type: s.Type, Settings: tidied(s.Settings, types.Sources), Disabled: isFalse(s.Enabled)}
}

// DestinationOf spells a destination without its secrets.
func DestinationOf(destination domain.Destination, types domain.Types) Destination {
	return Destination{
		ID: destination.ID, Name: destination.Name, Type: destination.Type,
		Settings: withoutSecrets(destination.Settings, types.Destinations), To: destination.To,
		QuietHours: destination.QuietHours.String(), QuietDays: destination.QuietDays.Names(), Enabled: enabledUnless(destination.Disabled),
	}
}

// ToDomain returns the destination, without state. Paths are relative to it.
func (d Destination) ToDomain(types domain.Types) (domain.Destination, domain.Problems) {
	var problems domain.Problems
	destination := domain.Destination{
		ID: d.ID, Name: d.Name, Type: d.Type, Settings: tidied(d.Settings, types.Destinations), To: d.To,
		QuietHours: parsed(&problems, "quiet_hours", d.QuietHours, domain.ParseQuietHours),
		QuietDays:  d.QuietDays.toDomain(&problems, "quiet_days"),
		Disabled:   isFalse(d.Enabled),
	}
	return destination, problems
}

// RuleOf spells a rule.
func RuleOf(rule domain.Rule) Rule {
	spec := Rule{
		ID: rule.ID, Name: rule.Name, Template: rule.Template, Params: rule.Params, When: rule.When, Items: rule.Items, Days: rule.Days.Names(),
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
		ID: r.ID, Name: r.Name, Template: r.Template, Params: r.Params, When: r.When, Items: r.Items,
		Days:    r.Days.toDomain(&problems, "days"),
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
		rule.Message = domain.MessageTemplate{Title: partOf(m.Title), Body: partOf(m.Body), Link: partOf(m.Link), Color: partOf(m.Color)}
		if m.Fields != nil {
			rule.Message.Fields = each(*m.Fields, func(field Field) domain.Field { return domain.Field(field) })
			rule.Message.NoFields = len(*m.Fields) == 0
		}
	}
	return rule, problems
}

// partOf reads a part that was left out as not set, and one that was given empty as not wanted.
func partOf(given *string) string {
	if given == nil {
		return ""
	}
	return cmp.Or(*given, domain.NoPart)
}

func givenPart(part string) *string {
	if part == "" {
		return nil
	}
	return &part
}

func messageOf(m domain.MessageTemplate) *Message {
	if m.IsEmpty() {
		return nil
	}
	message := &Message{Title: givenPart(m.Title), Body: givenPart(m.Body), Link: givenPart(m.Link), Color: givenPart(m.Color)}
	if m.NoFields || len(m.Fields) > 0 {
		message.Fields = new(append([]Field{}, each(m.Fields, func(field domain.Field) Field { return Field(field) })...))
	}
	return message
}

func mentionOf(mention domain.Mention) Mention {
	if mention.Role {
		return Mention{Channel: mention.Channel, Role: mention.ID}
	}
	return Mention{Channel: mention.Channel, User: mention.ID}
}

func (m Mention) toDomain() (_ domain.Mention, problems domain.Problems) {
	if (m.User == "") == (m.Role == "") {
		problems.Add("", "shop.mention_kind")
		return domain.Mention{}, problems
	}
	return domain.Mention{Channel: m.Channel, Role: m.Role != "", ID: m.User + m.Role}, nil
}

// parsed reads an optional value and records why it cannot.
func parsed[T any](problems *domain.Problems, path, text string, parse func(string) (T, error)) (value T) {
	if text == "" {
		return value
	}
	value, err := parse(text)
	problems.AddError(path, err)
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
