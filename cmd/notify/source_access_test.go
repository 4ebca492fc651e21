package main

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

func (w *world) storedSource(id string) domain.Source {
	return *w.storedShop("kavarna").Source(id)
}

func TestAnOwnerCanTakeASourcesCredentialsAway(t *testing.T) {
	t.Parallel()
	const secret = "whsec_" + handMadeSecret
	for name, test := range map[string]struct {
		sourceType string
		remove     func(*world)
	}{
		"in the form": {"woocommerce", func(w *world) {
			w.signInTo("kavarna").get(consoleBase+"/sources/woocommerce").want(http.StatusOK, "Remove the saved one").
				press("Save", url.Values{"secret": {secret}, "emptied": {"consumer_key", "consumer_secret"}}).want(http.StatusOK, "Recommended: give Notify access")
		}},
		"by the API": {"stripe", func(w *world) {
			w.shopAPI("kavarna").call("PUT", "/sources/stripe", fmt.Sprintf(`{"type":"stripe","api_key":{},"secret":%q}`, secret)).status(http.StatusOK)
		}},
		"in a file": {"shopify", func(w *world) {
			w.apply(shopWithoutSource + fmt.Sprintf("sources: [{id: shopify, type: shopify, domain: %s, client_secret: {}, secret: %s}]\n",
				w.storedSource("shopify").Settings.Text("domain"), secret))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			system := w.simulate(test.sourceType)
			w.connect(system)
			test.remove(w)
			w.flow(system)
			equal(t, "webhooks left", system.WorkingWebhooks(), 0)
			state := w.storedSource(test.sourceType).State
			equal(t, "what is remembered", string(state.Memory)+state.Retired.Secret.Reveal(), "")
			calls := system.Calls()
			w.advance(domain.Day)
			equal(t, "calls since", system.Calls(), calls)
		})
	}
}

func (w *world) connectWooWithASecret() (site vendors.Simulator, fileWith func(keys string) string) {
	site = w.simulate("woocommerce")
	w.connect(site)
	fileWith = func(keys string) string {
		return w.file(shopWithoutSource + "sources: [{id: woocommerce, type: woocommerce, " + keys + "}]\n")
	}
	w.run("apply", fileWith("site: "+w.storedSource("woocommerce").Settings.Text("site")+", secret: "+handMadeSecret))
	return site, fileWith
}

func TestANewSiteNeedsTheKeyAgainThoughTheSourceHasASecret(t *testing.T) {
	w := sqliteWorld(t)
	site, _ := w.connectWooWithASecret()
	page := w.signInTo("kavarna").get(consoleBase + "/sources/woocommerce")
	refused := page.press("Save", url.Values{"site": {w.storedSource("woocommerce").Settings.Text("site") + "/shop"}})
	contains(t, refused.mistakeAt("consumer_key"), "again")
	w.flow(site)
	equal(t, "webhooks", site.WorkingWebhooks(), 2)
}

func TestAReplacedSecretIsForgottenOnceItHasLapsed(t *testing.T) {
	w := sqliteWorld(t)
	_, fileWith := w.connectWooWithASecret()
	w.run("apply", fileWith("site: "+w.storedSource("woocommerce").Settings.Text("site")+", secret: another"+handMadeSecret))
	equal(t, "retired", w.storedSource("woocommerce").State.Retired.Secret.Reveal(), handMadeSecret)
	w.clock.Advance(domain.SecretOverlap)
	w.advance(0)
	equal(t, "retired a day later", w.storedSource("woocommerce").State.Retired.Secret.Reveal(), "")
}

func TestTestingASourceThatHasJustBeenMendedSaysThatItWorks(t *testing.T) {
	w := sqliteWorld(t)
	site := w.simulate("woocommerce")
	w.connect(site)
	site.SetDown(true)
	w.advance(10 * time.Minute)
	site.SetDown(false)
	site.DisableWebhooks()
	w.signInTo("kavarna").get(consoleBase+"/sources/woocommerce").press("Test the connection", nil).want(http.StatusOK, "is setting them up now")
	w.flow(site)
	equal(t, "webhooks", site.WorkingWebhooks(), 2)
}
