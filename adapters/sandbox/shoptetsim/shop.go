package shoptetsim

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // shops' zones must resolve on hosts without a zone database
)

// ShopConfig describes a shop. The zero value is a Czech coffee shop.
type ShopConfig struct {
	Name     string
	Language string
	Timezone string
	Email    string
	// Seed decides which orders the shop makes up.
	Seed uint64
	// RequestCost is how many drops a request adds to the bucket. Zero: one.
	RequestCost int
	// Bottomless switches the bucket off, for tests whose clock stands still.
	Bottomless bool
}

// Shop is one e-shop with one integration at a time: a private token at first,
// the add-on after Install. Its methods are safe for concurrent use.
type Shop struct {
	server *Server
	id     int
	config ShopConfig
	zone   *time.Location

	mu      sync.Mutex
	changed chan struct{} // closed at the next change; nil while nobody waits
	random  *rand.Rand
	lastID  int
	access  *installation
	script  script
	stats   Stats
	calls   map[string]int
	last    Webhook

	lastRequestID string

	orders       map[string]*Order
	orderList    []*Order // in the order of placing
	ordersPlaced int
	orderChanges []orderChange
	products     map[string]*Product
	documents    map[string]object // by API path
	reviews      map[string][]review
	shipments    map[string]*shipment
	// grants maps each unspent code, and each sign-on token, to what it is good for.
	grants map[string]grant
}

// installation is what Shoptet keeps for one private token or one installed add-on.
type installation struct {
	privateToken string
	oauthToken   string
	apiTokens    map[string]time.Time // to their expiry
	suspended    bool

	key           string
	registrations []Registration
	history       []*Notification

	connections int
	drops       float64
	drained     time.Time
}

// Stats counts what a shop's API has seen.
type Stats struct {
	Requests int
	// TooManyRequests and Conflicts count the 429 and 409 replies, scripted ones included.
	TooManyRequests int
	Conflicts       int
	PeakConnections int
	KeyRenewals     int
	TokensIssued    int
	// TokenCapHits counts refusals because five API tokens were valid.
	TokenCapHits int
}

// AddShop opens a shop with a private API token.
func (s *Server) AddShop(config ShopConfig) *Shop {
	config.Name = cmp.Or(config.Name, "Kavárna U Mostu")
	config.Language = cmp.Or(config.Language, "cs")
	config.Timezone = cmp.Or(config.Timezone, "Europe/Prague")
	config.Email = cmp.Or(config.Email, "owner@example.com")
	config.RequestCost = cmp.Or(config.RequestCost, 1)
	zone, err := time.LoadLocation(config.Timezone)
	if err != nil {
		panic(fmt.Sprintf("shoptetsim: %v", err))
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	shop := &Shop{
		server: s, id: firstShopID + s.shopCount, config: config, zone: zone,
		random:    rand.New(rand.NewPCG(config.Seed, 0)),
		calls:     map[string]int{},
		script:    script{denied: map[Right]bool{}, sunsets: map[string]time.Time{}},
		orders:    map[string]*Order{},
		products:  map[string]*Product{},
		documents: map[string]object{},
		reviews:   map[string][]review{},
		shipments: map[string]*shipment{},
		grants:    map[string]grant{},
	}
	shop.access = &installation{privateToken: s.issue(shop, tokenLength)}
	s.shopCount++
	return shop
}

// ID returns the eshopId.
func (s *Shop) ID() int { return s.id }

// PrivateToken returns the private API token; empty once the add-on was installed.
func (s *Shop) PrivateToken() string {
	defer s.read()()
	return s.access.privateToken
}

// ReplacePrivateToken revokes the token and returns its successor. Whether the
// real Shoptet lets two tokens share webhooks and the key is not documented, so the caller says.
func (s *Shop) ReplacePrivateToken(shareWebhooks bool) string {
	defer s.write()()
	if !shareWebhooks {
		s.access = &installation{}
	}
	s.access.privateToken = s.server.issue(s, tokenLength)
	return s.access.privateToken
}

// Stats returns the counts so far.
func (s *Shop) Stats() Stats {
	defer s.read()()
	return s.stats
}

// Requests counts the requests to one endpoint, named like "GET /api/orders/{code}".
func (s *Shop) Requests(endpoint string) int {
	defer s.read()()
	return s.calls[endpoint]
}

// LastRequestID returns the id in the API's latest answer.
func (s *Shop) LastRequestID() string {
	defer s.read()()
	return s.lastRequestID
}

// Wait returns once condition holds. It is checked again after each request and each change in the shop.
func (s *Shop) Wait(ctx context.Context, condition func() bool) error {
	for {
		s.mu.Lock()
		if s.changed == nil {
			s.changed = make(chan struct{})
		}
		changed := s.changed
		s.mu.Unlock()
		if condition() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return fmt.Errorf("wait for shop %d: %w", s.ID(), ctx.Err())
		}
	}
}

