package main

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

// awaitHourlyCheck lets an hour go by with no pause that could be taken for a gap.
func (w *world) awaitHourlyCheck() {
	w.t.Helper()
	w.pass(time.Hour, w.settings.CatchUpInterval)
	w.pass(3*time.Second, time.Second)
}

const ruleForEverything = `id: all, events: ["*"]`

func TestAnIdleShopCostsAtMost400CallsADayAndNoEntry(t *testing.T) {
	for name, subscribe := range map[string]func(*world) string{
		"private token": func(w *world) string { w.apply(englishShoptet + mailRules(ruleForEverything)); return "kavarna" },
		"add-on": func(w *world) string {
			id := w.subscribeByAddon()
			w.run("apply", "--overwrite", w.file("shop: "+id+"\nsources: [{id: eshop, type: shoptet}]\n"+mailRules(ruleForEverything)))
			return id
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.start()
			id := subscribe(w)
			w.shop.PlaceOrder()
			w.awaitHourlyCheck()
			w.awaitHourlyCheck()
			calls := func() int { return w.shop.Stats().Requests + w.shop.Stats().TokensIssued }
			shop := func() *domain.Shop { return must(w.server.use.commands.Log.Shop(w.ctx, id))(t) }
			before, logged, stored, registrations := calls(), len(w.entries()), shop(), w.shop.Requests("GET /api/webhooks")

			w.pass(domain.Day, w.settings.CatchUpInterval)
			if t.Logf("%d calls", calls()-before); calls()-before > 400 {
				t.Error("that is too many")
			}
			equal(t, "readings of the registrations", w.shop.Requests("GET /api/webhooks")-registrations, 24)
			equal(t, "entries", len(w.entries()), logged)
			// An add-on stores each new API token.
			if name == "private token" && shop() != stored {
				t.Error("the shop was written")
			}
		})
	}
}

func TestTheListsAreReadAtOnceAfterASignOfAGapAndOtherwiseHourly(t *testing.T) {
	for name, sign := range map[string]func(*world){
		"an hour":      (*world).awaitHourlyCheck,
		"a start":      func(w *world) { w.restart(); w.pass(10*time.Second, time.Second) },
		"a long pause": func(w *world) { w.advance(20 * time.Minute) },
		"a failed notification": func(w *world) {
			upstream := w.upstream.Swap(nil)
			w.shop.Emit("customer:delete", "somebody")
			w.upstream.Store(upstream)
			w.awaitUpkeep()
		},
		"a failed call": func(w *world) {
			w.shop.Fail(shoptetsim.Failure{Status: http.StatusBadGateway, Times: 1})
			w.awaitUpkeep()
		},
		"a refused request": func(w *world) {
			w.post(shoptetPath, nil, []byte("{}"))
			must(0, w.server.use.refusals.Log(w.ctx, true))(w.t)
			w.awaitUpkeep()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(englishShoptet + mailRules(ruleForNewOrders))
			w.start()
			w.awaitUpkeep()
			first := w.shop.PlaceOrder(shoptetsim.Silently).Code
			w.awaitUpkeep()
			equal(t, "announced with no sign", w.announcements(), nil)
			last := w.shop.PlaceOrder(shoptetsim.Silently).Code
			sign(w)
			equal(t, "announced", w.announcements(), announcing("order.created", first, last))
		})
	}
}

func TestOneRefusalOfAnAPITokenLosesNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.subscribeByAddon()
		w.advance(2 * time.Minute)
		w.shop.ExpireAPITokens()
		w.shop.Fail(shoptetsim.Failure{Endpoint: shoptetsim.AccessTokenEndpoint, Status: http.StatusUnauthorized, Times: 1})
		first := w.shop.PlaceOrder().Code
		w.settle()
		second := w.shop.PlaceOrder().Code
		w.advance(3 * time.Second)
		equal(t, "announced", w.announcements(), announcing("order.created", first, second))
		equal(t, "missing details", w.entries("detail.missing"), nil)
		equal(t, "keys made", w.shop.Stats().KeyRenewals, 1)
	})
}

