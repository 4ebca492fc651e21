package shoptetsim

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"
	"time"
)

const (
	bucketCapacity      = 200
	dropsPerSecond      = 10
	connectionsPerToken = 3
	connectionsPerIP    = 50
	maxRequestBytes     = 1 << 20

	privateTokenHeader = "Shoptet-Private-API-Token"
	accessTokenHeader  = "Shoptet-Access-Token"
)

// endpoint is one API call. serve runs with the shop locked.
type endpoint struct {
	pattern string
	right   Right
	serve   func(*Shop, *http.Request) reply
}

func (s *Server) routeAPI(mux *http.ServeMux) {
	for _, e := range []endpoint{
		{"GET /api/eshop", RightEshop, (*Shop).getEshop},
		{"GET /api/webhooks", RightWebhooks, (*Shop).listWebhooks},
		{"POST /api/webhooks", RightWebhooks, (*Shop).createWebhooks},
		{"PATCH /api/webhooks/{id}", RightWebhooks, (*Shop).updateWebhook},
		{"DELETE /api/webhooks/{id}", RightWebhooks, (*Shop).deleteWebhook},
		{"POST /api/webhooks/renew-signature-key", RightWebhooks, (*Shop).renewKey},
		{"GET /api/webhooks/notifications", RightWebhooks, (*Shop).listNotifications},
		{"GET /api/orders", RightOrders, (*Shop).listOrders},
		{"GET /api/orders/changes", RightOrders, (*Shop).listOrderChanges},
		{"GET /api/orders/{code}", RightOrders, (*Shop).getOrder},
		{"GET /api/invoices/{code}", RightInvoices, getDocument("invoice")},
		{"GET /api/credit-notes", RightCreditNotes, (*Shop).listCreditNotes},
		{"GET /api/credit-notes/{code}", RightCreditNotes, getDocument("credit-note")},
		{"GET /api/proof-payments/{code}", RightProofPayments, getDocument("proof-payment")},
		{"GET /api/customers/{guid}", RightCustomers, getDocument("customer")},
		{"GET /api/products/{guid}", RightProducts, (*Shop).getProduct},
		{"GET /api/products/code/{code}", RightProducts, (*Shop).getProduct},
		{"GET /api/reviews/products", RightReviews, (*Shop).listProductReviews},
		{"GET /api/reviews/project", RightReviews, (*Shop).listShopReviews},
		{"GET /api/shipments/{guid}", RightShipments, (*Shop).getShipment},
	} {
		// The reply is written after the connection is counted as free, so a
		// client that starts its next call at once is never refused for this one.
		mux.HandleFunc(route(e.pattern), func(w http.ResponseWriter, r *http.Request) { s.answer(e, r).writeTo(w, r) })
	}
	mux.HandleFunc(maintenancePath, func(w http.ResponseWriter, _ *http.Request) { writePage(w, http.StatusOK) })
}

// route lets a product's code span several segments of the path.
func route(pattern string) string {
	return strings.Replace(pattern, "/products/code/{code}", "/products/code/{code...}", 1)
}

func (s *Server) answer(e endpoint, r *http.Request) reply {
	token := cmp.Or(r.Header.Get(privateTokenHeader), r.Header.Get(accessTokenHeader))
	if token == "" {
		return refuse(http.StatusUnauthorized, "missing-access-token", "Missing access token.")
	}
	shop := s.holderOf(token)
	if shop == nil {
		return invalidToken()
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequestBytes))
	if err != nil {
		return reply{status: http.StatusBadRequest, fromProxy: true}
	}
	r.Body = io.NopCloser(bytes.NewReader(body))

	open := s.connections.Add(1)
	defer s.connections.Add(-1)
	access, delay := shop.admit(e, open <= connectionsPerIP)
	if access == nil {
		return reply{status: http.StatusTooManyRequests, fromProxy: true}
	}
	delay.pass(r)

	defer shop.write()()
	access.connections--
	answer := shop.serve(e, r)
	shop.lastRequestID = newGUID()
	answer.requestID, answer.sunset = shop.lastRequestID, shop.script.sunsets[e.pattern]
	switch answer.status {
	case http.StatusTooManyRequests:
		shop.stats.TooManyRequests++
	case http.StatusConflict:
		shop.stats.Conflicts++
	}
	return answer
}

