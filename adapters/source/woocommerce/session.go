package woocommerce

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// session is one task's use of a shop's API.
type session struct {
	remote.Session[memory]
	site site
	// proven says that the key has worked in this session, so a refusal is about the call.
	proven bool
	// longest is the longest answer so far, which tells whether any text may need cutting.
	longest []byte
	// lag is how far the site's clock was behind in its latest answer.
	lag time.Duration
}

func (a *Source) open(connection sources.Connection) (*session, error) {
	site, err := a.siteOf(connection.Source())
	if err != nil {
		// The operator may have taken its network off the allowed ones since it was saved.
		return nil, &domain.SourceError{Fault: domain.FaultSourceDown, Detail: domain.ReasonOf(err)}
	}
	s := &session{site: site, Session: remote.Session[memory]{Connection: connection, Transport: site.transport, Now: a.config.Clock, Pauses: &a.pauses}}
	return s, s.Recall()
}

func (s *session) shop() shop { return shopOf(s.Connection.Source(), domain.Webhook{}) }

// call is a request for one of WooCommerce's routes.
type call struct {
	method, route string
	query         url.Values
	body          any
}

func get(route string, query url.Values) call {
	return call{method: http.MethodGet, route: route, query: query}
}

// with returns the call with one more parameter.
func (c call) with(name, value string) call {
	query := url.Values{}
	maps.Copy(query, c.query)
	query.Set(name, value)
	c.query = query
	return c
}

var idInRoute = lazyregexp.New(`/\d+`)

// name leaves out ids and parameters, so that it can be logged and reads the same each time.
func (c call) name() string { return c.method + " " + idInRoute.ReplaceAllString(c.route, "/{id}") }

// do makes a call that has to succeed. On the way it finds out where the site has its API and how it takes credentials.
func (s *session) do(ctx context.Context, call call) (answer reply, err error) {
	way := s.Memory.Access
	if way.Root != "" {
		answer, way, err = s.authenticate(ctx, call, way)
	}
	// The root moves when the owner changes the site's permalinks.
	if err == nil && (way.Root == "" || answer.misplaced() && !s.proven) {
		answer, way, err = s.discover(ctx, call, way)
	}
	switch {
	case err != nil:
		return answer, err
	case !answer.ok():
		return answer, s.failure(call, answer)
	}
	s.proven = true
	if len(answer.value) > len(s.longest) {
		s.longest = answer.value
	}
	if way != s.Memory.Access {
		err = s.Remember(ctx, func(stored *memory) { stored.Access = way })
	}
	return answer, err
}

// discover tries the call at each place where the API may be. If it is at none, the first answer stands.
func (s *session) discover(ctx context.Context, call call, way access) (first reply, _ access, err error) {
	if err := s.Ready(); err != nil {
		return first, way, err
	}
	page, err := s.site.visit(ctx)
	if err != nil {
		return first, way, err
	}
	for i, root := range s.site.roots(page) {
		answer, found, err := s.authenticate(ctx, call, access{Root: root, InQuery: way.InQuery})
		if err != nil || !answer.misplaced() {
			return answer, found, err
		}
		if i == 0 {
			first = answer
		}
	}
	if _, redirected := s.site.redirectTarget(first.Response); !redirected && s.site.elsewhere(page) != nil {
		return first, way, s.site.redirectError(s.site.elsewhere(page))
	}
	return first, way, nil
}

// authenticate tries the other form of credentials once if the first went unseen: many hosts strip the header.
func (s *session) authenticate(ctx context.Context, call call, way access) (reply, access, error) {
	answer, err := s.send(ctx, call, way)
	if err != nil || !answer.anonymous() || s.proven {
		return answer, way, err
	}
	way.InQuery = !way.InQuery
	answer, err = s.send(ctx, call, way)
	return answer, way, err
}

func (s *session) send(ctx context.Context, call call, way access) (_ reply, err error) {
	request := remote.Request{Method: call.method, Header: http.Header{"Accept": {"application/json"}, "Cache-Control": {"no-cache"}}}
	if key, secret := credentials(s.Connection.Source()); way.InQuery {
		call = call.with(keySetting, key).with(secretSetting, secret)
	} else {
		request.Header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(key+":"+secret)))
	}
	request.URL = s.site.address(way.Root.path("wc/v3/"+call.route, call.query))
	if call.body != nil {
		request.Header.Set("Content-Type", "application/json")
		if request.Body, err = json.Marshal(call.body); err != nil {
			return reply{}, err
		}
	}
	sent := s.Now()
	response, err := s.Exchange(ctx, request)
	if err != nil {
		return reply{}, err
	}
	s.lag = lagOf(response, sent)
	return readReply(response), nil
}

// object makes a call whose answer is one thing with an id.
func object[T any](ctx context.Context, s *session, call call) (value T, err error) {
	answer, err := s.do(ctx, call)
	if err != nil {
		return value, err
	}
	if rowOf(answer.value).id == "" {
		return value, remote.Unreadable(call.name())
	}
	if value, err = inbound.Decode[T](answer.value); err != nil {
		return value, &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: domain.ReasonOf(err)}
	}
	return value, nil
}
