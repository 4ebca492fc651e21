package main

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
)

// everySource begins a shop file, and everyUse ends it with rules that put buyers into messages, reminders, digests and data for a program.
const (
	everySource = shoptetShop + `  - {id: billing, type: agovena, secret: ` + agovenaSecret + `}
` + storeSource + webSource + cardsSource
	storeSource = "  - {id: store, type: shopify, secret: " + redactingSecret + "}\n"
	webSource   = "  - {id: web, type: woocommerce, secret: " + redactingSecret + "}\n"
	cardsSource = "  - {id: cards, type: stripe, secret: " + redactingSecret + "}\n"
	everyUse    = `destinations:
  - {id: team, type: email, to: [team@example.com]}
  - {id: owner, type: email, to: [owner@example.com]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
  - {id: new-orders, events: [order.created], to: [team], message: {title: "New {{ order.number }} of {{ order.customer.name }}"}}
  - {id: reminders, events: [order.created], wait: 5m, to: [team], message: {title: "Still {{ order.number }} of {{ order.customer.name }}"}}
  - {id: money, events: [order.paid, order.status_changed, payment.recorded, refund.recorded, dispute.opened], to: [team]}
  - {id: gathered, events: [order.created], digest: 10m, to: [owner], message: {title: "Listed {{ order.number }} of {{ order.customer.name }}"}}
  - {id: refunds, events: [refund.recorded], digest: 10m, to: [owner], message: {title: "Refund for {{ refund.reason }}"}}
  - {id: everything, events: ["*"], to: [erp]}
`
)

// buyer is a guest. Their name, and all else that is said of them, has their mark in it.
type buyer struct{ mark, email string }

var (
	zdena  = buyer{"Zdenamark", "zdena.k@example.com"}
	milan  = buyer{"Milanmark", "milan@example.com"}
	others = []buyer{milan, {"Olgamark", "olga.zdena.k@example.com"}}
)

// mistyped is the buyer with a slip in their address.
func (b buyer) mistyped() buyer { return buyer{b.mark, strings.Replace(b.email, "@", "x@", 1)} }

func (b buyer) atShoptet() shoptetsim.Customer {
	return shoptetsim.Customer{Name: "Kim " + b.mark, Email: b.email}
}

// inPlaceOfJana replaces the buyer of the vendors' samples.
func (b buyer) inPlaceOfJana(body []byte, more ...string) []byte {
	return []byte(strings.NewReplacer(append(more, "jana@example.com", b.email, "Jana", "Kim", "Nováková", b.mark, `Nov\u00e1kov\u00e1`, b.mark,
		`"id":7115310627314723954,`, "", `"cus_R7"`, "null")...).Replace(string(body)))
}

func (w *world) placeAtShoptet(b buyer, options ...shoptetsim.Option) string {
	order := w.shop.SampleOrder()
	order.Customer, order.Note = b.atShoptet(), "Note of "+b.mark
	return w.shop.Place(order, options...).Code
}

// sendTo signs and posts a request, which gets an id of its own. It returns what sends the same again.
func (w *world) sendTo(source string, vendor vendors.Vendor, request vendors.Request) (repeat func()) {
	id := fmt.Sprintf("%x", sha256.Sum256(request.Body))
	request = request.With("X-Shopify-Event-Id", id, "X-Shopify-Webhook-Id", id)
	repeat = func() {
		signed := vendor.Repeat(request, redactingSecret, w.clock.Now())
		w.post("/webhooks/kavarna/"+source, signed.Header, signed.Body)
		w.settle()
	}
	repeat()
	return repeat
}

// shopifyOrder sends an order that was placed at the given time, as it is now.
func (w *world) shopifyOrder(topic string, id int64, placed time.Time, b buyer, changes ...string) (repeat func()) {
	request := vendors.Shopify{}.Sale(id, redactingSecret, placed).With("X-Shopify-Topic", topic)
	request.Body = b.inPlaceOfJana(request.Body, append(changes, `"updated_at":`, `"updated_at":"`+w.clock.Now().Format(time.RFC3339)+`","was":`)...)
	return w.sendTo("store", vendors.Shopify{}, request)
}

func (w *world) shopifyRefund(id, order int64, b buyer) (repeat func()) {
	request := vendors.Shopify{}.Sale(id, redactingSecret, w.clock.Now()).With("X-Shopify-Topic", "refunds/create")
	request.Body = fmt.Appendf(nil, `{"id":%d,"order_id":%d,"admin_graphql_api_id":"gid://shopify/Refund/%[1]d","note":"the account of %[3]s",`+
		`"transactions":[{"kind":"refund","status":"success","amount":"10.00","currency":"CZK"}]}`, id, order, b.mark)
	return w.sendTo("store", vendors.Shopify{}, request)
}

func (w *world) wooOrder(topic string, id int64, placed time.Time, b buyer, changes ...string) (repeat func()) {
	request := vendors.WooCommerce{}.Sale(id, redactingSecret, placed).With("X-WC-Webhook-Topic", topic)
	modified := `"date_modified_gmt":"` + w.clock.Now().UTC().Format("2006-01-02T15:04:05") + `","was":`
	request.Body = b.inPlaceOfJana(request.Body, append(changes, `"date_modified_gmt":`, modified)...)
	return w.sendTo("web", vendors.WooCommerce{}, request)
}

func (w *world) stripeCheckout(id int64, b buyer) (repeat func()) {
	request := vendors.Stripe{}.Sale(id, redactingSecret, w.clock.Now())
	request.Body = b.inPlaceOfJana(request.Body)
	return w.sendTo("cards", vendors.Stripe{}, request)
}

func (w *world) stripeEvent(id int64, topic, object string) (repeat func()) {
	request := vendors.Stripe{}.Sale(id, redactingSecret, w.clock.Now())
	request.Body = fmt.Appendf(nil, `{"id":"evt_%d","type":%q,"created":%d,"livemode":true,"data":{"object":{"amount":1000,"currency":"czk",%s}}}`,
		id, topic, w.clock.Now().Unix(), object)
	return w.sendTo("cards", vendors.Stripe{}, request)
}

// stripeDispute names the buyer, and not their address.
func (w *world) stripeDispute(id, checkout int64, b buyer) (repeat func()) {
	return w.stripeEvent(id, "charge.dispute.created",
		fmt.Sprintf(`"id":"dp_%d","object":"dispute","charge":"ch_%d","payment_intent":"pi_3Q%[2]d","evidence":{"customer_name":"Kim %s"}`, id, checkout, b.mark))
}

func (w *world) eraseBuyer(b buyer) string {
	w.t.Helper()
	w.settle()
	return w.run("erase", "--shop", "kavarna", "--customer", b.email)
}

// allText is all that the messages say.
func allText(messages []inbox.Received) string {
	return strings.Join(mapped(messages, func(message inbox.Received) string { return message.Text + string(message.Body) }), "\n")
}

// sentFromNow returns what gives the text of all that has arrived anywhere since.
func (w *world) sentFromNow() func() string {
	w.settle()
	before := len(w.inbox.Messages())
	return func() string { return allText(w.inbox.Messages()[before:]) }
}

// fetchedFromNow does the same for the orders that Shoptet is asked for.
func (w *world) fetchedFromNow() func() string {
	var codes lockedBuffer
	w.shop.Watch(func(call shoptetsim.Call) { fmt.Fprintln(&codes, call.Code) })
	return codes.String
}
