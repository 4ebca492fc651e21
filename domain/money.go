package domain

import (
	"math/big"
	"strings"

	"github.com/goccy/go-json"

	"github.com/bojanz/currency"
	"github.com/cockroachdb/apd/v3"

	"notify/domain/lazyregexp"
)

// Money is an exact decimal amount, in major units, with its currency. The currency need not be
// one of ISO 4217: shops also sell in IRT, BTC and points. An amount that a source did not supply is a nil *Money.
type Money struct {
	number apd.Decimal
	code   string
}

var currencyCode = lazyregexp.New(`^\d{0,4}[A-Za-z][A-Za-z\d_-]{0,15}$`)

// IsCurrencyCode reports whether text can be a currency's code, in either case. Such a code is harmless wherever it is shown.
func IsCurrencyCode(text string) bool { return currencyCode.MatchString(text) }

// ParseMoney reads a decimal such as "1210.50". An empty amount gives nil.
func ParseMoney(amount, code string) (*Money, error) {
	if amount == "" {
		return nil, nil
	}
	// The decimal library also reads "NaN" and "1e99999", which no shop means.
	if !IsDecimal(amount) {
		return nil, Because("value.not_amount", amount)
	}
	if code == "" {
		return nil, Because("value.no_currency", amount)
	}
	if !IsCurrencyCode(code) {
		return nil, Because("value.not_currency", code)
	}
	money := Money{code: strings.ToUpper(code)}
	_, _, err := money.number.SetString(amount)
	return &money, err
}

// Number returns the amount as a plain decimal.
func (m Money) Number() string { return m.number.Text('f') }

// CurrencyCode returns the code, in capitals.
func (m Money) CurrencyCode() string { return m.code }

func (m Money) String() string { return m.Number() + " " + m.code }

// IsZero reports whether the amount is nothing.
func (m Money) IsZero() bool { return m.number.IsZero() }

// Abs returns the amount without its sign.
func (m Money) Abs() Money {
	m.number.Negative = false
	return m
}

// IsNegative reports whether the amount is below zero.
func (m Money) IsNegative() bool { return m.number.Sign() < 0 }

// Zero returns no money in the same currency.
func (m Money) Zero() Money { return Money{number: *apd.New(0, m.number.Exponent), code: m.code} }

// Equal reports whether both are the same amount in the same currency, however many zeros they end in.
func (m Money) Equal(other Money) bool {
	return m.code == other.code && m.number.Cmp(&other.number) == 0
}

// Cmp orders two amounts of one currency.
func (m Money) Cmp(other Money) (int, error) {
	return m.number.Cmp(&other.number), m.checkCurrency(other)
}

// Add sums two amounts of one currency.
func (m Money) Add(other Money) (Money, error) {
	if err := m.checkCurrency(other); err != nil {
		return Money{}, err
	}
	sum := Money{code: m.code}
	_, err := apd.BaseContext.Add(&sum.number, &m.number, &other.number)
	return sum, err
}

// Mul multiplies the amount by a plain decimal.
func (m Money) Mul(factor string) (Money, error) {
	by, _, err := apd.NewFromString(factor)
	if err != nil || !IsDecimal(factor) {
		return Money{}, Because("value.not_factor", factor)
	}
	product := Money{code: m.code}
	_, err = apd.BaseContext.Mul(&product.number, &m.number, by)
	return product, err
}

// Share returns part/whole of the amount, rounded to the places that the amount has.
func (m Money) Share(part, whole Quantity) (Money, error) {
	share, err := m.Mul(string(part))
	if err != nil {
		return Money{}, err
	}
	divisor, _, err := apd.NewFromString(string(whole))
	if err != nil {
		return Money{}, err
	}
	const digits = 80
	decimals := apd.MakeErrDecimal(apd.BaseContext.WithPrecision(digits))
	decimals.Quo(&share.number, &share.number, divisor)
	decimals.Quantize(&share.number, &share.number, m.number.Exponent)
	return share, decimals.Err()
}

func (m Money) checkCurrency(other Money) error {
	if m.code != other.code {
		return Because("value.two_currencies", m.code, other.code)
	}
	return nil
}

// InISO reports whether ISO 4217 has the currency, and so says what its minor unit is.
func (m Money) InISO() bool { return currency.IsValid(m.code) }

// MinorUnits returns the amount times 10 to the power of places. An ISO currency is rounded to its own
// places. Any other has two, or as many more as keep the amount exact.
func (m Money) MinorUnits() (units *big.Int, places int) {
	if amount, err := currency.NewAmount(m.Number(), m.code); err == nil {
		digits, _ := currency.GetDigits(m.code)
		return amount.BigInt(), int(digits)
	}
	whole, fraction := m.digits()
	places = max(2, len(fraction))
	units, _ = new(big.Int).SetString(whole+fraction+strings.Repeat("0", places-len(fraction)), 10)
	return units, places
}

// Format writes the amount in a locale. A currency that the formatter lacks is written by its code and not rounded.
func (m Money) Format(formatter *currency.Formatter) string {
	if amount, err := currency.NewAmount(m.Number(), m.code); err == nil {
		return formatter.Format(amount)
	}
	// The formatter lays out an amount in euros, whose code and decimals are then replaced.
	layout := *formatter
	layout.MinDigits, layout.MaxDigits, layout.CurrencyDisplay = 0, 1, currency.DisplayCode
	number, fraction := m.digits()
	if fraction != "" {
		number += ".1"
	}
	euros, _ := currency.NewAmount(number, "EUR")
	text := layout.Format(euros)
	if last := strings.LastIndex(text, "1"); fraction != "" {
		text = text[:last] + fraction + text[last+1:]
	}
	return strings.Replace(text, "EUR", m.code, 1)
}

// digits splits the amount at its point, without trailing zeros.
func (m Money) digits() (whole, fraction string) {
	whole, fraction, _ = strings.Cut(m.Number(), ".")
	return whole, strings.TrimRight(fraction, "0")
}

type storedMoney struct {
	Number   string `json:"number"`
	Currency string `json:"currency"`
}

// MarshalJSON implements json.Marshaler.
func (m Money) MarshalJSON() ([]byte, error) { return json.Marshal(storedMoney{m.Number(), m.code}) }

// UnmarshalJSON takes any code, so that what was stored is read back whatever becomes of its currency.
func (m *Money) UnmarshalJSON(data []byte) error {
	var stored storedMoney
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*m = Money{code: stored.Currency}
	_, _, err := m.number.SetString(stored.Number)
	return err
}

// Totals sums amounts for each currency, in the order in which the currencies first appeared.
type Totals []Money

// Add returns the totals with amount counted in. A nil amount changes nothing.
func (t Totals) Add(amount *Money) Totals {
	if amount == nil {
		return t
	}
	for i, total := range t {
		if sum, err := total.Add(*amount); err == nil {
			t[i] = sum
			return t
		}
	}
	return append(t, *amount)
}
