// Package locale writes money, numbers, dates and plurals the way a shop's language does.
package locale

import (
	"errors"
	"strconv"
	"strings"

	"github.com/bojanz/currency"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// Style is one language's way of writing. It is safe for concurrent use.
type Style struct {
	calendar
	money, number *currency.Formatter
	plurals       *i18n.Localizer
}

var styles = map[domain.Language]*Style{
	domain.Czech:   newStyle(language.Czech, czechCalendar),
	domain.Slovak:  newStyle(language.Slovak, slovakCalendar),
	domain.English: newStyle(language.English, englishCalendar),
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

// pluralForms translates to the place of each CLDR form among Plural's words.
// In Czech and Slovak, "many" is the form of fractions.
var pluralForms = &i18n.Message{ID: "form", One: "0", Few: "1", Other: "2", Many: "3"}

func newStyle(tag language.Tag, names calendar) *Style {
	region := currency.NewLocale(tag.String())
	money, number := currency.NewFormatter(region), currency.NewFormatter(region)
	money.MaxDigits = currency.DefaultDigits
	number.CurrencyDisplay, number.MinDigits = currency.DisplayNone, 0

	bundle := i18n.NewBundle(tag)
	bundle.MustAddMessages(tag, pluralForms)
	return &Style{calendar: names, money: money, number: number, plurals: i18n.NewLocalizer(bundle, tag.String())}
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
		return "", errors.New("the currency is not a code such as CZK")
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

// Plural picks the word for a count. Two words are for one and for any other
// count; three for one, two to four, and more; a fourth is for fractions.
func (s *Style) Plural(count value.Number, words []string) string {
	count.Currency = ""
	form, err := s.plurals.Localize(&i18n.LocalizeConfig{
		MessageID: pluralForms.ID, PluralCount: count.Abs().String(), TemplateParser: template.IdentityParser{},
	})
	if err != nil { // a count of more digits than the rules read
		form = pluralForms.Other
	}
	if form == pluralForms.Many && len(words) < 4 {
		form = pluralForms.Few
	}
	place, _ := strconv.Atoi(form)
	return words[min(place, len(words)-1)]
}
