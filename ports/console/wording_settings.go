package console

import (
	"cmp"
	"slices"
	"strings"

	"notify/app/rules"
	"notify/domain"
)

// keyName calls a key what its form does.
func (r *request) keyName(change domain.Change, key string) string {
	label := r.or("key."+key, r.or("setting."+key, ""))
	if change.Part == domain.PartSource || change.Part == domain.PartDestination {
		label = cmp.Or(label, r.settingWords(key))
	}
	return cmp.Or(label, key)
}

// settingWords finds the words of a setting, or of one of its choices, that only some type has.
func (r *request) settingWords(key string) string {
	for _, described := range slices.Concat(r.types.Sources, r.types.Destinations) {
		if text := r.or("setting."+described.Type+"."+key, ""); text != "" {
			return text
		}
	}
	return ""
}

// param finds a ready rule's parameter or, if the template has none of that name, another's.
func (r *request) param(template, name string) rules.Param {
	own, _ := r.gallery(template)
	for _, ready := range slices.Insert(r.use.Rulebook.Gallery(r.Language), 0, own) {
		for _, param := range ready.Params {
			if param.Name == name {
				return param
			}
		}
	}
	return rules.Param{Name: name, Label: name}
}

// shortLabel leaves out the advice that a parameter's label gives in brackets.
func shortLabel(param rules.Param) string {
	label, _, _ := strings.Cut(param.Label, " (")
	return label
}

func (r *request) paramText(param rules.Param, value string) string {
	switch span, err := domain.ParseDuration(value); {
	case param.Type == "duration" && err == nil:
		value = r.catalogue.Span(span)
	case param.Type == "number":
		value = r.catalogue.Decimal(value)
	}
	return shortLabel(param) + ": " + value
}

// mentionText words a line "type: @id" of a rule's mentions. A role has "@&".
func (r *request) mentionText(line string) string {
	channel, id, _ := strings.Cut(line, ": @")
	if role, ok := strings.CutPrefix(id, "&"); ok {
		return r.t("changes.mention_role", r.TypeName(channel), role)
	}
	return r.t("changes.mention_user", r.TypeName(channel), id)
}

// valueText words the values that are codes, and leaves the owner's own text as it is.
func (r *request) valueText(part domain.NamedPart, key, value string) string {
	span, err := domain.ParseDuration(value)
	switch {
	case value == "":
		return r.t("changes.unset")
	case key == "name":
		return value
	case key == "when" || key == "items":
		return r.conditionText(part.Template, value, key == "items")
	case key == "to" && part.Part == domain.PartRule:
		return strings.Join(mapped(strings.Split(value, ", "), r.DestinationName), ", ")
	case (key == "link" || key == "body") && value == domain.NoPart:
		return r.t("changes.left_out")
	case key == "enabled" || key == "urgent":
		return r.or(value, value)
	case key == "language" && translators[domain.Language(value)] != nil:
		return translators[domain.Language(value)].t("language")
	case key == "type":
		return r.TypeName(value)
	case key == "template":
		ready, _ := r.gallery(value)
		return cmp.Or(ready.Name, value)
	case key == "events":
		return strings.Join(mapped(strings.Split(value, ", "), func(name string) string { return r.eventName(domain.EventName(name)) }), ", ")
	case key == "quiet_hours":
		return strings.Replace(value, "-", "–", 1)
	case key == "quiet_days" || key == "days":
		days, _ := domain.ParseWeekdays(value)
		return r.daysText(days)
	case key == "color":
		return r.or("color."+value, value)
	case key == "params":
		return strings.Join(mapped(strings.Split(value, "\n"), func(line string) string {
			name, value, _ := strings.Cut(line, ": ")
			return r.paramText(r.param(part.Template, name), value)
		}), "\n")
	case key == "mentions":
		return strings.Join(mapped(strings.Split(value, "\n"), r.mentionText), "\n")
	case err == nil && slices.Contains(domain.DurationKeys(), key):
		return r.catalogue.Span(span)
	}
	for _, described := range slices.Concat(r.types.Sources, r.types.Destinations) {
		switch setting, _ := domain.FindSetting(described.Settings, key); {
		case setting.Kind == domain.FlagSetting:
			return r.or(value, value)
		case slices.Contains(setting.Choices, value):
			return cmp.Or(r.settingWords(key+"."+value), r.or("setting."+key+"."+value, value))
		}
	}
	return value
}