// WaitForWebhooks returns once all these events are registered.
func (s *Shop) WaitForWebhooks(ctx context.Context, events ...string) error {
	return s.Wait(ctx, func() bool {
		registered := s.RegisteredEvents()
		return !slices.ContainsFunc(events, func(event string) bool { return !slices.Contains(registered, event) })
	})
}

// read locks the shop and returns what unlocks it.
func (s *Shop) read() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// write locks the shop for a change. Unlocking also wakes the callers of Wait.
func (s *Shop) write() (unlock func()) {
	s.mu.Lock()
	return func() {
		if s.changed != nil {
			close(s.changed)
			s.changed = nil
		}
		s.mu.Unlock()
	}
}

// now is the time as Shoptet records it, in whole seconds.
func (s *Shop) now() time.Time { return s.server.now().Truncate(time.Second) }

func (s *Shop) nextID() int {
	s.lastID++
	return s.lastID
}

// nextCode numbers a document the way Shoptet does: the year and six digits.
func (s *Shop) nextCode(serial int) string {
	return fmt.Sprintf("%d%06d", s.now().In(s.zone).Year(), serial)
}

// stamp writes a time in the shop's zone, and the zero time as null.
func (s *Shop) stamp(at time.Time) any {
	if at.IsZero() {
		return nil
	}
	return at.In(s.zone).Format(timeLayout)
}

func (s *Shop) storefrontURL() string { return fmt.Sprintf("https://shop%d.example.com/", s.ID()) }

func (s *Shop) getEshop(*http.Request) reply {
	return found(object{
		"contactInformation": object{
			"eshopId": s.ID(), "eshopName": s.config.Name, "eshopTitle": s.config.Name,
			"url": s.storefrontURL(), "email": s.config.Email,
		}.withNulls("eshopCategory eshopSubtitle contactPerson phone mobilePhone skypeAccount contactPhotoUrl"),
		"settings": object{
			"eshopLanguage": s.config.Language, "timezone": s.config.Timezone, "dateFormat": "j.n.Y", "timeFormat": "H:i",
			"vatPayer": true, "cashDeskOnly": false, "trackStockClaims": true, "maxProductAmount": 1000, "maxEmailAmount": 10,
			"defaultPricelist": object{"id": 1, "name": "Hlavní ceník"}, "internals": "", "exchangeRateFlip": false,
			"negativeStockAmount": "allowed", "oss": false, "stockControlDisabled": false, "wholesaleSplitActive": false,
		},
		"currencies": []object{}, "taxClasses": []object{}, "activeModules": []object{},
		"urls": []object{
			{"ident": "admin-orders-list", "url": s.storefrontURL() + "admin/prehled-objednavek/"},
			{"ident": "oauth", "url": fmt.Sprintf("%s/shops/%d/action/OAuthServer/", s.server.url, s.ID())},
		},
	})
}
