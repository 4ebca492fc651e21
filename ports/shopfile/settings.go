package shopfile

import (
	"maps"
	"reflect"
	"strings"

	"notify/domain"
)

// inline stands in a spec struct's yaml tag for the keys that the adapters describe.
const inline = "<settings>"

// settingsOf returns the settings that a spec struct takes, and where it keeps them. Every type's
// keys are read, so that one given to the wrong type is reported as that and not as unknown.
func (r *reader) settingsOf(spec reflect.Value) ([]domain.Setting, *domain.Settings) {
	switch part := spec.Addr().Interface().(type) {
	case *Source:
		return r.types.Sources.Settings(), &part.Settings
	case *Destination:
		return r.types.Destinations.Settings(), &part.Settings
	}
	return nil, nil
}

func (r *reader) readSetting(setting domain.Setting, entry entry, path string) (value domain.Value) {
	if setting.Removable() && entry.value.shape == keysShape && len(entry.value.entries) == 0 {
		return domain.Value{Emptied: true}
	}
	field := map[domain.SettingKind]any{
		domain.TextSetting: &value.Text, domain.FlagSetting: &value.Flag, domain.MapSetting: &value.Map, domain.PerCurrencySetting: &value.PerCurrency,
	}[setting.Kind]
	r.inSecret, r.expanding = setting.Secret, setting.Secret || setting.Expanded
	r.readEntry(reflect.ValueOf(field).Elem(), entry, path)
	r.inSecret, r.expanding = false, false
	return value
}

// withoutSecrets keeps only the settings that are known not to be secret.
func withoutSecrets(values domain.Settings, types domain.Descriptions) domain.Settings {
	shown, described := maps.Clone(values), types.Settings()
	maps.DeleteFunc(shown, func(key string, _ domain.Value) bool {
		setting, known := domain.FindSetting(described, key)
		return setting.Secret || !known
	})
	return shown
}

// tidied drops empty settings, and the space and line end that come along when a secret is pasted or read from a file.
func tidied(values domain.Settings, types domain.Descriptions) (tidy domain.Settings) {
	for key, value := range values {
		if setting, _ := domain.FindSetting(types.Settings(), key); setting.Secret {
			value.Text, value.Map = trimmed(value.Text), maps.Clone(value.Map)
			for name, secret := range value.Map {
				value.Map[name] = trimmed(secret)
			}
		} else {
			value.Emptied = false
		}
		value.PerCurrency = inCapitals(value.PerCurrency)
		tidy = tidy.With(key, value)
	}
	return tidy
}

func trimmed(secret domain.Secret) domain.Secret {
	return domain.Secret(strings.TrimSpace(secret.Reveal()))
}

// inCapitals respells the codes of currencies. One that is given in two spellings is left for the check to refuse.
func inCapitals(numbers map[string]int) map[string]int {
	respelt := make(map[string]int, len(numbers))
	for code, number := range numbers {
		respelt[strings.ToUpper(code)] = number
	}
	if len(numbers) == 0 || len(respelt) < len(numbers) {
		return numbers
	}
	return respelt
}
