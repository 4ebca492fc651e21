// Package shopifysim is a strict simulator of one Shopify shop: its Admin API and its webhooks.
// It shares no code with the adapter, so that it can catch the adapter's mistakes.
package shopifysim

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"notify/adapters/sandbox/vendors"
)

// The shop, and the credentials of its app.
const (
	Domain       = "kavarna.myshopify.com"
	ClientID     = "5f1e0a7c9d3b4e62a8c4d0b7e9f13a25"
	ClientSecret = "shpss_simulated_client_secret"
	// AccessToken does not expire, like that of an app made in the shop's administration.
	AccessToken = "shpat_simulated_lasting_token"
	// AdminSecret signs the webhooks that were made by hand.
	AdminSecret = "simulated-key-of-the-notifications-page"
)

const tokenLifetime = 86399 * time.Second

// Config sets a simulator up.
type Config struct {
	// Clock is the real one by default.
	Clock func() time.Time
}

// Server is the simulator. Its methods may be called from any goroutine.
type Server struct {
	clock  func() time.Time
	url    string
	server *http.Server

	mu       sync.Mutex
	lastID   int64
	calls    int
	mistakes []string
	// status, if set, answers every request.
	status       int
	otherOrg     bool
	scopes       []string
	protection   Protection
	tokens       map[string]grant
	tokensIssued int
	removed      []string
	ignored      []string
	bucket       bucket

	orders        []*order
	customers     []*customer
	products      []*product
	subscriptions []*subscription
	pending       []*delivery
}

// grant is an access token, which keeps the scopes that it was issued with.
type grant struct {
	expires time.Time
	scopes  []string
}

// Protection is how much protected customer data the app may read.
type Protection int

// The levels.
const (
	NoProtectedData Protection = iota
	OrdersOnly
	OrdersAndContacts
)

var _ vendors.Simulator = (*Server)(nil)

// Start listens on loopback. The app has every scope that Notify can use.
func Start(config Config) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{
		clock: config.Clock, url: "http://" + listener.Addr().String(), lastID: 820982911946154500, // past what a float holds
		protection: OrdersAndContacts, tokens: map[string]grant{},
		scopes: strings.Fields("read_orders read_customers read_products read_inventory read_fulfillments read_locales"),
	}
	if s.clock == nil {
		s.clock = time.Now
	}
	s.server = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// now has whole seconds, as Shopify's times do.
func (s *Server) now() time.Time { return s.clock().Truncate(time.Second) }

func (s *Server) newID() int64 {
	s.lastID++
	return s.lastID
}

func (s *Server) mistake(format string, args ...any) {
	s.mistakes = append(s.mistakes, fmt.Sprintf(format, args...))
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	defer s.lock()()
	s.calls++
	switch call := r.Method + " " + r.URL.Path; {
	case s.status/100 == 5:
		http.Error(w, "<html>This shop is unavailable</html>", s.status)
	case s.status != 0:
		reply(w, s.status, object{"errors": http.StatusText(s.status)})
	case call == "POST /admin/oauth/access_token":
		s.issueToken(w, r)
	case call == "POST /admin/api/2026-10/graphql.json":
		if scopes, known := s.scopesOf(r.Header.Get("X-Shopify-Access-Token")); known {
			s.answer(w, r, scopes)
			return
		}
		reply(w, http.StatusUnauthorized, object{"errors": "[API] Invalid API key or access token"})
	default:
		s.mistake("no such call: %s", call)
		reply(w, http.StatusNotFound, object{"errors": "Not Found"})
	}
}

func reply(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *Server) issueToken(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.PostFormValue("grant_type") != "client_credentials":
		s.mistake("a token was asked for without the form's grant_type")
		reply(w, http.StatusBadRequest, object{"error": "unsupported_grant_type"})
	case r.PostFormValue("client_id") != ClientID || r.PostFormValue("client_secret") != ClientSecret:
		reply(w, http.StatusBadRequest, object{"error": "invalid_client"})
	case s.otherOrg:
		http.Error(w, "<html><title>400 - Oauth error shop_not_permitted</title></html>", http.StatusBadRequest)
	default:
		s.tokensIssued++
		token := fmt.Sprintf("shpat_issued_%d", s.tokensIssued)
		s.tokens[token] = grant{expires: s.clock().Add(tokenLifetime), scopes: s.scopes}
		reply(w, http.StatusOK, object{"access_token": token, "scope": strings.Join(s.scopes, ","), "expires_in": tokenLifetime.Seconds()})
	}
}

func (s *Server) scopesOf(token string) (scopes []string, known bool) {
	if token == AccessToken {
		return s.scopes, true
	}
	granted := s.tokens[token]
	withdrawn := func(scope string) bool { return !slices.Contains(s.scopes, scope) }
	return slices.DeleteFunc(slices.Clone(granted.scopes), withdrawn), s.clock().Before(granted.expires)
}

// Traits implements vendors.Simulator.
func (*Server) Traits() vendors.Traits { return vendors.Shopify{}.Traits() }

// Source implements vendors.Simulator.
func (*Server) Source(id string) string {
	return fmt.Sprintf("{id: %s, type: shopify, domain: %s, client_id: %s, client_secret: %s}", id, Domain, ClientID, ClientSecret)
}

// APIURL implements vendors.Simulator.
func (s *Server) APIURL() string { return s.url }

// Close implements vendors.Simulator.
func (s *Server) Close() { _ = s.server.Close() }

// Calls implements vendors.Simulator.
func (s *Server) Calls() int {
	defer s.lock()()
	return s.calls
}

// Mistakes implements vendors.Simulator.
func (s *Server) Mistakes() []string {
	defer s.lock()()
	return slices.Clone(s.mistakes)
}

// SetDown implements vendors.Simulator.
func (s *Server) SetDown(down bool) {
	status := 0
	if down {
		status = http.StatusServiceUnavailable
	}
	s.SetStatus(status)
}

// SetStatus has every request answered with a status, such as a frozen shop's 402. Zero ends that.
func (s *Server) SetStatus(status int) {
	defer s.lock()()
	s.status = status
}

// SetScopes replaces the app's scopes. A token that was issued before gains none.
func (s *Server) SetScopes(scopes ...string) {
	defer s.lock()()
	s.scopes = scopes
}

// SetProtection sets the app's access to protected customer data.
func (s *Server) SetProtection(level Protection) {
	defer s.lock()()
	s.protection = level
}

// MoveApp puts the app into another organisation than the shop's.
func (s *Server) MoveApp() {
	defer s.lock()()
	s.otherOrg = true
}

// RevokeTokens ends the tokens that have been issued.
func (s *Server) RevokeTokens() {
	defer s.lock()()
	clear(s.tokens)
}

// TokensIssued counts them.
func (s *Server) TokensIssued() int {
	defer s.lock()()
	return s.tokensIssued
}

// RemoveFields takes fields, such as "Order.note", out of the schema, as a later version of the API may.
func (s *Server) RemoveFields(fields ...string) {
	defer s.lock()()
	s.removed = fields
}

// IgnoreFields leaves these fields of the root out of every answer, with no error.
func (s *Server) IgnoreFields(fields ...string) {
	defer s.lock()()
	s.ignored = fields
}
