package liquid

import (
	"cmp"

	"notify/adapters/rulebook/value"
)

func ofNumber(args []value.Kind, optional int, apply func(*Run, value.Number, []value.Value) (value.Value, error)) filter {
	return filter{input: value.KindNumber, args: args, optional: optional, result: yields(value.NumberType),
		apply: func(r *Run, input value.Value, args []value.Value) (value.Value, error) {
			if err := r.budget.Step(formatSteps); err != nil {
				return nil, err
			}
			return apply(r, input.(value.Number), args)
		}}
}

func numberFilters() map[string]filter {
	oneNumber := []value.Kind{value.KindNumber}
	all := map[string]filter{"round": ofNumber(oneNumber, 1, round)}
	for name, operator := range map[string]string{"plus": "+", "minus": "-", "times": "*", "divided_by": "/", "modulo": "%"} {
		all[name] = ofNumber(oneNumber, 0, func(r *Run, input value.Number, args []value.Value) (value.Value, error) {
			return value.Calculate(input, operator, args[0].(value.Number), &r.budget)
		})
	}
	for name, beyond := range map[string]string{"at_least": "<", "at_most": ">"} {
		all[name] = ofNumber(oneNumber, 0, func(r *Run, input value.Number, args []value.Value) (value.Value, error) {
			bound := args[0].(value.Number)
			exceeds, err := value.Holds(input, beyond, bound, &r.budget)
			if !exceeds {
				return input, err
			}
			bound.Currency = cmp.Or(input.Currency, bound.Currency)
			return bound, err
		})
	}
	changes := map[string]func(value.Number) value.Number{"abs": value.Number.Abs, "floor": value.Number.Floor, "ceil": value.Number.Ceil}
	for name, change := range changes {
		all[name] = ofNumber(nil, 0, func(_ *Run, input value.Number, _ []value.Value) (value.Value, error) { return change(input), nil })
	}
	return all
}

func round(_ *Run, input value.Number, args []value.Value) (value.Value, error) {
	return input.RoundTo(args)
}
