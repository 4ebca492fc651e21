package vendors

import (
	"fmt"
	"strconv"
	"time"

	"notify/domain"
)

// Agovena sends envelopes signed together with a timestamp.
type Agovena struct{}

// Traits implements Vendor.
func (Agovena) Traits() Traits {
	return Traits{Type: "agovena", Event: domain.OrderCreated, SignatureHeader: "X-Agovena-Signature", Timestamped: true}
}

// Sale implements Vendor.
func (a Agovena) Sale(id int64, secret string, at time.Time) Request {
	body := fmt.Appendf(nil, `{"id":%q,"type":"order.created","created_at":%q,`+
		`"data":{"order_id":%d,"order_number":"ORD-%[3]d","status":"pending","payment_status":null,"total":121050,"currency":"CZK"}}`,
		uuid("envelope", id), at.UTC().Format("2006-01-02T15:04:05-07:00"), id)
	return a.Repeat(newRequest(body, "X-Agovena-Event", "order.created", "X-Agovena-Delivery", uuid("delivery", id)), secret, at)
}

// Repeat keeps both ids, and has a new timestamp and signature.
func (Agovena) Repeat(request Request, secret string, at time.Time) Request {
	timestamp := strconv.FormatInt(at.Unix(), 10)
	return request.With("X-Agovena-Timestamp", timestamp,
		"X-Agovena-Signature", fmt.Sprintf("v1=%x", hmacSHA256(secret, timestamp+"."+string(request.Body))))
}
