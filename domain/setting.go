package domain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"strings"
	"time"
)

// Setting describes one key that a type of source or destination takes.
// Types that use the same key must give it the same Kind and Secret, because the API has one schema for all.
type Setting struct {
	Key  string
	Kind SettingKind
	// Doc explains the key in the API's schema.
	Doc      string
	Required bool
	// Way names one of several ways to connect that exclude each other. Entering one leaves the others' values behind.
	Way string
	// Choices, if any, are the only values allowed. The first is the default.
	Choices []string
	// Secret settings are never shown or exported, may hold ${NAME} in a shop file, and keep their value when omitted.
	Secret bool
	// Expanded settings may hold ${NAME} too. They are no secrets, but are issued and kept with one.
	Expanded bool
	// Identity settings together say where a destination's messages arrive, or which account a source's API opens.
	Identity bool
	// Address settings say where the other secrets are sent, or what they sign for. Those keep their values only while it stays the same.
	Address bool
	// Signs marks the secret that signs requests. When it is replaced, the old one stays good for SecretOverlap.
	Signs bool
	// API marks what a source needs only to call its shop system. Without any such secret, it has only its webhooks.
	API bool
	// Inbound marks a secret that only verifies what arrives. It is sent nowhere, so it stays when the address changes.
	Inbound bool
	// Origin marks the setting that names the only domain that a source's webhooks may come from.
	Origin bool
}

// SettingKind is the shape of a setting's value.
type SettingKind int

// The kinds, and where each is kept.
const (
	TextSetting        SettingKind = iota // Value.Text
	FlagSetting                           // Value.Flag
	MapSetting                            // Value.Map
	PerCurrencySetting                    // Value.PerCurrency
	RecipientsSetting                     // Destination.To, since consent is kept for each recipient
)

// Value is what a setting is set to; only the field of its kind is used. Every text
// is a Secret, because a stored shop is read without knowing which of them are confidential.
type Value struct {
	Text        Secret
	Flag        *bool
	Map         map[string]Secret
	PerCurrency map[string]int
	// Emptied marks a map that was given as {}. It removes a stored secret, which leaving the key out would keep, and is never stored.
	Emptied bool
}

// IsZero reports whether the value is the same as leaving its key out.
func (v Value) IsZero() bool {
	return v.Text == "" && v.Flag == nil && len(v.Map)+len(v.PerCurrency) == 0 && !v.Emptied
}

// Plain returns the field that is in use, for an encoder.
func (v Value) Plain() any {
	switch {
	case v.Flag != nil:
		return *v.Flag
	case len(v.Map) > 0:
		return v.Map
	case len(v.PerCurrency) > 0:
		return v.PerCurrency
	}
	return v.Text
}

// LogValue keeps slog's JSON handler from encoding the value.
func (Value) LogValue() slog.Value { return slog.StringValue(hidden) }

// UnmarshalJSON takes the kind from the shape of the JSON.
func (v *Value) UnmarshalJSON(data []byte) error {
	for _, field := range []any{&v.Text, &v.Flag, &v.PerCurrency, &v.Map} {
		*v = (Value{})
		if json.Unmarshal(data, field) == nil {
			v.Emptied = v.PerCurrency != nil && len(v.PerCurrency) == 0
			return nil
		}
	}
	return errors.New("it must be a text, true or false, or a map of texts or of whole numbers")
}

// Settings holds the values of a source or destination, by key. Copies of a shop share it: use With to change it.
type Settings map[string]Value

// LogValue keeps slog's JSON handler from encoding the values.
func (Settings) LogValue() slog.Value { return slog.StringValue(hidden) }

// Secret returns a text setting that must not be printed.
func (s Settings) Secret(key string) Secret { return s[key].Text }

// Text returns a text setting that is not confidential.
func (s Settings) Text(key string) string { return s[key].Text.Reveal() }

// Flag reports whether a flag that is off by default is on.
func (s Settings) Flag(key string) bool { return s[key].Flag != nil && *s[key].Flag }

// With returns a copy in which key has the value. A zero value removes the key.
func (s Settings) With(key string, value Value) Settings {
	next := Settings{}
	maps.Copy(next, s)
	next[key] = value
	maps.DeleteFunc(next, func(_ string, v Value) bool { return v.IsZero() })
	if len(next) == 0 {
		return nil
	}
	return next
}

// withoutEmptied returns the settings as they are stored.
func (s Settings) withoutEmptied() Settings {
	for key, value := range s {
		if value.Emptied {
			s = s.With(key, Value{})
		}
	}
	return s
}

// inherit fills in the secrets that were omitted, and retires a signing secret that was replaced. No secret
// follows to another address, or whoever may edit a shop could have it sent to them without ever having known it.
func (s Settings) inherit(old Settings, described Description, retired *RetiredSecret, now time.Time) Settings {
	moved := described.moved(old, s)
	if moved {
		*retired = RetiredSecret{}
	}
	for _, setting := range described.Settings {
		switch typed, stored := s[setting.Key], old[setting.Key]; {
		case described.leavesWay(setting, old, s):
			if !setting.Secret && typed.Text == stored.Text {
				s = s.With(setting.Key, Value{}) // a form sends again whatever it showed
			}
		case moved && !setting.Address && !setting.Inbound:
		case setting.Secret && typed.IsZero():
			s = s.With(setting.Key, stored)
		case setting.Signs && stored.Text != "" && typed.Text != stored.Text:
			*retired = RetiredSecret{Secret: stored.Text, Until: now.Add(SecretOverlap)}
		}
	}
	return s
}

// MarshalBeside encodes a struct with the settings as further keys of the same object.
func (s Settings) MarshalBeside(fields any) ([]byte, error) {
	plain := map[string]any{}
	for key, value := range s {
		if !value.IsZero() {
			plain[key] = value.Plain()
		}
	}
	object, err := json.Marshal(fields)
	if err != nil || len(plain) == 0 {
		return object, err
	}
	more, err := json.Marshal(plain)
	if err != nil {
		return nil, err
	}
	return append(append(object[:len(object)-1], ','), more[1:]...), nil
}

// UnmarshalBeside decodes an object into the struct that fields points to, and takes every other key as a setting.
func (s *Settings) UnmarshalBeside(data []byte, fields any) error {
	var keys map[string]json.RawMessage
	if err := cmp.Or(json.Unmarshal(data, fields), json.Unmarshal(data, &keys)); err != nil {
		return err
	}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(fields).Elem()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		maps.DeleteFunc(keys, func(key string, _ json.RawMessage) bool { return strings.EqualFold(key, name) })
	}
	for key, raw := range keys {
		var value Value
		if err := value.UnmarshalJSON(raw); err != nil {
			return fmt.Errorf("%.64s: %w", key, err)
		}
		*s = s.With(strings.ToLower(key), value) // encoding/json ignores the case of the struct's keys too
	}
	return nil
}
