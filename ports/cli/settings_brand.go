package cli

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	maxBrandName = 60
	maxBrandURL  = 500
)

// brandFlags are the operator's own face on pages and mail.
type brandFlags struct {
	BrandName    string `env:"NOTIFY_BRAND_NAME" placeholder:"NAME" help:"What owners know the service as. Default: Notify."`
	BrandLogo    string `env:"NOTIFY_BRAND_LOGO" placeholder:"FILE|URL" help:"The logo on pages and mail: an image file, or an https:// URL."`
	SupportEmail string `env:"NOTIFY_SUPPORT_EMAIL" placeholder:"ADDRESS" help:"Where owners get help. Shown on pages and mail."`
	TermsURL     string `env:"NOTIFY_TERMS_URL" placeholder:"URL" help:"Your terms of service. Linked from pages and mail."`
	PrivacyURL   string `env:"NOTIFY_PRIVACY_URL" placeholder:"URL" help:"Your privacy policy. Linked from pages and mail."`
}

// parseBrand leaves a logo's file to the commands that show or check it.
func (f brandFlags) parseBrand(s *Settings, problems *domain.Problems) {
	setting(problems, "NOTIFY_BRAND_NAME", f.BrandName, &s.Brand.Name, parseBrandName)
	setting(problems, "NOTIFY_SUPPORT_EMAIL", f.SupportEmail, &s.Brand.SupportEmail, parseEmail)
	setting(problems, "NOTIFY_TERMS_URL", f.TermsURL, &s.Brand.TermsURL, parsePageURL)
	setting(problems, "NOTIFY_PRIVACY_URL", f.PrivacyURL, &s.Brand.PrivacyURL, parsePageURL)
	if logo := strings.TrimSpace(f.BrandLogo); hasScheme.MatchString(logo) {
		setting(problems, "NOTIFY_BRAND_LOGO", logo, &s.Brand.LogoURL, parseLogoURL)
	} else {
		s.LogoFile = logo
	}
}

var (
	// hasScheme wants two letters, since one is a drive on Windows.
	hasScheme = lazyregexp.New(`^[A-Za-z]{2,}:`)
	// policyHost is a host that a content security policy can name.
	policyHost = lazyregexp.New(`^[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]+)?$`)
)

func parseBrandName(text string) (string, error) {
	unprintable := func(r rune) bool { return !unicode.IsGraphic(r) || r == utf8.RuneError }
	if strings.ContainsFunc(text, unprintable) || utf8.RuneCountInString(text) > maxBrandName {
		return "", fmt.Errorf("write one line of at most %d printable characters", maxBrandName)
	}
	return text, nil
}

func parsePageURL(text string) (string, error) {
	page, ok := parseWebURL(text)
	if !ok {
		return "", fmt.Errorf("write it like https://example.com/terms: without a login or spaces, in at most %d characters", maxBrandURL)
	}
	return page.String(), nil
}

func parseLogoURL(text string) (string, error) {
	logo, ok := parseWebURL(text)
	if !ok || logo.Scheme != "https" || !policyHost.MatchString(logo.Host) {
		return "", errors.New("give the path of an image file, or a URL like https://example.com/logo.png, without a login and with its host in ASCII")
	}
	return logo.String(), nil
}

func parseWebURL(text string) (*url.URL, bool) {
	parsed, err := url.Parse(text)
	if err != nil || len(text) > maxBrandURL || strings.ContainsFunc(text, unicode.IsSpace) {
		return nil, false
	}
	return parsed, (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Hostname() != "" && parsed.User == nil
}
