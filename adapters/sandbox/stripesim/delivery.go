package stripesim

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"time"

	"notify/adapters/sandbox/vendors"
)

// retrySpan is how long an event is tried. An endpoint that has failed one for so long is disabled.
const retrySpan = 3 * 24 * time.Hour

// attempt is an event that an endpoint has still to accept.
type attempt struct {
	event    *event
	endpoint *Endpoint
	due      time.Time
	failures int
}

var transport = &http.Transport{DisableKeepAlives: true}

// Deliver implements vendors.Simulator, for all accounts.
func (s *Server) Deliver(ctx context.Context) {
	s.mu.Lock()
	accounts := slices.Clone(s.accounts)
	s.mu.Unlock()
	for _, account := range accounts {
		for account.deliverOne(ctx) {
		}
	}
}

// deliverOne holds no lock while it sends, since the receiver may call the API.
func (a *Account) deliverOne(ctx context.Context) (tried bool) {
	unlock := a.server.lock()
	now := a.server.now()
	at := slices.IndexFunc(a.attempts, func(next *attempt) bool { return !next.due.After(now) })
	if at < 0 {
		unlock()
		return false
	}
	next := a.attempts[at]
	a.attempts = slices.Delete(a.attempts, at, at+1)
	endpoint, body := *next.endpoint, encode(next.event.in(next.endpoint.Version, a.live))
	unlock()

	unsigned := vendors.Request{Header: http.Header{"Content-Type": {"application/json; charset=utf-8"}}, Body: body}
	accepted := send(ctx, endpoint.URL, vendors.Stripe{}.Repeat(unsigned, endpoint.Secret, now))

	defer a.server.lock()()
	switch {
	case accepted:
		next.event.pending--
	case now.Sub(next.event.at) >= retrySpan:
		a.disable(next.endpoint)
	case !next.endpoint.Disabled:
		next.due, next.failures = now.Add(time.Minute<<min(2*next.failures, 10)), next.failures+1
		a.attempts = append(a.attempts, next)
	}
	return true
}

func send(ctx context.Context, address string, webhook vendors.Request) (accepted bool) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(webhook.Body))
	if err != nil || !onLoopback(address) {
		return false
	}
	request.Header = webhook.Header
	response, err := transport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode/100 == 2
}
