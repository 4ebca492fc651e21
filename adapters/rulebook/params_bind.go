package rulebook

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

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
	given, timings := r.withCurrency(rule.Params, problems), r.timings(rule)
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
		text, parsed, err := declared.parse(cmp.Or(typed, own, declared.Default[language]), language)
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

// withCurrency takes a currency that was typed beside an amount for the rule's currency: 200 € is not 200 Kč.
func (r *readyRule) withCurrency(given map[string]string, problems *domain.Problems) map[string]string {
	at := slices.IndexFunc(r.Params, func(p param) bool { return p.Type == currencyParam })
	for _, declared := range r.Params {
		amount, _ := readAmount(given[declared.Name]) // one that cannot be read is reported with the others
		if declared.Type != numberParam || amount.Currency == "" {
			continue
		}
		if at < 0 {
			problems.Add("params."+declared.Name, "ready.param_number", given[declared.Name])
			continue
		}
		name := r.Params[at].Name
		if isBlank(given[name]) {
			given = maps.Clone(given)
			given[name] = amount.Currency
		} else if code, valid := domain.ParseCurrency(given[name]); valid && code != amount.Currency {
			problems.Add("params."+declared.Name, "ready.param_two_currencies", amount.Currency, code)
		}
	}
	return given
}
