package liquid

import (
	"slices"
	"time"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/domain"
)

// localeSteps is what writing money, a date or a plural costs.
const localeSteps = 12

// localeFilters write a value in the shop's language and zone.
func localeFilters() map[string]filter {
	writes := func(input value.Kind, texts, optional int, write func(*Run, value.Value, []string) (string, error)) filter {
		return filter{input: input, args: slices.Repeat([]value.Kind{value.KindText}, texts), optional: optional,
			result: yields(value.TextType),
			apply: func(r *Run, input value.Value, args []value.Value) (value.Value, error) {
				if err := r.budget.Step(localeSteps); err != nil {
					return nil, err
				}
				words := make([]string, len(args))
				for i, arg := range args {
					words[i] = asText(arg)
				}
				return r.made(write(r, input, words))
			}}
	}
	money, date := writes(value.KindNumber, 1, 1, writeMoney), writes(value.KindTime, 1, 1, writeDate)
	money.result = checksLiteral(func(code string) error {
		if parsed, ok := domain.ParseCurrency(code); !ok || parsed != code {
			return domain.Because("filter.currency", code)
		}
		return nil
	})
	date.result = checksLiteral(func(format string) error {
		_, err := locale.For(domain.English).Strftime(time.Time{}, format)
		return err
	})
	return map[string]filter{
		"money": money,
		"date":  date,
		"time": writes(value.KindTime, 0, 0, func(r *Run, input value.Value, _ []string) (string, error) {
			return r.style.Time(r.local(input)), nil
		}),
		"datetime": writes(value.KindTime, 0, 0, func(r *Run, input value.Value, _ []string) (string, error) {
			return r.style.DateTime(r.local(input)), nil
		}),
		"number": writes(value.KindNumber, 0, 0, func(r *Run, input value.Value, _ []string) (string, error) {
			return r.style.Number(input.(value.Number)), nil
		}),
		"in_words": writes(value.KindText, 0, 0, func(r *Run, input value.Value, _ []string) (string, error) {
			return r.style.Or("code."+asText(input), asText(input)), nil
		}),
		"plural": writes(value.KindNumber, 4, 2, func(r *Run, input value.Value, words []string) (string, error) {
			return r.style.Plural(input.(value.Number), words), nil
		}),
	}
}

// checksLiteral refuses a bad argument when the rule is saved, if it is written in the template.
func checksLiteral(check func(string) error) typing {
	return func(_ *value.Type, args []expression) (*value.Type, error) {
		if len(args) == 0 || args[0].literal == nil {
			return value.TextType, nil
		}
		return value.TextType, check(asText(args[0].literal))
	}
}

func (r *Run) local(moment value.Value) time.Time { return moment.(value.Time).In(r.scope.Locale.Zone) }

// writeMoney takes the currency from its argument, the amount, or the event's own amount, in that order.
func writeMoney(r *Run, input value.Value, args []string) (string, error) {
	amount := input.(value.Number)
	if len(args) > 0 && args[0] != "" {
		amount.Currency = args[0]
	}
	if own := r.scope.Event.Detail.Amount(); amount.Currency == "" && own != nil {
		amount.Currency = own.CurrencyCode()
	}
	return r.style.Money(amount)
}

// strftimeSteps is what each byte of a date format costs.
const strftimeSteps = 4

func writeDate(r *Run, input value.Value, args []string) (string, error) {
	if len(args) == 0 {
		return r.style.Date(r.local(input)), nil
	}
	if err := r.budget.Step(strftimeSteps * len(args[0])); err != nil {
		return "", err
	}
	return r.style.Strftime(r.local(input), args[0])
}
