package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/app/fleet"
	"notify/domain"
)

var theOperator = domain.Actor{Via: domain.ViaCommandLine}

func (w *world) suspend(shop, reason string) {
	w.t.Helper()
	must(0, fleet.Suspender{Store: w.server.store}.Suspend(w.ctx, shop, reason, theOperator))(w.t)
	w.settle()
}

func (w *world) reinstate(shop string) {
	w.t.Helper()
	must(0, fleet.Suspender{Store: w.server.store}.Reinstate(w.ctx, shop, theOperator))(w.t)
	w.drain()
}

const limitedShop = "owners: [" + signInMailbox + "]" + movingShop

func TestASuspendedShopKeepsEveryOrderAndSendsThemInOrderWhenReinstated(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.openConsole(limitedShop + ordersTo("sales, erp"))
		w.inbox.Script("erp", inbox.Behaviour{Status: 500, Times: 1})
		w.sellInTurn(1, 1)
		w.suspend("kavarna", "Invoice <b>12</b> is *unpaid*")
		w.sellInTurn(2, 4)
		w.restart()
		w.pass(9*domain.Day, domain.Day)

		equal(t, "orders", w.ordersAt("sales"), []string{"1"})
		equal(t, "held", len(w.deliveries("--status", "held")), 7)
		owner := w.signInTo("kavarna")
		concern := only(t, w.wantConcerns(owner, "suspended/"))
		equal(t, "orders that wait", concern.Orders, 4)
		owner.get(consoleBase+"/rules").want(http.StatusOK, "suspended", "Invoice <b>12</b> is *unpaid*")
		mails := w.received(signInMailbox)
		contains(t, mails[0].Text, "suspended", "Invoice <b>12</b> is *unpaid*")
		equal(t, "a notice and a week's reminders", len(mails), 7)

		w.reinstate("kavarna")
		w.pass(2*time.Minute, 20*time.Second)
		equal(t, "orders", w.ordersAt("sales"), []string{"1", "2", "3", "4"})
		equal(t, "events at the program", len(w.received("erp")), 4)
		equal(t, "stale notices in the chat", len(w.notices("sales")), 0)
		contains(t, w.received(signInMailbox)[7].Text, "reinstated", "Messages caught up: 7", "Orders caught up: 4")
		w.wantConcerns(owner)
		owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "has suspended", "is reinstated")
		before := w.deliveries()
		w.run("rebuild")
		equal(t, "deliveries after a rebuild", w.deliveries(), before)
	})
}

func TestASuspendedShopsPeopleChangeNothingButCanEndAToken(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(limitedShop + ordersTo("sales"))
	api, leaked := w.apiFor("kavarna"), owner.makeToken("kavarna", "leaked")
	w.suspend("kavarna", "Abuse")
	file, logged := w.run("export", "kavarna"), len(w.entries())

	for _, call := range [][3]string{
		{"PUT", "", `{"name":"Other","language":"en","timezone":"UTC"}`},
		{"POST", "/destinations/sales/test", ""},
		{"POST", "/destinations/sales/resume", ""},
		{"POST", "/destinations/sales/move", `{"to":"spare"}`},
		{"DELETE", "/destinations/spare", ""},
		{"DELETE", "/rules/new-orders", ""},
		{"POST", "/deliveries/replay", "{}"},
		{"POST", "/tokens", `{"name":"more"}`},
		{"POST", "/owners", `{"email":"eva@example.com"}`},
		{"POST", "/overview/dismiss", `{"kind":"suspended"}`},
	} {
		api.call(call[0], call[1], call[2]).status(http.StatusForbidden, "suspended", "Abuse")
	}
	api.send("PUT", apiBase+"/file", "application/yaml", strings.NewReader(file)).want(http.StatusForbidden)
	for _, path := range []string{"/destinations/sales/test", "/sources/billing/remove", "/settings/tokens"} {
		owner.post(consoleBase+path, url.Values{"name": {"more"}}).want(http.StatusForbidden, "suspended", "Abuse")
	}
	equal(t, "entries", len(w.entries()), logged)
	api.call("GET", "/rules", "").status(http.StatusOK, "new-orders")

	id := jsonLines[struct{ ID, Name string }](t, w.run("token", "list", "--shop", "kavarna", "--json"))
	for _, token := range id {
		if token.Name == "leaked" {
			api.call("DELETE", "/tokens/"+token.ID, "").status(http.StatusNoContent)
		}
	}
	equal(t, "the leaked token works", w.tokenOpens("kavarna", leaked), false)

	w.apply(limitedShop + ordersTo("spare"))
	w.wantConcerns(owner, "suspended/")
}

func TestNoSignOnOrReinstallationLiftsASuspension(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	w.run("apply", "--overwrite", w.file("shop: "+id+"\nlanguage: en\nsources: [{id: eshop, type: shoptet}]"+newOrdersToSlack))
	w.suspend(id, "Unpaid")
	w.shop.Uninstall()
	w.settle()
	contains(t, w.run("shops", "--status", "suspended"), id)
	w.subscribeByAddon()
	administrator := w.newWebClient()
	administrator.get(w.shop.SettingsURL()).want(http.StatusOK, "Unpaid").press("", nil)
	administrator.post("/shops/"+id+"/settings/tokens", url.Values{"name": {"mine"}}).want(http.StatusForbidden)
	w.advance(time.Minute)
	w.shop.PlaceOrder()
	w.drain()
	equal(t, "messages", len(w.received("sales")), 0)

	w.reinstate(id)
	only(t, w.news("sales"))
}

func TestTheTimeOfASuspensionDoesNotCountAsAnOutage(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.openConsole(limitedShop + ordersTo("sales"))
		w.inbox.Script("sales", inbox.Behaviour{Status: 500})
		w.sellInTurn(1, 3)
		w.pass(7*time.Minute, time.Minute)
		w.suspend("kavarna", "Unpaid")
		w.pass(8*domain.Day, domain.Day)
		w.reinstate("kavarna")
		w.pass(20*time.Minute, time.Minute)
		mails := w.received(signInMailbox)
		contains(t, mails[len(mails)-1].Text, "reinstated", "still wait, for another reason: 3")
		lacks(t, strings.Join(w.noticeTitles("spare"), "\n"), "again")

		w.inbox.Fix("sales")
		w.pass(30*time.Minute, time.Minute)
		equal(t, "orders", w.ordersAt("sales"), []string{"1", "2", "3"})
		contains(t, w.lastNotice("spare"), "Messages reach “sales” again")
	})
}

func TestASuspendedShopMailsNoStranger(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(limitedShop + ordersTo("sales"))
	w.inbox.Script(readerAddress, inbox.Behaviour{Status: 451, Times: 1})
	owner.post(consoleBase+"/new-destination", url.Values{"type": {"email"}, "to": {readerAddress}}).want(http.StatusOK)
	w.suspend("kavarna", "Abuse\x1b[2J")
	w.pass(time.Hour, 5*time.Minute)
	equal(t, "mails", len(w.received(readerAddress)), 0)
	lacks(t, w.run("shops", "--json"), `\u001b`)

	w.reinstate("kavarna")
	owner.get(consoleBase+"/destinations/email").want(http.StatusOK, "because the shop was suspended").press("Ask again", nil)
	only(t, w.received(readerAddress))
}
