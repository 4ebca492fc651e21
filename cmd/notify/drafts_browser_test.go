package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"notify/domain"
)

const titleField = `[name="message.title"]`

func (b browserTab) stored() string {
	b.t.Helper()
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[string](`JSON.stringify([localStorage, sessionStorage])`)))(b.t)
}

func (b browserTab) signInBy(link string) {
	b.t.Helper()
	b.goTo(strings.TrimSpace(link))
	b.open("main button")
}

func TestInABrowserADraftSurvivesNavigationAndAnEndedSession(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	b.goTo(w.publicURL + consoleBase + "/rules/new-orders")
	b.addRow("clause", 0, "Payment method", "is", "dobirka")
	b.typeIn(titleField, "Half done")
	isKept := func() {
		t.Helper()
		b.sees("#draft-notice", "not saved yet")
		b.shows(titleField, "Half done")
		b.shows("#clause-value-0", "dobirka")
		b.shows("#clause-field-1", "Add a condition…")
		equal(t, "called stale", b.holds(`document.getElementById("draft-notice").innerText.includes("has changed")`), false)
	}

	b.open(`a[href$="/history"]`)
	b.holds(`history.back() === undefined`)
	isKept()
	b.open("button.switch")
	isKept()
	b.leave(chromedp.Reload())
	isKept()

	w.advance(90 * domain.Day)
	b.open("#save")
	b.sees("main", "signed")
	b = newBrowserTab(b.ctx, t) // a link in a mail opens a tab of its own
	b.signInBy(w.run("login", "kavarna"))
	isKept()
	b.open("#save")
	contains(t, w.run("export", "kavarna"), "Half done", `fold("dobirka")`, "enabled: false")
	lacks(t, b.stored(), "Half")
}

func TestInABrowserAStaleDraftAsksBeforeItOverwrites(t *testing.T) {
	w := sqliteWorld(t)
	b, colleague := w.browseConsole(consoleShop), w.signInTo("kavarna")
	for _, form := range []struct{ path, field, button string }{
		{"/rules/new-orders", "message.title", "Save the rule"}, {"/destinations/boss", "name", "Save"}, {"/settings", "name", "Save"},
	} {
		field, theirs := `[name="`+form.field+`"]`, "Theirs"+form.path
		b.goTo(w.publicURL + consoleBase + form.path)
		b.typeIn(field, "Mine")
		colleague.get(consoleBase+form.path).press(form.button, url.Values{form.field: {theirs}}).want(http.StatusOK)
		b.leave(chromedp.Reload())
		b.sees("#draft-notice", "has changed since")
		b.open("main button.primary")
		b.sees("#mistakes", "someone else has changed this")
		contains(t, w.run("export", "kavarna"), theirs)

		b.goTo(w.publicURL + consoleBase + form.path)
		b.sees("#draft-notice", "not saved yet")
		b.open("#draft-notice button")
		b.shows(field, theirs)
	}
	for _, path := range []string{"/destinations/boss", "/settings/tokens"} {
		b.goTo(w.publicURL + consoleBase + path)
		b.typeIn("#f-name", "Mine")
		contains(t, b.stored(), "Mine")
		b.open("main button.primary")
		b.comesTrue(`localStorage.length == 0`)
	}
}

func TestInABrowserADraftHasNoSecretAndReachesNobodyElse(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	w.apply(rivalShop)
	for path, fields := range map[string][]string{
		"/settings/file": {"textarea"}, "/settings/privacy": {`[name="email"]`}, "/sources/eshop": {"#f-private_token"},
		"/new-destination?type=http": {"#f-url", "#f-secret", "#f-headers"},
	} {
		b.goTo(w.publicURL + consoleBase + path)
		for _, field := range fields {
			b.typeIn(field, "CANARY")
		}
	}
	const form = "/new-destination?type=http"
	b.goTo(w.publicURL + consoleBase + form)
	b.typeIn("#f-secret", "CANARY")
	b.typeIn("#f-name", "Warehouse")
	b.leave(chromedp.Reload())
	b.sees("#draft-notice", "Secret addresses and keys are not kept")
	b.shows("#f-name", "Warehouse")
	lacks(t, b.stored(), "CANARY")

	b.signInBy(w.run("login", "rival"))
	b.goTo(w.publicURL + "/shops/rival" + form)
	b.shows("#f-name", "")
	contains(t, b.stored(), "Warehouse")
	b.typeIn("#f-name", "Rival's")

	b.goTo(w.publicURL + "/sign-in")
	b.enter("#f-email", "owner@example.com")
	b.signInBy(w.mailedLink("owner@example.com", 1, "/enter/"))
	b.goTo(w.publicURL + consoleBase + form)
	b.shows("#f-name", "")
	lacks(t, b.stored(), "Warehouse")

	contains(t, b.stored(), "Rival")
	b.open(".account button")
	b.comesTrue(`localStorage.length == 0`)
}
