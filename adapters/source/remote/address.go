package remote

import (
	"net/netip"
	"net/url"
	"path"
	"strings"

	"notify/domain"
)

// BaseURL trims an API's address so that a path can follow it.
func BaseURL(text string) string { return strings.TrimRight(strings.TrimSpace(text), "/") }

// ConfidentialURL parses a URL that credentials may be sent to.
func ConfidentialURL(text string) (*url.URL, bool) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" {
		return nil, false
	}
	return parsed, parsed.Scheme == "https" || (parsed.Scheme == "http" && IsLoopback(parsed.Hostname()))
}

// CheckWebhookURL refuses an address that a shop system could not reach. One that
// is nearby, on this machine or network, can reach a Notify that is not public.
func CheckWebhookURL(address string, nearby bool) (*url.URL, error) {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Hostname() == "" || (parsed.Scheme != "http" && parsed.Scheme != "https"):
		return nil, Fail(domain.FaultNeedsPublicURL, "remote.url_scheme")
	case !nearby && IsInternal(parsed.Hostname()):
		return nil, Fail(domain.FaultNeedsPublicURL, "remote.url_unreachable", parsed.Hostname())
	}
	return parsed, nil
}

// IsLoopback reports whether the host is plainly this machine.
func IsLoopback(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback()
	}
	return strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(host, ".")), ".localhost")
}

// IsInternal reports whether the host is plainly not on the internet. It resolves no name.
func IsInternal(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return !address.IsGlobalUnicast() || address.IsPrivate()
	}
	return IsLoopback(host) || !strings.Contains(host, ".")
}

// SameRoute reports whether two webhook addresses end in the same shop and source, whatever their public URL.
func SameRoute(a, b string) bool {
	return path.Base(a) == path.Base(b) && path.Base(path.Dir(a)) == path.Base(path.Dir(b))
}

// HostOf leaves out the rest of a URL, which may be another integration's secret.
func HostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	return "another address"
}
