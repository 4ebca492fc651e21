package vendors

import (
	"encoding/base64"
	"fmt"
	"time"

	"notify/domain"
)

// Shopify sends whole orders from kavarna.myshopify.com, and signs only the body.
type Shopify struct{}

// Traits implements Vendor.
func (Shopify) Traits() Traits {
	return Traits{Type: "shopify", Event: domain.OrderCreated, SignatureHeader: "X-Shopify-Hmac-Sha256"}
}

const shopifyOrder = `{"id":%[1]d,"admin_graphql_api_id":"gid:\/\/shopify\/Order\/%[1]d","cancel_reason":null,"cancelled_at":null,` +
	`"cart_token":"BuyersKey1","checkout_token":"BuyersKey2","created_at":%[2]q,"currency":"CZK","email":"jana@example.com",` +
	`"financial_status":"pending","fulfillment_status":null,"name":"#%[1]d","note":"Zvoňte dvakrát","number":234,"order_number":1234,` +
	`"order_status_url":"https:\/\/kavarna.example\/548380009\/orders\/BuyersKey3\/authenticate?key=BuyersKey4",` +
	`"payment_gateway_names":["Bank Deposit"],"taxes_included":true,"test":false,"token":"BuyersKey3","total_price":"1210.50",` +
	`"total_price_set":{"shop_money":{"amount":"1210.50","currency_code":"CZK"},"presentment_money":{"amount":"48.42","currency_code":"EUR"}},` +
	`"updated_at":%[2]q,"billing_address":{"name":"Jana Nováková","company":null,"address1":"Dlouhá 12","city":"Brno","phone":"+420601000000",` +
	`"address2":null,"zip":"602 00","country_code":"CZ"},"phone":null,"source_name":"web","tags":"","total_tax":"129.70",` +
	`"discount_codes":[],"note_attributes":[],"fulfillments":[],"total_shipping_price_set":{"shop_money":{"amount":"89.00"}},` +
	`"customer":{"id":7115310627314723954,"email":"jana@example.com","first_name":"Jana","last_name":"Nováková"},` +
	`"line_items":[{"id":866550311766439020,"name":"Káva Etiopie - 500 g","title":"Káva Etiopie","variant_title":"500 g","sku":"ETI-500",` +
	`"vendor":"Acme","properties":[],` +
	`"quantity":2,"price":"560.75","discount_allocations":[],"tax_lines":[{"price":"120.16","rate":0.12,"title":"DPH"}]}],` +
	`"refunds":[],"shipping_address":null,"shipping_lines":[{"title":"Zásilkovna","price":"89.00"}]}`

// Sale implements Vendor.
func (s Shopify) Sale(id int64, secret string, at time.Time) Request {
	local := at.In(time.FixedZone("", 2*60*60))
	return s.Repeat(newRequest(fmt.Appendf(nil, shopifyOrder, id, local.Format(time.RFC3339)),
		"User-Agent", "Shopify-Captain-Hook",
		"X-Shopify-Topic", "orders/create",
		"X-Shopify-Shop-Domain", "kavarna.myshopify.com",
		"X-Shopify-API-Version", "2026-01",
		"X-Shopify-Event-Id", uuid("event", id),
		"X-Shopify-Webhook-Id", uuid("webhook", id),
		"X-Shopify-Triggered-At", at.UTC().Format(time.RFC3339Nano),
	), secret, at)
}

// Repeat is the same request again.
func (Shopify) Repeat(request Request, secret string, _ time.Time) Request {
	return request.With("X-Shopify-Hmac-Sha256", base64.StdEncoding.EncodeToString(hmacSHA256(secret, string(request.Body))))
}
