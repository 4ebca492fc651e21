package shopify

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	graphQLPath   = "/admin/api/2026-10/graphql.json"
	tokenPath     = "/admin/oauth/access_token"
	tokenLifetime = domain.Day
)

// memory is what is stored for a source.
type memory struct {
	Token remote.Token `json:"token,omitzero"`
	// Scopes are the token's.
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

// session is one task's use of a shop's API.
type session struct {
	*Adapter
	connection sources.Connection
	source     domain.Source
	domain     string
	memory     memory
}

func (a *Adapter) open(connection sources.Connection) (_ *session, err error) {
	source := connection.Source()
	s := &session{Adapter: a, connection: connection, source: source, domain: source.Settings.Text(domainKey)}
	if !apiHost.MatchString(s.domain) {
		return nil, remote.Fail(domain.FaultSourceRefused, "shopify.domain")
	}
	s.memory, err = remote.Recall[memory](source.State.Memory)
	return s, err
}

func (s *session) now() time.Time { return s.config.Clock() }

func (s *session) remember(ctx context.Context, change func(*memory)) error {
	changed, err := remote.Remember(ctx, s.connection, func(stored *memory) error {
		change(stored)
		return nil
	})
	if err == nil {
		s.memory = changed
	}
	return err
}

// post makes one request, unless Shopify has asked for a pause.
func (s *session) post(ctx context.Context, path string, header http.Header, body []byte) (remote.Response, error) {
	if err := s.pauses.Check(s.connection, s.now()); err != nil {
		return remote.Response{}, err
	}
	header.Set("Accept", "application/json")
	address := cmp.Or(s.config.APIURL, "https://"+s.domain) + path
	response, err := remote.Exchange(ctx, s.transport, remote.Request{Method: http.MethodPost, URL: address, Header: header, Body: body})
	if err != nil {
		return response, err
	}
	if wait, throttled := throttling(response); throttled && response.Header.Get("Retry-After") == "" {
		return response, remote.RateLimited(s.pauses.Begin(s.connection, s.now(), wait))
	}
	if until := s.pauses.Heed(s.connection, response, s.now()); !until.IsZero() && response.Status == http.StatusTooManyRequests {
		return response, remote.RateLimited(until)
	}
	return response, nil
}

// usesClient reports whether the source gets its tokens itself. With both kinds of credentials, it does.
func (s *session) usesClient() bool { return s.source.Settings.Text(clientIDKey) != "" }

// postQuery sends a GraphQL request with the source's token.
func (s *session) postQuery(ctx context.Context, body []byte) (response remote.Response, err error) {
	send := func(token domain.Secret) (_ remote.Verdict, err error) {
		header := http.Header{"Content-Type": {"application/json"}, "X-Shopify-Access-Token": {token.Reveal()}}
		if response, err = s.post(ctx, graphQLPath, header, body); response.Status == http.StatusUnauthorized {
			// Shopify does not limit how many tokens are in use, so a rejected one need not be counted.
			return remote.Expired, err
		}
		return remote.Accepted, err
	}
	if s.usesClient() {
		err = s.tokens().Use(ctx, send)
	} else {
		_, err = send(s.source.Settings.Secret(accessTokenKey))
	}
	return response, err
}

func (s *session) tokens() remote.Tokens {
	var scopes []string
	return remote.Tokens{
		Token: &s.memory.Token, Lifetime: tokenLifetime, Flights: &s.flights, Now: s.now,
		Key:   strings.Join([]string{s.connection.ShopID(), s.source.ID, description.Identity(s.source.Settings).Reveal()}, " "),
		Ready: func() error { return s.pauses.Check(s.connection, s.now()) },
		Ask: func(ctx context.Context) (domain.Secret, time.Duration, error) {
			granted, err := s.askForToken(ctx)
			scopes = strings.Fields(strings.ReplaceAll(granted.Scope, ",", " "))
			seconds, _ := strconv.ParseUint(string(granted.ExpiresIn), 10, 31)
			return domain.Secret(granted.Token), time.Duration(seconds) * time.Second, err
		},
		Store: func(ctx context.Context, change func(*remote.Token)) error {
			return s.remember(ctx, func(stored *memory) {
				if change(&stored.Token); len(scopes) > 0 {
					stored.Scopes = scopes
				}
			})
		},
	}
}

// dropStaleToken has the next call get a new token, if the stored one is of earlier credentials,
// or may be from before the owner granted what was missing.
func (s *session) dropStaleToken(ctx context.Context) error {
	state := s.source.State
	lacked := sources.FaultOf(sources.Problem(s.source)) == domain.FaultMissingRight
	if s.memory.Token.Value == "" || state.Connected && !lacked {
		return nil
	}
	return s.remember(ctx, func(stored *memory) { stored.Token.Value, stored.Scopes = "", nil })
}

type grant struct {
	Token     string       `json:"access_token"`
	Scope     string       `json:"scope"`
	ExpiresIn inbound.Text `json:"expires_in"`
	Error     string       `json:"error"`
}

func (s *session) askForToken(ctx context.Context) (grant, error) {
	const call = "access_token"
	values := s.source.Settings
	form := url.Values{"grant_type": {"client_credentials"}, "client_id": {values.Text(clientIDKey)}, "client_secret": {values.Secret(clientSecretKey).Reveal()}}
	response, err := s.post(ctx, tokenPath, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, []byte(form.Encode()))
	if err != nil {
		return grant{}, err
	}
	granted, notJSON := inbound.Decode[grant](response.Body)
	// A refusal may come as a web page, with its code in the title.
	says := func(text string) bool { return bytes.Contains(response.Body, []byte(text)) }
	switch status := response.Status; {
	case status == http.StatusOK && granted.Token != "":
		return granted, nil
	case status == http.StatusOK:
		return grant{}, remote.Unreadable(call)
	case status != http.StatusBadRequest && status != http.StatusUnauthorized && status != http.StatusForbidden:
		return grant{}, unavailable(call, status)
	case says("shop_not_permitted"):
		return grant{}, remote.Fail(domain.FaultTokenRefused, "shopify.other_organisation")
	case says("app_not_installed"):
		return grant{}, remote.Fail(domain.FaultTokenRefused, "shopify.not_installed")
	case notJSON == nil || says("Oauth error") || says("invalid_client"):
		return grant{}, remote.Fail(domain.FaultTokenRefused, "shopify.wrong_client", remote.Status(status, granted.Error))
	default:
		return grant{}, unavailable(call, status)
	}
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
