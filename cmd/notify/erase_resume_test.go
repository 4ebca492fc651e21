package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"notify/app/sources"
	"notify/domain"
)

// manyOrders leave enough payloads for an erasure to take more than three transactions.
const manyOrders = 230

// sellManyToJana gives the store Jana's orders under two addresses, a refund that names only an order, and one order of Eva's.
func (w *world) sellManyToJana() {
	w.t.Helper()
	w.apply(`
shop: kavarna
sources: [{id: store, type: shopify, secret: ` + redactingSecret + `}]
destinations: [{id: sales, type: slack, url: "${SLACK_sales}", enabled: false}]
rules: [{id: all, events: [order.created, refund.recorded], to: [sales]}]
`)
	w.start()
	for id := range int64(manyOrders) {
		request := w.shopifyWebhook(id+1, "", "")
		if id%2 == 1 {
			request = w.shopifyWebhook(id+1, "", "", "jana@example.com", "maiden@example.com")
		}
		must(w.server.use.webhooks.Receiver.Receive(w.ctx, "kavarna", "store", sources.Request(request)))(w.t)
	}
	w.sendShopifyWebhook(w.shopifyWebhook(1001, "refunds/create", `{"id":77,"order_id":2,"admin_graphql_api_id":"gid://shopify/Refund/77",`+
		`"note":"Vráceno na účet","transactions":[{"kind":"refund","status":"success","amount":"10.00","currency":"CZK"}]}`))
	w.sendShopifyWebhook(w.shopifyWebhook(1002, "", "", "jana@", "eva@", "Nováková", "Malá", "7115310627314723954", "5", "Dlouhá", "Krátká", "Zvoňte", "Klepejte"))
}

// failErasuresAfter has the database refuse any transaction that takes the erased payloads past a number.
func (w *world) failErasuresAfter(count int) (fix func()) {
	w.t.Helper()
	w.sql(fmt.Sprintf(`CREATE TRIGGER interruption BEFORE UPDATE ON log_payloads
		WHEN (SELECT count(*) FROM log_payloads WHERE erased = 1) >= %d BEGIN SELECT RAISE(ABORT, 'interrupted'); END`, count))
	return func() { w.sql(`DROP TRIGGER interruption`) }
}

// erasedPayloads also checks that the log accounts for each of them.
func (w *world) erasedPayloads() int {
	w.t.Helper()
	erased, logged := int(w.storedNumber(`SELECT count(*) FROM log_payloads WHERE erased = 1`)), 0
	for _, entry := range w.entries("data.erased") {
		logged += only(w.t, jsonLines[struct{ Payloads int }](w.t, string(entry.Facts))).Payloads
	}
	equal(w.t, "the erased payloads that the log tells of", logged, erased)
	return erased
}

func TestAnInterruptedErasureIsFinishedAndTheLogCountsAllOfIt(t *testing.T) {
	for name, c := range map[string]struct {
		command     []string
		topic, body string
		sparesEva   bool
	}{
		"a buyer by command":  {command: []string{"erase", "--shop", "kavarna", "--customer", "jana@example.com"}, sparesEva: true},
		"the shop by command": {command: []string{"erase", "--shop", "kavarna", "--whole-shop"}},
		"a buyer by webhook":  {topic: "customers/redact", body: redactJanasData, sparesEva: true},
		"a source by webhook": {topic: "shop/redact", body: `{` + redactedShop + `}`},
	} {
		t.Run(name, func(t *testing.T) {
			const stop = 450
			w := sqliteWorld(t)
			w.sellManyToJana()
			fix := w.failErasuresAfter(stop)
			if c.command != nil {
				w.mustFailSaying(c.command, "run the command again")
			} else {
				w.sendShopifyWebhook(w.shopifyWebhook(1003, c.topic, c.body))
			}
			if erased := w.erasedPayloads(); erased <= stop/2 || erased > stop {
				t.Fatalf("%d payloads were erased before the interruption", erased)
			}
			contains(t, w.readablePayloads(), "Nováková")

			w.stop()
			fix()
			w.start()
			if c.command != nil {
				w.run(c.command...)
			} else {
				w.advance(time.Second)
			}
			left := w.readablePayloads()
			lacks(t, left, append([]string{"maiden@", "Vráceno na účet"}, janasTraces...)...)
			if c.sparesEva {
				contains(t, left, "Malá", "Klepejte")
			} else {
				lacks(t, left, "Malá", "Klepejte")
			}
			erased := w.erasedPayloads()
			w.advance(time.Minute)
			equal(t, "erased after the second look", w.erasedPayloads(), erased)
			w.mustRebuildAndVerify()
		})
	}
}

func TestErasingAShopAgainClearsWhatAnInterruptionLeftAfterTheKey(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(erasableShop)
	w.start()
	w.sendShopifyWebhook(w.shopifyWebhook(1, "", ""))
	var key []byte
	must(0, w.database().QueryRowContext(w.ctx, `SELECT wrapped_key FROM shops`).Scan(&key))(t)
	// The command's first part, without its clearing of the hashes and the files.
	must(w.server.use.commands.Eraser.EraseShop(w.ctx, "kavarna", domain.Actor{Via: domain.ViaCommandLine}))(t)
	log := w.run("log")

	contains(t, w.run("erase", "--shop", "kavarna", "--whole-shop"), "is erased")
	equal(t, "hashes of buyers", w.storedNumber(`SELECT count(*) FROM payload_buyers`), 0)
	equal(t, "the key is in the files", strings.Contains(w.databaseBytes(), string(key)), false)
	equal(t, "the log", w.run("log"), log)
}
