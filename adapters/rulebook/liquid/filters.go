package liquid

import (
	"maps"
	"slices"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// What a filter costs, and what writing a number or a time does, beside the text that they read and make.
const (
	filterSteps = 4
	formatSteps = 4
)

// filter describes one filter. Wherever it takes text, any value will do and reads as it would be shown.
type filter struct {
	// input and args are the kinds that it takes; KindUnknown takes any.
	input value.Kind
	args  []value.Kind
	// optional is how many of the last args may be left out.
	optional int
	result   typing
	// apply gets values of those kinds only: if a number, time or list is not there, the result is nil.
	apply application
}

type (
	typing      func(input *value.Type, args []expression) (*value.Type, error)
	application func(r *Run, input value.Value, args []value.Value) (value.Value, error)
)

func yields(result *value.Type) typing {
	return func(*value.Type, []expression) (*value.Type, error) { return result, nil }
}

var filters = func() map[string]filter {
	all := textFilters()
	maps.Copy(all, numberFilters())
	maps.Copy(all, localeFilters())
	maps.Copy(all, listFilters())
	all["default"] = filter{input: value.KindUnknown, args: []value.Kind{value.KindUnknown}, apply: orDefault,
		result: func(input *value.Type, args []expression) (*value.Type, error) {
			return merged(input, args[0].Type), nil
		}}
	return all
}()

// FilterNames lists the filters.
func FilterNames() []string { return slices.Sorted(maps.Keys(filters)) }

func orDefault(r *Run, input value.Value, args []value.Value) (value.Value, error) {
	blank, err := r.blank(input)
	if blank {
		return args[0], err
	}
	return input, err
}

// filtered is an operand with its filters.
func (p *reader) filtered() (expression, error) {
	result, err := p.operand()
	for err == nil && p.accept("|") {
		var name string
		var args []expression
		if name, err = p.name(); err == nil && p.accept(":") {
			args, err = p.operands()
		}
		if err == nil {
			result, err = applied(name, result, args)
		}
	}
	return result, err
}

func (p *reader) operands() ([]expression, error) {
	var operands []expression
	for more := true; more; more = p.accept(",") {
		operand, err := p.operand()
		if err != nil {
			return nil, err
		}
		operands = append(operands, operand)
	}
	return operands, nil
}

func applied(name string, input expression, args []expression) (expression, error) {
	f, known := filters[name]
	switch least := len(f.args) - f.optional; {
	case slices.Contains([]string{"safe", "raw", "escape", "escape_once"}, name):
		return expression{}, domain.Because("filter.raw", name)
	case !known:
		return expression{}, domain.Because("filter.unknown", name, domain.DidYouMean(name, FilterNames()))
	case len(args) < least:
		return expression{}, domain.Because("filter.too_few", name, least, len(args))
	case len(args) > len(f.args):
		return expression{}, domain.Because("filter.too_many", name, len(f.args), len(args))
	}
	operands, kinds := append([]expression{input}, args...), append([]value.Kind{f.input}, f.args...)
	for i, operand := range operands {
		if !accepts(kinds[i], operand.Type) {
			return expression{}, domain.Because("filter.needs_kind", name, kinds[i].Phrase(), operand.Kind.Phrase())
		}
	}
	resultType, err := f.result(input.Type, args)
	return expression{Type: resultType, eval: func(r *Run) (value.Value, error) {
		if err := r.budget.Step(filterSteps); err != nil {
			return nil, err
		}
		values := make([]value.Value, len(operands))
		for i, operand := range operands {
			found, err := operand.eval(r)
			if err != nil {
				return nil, err
			}
			if values[i], err = r.convert(found, kinds[i]); err != nil {
				return nil, domain.Because("filter.in", name, err)
			}
			if values[i] == nil && kinds[i] != value.KindUnknown {
				return nil, nil
			}
		}
		return f.apply(r, values[0], values[1:])
	}}, err
}

func accepts(kind value.Kind, given *value.Type) bool {
	if kind == value.KindText {
		return showable(given, domain.Reason{}) == nil
	}
	return kind == value.KindUnknown || fits(given, kind)
}

func (r *Run) convert(v value.Value, kind value.Kind) (value.Value, error) {
	switch {
	case kind == value.KindUnknown || value.KindOf(v) == kind:
		return v, nil
	case kind == value.KindText:
		text, err := r.text(v)
		return value.Text(text), err
	case v == nil || uncaptured(v) == value.Text(""):
		return nil, nil
	default:
		return nil, domain.Because("filter.got_kind", kind.Phrase(), v.Kind().Phrase())
	}
}

func asText(v value.Value) string {
	text, _ := uncaptured(v).(value.Text)
	return string(text)
}

// made charges the budget for a filter's new text.
func (r *Run) made(text string, err error) (value.Value, error) {
	if err != nil {
		return nil, err
	}
	return value.Text(text), r.budget.Keep(len(text))
}
