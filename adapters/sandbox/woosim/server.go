// Package woosim simulates a WordPress site with WooCommerce: its REST API, its webhooks and its authorization page.
// It is strict, has the habits of real sites that trip clients up, and shares no code with the adapter.
package woosim

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"notify/adapters/sandbox/vendors"
)

// The key that every site starts with. It is the administrator's, and may read and write.
const (
	ConsumerKey    = "ck_5f1d0c3b9a7e4d2c8b6a0f9e8d7c6b5a4f3e2d1c"
	ConsumerSecret = "cs_0a1b2c3d4e5f60718293a4b5c6d7e8f901234567"
)

// Administrator is the user whose key that is.
const Administrator = 1

// Config describes a site. Its zero value is a shop in Prague at the root of its host.
type Config struct {
	Clock func() time.Time
	// Folder is where WordPress is installed, such as "/shop".
	Folder string
	// Offset is how far the shop's clock is ahead of UTC; an hour by default.
	Offset time.Duration
	Quirks
}

// Quirks are what hosts, plug-ins and old versions do to a site.
type Quirks struct {
	// PlainPermalinks leaves only "?rest_route=" and "?wc-auth-route=" working.
	PlainPermalinks bool
	// StripsAuthorization keeps that header from PHP.
	StripsAuthorization bool
	// Notice is printed before each answer of the API. PHP can then send neither a status nor a header.
	Notice string
	// HidesLink removes the API's link from the headers, and LinkTo gives it another origin.
	HidesLink bool
	LinkTo    string
	// RedirectTo is the origin that every request is sent on to.
	RedirectTo string
	// Old is WooCommerce before 5.8: it ignores modified_after and names no review's product.
	Old bool
	// MaxPerPage cuts pages short.
	MaxPerPage int
	// Intercept sees each request first, and reports whether it has answered it. It may change the shop.
	Intercept func(http.ResponseWriter, *http.Request) bool
}

// Server is one site.
type Server struct {
	config Config
	origin string
	server *http.Server
	client *http.Client

	mu        sync.Mutex
	down      bool
	requests  []string
	mistakes  []string
	lastID    int
	keys      map[string]*key
	users     map[int]bool
	lowStock  int
	orders    []*Order
	products  []*Product
	customers []*Customer
	reviews   []*Review
	webhooks  []*Webhook
	pending   []delivery
}

var _ vendors.Simulator = (*Server)(nil)

// Start serves a site on loopback.
func Start(config Config) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	if config.Clock == nil {
		config.Clock = time.Now
	}
	config.Offset = cmp.Or(config.Offset, time.Hour)
	s := &Server{
		config: config, origin: "http://" + listener.Addr().String(), lastID: 100, lowStock: 2,
		keys:  map[string]*key{ConsumerKey: {secret: ConsumerSecret, scope: "read_write", user: Administrator}},
		users: map[int]bool{Administrator: true},
		client: &http.Client{
			Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	s.server = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }() // it ends with Close
	return s, nil
}

// Close stops the site.
func (s *Server) Close() { _ = s.server.Close() }

// URL is the home page, without a final slash.
func (s *Server) URL() string { return s.origin + s.config.Folder }

// Traits implements vendors.Simulator.
func (*Server) Traits() vendors.Traits { return vendors.WooCommerce{}.Traits() }

// Source implements vendors.Simulator.
func (s *Server) Source(id string) string {
	return fmt.Sprintf("{id: %s, type: woocommerce, site: %q, consumer_key: %s, consumer_secret: %s}", id, s.URL(), ConsumerKey, ConsumerSecret)
}

// APIURL is empty, since each source names its own site.
func (*Server) APIURL() string { return "" }

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// SetQuirks replaces the site's.
func (s *Server) SetQuirks(quirks Quirks) {
	defer s.lock()()
	s.config.Quirks = quirks
}

// SetDown has every page answer as when WordPress cannot reach its database.
func (s *Server) SetDown(down bool) {
	defer s.lock()()
	s.down = down
}

// Calls implements vendors.Simulator.
func (s *Server) Calls() int { return len(s.Requests()) }

// Requests lists the method and the target of each request so far.
func (s *Server) Requests() []string {
	defer s.lock()()
	return slices.Clone(s.requests)
}

// Mistakes implements vendors.Simulator.
func (s *Server) Mistakes() []string {
	defer s.lock()()
	return slices.Clone(s.mistakes)
}

func (s *Server) mistake(format string, args ...any) {
	s.mistakes = append(s.mistakes, fmt.Sprintf(format, args...))
}

func (s *Server) now() time.Time { return s.config.Clock().UTC().Truncate(time.Second) }

// nextID counts across orders, refunds and products, as WordPress does.
func (s *Server) nextID() int {
	s.lastID++
	return s.lastID
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.Method+" "+r.URL.RequestURI())
	quirks, down := s.config.Quirks, s.down
	s.mu.Unlock()

	w.Header().Set("Date", s.now().Format(http.TimeFormat))
	query := r.URL.Query()
	path, inside := strings.CutPrefix(r.URL.Path, s.config.Folder+"/")
	route, pretty := strings.CutPrefix(path, "wp-json/")
	switch {
	case quirks.Intercept != nil && quirks.Intercept(w, r):
	case down:
		page(w, http.StatusInternalServerError, "<h1>Error establishing a database connection</h1>")
	case quirks.RedirectTo != "":
		http.Redirect(w, r, quirks.RedirectTo+r.URL.RequestURI(), http.StatusMovedPermanently)
	case !inside || path != "" && quirks.PlainPermalinks:
		page(w, http.StatusNotFound, "<h1>Not Found</h1>")
	case query.Has("rest_route"):
		s.serveAPI(w, r, strings.TrimPrefix(query.Get("rest_route"), "/"), quirks)
	case pretty:
		s.serveAPI(w, r, route, quirks)
	case path == "wc-auth/v1/authorize" || query.Get("wc-auth-version") == "1" && query.Get("wc-auth-route") == "authorize":
		s.serveAuthorization(w, r)
	case path == "":
		s.serveHome(w, quirks)
	default:
		page(w, http.StatusNotFound, "<h1>Stránka nebyla nalezena</h1>")
	}
}

func (s *Server) serveHome(w http.ResponseWriter, quirks Quirks) {
	root := cmp.Or(quirks.LinkTo, s.origin) + s.config.Folder + "/wp-json/"
	if quirks.PlainPermalinks {
		root = strings.TrimSuffix(root, "wp-json/") + "?rest_route=/"
	}
	if !quirks.HidesLink {
		w.Header().Add("Link", "<"+s.URL()+`/?p=2>; rel=shortlink`)
		w.Header().Add("Link", "<"+root+`>; rel="https://api.w.org/"`)
	}
	page(w, http.StatusOK, `<link rel='https://api.w.org/' href='`+root+`' /><h1>Kavárna</h1><script>var cart = [];</script>`)
}

func page(w http.ResponseWriter, status int, body string) {
	w.Header().Set("Content-Type", "text/html; charset=UTF-8")
	w.WriteHeader(status)
	fmt.Fprint(w, `<!DOCTYPE html><html lang="cs-CZ"><meta name="viewport" content="width=device-width"><title>Kavárna</title>`+body+"</html>")
}