// admit counts the request and takes one of the installation's connections, or returns nil.
func (s *Shop) admit(e endpoint, roomAtServer bool) (*installation, obstacles) {
	defer s.write()()
	s.stats.Requests++
	s.calls[e.pattern]++
	if !roomAtServer || s.access.connections >= connectionsPerToken {
		s.stats.TooManyRequests++
		return nil, obstacles{}
	}
	s.access.connections++
	s.stats.PeakConnections = max(s.stats.PeakConnections, s.access.connections)
	return s.access, s.script.obstacles
}

func (s *Shop) serve(e endpoint, r *http.Request) reply {
	if refusal, refused := s.authenticate(r); refused {
		return refusal
	}
	var answer reply
	if retryAt, full := s.pour(); full {
		answer = refuse(http.StatusTooManyRequests, "too-many-requests", "The bucket is full.")
		answer.retryAt = retryAt
	} else {
		answer = s.execute(e, r)
	}
	answer.filling = fmt.Sprintf("%.0f/%d", math.Ceil(s.access.drops), bucketCapacity)
	return answer
}

func (s *Shop) execute(e endpoint, r *http.Request) reply {
	call := Call{Endpoint: e.pattern, Code: r.PathValue("code")}
	var answer reply
	if failure, scripted := s.script.takeFailure(e.pattern); scripted {
		answer, call.Failure = s.fail(e, r, failure), &failure
	} else {
		answer = s.respond(e, r)
		call.Status = answer.status
	}
	if s.script.report != nil {
		s.script.report(call)
	}
	return answer
}

func (s *Shop) fail(e endpoint, r *http.Request, failure Failure) reply {
	switch failure.Shape {
	case Refusal:
		return failure.refusal()
	case Stale:
		s.script.stale = true
		defer func() { s.script.stale = false }()
		return s.respond(e, r)
	case CutJSON:
		answer := s.respond(e, r)
		answer.failure = &failure
		return answer
	default:
		return reply{failure: &failure}
	}
}

func (s *Shop) respond(e endpoint, r *http.Request) reply {
	if kind := r.Header.Get("Content-Type"); !strings.HasPrefix(kind, "application/json") && !strings.HasPrefix(kind, "application/vnd.shoptet") {
		return refuse(http.StatusBadRequest, "invalid-content-type", "Content-Type must be application/json.")
	}
	if s.script.denied[e.right] {
		return noRights()
	}
	return e.serve(s, r)
}

func (s *Shop) authenticate(r *http.Request) (refusal reply, refused bool) {
	if token := r.Header.Get(privateTokenHeader); token != "" {
		return invalidToken(), token != s.access.privateToken
	}
	expiry, issued := s.access.apiTokens[r.Header.Get(accessTokenHeader)]
	switch {
	case !issued:
		return invalidToken(), true
	case s.access.suspended:
		return refuse(http.StatusUnauthorized, "invalid-token", "Addon installation is not approved."), true
	case !s.server.now().Before(expiry):
		return refuse(http.StatusUnauthorized, "expired-token", "Token is expired. Please ask for new one."), true
	default:
		return reply{}, false
	}
}

// pour adds a request's drops to the bucket, or says when they will fit.
func (s *Shop) pour() (retryAt time.Time, full bool) {
	if s.config.Bottomless {
		return time.Time{}, false
	}
	now, access := s.server.now(), s.access
	access.drops = max(0, access.drops-max(0, now.Sub(access.drained).Seconds())*dropsPerSecond)
	access.drained = now
	cost := float64(s.config.RequestCost)
	if excess := access.drops + cost - bucketCapacity; excess > 0 {
		return now.Add(time.Duration(excess/dropsPerSecond*float64(time.Second)) + time.Second), true
	}
	access.drops += cost
	return time.Time{}, false
}

func invalidToken() reply {
	return refuse(http.StatusUnauthorized, "invalid-token", "Invalid access token.")
}

func noRights() reply {
	return refuse(http.StatusForbidden, "invalid-token-no-rights", "Your access token has no defined rights for this resource.")
}
