// Package locale writes money, numbers, dates and plurals the way a shop's language does.
package locale

import (
	"strconv"
	"strings"

	"github.com/bojanz/currency"

	"notify/adapters/rulebook/value"
	"notify/domain"
	"notify/templates/words"
)

// Style is one language's way of writing. It is safe for concurrent use.
type Style struct {
	*words.Language
	money, number *currency.Formatter
}

var styles = map[domain.Language]*Style{
	domain.Czech:   newStyle(domain.Czech),
	domain.Slovak:  newStyle(domain.Slovak),
	domain.English: newStyle(domain.English),
}

// Known returns the language if messages come in it, and otherwise English.
func Known(asked domain.Language) domain.Language {
	if styles[asked] == nil {
		return domain.English
	}
	return asked
}

// For returns a language's style.
func For(asked domain.Language) *Style { return styles[Known(asked)] }

func newStyle(language domain.Language) *Style {
	region := currency.NewLocale(string(language))
	money, number := currency.NewFormatter(region), currency.NewFormatter(region)
	money.MaxDigits = currency.DefaultDigits
	number.CurrencyDisplay, number.MinDigits = currency.DisplayNone, 0
	return &Style{Language: words.In(language), money: money, number: number}
}

// Money writes an amount with its currency's places: "1 210,50 Kč". One that has more keeps
// them, unless they come from multiplying or dividing. Without a currency it is Number.
func (s *Style) Money(amount value.Number) (string, error) {
	if amount.Currency == "" {
		return s.Number(amount), nil
	}
	// A calculated amount may have more digits than a shop's, so the library is asked first.
	if money, err := currency.NewAmount(amount.String(), amount.Currency); err == nil {
		formatter := *s.money
		if !amount.Scaled && !money.Round().Equal(money) {
			_, fraction, _ := strings.Cut(money.Number(), ".")
			formatter.MinDigits = uint8(max(2, len(fraction))) //nolint:gosec // a number is written with at most 18 places
			formatter.MaxDigits = formatter.MinDigits
		}
		return formatter.Format(money), nil
	}
	money, err := domain.ParseMoney(amount.String(), amount.Currency)
	if err != nil {
		return "", domain.Because("locale.bad_currency")
	}
	return money.Format(s.money), nil
}

// Number writes a number with the language's separators: "1 210,5".
func (s *Style) Number(number value.Number) string {
	const firstGrouped = 1000
	if whole, err := value.Whole(number); err == nil && 0 <= whole && whole < firstGrouped {
		return strconv.Itoa(whole)
	}
	// The formatter takes only amounts; this one hides their currency.
	asAmount, _ := currency.NewAmount(number.String(), "EUR")
	return s.number.Format(asAmount)
}

// Plural picks among an owner's words for a count.
func (s *Style) Plural(count value.Number, forms []string) string {
	count.Currency = ""
	return s.Language.Plural(count.Abs().String(), forms)
}
