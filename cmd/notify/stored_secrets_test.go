package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sqlstore/compress"
)

// databaseBytes is what someone gets who copies the database: SQLite's files, or a dump.
func (w *world) databaseBytes() string {
	w.t.Helper()
	var all strings.Builder
	// Facts are compressed, which would hide a name from the search and from nobody else.
	var packed [][]byte
	must(0, sqlx.NewDb(w.database(), "").SelectContext(w.ctx, &packed, `SELECT packed FROM log_entries WHERE packed IS NOT NULL`))(w.t)
	for _, facts := range packed {
		all.Write(must(compress.Unpack(facts))(w.t))
	}
	if w.onPostgres() {
		return all.String() + w.dumpOfPostgres()
	}
	for _, path := range must(filepath.Glob(filepath.Join(w.settings.DataDir, databaseFile+"*")))(w.t) {
		all.Write(must(os.ReadFile(path))(w.t))
	}
	return all.String()
}

// plantSecrets runs orders through every kind of source, rule and failure, and returns what must stay hidden.
func (w *world) plantSecrets() []string {
	w.variables["PLANTED_URL"] = w.inbox.HTTPURL("CANARY123")
	w.apply("owners: [majitelka@example.com]\n" + strings.Replace(erasableShop, "${HTTP_erp}", "${PLANTED_URL}", 1) + `
  - {id: by-name, events: [order.created], when: 'order.customer.name == "x" || order.note contains "y"', to: [sales]}
  - {id: later, events: [order.created], wait: 1h, to: [sales]}
`)
	w.start()
	w.inbox.Script("CANARY123", inbox.Behaviour{Drop: true})
	order := janasOrder()
	order.Customer = w.shop.AddCustomer(order.Customer)
	w.shop.Place(order)
	w.sendShopifyWebhook(w.shopifyWebhook(1, "", ""))
	w.sendShopifyWebhook(w.shopifyWebhook(2, "", "", `"total_price":"1210.50"`, `"total_price":{"Nováková":`))
	w.sendAgovenaBody("Nováková, Dlouhá 12")
	w.post(agovenaPath, nil, []byte("Nováková"))
	w.pass(12*time.Minute, 6*time.Minute)
	_, slackPath, _ := strings.Cut(w.inbox.SlackURL("sales"), "/services")
	planted := []string{
		"Nováková", "jana@example.com", "Mostecká", "Dlouhá", "601222333", "601000000", "Zvoňte", "namlít", "owner@example.com", "majitelka",
		"CANARY123", slackPath, agovenaSecret, redactingSecret, erpSecret, w.shop.PrivateToken(), w.shop.SignatureKey(),
	}
	return append(planted, must(storeConfig(w.settings, false))(w.t).MasterKey.Encoded().Reveal())
}

func TestTheDatabasesBytesHoldNoSecretNameOrAddress(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		planted := w.plantSecrets()
		stored := w.databaseBytes()
		if !strings.Contains(stored, "webhook.received") || !strings.Contains(stored, `"verdicts":`) {
			t.Fatal("the search does not see the log")
		}
		for _, text := range planted {
			// A dump writes binary columns in hex.
			for _, form := range []string{text, fmt.Sprintf("%x", text)} {
				if at := strings.Index(stored, form); at >= 0 {
					t.Errorf("%q is in the database, after %q", text, stored[max(at-150, 0):at])
				}
			}
		}
	})
}
