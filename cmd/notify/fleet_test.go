package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/vendors"
	"notify/app"
	"notify/app/fleet"
	"notify/app/health"
	"notify/domain"
	"notify/ports/cli"
)

// fleetShop sends its new orders to an HTTP destination, which the inbox knows by the shop's id.
func fleetShop(id string) string {
	return fmt.Sprintf(`
shop: %[1]s
name: Obchůdek %[1]s
owners: [%[1]s@example.com]
sources: [{id: billing, type: agovena, secret: %[2]s}]
destinations: [{id: erp, type: http, url: "${HTTP_%[1]s}", secret: %[3]s}]
rules: [{id: new-orders, events: [order.created], to: [erp]}]
`, id, agovenaSecret, erpSecret)
}

func (w *world) sellAll(shop string, orders ...int64) {
	w.t.Helper()
	for _, order := range orders {
		sale := vendors.Agovena{}.Sale(order, agovenaSecret, w.clock.Now())
		equal(w.t, "the answer to a sale in "+shop, w.post("/webhooks/"+shop+"/billing", sale.Header, sale.Body).Status, http.StatusOK)
	}
	w.settle()
}

func (w *world) listed(args ...string) []fleet.Summary {
	w.t.Helper()
	return jsonLines[fleet.Summary](w.t, w.run(append([]string{"shops", "--json"}, args...)...))
}

func (w *world) standings() []string {
	w.t.Helper()
	return mapped(w.listed(), func(shop fleet.Summary) string { return fmt.Sprint(shop.Shop, " ", shop.Status, " ", shop.Concerns) })
}

// wantListedAsJudged holds the list, which goes by earlier checks where it can, to what the monitor finds now.
func (w *world) wantListedAsJudged() {
	w.t.Helper()
	use := w.server.use.console
	for _, listed := range must(use.Fleet.Lister.List(w.ctx, fleet.Query{}))(w.t).Shops {
		if shop := must(use.Log.Shop(w.ctx, listed.Shop))(w.t); !shop.Uninstalled() {
			equal(w.t, "the listed concerns of "+shop.ID, listed.Concerns, health.KindsOf(must(use.Monitor.Concerns(w.ctx, shop))(w.t)))
		}
	}
}

func (w *world) damage(shop string) {
	w.sql(`UPDATE shops SET sealed = wrapped_key, revision = revision + 1 WHERE id = '` + shop + `'`)
}

func TestTheShopsAreListedWorstFirstAndNoneBreaksTheList(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.settings.RetryDelays = nil
		w.start()
		left := w.subscribeByAddon()
		w.shop.Uninstall()
		for _, id := range []string{"idle", "busy", "failing", "locked", "broken", "gone"} {
			w.apply(fleetShop(id))
		}
		w.apply("shop: empty\n")
		w.inbox.Script("failing", inbox.Behaviour{Status: http.StatusBadRequest})
		w.sellAll("failing", 1)
		w.sellAll("busy", 1)
		w.advance(time.Minute)
		w.sellAll("busy", 2)
		w.run("shops", "suspend", "locked", "--reason", "Unpaid")
		w.run("shops", "limit", "busy", "--messages", "100")
		w.run("erase", "--shop", "gone", "--whole-shop")
		w.stop()
		w.damage("broken")

		equal(t, "the list", w.standings(), []string{
			"broken unreadable []", "failing failing [dead_letters]", "empty attention [no_rules no_source]", "locked suspended [suspended]",
			left + " uninstalled []", "busy healthy []", "idle healthy []",
		})
		equal(t, "by a name without its accent", only(t, w.listed("--search", "OBCHUDEK B")), fleet.Summary{
			Shop: "busy", Name: "Obchůdek busy", Status: fleet.Healthy, Healthy: true, Quota: 100, Events: 2, Messages: 2, LastEventAt: new(w.clock.Now()),
		})
		contains(t, w.run("shops", "--json", "--search", "locked@"), `"healthy":false`, `"suspended":true`, `"last_event_at":null`, "Unpaid")
		equal(t, "by status", len(w.listed("--status", "unreadable,failing")), 2)
		contains(t, w.run("shops"), "2/100", "is damaged", "never")
	})
}

func TestTheListIsTrueWithoutAServerAndBetweenItsChecks(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(fleetShop("a"))
		equal(t, "never checked", w.standings(), []string{"a healthy []"})
		w.start()
		w.stop()
		w.apply(strings.Replace(fleetShop("a"), "to: [erp]", "to: [erp], enabled: false", 1))
		equal(t, "changed since its check", w.standings(), []string{"a attention [no_rules]"})

		w.apply(fleetShop("a"))
		w.run("shops", "limit", "a", "--messages", "2")
		w.start()
		_, current := must(w.server.store.CurrentChecks(w.ctx, "health"))(t)["a"]
		equal(t, "its check is current", current, true)
		w.sellAll("a", 1, 2)
		w.advance(time.Second) // the last message of a quota may wait for the one before it
		equal(t, "before its next check", w.standings(), []string{"a failing [quota_reached]"})
	})
}

