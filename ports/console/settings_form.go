package console

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

// settingField is the control for one setting of a source or destination. A type may word a shared key in its own way.
func (f *form) settingField(typeName string, setting domain.Setting, stored domain.Settings) control {
	w, label := f.request.translator, "setting."+typeName+"."+setting.Key
	if !words.Has(label) {
		label = "setting." + setting.Key
	}
	field := f.Field("text", setting.Key, label)
	switch {
	case setting.Kind == domain.RecipientsSetting, setting.Kind == domain.MapSetting:
		field.Type = "textarea"
	case setting.Kind == domain.FlagSetting:
		field = f.Choice(setting.Key, label,
			[]option{{Label: w.t("form.default")}, {Value: "true", Label: w.t("form.on")}, {Value: "false", Label: w.t("form.off")}})
	case len(setting.Choices) > 0:
		options := mapped(setting.Choices, func(choice string) option { return option{Value: choice, Label: w.or(label+"."+choice, choice)} })
		if !setting.Required {
			options[0].Value = "" // the default stays unset, so that saving an untouched form changes nothing
		}
		field = f.Choice(setting.Key, label, options)
	case setting.Secret:
		field.Type = "secret"
	}
	if setting.Secret && !stored[setting.Key].IsZero() {
		field.Placeholder = w.t("form.secret_kept")
		if setting.Removable() && !setting.Required {
			field.Emptying = &option{Value: setting.Key, Label: w.t(emptyingLabel(setting)), Selected: f.Checked("emptied", setting.Key)}
		}
	}
	return field
}

func emptyingLabel(setting domain.Setting) string {
	switch {
	case setting.Kind == domain.MapSetting:
		return "form.secrets_remove"
	case setting.API:
		return "form.access_remove"
	}
	return "form.secret_remove"
}

// fillSettings puts stored settings into the form, but never a secret.
func (f *form) fillSettings(described domain.Description, values domain.Settings) {
	for _, setting := range described.Settings {
		switch value := values[setting.Key]; {
		case setting.Secret, value.IsZero():
		case value.Flag != nil:
			f.Set(setting.Key, strconv.FormatBool(*value.Flag))
		case setting.Kind == domain.MapSetting:
			f.Set(setting.Key, pairsText(value.Map, domain.Secret.Reveal, "\n"))
		case setting.Kind == domain.PerCurrencySetting:
			f.Set(setting.Key, pairsText(value.PerCurrency, strconv.Itoa, ", "))
		default:
			f.Set(setting.Key, value.Text.Reveal())
		}
	}
}

func pairsText[V any](pairs map[string]V, text func(V) string, separator string) string {
	return strings.Join(mapped(slices.Sorted(maps.Keys(pairs)), func(key string) string { return fmt.Sprintf("%s: %s", key, text(pairs[key])) }), separator)
}

// settings reads what was typed. It takes the keys of every type, so that the check can refuse another type's.
func (f *form) settings(types domain.Descriptions) (values domain.Settings) {
	for _, setting := range types.Settings() {
		var value domain.Value
		var problems domain.Problems
		switch text := f.text(setting.Key); {
		case text == "":
			value.Emptied = setting.Removable() && f.Checked("emptied", setting.Key)
		case setting.Kind == domain.FlagSetting:
			value.Flag = new(text == "true")
		case setting.Kind == domain.MapSetting:
			value.Map = parseMap(text)
			if value.Map == nil {
				problems.Add(setting.Key, "settings.map_form")
			}
		case setting.Kind == domain.PerCurrencySetting:
			value.PerCurrency = parsePerCurrency(text)
			if value.PerCurrency == nil {
				problems.Add(setting.Key, "settings.per_currency_form")
			}
		default:
			value.Text = domain.Secret(text)
		}
		f.addProblems(problems)
		values = values.With(setting.Key, value)
	}
	return values
}

// parseMap reads lines of "Name: value", and returns nil for anything else.
func parseMap(text string) map[string]domain.Secret {
	pairs := map[string]domain.Secret{}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' }) {
		name, value, found := strings.Cut(line, ":")
		name = strings.TrimSpace(name)
		if _, repeated := pairs[name]; repeated || !found || name == "" {
			return nil
		}
		pairs[name] = domain.Secret(strings.TrimSpace(value))
	}
	return pairs
}

var currencyEntry = lazyregexp.New(`^\s*([^\s:=]+)\s*[\s:=]\s*(-?\d{1,9})\s*$`)

// parsePerCurrency reads "HUF: 0, JPY: 0", and returns nil for anything else. The adapter checks the codes and the range.
func parsePerCurrency(text string) map[string]int {
	numbers := map[string]int{}
	for entry := range strings.FieldsFuncSeq(strings.Trim(text, "{}"), func(r rune) bool { return r == ',' || r == ';' }) {
		parts := currencyEntry.FindStringSubmatch(strings.ToUpper(entry))
		if parts == nil {
			return nil
		}
		if _, repeated := numbers[parts[1]]; repeated {
			return nil
		}
		numbers[parts[1]], _ = strconv.Atoi(parts[2])
	}
	return numbers
}
