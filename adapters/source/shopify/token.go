package shopify

import (
	"bytes"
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
	tokenPath     = "/admin/oauth/access_token"
	tokenLifetime = domain.Day
)

// usesClient reports whether the source gets its tokens itself. With both kinds of credentials, it does.
func (s *session) usesClient() bool { return s.source.Settings.Text(clientIDKey) != "" }

// postQuery sends a GraphQL request with the source's token.
func (s *session) postQuery(ctx context.Context, body []byte) (response remote.Response, err error) {
	send := func(token domain.Secret) (_ remote.Verdict, err error) {
		header := http.Header{"Content-Type": {"application/json"}, "X-Shopify-Access-Token": {token.Reveal()}}
		response, err = s.post(ctx, graphQLPath, header, body)
		if response.Status == http.StatusUnauthorized {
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
		Token: &s.Memory.Token, Lifetime: tokenLifetime, Flights: &s.flights, Now: s.Now,
		Key:   strings.Join([]string{s.Connection.ShopID(), s.source.ID, s.client}, " "),
		Ready: s.Ready,
		Ask: func(ctx context.Context) (domain.Secret, time.Duration, error) {
			granted, err := s.askForToken(ctx)
			scopes = strings.Fields(strings.ReplaceAll(granted.Scope, ",", " "))
			seconds, _ := strconv.ParseUint(string(granted.ExpiresIn), 10, 31)
			return domain.Secret(granted.Token), time.Duration(seconds) * time.Second, err
		},
		Store: func(ctx context.Context, change func(*remote.Token)) error {
			return s.Remember(ctx, func(stored *memory) {
				change(&stored.Token)
				if len(scopes) > 0 {
					stored.Scopes = scopes
				}
			})
		},
	}
}

// dropStaleToken has the next call get a new token if the stored one may be from before the owner granted what it lacks.
func (s *session) dropStaleToken(ctx context.Context, events []domain.EventName) error {
	lacked := sources.FaultOf(sources.Problem(s.source)) == domain.FaultMissingRight || len(missingScopes(events, s.Memory.Scopes)) > 0
	if s.Memory.Token.Value == "" || !lacked {
		return nil
	}
	return s.Remember(ctx, func(stored *memory) { stored.Token.Value, stored.Scopes = "", nil })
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
