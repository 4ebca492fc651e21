package shoptet

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"notify/domain"
)

const maxURLLength = 2000

// webhookPorts are those that Shoptet calls; the empty one is the scheme's own.
var webhookPorts = []string{"", "80", "8080", "443", "8443"}

// checkWebhookURL refuses an address that Shoptet would not take or could not reach.
func (a *Adapter) checkWebhookURL(address string) error {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Hostname() == "" || (parsed.Scheme != "http" && parsed.Scheme != "https"):
		return fault(domain.FaultNeedsPublicURL, "shoptet.url_scheme")
	case len(address) > maxURLLength:
		return fault(domain.FaultNeedsPublicURL, "shoptet.url_too_long", maxURLLength)
	case a.sandboxed && isLoopback(parsed.Hostname()):
		return nil
	case !a.sandboxed && isInternal(parsed.Hostname()):
		return fault(domain.FaultNeedsPublicURL, "shoptet.url_unreachable", parsed.Hostname())
	case !slices.Contains(webhookPorts, parsed.Port()):
		return fault(domain.FaultNeedsPublicURL, "shoptet.url_port", parsed.Port())
	default:
		return nil
	}
}

func isLoopback(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback()
	}
	return strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(host, ".")), ".localhost")
}

// isInternal reports whether the host is plainly not on the internet. It resolves no name.
func isInternal(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return !address.IsGlobalUnicast() || address.IsPrivate()
	}
	return isLoopback(host) || !strings.Contains(host, ".")
}
