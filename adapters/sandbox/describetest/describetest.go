// Package describetest checks an adapter's description, for the conformance suites of sources and channels.
package describetest

import (
	"regexp"
	"testing"

	"notify/domain"
	"notify/templates/words"
)

var (
	// name is what can be a key in YAML and JSON, a form's field and a CSS class.
	name = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	// address matches the keys that plainly say where requests go.
	address = regexp.MustCompile(`(^|_)(url|site|host|server|endpoint)$`)
	// reserved keys belong to every source or destination, to its form or to its body in the API.
	reserved = regexp.MustCompile(`^(id|type|name|enabled|disabled|state|revision|rules|emptied|quiet_\w+|webhook_url|trouble|paused|barred|warnings)$`)
)

// Check fails the test for a description that the shop file, the console or the API could not follow.
func Check(t *testing.T, d domain.Description) {
	t.Helper()
	if !name.MatchString(d.Type) || !words.Has("type."+d.Type) || !words.Has("type."+d.Type+".about") || !words.Has("steps."+d.Type+".1") {
		t.Errorf("the type %q needs a plain name, and the words type.%[1]s, type.%[1]s.about and steps.%[1]s.1", d.Type)
	}
	if d.MentionID != nil && (!words.Has("mention."+d.Type+".false") || !words.Has("mention."+d.Type+".true")) {
		t.Errorf("mentions need the words mention.%s.false and mention.%[1]s.true", d.Type)
	}
	for i, s := range d.Settings {
		_, repeated := domain.FindSetting(d.Settings[:i], s.Key)
		recipients := s.Kind == domain.RecipientsSetting
		for mistake, made := range map[string]bool{
			"is malformed, reserved or listed twice":  !name.MatchString(s.Key) || reserved.MatchString(s.Key) || repeated,
			"has no label in the catalogue":           !words.Has("setting."+d.Type+"."+s.Key) && !words.Has("setting."+s.Key),
			"has no Doc for the API":                  s.Doc == "" && !recipients,
			"must be `to` if it lists recipients":     recipients != (s.Key == "to"),
			"must be a text to have a role or choice": s.Kind != domain.TextSetting && (s.Identity || s.Address || s.Signs || s.Origin || s.Choices != nil),
			"must be an Address, to bind the secrets": address.MatchString(s.Key) && !s.Address,
			"must be secret to sign":                  s.Signs && !s.Secret,
			"would be quoted, so cannot be secret":    s.Secret && (s.Choices != nil || s.Kind != domain.TextSetting && s.Kind != domain.MapSetting),
		} {
			if made {
				t.Errorf("the setting %q %s", s.Key, mistake)
			}
		}
	}
}
