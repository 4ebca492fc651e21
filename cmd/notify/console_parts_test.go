package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"notify/adapters/sandbox/inbox"
)

func TestTheSameAddressIsNotAddedTwiceUnnoticed(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales"))
	const said = "already leads to the same place"

	for typeName, fields := range map[string]url.Values{
		"slack":   {"url": {w.inbox.SlackURL("sales") + "/"}},
		"discord": {"url": {w.inbox.DiscordURL("spare") + "?wait=true"}},
		"http":    {"url": {w.inbox.HTTPURL("erp")}, "secret": {erpSecret + "2"}},
		"email":   {"to": {"Petr@example.com, anna@example.com"}},
	} {
		fields.Set("type", typeName)
		owner.post(consoleBase+"/new-destination", fields).want(http.StatusUnprocessableEntity, said)
	}
	equal(t, "destinations", strings.Count(w.run("export", "kavarna"), "type: slack"), 1)

	form := owner.get(consoleBase + "/new-destination?type=slack")
	form.press("Save", url.Values{"url": {w.inbox.SlackURL("sales")}}).press("Save", url.Values{"confirmed": {"true"}}).want(http.StatusOK, "was delivered")
	owner.get(consoleBase+"/destinations/slack").press("Save", url.Values{"quiet_from": {"22:00"}, "quiet_until": {"06:00"}}).want(http.StatusOK, "Saved.")
	owner.post(consoleBase+"/new-destination", url.Values{"type": {"discord"}, "url": {w.inbox.DiscordURL("spare") + "?thread_id=7"}}).want(http.StatusOK)
	w.apiFor("kavarna").call("POST", "/destinations", `{"id":"third","type":"slack","url":"`+w.inbox.SlackURL("sales")+`"}`).status(http.StatusCreated, said)
	twice := w.try("apply", "--overwrite", w.file(strings.Replace(movingShop, "rules:", `  - {id: again, type: slack, url: "${SLACK_sales}"}`, 1)))
	equal(t, "a file's exit status", twice.status, 0)
	contains(t, twice.stderr, said)
}

func TestDroppingARecipientWhoseMessagesWaitIsAskedAbout(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(strings.Replace(movingShop, "petr@example.com]", "petr@example.com], quiet_hours: 08:00-20:00", 1) + ordersTo("team"))
	w.sellInTurn(1, 2)

	asked := owner.get(consoleBase+"/destinations/team").press("Save", url.Values{"to": {"anna@example.com"}})

	asked.want(http.StatusUnprocessableEntity, "no longer go to petr@example.com", "2 messages to them have not arrived")
	asked.press("Save", url.Values{"confirmed": {"true"}}).want(http.StatusOK, "Saved.")
	lacks(t, w.run("export", "kavarna"), "petr@")
}

func TestATestReachesEveryMailboxAndNamesThoseThatRefuse(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(strings.Replace(movingShop, "petr@example.com", "petr@example.com, eva@example.com", 1) + ordersTo("team"))
	w.inbox.Revoke("anna@example.com")

	page := owner.post(consoleBase+"/destinations/team/test", nil)

	page.want(http.StatusOK, "delivered to 2 of 3 recipients", "not delivered to anna@example.com.")
	lacks(t, page.text(), "The test message was delivered.")
	lacks(t, page.url.String(), "anna")
	equal(t, "mails that arrived", len(w.received("petr@example.com"))+len(w.received("eva@example.com")), 2)
	w.apiFor("kavarna").call("POST", "/destinations/team/test", "").status(http.StatusOK,
		`{"email":"anna@example.com","delivered":false,"trouble":{"fault":"recipient_refused"`, `{"email":"eva@example.com","delivered":true}`)
}

func TestATestPausesARevokedDestinationAndEndsAPauseOrAnOutage(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales"))
	test := func(said string) {
		owner.post(consoleBase+"/destinations/sales/test", nil).want(http.StatusOK, said)
		w.drain()
	}
	w.inbox.Revoke("sales")
	test("was not delivered")
	equal(t, "pauses", len(w.entries("destination.paused")), 1)
	w.inbox.Fix("sales")
	w.sellInTurn(1, 1)
	equal(t, "while it is paused", len(w.ordersAt("sales")), 0)
	test("was delivered")
	equal(t, "after the pause", w.ordersAt("sales"), []string{"1"})

	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusServiceUnavailable})
	w.advance(5 * time.Second)
	w.sellInTurn(2, 4)
	w.advance(5 * time.Second)
	w.inbox.Fix("sales")
	test("was delivered")
	equal(t, "after the outage", w.ordersAt("sales"), []string{"1", "2", "3", "4"})
}

func TestASourcesFormThatIsSentTwiceMakesOneSource(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole("shop: kavarna\nlanguage: en\n")
	form, secret := owner.get(consoleBase+"/new-source?type=agovena"), url.Values{"secret": {agovenaSecret}}

	form.press("Connect", secret).want(http.StatusOK, "/webhooks/kavarna/agovena", "Continue setting up")
	form.c.post(form.url.String(), url.Values{"type": {"agovena"}, "id": {"agovena"}, "secret": {agovenaSecret}}).want(http.StatusOK, "saved already")

	equal(t, "sources", strings.Count(w.run("export", "kavarna"), "type: agovena"), 1)
}

func TestInABrowserASourceKeepsItsAddressAndADestinationHandsOver(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(movingShop + ordersTo("sales"))
	b.do(chromedp.EmulateViewport(375, 720))
	fits := func() {
		t.Helper()
		equal(t, "the page fits a phone", b.holds(`document.documentElement.scrollWidth <= 375`), true)
	}
	address := w.publicURL + "/webhooks/kavarna/stripe"
	b.do(chromedp.Navigate(w.publicURL + consoleBase + "/sources"))
	b.open(`a[href$="type=stripe"]`)
	b.enter("#f-secret", "whsec_0123456789abcdefghijklmnopqrstuv")
	b.sees(".banner.good", "The source is saved")
	b.sees(".copy", address)
	fits()
	b.holds(`history.back() ?? true`) // a page from the browser's cache fires no load event to wait for
	must(0, b.waitUntil(`!location.search.includes("done=")`))(t)
	b.sees(".copy", address)
	equal(t, "Back offers another address", b.holds(`document.body.innerText.includes("stripe-2")`), false)

	w.inbox.Revoke("sales")
	w.sellInTurn(1, 2)
	b.do(chromedp.Navigate(w.publicURL + consoleBase + "/destinations/sales"))
	fits()
	b.open(`main a[href$="/move"]`)
	b.sees("form .chips", "Held: 2")
	fits()
	b.open(`main a[href$="/remove"]`)
	b.sees("#consequences", "2 messages that are held")
	fits()
	b.do(chromedp.Click(chromedp.CSS(`input[value="spare"]`)))
	b.open("button.destroy")
	b.sees("main", "2 messages were moved")
	fits()
	w.drain()
	equal(t, "orders", w.ordersAt("spare"), []string{"1", "2"})
}
