package condition

import (
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// callSteps is what a function costs beside the text that it reads.
const callSteps = 8

// function takes arguments of fixed kinds, of which the last few may be left out.
type function struct {
	takes    []value.Kind
	optional int
	result   *value.Type
	// apply is not called with a nil argument: the result is then nil.
	apply func(r *run, args []value.Value) (value.Value, error)
}

var functions = map[string]function{
	"lower":    ofText(strings.ToLower),
	"upper":    ofText(strings.ToUpper),
	"trim":     ofText(strings.TrimSpace),
	"fold":     ofText(domain.FoldText),
	"compact":  ofText(func(text string) string { return strings.ReplaceAll(domain.FoldText(text), " ", "") }),
	"currency": {takes: twoNumbers[:1], result: value.TextType, apply: currency},
	"abs":      ofNumber(value.Number.Abs),
	"floor":    ofNumber(value.Number.Floor),
	"ceil":     ofNumber(value.Number.Ceil),
	"round":    {takes: twoNumbers, optional: 1, result: value.NumberType, apply: round},
	"min":      extreme("<="),
	"max":      extreme(">="),
	"hour":     ofTime(time.Time.Hour),
	// Monday is 1 and Sunday 7.
	"weekday": ofTime(func(moment time.Time) int { return (int(moment.Weekday())+6)%7 + 1 }),
}

var twoNumbers = []value.Kind{value.KindNumber, value.KindNumber}

func ofText(change func(string) string) function {
	return function{takes: []value.Kind{value.KindText}, result: value.TextType, apply: func(r *run, args []value.Value) (value.Value, error) {
		if err := r.budget.Keep(len(text(args[0]))); err != nil {
			return nil, err
		}
		return value.Text(change(text(args[0]))), nil
	}}
}

func ofNumber(change func(value.Number) value.Number) function {
	return function{takes: twoNumbers[:1], result: value.NumberType, apply: func(_ *run, args []value.Value) (value.Value, error) {
		return change(args[0].(value.Number)), nil
	}}
}

func ofTime(part func(time.Time) int) function {
	return function{takes: []value.Kind{value.KindTime}, result: value.NumberType,
		apply: func(r *run, args []value.Value) (value.Value, error) {
			return value.Int(part(args[0].(value.Time).In(r.scope.Locale.Zone))), nil
		}}
}

// extreme is min or max: it yields the first argument if that compares so with the second.
func extreme(firstWins string) function {
	return function{takes: twoNumbers, result: value.NumberType, apply: func(r *run, args []value.Value) (value.Value, error) {
		first, err := value.Holds(args[0], firstWins, args[1], &r.budget)
		if first {
			return args[0], err
		}
		return args[1], err
	}}
}

func currency(_ *run, args []value.Value) (value.Value, error) {
	return value.Text(args[0].(value.Number).Currency), nil
}

func round(_ *run, args []value.Value) (value.Value, error) {
	return args[0].(value.Number).RoundTo(args[1:])
}

func (c *compiler) call(node ast.Node, name string, args []ast.Node) (term, error) {
	var called term
	var err error
	switch plain, isPlain := functions[name]; {
	case isPlain:
		called, err = c.plainCall(name, plain, args)
	case name == "len":
		called, err = c.length(args)
	case slices.Contains(listFunctions, name):
		called, err = c.overList(name, args)
	default:
		known := slices.Concat([]string{"len"}, listFunctions, slices.Sorted(maps.Keys(functions)))
		err = domain.Because("condition.unknown_function", name, domain.Choices(name, known))
	}
	if err != nil || called.Kind != value.KindNumber {
		return called, err
	}
	return c.recorded(masked(node), called), nil
}

func (c *compiler) plainCall(name string, called function, args []ast.Node) (term, error) {
	if len(args) > len(called.takes) || len(args) < len(called.takes)-called.optional {
		return term{}, domain.Because("condition.arguments", name, len(called.takes), len(args))
	}
	terms := make([]term, len(args))
	for i := range args {
		var err error
		if terms[i], err = c.typed(&args[i], called.takes[i]); err != nil {
			return term{}, err
		}
	}
	return term{called.result, func(r *run) (value.Value, error) {
		values, err := evaluateAll(r, terms)
		if err != nil || slices.Contains(values, nil) {
			return nil, err
		}
		if err := r.budget.Step(callSteps); err != nil {
			return nil, err
		}
		return called.apply(r, values)
	}}, nil
}

func (c *compiler) length(args []ast.Node) (term, error) {
	if len(args) != 1 {
		return term{}, domain.Because("condition.len_arguments", len(args))
	}
	measured, err := c.term(&args[0])
	if err != nil {
		return term{}, err
	}
	if measured.Kind != value.KindText && measured.Kind != value.KindList {
		return term{}, domain.Because("condition.len_kind", args[0], measured.Kind.Phrase())
	}
	return term{value.NumberType, func(r *run) (value.Value, error) {
		found, err := measured.eval(r)
		if err != nil {
			return nil, err
		}
		if list, ok := found.(value.List); ok {
			return value.Int(list.Len), nil
		}
		if err := r.budget.Scan(len(text(found))); err != nil {
			return nil, err
		}
		return value.Int(utf8.RuneCountInString(text(found))), nil
	}}, nil
}
