package domain

import (
	"strings"

	"golang.org/x/text/language"
)

// ParseCountry reads a country's two letters in any case. It gives GB for UK.
func ParseCountry(typed string) (code string, err error) {
	region, err := language.ParseRegion(strings.ToUpper(typed))
	if err != nil || len(typed) != 2 || !region.Canonicalize().IsCountry() {
		return "", Because("ready.param_country", typed)
	}
	return region.Canonicalize().String(), nil
}
