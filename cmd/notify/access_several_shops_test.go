package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"notify/domain"
)

const secondShop = "shop: second\nname: Pražírna\nowners: [owner@example.com, partner@example.com]\n"

// startSeveralShops gives owner@example.com two of three shops.
func (w *world) startSeveralShops() {
	w.start()
	w.apply(consoleShop)
	w.apply(rivalShop)
	w.apply(secondShop)
}

func (c *webClient) openShops(ids ...string) (open []string) {
	for _, id := range ids {
		if c.signedIn(id) {
			open = append(open, id)
		}
	}
	return open
}

func TestOneSignInOpensAllOfAnOwnersShopsAndSigningOutClosesAll(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.startSeveralShops()
		c := w.newWebClient()
		c.askForLink("owner@example.com")
		link := w.mailedLink("owner@example.com", 1, "/enter/")
		c.post(link, url.Values{"shop": {"rival"}}).want(http.StatusForbidden)
		second := c.get(link).want(http.StatusOK, "Kavárna U Mostu").press("Pražírna", nil).want(http.StatusOK, "Welcome")
		lacks(t, w.run("log", "--shop", "kavarna"), "signed in")
		second.follow(consoleBase).want(http.StatusOK, "Overview", "owner@example.com")
		w.apply("shop: later\nowners: [owner@example.com]\n")
		equal(t, "open", c.openShops("kavarna", "second", "rival", "later"), []string{"kavarna", "second", "later"})
		equal(t, "sign-ins in the log", strings.Count(w.run("log", "--shop", "kavarna"), "signed in"), 1)

		c.get(strings.TrimSpace(w.run("login", "rival"))).press("", nil)
		c.get("/").want(http.StatusOK, "Choose a shop", "Pražírna", "Kavárna U Mostu", "rival")
		site := must(url.Parse(w.publicURL))(t)
		cookies := c.client.Jar.Cookies(site)
		c.get(consoleBase).press("Sign out", nil).want(http.StatusOK, "You are signed out")
		equal(t, "cookies left", len(c.client.Jar.Cookies(site)), 0)
		c.client.Jar.SetCookies(site, cookies)
		equal(t, "open to a copy of the cookies", len(c.openShops("kavarna", "second", "rival", "later")), 0)
	})
}

func TestLosingOneShopLeavesTheOthersAndBeingAddedAgainRevivesNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.startSeveralShops()
		c := w.newWebClient()
		c.askForLink("owner@example.com")
		stale := c.get(w.mailedLink("owner@example.com", 1, "/enter/")).press("Pražírna", nil)
		c.askForLink("owner@example.com")
		unused := w.mailedLink("owner@example.com", 2, "/enter/")

		w.apply(strings.Replace(secondShop, "owner@example.com, ", "", 1))
		equal(t, "open after the removal", c.openShops("kavarna", "second"), []string{"kavarna"})
		w.apply(secondShop)
		equal(t, "open after the return", c.openShops("kavarna", "second"), []string{"kavarna"})
		w.newWebClient().post(unused, url.Values{"shop": {"second"}}).want(http.StatusForbidden)
		stale.press("Sign out", nil).want(http.StatusOK, "You are signed out")
		equal(t, "signed in after signing out from the lost shop's page", c.signedIn("kavarna"), false)

		w.advance(time.Minute)
		c = w.newWebClient()
		c.askForLink("owner@example.com")
		c.get(w.mailedLink("owner@example.com", 3, "/enter/")).press("Kavárna", nil)
		w.advance(29 * domain.Day)
		equal(t, "open after signing in anew", c.openShops("kavarna", "second"), []string{"kavarna", "second"})
		w.advance(domain.Day)
		equal(t, "open a month after that sign-in", len(c.openShops("kavarna", "second")), 0)
	})
}

