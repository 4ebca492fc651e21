package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
)

func (w *world) lastNotice(name string) string {
	w.t.Helper()
	notices := w.notices(name)
	if len(notices) == 0 {
		w.t.Fatalf("%s got no notice", name)
	}
	return notices[len(notices)-1].Text
}

func TestAMistypedSecretIsNotCalledOffWhenTheOldOneLapses(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
	w.apply(fmt.Sprintf(wooShop, anotherSecret, ""))
	w.sellAtWooCommerce(1, tillSecret)
	w.pass(2*time.Hour, 10*time.Minute)
	w.apply(fmt.Sprintf(wooShop, anotherSecret, ", domain: kavarna.example"))
	w.wantConcerns(owner, "old_secret/till")

	w.pass(24*time.Hour, time.Hour)
	contains(t, only(t, w.wantConcerns(w.signInTo("kavarna"), "old_secret/till")).Advice, "no longer accepted")
	w.apply(fmt.Sprintf(wooShop, tillSecret, ""))
	w.pass(time.Hour, 10*time.Minute)
	lacks(t, strings.Join(w.noticeTitles("sales"), "\n"), "works again")

	w.sellAtWooCommerce(2, tillSecret)
	w.pass(time.Hour, 10*time.Minute)
	contains(t, w.lastNotice("sales"), "works again")
}

func TestRefusalsOutlastAnEditOfAnotherSettingAndAStrayRequestDoesNotSilenceThem(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
	w.advance(time.Hour)
	w.sellAtWooCommerce(1, anotherSecret)
	w.wantConcerns(owner, "refused_requests/till")
	w.sellAtWooCommerce(2, tillSecret)
	w.pass(20*time.Minute, time.Minute)
	equal(t, "notices of the stray one", len(w.notices("sales")), 2)

	for id := range int64(3) {
		equal(t, "notices while it may be another", len(w.notices("sales")), 2)
		w.advance(40 * time.Minute)
		w.sellAtWooCommerce(3+id, anotherSecret)
		w.wantConcerns(owner, "refused_requests/till")
	}
	contains(t, w.lastNotice("sales"), "Requests refused for the source “till”: 3")
	w.advance(time.Second)
	w.apply(fmt.Sprintf(wooShop, tillSecret, ", domain: kavarna.example"))
	w.wantConcerns(owner, "refused_requests/till")
}

func TestMovingMessagesOrResumingIsNoProofThatADestinationWorks(t *testing.T) {
	for _, failing := range []string{"sales", "erp"} {
		t.Run(failing, func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				owner := w.openConsole(movingShop + ordersTo(failing))
				w.inbox.Script(failing, inbox.Behaviour{Status: 503})
				w.sellInTurn(1, 2)
				w.pass(7*time.Minute, 20*time.Second)
				w.move(failing, "team")
				w.pass(20*time.Minute, time.Minute)
				w.apply(strings.Replace(movingShop, "{id: "+failing+",", "{id: "+failing+", quiet_hours: 02:00-03:00,", 1) + ordersTo(failing))
				w.wantConcerns(owner, "last_failed/"+failing)
				only(t, w.notices("spare"))

				w.inbox.Fix(failing)
				w.sell(3)
				w.pass(20*time.Minute, time.Minute)
				w.wantConcerns(owner)
				contains(t, w.lastNotice("spare"), "Messages reach “"+failing+"” again")
			})
		})
	}

	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales"))
	w.inbox.Revoke("sales")
	w.apiFor("kavarna").call("POST", "/destinations/sales/test", "")
	w.run("resume", "--shop", "kavarna")
	w.pass(20*time.Minute, time.Minute)
	equal(t, "concerns after resuming", len(w.wantConcerns(owner, "last_failed/sales")), 1)
	w.apply(movingShop + ordersTo("spare"))
	w.pass(20*time.Minute, time.Minute)
	w.wantConcerns(owner)
	lacks(t, strings.Join(w.noticeTitles("spare"), "\n"), "again")
}

