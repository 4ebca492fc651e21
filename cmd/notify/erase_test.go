package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

const (
	redactingSecret = "shopify-secret-for-tests"
	redactingPath   = "/webhooks/kavarna/store"
	// erasableShop has Shoptet, Shopify and Agovena, and keeps buyers in messages, digests and data for a program.
	erasableShop = shoptetShop + `  - {id: store, type: shopify, secret: ` + redactingSecret + `}
  - {id: billing, type: agovena, secret: ` + agovenaSecret + `}
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: owner, type: email, to: [owner@example.com]}
rules:
  - {id: new-orders, events: [order.created], to: [sales]}
  - {id: gathered, events: [order.created], digest: 10m, to: [owner], message: {title: "From {{ order.customer.name }}"}}
  - {id: everything, events: ["*"], to: [erp]}
`
	janaAtShopify   = `"customer":{"id":7115310627314723954,"email":"jana@example.com"}`
	redactedShop    = `"shop_id":954889,"shop_domain":"kavarna.myshopify.com"`
	redactJanasData = `{` + redactedShop + `,` + janaAtShopify + `,"orders_to_redact":[1]}`
)

func (w *world) sendAgovenaBody(body string) {
	w.t.Helper()
	request := vendors.Agovena{}.Sale(0, agovenaSecret, w.clock.Now()).With("X-Agovena-Delivery", fmt.Sprintf("%.40x", body))
	request.Body = []byte(body)
	request = vendors.Agovena{}.Repeat(request, agovenaSecret, w.clock.Now())
	equal(w.t, "stored", w.post(agovenaPath, request.Header, request.Body).OK, true)
}

// shopifyWebhook is Jana's order with the id, after pairs of replacements in its body, or with a topic another body.
func (w *world) shopifyWebhook(id int64, topic, body string, replacements ...string) vendors.Request {
	request := vendors.Shopify{}.Sale(id, redactingSecret, w.clock.Now())
	if topic != "" {
		request = request.With("X-Shopify-Topic", topic)
		request.Body = []byte(body)
	}
	request.Body = []byte(strings.NewReplacer(replacements...).Replace(string(request.Body)))
	return vendors.Shopify{}.Repeat(request, redactingSecret, w.clock.Now())
}

func (w *world) sendShopifyWebhook(request vendors.Request) answer {
	w.t.Helper()
	got := w.post(redactingPath, request.Header, request.Body)
	equal(w.t, "stored", got.OK, true)
	w.settle()
	return got
}

// payloadTexts has all that a holder of the key can still read, by entry.
func (w *world) payloadTexts() map[domain.EntryID]string {
	w.t.Helper()
	texts := map[domain.EntryID]string{}
	for entry, err := range w.server.use.commands.Log.AllEntries(w.ctx, app.EntryFilter{}) {
		must(0, err)(w.t)
		payload := must(w.server.use.commands.Log.ShowAny(w.ctx, entry.ID))(w.t).Payload
		texts[entry.ID] = string(must(json.Marshal(payload))(w.t))
		if payload.Webhook != nil {
			texts[entry.ID] += string(payload.Webhook.Body)
		}
	}
	return texts
}

func (w *world) readablePayloads() string {
	w.t.Helper()
	return strings.Join(slices.Collect(maps.Values(w.payloadTexts())), "\n")
}

func (w *world) erasureScopes() []string {
	return mapped(w.entries("data.erased"), func(entry loggedEntry) string {
		return only(w.t, jsonLines[struct{ Scope string }](w.t, string(entry.Facts))).Scope
	})
}

func petrsErasableOrder() shoptetsim.Order {
	order := janasOrder()
	order.Customer, order.Note = shoptetsim.Customer{Name: "Petr Dvořák", Email: "dejana@example.com"}, "Petrova poznámka"
	return order
}

var janasTraces = []string{"Nováková", `"jana@example.com`, "Dlouhá", "Zvoňte", "namlít"}

