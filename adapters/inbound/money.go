package inbound

import (
	"errors"
	"regexp"
	"strings"

	"notify/domain"
)

var wholeNumber = regexp.MustCompile(`^(-?)(\d{1,18})$`)

// Currency returns a currency's code in capitals, or nothing if the text is no such code.
func (t Text) Currency() string {
	if !domain.IsCurrencyCode(string(t)) {
		return ""
	}
	return strings.ToUpper(string(t))
}

// Money reads an amount in major units. It is nil if there is none, and also without
// a currency: an order is better announced without its total than not at all.
func (t Text) Money(code string) (*domain.Money, error) {
	if t != "" && !domain.IsDecimal(string(t)) {
		return nil, errors.New("an amount is not a decimal number")
	}
	if code == "" {
		return nil, nil
	}
	return domain.ParseMoney(string(t), code)
}

// MinorMoney is Money for a count of minor units, of which 10^exponent make a major one.
func (t Text) MinorMoney(code string, exponent int) (*domain.Money, error) {
	if t == "" {
		return nil, nil
	}
	parts := wholeNumber.FindStringSubmatch(string(t))
	if parts == nil {
		return nil, errors.New("an amount is not a whole number of minor units")
	}
	sign, digits := parts[1], strings.Repeat("0", max(0, exponent+1-len(parts[2])))+parts[2]
	point := len(digits) - exponent
	return Text(strings.TrimSuffix(sign+digits[:point]+"."+digits[point:], ".")).Money(code)
}

// Sum adds amounts in major units and skips empty ones. It is nil if there is none, or one that cannot be read.
func Sum(code string, amounts ...Text) *domain.Money {
	var totals domain.Totals
	for _, amount := range amounts {
		money, err := amount.Money(code)
		if err != nil {
			return nil
		}
		totals = totals.Add(money)
	}
	if len(totals) == 0 {
		return nil
	}
	return &totals[0]
}

// Quantity reads a count. It is empty if the text is none.
func (t Text) Quantity() domain.Quantity {
	quantity, _ := domain.ParseQuantity(string(t))
	return quantity
}
