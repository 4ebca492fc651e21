package inbound

import (
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
)

var wholeNumber = lazyregexp.New(`^(-?)(\d{1,18})$`)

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
		return nil, domain.Because("inbound.not_decimal")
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
		return nil, domain.Because("inbound.not_minor_units")
	}
	sign, digits := parts[1], strings.Repeat("0", max(0, exponent+1-len(parts[2])))+parts[2]
	point := len(digits) - exponent
	return Text(strings.TrimSuffix(sign+digits[:point]+"."+digits[point:], ".")).Money(code)
}

// MoneyOrNil is Money for an amount that a message can do without.
func (t Text) MoneyOrNil(code string) *domain.Money {
	money, _ := t.Money(code)
	return money
}

// Plus adds an amount in major units, if there is one. It is nil if either is unknown.
func Plus(money *domain.Money, amount Text) *domain.Money {
	if money == nil || amount == "" {
		return money
	}
	addend, err := amount.Money(money.CurrencyCode())
	if err != nil {
		return nil
	}
	return &domain.Totals{*money}.Add(addend)[0]
}

// Quantity reads a count. It is empty if the text is none.
func (t Text) Quantity() domain.Quantity {
	quantity, _ := domain.ParseQuantity(string(t))
	return quantity
}
