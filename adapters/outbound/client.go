// Package outbound sends HTTP requests to addresses that shops supply. It keeps
// them away from private networks and says what each answer means for a delivery.
package outbound

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/netip"
	"time"

	"notify/app"
)

// The time limits of one attempt. A caller's own deadline takes the place of AttemptTimeout.
const (
	ConnectTimeout = 5 * time.Second
	AttemptTimeout = 10 * time.Second
)

const (
	maxReplyBytes   = 64 << 10
	idlePerHost     = 128
	idleInAll       = 512
	idleConnTimeout = 30 * time.Second
)

// Config sets up a Client. Its zero value reaches public HTTPS addresses only.
type Config struct {
	// Allow lists the networks that may be used although they are not public.
	Allow []netip.Prefix
	// Clock dates a Retry-After. It and the rest default to the system's.
	Clock   app.Clock
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	// Dial is given only an IP address that passed the guard.
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	RootCAs *x509.CertPool
}

// Client is the guarded way out. One serves all channels.
type Client struct {
	guard guard
	clock app.Clock
	// Each has a pool of its own, so that a confined target never inherits a public connection.
	open, confined *http.Transport
}

// New returns a Client.
func New(config Config) *Client {
	if config.Clock == nil {
		config.Clock = time.Now
	}
	if config.Resolve == nil {
		config.Resolve = net.DefaultResolver.LookupNetIP
	}
	if config.Dial == nil {
		config.Dial = new(net.Dialer).DialContext
	}
	g := newGuard(config)
	transport := func(permits func(netip.Addr) bool) *http.Transport {
		return &http.Transport{
			DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
				return g.connect(ctx, address, permits)
			},
			TLSClientConfig:        &tls.Config{RootCAs: config.RootCAs},
			TLSHandshakeTimeout:    ConnectTimeout,
			ForceAttemptHTTP2:      true,
			HTTP2:                  &http.HTTP2Config{SendPingTimeout: AttemptTimeout, PingTimeout: ConnectTimeout},
			DisableCompression:     true,
			MaxResponseHeaderBytes: maxReplyBytes,
			MaxIdleConns:           idleInAll,
			MaxIdleConnsPerHost:    idlePerHost,
			IdleConnTimeout:        idleConnTimeout,
		}
	}
	return &Client{guard: g, clock: config.Clock, open: transport(g.reachable), confined: transport(g.allowed)}
}

// Close drops the idle connections.
func (c *Client) Close() {
	c.open.CloseIdleConnections()
	c.confined.CloseIdleConnections()
}

// Transport dials only the addresses that the target may have. Its caller limits the time and the reply's size.
func (c *Client) Transport(target Target) http.RoundTripper {
	if target.confined {
		return c.confined
	}
	return c.open
}

// Attempt lets send make one request to target and reports what came back on the
// wire. Vendors' libraries lose the status and quote the secret URL in their errors,
// so the error from send counts only when no request was made.
func (c *Client) Attempt(ctx context.Context, target Target, send func(context.Context, *http.Client) error) Reply {
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, AttemptTimeout)
		defer cancel()
	}
	witness := &witness{transport: c.Transport(target)}
	err := send(ctx, &http.Client{
		Transport:     witness,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	reply := witness.reply
	switch {
	case reply.Status != 0:
		reply.wait = retryAfter(reply.Header.Get("Retry-After"), c.clock())
	case witness.err != nil:
		reply.failure = TransportFailure(ctx, witness.err)
	case err != nil:
		reply.failure = Unformattable()
	}
	return reply
}

// witness is a RoundTripper that records the answer to a request.
type witness struct {
	transport http.RoundTripper
	reply     Reply
	err       error
}

func (w *witness) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := w.transport.RoundTrip(request)
	if err != nil {
		w.err = err
		return nil, err
	}
	// The status has decided already: a body that breaks off changes nothing.
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	_ = response.Body.Close()
	w.reply = Reply{Status: response.StatusCode, Header: response.Header, Body: body}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}
