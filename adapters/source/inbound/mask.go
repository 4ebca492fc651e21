package inbound

import (
	"bytes"
	"strings"

	"notify/domain/lazyregexp"
)

const hidden = "[secret]"

// embedded finds WooCommerce's order keys and Stripe's client secrets, which plug-ins copy into members of any name.
var embedded = lazyregexp.New(`\bwc_order_[A-Za-z0-9]+|(?:pi|seti|src|cs_live|cs_test)_[A-Za-z0-9]+_secret_[A-Za-z0-9%]+`)

// Masker hides credentials in a body. It works on the text, so that the rest
// stays byte for byte and a body that is broken or XML is masked too.
type Masker struct {
	member, element *lazyregexp.Regexp
}

// NewMasker hides the named members, and all whose names speak of a secret, token or password.
func NewMasker(names ...string) Masker {
	name := `(?i:` + strings.Join(append([]string{`[\w-]*(?:secret|token|password)[\w-]*`}, names...), "|") + `)`
	return Masker{
		member:  lazyregexp.New(`("` + name + `"\s*:\s*")(?:[^"\\]|\\.)+`),
		element: lazyregexp.New(`(<` + strings.ReplaceAll(name, "_", "[_-]") + `>)[^<]+`),
	}
}

// Mask returns a copy of body without its credentials.
func (m Masker) Mask(body []byte) []byte {
	body = m.member.ReplaceAll(body, []byte("${1}"+hidden))
	body = m.element.ReplaceAll(body, []byte("${1}"+hidden))
	// The pattern has no fixed beginning, so it is slow to rule out.
	if !bytes.Contains(body, []byte("wc_order_")) && !bytes.Contains(body, []byte("_secret_")) {
		return body
	}
	return embedded.ReplaceAll(body, []byte(hidden))
}
