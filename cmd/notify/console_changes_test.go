package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"notify/adapters/sandbox/inbox"
)

func TestChangesShowOldAndNewValuesButNoSecretAndNoReplay(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		owner.get(consoleBase+"/settings").press("Save", url.Values{"timezone": {"Europe/Vienna"}, "retention": {""}}).want(http.StatusOK)
		w.apply(strings.NewReplacer("Europe/Prague", "Europe/Vienna", "900000", "7000", "boss@", "chief@", erpSecret, "CANARY-of-another-secret-0123456789",
			"to: [sales]", "to: [sales], wait: 48h, enabled: false").Replace(consoleShop))
		owner.post(consoleBase+"/rules/new-orders/switch", url.Values{"on": {"true"}})

		page := owner.get(consoleBase+"/settings/changes").want(http.StatusOK,
			"Time zone Europe/Prague → Europe/Vienna", "boss@example.com → chief@example.com", "900000 → ", ": 7000",
			"Secret secret, never shown", "Wait not set → 2 days", "Switched on yes → no", "Switched on no → yes")
		script := w.apiFor("kavarna")
		listed := script.call("GET", "/changes", "").status(http.StatusOK).body
		contains(t, listed, `{"key":"timezone","old":"Europe/Prague","new":"Europe/Vienna"}`, `{"key":"secret","secret":true}`, `{"key":"wait","new":"48h"}`)
		for _, entry := range w.entries("shop.changed") {
			listed += w.run("log", "show", entry.ID)
		}
		lacks(t, page.body+listed, "CANARY", erpSecret, agovenaSecret, w.shop.PrivateToken())
		lacks(t, w.run("log", "--json"), "chief@", "boss@")

		w.inbox.Script(consoleSales, inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_blocks"})
		script.call("PUT", "/rules/new-orders", `{"events":["order.created"],"to":["sales"]}`).status(http.StatusOK)
		w.sell(1)
		w.drain()
		before := script.call("GET", "/changes", "").body
		w.run("replay", "--shop", "kavarna", w.deliveries()[0].ID)
		equal(t, "replays", len(w.entries("delivery.replayed")), 1)
		equal(t, "the changes after a replay", script.call("GET", "/changes", "").body, before)
	})
}

func TestChangesWordEveryValueAsTheFormsDo(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales"))
	w.apply(strings.NewReplacer(`_sales}"`, `_sales}", quiet_hours: 22:00-06:00`, "type: http,", "type: http, signing: standard,",
		erpSecret, "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=").Replace(movingShop) + `
  - {id: late, template: unpaid-order, params: {after: 168h}, to: [sales]}
  - id: daily
    events: [summary.daily]
    at: "07:30"
    to: [sales]
    mentions: [{channel: slack, role: S0123456}, {channel: slack, user: U0123456}]
    message: {color: green, fields: [{name: Who, value: Anna}]}
`)

	text := owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "Quiet hours not set → 22:00–06:00", "At what time 07:30", ": 7 days", "Colour Green",
		"Fields Who: Anna", "Slack, role or group S0123456", "Slack, user U0123456", "Standard Webhooks").text()

	lacks(t, text, "1320", "450", "168h", "after:", "signing", "true")
}

func TestAnEmptiedNameLanguageOrZoneIsRefusedOrKept(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(strings.Replace(consoleShop, "language: en", "language: cs", 1))
	script, before := w.apiFor("kavarna"), w.run("export", "kavarna")
	for field, want := range map[string]string{"name": "name is required", "language": "Choose a language", "timezone": "time zone is required"} {
		page := owner.get(consoleBase+"/settings?lang=en").press("Save", url.Values{field: {""}})
		contains(t, page.want(http.StatusUnprocessableEntity).mistakeAt(field), want)
	}
	script.call("PUT", "", `{"name":"Kavárna","language":"cs","timezone":" "}`).status(http.StatusUnprocessableEntity)
	bare := strings.NewReplacer("timezone: Europe/Prague\n", "", "language: cs\n", "", "name: Kavárna U Mostu\n", "").Replace(before)
	lacks(t, bare, "timezone", "language", "Mostu")
	owner.post(consoleBase+"/settings/file", url.Values{"text": {bare}}).want(http.StatusOK, "would change nothing")
	equal(t, "the shop", w.run("export", "kavarna"), before)

	joining := w.newWebClient().get(strings.TrimSpace(w.run("invite", "jana@example.com")))
	joining.press("", url.Values{"name": {"Čaje"}, "timezone": {""}}).want(http.StatusUnprocessableEntity)
}

func TestATokensFormSentTwiceMakesOneToken(t *testing.T) {
	w := sqliteWorld(t)
	form := w.openConsole(consoleShop).get(consoleBase + "/settings/tokens")
	token := shownToken(t, form.press("Create a token", url.Values{"name": {"Books"}}))
	lacks(t, form.press("Create a token", url.Values{"name": {"Books"}}).want(http.StatusOK, "no second one").body, token)
	equal(t, "tokens", strings.Count(w.apiWith(token).call("GET", "/tokens", "").body, "Books"), 1)
}

func TestInABrowserReloadingMakesNoSecondTokenAndDoesNotShowItAgain(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	b.do(chromedp.Navigate(w.publicURL + consoleBase + "/settings/tokens"))
	b.enter("#f-name", "Books")
	b.sees(".banner.good", "ntf_")
	b.leave(chromedp.Reload())
	equal(t, "one token, and no banner", b.holds(`document.querySelectorAll(".rows .danger").length == 1 && !document.querySelector(".banner")`), true)
}

func TestARuleThatTheFirstReleaseStoredShowsItsValues(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.restoreCommittedStore()
		w.start()
		contains(t, w.apiFor("kavarna").call("GET", "/changes", "").status(http.StatusOK).body, `{"key":"digest","new":"15m"}`)
	})
}
