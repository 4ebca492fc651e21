package rulebook

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/app/rules"
	"notify/domain"
)

// The types of parameter.
const (
	textParam     = "text"
	currencyParam = "currency"
	numberParam   = "number"
	durationParam = "duration"
	timeParam     = "time"
)

const maxParamRunes = 200

// param is something that an owner sets in a ready rule.
type param struct {
	Name    string    `yaml:"name"`
	Type    string    `yaml:"type"`
	Label   localized `yaml:"label"`
	Default string    `yaml:"default"`
	Min     *int      `yaml:"min"`
	Max     *int      `yaml:"max"`
	Whole   bool      `yaml:"whole"`
	// ByCurrency stands in for a number that is left empty: it has each amount with the currencies that it serves.
	ByCurrency map[int]string `yaml:"by_currency"`
}

func (p param) valueType() *value.Type {
	if p.Type == numberParam {
		return value.NumberType
	}
	return value.TextType
}

func (p param) describe(language domain.Language) rules.Param {
	described := rules.Param{Name: p.Name, Label: p.Label[language], Type: p.Type, Default: p.Default}
	if p.Type == currencyParam {
		described.Type = textParam
	}
	return described
}

// parse reads what the owner typed, and returns its usual spelling with the value that rules see.
func (p param) parse(typed string, language domain.Language) (string, value.Value, error) {
	if utf8.RuneCountInString(typed) > maxParamRunes {
		return "", nil, domain.Because("ready.param_long", maxParamRunes)
	}
	switch p.Type {
	case textParam:
		return typed, value.Text(typed), nil
	case currencyParam:
		code, valid := domain.ParseCurrency(typed)
		if typed != "" && !valid {
			return "", nil, domain.Because("ready.param_currency", typed)
		}
		return code, value.Text(code), nil
	case numberParam:
		if typed == "" && p.ByCurrency != nil {
			return "", nil, nil
		}
		number, err := p.parseNumber(typed)
		if err != nil {
			return "", nil, err
		}
		return number.String(), number, nil
	case durationParam:
		duration, err := domain.ParseDuration(typed)
		return domain.FormatDuration(duration), value.Text(locale.For(language).Duration(duration)), err
	case timeParam:
		at, err := domain.ParseClockTime(typed)
		return at.String(), value.Text(at.String()), err
	default:
		return "", nil, domain.Because("ready.param_type", p.Type)
	}
}

var (
	spaces = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "")
	// decimalComma leaves out "5,000", which is five in Czech and five thousand in English.
	decimalComma = regexp.MustCompile(`^(-?\d+),(\d{1,2})$`)
)

func (p param) parseNumber(typed string) (value.Number, error) {
	number, ok := value.ParseNumber(decimalComma.ReplaceAllString(spaces.Replace(typed), "$1.$2"))
	if !ok {
		return number, domain.Because("ready.param_number", typed)
	}
	if p.Whole && strings.Contains(number.String(), ".") {
		return number, domain.Because("ready.param_whole", number)
	}
	if p.Min != nil && number.Cmp(value.Int(*p.Min)) < 0 {
		return number, domain.Because("ready.param_min", *p.Min)
	}
	if p.Max != nil && number.Cmp(value.Int(*p.Max)) > 0 {
		return number, domain.Because("ready.param_max", *p.Max)
	}
	return number, nil
}

// timing is one of the rule's keys that a ready rule may fill.
type timing struct {
	key string
	// ready is the ready rule's value or "params.NAME", and own the rule's own value.
	ready, own string
	set        func(string) error
}

func (r *readyRule) timings(rule *domain.Rule) []timing {
	duration := func(key, ready string, field *time.Duration) timing {
		own := ""
		if *field != 0 {
			own = domain.FormatDuration(*field)
		}
		return timing{key, ready, own, func(text string) (err error) {
			if domain.IsDecimal(text) {
				text += "h"
			}
			*field, err = domain.ParseDuration(text)
			return err
		}}
	}
	at := timing{key: "at", ready: r.At, set: func(text string) error {
		parsed, err := domain.ParseClockTime(text)
		rule.At = &parsed
		return err
	}}
	if rule.At != nil {
		at.own = rule.At.String()
	}
	return []timing{
		duration("wait", r.Wait, &rule.Wait), duration("digest", r.Digest, &rule.Digest), duration("silence", r.Silence, &rule.Silence), at,
	}
}

// bind writes the parameters and the timing out in the rule, and returns the parameters' values.
// It also says which parameter stands for which key, so that a problem is shown where the owner typed.
func (r *readyRule) bind(rule *domain.Rule, language domain.Language, problems *domain.Problems) (params value.Value, paths map[string]string) {
	given, timings := rule.Params, r.timings(rule)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if r.paramsType.Field(name) == nil {
			problems.Add("params."+name, "ready.param_unknown", r.id, name, domain.Choices(name, r.paramsType.Names()))
		}
	}

	rule.Params, paths = make(map[string]string, len(r.Params)), map[string]string{}
	values := make([]value.Value, len(r.Params))
	for i, declared := range r.Params {
		path, typed := "params."+declared.Name, strings.TrimSpace(given[declared.Name])
		var linked timing
		if at := slices.IndexFunc(timings, func(t timing) bool { return t.ready == path }); at >= 0 {
			linked = timings[at]
		}
		// A key such as `wait` and its parameter must agree, or the message would name another time than the rule waits.
		own := declared.spelling(linked.own)
		text, parsed, err := declared.parse(cmp.Or(typed, own, declared.Default), language)
		switch {
		case err != nil && typed == "" && own != "":
			problems.AddError(linked.key, err)
		case err != nil:
			problems.AddError(path, err)
		case own != "" && own != text:
			problems.Add(path, "ready.param_twice", text, linked.key, linked.own)
		case own == "" && linked.set != nil:
			paths[linked.key] = path
			problems.AddError(path, linked.set(text))
		}
		rule.Params[declared.Name], values[i] = text, parsed
	}
	for _, fixed := range timings {
		if fixed.own == "" && fixed.ready != "" && !strings.HasPrefix(fixed.ready, "params.") {
			if err := fixed.set(fixed.ready); err != nil {
				problems.Add("template", "ready.timing", fixed.key, err)
			}
		}
	}
	return r.paramsType.With(values), paths
}

// spelling turns a key's value into this parameter's: a number counts hours.
func (p param) spelling(own string) string {
	duration, err := time.ParseDuration(own)
	if p.Type != numberParam || err != nil {
		return own
	}
	return strconv.FormatFloat(duration.Hours(), 'f', -1, 64)
}
