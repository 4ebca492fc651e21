package shoptetsim

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// Right is a group of endpoints, with the webhooks about their entities.
type Right string

// The rights. A new token has them all.
const (
	RightEshop         Right = "eshop"
	RightWebhooks      Right = "webhooks"
	RightOrders        Right = "orders"
	RightInvoices      Right = "invoices"
	RightCreditNotes   Right = "credit notes"
	RightProofPayments Right = "proof payments"
	RightCustomers     Right = "customers"
	RightProducts      Right = "products"
	RightReviews       Right = "reviews"
	RightShipments     Right = "shipments"
)

var rightsBySubject = map[string]Right{
	"order": RightOrders, "invoice": RightInvoices, "creditNote": RightCreditNotes, "proofPayment": RightProofPayments,
	"customer": RightCustomers, "product": RightProducts, "stock": RightProducts,
	"productReview": RightReviews, "projectReview": RightReviews, "shipment": RightShipments,
}

// script is what a test has told a shop to do wrong.
type script struct {
	failures   []Failure
	denied     map[Right]bool
	obstacles  obstacles
	sunsets    map[string]time.Time
	rawSlashes bool
	report     func(Call)
	// fixed is closed by Fix; nil until a failure needs it.
	fixed chan struct{}
	// stale is set while a Stale answer is made.
	stale bool
}

// obstacles hold a request up before it is served.
type obstacles struct {
	hook func(*http.Request)
	gate chan struct{}
}

func (o obstacles) pass(r *http.Request) {
	if o.hook != nil {
		o.hook(r)
	}
	if o.gate != nil {
		select {
		case <-o.gate:
		case <-r.Context().Done():
		}
	}
}

func (s *script) deniesEvent(event string) bool {
	subject, _, _ := strings.Cut(event, ":")
	return s.denied[rightsBySubject[subject]]
}

// Deprecate makes an endpoint answer with the headers X-Shoptet-Deprecated and Sunset.
func (s *Shop) Deprecate(endpoint string, sunset time.Time) {
	defer s.write()()
	s.script.sunsets[endpoint] = sunset
}

// Hang keeps API requests waiting until release is called or their caller gives up.
func (s *Shop) Hang() (release func()) {
	defer s.write()()
	gate := make(chan struct{})
	s.script.obstacles.gate = gate
	return sync.OnceFunc(func() { close(gate) })
}

// BeforeRequest calls hook before each API request is served. It may change the shop, to stage a race.
func (s *Shop) BeforeRequest(hook func(*http.Request)) {
	defer s.write()()
	s.script.obstacles.hook = hook
}

// Call is an API request that was served.
type Call struct {
	// Endpoint is named like "GET /api/orders/{code}", and Code is what stood for {code}.
	Endpoint, Code string
	// Failure is set if the answer was scripted. Otherwise Status is the answer's.
	Failure *Failure
	Status  int
}

// Watch has each served API request reported. The shop is locked meanwhile, so report must not use it.
func (s *Shop) Watch(report func(Call)) {
	defer s.write()()
	s.script.report = report
}

// Deny takes a right away, and with it the registrations that need it.
func (s *Shop) Deny(right Right) {
	defer s.write()()
	s.script.denied[right] = true
	s.access.registrations = slices.DeleteFunc(s.access.registrations, func(r Registration) bool { return s.script.deniesEvent(r.Event) })
}

// Grant gives a right back.
func (s *Shop) Grant(right Right) {
	defer s.write()()
	delete(s.script.denied, right)
}

// FillBucket sets how many of the bucket's 200 drops are used.
func (s *Shop) FillBucket(drops int) {
	defer s.write()()
	s.access.drops, s.access.drained = float64(drops), s.server.now()
}
