package httphook

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"notify/domain"
	"notify/domain/lazyregexp"
)

// The limits of a destination's own headers. Common web servers refuse a longer line.
const (
	maxHeaders     = 20
	maxHeaderBytes = 8000
)

// reservedHeader matches the names that frame the request, describe its body or belong to the signature.
var reservedHeader = lazyregexp.New(`(?i)^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|` +
	`content-(type|length|encoding)|proxy-(connection|authorization)|webhook-(id|timestamp|signature)|x-notify-.*)$`)

// checkHeaders quotes no value, and no name that may be a value in the wrong place.
func checkHeaders(headers map[string]domain.Secret) (problems domain.Problems) {
	size := 0
	for name, value := range headers {
		size += len(name) + len(value)
	}
	if len(headers) > maxHeaders || size > maxHeaderBytes {
		problems.Add("headers", "http.headers_too_large", maxHeaders, maxHeaderBytes)
		return problems
	}
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		switch value := headers[name].Reveal(); {
		case !httpguts.ValidHeaderFieldName(name):
			problems.Add("headers", "http.header_name")
		case value == "":
			problems.Add("headers", "http.header_empty")
		case reservedHeader.MatchString(name):
			problems.Add("headers", "http.header_reserved", name)
		case seen[strings.ToLower(name)]:
			problems.Add("headers", "http.header_twice", name)
		case strings.ContainsFunc(value, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }):
			problems.Add("headers", "http.header_value", name)
		}
		seen[strings.ToLower(name)] = true
	}
	return problems
}

func setOwnHeaders(header http.Header, own map[string]domain.Secret) {
	for name, value := range own {
		header.Set(name, value.Reveal())
	}
}
