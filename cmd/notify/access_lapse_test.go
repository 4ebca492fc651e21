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

func TestUninstallingEndsAnAdministratorsSessionThoughTheShopHasAnotherSource(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	w.run("apply", "--overwrite", w.file("shop: "+id+"\nlanguage: en\nsources: [{id: eshop, type: shoptet}, {id: billing, type: agovena, secret: "+agovenaSecret+"}]\n"))
	administrator, latecomer := w.newWebClient(), w.newWebClient()
	administrator.get(w.shop.SettingsURL()).press("", nil)
	unused := latecomer.get(w.shop.SettingsURL()).want(http.StatusOK)
	equal(t, "signed in", administrator.signedIn(id), true)

	w.shop.Uninstall()
	w.settle()
	equal(t, "signed in after uninstalling", administrator.signedIn(id), false)
	unused.press("", nil).want(http.StatusForbidden)
}

func (c *webClient) makeToken(shop, name string) string {
	c.w.t.Helper()
	return shownToken(c.w.t, c.post("/shops/"+shop+"/settings/tokens", url.Values{"name": {name}}))
}

func (w *world) tokenOpens(shop, token string) bool {
	w.t.Helper()
	return w.apiWith(token).get("/api/v1/shops/"+shop).status == http.StatusOK
}

func (w *world) tokenNames(shop string) []string {
	w.t.Helper()
	listed := jsonLines[struct{ Name string }](w.t, w.run("token", "list", "--shop", shop, "--json"))
	return mapped(listed, func(token struct{ Name string }) string { return token.Name })
}

func TestWhatAnInstallationLetInEndsWithItForGoodAndOwnersStay(t *testing.T) {
	for name, end := range map[string]func(w *world, id string){
		"uninstall heard":    func(w *world, _ string) { w.shop.Uninstall() },
		"uninstall inferred": func(w *world, _ string) { w.shop.Uninstall(shoptetsim.Silently); w.pass(32*domain.Day, domain.Day) },
		"uninstall missed":   func(w *world, _ string) { w.shop.Uninstall(shoptetsim.Silently); w.subscribeByAddon() },
		"source removed": func(w *world, id string) {
			w.signInTo(id).post("/shops/"+id+"/sources/eshop/remove", nil).want(http.StatusOK)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				w.start()
				id := w.subscribeByAddon()
				administrator, owner := w.newWebClient(), w.newWebClient()
				administrator.get(w.shop.SettingsURL()).press("", nil)
				unused := w.newWebClient().get(w.shop.SettingsURL())
				made := administrator.makeToken(id, "administrator's")
				derived := shownToken(t, w.apiWith(made).send("POST", "/api/v1/shops/"+id+"/tokens", "application/json", strings.NewReader(`{"name":"derived"}`)))

				// The same person is an owner too.
				email := must(w.server.use.console.Sessions.Authenticate(w.ctx, domain.CredentialToken, domain.Secret(made)))(t).Credential.Email
				w.run("apply", "--overwrite", w.file("shop: "+id+"\nowners: ["+email+"]\nsources: [{id: eshop, type: shoptet}]\n"))
				owner.askForLink(email)
				owner.get(w.mailedLink(email, 1, "/enter/")).press("", nil)
				owners := owner.makeToken(id, "owner's")
				w.advance(time.Second)
				operators := strings.TrimSpace(w.run("token", "create", "--shop", id, "--name", "operator's"))
				open := func() []bool {
					w.settle()
					return []bool{
						administrator.signedIn(id), w.tokenOpens(id, made), w.tokenOpens(id, derived),
						owner.signedIn(id), w.tokenOpens(id, owners), w.tokenOpens(id, operators),
					}
				}
				equal(t, "at first", open(), []bool{true, true, true, true, true, true})

				began := w.clock.Now()
				end(w, id)
				if w.clock.Now().Sub(began) > 30*domain.Day { // no session lasts that long
					earlier := len(w.received(email))
					owner.askForLink(email)
					owner.get(w.mailedLink(email, earlier+1, "/enter/")).press("", nil)
				}
				equal(t, "afterwards", open(), []bool{false, false, false, true, true, true})
				equal(t, "tokens", w.tokenNames(id), []string{"owner's", "operator's"})
				equal(t, "logged revocations", strings.Count(w.loggedSummaries("access.changed"), domain.ActTokenRevoked), 2)

				w.shop.Uninstall()
				w.advance(time.Second)
				w.subscribeByAddon()
				equal(t, "after reinstalling", open(), []bool{false, false, false, true, true, true})
				unused.press("", nil).want(http.StatusForbidden)
				administrator.get(w.shop.SettingsURL()).press("", nil)
				equal(t, "signed on anew", administrator.signedIn(id), true)
			})
		})
	}
}

func TestAStoredTokenThatNamesOnlyItsMakerEndsWithTheAddonUnlessThatIsAnOwner(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	owner := must(w.server.use.commands.Log.Shop(w.ctx, id))(t).Owners[0]
	must(0, app.Update(w.ctx, w.server.store, id, domain.Actor{}, func(_ app.View, change *app.Change) error {
		for _, maker := range []string{owner, "clerk@example.com"} {
			token := domain.Credential{Key: maker, Kind: domain.CredentialToken, Shop: id, Name: maker, Email: maker, ExpiresAt: change.Now.Add(domain.Day)}
			change.Access.Issue = append(change.Access.Issue, app.HeldCredential{Credential: token, Holder: maker})
		}
		return nil
	}))(t)
	w.shop.Uninstall()
	w.settle()
	equal(t, "tokens", w.tokenNames(id), []string{owner})
}