func TestErasingABuyerLeavesNothingOfThemAndAllOfOthers(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(erasableShop)
		w.start()
		w.shop.Place(janasOrder())
		old := w.shopifyWebhook(1, "", "")
		w.sendShopifyWebhook(old)
		w.sendShopifyWebhook(old)
		// The same account under an earlier address, a refund that names only the order, and a body that nothing can read.
		w.sendShopifyWebhook(w.shopifyWebhook(2, "", "", "jana@example.com", "maiden@example.com"))
		w.sendShopifyWebhook(w.shopifyWebhook(3, "refunds/create", `{"id":77,"order_id":1,"admin_graphql_api_id":"gid://shopify/Refund/77",`+
			`"note":"Vráceno na účet 123456","transactions":[{"kind":"refund","status":"success","amount":"10.00","currency":"CZK"}]}`))
		w.sendAgovenaBody(`broken: Kontakt\nJana%40Example.com.`)
		w.pass(11*time.Minute, 11*time.Minute/2)
		w.shop.Place(petrsErasableOrder())
		w.drain()
		traces := append([]string{"maiden@", "123456\"", "Kontakt"}, janasTraces...)
		contains(t, w.readablePayloads(), traces...)
		tags := w.storedNumber(`SELECT count(*) FROM payload_buyers`)

		contains(t, w.run("erase", "--shop", "kavarna", "--customer", " JANA@example.com"), "erased", "Backups")
		lacks(t, w.readablePayloads(), traces...)
		contains(t, w.readablePayloads(), "Petr Dvořák", "Petrova poznámka", "dejana@example.com")
		equal(t, "erasures", w.erasureScopes(), []string{"buyer"})
		equal(t, "hashes that tie erased payloads to the buyer",
			w.storedNumber(`SELECT count(*) FROM payload_buyers b JOIN log_payloads p ON p.entry = b.entry WHERE erased = 1`), 0)
		if left := w.storedNumber(`SELECT count(*) FROM payload_buyers`); left == 0 || left >= tags {
			t.Errorf("%d of %d hashes of buyers are left", left, tags)
		}
		contains(t, w.run("reprocess"), "0 still unreadable")

		w.mustRebuildAndVerify()
		sent := len(w.received("erp"))
		equal(t, "an old repeat", w.sendShopifyWebhook(old).Duplicate, true)
		w.advance(10 * time.Minute)
		equal(t, "messages", len(w.received("erp")), sent)
		lacks(t, w.readablePayloads(), traces...)
		contains(t, w.news("owner@example.com")[1].Text, "Petr Dvořák")
	})
}

func TestErasingAnOwnersAddressKeepsTheMessagesSentToThem(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(erasableShop)
	w.start()
	w.shop.Place(janasOrder())
	w.settle()
	contains(t, w.run("erase", "--shop", "kavarna", "--customer", "owner@example.com"), "0 payloads")
	w.mustFailSaying([]string{"erase", "--shop", "kavarna", "--customer", "jana"}, "not an email address")
	w.mustFailSaying([]string{"erase", "--shop", "kavarma", "--whole-shop"}, "no shop")
	w.advance(10 * time.Minute)
	contains(t, only(t, w.received("owner@example.com")).Text, "Jana Nováková")
}

func TestShoptetsDeletionOfACustomerErasesTheirGuestOrdersToo(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(erasableShop)
		w.start()
		registered := janasOrder()
		registered.Customer = w.shop.AddCustomer(registered.Customer)
		w.shop.Place(registered)
		old := w.shop.LastWebhook()
		w.shop.Place(janasOrder())
		w.shop.Place(petrsErasableOrder())
		w.drain()

		w.shop.DeleteCustomer(registered.Customer.GUID)
		w.advance(time.Minute)
		lacks(t, w.readablePayloads(), janasTraces...)
		contains(t, w.readablePayloads(), "Petr Dvořák")
		equal(t, "erasures", w.erasureScopes(), []string{"buyer"})
		w.mustRebuildAndVerify()
		equal(t, "an old repeat", w.post(shoptetPath, old.Header(), old.Body).Duplicate, true)
	})
}

func TestShopifysRedactionsEraseABuyerAndThenAllOfTheSource(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(erasableShop)
		w.start()
		old := w.shopifyWebhook(1, "", "")
		w.sendShopifyWebhook(old)
		w.sendShopifyWebhook(w.shopifyWebhook(2, "", "", "jana@", "eva@", "Nováková", "Malá", "7115310627314723954", "5", "Dlouhá", "Krátká", "Zvoňte", "Klepejte"))
		w.sendAgovenaBody(`broken: Kontakt jana@example.com`)
		w.shop.Place(petrsErasableOrder())
		w.drain()

		w.sendShopifyWebhook(w.shopifyWebhook(3, "customers/redact", redactJanasData))
		lacks(t, w.readablePayloads(), append(janasTraces, "Kontakt")...)
		contains(t, w.readablePayloads(), "Malá")

		w.sendShopifyWebhook(w.shopifyWebhook(4, "shop/redact", `{`+redactedShop+`}`))
		lacks(t, w.readablePayloads(), "Malá", "eva@", "Krátká")
		w.advance(10 * time.Minute)
		contains(t, only(t, w.news("owner@example.com")).Text, "Petr Dvořák")
		contains(t, strings.Join(w.erasureScopes(), " "), "buyer source")
		w.mustRebuildAndVerify()
		equal(t, "an old repeat", w.sendShopifyWebhook(old).Duplicate, true)
	})
}