func TestMessagesThatAChangeDropsStayAConcernUntilTheyAreMovedOrDismissed(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales"))
	w.inbox.Revoke("sales")
	w.sellInTurn(1, 2)
	off := strings.Replace(movingShop, "{id: sales,", "{id: sales, enabled: false,", 1)
	w.apply(off + ordersTo("sales"))
	equal(t, "orders", only(t, w.wantConcerns(owner, "destination_off/sales")).Orders, 2)
	w.apply(off + ordersTo("spare"))
	w.wantConcerns(owner, "skipped/sales")
	w.run("dismiss", "--shop", "kavarna", "skipped", "sales")

	w.inbox.Revoke("spare")
	w.sellInTurn(3, 5)
	w.apply(strings.Replace(off, "{id: spare, type: discord, url: \"${DISCORD_spare}\"}", "{id: other, type: slack, url: \"${SLACK_other}\"}", 1) + ordersTo("other"))
	w.settle()
	equal(t, "messages", only(t, w.attention()).Count, 3)
	owner.get(consoleBase).follow(`[^"]*/destinations/spare/move`).want(http.StatusOK)
	w.move("spare", "other")
	w.drain()
	w.wantConcerns(owner)
}

func TestTheNoticeThatATroubleIsOverCountsWhatNeverArrived(t *testing.T) {
	w := sqliteWorld(t)
	w.openConsole(movingShop + ordersTo("team"))
	w.inbox.Script("petr@example.com", inbox.Behaviour{Status: 452, Code: "4.2.2"})
	w.sellInTurn(1, 2)
	w.pass(7*time.Minute, 20*time.Second)
	contains(t, w.lastNotice("sales"), "mailbox may be full")
	w.apply(strings.Replace(movingShop, "petr@", "pavel@", 1) + ordersTo("team"))
	w.pass(time.Hour, 5*time.Minute)
	contains(t, w.lastNotice("sales"), "Messages that did not arrive: 2")
}

func TestRulesThatNoSourceCanFireAreAConcern(t *testing.T) {
	w := sqliteWorld(t)
	const cards = "shop: kavarna\nlanguage: en\nsources:\n  - {id: cards, type: stripe, secret: whsec_0123456789abcdefghijklmnopqrstuv}\n"
	owner := w.openConsole(cards + newOrdersToSlack)
	w.wantConcerns(owner, "no_source_for_rules/")

	w.apply(cards + "  - {id: billing, type: agovena, enabled: false, secret: " + agovenaSecret + "}" + newOrdersToSlack)
	w.sellInTurn(1, 2)
	off := only(t, w.wantConcerns(owner, "source_off/billing"))
	equal(t, "orders, and whether it can be dismissed", fmt.Sprint(off.Orders, off.Dismissible), "2 false")
}

func TestAWebhookThatIsTooLargeIsARefusalOfItsSource(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(ownedShop + newOrdersToSlack)
	_, _ = w.sellPadded(1, 6<<20) // the server may cut it off before its answer is read
	contains(t, only(t, w.wantConcerns(owner, "refused_requests/billing")).Advice, "over 5 MiB")
	w.apiFor("kavarna").call("GET", "/search?q=ORD-1", "").status(http.StatusOK, "over 5 MiB")
}

func TestWebhooksThatCouldNotBeStoredAreAConcernUntilTheyComeAgain(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(ownedShop + newOrdersToSlack)
	w.sell(1)
	w.settle()
	database := w.database()
	must(database.ExecContext(w.ctx, `CREATE TRIGGER full BEFORE INSERT ON log_entries BEGIN SELECT raise(FAIL, 'no room'); END`))(t)
	for _, id := range []int64{2, 3, 3} {
		equal(t, "status", must(w.sellPadded(id, 1000))(t).Status, http.StatusServiceUnavailable)
	}
	equal(t, "their count could be logged", w.server.use.refusals.Log(w.ctx, true) == nil, false)
	must(database.ExecContext(w.ctx, `DROP TRIGGER full`))(t)

	w.sell(4)
	equal(t, "webhooks", only(t, w.wantConcerns(owner, "not_stored/billing")).Count, 2)
	w.apiFor("kavarna").call("GET", "/search?q=ORD-2", "").status(http.StatusOK, "could not be stored")
	w.sell(3)
	w.pass(7*time.Minute, 20*time.Second)
	contains(t, w.lastNotice("sales"), "could not be stored: 1")
	w.sell(2)
	w.wantConcerns(owner)
}

func TestGivingUpOnAnOrdersDetailIsNoRecoveryOfTheSource(t *testing.T) {
	w := sqliteWorld(t)
	w.openConsole(englishShoptet + newOrdersToSlack)
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: 503})
	w.shop.PlaceOrder()
	w.pass(20*time.Minute, time.Minute)
	w.pass(8*time.Hour, 20*time.Minute)
	only(t, w.news("sales"))
	only(t, w.notices("sales"))

	w.shop.Fix()
	w.shop.PlaceOrder()
	w.pass(20*time.Minute, time.Minute)
	contains(t, w.lastNotice("sales"), "works again")
}
