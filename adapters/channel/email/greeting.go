package email

import (
	"net"
	"net/netip"
	"net/url"
	"strings"

	"notify/domain/lazyregexp"
)

var qualifiedName = lazyregexp.New(`^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9]$`)

// ownName is the name for EHLO: the public URL's host or the sender's domain, if either is a
// full domain name. Servers refuse "localhost" and bare host names, or count them as signs of spam.
func ownName(publicURL, sender string) string {
	names := []string{sender[strings.LastIndex(sender, "@")+1:]}
	if parsed, err := url.Parse(publicURL); err == nil {
		names = []string{parsed.Hostname(), names[0]}
	}
	for _, name := range names {
		name = strings.ToLower(strings.TrimSuffix(name, "."))
		if qualifiedName.MatchString(name) && !strings.HasSuffix(name, ".localhost") && !strings.HasPrefix(name, "localhost.") {
			return name
		}
	}
	return ""
}

// addressLiteral is what RFC 5321 (4.1.3) has a client without a name say.
func addressLiteral(local net.Addr) string {
	address := netip.IPv4Unspecified()
	if tcp, ok := local.(*net.TCPAddr); ok {
		address = tcp.AddrPort().Addr().Unmap().WithZone("")
	}
	if address.Is6() {
		return "[IPv6:" + address.String() + "]"
	}
	return "[" + address.String() + "]"
}
