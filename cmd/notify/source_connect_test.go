package main

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"notify/adapters/sandbox/woosim"
)

const (
	shopWithoutSource = "shop: kavarna\nlanguage: en\nowners: [owner@example.com]\n" + newOrdersToSlack
	handMadeSecret    = "madebyhand0123456789"
)

func (w *world) wooSite() *woosim.Server {
	site, _ := w.simulate("woocommerce").(*woosim.Server)
	return site
}

func TestInABrowserWooCommerceConnectsInOneClick(t *testing.T) {
	w := sqliteWorld(t)
	site := w.wooSite()
	b := w.browseConsole(shopWithoutSource)
	b.do(chromedp.Navigate(w.publicURL + consoleBase + "/new-source?type=woocommerce"))
	b.enter("#f-site", site.URL())
	b.open("#deny")
	b.sees(".banner.warn", "nothing was changed")
	lacks(t, w.run("export", "kavarna"), "woocommerce")

	b.holds(`(document.querySelector("#f-site").value = "") === ""`)
	b.typeIn("#f-site", site.URL())
	b.open(`button[name="authorize"]`)
	b.open("#approve")
	b.sees(".banner.good", "saved")
	w.flow(site)
	number := site.Sell()
	w.flow(site)
	contains(t, only(t, w.news("sales")).Text, number)
	equal(t, "recovered", len(w.entries("webhook.recovered")), 0)
}

// askWoo goes as far as the shop's own page, and returns what that would post with a key.
func askWoo(page webPage, site *woosim.Server) (callback func(key, secret string) int) {
	asked := page.press("Approve in", url.Values{"site": {site.URL()}}).want(http.StatusOK, "would like to connect").url.Query()
	return func(key, secret string) int {
		body := fmt.Sprintf(`{"key_id":1,"user_id":%q,"consumer_key":%q,"consumer_secret":%q,"key_permissions":"read_write"}`, asked.Get("user_id"), key, secret)
		return must(post(page.c.w.ctx, asked.Get("callback_url"), nil, []byte(body)))(page.c.w.t).Status
	}
}

func TestAnUnsignedCallbackCountsOnlyWithItsTokenAndAKeyThatWorks(t *testing.T) {
	w := sqliteWorld(t)
	site := w.wooSite()
	c := w.openConsole(shopWithoutSource)
	form := c.get(consoleBase + "/new-source?type=woocommerce")
	refused := func(what string, status int) {
		t.Helper()
		equal(t, what, status, http.StatusForbidden)
		lacks(t, w.run("export", "kavarna"), "woocommerce")
	}

	guessed := fmt.Sprintf(`{"user_id":"1","consumer_key":%q,"consumer_secret":%q,"key_permissions":"read_write"}`, woosim.ConsumerKey, woosim.ConsumerSecret)
	refused("a guessed token", w.post("/webhooks/kavarna/woocommerce/grant", nil, []byte(guessed)).Status)

	late := askWoo(form, site)
	w.advance(time.Hour)
	refused("an old token", late(woosim.ConsumerKey, woosim.ConsumerSecret))

	orphaned := askWoo(form, site)
	c.post("/sign-out", nil)
	refused("the token of an ended session", orphaned(woosim.ConsumerKey, woosim.ConsumerSecret))

	callback := askWoo(w.signInTo("kavarna").get(form.url.String()), site)
	refused("a key that the site does not know", callback(woosim.ConsumerKey, "cs_"+woosim.ConsumerKey[3:]))
	equal(t, "the real callback", callback(woosim.ConsumerKey, woosim.ConsumerSecret), http.StatusOK)
	equal(t, "the token again", callback(site.AddKey(woosim.Administrator, "read_write")), http.StatusForbidden)
	contains(t, w.run("export", "kavarna"), site.URL())
	lacks(t, w.output.String()+w.run("log", "--json")+w.run("export", "kavarna"), woosim.ConsumerKey, woosim.ConsumerSecret)
}

func TestASourceWithOnlyASecretIsOfferedAccessAndThenGetsWhatItMissedLately(t *testing.T) {
	w := sqliteWorld(t)
	site := w.wooSite()
	w.start()
	w.apply(shopWithoutSource + "sources: [{id: web, type: woocommerce, secret: " + handMadeSecret + "}]\n")
	for _, topic := range []string{"order.created", "order.updated"} {
		site.AddWebhook(woosim.Webhook{Topic: topic, URL: w.publicURL + "/webhooks/kavarna/web", Secret: handMadeSecret})
	}
	miss := func(then time.Duration) string {
		number := site.Sell()
		site.LoseDeliveries()
		w.advance(then)
		return number
	}
	miss(10 * 24 * time.Hour)
	heard := site.Sell()
	w.flow(site)
	missed := miss(24 * time.Hour)
	equal(t, "calls without access", site.Calls(), 0)

	page := w.signInTo("kavarna").get(consoleBase+"/sources/web").want(http.StatusOK, "Recommended: give Notify access")
	equal(t, "the callback", askWoo(page, site)(woosim.ConsumerKey, woosim.ConsumerSecret), http.StatusOK)
	w.flow(site)
	next := site.Sell()
	w.flow(site)
	announced := mapped(withoutNotices(w.deliveries()), func(delivery listedDelivery) string { return delivery.Subject })
	equal(t, "announced", slices.Sorted(slices.Values(announced)), []string{heard, missed, next})
	equal(t, "webhooks", site.WorkingWebhooks(), 2)
}

func TestAListSaysSinceWhenItIsCompleteAfterASourceIsGivenAccess(t *testing.T) {
	w := sqliteWorld(t)
	site := w.wooSite()
	const head = `shop: kavarna
language: en
timezone: UTC
destinations: [{id: office, type: email, to: [office@example.com]}]
rules: [{id: unpaid, template: unpaid-list, at: "08:00", to: [office]}]
`
	site.Sell() // further back than a source that is given access is read
	w.clock.Advance(10 * 24 * time.Hour)
	w.start()
	w.apply(head + "sources: [{id: web, type: woocommerce, secret: " + handMadeSecret + "}]")
	site.Sell()
	w.advance(time.Hour)
	w.apply(head + "sources: [" + site.Source("web") + "]")
	w.flow(site)
	w.advance(22 * time.Hour)
	w.flow(site)
	contains(t, only(t, w.news("office@example.com")).Text, "Unpaid orders: 1", "complete only since 17 Mar 2026")
}
