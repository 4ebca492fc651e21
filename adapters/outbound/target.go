package outbound

import (
	_ "embed" // for words.yaml
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

const maxURLBytes = 4096

var (
	errMissing     = domain.Because("url.missing")
	errMalformed   = domain.Because("url.malformed")
	errCredentials = domain.Because("url.credentials")
	errOddAddress  = domain.Because("url.odd_address")
	errNotPublic   = domain.Because("url.not_public")
	errPlainHTTP   = domain.Because("url.plain_http")
	errPort        = domain.Because("url.port")

	// Some resolvers read a name that ends in a number as an address: 2130706433, 0x7f.1, 0177.0.0.1.
	endsInNumber = lazyregexp.New(`(^|\.)(\d+|0x[0-9a-f]*)$`)
	loopbackName = lazyregexp.New(`(^|\.)localhost$`)
	privateName  = lazyregexp.New(`^[^.]*$|\.(local|localdomain|internal|home\.arpa)$`)
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

// URLSetting describes the URL of a destination that is a webhook.
var URLSetting = domain.Setting{Key: "url", Doc: "Where messages are posted", Required: true, Secret: true, Identity: true, Address: true}

// URLProblems reports why a destination's URL cannot be used, given the result of reading it.
func URLProblems(_ Target, err error) (problems domain.Problems) {
	problems.AddError(URLSetting.Key, err)
	return problems
}

// Target is a URL that is not plainly refused. Its addresses are checked when they are dialled.
type Target struct {
	// URL holds the destination's secret. It is the caller's own copy.
	URL *url.URL
	// AtVendor says that the host is one of the vendor's.
	AtVendor bool
	// confined targets are dialled only inside the operator's networks.
	confined bool
}

// Endpoint names the webhook however its URL was spelt. It is empty for the zero Target.
func (t Target) Endpoint() domain.Secret {
	if t.URL == nil {
		return ""
	}
	return domain.Secret(t.URL.Host + t.URL.Path)
}

// Target reads a destination's URL, without I/O. With vendorHosts, any other host
// has to be inside the operator's networks. The error never quotes the URL.
func (c *Client) Target(secret domain.Secret, vendorHosts ...string) (Target, error) {
	parsed, err := parseURL(secret.Reveal())
	if err != nil {
		return Target{}, err
	}
	host := canonicalHost(parsed.Hostname())
	address, err := netip.ParseAddr(host)
	literal := err == nil
	if address.Is4In6() || address.Zone() != "" || !literal && endsInNumber.MatchString(host) {
		return Target{}, errOddAddress
	}
	target := Target{URL: parsed, AtVendor: slices.Contains(vendorHosts, host)}

	var objection error
	switch {
	case literal && !c.guard.reachable(address),
		!literal && (loopbackName.MatchString(host) || privateName.MatchString(host)):
		objection = errNotPublic
	case len(vendorHosts) > 0 && !target.AtVendor:
		objection = domain.Because("url.other_host", vendorHosts[0])
	case parsed.Scheme != "https":
		objection = errPlainHTTP
	case parsed.Port() != "":
		objection = errPort
	default:
		return target, nil
	}
	if target.AtVendor || !c.guard.mayBeAllowed(host) {
		return Target{}, objection
	}
	target.confined = true
	return target, nil
}

func parseURL(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, errMissing
	}
	if len(text) > maxURLBytes {
		return nil, domain.Because("url.too_long", maxURLBytes)
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "https" && parsed.Scheme != "http" || strings.Contains(text, " ") {
		return nil, errMalformed
	}
	if parsed.User != nil {
		return nil, errCredentials
	}
	if port := parsed.Port(); port != "" {
		if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
			return nil, errMalformed
		}
	}
	parsed.Host = strings.ToLower(parsed.Host)
	if parsed.Scheme == "https" {
		parsed.Host = strings.TrimSuffix(parsed.Host, ":443")
	}
	parsed.Fragment = ""
	return parsed, nil
}

// canonicalHost folds the spellings that IDNA takes for the same name.
func canonicalHost(host string) string {
	host = strings.ReplaceAll(norm.NFKC.String(host), "。", ".")
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// mayBeAllowed reports whether the host could be inside the operator's networks. For most names only a DNS lookup can say.
func (g guard) mayBeAllowed(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return g.allowed(address)
	}
	if loopbackName.MatchString(host) {
		return g.allowed(netip.AddrFrom4([4]byte{127, 0, 0, 1})) || g.allowed(netip.IPv6Loopback())
	}
	// Allowing only this machine must not make every address on the internet look plausible.
	return slices.ContainsFunc(g.allow, func(network netip.Prefix) bool {
		return !network.Addr().IsLoopback() || privateName.MatchString(host)
	})
}