func TestAdministratorsAreShutOutOnlyWhileAccessIsRefusedAndAnOutageDoesNotCount(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	administrator := w.newWebClient()
	administrator.get(w.shop.SettingsURL()).press("", nil)
	token := administrator.makeToken(id, "administrator's")
	refuse := func(status int) {
		w.shop.Fix()
		w.shop.Fail(shoptetsim.Failure{Endpoint: shoptetsim.AccessTokenEndpoint, Status: status})
	}
	access := func() []bool { return []bool{administrator.signedIn(id), w.tokenOpens(id, token)} }

	w.shop.ExpireAPITokens()
	refuse(http.StatusUnauthorized)
	code := w.shop.PlaceOrder().Code
	equal(t, "why the source waits", w.addonState(id).Bar(), domain.FaultAccessRefused)
	equal(t, "access while refused", access(), []bool{false, false})
	w.newWebClient().get(w.shop.SettingsURL()).want(http.StatusForbidden)
	w.shop.Fix()
	w.awaitUpkeep()
	equal(t, "access afterwards", access(), []bool{true, true})

	refuse(http.StatusUnauthorized)
	w.pass(20*domain.Day, domain.Day)
	waiting := w.shop.PlaceOrder().Code
	w.advance(40 * domain.Day)
	refuse(http.StatusServiceUnavailable)
	w.pass(20*domain.Day, domain.Day)
	refuse(http.StatusUnauthorized)
	w.pass(2*domain.Day, domain.Day)
	w.shop.Fix()
	w.awaitUpkeep()
	equal(t, "announced", w.announcements(), announcing("order.created", code, waiting))
}

func TestASuspensionThatAFetchMeetsIsProbedAndLifted(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	code := w.shop.PlaceOrder(shoptetsim.Later).Code
	w.shop.Suspend(shoptetsim.Silently)
	w.shop.DeliverDue()
	equal(t, "standing", w.addonState(id).InstallStatus, domain.Suspended)
	w.shop.Approve(shoptetsim.Silently)
	w.advance(3 * time.Second)
	equal(t, "announced", w.announcements(), announcing("order.created", code))
}

func TestAnotherShopsTokenBringsNoBacklogAndMissesNothing(t *testing.T) {
	for _, mayTellItsID := range []bool{true, false} {
		t.Run(map[bool]string{true: "with the right to Eshop", false: "without"}[mayTellItsID], func(t *testing.T) {
			w := sqliteWorld(t)
			file := englishShoptet + mailRules(ruleForNewOrders)
			w.apply(file)
			w.start()
			other := w.shoptet.AddShop(shoptetsim.ShopConfig{Seed: 2})
			w.shop.Place(shoptetsim.Order{Code: "A"})
			w.shop.Place(shoptetsim.Order{Code: "B"})
			straggler := w.shop.Webhook("order:create", "old")
			w.advance(time.Minute)
			other.Place(shoptetsim.Order{Code: "old", Customer: shoptetsim.Customer{Name: "CANARY"}})
			w.advance(time.Minute)
			if !mayTellItsID {
				// Its history tells it then.
				other.Deny(shoptetsim.RightEshop)
				other.Register("brand:create", w.publicURL+shoptetPath)
				other.Emit("brand:create", 1)
			}

			w.stop()
			w.variables["SHOPTET_TOKEN"] = other.PrivateToken()
			w.apply(file)
			other.Place(shoptetsim.Order{Code: "A"})
			w.advance(time.Minute)
			w.start()
			other.Place(shoptetsim.Order{Code: "B"})
			w.awaitHourlyCheck()
			equal(t, "announced", w.announcements(), announcing("order.created", "A", "A", "B", "B"))

			fetches := other.Requests(orderFetches)
			w.variables["SHOPTET_TOKEN"] = other.ReplacePrivateToken(true)
			unheard := other.PlaceOrder(shoptetsim.Silently).Code
			w.advance(time.Minute)
			w.apply(file)
			w.awaitUpkeep()
			contains(t, strings.Join(w.announcements(), ","), unheard)

			w.post(shoptetPath, other.Sign("", straggler.Body).Header(), straggler.Body)
			w.awaitUpkeep()
			equal(t, "fetches", other.Requests(orderFetches), fetches+1)
			lacks(t, w.readablePayloads(), "CANARY")
		})
	}
}

