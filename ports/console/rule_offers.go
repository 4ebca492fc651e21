package console

import (
	"slices"
	"strings"

	"notify/app/shops"
	"notify/domain"
)

// shopValues tells the editor's fields what the shop's own events have in a variable.
type shopValues struct {
	*request
	// recent and senders are filled for a kind of entity when a field first asks.
	recent  map[domain.Kind]shops.RecentValues
	senders map[domain.Kind][]domain.Source
	err     error
}

func (r *request) shopValues() *shopValues {
	return &shopValues{request: r, recent: map[domain.Kind]shops.RecentValues{}, senders: map[domain.Kind][]domain.Source{}}
}

func kindOf(variable string) domain.Kind {
	kind, _, _ := strings.Cut(variable, ".")
	return domain.Kind(kind)
}

// offers lists a variable's recent values, each with its translation if it is a shop system's code.
func (v *shopValues) offers(variable string) []option {
	// While the owner types, only the preview is taken from the answer.
	if do := v.form.Get("do"); !shops.Offered(variable) || do == "preview-message" || do == "count" {
		return nil
	}
	kind := kindOf(variable)
	if v.recent[kind] == nil && v.err == nil {
		v.recent[kind], v.err = v.use.Backtester.RecentValues(v.ctx, v.Shop, kind)
	}
	return mapped(v.recent[kind].Of(variable), func(value string) option { return option{Value: value, Label: v.or("code."+value, value)} })
}

func (v *shopValues) sendersOf(kind domain.Kind) []domain.Source {
	if found, known := v.senders[kind]; known {
		return found
	}
	var found []domain.Source
	for _, source := range v.Shop.Sources {
		if !source.Disabled && slices.ContainsFunc(v.use.Sources.Yields(source), func(event domain.EventName) bool { return event.Kind() == kind }) {
			found = append(found, source)
		}
	}
	v.senders[kind] = found
	return found
}

func (v *shopValues) lacking(variable string) (names []string) {
	for _, source := range v.sendersOf(kindOf(variable)) {
		if !v.use.Sources.Supplies(source, variable) {
			names = append(names, v.t("quoted", v.SourceName(source.ID)))
		}
	}
	return names
}

func (v *shopValues) suppliedByNone(variable string) bool {
	senders := v.sendersOf(kindOf(variable))
	return len(senders) > 0 && !slices.ContainsFunc(senders, func(source domain.Source) bool { return v.use.Sources.Supplies(source, variable) })
}

// note is empty if every source supplies the variable.
func (v *shopValues) note(variable string) string {
	if names := v.lacking(variable); len(names) > 0 {
		return v.t("condition.lacking", strings.Join(names, ", "))
	}
	return ""
}
