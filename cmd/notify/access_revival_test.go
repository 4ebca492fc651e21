package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/app"
	"notify/domain"
)

func TestNoDetourOfTheAddonsSourceRevivesItsAdministrators(t *testing.T) {
	// The API is down, so that no check gives the source an install status again.
	withToken := func(w *world, api shopAPI) {
		w.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})
		api.call("PUT", "/sources/eshop", `{"type":"shoptet","private_token":"`+w.shop.PrivateToken()+`"}`).status(http.StatusOK)
	}
	for name, detour := range map[string]func(w *world, api shopAPI){
		"a private token, then removed": func(w *world, api shopAPI) {
			withToken(w, api)
			api.call("DELETE", "/sources/eshop", "").status(http.StatusNoContent)
		},
		"a private token, removed, and added again": func(w *world, api shopAPI) {
			withToken(w, api)
			api.call("DELETE", "/sources/eshop", "").status(http.StatusNoContent)
			api.call("PUT", "/sources/eshop", `{"type":"shoptet","private_token":"another"}`).status(http.StatusCreated)
		},
		"a private token, then another type": func(w *world, api shopAPI) {
			withToken(w, api)
			api.call("PUT", "/sources/eshop", `{"type":"agovena","secret":"`+agovenaSecret+`"}`).status(http.StatusOK)
		},
		"refused, then a private token": func(w *world, api shopAPI) {
			w.shop.Uninstall(shoptetsim.Silently)
			w.pass(time.Hour, 10*time.Minute)
			withToken(w, api)
		},
		"removed by a version that ended nothing": func(w *world, _ shopAPI) {
			must(0, app.Update(w.ctx, w.server.store, w.addonID(), domain.Actor{}, func(_ app.View, change *app.Change) error {
				change.EditShop().Sources = nil
				return nil
			}))(w.t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.start()
			id := w.subscribeByAddon()
			administrator, operators := w.newWebClient(), w.shopAPI(id)
			administrator.get(w.shop.SettingsURL()).press("", nil)
			unused, token := w.newWebClient().get(w.shop.SettingsURL()), administrator.makeToken(id, "made")
			open := func() []bool {
				w.settle()
				return []bool{administrator.signedIn(id), w.tokenOpens(id, token)}
			}
			equal(t, "at first", open(), []bool{true, true})
			detour(w, operators)
			equal(t, "after the detour", open(), []bool{false, false})

			w.shop.Fix()
			w.subscribeByAddon()
			equal(t, "after installing again", open(), []bool{false, false})
			unused.press("", nil).want(http.StatusForbidden)
			operators.call("GET", "", "").status(http.StatusOK)
		})
	}
}

func TestALinkFromBeforeARemovalDoesNotLeadBackInThroughAnotherShop(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.startSeveralShops()
		c, partner := w.newWebClient(), w.signInTo("second")
		for range 2 {
			c.askForLink("owner@example.com")
		}
		old := w.mailedLink("owner@example.com", 2, "/enter/")
		earlier := w.newWebClient()
		earlier.get(w.mailedLink("owner@example.com", 1, "/enter/")).press("Kavárna", nil)
		tokens := []string{earlier.makeToken("kavarna", "kept"), earlier.makeToken("second", "ended")}

		w.advance(time.Minute)
		partner.post("/shops/second/settings/colleagues/remove", url.Values{"email": {"owner@example.com"}}).want(http.StatusOK)
		partner.post("/shops/second/settings/colleagues", url.Values{"email": {"Owner@Example.com"}}).want(http.StatusOK)
		w.advance(time.Minute)
		lacks(t, c.get(old).press("", nil).want(http.StatusOK, "Kavárna U Mostu").body, "Pražírna")
		equal(t, "open to the old link", c.openShops("kavarna", "second"), []string{"kavarna"})
		equal(t, "open to the old session", earlier.openShops("kavarna", "second"), []string{"kavarna"})
		equal(t, "her tokens", []bool{w.tokenOpens("kavarna", tokens[0]), w.tokenOpens("second", tokens[1])}, []bool{true, false})

		// Another removal tidies the record of earlier ones, which has to outlast her sign-in.
		w.advance(30*domain.Day - 30*time.Second)
		w.run("apply", "--overwrite", w.file(strings.Replace(secondShop, ", partner@example.com", "", 1)))
		equal(t, "open on the sign-in's last day", c.openShops("kavarna", "second"), []string{"kavarna"})
	})
}
