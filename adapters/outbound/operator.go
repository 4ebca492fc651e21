package outbound

import "net/netip"

// ForOperator returns a client for the APIs whose addresses the operator has set, which may be on any network.
// It must never be given a URL that a shop supplies.
func (c *Client) ForOperator() *Client {
	everywhere := []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("::/0")}
	return New(Config{Allow: everywhere, Clock: c.clock, Resolve: c.guard.resolve, Dial: c.guard.dial, RootCAs: c.open.TLSClientConfig.RootCAs})
}