func TestALinkForOneShopOpensNoOther(t *testing.T) {
	w := sqliteWorld(t)
	w.startSeveralShops()
	equal(t, "open to the operator's link", w.signInTo("second").openShops("kavarna", "second"), []string{"second"})

	w.signInTo("rival").post("/shops/rival/settings/colleagues", url.Values{"email": {"owner@example.com"}}).want(http.StatusOK)
	invited := w.newWebClient()
	lacks(t, invited.get(w.mailedLink("owner@example.com", 1, "/enter/")).press("", nil).body, "Pražírna")
	equal(t, "open to an invitation", invited.openShops("kavarna", "second", "rival"), []string{"rival"})
}

func TestADeepLinkOpensAfterSigningInOnAnyDeviceAndNeverLeavesTheShop(t *testing.T) {
	w := sqliteWorld(t)
	w.startSeveralShops()
	mails := 0
	signInFrom := func(form webPage, fields url.Values) string {
		w.advance(time.Hour)
		fields.Set("email", "owner@example.com")
		form.press("", fields).want(http.StatusOK, "Check your email")
		mails++
		landed := w.newWebClient().get(w.mailedLink("owner@example.com", mails, "/enter/")).press("", nil).want(http.StatusOK)
		return strings.TrimPrefix(landed.url.String(), w.publicURL)
	}
	const page = "/shops/second/activity?q=%C4%8D.+1001&status=failed"
	form := w.newWebClient().get(page).want(http.StatusOK, "Sign in")
	equal(t, "the page", signInFrom(form.press("", url.Values{"email": {"typo"}}), url.Values{}), page)

	for _, elsewhere := range []string{
		"//127.0.0.1:1/shops/second", "http://127.0.0.1:1/shops/second", `/shops/second/..\..\sign-up`, "/shops/second/../../sign-up",
		"/shops/second/%2e%2e/rival", "/shops/rival/settings", "/shops/", "/shops/second\r\nX: y",
	} {
		equal(t, "the page for "+elsewhere, signInFrom(form, url.Values{"next": {elsewhere}}), consoleBase)
		landed := w.newWebClient().post(strings.TrimSpace(w.run("login", "kavarna")), url.Values{"next": {elsewhere}})
		contains(t, landed.url.String(), w.publicURL+consoleBase)
	}
}

func TestAnAddonShopsDeepLinkOpensByMailOrThroughShoptet(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	shopID := w.subscribeByAddon()
	contact := must(w.server.use.console.Log.Shop(w.ctx, shopID))(t).Owners[0]
	w.apply("shop: second\nowners: [" + contact + "]\n")
	page := "/shops/" + shopID + "/activity?q=7"

	administrator := w.newWebClient()
	administrator.get(page).want(http.StatusOK, "On Shoptet?")
	equal(t, "the page through Shoptet", administrator.get(w.shop.SettingsURL()).press("Otevřít službu Notify", nil).url.RequestURI(), page)
	equal(t, "open to the administrator", administrator.openShops(shopID, "second"), []string{shopID})

	owner, before := w.newWebClient(), len(w.received(contact))
	owner.get(page).press("", url.Values{"email": {contact}})
	equal(t, "the page by mail", owner.get(w.mailedLink(contact, before+1, "/enter/")).press("", nil).url.RequestURI(), page)
}

func TestInABrowserAnOwnerFollowsADeepLinkSwitchesShopAndSignsOut(t *testing.T) {
	w := sqliteWorld(t)
	b := w.openBrowser()
	w.startSeveralShops()
	b.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(w.publicURL+"/shops/second/settings/tokens?lang=en"))
	b.enter("#f-email", "owner@example.com")
	b.sees("h1", "Check your email")
	b.leave(chromedp.Reload())
	b.do(chromedp.Navigate(w.mailedLink("owner@example.com", 1, "/enter/")))
	b.open("main button")
	b.sees(".tabs [aria-current]", "API")
	b.sees(".shops summary", "Pražírna")

	b.do(chromedp.Click(chromedp.CSS(".shops summary")))
	b.open(`.menu a[href$="kavarna"]`)
	b.sees(".shops summary", "Kavárna U Mostu")
	b.open(".account button")
	b.do(chromedp.Navigate(w.publicURL + "/shops/second"))
	b.sees("h1", "Sign in")
	equal(t, "mails, after a reload", len(w.received("owner@example.com")), 1)
}
