package shopify

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const graphQLPath = "/admin/api/2026-10/graphql.json"

// memory is what is stored for a source.
type memory struct {
	Token remote.Token `json:"token,omitzero"`
	// Client is a digest of the credentials that the token was issued for, and Scopes are the token's.
	Client   string            `json:"client,omitempty"`
	Scopes   []string          `json:"scopes,omitempty"`
	Webhooks remote.Registered `json:"webhooks,omitzero"`
	// Asked are the topics that Notify has asked for, whether or not an answer came.
	Asked []string     `json:"asked,omitempty"`
	Scans remote.Scans `json:"scans,omitempty"`
	Stock stockSweep   `json:"stock,omitzero"`
	// Currency is the shop's, which a product's webhook leaves out.
	Currency string `json:"currency,omitempty"`
	// Denied says that a fetch has been denied something since the last check.
	Denied bool `json:"denied,omitempty"`
	// CountDenied is when a rule last went without the count of a buyer's orders, to within a day.
	CountDenied time.Time `json:"count_denied,omitzero"`
}

// adopt forgets a token that other credentials got.
func (m *memory) adopt(client string) {
	if m.Client != client {
		m.Client, m.Token, m.Scopes = client, remote.Token{}, nil
	}
}

// session is one task's use of a shop's API.
type session struct {
	*Adapter
	remote.Session[memory]
	source domain.Source
	domain string
	client string
}

func (a *Adapter) open(connection sources.Connection) (*session, error) {
	source := connection.Source()
	s := &session{Adapter: a, source: source, domain: source.Settings.Text(domainKey)}
	if !apiHost.MatchString(s.domain) {
		return nil, remote.Fail(domain.FaultSourceRefused, "shopify.domain")
	}
	s.client = inbound.Digest([]byte(description.Identity(source.Settings).Reveal()))
	s.Session = remote.Session[memory]{
		Connection: connection, Transport: a.transport, Now: a.config.Clock, Pauses: &a.pauses,
		Throttled: throttling, Discard: func(stored *memory) { stored.adopt(s.client) },
	}
	return s, s.Recall()
}

func (s *session) post(ctx context.Context, path string, header http.Header, body []byte) (remote.Response, error) {
	header.Set("Accept", "application/json")
	address := cmp.Or(s.config.APIURL, "https://"+s.domain) + path
	return s.Exchange(ctx, remote.Request{Method: http.MethodPost, URL: address, Header: header, Body: body})
}

// unavailable is the error for a status that says nothing of the request. Asking goes on, since a frozen shop may be paid for.
func unavailable(call string, status int) error {
	switch status {
	case http.StatusPaymentRequired:
		return remote.Fail(domain.FaultSourceDown, "shopify.frozen")
	case http.StatusLocked:
		return remote.Fail(domain.FaultSourceDown, "shopify.locked")
	case http.StatusNotFound:
		return remote.Fail(domain.FaultSourceDown, "shopify.no_shop")
	}
	return remote.Down(call, status, "")
}