func TestAKeyLostToARestoreIsReplacedOnceAndItsOrdersRecovered(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	backup := filepath.Join(t.TempDir(), "backup.db")
	w.run("backup", backup)
	w.run("source", "renew-key", "--shop", "kavarna")
	w.advance(time.Minute)
	w.stop()
	w.restoreInto(backup, filepath.Join(w.settings.DataDir, keyFile))
	w.start()

	refused := w.shop.PlaceOrder().Code
	equal(t, "the answer", w.shop.Notifications()[0].Answer.Status, http.StatusForbidden)
	w.awaitUpkeep()
	accepted := w.shop.PlaceOrder().Code
	equal(t, "announced", w.announcements(), announcing("order.created", refused, accepted))
	w.awaitHourlyCheck()
	equal(t, "keys made", w.shop.Stats().KeyRenewals, 3)
}

func TestNeitherForgeriesNorAnOutageReplaceTheKey(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	forge := func(body []byte) {
		header := http.Header{"Shoptet-Webhook-Signature": {strings.Repeat("0", 40)}}
		equal(t, "the answer", w.post(shoptetPath, header, body).Status, http.StatusForbidden)
		must(0, w.server.use.refusals.Log(w.ctx, true))(t)
	}
	forge(w.shop.Webhook("order:create", "1").Body)
	upstream := w.upstream.Swap(nil)
	missed := w.shop.PlaceOrder().Code
	copied := w.shop.Webhook("order:create", missed).Body
	w.upstream.Store(upstream)
	forge(w.shop.Webhook("order:create", "2").Body)
	w.awaitUpkeep()
	forge(copied)
	w.awaitHourlyCheck()
	equal(t, "announced", w.announcements(), announcing("order.created", missed))
	equal(t, "keys made", w.shop.Stats().KeyRenewals, 1)
}

func TestAClockThatWasAheadMakesNoOrderBeMissed(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		id := w.subscribeByAddon()
		before := w.shop.PlaceOrder().Code
		w.advance(2 * time.Minute)

		w.skewClock(time.Hour)
		w.run("apply", "--overwrite", w.file("shop: "+id+"\nsources: [{id: eshop, type: shoptet}]\n"+mailRules(ruleForOrderLife)))
		w.advance(2 * time.Second)
		during := w.shop.PlaceOrder(shoptetsim.Silently).Code
		w.advance(2 * time.Second)
		w.skewClock(0)

		w.advance(time.Minute)
		after := w.shop.PlaceOrder(shoptetsim.Silently).Code
		w.shop.Pay(after, shoptetsim.Silently)
		w.awaitHourlyCheck()
		equal(t, "announced", w.announcements(), sortedTogether(announcing("order.created", before, during, after), announcing("order.paid", after)))
	})
}

func TestANewShopTakesWhatItsFileLeavesOutFromShoptet(t *testing.T) {
	w := sqliteWorld(t)
	w.shop = w.shoptet.AddShop(shoptetsim.ShopConfig{Name: "Čajovňa", Language: "sk", Timezone: "Europe/Bratislava"})
	w.variables["SHOPTET_TOKEN"] = w.shop.PrivateToken()
	file := func(settings string) string {
		return "shop: kavarna\n" + settings + "\nsources: [{id: eshop, type: shoptet, private_token: \"${SHOPTET_TOKEN}\"}]\n"
	}
	settings := func() []string {
		shop := must(w.server.use.commands.Log.Shop(w.ctx, "kavarna"))(t)
		return []string{shop.Name, string(shop.Language), shop.Timezone}
	}
	w.apply(file("language: en"))
	w.start()
	equal(t, "at first", settings(), []string{"kavarna", "en", "Europe/Bratislava"})
	contains(t, w.apply(file("language: en")), "nothing changed")
	w.apply(file("name: Renamed"))
	equal(t, "a stored shop", settings(), []string{"Renamed", "en", "Europe/Bratislava"})
	w.apply(file("timezone: UTC"))
	w.restart()
	equal(t, "once the file says", settings(), []string{"kavarna", "en", "UTC"})

	w.apply(strings.Replace(file(""), "kavarna", "cajovna", 1))
	contains(t, w.run("export", "cajovna"), "language: sk", "timezone: Europe/Bratislava")
}
