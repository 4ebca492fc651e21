package main

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/vendors"
	"notify/ports/cli"
)

func TestErasingTakesEitherABuyerOrTheWholeShop(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(erasableShop)
	for _, flags := range [][]string{
		nil, {"--customer", ""}, {"--customer", " "}, {"--whole-shop=false"},
		{"--whole-shop", "--customer", "jana@example.com"}, {"--whole-shop", "--customer", ""},
	} {
		got := w.try(append([]string{"erase", "--shop", "kavarna"}, flags...)...)
		equal(t, "the exit status", got.status, cli.WrongUsage)
		contains(t, got.stderr, "--customer")
	}
	equal(t, "erasures", w.erasureScopes(), nil)
}

func TestAShopUnderAnErasedOnesIDStartsWithNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(erasableShop)
		w.start()
		w.inbox.Script("erp", inbox.Behaviour{Status: 400, Times: 1})
		old := w.sell(4711)
		w.sell(4712)
		w.drain()
		failed := only(t, w.deliveries("--status", "dead_letter"))
		w.run("erase", "--shop", "kavarna", "--whole-shop")
		contains(t, w.run("log", "--shop", "kavarna"), "ORD-4711", "personal data erased (shop)")

		w.apply(erasableShop)
		owner, program := w.signInTo("kavarna"), w.apiFor("kavarna")
		seesNothing := func() {
			t.Helper()
			lacks(t, w.run("log", "--shop", "kavarna")+w.run("deliveries")+w.try("log", "--order", "ORD-4712").stdout, "ORD-4712", "erased", failed.ID)
			for _, page := range []string{"", "/activity", "/activity.csv", "/activity?q=4712", "/settings/changes", "/rules/new-orders/history"} {
				lacks(t, owner.get("/shops/kavarna"+page).want(http.StatusOK).text(), "ORD-4712", "erased", "Version 2")
			}
			owner.get("/shops/kavarna/activity/" + old.ID).want(http.StatusNotFound)
			for _, path := range []string{"/log", "/deliveries", "/changes"} {
				lacks(t, program.call(http.MethodGet, path, "").status(http.StatusOK).body, "ORD-4712", failed.ID)
			}
			program.call(http.MethodGet, "/log/"+old.ID, "").status(http.StatusNotFound)
		}
		seesNothing()

		equal(t, "its own order is a repeat", w.sell(4711).Duplicate, false)
		w.drain()
		equal(t, "orders announced", len(w.news("sales")), 3)
		w.advance(10 * time.Minute)
		lacks(t, only(t, w.news("owner@example.com")).Text, "2 ")
		contains(t, w.run("log", "show", old.ID), "erased")

		w.mustRebuildAndVerify()
		seesNothing()
		equal(t, "its own repeat", w.sell(4711).Duplicate, true)
	})
}

func TestErasingABusyShopLogsWhatArrivedAsDelivered(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		var selling sync.WaitGroup
		for seller := range 3 {
			selling.Go(func() {
				for id := int64(seller); w.offer(id) == http.StatusOK; {
					id += 3
				}
			})
		}
		must(w.inbox.Wait(w.ctx, func(all []inbox.Received) bool { return len(all) > 20 }))(t)
		w.run("erase", "--shop", "kavarna", "--whole-shop")
		selling.Wait()
		w.settle()

		equal(t, "messages logged as delivered", len(w.deliveries("--status", "delivered")), len(w.received("erp")))
		equal(t, "unfinished deliveries", w.deliveries("--status", "queued,retrying,held"), nil)
		w.mustRebuildAndVerify()
	})
}

// offer sends an order, and returns the answer's status.
func (w *world) offer(id int64) int {
	sale := vendors.Agovena{}.Sale(id+1, agovenaSecret, w.clock.Now())
	return w.post(agovenaPath, sale.Header, sale.Body).Status
}
