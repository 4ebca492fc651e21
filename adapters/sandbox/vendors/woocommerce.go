package vendors

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"time"

	"notify/domain"
)

// WooCommerce sends whole orders from kavarna.example, and signs only the body.
type WooCommerce struct{}

// Traits implements Vendor.
func (WooCommerce) Traits() Traits {
	return Traits{Type: "woocommerce", Event: domain.OrderCreated, SignatureHeader: "X-WC-Webhook-Signature"}
}

const wooOrder = `{"id":%[1]d,"parent_id":0,"status":"on-hold","currency":"CZK","version":"9.8.1","prices_include_tax":true,` +
	`"date_created":%[2]q,"date_modified":%[2]q,"total":"1210.50","customer_id":0,"order_key":"wc_order_BuyersKey%[1]d",` +
	`"billing":{"first_name":"Jana","last_name":"Nov\u00e1kov\u00e1","company":"","address_1":"Dlouh\u00e1 12",` +
	`"address_2":"","postcode":"602 00","country":"CZ","city":"Brno","email":"jana@example.com","phone":"+420601000000"},` +
	`"shipping":{"first_name":"","last_name":"","company":""},"payment_method":"bacs","payment_method_title":"Bankovn\u00ed p\u0159evod",` +
	`"total_tax":"120.16","shipping_total":"89.00","shipping_tax":"0.00","coupon_lines":[],` +
	`"transaction_id":"","created_via":"checkout","customer_note":"Zvo\u0148te dvakr\u00e1t",` +
	`"date_completed":null,"date_paid":null,"number":"%[1]d","meta_data":[],` +
	`"line_items":[{"id":315,"name":"K\u00e1va Etiopie &ndash; 500 g","product_id":93,"variation_id":0,"quantity":2,` +
	`"total":"1001.34","total_tax":"120.16","sku":"ETI-500","price":500.67}],` +
	`"shipping_lines":[{"id":317,"method_title":"Z\u00e1silkovna","total":"89.00"}],"refunds":[],` +
	`"payment_url":"https:\/\/kavarna.example\/checkout\/order-pay\/%[1]d\/?pay_for_order=true&key=wc_order_BuyersKey%[1]d",` +
	`"date_created_gmt":%[3]q,"date_modified_gmt":%[3]q,"date_completed_gmt":null,"date_paid_gmt":null}`

// Sale implements Vendor.
func (w WooCommerce) Sale(id int64, secret string, at time.Time) Request {
	const zoneless = "2006-01-02T15:04:05"
	gmt := at.UTC()
	return w.Repeat(newRequest(fmt.Appendf(nil, wooOrder, id, gmt.Add(2*time.Hour).Format(zoneless), gmt.Format(zoneless)),
		"User-Agent", "WooCommerce/9.8.1 Hookshot (WordPress/6.8)",
		"X-WC-Webhook-Topic", "order.created",
		"X-WC-Webhook-Resource", "order",
		"X-WC-Webhook-Event", "created",
		"X-WC-Webhook-Source", "https://kavarna.example/",
		"X-WC-Webhook-ID", "5",
	), secret, at)
}

// Repeat has a new delivery id, which all that is sent in the same second shares.
func (WooCommerce) Repeat(request Request, secret string, at time.Time) Request {
	return request.With(
		"X-WC-Webhook-Delivery-ID", fmt.Sprintf("%.16x", hmacSHA256("5", fmt.Sprint(at.Unix()))),
		"X-WC-Webhook-Signature", base64.StdEncoding.EncodeToString(hmacSHA256(secret, string(request.Body))))
}

// Ping is the unsigned request that checks a new webhook's URL.
func (WooCommerce) Ping() Request {
	return Request{Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, Body: []byte("webhook_id=5")}
}
