// Package shoptetsim simulates Shoptet on loopback: its REST API, both OAuth
// servers and its webhooks, for any number of shops. It is strict where the
// real one is, and shares no code with the adapter that it tests.
//
// Methods that act on an order or another entity panic if the shop does not
// have it, since that is a mistake in the calling test.
package shoptetsim

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
)

// The add-on's credentials at the simulated partner e-shop.
const (
	ClientID     = "sandbox-client"
	ClientSecret = "sandbox-client-secret"
)

// The add-on's paths that Shoptet calls.
const (
	installPath       = "/shoptet/install"
	settingsPath      = "/shoptet/settings"
	systemWebhookPath = "/webhooks/shoptet"
)

const (
	firstShopID = 222651
	timeLayout  = "2006-01-02T15:04:05-0700"
)

// Config sets up a Server. The zero value works.
type Config struct {
	// Clock drives buckets, tokens, retries and every timestamp. Nil: the real time.
	Clock func() time.Time
}

// Server is the simulated Shoptet.
type Server struct {
	now      func() time.Time
	url      string
	http     *http.Server
	outbound *http.Client

	connections atomic.Int64
	// credentials maps each token and code ever issued to its *Shop, which knows whether it still holds.
	credentials sync.Map

	mu        sync.Mutex
	shopCount int
	// addOnURL is where the add-on is reached.
	addOnURL string
}

// Start serves on a free loopback port until Close.
func Start(config Config) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the simulated Shoptet: %w", err)
	}
	s := &Server{
		now:      config.Clock,
		url:      "http://" + listener.Addr().String(),
		outbound: loopbackClient(),
	}
	if s.now == nil {
		s.now = time.Now
	}
	mux := http.NewServeMux()
	s.routeAPI(mux)
	s.routeOAuth(mux)
	s.routeSignOn(mux)
	s.http = &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = s.http.Serve(listener) }() // ends with Close
	return s, nil
}

// Close stops the server and drops its connections, hanging ones included.
func (s *Server) Close() {
	_ = s.http.Close()
	s.outbound.CloseIdleConnections()
}

// URL is the API's base URL.
func (s *Server) URL() string { return s.url }

// PartnerURL is the address of the add-on developer's partner e-shop.
func (s *Server) PartnerURL() string { return s.url + "/partner" }

// SetAddOn enters the URLs of a Notify that is reached at publicURL, as a partner does in
// Shoptet's administration. Shops can install the add-on from then on.
func (s *Server) SetAddOn(publicURL string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addOnURL = strings.TrimRight(publicURL, "/")
}

func (s *Server) atAddOn(path string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addOnURL + path
}

// issue makes a random credential of the given length that leads back to shop.
func (s *Server) issue(shop *Shop, length int) string {
	credential := randomHex(length)
	s.credentials.Store(credential, shop)
	return credential
}

func (s *Server) holderOf(credential string) *Shop {
	holder, _ := s.credentials.Load(credential)
	shop, _ := holder.(*Shop)
	return shop
}

func randomHex(length int) string {
	raw := make([]byte, length/2+1)
	_, _ = rand.Read(raw) // never fails
	return hex.EncodeToString(raw)[:length]
}

func newGUID() string { return uuid.NewString() }
