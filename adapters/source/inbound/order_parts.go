package inbound

import (
	"iter"
	"slices"
	"strings"

	"notify/domain"
)

// MaxParts is how many coupons, tags or attributes of an order are kept, and how many parts of an item's note.
const MaxParts = 50

// Texts collects what text makes of each element, up to MaxParts. Blanks are left out.
func Texts[T any](elements iter.Seq[T], text func(T) string) (texts []string) {
	for element := range elements {
		if texts = AddText(texts, text(element)); len(texts) == MaxParts {
			break
		}
	}
	return texts
}

// AddText adds a text that is not blank to a list that has room for it.
func AddText(texts []string, text string) []string {
	if text = strings.TrimSpace(text); text == "" || len(texts) == MaxParts {
		return texts
	}
	return append(texts, text)
}

// Join joins the parts that are not blank.
func Join(separator string, parts ...string) string {
	return strings.Join(Texts(slices.Values(parts), strings.TrimSpace), separator)
}

// Labelled writes a value after its name. Without a value it is empty.
func Labelled(name, value string) string {
	if strings.TrimSpace(value) == "" {
		return ""
	}
	return Join(": ", name, value)
}

// IsHidden knows the underscore by which plug-ins mark the fields that are not meant for people.
func IsHidden(name Text) bool { return strings.HasPrefix(string(name), "_") }

// AddAttribute adds a field that is filled in to an order that has room for it.
func AddAttribute(order *domain.Order, name, value string) {
	if value = strings.TrimSpace(value); value != "" && len(order.Attributes) < MaxParts {
		order.Attributes = append(order.Attributes, domain.Attribute{Name: name, Value: value})
	}
}

// Address returns nil for an empty address. A country that is not two letters is left out.
func Address(address domain.Address) *domain.Address {
	address.Country = strings.ToUpper(address.Country)
	if len(address.Country) != 2 || strings.ContainsFunc(address.Country, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		address.Country = ""
	}
	if address == (domain.Address{}) {
		return nil
	}
	return &address
}

var cashOnDeliveryWords = []string{
	"dobírk", "dobirk", "dobierk", "cash on delivery", "cash_on_delivery", "(cod)", "utánvét", "pobrani", "nachnahme",
}

// NamesCashOnDelivery recognises the payment method by its name, since shops set it up as one of their own.
func NamesCashOnDelivery(method string) bool {
	method = strings.ToLower(method)
	return method == "cod" || slices.ContainsFunc(cashOnDeliveryWords, func(word string) bool { return strings.Contains(method, word) })
}

// Less takes an amount in major units off. It is nil if either is unknown.
func Less(money *domain.Money, amount Text) *domain.Money {
	if positive, negative := strings.CutPrefix(string(amount), "-"); negative && positive != "" {
		return Plus(money, Text(positive))
	}
	return Plus(money, "-"+amount)
}

// PriceOfOne divides a line's total. It is nil if that or the quantity is unknown.
func PriceOfOne(total *domain.Money, quantity domain.Quantity) *domain.Money {
	if total == nil || quantity == "1" {
		return total
	}
	price, err := total.Share("1", quantity)
	if err != nil {
		return nil
	}
	return &price
}
