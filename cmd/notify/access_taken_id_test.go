package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

const strangersParts = `
destinations: [{id: mine, type: slack, url: "${SLACK_stranger}"}]
rules: [{id: all, events: [order.created], to: [mine]}]
`

func (w *world) addonID() string { return fmt.Sprint("shoptet-", w.shop.ID()) }

// home is the shop that the world's e-shop has installed into.
func (w *world) home() string {
	w.t.Helper()
	return must(sources.Homes{Store: w.server.store}.Find(w.ctx, w.addonID()))(w.t)
}

// forgetWhoCreated leaves a shop as an earlier version stored it.
func (w *world) forgetWhoCreated(id string) {
	must(0, app.Update(w.ctx, w.server.store, id, domain.Actor{}, func(_ app.View, change *app.Change) error {
		change.EditShop().State.CreatedByAddon = false
		return nil
	}))(w.t)
}

func TestAnInstallationNeverJoinsAShopThatOnlyHasItsID(t *testing.T) {
	for name, take := range map[string]func(w *world, id string){
		"invited": func(w *world, id string) {
			link := strings.TrimSpace(w.run("invite", "stranger@example.com", "--shop", id))
			w.newWebClient().get(link).press("", url.Values{"name": {"Mine"}}).want(http.StatusOK)
			w.run("apply", "--overwrite", w.file("shop: "+id+"\nowners: [stranger@example.com]"+strangersParts))
		},
		"applied, with the contact as its owner": func(w *world, id string) {
			w.apply("shop: " + id + "\nowners: [" + ownersMailbox + "]\nsources: [{id: eshop, type: agovena, secret: " + agovenaSecret + "}]" + strangersParts)
		},
		"applied after the add-on's shop was erased": func(w *world, id string) {
			w.subscribeByAddon()
			w.shop.Uninstall()
			w.settle()
			w.run("erase", "--shop", id, "--whole-shop")
			w.apply("shop: " + id + strangersParts)
			w.sql("UPDATE shops SET log_after = 0") // as in a store from before that was noted
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				w.start()
				taken := w.addonID()
				take(w, taken)
				before := w.run("export", taken)
				w.subscribeByAddon()
				home := w.home()
				contains(t, home, taken+"_")
				announced := func() {
					t.Helper()
					w.advance(time.Second)
					order := w.shop.PlaceOrder()
					w.drain()
					contains(t, w.latestMail(), order.Code)
				}
				announced()
				equal(t, "the other shop", w.run("export", taken), before)
				lacks(t, w.run("log", "--shop", taken, "--json"), "Kavárna")
				equal(t, "the stranger's messages", len(w.news("stranger")), 0)

				administrator := w.newWebClient()
				administrator.get(w.shop.SettingsURL()).press("", nil)
				equal(t, "open to the administrator", administrator.openShops(taken, home), []string{home})

				// It is still found once its first choice of id is free.
				w.run("erase", "--shop", taken, "--whole-shop")
				w.shop.Uninstall()
				equal(t, "status", w.addonState(home).InstallStatus, domain.Uninstalled)
				w.advance(time.Second)
				w.subscribeByAddon()
				equal(t, "shops", must(w.server.store.ShopIDs(w.ctx, false))(t), []string{home})
				announced()
			})
		})
	}
}

func TestAnInvitationToAnIDEndsWhenItsEshopInstalls(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	form := w.newWebClient().get(strings.TrimSpace(w.run("invite", "stranger@example.com", "--shop", w.addonID())))
	id := w.subscribeByAddon()
	form.press("", url.Values{"name": {"Mine"}}).want(http.StatusForbidden)
	lacks(t, w.run("export", id), "stranger")
}

func TestAnAddonShopOfAnEarlierVersionIsStillItsInstallations(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		id := w.subscribeByAddon()
		w.run("apply", "--overwrite", w.file("shop: "+id+"\nsources: [{id: eshop, type: shoptet}]"+strangersParts))
		w.forgetWhoCreated(id)
		lacks(t, w.try("doctor").stdout, "existed before")
		w.shop.Uninstall()
		w.advance(time.Second)
		w.subscribeByAddon()
		equal(t, "shops", must(w.server.store.ShopIDs(w.ctx, false))(t), []string{id})
	})
}

func TestTheDoctorNamesAnInstallationThatAnEarlierVersionPutIntoAnothersShop(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.addonID()
	w.apply("shop: " + id + strangersParts)
	installation := must(w.server.use.adapters.Marketplace.Install(w.ctx, w.shop.InstallCode()))(t)
	must(0, w.server.use.commands.Configurer.Configure(w.ctx, id, domain.Actor{Via: domain.ViaAddon}, func(shop domain.Shop) (domain.Shop, error) {
		shop.Sources = []domain.Source{installation.Source}
		return shop, nil
	}, func(shop *domain.Shop) error {
		shop.Sources[0].State = installation.Source.State
		return nil
	}))(t)
	w.settle()
	contains(t, w.try("doctor").stdout, "FAIL  shop "+id+": It existed before")

	w.shop.Uninstall()
	w.advance(time.Second)
	w.subscribeByAddon()
	lacks(t, w.try("doctor").stdout, "existed before")
	order := w.shop.PlaceOrder()
	w.drain()
	contains(t, w.latestMail(), order.Code)
	equal(t, "the stranger's messages", len(w.news("stranger")), 0)
}
