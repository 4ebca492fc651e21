package main

import (
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/app"
	"notify/domain"
)

// leftShop installs the add-on beside the given sources, takes Zdena's order through it, and uninstalls it.
func (w *world) leftShop(sources string) (id string) {
	w.start()
	id = w.subscribeByAddon()
	w.run("apply", "--overwrite", w.file("shop: "+id+"\nsources:\n  - {id: eshop, type: shoptet}\n"+sources+everyUse))
	w.settle()
	w.placeAtShoptet(zdena)
	w.pass(20*time.Minute, 10*time.Minute)
	w.shop.Uninstall()
	w.settle()
	return id
}

func (w *world) keepsZdenaFor(span time.Duration) {
	w.t.Helper()
	w.advance(span - time.Minute)
	contains(w.t, w.readablePayloads(), zdena.mark)
	w.advance(time.Minute)
	lacks(w.t, w.readablePayloads(), zdena.mark)
}

func TestBuyersDataGoesThirtyDaysAfterUninstallingAndAllElseStays(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		id := w.leftShop(storeSource)
		sale := vendors.Shopify{}.Sale(1, redactingSecret, w.clock.Now())
		w.post("/webhooks/"+id+"/store", sale.Header, sale.Body)
		w.advance(10 * time.Minute)
		configuration, others := w.run("export", id), strings.Count(w.readablePayloads(), "Nováková")
		w.restart()

		w.keepsZdenaFor(30*domain.Day - 10*time.Minute)
		equal(t, "the configuration", w.run("export", id), configuration)
		equal(t, "mentions of the other source's buyer", strings.Count(w.readablePayloads(), "Nováková") >= others, true)
		contains(t, w.readablePayloads(), "Listed {{ order.number }}", "Listed #1")
		equal(t, "erasures", w.erasureScopes(), []string{"uninstalled"})
		w.mustRebuildAndVerify()
	})
}

func TestReinstallingCallsTheErasureOffAndUninstallingAgainCountsAnew(t *testing.T) {
	w := sqliteWorld(t)
	id := w.leftShop("")
	w.advance(10 * domain.Day)
	w.subscribeByAddon()
	w.advance(10 * domain.Day)
	w.shop.Uninstall()
	w.settle()
	w.run("apply", "--overwrite", w.file("shop: "+id+"\n"+everyUse))
	w.advance(10 * domain.Day)
	w.keepsZdenaFor(20 * domain.Day)
	contains(t, w.readablePayloads(), "Listed {{ order.number }}")
}

func TestAShopThatHadUninstalledBeforeTheUpgradeGetsThirtyDaysFromIt(t *testing.T) {
	w := sqliteWorld(t)
	id := w.leftShop("")
	// The first release kept no such time.
	must(0, app.Update(w.ctx, w.server.store, id, domain.Actor{}, func(_ app.View, change *app.Change) error {
		change.EditShop().State.Departures = nil
		return nil
	}))(t)
	w.advance(100 * domain.Day)
	w.restart()
	w.keepsZdenaFor(30 * domain.Day)
}

func TestOnlyTheSameShopsReturnCallsOffTheErasureAfterUninstalling(t *testing.T) {
	for name, source := range map[string]string{
		"another type":         "type: shopify, secret: " + redactingSecret,
		"a token that is none": "type: shoptet, private_token: nonsense",
		"its own token":        "type: shoptet, private_token: OWN",
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			id := w.leftShop("")
			w.run("apply", "--overwrite", w.file("shop: "+id+"\nsources: [{id: eshop, "+strings.Replace(source, "OWN", w.shop.ReplacePrivateToken(false), 1)+"}]\n"+everyUse))
			w.advance(domain.Day)
			sale := vendors.Shopify{}.Sale(1, redactingSecret, w.clock.Now())
			taken := w.post("/webhooks/"+id+"/eshop", sale.Header, sale.Body).OK
			w.pass(40*domain.Day, 10*domain.Day)
			kept := w.readablePayloads()
			equal(t, "the old buyer is kept", strings.Contains(kept, zdena.mark), name == "its own token")
			equal(t, "the new source's is", strings.Contains(kept, "Nováková"), taken)
		})
	}
}
