package value

import (
	"math/big"
	"strings"

	"github.com/bojanz/currency"

	"notify/domain"
)

const (
	// maxBits keeps repeated multiplication from growing a number without end.
	maxBits = 384
	// maxDecimals is the most decimal places that a number is written or rounded to.
	maxDecimals = 18
	// endlessDecimals is where a fraction such as a third is cut when written.
	endlessDecimals = 6
	arithmeticSteps = 8
)

var (
	errDivisionByZero = domain.Because("value.zero")
	errNotWhole       = domain.Because("value.not_whole")
	errTooManyDigits  = domain.Because("value.digits")
)

// Number is an exact fraction. With a Currency it is an amount of money.
type Number struct {
	exact    *big.Rat
	Currency string
	// Scaled marks a product or quotient. Such an amount may be rounded when it is shown.
	Scaled bool
}

func (Number) Kind() Kind { return KindNumber }

// Int makes a whole number.
func Int(n int) Number { return Number{exact: new(big.Rat).SetInt64(int64(n))} }

// ParseNumber reads a plain decimal such as "-12.50".
func ParseNumber(text string) (Number, bool) {
	if !domain.IsDecimal(text) {
		return Number{}, false
	}
	exact, ok := new(big.Rat).SetString(text)
	return Number{exact: exact}, ok
}

func amount(money domain.Money) Value {
	exact, ok := new(big.Rat).SetString(money.Number())
	if !ok {
		return nil
	}
	return Number{exact: exact, Currency: money.CurrencyCode()}
}

func sharedCurrency(a, b Number) (string, error) {
	switch {
	case a.Currency == "":
		return b.Currency, nil
	case b.Currency == "" || a.Currency == b.Currency:
		return a.Currency, nil
	default:
		return "", domain.Because("value.currencies", a.Currency, b.Currency)
	}
}

// Calculate applies one of + - * / %. The result keeps the currency, unless it is a ratio of two amounts.
func Calculate(a Number, operator string, b Number, budget *Budget) (Number, error) {
	code, err := sharedCurrency(a, b)
	if err != nil {
		return Number{}, err
	}
	if (operator == "/" || operator == "%") && b.exact.Sign() == 0 {
		return Number{}, errDivisionByZero
	}
	result := Number{exact: new(big.Rat), Currency: code, Scaled: a.Scaled || b.Scaled || operator == "*" || operator == "/"}
	switch operator {
	case "+":
		result.exact.Add(a.exact, b.exact)
	case "-":
		result.exact.Sub(a.exact, b.exact)
	case "*":
		result.exact.Mul(a.exact, b.exact)
	case "/":
		result.exact.Quo(a.exact, b.exact)
		if b.Currency != "" {
			result.Currency = ""
		}
	case "%":
		times := Number{exact: new(big.Rat).Quo(a.exact, b.exact)}.Floor().exact
		result.exact.Sub(a.exact, times.Mul(times, b.exact))
	}
	if result.exact.Num().BitLen()+result.exact.Denom().BitLen() > maxBits {
		return Number{}, errTooManyDigits
	}
	return result, budget.Step(arithmeticSteps)
}

// Cmp orders two numbers, whatever their currencies.
func (n Number) Cmp(other Number) int { return n.exact.Cmp(other.exact) }

// Neg changes the sign.
func (n Number) Neg() Number { return Number{new(big.Rat).Neg(n.exact), n.Currency, n.Scaled} }

// Abs drops the sign.
func (n Number) Abs() Number { return Number{new(big.Rat).Abs(n.exact), n.Currency, n.Scaled} }

// Floor rounds down to a whole number.
func (n Number) Floor() Number {
	return Number{exact: new(big.Rat).SetInt(new(big.Int).Div(n.exact.Num(), n.exact.Denom())), Currency: n.Currency}
}

// Ceil rounds up to a whole number.
func (n Number) Ceil() Number { return n.Neg().Floor().Neg() }

// Round rounds halves away from zero, to at most maxDecimals places either side of the point: -2 gives hundreds.
func (n Number) Round(places int) Number {
	if places >= 0 {
		rounded, _ := new(big.Rat).SetString(n.exact.FloatString(min(places, maxDecimals)))
		return Number{rounded, n.Currency, n.Scaled}
	}
	unit, _ := new(big.Rat).SetString("1" + strings.Repeat("0", min(-places, maxDecimals)))
	units := Number{exact: new(big.Rat).Quo(n.exact, unit)}.Round(0).exact
	return Number{exact: units.Mul(units, unit), Currency: n.Currency}
}

// RoundTo is Round for a rule's optional argument: without one it rounds to a whole number.
func (n Number) RoundTo(args []Value) (Value, error) {
	if len(args) == 0 {
		return n.Round(0), nil
	}
	places, err := Whole(args[0])
	return n.Round(places), err
}

// Whole returns a whole number that is small enough to count or index with.
func Whole(v Value) (int, error) {
	if n, ok := v.(Number); ok && n.exact.IsInt() && n.exact.Num().BitLen() < 31 {
		return int(n.exact.Num().Int64()), nil
	}
	return 0, errNotWhole
}

// String writes a plain decimal; an amount has at least its currency's places: "1210.50".
func (n Number) String() string {
	places, exact := 0, true
	if !n.exact.IsInt() {
		places, exact = n.exact.FloatPrec()
	}
	if !exact || places > maxDecimals {
		return n.Round(endlessDecimals).String()
	}
	minor, _ := currency.GetDigits(n.Currency)
	return n.exact.FloatString(max(places, int(minor)))
}
