package main

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/app/sources"
	"notify/domain"
)

const (
	// Each of these stores was written in the format that it names, and is never made again.
	storeOfFormat1 = "testdata/store"
	storeOfFormat9 = "testdata/store-9"
	// committedShop is applied again with another URL, since the inbox's port changes, and with no other secret.
	committedShop = `
shop: kavarna
name: Kavárna U Mostu
language: cs
timezone: Europe/Prague
sources:
  - {id: eshop, type: shoptet, private_token: "${SHOPTET_TOKEN}"}
  - {id: billing, type: agovena, secret: ` + agovenaSecret + `}
destinations:
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: owner, type: email, to: [owner@example.com]}
rules:
  - {id: everything, events: ["*"], to: [erp]}
  - {id: gathered, events: [order.created], digest: 15m, to: [owner], message: {title: "From {{ order.customer.name }}"}}
`
)

// storeContents is what the committed store held when it was made.
type storeContents struct {
	Head       string
	Entries    []storedEntry
	Deliveries []storedDelivery
	// Webhook is one that Shoptet signed with the key in the store.
	Webhook sources.Request
	// Token is one of the shop's API tokens, if it has any.
	Token string
}

type storedEntry struct {
	ID, Shop, Type, Trace, Subject string
	At                             time.Time
}

type storedDelivery struct {
	ID, Shop, Rule, Destination, Status string
	Attempts                            int
}

func (w *world) storeContents(stored storeContents) storeContents {
	return storeContents{
		Head: stored.Head, Webhook: stored.Webhook, Token: stored.Token,
		Entries:    jsonLines[storedEntry](w.t, w.run("log", "--json")),
		Deliveries: jsonLines[storedDelivery](w.t, w.run("deliveries", "--json")),
	}
}

func (w *world) folderOfEngine(store string) string {
	if w.onPostgres() {
		return store + "-postgres"
	}
	return store
}

// restoreCommittedStore restores the oldest store.
func (w *world) restoreCommittedStore() storeContents { return w.restoreStore(storeOfFormat1) }

// restoreStore puts a committed store of the world's engine in place, and returns what it holds.
func (w *world) restoreStore(store string) storeContents {
	w.t.Helper()
	folder := w.folderOfEngine(store)
	read := func(name string) string { return string(must(os.ReadFile(filepath.Join(folder, name)))(w.t)) }
	if w.onPostgres() {
		w.sql(read("dump.sql"))
		w.settings.SecretKey = domain.Secret(read(keyFile))
	} else {
		w.restoreInto(filepath.Join(folder, databaseFile), filepath.Join(folder, keyFile))
	}
	return only(w.t, jsonLines[storeContents](w.t, read("contents.json")))
}

func TestEachCommittedStoreOpensWithEverythingInIt(t *testing.T) {
	t.Parallel()
	for _, store := range []string{storeOfFormat1, storeOfFormat9} {
		t.Run(filepath.Base(store), func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) { hasEverythingInIt(t, w, w.restoreStore(store)) })
		})
	}
}

func hasEverythingInIt(t *testing.T, w *world, want storeContents) {
	use, store, err := w.program().open(w.ctx, w.settings, true, nil)
	must(0, err)(t)
	defer store.Close()

	equal(t, "contents", w.storeContents(want), want)
	equal(t, "shops", must(store.ShopIDs(w.ctx, true))(t), []string{"erased", "kavarna"})
	contains(t, w.run("export", "kavarna"), "Kavárna U Mostu", "owner@example.com", "digest: 15m")
	erp := must(use.commands.Log.Shop(w.ctx, "kavarna"))(t).Destination("erp").Settings
	contains(t, erp.Text("url"), "/hooks/erp")
	equal(t, "the destination's secret", erp.Secret("secret"), erpSecret)
	contains(t, w.run("log", "verify", "--head", want.Head), "intact")
	w.mustRebuildAndVerify()
	equal(t, "Shoptet's repeat", must(use.webhooks.Receiver.Receive(w.ctx, "kavarna", "eshop", want.Webhook))(t).Duplicate, true)

	w.apply(strings.NewReplacer(`, private_token: "${SHOPTET_TOKEN}"`, "", ", secret: "+agovenaSecret, "").Replace(committedShop))
	w.inbox.ExpectSecret("erp", erpSecret)
	w.start()
	if want.Token != "" {
		w.apiWith(want.Token).call("GET", "", "").status(http.StatusOK)
	}
	equal(t, "Agovena's repeat", w.sell(1).Duplicate, true)
	contains(t, w.readablePayloads(), "Jana Nováková")
	lacks(t, w.readablePayloads(), "Dvořák")
	w.run("replay", "--shop", "kavarna")
	w.advance(15 * time.Minute)

	sent := strings.Join(mapped(w.received("erp"), func(message inbox.Received) string { return string(message.Body) }), "")
	equal(t, "the dead letter, the retry and the unrouted webhook", len(w.received("erp")), 3)
	contains(t, sent, "ORD-1", "ORD-2", "ORD-3")
	contains(t, strings.Join(mapped(w.received("owner@example.com"), func(message inbox.Received) string { return message.Text }), ""), "From Jana Nováková")
	equal(t, "unfinished deliveries", w.deliveries("--status", "queued,retrying,held,dead_letter"), nil)
	w.mustRebuildAndVerify()
}

func TestAStoredOrderIsNotAnnouncedAgainAndItsNumberCanBeReused(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.restoreCommittedStore()
		stored := w.shop.Place(janasOrder(), shoptetsim.Silently)
		w.apply(committedShop)
		w.run("source", "renew-key", "--shop", "kavarna")
		w.start()
		w.mustRebuildAndVerify()
		w.advance(time.Minute)
		announced := func(event string) int {
			return strings.Count(strings.Join(w.announcements("--destination", "erp"), "\n")+"\n", event+" "+stored.Code+"\n")
		}

		w.shop.Emit("order:create", stored.Code)
		w.shop.Pay(stored.Code)
		equal(t, "the stored order", [2]int{announced("order.created"), announced("order.paid")}, [2]int{1, 1})
		w.advance(time.Minute)
		w.shop.DeleteOrder(stored.Code)
		w.advance(time.Minute)
		w.shop.Place(shoptetsim.Order{Code: stored.Code, Items: stored.Items, Paid: true})
		equal(t, "with its successor", [2]int{announced("order.created"), announced("order.paid")}, [2]int{2, 2})
		w.mustRebuildAndVerify()
	})
}

func TestAStoredOrderIsStillKnownUnderAnotherNumber(t *testing.T) {
	w := sqliteWorld(t)
	w.restoreCommittedStore()
	stored := w.shop.Place(janasOrder(), shoptetsim.Silently)
	w.advance(domain.Day)
	w.apply(committedShop)
	w.run("source", "renew-key", "--shop", "kavarna")
	w.start()
	w.advance(time.Minute)
	w.shop.Renumber(stored.Code, "B-1")
	w.advance(time.Minute)
	w.shop.Pay("B-1")
	renumbered := slices.DeleteFunc(w.announcements("--destination", "erp"), func(sent string) bool { return !strings.HasSuffix(sent, "B-1") })
	equal(t, "under the new number", renumbered, announcing("order.paid", "B-1"))
}
