package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

// wantGap searches for a number that is not there in the console, the API and on the command line.
func (w *world) wantGap(number string, texts ...string) {
	w.t.Helper()
	w.signInTo("kavarna").search(number).want(http.StatusOK, texts...)
	w.apiFor("kavarna").call("GET", "/search?q="+number, "").status(http.StatusOK, texts...)
	contains(w.t, w.try("log", "--order", number).stderr, texts...)
}

func TestATimeWhenNoServerRanIsAGap(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
		w.sellAtWooCommerce(14711, tillSecret)
		w.advance(6 * time.Hour)
		w.restart()
		lacks(t, owner.search("4711").text(), "may have been missed")

		w.stop()
		w.clock.Advance(6 * time.Hour)
		contains(t, w.try("log", "--order", "4711").stderr, "since 2026-03-10T15:00", "was not running")
		w.start()

		w.wantGap("4711", "Notify was not running", "“till” never sends again")
		contains(t, w.try("log", "--order", "4711").stderr, "from 2026-03-10T15:00", "to 2026-03-10T21:00")
		lacks(t, owner.activity("q=4711&from=2026-03-11").text(), "was not running")
		w.clock.Advance(time.Second)
		w.apply(rivalShop)
		lacks(t, w.try("log", "--shop", "rival", "--order", "4711").stderr, "was not running")
	})
}

func TestASourcesPresentConcernIsAGap(t *testing.T) {
	w := sqliteWorld(t)
	w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
	for id := range int64(30) {
		w.sellAtWooCommerce(id+1, tillSecret)
		w.advance(15 * time.Minute)
	}
	// A week later it sells once, and then not in the hours in which it did before.
	w.advance(7*24*time.Hour - 7*time.Hour)
	w.sellAtWooCommerce(100, tillSecret)
	w.pass(9*time.Hour, 3*time.Hour)

	quiet := only(t, w.wantConcerns(w.signInTo("kavarna"), "source_quiet/till"))
	w.wantGap("99999", quiet.Title)
	lacks(t, w.try("log", "--order", "99999").stderr, "..")
}

func TestRegistrationsThatVanishedAreLoggedAndAGapButAChangeOfRulesIsNot(t *testing.T) {
	w := sqliteWorld(t)
	invoices := englishShoptet + strings.Replace(newOrdersToSlack, "order.created", "invoice.issued", 1)
	w.openConsole(invoices)
	w.apply(englishShoptet + newOrdersToSlack)
	w.apply(invoices)
	order := w.shop.PlaceOrder()
	w.pass(130*time.Minute, 10*time.Minute)
	equal(t, "entries", len(w.entries("source.webhooks_vanished")), 0)

	w.shop.DropRegistrations()
	invoice := w.shop.IssueInvoice(order.Code)
	w.pass(3*time.Hour, 10*time.Minute)

	contains(t, only(t, w.entries("source.webhooks_vanished")).Summary, "invoice:create", "last seen at 2026-03-10T11:")
	w.wantGap("9"+invoice, "had vanished at the shop", "invoice:create")
}

func TestARowShowsARuleThatStillWaitsBesideItsMessages(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales") + "  - {id: later, events: [order.created], wait: 1h, to: [spare]}\n")
	w.sellInTurn(1, 1)
	owner.search("ORD-1").want(http.StatusOK, "Delivered", "“later”")
	contains(t, fmt.Sprint(owner.export("")), "“later”")

	w.advance(time.Hour)
	lacks(t, owner.search("ORD-1").text(), "“later”")
}
