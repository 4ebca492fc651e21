package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

const namedShop = `
shop: kavarna
name: Kavárna U Mostu
language: en
owners: [owner@example.com]
sources:
  - {id: src-1, name: Český e-shop, type: shoptet, private_token: "${SHOPTET_TOKEN}"}
destinations:
  - {id: dst-1, name: "=Sklad <b>*1*</b>", type: slack, url: "${SLACK_CANARY_sales}"}
  - {id: dst-2, name: Kancelář, type: slack, url: "${SLACK_CANARY_office}"}
rules:
  - {id: rul-1, name: "  Vše nové  ", events: [order.created], when: "any(order.items, .quantity >= 1)", to: [dst-1, dst-2]}
  - {id: rul-2, template: unpaid-order, params: {after: 168h}, to: [dst-2]}
  - {id: rul-3, template: big-order, params: {threshold: 900000}, to: [dst-2]}
`

func TestOwnersSeeNamesAndWordsAlsoOfWhatWasRemoved(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(namedShop)
	order := w.shop.Place(w.shop.SampleOrder())
	w.drain()
	owner.get(consoleBase+"/destinations/dst-1").press("Send a test", nil).want(http.StatusOK, "=Sklad <b>*1*</b>")
	contains(t, owner.get(consoleBase+"/activity.csv").body, "Vše nové,'=Sklad <b>*1*</b>")

	read := func(path string, texts ...string) {
		t.Helper()
		page := owner.get(consoleBase+path).want(http.StatusOK, texts...)
		lacks(t, page.text(), "src-1", "dst-", "rul-", "any(", "168h", "params.", "order.total")
		lacks(t, page.body, "<b>*1*")
	}
	read("/rules", "Vše nové", "quantity is at least 1", "7 days", "Kancelář")
	read("/rules/rul-2/history", "7 days", "Kancelář")
	read("/sources", "Český e-shop")
	read("/destinations/dst-1/remove", "=Sklad", "“Vše nové”")

	owner.get(consoleBase+"/destinations/dst-1/remove").press("Yes", url.Values{"to": {""}}).want(http.StatusOK)
	owner.get(consoleBase+"/rules/rul-1/remove").press("Yes", nil).want(http.StatusOK)
	read("/activity?destination=dst-1", "=Sklad")
	read("/story?of="+order.Code, "from “Český e-shop”", "Delivered to “=Sklad", "Vše nové", "Total is at least 900000")
	read("/rules/rul-1/history", "History: Vše nové", "quantity is at least 1")
	read("/settings/changes", "Removed the rule “Vše nové”", "Removed the destination “=Sklad")
	w.apiFor("kavarna").call("GET", "/deliveries?destination=dst-2", "").status(http.StatusOK, `"destination":"dst-2"`, `"destination_name":"Kancelář"`)
}

func TestANoticeNamesItsPartAndRenamingChangesNothingElse(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(namedShop)
	w.inbox.Revoke(consoleSales)
	unpaid := w.shop.SampleOrder()
	w.shop.Place(unpaid)
	w.drain()
	w.pass(time.Minute, 20*time.Second)
	contains(t, strings.Join(titles(w.notices("CANARY_office")), "\n"), "Sending to “=Sklad <b>*1*</b>” is paused")

	calls, logged := w.shop.Stats(), len(w.entries())
	w.apply(strings.NewReplacer("Český e-shop", "Obchod", "=Sklad", "Depo", "id: rul-2,", "id: rul-2, name: Dlužníci,").Replace(namedShop))
	w.drain()
	equal(t, "calls of the shop's API", w.shop.Stats(), calls)
	equal(t, "entries: the shop's change and the rule's", len(w.entries())-logged, 2)
	owner.get(consoleBase).want(http.StatusOK, "Sending to “Depo <b>*1*</b>” is paused", "“Dlužníci” looks at it")
}