func TestTheListShowsASilenceAsSoonAsTheOverviewDoes(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(fleetShop("a"))
	_, store, err := w.program().open(w.ctx, w.settings, false, nil)
	must(0, err)(t)
	// A week ago it sent in each quarter of an hour for eight hours, and today it stops after the first.
	for period := range 33 {
		if period == 32 {
			w.clock.Advance(7*domain.Day - 8*time.Hour + 7*time.Minute)
		}
		change := &app.Change{ShopID: "a"}
		change.Log(0, domain.WebhookReceived{Arrival: domain.Arrival{Source: "billing", RepeatOf: 1}})
		must(store.Commit(w.ctx, change))(t)
		w.clock.Advance(domain.StatisticsPeriod)
	}
	must(0, store.Close())(t)
	w.start()
	for range 7 * 6 {
		w.advance(10 * time.Minute)
		w.wantListedAsJudged()
	}
	equal(t, "in the end", w.standings(), []string{"a failing [source_quiet]"})
}

func TestReplayingAllGoesOnPastASuspendedAndADamagedShop(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.RetryDelays = nil
	w.start()
	w.apply(fleetShop("calm"))
	for _, id := range []string{"a", "b", "c"} {
		w.apply(fleetShop(id))
		w.inbox.Script(id, inbox.Behaviour{Status: http.StatusBadRequest, Times: 1})
		w.sellAll(id, 1)
	}
	w.stop()
	w.run("shops", "suspend", "b", "--reason", "Unpaid")
	w.damage("a")
	contains(t, w.try("replay", "--all", "--destination", "other").stdout, "0 deliveries queued again in all")

	got := w.try("replay", "--all")
	equal(t, "the status", got.status, cli.Failed)
	contains(t, got.stderr, "shop a is damaged")
	contains(t, got.stdout, "b: 1 of them held", "c: 1 delivery queued again", "2 deliveries queued again in all")
	lacks(t, got.stdout, "calm")
	equal(t, "b and c", statuses(withoutNotices(append(w.deliveries("--shop", "b"), w.deliveries("--shop", "c")...))), []string{"held", "queued"})
}

func TestDoctorAndDeliveriesCanBeNarrowed(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.apply(fleetShop("well"))
	w.apply("shop: empty\n")
	lacks(t, w.run("doctor", "--shop", "well"), "empty")
	for shop, said := range map[string]string{"empty": "FAIL  shop empty", "wel": "did you mean `well`"} {
		got := w.try("doctor", "--shop", shop)
		equal(t, "the status for "+shop, got.status, cli.Failed)
		contains(t, got.stdout, said)
	}

	w.sellAll("well", 1)
	w.advance(3 * time.Hour)
	w.sellAll("well", 2)
	w.advance(time.Hour)
	equal(t, "of the last two hours", only(t, w.deliveries("--since", "2h")).Subject, "ORD-2")
	equal(t, "of the last day", len(w.deliveries("--since", "1d", "--status", "delivered")), 2)
}

func TestADryRunCreatesNeitherAStoreNorAShop(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		file := w.file(fleetShop("a"))
		planned := w.run("apply", "--dry-run", file)
		contains(t, planned, "Nothing was saved", "added shop a", "added rule new-orders", w.publicURL+"/webhooks/a/billing")
		contains(t, w.try("shops").stderr, "there is no store")
		if _, err := os.Stat(w.settings.DataDir); err == nil {
			t.Error("the data folder was made")
		}
		w.apply(fleetShop("b"))
		equal(t, "with a store", w.run("apply", "--dry-run", file), planned)
		equal(t, "the shops", w.standings(), []string{"b healthy []"})
	})
}

func TestTheFleetsCommandsRefuseWrongUsage(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(fleetShop("a"))
	for _, line := range []string{
		"shops suspend a", "shops limit a", "shops limit a --messages=-1", "shops --status bad", "usage --month 2027-13", "usage --json --csv",
		"login", "login a --operator", "token create", "token list --shop a --operator", "replay", "replay --all --shop a", "replay --all some-id",
	} {
		equal(t, line, w.try(strings.Fields(line)...).status, cli.WrongUsage)
	}
	w.mustFailSaying([]string{"shops", "reinstate", "aa"}, "did you mean `a`")
}
