package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/app/fleet"
	"notify/domain"
)

func (w *world) usage(month string) []fleet.ShopUsage {
	w.t.Helper()
	return jsonLines[fleet.ShopUsage](w.t, w.run("usage", "--json", "--month", month))
}

func TestAMessageCountsOnceInTheMonthOfItsDeliveryWhateverHappensLater(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const shop = agovenaShop + "name: =Kavárna\nowners: [owner@example.com]\n"
		w.clock.stopAt(time.Date(2026, time.March, 31, 22, 30, 0, 0, time.UTC)) // April in Prague
		w.start()
		w.apply(shop + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: office, type: email, to: [a@example.com, b@example.com]}
rules: [{id: new-orders, events: [order.created], to: [sales, erp, office]}]`)
		c := w.apiFor("kavarna")
		c.call("POST", "/destinations/sales/test", "").status(http.StatusOK, `"delivered":true`)
		w.inbox.Script("erp", inbox.Behaviour{Status: http.StatusInternalServerError, Times: 1})
		w.inbox.Revoke("sales")
		w.sell(1)
		w.pass(20*time.Minute, 2*time.Minute)
		if len(w.notices("a@example.com")) == 0 {
			t.Fatal("no notice was delivered, so none could have been counted")
		}
		w.advance(2 * time.Hour)
		w.inbox.Fix("sales")
		w.run("resume", "--shop", "kavarna")
		w.drain()

		march := fleet.ShopUsage{Shop: "kavarna", Name: "=Kavárna", Month: "2026-03", Events: 1, Messages: 3, Channels: map[string]int{"http": 1, "email": 2}}
		april := fleet.ShopUsage{Shop: "kavarna", Name: "=Kavárna", Month: "2026-04", Messages: 1, Channels: map[string]int{"slack": 1}}
		unchanged := func(after string) {
			t.Helper()
			equal(t, "the usage after "+after, append(w.usage("2026-03"), w.usage("2026-04")[len(w.usage("2026-04"))-1]), []fleet.ShopUsage{march, april})
		}
		unchanged("the deliveries")
		equal(t, "before the shop", w.usage("2026-02"), nil)
		equal(t, "for the quota", must(w.server.store.MessagesDelivered(w.ctx, "kavarna", time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), time.Date(2026, 4, 1, 0, 0, 0, 0, time.UTC)))(t), 3)
		csv := w.run("usage", "--csv", "--month", "2026-03")
		equal(t, "the CSV", csv, "month,shop,name,events,messages,discord,email,http,slack,teams,telegram\n2026-03,kavarna,'=Kavárna,1,3,0,2,1,0,0,0\n")
		equal(t, "the API's", w.apiForOperator().get("/api/v1/operator/usage.csv?month=2026-03").body, csv)
		equal(t, "the page's", w.signInAsOperator().get("/operator/usage").follow(`\?month=2026-03`).follow(`[^"]*usage.csv[^"]*`).body, "\ufeff"+csv)
		contains(t, w.run("usage"), "slack 1", "all in 2026-04")

		w.apply(shop + `destinations: [{id: erp, type: slack, url: "${SLACK_other}"}]`)
		w.advance(400 * domain.Day)
		w.mustRebuildAndVerify()
		unchanged("a change of destinations, retention and a rebuild")
		w.run("erase", "--shop", "kavarna", "--whole-shop")
		w.mustRebuildAndVerify()
		march.Name, april.Name = "", ""
		unchanged("the shop's erasure")
		w.apply(shop)
		w.mustRebuildAndVerify()
		march.Shop, april.Shop = "kavarna (erased)", "kavarna (erased)"
		unchanged("another shop took its id")
	})
}

func TestUsageOfTheFirstFormatIsCountedByTheChannelsOfTheUpgrade(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		stored := w.restoreCommittedStore()
		want := map[string]domain.Usage{}
		for _, entry := range stored.Entries {
			if usage := want[entry.Shop]; entry.Type == "event.raised" {
				want[entry.Shop] = domain.Usage{Events: usage.Events + 1, Channels: map[string]int{}}
			}
		}
		for _, delivery := range stored.Deliveries {
			channel := map[string]string{"kavarna/erp": "http", "kavarna/owner": "email"}[delivery.Shop+"/"+delivery.Destination]
			if delivery.Shop == "erased" {
				channel = domain.UnknownChannel
			}
			if delivery.Status == "delivered" && delivery.Rule != "" {
				want[delivery.Shop].Channels[channel]++
			}
		}
		if want["kavarna"].Messages() == 0 {
			t.Fatal("the store has no delivered message")
		}
		// Applying a file migrates the store. This one then gives an old destination's id to another channel.
		for _, file := range []string{"shop: other\n", strings.Replace(committedShop, "type: email, to: [owner@example.com]", `type: slack, url: "${SLACK_x}"`, 1), "shop: kavarna\n"} {
			w.run("apply", "--overwrite", w.file(file))
			w.run("rebuild")
			got := map[string]domain.Usage{}
			for _, shop := range w.usage("2026-03") {
				got[shop.Shop] = domain.Usage{Events: shop.Events, Channels: shop.Channels}
			}
			delete(got, "other")
			equal(t, "the usage", got, want)
		}
	})
}
