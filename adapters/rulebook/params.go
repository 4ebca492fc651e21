package rulebook

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/app/rules"
	"notify/domain"
)

// The types of parameter.
const (
	textParam      = "text"
	currencyParam  = "currency"
	countriesParam = "countries"
	numberParam    = "number"
	durationParam  = "duration"
	timeParam      = "time"
)

const maxParamRunes = 200

// param is something that an owner sets in a ready rule.
type param struct {
	Name    string    `yaml:"name"`
	Type    string    `yaml:"type"`
	Label   localized `yaml:"label"`
	Default localized `yaml:"default"`
	// Example is set for a parameter that has no default and may not be empty.
	Example localized `yaml:"example"`
	// Variable is the one that the value is compared with.
	Variable string `yaml:"variable"`
	Min      *int   `yaml:"min"`
	Max      *int   `yaml:"max"`
	Whole    bool   `yaml:"whole"`
	// ByCurrency stands in for a number that is left empty: it has each amount with the currencies that it serves.
	ByCurrency map[int]string `yaml:"by_currency"`
	// ByCurrencyOf names the ready rule whose parameter of the same name has that table.
	ByCurrencyOf string `yaml:"by_currency_of"`
}

func (p param) valueType() *value.Type {
	if p.Type == numberParam {
		return value.NumberType
	}
	return value.TextType
}

func (p param) describe(lang domain.Language) rules.Param {
	described := rules.Param{
		Name: p.Name, Label: p.Label[lang], Type: p.Type, Default: p.Default[lang],
		Required: p.Example != nil, Example: p.Example[lang], Variable: p.Variable,
	}
	if p.Type == currencyParam || p.Type == countriesParam {
		described.Type = textParam
	}
	return described
}

// parse reads what the owner typed, and returns its usual spelling with the value that rules see.
func (p param) parse(typed string, lang domain.Language) (string, value.Value, error) {
	if utf8.RuneCountInString(typed) > maxParamRunes {
		return "", nil, domain.Because("ready.param_long", maxParamRunes)
	}
	if p.Example != nil && domain.FoldText(typed) == "" {
		return "", nil, domain.Because("ready.param_required", p.Example[lang])
	}
	switch p.Type {
	case countriesParam:
		codes, err := parseCountries(typed)
		return codes, value.Text(codes), err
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
		return domain.FormatDuration(duration), value.Text(locale.For(lang).Duration(duration)), err
	case timeParam:
		at, err := domain.ParseClockTime(typed)
		return at.String(), value.Text(at.String()), err
	default:
		return "", nil, domain.Because("ready.param_type", p.Type)
	}
}

// parseCountries reads two-letter codes, and returns them as "CZ, SK".
func parseCountries(typed string) (string, error) {
	codes := strings.FieldsFunc(strings.ToUpper(typed), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
	for i, code := range codes {
		var err error
		if codes[i], err = domain.ParseCountry(code); err != nil {
			return "", err
		}
	}
	if len(codes) == 0 {
		return "", domain.Because("ready.param_country", typed)
	}
	return strings.Join(codes, ", "), nil
}

// readAmount takes a plain decimal as it is, since that is how a stored rule has it: "5.000" stays five.
func readAmount(typed string) (domain.TypedAmount, error) {
	if domain.IsDecimal(typed) {
		return domain.TypedAmount{Number: typed}, nil
	}
	return domain.ParseTypedAmount(typed)
}

func (p param) parseNumber(typed string) (value.Number, error) {
	amount, err := readAmount(typed)
	if err != nil {
		return value.Number{}, err
	}
	number, ok := value.ParseNumber(amount.Number)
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
