package rulebook

import (
	"slices"
	"strings"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// otherCurrencies marks the amount for the currencies that a table does not name.
const otherCurrencies = "other"

// paramsFor returns the parameters for one event. An amount that the owner left empty depends on the event's currency.
func (r *compiledRule) paramsFor(event domain.Event) value.Value {
	leftEmpty := func(p param) bool { return p.ByCurrency != nil && r.rule.Params[p.Name] == "" }
	bound, isRecord := r.params.(value.Record)
	if !isRecord || !slices.ContainsFunc(r.ready.Params, leftEmpty) {
		return r.params
	}
	code := otherCurrencies
	if amount := event.Detail.Amount(); amount != nil {
		code = amount.CurrencyCode()
	}
	values := make([]value.Value, len(r.ready.Params))
	for i, declared := range r.ready.Params {
		values[i] = bound.Get(declared.Name)
		if leftEmpty(declared) {
			values[i] = value.Int(declared.amountIn(code))
		}
	}
	return r.ready.paramsType.With(values)
}

func (p param) amountIn(code string) int {
	var otherwise int
	for amount, codes := range p.ByCurrency {
		for listed := range strings.FieldsSeq(codes) {
			switch listed {
			case code:
				return amount
			case otherCurrencies:
				otherwise = amount
			}
		}
	}
	return otherwise
}

// shareAmounts gives each parameter that names another rule's table of amounts that table.
func shareAmounts(gallery []*readyRule) {
	tables := map[[2]string]map[int]string{}
	for _, ready := range gallery {
		for _, declared := range ready.Params {
			tables[[2]string{ready.id, declared.Name}] = declared.ByCurrency
		}
	}
	for _, ready := range gallery {
		for i, declared := range ready.Params {
			if declared.ByCurrencyOf != "" {
				ready.Params[i].ByCurrency = tables[[2]string{declared.ByCurrencyOf, declared.Name}]
			}
		}
	}
}
