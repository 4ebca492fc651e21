package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"notify/domain"
)

var shopWithEva = strings.Replace(consoleShop, "[owner@example.com]", "[owner@example.com, eva@example.com]", 1)

// signInEva starts a shop with an order of 40 days ago, in which Eva has made a token.
func (w *world) signInEva() *webClient {
	w.start()
	w.apply(shopWithEva)
	w.sell(1)
	w.drain()
	w.advance(40 * domain.Day)
	eva := w.newWebClient()
	eva.askForLink("eva@example.com")
	eva.get(w.mailedLink("eva@example.com", 1, "/enter/")).press("", nil)
	eva.get(consoleBase+"/settings/tokens").press("Create a token", url.Values{"name": {"Books"}})
	return eva
}

func TestAnImportFirstSaysWhoLosesAccessAndWhatIsErased(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		eva := w.signInEva()
		before := w.run("export", "kavarna")
		file := strings.Replace(before, ", eva@example.com", "", 1) + "retention: 30d\n"
		said := []string{"“eva@example.com” will be signed out", "stop working: Books", "erased for good. Webhook bodies: 1"}

		plan := eva.post(consoleBase+"/settings/file", url.Values{"text": {file}}).want(http.StatusOK, said...)
		plan.want(http.StatusOK, "You yourself will lose access", "Retention not set → 30 days")
		contains(t, w.apiFor("kavarna").call("PUT", "/file?dry_run=true", file).status(http.StatusOK).body, said...)
		equal(t, "the shop after the previews", w.run("export", "kavarna"), before)

		eva.post(consoleBase+"/settings/colleagues", url.Values{"email": {"petr@example.com"}})
		again := plan.press("Make the changes", nil).want(http.StatusConflict, "changed the shop meanwhile", "“petr@example.com” will be signed out")
		again.press("Make the changes", nil).want(http.StatusOK, "now matches the file")
		equal(t, "Eva is signed in", eva.signedIn("kavarna"), false)
	})
}

func TestAShorterRetentionPeriodIsSavedOnlyWhenConfirmed(t *testing.T) {
	w := sqliteWorld(t)
	eva := w.signInEva()
	save := func(period string) webPage {
		return eva.get(consoleBase+"/settings").press("Save", url.Values{"retention": {period}, "name": {"U Mostu"}})
	}
	asked := save("720h").want(http.StatusOK, "Webhook bodies: 1")
	w.drain()
	contains(t, w.readablePayloads(), "ORD-1")
	lacks(t, w.run("export", "kavarna"), "retention")

	asked.press("Yes, shorten", nil).want(http.StatusOK, "Saved.")
	w.drain()
	lacks(t, w.readablePayloads(), "ORD-1")
	contains(t, w.run("export", "kavarna"), "name: U Mostu", "retention: 30d")
	save("2160h").want(http.StatusOK, "Saved.")
	save("1h").want(http.StatusUnprocessableEntity)
}

func TestInABrowserAColleagueIsRemovedAfterSeeingWhatEnds(t *testing.T) {
	w := sqliteWorld(t)
	b := w.openBrowser()
	eva := w.signInEva()
	b.do(chromedp.Navigate(strings.TrimSpace(w.run("login", "kavarna"))))
	b.open("main button")
	b.do(chromedp.Navigate(w.publicURL + consoleBase + "/settings/colleagues"))
	b.open(`a[href*="remove?email=eva"]`)
	b.sees("#consequences", "stop working: Books")
	equal(t, "Eva is signed in before the confirmation", eva.signedIn("kavarna"), true)
	b.open("button.destroy")
	b.sees(".banner.good", "signed out")
	equal(t, "Eva is signed in", eva.signedIn("kavarna"), false)
}
