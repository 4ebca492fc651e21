package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

const withoutSources = "shop: kavarna\n" + newOrdersToSlack

func (w *world) registeredURLs() []string {
	return mapped(w.shop.Registrations(), func(r shoptetsim.Registration) string { return r.URL })
}

func TestRemovingAShoptetSourceRemovesItsWebhooksAndNobodyElses(t *testing.T) {
	for route, remove := range map[string]func(*world){
		"file": func(w *world) { contains(w.t, w.apply(withoutSources), "will be removed from the e-shop") },
		"API":  func(w *world) { w.apiFor("kavarna").call("DELETE", "/sources/eshop", "").status(http.StatusNoContent) },
		"console": func(w *world) {
			w.signInTo("kavarna").get(consoleBase+"/sources/eshop/remove?lang=en").want(http.StatusOK, "no source left").press("Yes, remove it", nil)
		},
		"another type under its id": func(w *world) { w.apply(strings.Replace(agovenaShop, "billing", "eshop", 1) + newOrdersToSlack) },
	} {
		t.Run(route, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(shoptetShop + newOrdersToSlack)
			w.start()
			stranger := w.inbox.HTTPURL("stranger")
			w.shop.Register("invoice:create", stranger)
			equal(t, "some are Notify's", len(w.registeredURLs()) > 1, true)

			remove(w)
			w.settle()

			equal(t, "registrations", w.registeredURLs(), []string{stranger})
			contains(t, only(t, w.entries("source.disconnected")).Summary, "no longer registered")
		})
	}
}

func TestWebhooksAreRemovedOnceShoptetAnswersAgain(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersToSlack)
		w.start()
		w.shop.Fail(shoptetsim.Failure{Shape: shoptetsim.HTMLPage, Status: http.StatusBadGateway})
		w.apply(withoutSources)
		w.pass(3*time.Hour, time.Hour)
		var job string
		db := w.database()
		defer db.Close()
		must(0, db.QueryRowContext(w.ctx, `SELECT job FROM tasks WHERE job LIKE '%disconnect%'`).Scan(&job))(t)
		lacks(t, job, w.shop.PrivateToken())
		w.restart()

		w.shop.Fix()
		w.advance(time.Hour)

		equal(t, "registrations", len(w.registeredURLs()), 0)
	})
}

func TestRemovingWebhooksIsGivenUpAfterAWeekAndSaysSo(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + newOrdersToSlack)
	w.start()
	w.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})

	w.apply(withoutSources)
	w.pass(8*domain.Day, 4*domain.Day)

	w.signInTo("kavarna").get(consoleBase+"/settings/changes?lang=en").want(http.StatusOK, "could not be removed from the e-shop")
}

func TestASourceThatIsRenamedOrAddedAgainKeepsAnnouncing(t *testing.T) {
	for name, id := range map[string]string{"renamed": "web", "added again while Shoptet is down": "eshop"} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(shoptetShop + newOrdersToSlack)
			w.start()
			if id == "eshop" {
				w.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})
				w.apply(withoutSources)
				w.shop.Fix()
			}

			w.apply(strings.Replace(shoptetShop, "id: eshop", "id: "+id, 1) + newOrdersToSlack)
			w.pass(time.Minute, 10*time.Second)
			order := w.shop.PlaceOrder()
			w.drain()

			contains(t, only(t, titles(w.received("sales"))), order.Code)
			equal(t, "the webhooks' address", w.registeredURLs()[0], w.publicURL+"/webhooks/kavarna/"+id)
		})
	}
}
