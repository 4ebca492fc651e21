package domain

import (
	"cmp"
	"net/url"

	"notify/templates/words"
)

// Brand is the operator's own face on pages and mail. Any part may be empty, and every part is plain text.
type Brand struct {
	// Name takes the place of "Notify" in all that owners read.
	Name string
	// LogoURL is absolute, since mail has it too.
	LogoURL              string
	SupportEmail         string
	TermsURL, PrivacyURL string
}

// ServiceName is what owners know the service as.
func (b Brand) ServiceName() string { return cmp.Or(b.Name, words.OwnName) }

// Words is the catalogue in a language, speaking of the service by the brand's name.
func (b Brand) Words(language Language) *words.Language { return words.In(language).Named(b.Name) }

// SupportURL writes to the support address.
func (b Brand) SupportURL() string { return "mailto:" + url.PathEscape(b.SupportEmail) }

// Legal links to the terms and the privacy policy, as far as there are any.
func (b Brand) Legal(language Language) (links []Link) {
	if b.TermsURL != "" {
		links = append(links, Link{URL: b.TermsURL, Label: b.Words(language).Text("brand.terms")})
	}
	if b.PrivacyURL != "" {
		links = append(links, Link{URL: b.PrivacyURL, Label: b.Words(language).Text("brand.privacy")})
	}
	return links
}
