package domain

import (
	"strings"

	"notify/domain/lazyregexp"
)

var plainDecimal = lazyregexp.New(`^-?\d{1,18}(\.\d{1,18})?$`)

// IsDecimal reports whether text is a plain decimal number such as "-12.50".
func IsDecimal(text string) bool { return plainDecimal.MatchString(text) }

// Quantity is an exact decimal count without trailing zeros: "2", "0.25". Empty means unknown.
type Quantity string

// ParseQuantity reads a decimal such as "1.000".
func ParseQuantity(text string) (Quantity, error) {
	if text != "" && !IsDecimal(text) {
		return "", Because("value.not_quantity", text)
	}
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return Quantity(text), nil
}
