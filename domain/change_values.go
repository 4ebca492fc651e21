package domain

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ValueChange is what one key of a part was and became, as text. It may name people, so it belongs in a payload.
type ValueChange struct {
	Key string `json:"key"`
	// Old and New are empty for a key that was not set, and always for a Secret.
	Old    string `json:"old,omitempty"`
	New    string `json:"new,omitempty"`
	Secret bool   `json:"secret,omitempty"`
}

// DurationKeys are those whose values FormatDuration has written.
func DurationKeys() []string { return []string{"retention", "wait", "digest", "silence"} }

// ValuesChanged gives the values behind one of the shop's ChangesTo next.
func (s Shop) ValuesChanged(next Shop, change Change, types Types) []ValueChange {
	return valueChanges(s.partValues(change, types), next.partValues(change, types))
}

// RuleValuesChanged compares two versions of a rule. Either is nil if the rule did not exist.
func RuleValuesChanged(old, next *Rule) []ValueChange {
	return valueChanges(ruleValues(old), ruleValues(next))
}

// partValues are a part's keys as the shop file names them. They are nil if there is no such part.
type partValues map[string]partValue

type partValue struct {
	text   string
	secret bool
}

func (s Shop) partValues(change Change, types Types) partValues {
	switch change.Part {
	case PartShop:
		if s.ID != "" {
			return valuesOf(s.settings())
		}
	case PartSource:
		if source := s.Source(change.ID); source != nil {
			return valuesOf(source).switched(source.Disabled).hiding(source.Settings, types.Sources.Of(source.Type))
		}
	case PartDestination:
		if destination := s.Destination(change.ID); destination != nil {
			values := valuesOf(destination).with("quiet_hours", destination.QuietHours.String())
			return values.switched(destination.Disabled).hiding(destination.Settings, types.Destinations.Of(destination.Type))
		}
	case PartRule:
		return ruleValues(s.Rule(change.ID))
	}
	return nil
}

func ruleValues(rule *Rule) partValues {
	if rule == nil {
		return nil
	}
	values := valuesOf(rule).switched(rule.Disabled)
	delete(values, "message")
	maps.Copy(values, valuesOf(rule.Message))
	if rule.At != nil {
		values.with("at", rule.At.String())
	}
	var params, fields, mentions []string
	for _, name := range slices.Sorted(maps.Keys(rule.Params)) {
		params = append(params, name+": "+rule.Params[name])
	}
	for _, field := range rule.Message.Fields {
		fields = append(fields, field.Name+": "+field.Value)
	}
	for _, mention := range rule.Mentions {
		at := "@"
		if mention.Role {
			at = "@&"
		}
		mentions = append(mentions, mention.Channel+": "+at+mention.ID)
	}
	return values.with("params", params...).with("fields", fields...).with("mentions", mentions...)
}

// with replaces a value whose JSON is not what an owner wrote, with a line for each item.
func (v partValues) with(key string, lines ...string) partValues {
	v[key] = partValue{text: strings.Join(lines, "\n")}
	return v
}

func (v partValues) switched(disabled bool) partValues {
	delete(v, "disabled")
	v["enabled"] = partValue{text: strconv.FormatBool(!disabled)}
	return v
}

// hiding takes every setting for a secret unless its type says that it is none.
func (v partValues) hiding(settings Settings, described Description) partValues {
	for key := range settings {
		if setting, known := FindSetting(described.Settings, key); !known || setting.Secret {
			v[key] = partValue{text: v[key].text, secret: true}
		}
	}
	return v
}

// valuesOf reads a part through its JSON, as changedFields does, so that a key added later is not missed.
func valuesOf[P any](part P) partValues {
	values := partValues{}
	for key, raw := range jsonFields(part) {
		var span time.Duration
		switch {
		case key == "id", key == "state":
		case slices.Contains(DurationKeys(), key) && json.Unmarshal(raw, &span) == nil:
			values[key] = partValue{text: FormatDuration(span)}
		default:
			values[key] = partValue{text: jsonText(raw)}
		}
	}
	return values
}

// jsonText writes a value without JSON's quotes and brackets.
func jsonText(raw json.RawMessage) string {
	var text string
	var list []json.RawMessage
	var object map[string]json.RawMessage
	var items []string
	switch {
	case json.Unmarshal(raw, &text) == nil:
		return text
	case json.Unmarshal(raw, &list) == nil:
		for _, item := range list {
			items = append(items, jsonText(item))
		}
	case json.Unmarshal(raw, &object) == nil:
		for _, key := range slices.Sorted(maps.Keys(object)) {
			items = append(items, fmt.Sprintf("%s: %s", key, jsonText(object[key])))
		}
	default:
		return string(raw)
	}
	return strings.Join(items, ", ")
}

func valueChanges(old, next partValues) (changes []ValueChange) {
	all := partValues{}
	maps.Copy(all, old)
	maps.Copy(all, next)
	cameOrWent := old == nil || next == nil
	for _, key := range slices.Sorted(maps.Keys(all)) {
		switch before, after := old[key], next[key]; {
		case before.text == after.text, cameOrWent && key == "enabled" && all[key].text == "true":
		case before.secret || after.secret:
			changes = append(changes, ValueChange{Key: key, Secret: true})
		default:
			changes = append(changes, ValueChange{Key: key, Old: before.text, New: after.text})
		}
	}
	return changes
}
