package domain

import (
	"strings"
	"unicode"

	"github.com/bojanz/currency"

	"notify/domain/lazyregexp"
)

// currencySigns are folded. Signs that several currencies share, such as "kr", are left out; "$" alone is the US dollar.
var currencySigns = map[string]string{
	"kc": "CZK", "korun": "CZK", "€": "EUR", "euro": "EUR", "eura": "EUR", "$": "USD", "us$": "USD", "£": "GBP",
	"zl": "PLN", "ft": "HUF", "lei": "RON", "₴": "UAH",
}

// ParseCurrency reads a code or a sign that an owner typed, such as "czk", "Kč" or "€". A code outside ISO 4217 has to
// be in capitals, which tells it from a word such as "euros".
func ParseCurrency(typed string) (code string, ok bool) {
	typed = strings.TrimSpace(typed)
	if code, known := knownCurrency(typed); known {
		return code, true
	}
	code = strings.ToUpper(typed)
	return code, IsCurrencyCode(typed) && typed == code
}

func knownCurrency(typed string) (code string, ok bool) {
	if code, isSign := currencySigns[FoldText(typed)]; isSign {
		return code, true
	}
	code = strings.ToUpper(typed)
	return code, code != "" && currency.IsValid(code)
}

// TypedAmount is a number that a person typed.
type TypedAmount struct {
	// Number is a plain decimal.
	Number string
	// Currency is empty unless one was typed beside the number.
	Currency string
}

var (
	// amountParts has a sign, a currency, a sign again, the digits, the dash that stands for "no cents", and a currency.
	amountParts = lazyregexp.New(`^([-−]?)([^\d\s.,−-]*) ?([-−]?)(\d(?:[\d .,'’]*\d)?)([.,] ?[-–—]{1,2})? ?([^\d\s.,−-]*)$`)
	// ambiguousDigits are a thousand in one language and a fraction in another.
	ambiguousDigits = lazyregexp.New(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// digitLayouts have the whole part and the fraction. The sign that groups thousands is never the decimal one.
	digitLayouts = []*lazyregexp.Regexp{
		lazyregexp.New(`^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$`),
		lazyregexp.New(`^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$`),
		lazyregexp.New(`^(\d+|[1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,](\d*))?$`),
	}
)

// ParseTypedAmount reads a number as people write it: "5 000,50 Kč", "5000,-", "5.000,50", "€5,000.50".
// It refuses "5.000" and "5,000", which can be read in two ways.
func ParseTypedAmount(typed string) (TypedAmount, error) {
	unreadable := Because("amount.unreadable", typed)
	parts := amountParts.FindStringSubmatch(strings.Join(strings.Fields(typed), " "))
	if parts == nil || parts[1] != "" && parts[3] != "" || parts[2] != "" && parts[6] != "" {
		return TypedAmount{}, unreadable
	}
	sign, unit, digits, noCents := "", parts[2]+parts[6], parts[4], parts[5]
	if parts[1]+parts[3] != "" {
		sign = "-"
	}
	code, known := knownCurrency(unit)
	if unit != "" && !known {
		return TypedAmount{}, unreadable
	}
	if noCents != "" {
		digits += noCents[:1]
	}
	if ambiguousDigits.MatchString(digits) {
		return TypedAmount{}, Because("amount.ambiguous", typed, sign+onlyDigits(digits), sign+digits+"0")
	}
	for _, layout := range digitLayouts {
		if found := layout.FindStringSubmatch(digits); found != nil {
			number := strings.TrimSuffix(sign+onlyDigits(found[1])+"."+found[2], ".")
			if IsDecimal(number) {
				return TypedAmount{Number: number, Currency: code}, nil
			}
		}
	}
	return TypedAmount{}, unreadable
}

// Unambiguous spells a plain decimal so that ParseTypedAmount reads the same number from it.
func Unambiguous(decimal string) string {
	if ambiguousDigits.MatchString(strings.TrimPrefix(decimal, "-")) {
		return decimal + "0"
	}
	return decimal
}

func onlyDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}
