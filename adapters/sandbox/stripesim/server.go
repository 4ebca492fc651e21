// Package stripesim simulates Stripe's API for events, webhook endpoints and payments, and sends its webhooks.
// It is strict where Stripe is, and shares no code with the adapter, so that it can catch its mistakes.
package stripesim

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"notify/adapters/sandbox/vendors"
)

// Config sets a Server up.
type Config struct {
	// Clock is time.Now if it is nil.
	Clock func() time.Time
}

// Server is Stripe. The methods of its first Account, which is in live mode, are its own.
type Server struct {
	*Account
	now  func() time.Time
	url  string
	http *http.Server

	// mu guards all that follows, and every account.
	mu       sync.Mutex
	accounts []*Account
	keys     map[string]apiKey
	serial   int
	down     bool
	scripted []Answer
	requests []string
	mistakes []string
}

var _ vendors.Simulator = (*Server)(nil)

// Account is one account in one mode.
type Account struct {
	server *Server
	live   bool
	key    string

	// events and refunds are oldest first.
	events    []*event
	refunds   []object
	endpoints []*Endpoint
	payments  map[string]*payment
	objects   map[string]object
	attempts  []*attempt
}

type apiKey struct {
	account *Account
	// rights are such as "events:read". A secret key has nil, and may do anything.
	rights []string
}

// Answer is given in place of the API's own.
type Answer struct {
	Status int
	Body   string
	// After has the request carried out first, as when only its answer is lost.
	After bool
	// Method, if set, keeps the answer for a request of that method.
	Method string
}

// Start listens on loopback.
func Start(config Config) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{now: config.Clock, url: "http://" + listener.Addr().String(), keys: map[string]apiKey{}}
	if s.now == nil {
		s.now = time.Now
	}
	s.Account = s.AddAccount(true)
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// newID gives ids that say nothing of their order.
func (s *Server) newID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s_%016x", prefix, uint64(s.serial)*0x9e3779b97f4a7c15) //nolint:gosec // it is never negative
}

// AddAccount opens another account, or another mode of one, which shares as little.
func (s *Server) AddAccount(live bool) *Account {
	account := &Account{server: s, live: live, payments: map[string]*payment{}, objects: map[string]object{}}
	account.key = account.NewKey("events:read", "webhook_endpoints:write", "payment_intents:read", "charges:read", "refunds:read", "disputes:read")
	defer s.lock()()
	s.accounts = append(s.accounts, account)
	return account
}

// Key is a restricted key with all the rights that Notify can use.
func (a *Account) Key() string { return a.key }

// NewKey makes a restricted key with rights such as "events:read" or, given none, a secret key.
func (a *Account) NewKey(rights ...string) string {
	defer a.server.lock()()
	kind, mode := "rk", "test"
	if rights == nil {
		kind = "sk"
	}
	if a.live {
		mode = "live"
	}
	key := a.server.newID(kind + "_" + mode)
	a.server.keys[key] = apiKey{a, rights}
	return key
}

// Revoke makes a key invalid.
func (s *Server) Revoke(key string) {
	defer s.lock()()
	delete(s.keys, key)
}

// Script queues answers for the next requests.
func (s *Server) Script(answers ...Answer) {
	defer s.lock()()
	s.scripted = append(s.scripted, answers...)
}

// Traits implements vendors.Simulator.
func (*Server) Traits() vendors.Traits { return vendors.Stripe{}.Traits() }

// Source implements vendors.Simulator.
func (a *Account) Source(id string) string {
	return fmt.Sprintf("{id: %s, type: stripe, api_key: %s}", id, a.key)
}

// APIURL implements vendors.Simulator.
func (s *Server) APIURL() string { return s.url }

// SetDown implements vendors.Simulator.
func (s *Server) SetDown(down bool) {
	defer s.lock()()
	s.down = down
}

// Requests lists those so far, each as its method and path.
func (s *Server) Requests() []string {
	defer s.lock()()
	return slices.Clone(s.requests)
}

// Calls implements vendors.Simulator.
func (s *Server) Calls() int { return len(s.Requests()) }

// Mistakes implements vendors.Simulator.
func (s *Server) Mistakes() []string {
	defer s.lock()()
	return slices.Clone(s.mistakes)
}

// Close implements vendors.Simulator.
func (s *Server) Close() { _ = s.http.Close() }