func TestARedactionInABacklogTakesWhatCameBeforeItAndSparesWhatCameAfter(t *testing.T) {
	for topic, body := range map[string]string{"customers/redact": redactJanasData, "shop/redact": `{` + redactedShop + `}`} {
		t.Run(topic, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(erasableShop)
			use, store, err := w.program().open(w.ctx, w.settings, false, nil)
			must(0, err)(t)
			for _, request := range []vendors.Request{
				w.shopifyWebhook(1, "", ""), w.shopifyWebhook(2, topic, body), w.shopifyWebhook(3, "", "", "Zvoňte", "Klepejte"),
			} {
				must(use.webhooks.Receiver.Receive(w.ctx, "kavarna", "store", sources.Request(request)))(t)
			}
			must(0, store.Close())(t)

			w.start()
			w.pass(time.Minute, 30*time.Second)
			lacks(t, w.readablePayloads(), "Zvoňte")
			contains(t, strings.Join(mapped(w.received("sales"), func(m inbox.Received) string { return m.Text }), ""), "Klepejte")
		})
	}
}

func TestRetentionErasesByAgeAndKeepsTheRules(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply("retention: 2d\n" + erasableShop)
		w.start()
		old := w.shopifyWebhook(1, "", "")
		w.sendShopifyWebhook(old)
		w.padLog(250)
		w.shop.Place(janasOrder())
		w.pass(2*time.Hour, time.Hour)
		w.advance(domain.Day)
		w.shop.Place(petrsErasableOrder())
		w.drain()
		equal(t, "erasures so far", w.erasureScopes(), nil)

		w.advance(domain.Day)
		lacks(t, w.readablePayloads(), janasTraces...)
		contains(t, w.readablePayloads(), "Petr Dvořák", "From {{ order.customer.name }}")
		contains(t, strings.Join(w.erasureScopes(), " "), "retention")
		w.mustRebuildAndVerify()
		equal(t, "an old repeat", w.sendShopifyWebhook(old).Duplicate, true)
	})
}

func TestErasingAShopDestroysItsKeyAndLeavesNothingPending(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(erasableShop)
		w.apply(strings.Replace(agovenaShop, "kavarna", "pekarna", 1) + newOrdersToSlack)
		w.start()
		w.inbox.Script("erp", inbox.Behaviour{Status: 500, Times: 1})
		old := w.shopifyWebhook(1, "", "")
		w.sendShopifyWebhook(old)
		w.padLog(250)
		var key, body []byte
		must(0, w.database().QueryRowContext(w.ctx, `SELECT wrapped_key, (SELECT p.sealed FROM log_payloads p JOIN log_entries e ON e.id = p.entry
			WHERE e.type = 'webhook.received') FROM shops WHERE id = 'kavarna'`).Scan(&key, &body))(t)

		contains(t, w.run("erase", "--shop", "kavarna", "--whole-shop"), "erased", "Backups")
		if stored := w.databaseBytes(); strings.Contains(stored, string(key)) || strings.Contains(stored, string(body[:40])) {
			t.Error("the shop's key or a payload is still in the files")
		}
		lacks(t, w.readablePayloads(), append(janasTraces, "order.customer.name")...)
		equal(t, "keys", w.storedNumber(`SELECT count(wrapped_key) + count(sealed) FROM shops WHERE id = 'kavarna'`), 0)
		equal(t, "erasures", w.erasureScopes(), []string{"shop", "shop"})
		equal(t, "unfinished deliveries", w.deliveries("--status", "queued,retrying,held"), nil)
		equal(t, "a webhook", w.post(redactingPath, old.Header, old.Body).Status, 404)
		contains(t, w.run("export", "pekarna"), "new-orders")
		w.mustRebuildAndVerify()
	})
}
