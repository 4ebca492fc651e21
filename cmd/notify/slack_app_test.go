package main

import (
	"net/http"
	"net/url"
	"testing"
	"time"
)

func TestASlackDestinationSwitchesBetweenAWebhookAndAnApp(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales"))
	api, token, channel, hook := w.apiFor("kavarna"), w.inbox.SlackToken("CANARY"), w.inbox.SlackChannel("app"), w.inbox.SlackURL("hook")
	order := int64(0)
	arrivesAt := func(name string) {
		t.Helper()
		order++
		before := len(w.received(name))
		w.advance(5 * time.Second)
		w.sellInTurn(order, order)
		arrived := w.received(name)
		equal(t, "new messages at "+name, len(arrived)-before, 1)
		equal(t, "whether the token went along", arrived[before].Header.Get("Authorization") != "", name == "app")
	}
	save := func(values url.Values) {
		owner.get(consoleBase+"/destinations/sales").press("Save", values).want(http.StatusOK, "was delivered")
	}
	apply := func(keys string) {
		w.run("apply", "--overwrite", w.file(agovenaShop+"\ndestinations: [{id: sales, type: slack, "+keys+"}]\nrules:\n"+ordersTo("sales")))
	}

	save(url.Values{"token": {token}, "channel": {channel}})
	arrivesAt("app")
	save(url.Values{"url": {hook}})
	arrivesAt("hook")
	api.call("PUT", "/destinations/sales", `{"type":"slack","token":"`+token+`","channel":"`+channel+`"}`).status(http.StatusOK)
	arrivesAt("app")
	api.call("PUT", "/destinations/sales", `{"type":"slack","url":"`+hook+`"}`).status(http.StatusOK)
	arrivesAt("hook")
	apply("token: " + token + ", channel: " + channel)
	arrivesAt("app")
	apply("channel: " + channel)
	arrivesAt("app")
	apply("url: '" + hook + "'")
	arrivesAt("hook")
}

func TestASlackAppThatNeedsAnInvitationPausesAndLosesNothing(t *testing.T) {
	w := sqliteWorld(t)
	settings := "token: " + w.inbox.SlackToken("CANARY") + ", channel: " + w.inbox.SlackChannel("sales")
	owner := w.openConsole(agovenaShop + "\nlanguage: en\ndestinations: [{id: sales, type: slack, " + settings + "}]\nrules:\n" + ordersTo("sales"))
	w.inbox.RequireInvitation("sales")
	w.sellInTurn(1, 2)
	w.advance(time.Minute)
	page := owner.get(consoleBase+"/destinations/sales").want(http.StatusOK, "Type /invite there")
	w.inbox.Invite("sales")
	page.press("Send a test message", nil).want(http.StatusOK, "was delivered")
	w.drain()
	equal(t, "orders", w.ordersAt("sales"), []string{"1", "2"})
}
