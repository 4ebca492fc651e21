// Package vendors builds webhooks as Agovena, Stripe, Shopify and WooCommerce send
// them. It shares no code with the adapters, so that it can catch their mistakes.
package vendors

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"notify/domain"
)

// Vendor is a shop system as a sender of webhooks.
type Vendor interface {
	Traits() Traits
	// Sale announces a new, unpaid order for 1210.50 CZK or, from Stripe, such a
	// payment. The order's number has the id in it. The same arguments give the same request.
	Sale(id int64, secret string, at time.Time) Request
	// Repeat returns the request as the vendor would send it again at a later time.
	// It signs whatever body the request has, so it also serves to sign a changed one.
	Repeat(request Request, secret string, at time.Time) Request
}

// Traits is what a test has to know of a vendor.
type Traits struct {
	// Type is the type of source that receives it.
	Type string
	// Event is the one that a sale raises.
	Event           domain.EventName
	SignatureHeader string
	// Timestamped says that the signature covers a time, and so goes stale.
	Timestamped bool
}

// Request is a webhook, to be sent with POST.
type Request struct {
	Header http.Header
	Body   []byte
}

// All lists the vendors.
func All() []Vendor { return []Vendor{Agovena{}, Stripe{}, Shopify{}, WooCommerce{}} }

// newRequest takes headers as pairs of a name and a value.
func newRequest(body []byte, headers ...string) Request {
	return Request{Header: http.Header{"Content-Type": {"application/json"}}, Body: body}.With(headers...)
}

// With returns a copy of the request with headers set, given as pairs of a name and a value.
func (r Request) With(headers ...string) Request {
	r.Header = r.Header.Clone()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

func hmacSHA256(secret, message string) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(message))
	return mac.Sum(nil)
}

// uuid makes up the same UUID for the same purpose and id. The stores in cmd/notify/testdata hold such ids.
func uuid(purpose string, id int64) string {
	sum := sha256.Sum256(fmt.Append(nil, purpose, id))
	return fmt.Sprintf("%x-%x-4%.3s-8%.3s-%x", sum[:4], sum[4:6], fmt.Sprintf("%x", sum[6:8]), fmt.Sprintf("%x", sum[8:10]), sum[10:16])
}
