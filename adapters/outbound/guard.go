package outbound

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"code.dny.dev/ssrf"
)

// ErrAddressRefused is what dialling fails with if the guard lets no address through.
var ErrAddressRefused = errors.New("the host has no address that may be used")

// guard decides which addresses are dialled.
type guard struct {
	allow   []netip.Prefix
	public  *ssrf.Guardian
	resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

func newGuard(config Config) guard {
	return guard{allow: config.Allow, public: ssrf.New(), resolve: config.Resolve, dial: config.Dial}
}

// allowed reports whether the operator has named the address's network.
func (g guard) allowed(address netip.Addr) bool {
	return slices.ContainsFunc(g.allow, func(network netip.Prefix) bool { return network.Contains(address) })
}

func (g guard) reachable(address netip.Addr) bool {
	return g.allowed(address) || address.Zone() == "" && g.public.SafeAddr(address) == nil
}

// connect resolves the host once and dials the very addresses that it checked,
// so a name that changes its answer gains nothing.
func (g guard) connect(ctx context.Context, hostPort string, permits func(netip.Addr) bool) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, ConnectTimeout)
	defer cancel()
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	addresses, err := g.lookUp(ctx, host)
	if err != nil {
		return nil, err
	}
	var permitted []netip.Addr
	for _, address := range addresses {
		address = address.Unmap()
		if permits(address) {
			permitted = append(permitted, address)
		}
	}
	err = ErrAddressRefused
	for i, address := range permitted {
		// A silent address must leave time for the next.
		deadline, _ := ctx.Deadline()
		share, stop := context.WithTimeout(ctx, time.Until(deadline)/time.Duration(min(len(permitted)-i, 2)))
		var conn net.Conn
		conn, err = g.dial(share, "tcp", net.JoinHostPort(address.String(), port))
		stop()
		if err == nil {
			return conn, nil
		}
	}
	return nil, err
}

func (g guard) lookUp(ctx context.Context, host string) ([]netip.Addr, error) {
	if address, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{address}, nil
	}
	return g.resolve(ctx, "ip", host)
}
