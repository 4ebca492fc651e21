package domain

import (
	"strings"
	"unicode"
)

// PlainNumber leaves of an order's number or an entity's id what tells it from others,
// however it was typed: its letters, in lower case, and its digits.
func PlainNumber(number string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, number)
}
