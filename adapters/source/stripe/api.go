package stripe

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	defaultAPIURL = "https://api.stripe.com"
	// apiVersion shapes the answers, and the events that Notify's own endpoint gets.
	apiVersion = "2026-07-29.dahlia"
	pageSize   = "100"
	poolSize   = 16
)

// Connections implements sources.RemoteSource. A sandbox allows 25 calls a second, which the shop's own site shares.
func (*Source) Connections() int { return 2 }

// Pool implements sources.RemoteSource.
func (*Source) Pool() domain.Pool {
	return domain.Pool{Name: Type, Size: poolSize, Reserved: poolSize / 2}
}

// Spacing implements sources.Poller. An account may have only 10,000 reads a month. A check makes two, and at
// most four whatever is wrong, so at the default interval Notify takes 2,160 of them and never over 4,400.
func (*Source) Spacing() int { return 8 }

// resource is a collection of the API, with its row in the Dashboard's form for a restricted key.
type resource struct{ path, permission string }

var (
	eventsResource    = resource{"/v1/events", "Events"}
	endpointsResource = resource{"/v1/webhook_endpoints", "Webhook Endpoints"}
)

// missingRight asks for Write on endpoints even where reading them failed, so that the owner is sent to the Dashboard once.
func (r resource) missingRight() domain.Reason {
	if r == endpointsResource {
		return domain.Because("stripe.right", r.permission, "Write")
	}
	return domain.Because("stripe.right", r.permission, "Read")
}

// session is one task's use of a source's key.
type session struct {
	*Source
	remote.Session[memory]
	key domain.Secret
}

func (s *Source) open(connection sources.Connection) (*session, error) {
	opened := &session{
		Source: s, key: keyOf(connection.Source()),
		Session: remote.Session[memory]{Connection: connection, Transport: s.transport, Now: s.clock, Pauses: &s.pauses},
	}
	return opened, opened.Recall()
}

// refusal is Stripe's own answer that it will not do what was asked.
type refusal struct {
	*domain.SourceError
	status int
	// param names the parameter at fault, such as "enabled_events[2]".
	param string
}

func (r refusal) Unwrap() error { return r.SourceError }

// call makes one request about a resource or, given an id, one of its members, and returns the answer's body.
func (s *session) call(ctx context.Context, method string, of resource, id string, form url.Values) ([]byte, error) {
	request := remote.Request{Method: method, URL: s.apiURL + of.path, Header: http.Header{
		"Authorization": {"Bearer " + s.key.Reveal()}, "Stripe-Version": {apiVersion}, "Accept": {"application/json"},
	}}
	if id != "" {
		request.URL += "/" + url.PathEscape(id)
	}
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Body = []byte(form.Encode())
	} else if len(form) > 0 {
		request.URL += "?" + form.Encode()
	}
	response, err := s.Exchange(ctx, request)
	if err != nil {
		return nil, err
	}
	if response.Status/100 != 2 {
		return nil, failure(method+" "+of.path, of, response)
	}
	return response.Body, nil
}

// failure never quotes Stripe's message, which holds a part of the key.
func failure(call string, of resource, response remote.Response) error {
	answer, _ := inbound.Decode[struct {
		Error struct{ Type, Code, Message, Param string }
	}](response.Body)
	stated := answer.Error
	refused := refusal{status: response.Status, param: stated.Param}
	switch status := response.Status; {
	case stated.Type == "" && stated.Message == "" || status/100 != 4 || status == http.StatusConflict || status == http.StatusFailedDependency:
		return remote.Down(call, status, stated.Code)
	case status == http.StatusUnauthorized:
		refused.SourceError = &domain.SourceError{Fault: domain.FaultTokenRefused}
	case status == http.StatusForbidden:
		refused.SourceError = &domain.SourceError{Fault: domain.FaultMissingRight, Detail: of.missingRight()}
	default:
		detail := domain.Because("remote.call", call, remote.Status(status, stated.Code))
		refused.SourceError = &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: detail}
	}
	return refused
}

// list reads one page of a resource, newest first.
func (s *session) list(ctx context.Context, of resource, query url.Values) (rows []json.RawMessage, more bool, err error) {
	if !query.Has("limit") {
		query.Set("limit", pageSize)
	}
	body, err := s.call(ctx, http.MethodGet, of, "", query)
	if err != nil {
		return nil, false, err
	}
	var page struct {
		Data    []json.RawMessage `json:"data"`
		HasMore bool              `json:"has_more"`
	}
	// Anything else must not pass for an empty list.
	if json.Unmarshal(body, &page) != nil || page.Data == nil {
		return nil, false, remote.Unreadable("GET " + of.path)
	}
	return page.Data, page.HasMore && len(page.Data) > 0, nil
}

func isLive(key domain.Secret) bool {
	return strings.HasPrefix(key.Reveal()[min(len(key), 2):], "_live_")
}