func TestADestinationsIDIsMadeOnceFromAnyName(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	add := func(name, hook string) webPage {
		return owner.get(consoleBase+"/new-destination?type=slack").press("Save", url.Values{"name": {name}, "url": {w.inbox.SlackURL(hook)}})
	}
	equal(t, "without a Latin letter", add("Склад", "a").want(http.StatusOK, "Склад").url.Path, consoleBase+"/destinations/slack")
	taken := add("Sales", "b").want(http.StatusOK)
	equal(t, "a taken id", taken.url.Path, consoleBase+"/destinations/sales-2")
	equal(t, "renamed", taken.press("Save", url.Values{"name": {"Prodej"}}).want(http.StatusOK, "Prodej").url.Path, taken.url.Path)
	contains(t, add(strings.Repeat("ž", 81), "c").mistakeAt("name"), "at most 80")
	contains(t, add("a\u202eb", "c").mistakeAt("name"), "control characters")
}

func TestRestoringKeepsTheSwitchAndGetsByWithoutRemovedDestinations(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(namedShop)
	api := w.apiFor("kavarna")
	api.call("PUT", "/rules/rul-1", `{"name":"Jiné","events":["order.paid"],"to":["dst-1"],"enabled":false}`).status(http.StatusOK)
	api.call("PUT", "/rules/rul-1", `{"name":"Jiné","events":["order.paid"],"to":["dst-2"],"enabled":false}`).status(http.StatusOK)
	owner.get(consoleBase+"/destinations/dst-1/remove").press("Yes", nil).want(http.StatusOK)

	api.call("POST", "/rules/rul-1/versions/1/restore", "").
		status(http.StatusOK, `"name":"Jiné"`, `"enabled":false`, "order.created", `"to":["dst-2"]`, "removed: dst-1")
	owner.post(consoleBase+"/rules/rul-1/switch", url.Values{"on": {"true"}}).want(http.StatusOK)
	owner.get(consoleBase+"/rules/rul-1/history").want(http.StatusOK, "it sends to the rule's latest: Kancelář")
	owner.post(consoleBase+"/rules/rul-1/restore", url.Values{"version": {"2"}}).want(http.StatusOK, "is restored", "sends where it did last")
	lacks(t, w.run("export", "kavarna"), "enabled: false")
}

func TestTheGalleryIsGroupedAndMarksWhatIsUsedOrCannotBeServed(t *testing.T) {
	w := sqliteWorld(t)
	page := w.openConsole(namedShop).get(consoleBase+"/rules").want(http.StatusOK, "Summaries and lists", "Your sources do not report this")
	equal(t, "marked as in use", strings.Count(page.text(), "In use"), 2)
	equal(t, "tiles", strings.Count(page.body, "new-rule?template="), strings.Count(w.run("templates", "--json"), "\n"))
	contains(t, w.run("templates", "--language", "cs"), "Objednávky\n  new-order")
}

func TestARemovedRuleWhoseDestinationsAreGoneComesBackOff(t *testing.T) {
	w := sqliteWorld(t)
	w.openConsole(namedShop).get(consoleBase+"/destinations/dst-2/remove").press("Yes", url.Values{"to": {"-rules"}}).want(http.StatusOK)
	w.apiFor("kavarna").call("POST", "/rules/rul-3/versions/1/restore", "").status(http.StatusCreated, `"enabled":false`, "it is off until you choose")
}

func TestAnAddOnsSourceIsRenamedAndStaysConnected(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	before := w.addonState(id)
	w.signInTo(id).get("/shops/"+id+"/sources/eshop?lang=en").press("Save", url.Values{"name": {"Hlavní obchod"}}).want(http.StatusOK, "Hlavní obchod")
	equal(t, "its state", w.addonState(id), before)
}

func TestErasingABuyerForgetsARemovedPartThatWasNamedAfterThem(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(strings.Replace(namedShop, "Vše nové", "Pro jana@example.com", 1))
	owner.get(consoleBase+"/rules/rul-1/remove").press("Yes", nil).want(http.StatusOK)
	owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "jana@example.com")
	w.run("erase", "--shop", "kavarna", "--customer", "jana@example.com")
	lacks(t, owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "rul-1").text(), "jana@example.com")
}
