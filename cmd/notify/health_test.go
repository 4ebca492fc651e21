package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

const (
	signInMailbox = "boss@example.com"
	ownedShop     = agovenaShop + "language: en\nowners: [" + signInMailbox + "]\n"
	officeToo     = `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: office, type: slack, url: "${SLACK_office}"}
rules: [{id: new-orders, events: [order.created], to: [sales]}]
`
)

type shownConcern struct {
	Kind, About, Title, Advice string
	Count, Orders              int
	Since                      time.Time
	Dismissible                bool
}

func (w *world) attention() []shownConcern {
	w.t.Helper()
	var overview struct{ Attention []shownConcern }
	must(0, json.Unmarshal([]byte(w.apiFor("kavarna").call("GET", "/overview", "").body), &overview))(w.t)
	return overview.Attention
}

// wantConcerns checks that the API, the overview, the list of shops and doctor all show the same concerns, given as kind/about.
func (w *world) wantConcerns(owner *webClient, keys ...string) []shownConcern {
	w.t.Helper()
	must(0, w.server.use.refusals.Log(w.ctx, true))(w.t)
	w.settle()
	attention := w.attention()
	equal(w.t, "concerns", mapped(attention, func(c shownConcern) string { return c.Kind + "/" + c.About }), keys)
	w.wantListedAsJudged()
	page, doctor := owner.get(consoleBase).want(http.StatusOK), w.try("doctor")
	equal(w.t, "the overview says that all is well", strings.Contains(page.text(), "All is well"), len(keys) == 0)
	equal(w.t, "doctor passes", doctor.status == 0, len(keys) == 0)
	for _, concern := range attention {
		contains(w.t, page.text(), concern.Title, concern.Advice)
		contains(w.t, doctor.stdout, concern.Title, concern.Advice)
		if part := domain.ConcernKind(concern.Kind).Part(); part == domain.PartSource || part == domain.PartDestination {
			owner.get(fmt.Sprintf("%s/%ss/%s", consoleBase, part, concern.About)).want(http.StatusOK, concern.Title)
		}
	}
	return attention
}

func (w *world) noticeTitles(name string) []string {
	return mapped(w.notices(name), func(message inbox.Received) string { return readClaim(message).text })
}

func TestARevokedOnlyChatIsMailedOnceRemindedOfForAWeekAndCalledOff(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.settings.MetricsListen = "127.0.0.1:0"
		owner := w.openConsole(ownedShop + newOrdersToSlack)
		w.wantConcerns(owner)
		w.inbox.Revoke("sales")
		began := w.clock.Now()
		w.sell(1)
		mail := only(t, w.notices(signInMailbox))
		contains(t, mail.Text, "Sending to “sales” is paused", "deleted or revoked", "Orders affected: 1", w.publicURL+"/shops/kavarna")
		w.sell(2)
		w.restart()
		concern := only(t, w.wantConcerns(owner, "destination_paused/sales"))
		equal(t, "orders, start and whether it can be dismissed", fmt.Sprint(concern.Orders, concern.Since, concern.Dismissible), fmt.Sprint(2, began, false))
		contains(t, w.scrapeMetrics(), "notify_shops_unhealthy 1", `notify_shop_concerns{kind="destination_paused"} 1`, `notify_shop_concerns{kind="outage"} 0`)
		w.mustFailSaying([]string{"dismiss", "--shop", "kavarna", "destination_paused", "sales"}, "cannot be dismissed")

		w.pass(20*domain.Day, 12*time.Hour)
		equal(t, "mails in 20 days", len(w.notices(signInMailbox)), 1+6)
		contains(t, w.notices(signInMailbox)[6].Text, "Reminder: ", "Orders affected: 2")

		w.apply(ownedShop + strings.Replace(newOrdersToSlack, "SLACK_sales", "SLACK_new", 1))
		w.pass(2*time.Minute, 10*time.Second)
		contains(t, only(t, w.notices(signInMailbox)[7:]).Text, "Messages reach “sales” again", "Messages caught up: 2", "Orders caught up: 2")
		equal(t, "messages", len(w.received("new")), 2)
		w.wantConcerns(w.signInTo("kavarna"))
		contains(t, w.scrapeMetrics(), "notify_shops_unhealthy 0")
		w.mustRebuildAndVerify()
	})
}

func TestANoticeGoesThroughADestinationThatWorksAndByMailOnlyIfThatFails(t *testing.T) {
	for name, failure := range map[string]*inbox.Behaviour{"works": nil, "fails": {Status: 500}} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.openConsole(ownedShop + officeToo)
			w.inbox.Revoke("sales")
			mailed := 0
			if failure != nil {
				w.inbox.Script("office", *failure)
				mailed = 1
			}
			w.sell(1)
			w.pass(time.Minute, 10*time.Second)
			equal(t, "notices in the chat and by mail", []int{len(w.notices("office")), len(w.notices(signInMailbox))}, []int{1 - mailed, mailed})
		})
	}
}

func TestAnAddOnShopWithoutOwnersIsToldAtItsContactAndAStrangerNever(t *testing.T) {
	w := sqliteWorld(t)
	w.shop = w.shoptet.AddShop(shoptetsim.ShopConfig{Email: "contact@example.com"})
	w.start()
	id := w.subscribeByAddon()
	w.run("apply", "--overwrite", w.file("shop: "+id+"\nlanguage: en\nsources: [{id: eshop, type: shoptet}]"+newOrdersToSlack))
	w.signInTo(id).post("/shops/"+id+"/settings/colleagues", url.Values{"email": {"stranger@example.com"}})
	w.inbox.Revoke("sales")
	w.shop.PlaceOrder()
	equal(t, "the contact's mail", w.noticeTitles("contact@example.com"), []string{czechWelcome, "Sending to “sales” is paused"})
	equal(t, "the mail of one who was only invited", w.noticeTitles("stranger@example.com"), nil)
	w.newWebClient().get(w.shop.SettingsURL()).want(http.StatusOK, "je pozastaveno", "týká se 1 objednávky", "Zkontrolovat cíl")
}

func TestWhatTheOwnerSwitchedOffIsShownAndNotMailed(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(ownedShop + newOrdersToSlack)
	w.apply(ownedShop + strings.Replace(newOrdersToSlack, "type: slack", "type: slack, enabled: false", 1))
	w.sell(1)
	concern := only(t, w.wantConcerns(owner, "destination_off/sales"))
	equal(t, "orders, and whether it can be dismissed", fmt.Sprint(concern.Orders, concern.Dismissible), "1 false")

	w.apply(strings.Replace(ownedShop, "type: agovena", "type: agovena, enabled: false", 1) + newOrdersToSlack)
	equal(t, "the only source can be dismissed", w.wantConcerns(owner, "source_off/billing", "skipped/sales")[0].Dismissible, false)
	w.pass(3*domain.Day, domain.Day)
	equal(t, "mail", w.noticeTitles(signInMailbox), nil)

	w.apply(ownedShop + newOrdersToSlack)
	owner = w.signInTo("kavarna")
	owner.get(consoleBase).press("Send again", nil)
	w.wantConcerns(owner)
}

func TestDeadLettersStayAConcernUntilDismissedAndALaterOneIsANewConcern(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.openConsole(ownedShop + everythingToERP)
		w.inbox.Script("erp", inbox.Behaviour{Status: 400})
		w.sell(1)
		w.pass(40*domain.Day, 10*domain.Day)
		owner := w.signInTo("kavarna")
		w.wantConcerns(owner, "dead_letters/erp")
		equal(t, "mails", len(w.notices(signInMailbox)), 1)

		stale := owner.get(consoleBase)
		w.sell(2)
		contains(t, only(t, w.notices(signInMailbox)[1:]).Text, "2 messages for “erp” were not delivered")
		stale.press("Dismiss", nil).want(http.StatusOK, "Nothing was dismissed", "2 messages").press("Dismiss", nil).want(http.StatusOK, "Dismissed")
		w.wantConcerns(owner)
		dismissed := only(t, w.entries("concern.dismissed"))
		contains(t, dismissed.Summary+dismissed.By, "2 messages for “erp”", "console")
		w.pass(2*domain.Day, domain.Day)
		equal(t, "mails after the dismissal", len(w.notices(signInMailbox)), 2)

		w.sell(3)
		owner = w.signInTo("kavarna")
		equal(t, "messages", only(t, w.wantConcerns(owner, "dead_letters/erp")).Count, 1)
		equal(t, "mails after a new loss", len(w.notices(signInMailbox)), 3)
		api := w.apiFor("kavarna")
		api.call("POST", "/overview/dismiss", `{"kind":"dead_letters","about":"erp"}`).status(http.StatusNoContent)
		api.call("POST", "/overview/dismiss", `{"kind":"dead_letters","about":"erp"}`).status(http.StatusNotFound)
		w.wantConcerns(owner)
	})
}

func TestAnOutageIsToldOnlyOnceItLastsAndCountsEveryWaitingOrder(t *testing.T) {
	for name, failure := range map[string]inbox.Behaviour{"500": {Status: 500}, "429": {Status: 429}} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.openConsole(ownedShop + officeToo)
			w.inbox.Script("sales", failure)
			w.sellInTurn(1, 4)
			w.pass(4*time.Minute, 20*time.Second)
			equal(t, "notices of a short failure", w.noticeTitles("office"), nil)
			w.pass(2*time.Minute, 20*time.Second)
			contains(t, only(t, w.notices("office")).Text, "4 messages for “sales”")

			w.inbox.Fix("sales")
			w.pass(20*time.Minute, 20*time.Second)
			contains(t, only(t, w.notices("office")[1:]).Text, "Messages reach “sales” again", "Orders caught up: 4")
			equal(t, "mail", w.noticeTitles(signInMailbox), nil)
		})
	}
}

func TestAFailedDigestTouchesEachOfItsOrders(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(ownedShop + strings.Replace(newOrdersToSlack, "to: [sales]", "digest: 15m, to: [sales]", 1))
		w.inbox.Revoke("sales")
		w.sellInTurn(1, 3)
		w.wantConcerns(owner)
		w.advance(15 * time.Minute)
		concern := only(t, w.wantConcerns(owner, "destination_paused/sales"))
		equal(t, "messages and orders", []int{concern.Count, concern.Orders}, []int{1, 3})
	})
}

func TestOneOutageOfTheMailServerIsOneNoticeAndShowsInShopsThatSentNothing(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(ownedShop + `
destinations:
  - {id: office, type: slack, url: "${SLACK_office}"}
  - {id: a, type: email, to: [a@example.com]}
  - {id: b, type: email, to: [b@example.com]}
  - {id: rare, type: email, to: [rare@example.com]}
rules: [{id: new, events: [order.created], to: [a, b]}, {id: refunds, events: [refund.recorded], to: [rare]}]`)
	w.inbox.MailDown()
	w.sell(1)
	w.pass(7*time.Minute, 20*time.Second)
	contains(t, only(t, w.notices("office")).Text, "“a”", "“b”", "mail server")
	lacks(t, fmt.Sprint(w.wantConcerns(owner, "outage/a", "outage/b", "outage/rare")), "its address")
}

func TestASupplierWhoUnsubscribesIsAConcern(t *testing.T) {
	w := sqliteWorld(t)
	file := ownedShop + "destinations: [{id: acme, type: email, to: [%s]}]\nrules: [{id: new, events: [order.created], to: [acme]}]"
	owner := w.openConsole(fmt.Sprintf(file, "orders@example.com"))
	w.sell(1)
	w.settle()
	link := strings.Trim(only(t, w.received("orders@example.com")).Header.Get("List-Unsubscribe"), "<> ")
	w.newWebClient().post(link, url.Values{"List-Unsubscribe": {"One-Click"}}).want(http.StatusOK)
	w.sell(2)
	concern := only(t, w.wantConcerns(owner, "unsubscribed_recipients/acme"))
	equal(t, "orders, and whether it can be dismissed", fmt.Sprint(concern.Orders, concern.Dismissible), "1 false")
	equal(t, "mail", w.noticeTitles(signInMailbox), []string{"1 recipient of “acme” has unsubscribed"})

	w.apply(fmt.Sprintf(file, "orders@example.com, sales@example.com"))
	w.run("dismiss", "--shop", "kavarna", "unsubscribed_recipients", "acme")
	w.sell(3)
	w.wantConcerns(owner)
}

const wooShop = "shop: kavarna\nlanguage: en\nowners: [" + signInMailbox + "]\nsources: [{id: till, type: woocommerce, secret: %s%s}]" + newOrdersToSlack

func (w *world) sellAtWooCommerce(id int64, secret string) int {
	// A health check that the clock jumped under would take itself for slow, and put the next one off.
	w.advance(time.Second)
	return w.ringUp(vendors.WooCommerce{}.Sale(id, secret, w.clock.Now())).Status
}

func TestRefusalsAreBlamedOnTheirCauseAndClearWhenItIsCorrected(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
		w.sellAtWooCommerce(1, tillSecret)
		equal(t, "status", w.sellAtWooCommerce(2, anotherSecret), http.StatusForbidden)
		contains(t, only(t, w.wantConcerns(owner, "refused_requests/till")).Advice, "secret")
		owner.get(consoleBase+"/setup").want(http.StatusOK, "Requests refused")
		equal(t, "notices", w.noticeTitles("sales"), []string{"Requests refused for the source “till”: 1"})

		w.apply(fmt.Sprintf(wooShop, anotherSecret, ", domain: www.kavarna.example"))
		w.wantConcerns(owner)
		equal(t, "status", w.sellAtWooCommerce(3, anotherSecret), http.StatusForbidden)
		advice := only(t, w.wantConcerns(owner, "refused_requests/till")).Advice
		contains(t, advice, "they name kavarna.example, and Notify expects www.kavarna.example")
		lacks(t, advice, "secret")

		w.apply(fmt.Sprintf(wooShop, anotherSecret, ", domain: kavarna.example"))
		w.wantConcerns(owner)
		w.pass(2*time.Minute, time.Minute)
		equal(t, "notices before any webhook is accepted", len(w.notices("sales")), 1)
		w.sellAtWooCommerce(4, anotherSecret)
		w.pass(10*time.Minute, time.Minute)
		contains(t, only(t, w.notices("sales")[1:]).Text, "The source “till” works again", "Look for them in its administration")
	})
}

func TestForgeriesBetweenRealOrdersBringOneNoticeADay(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
	for id := range int64(4) {
		w.advance(time.Hour)
		w.sellAtWooCommerce(100+id, anotherSecret)
		w.wantConcerns(owner, "refused_requests/till")
		w.sellAtWooCommerce(1+id, tillSecret)
		w.wantConcerns(owner)
	}
	equal(t, "notices", w.noticeTitles("sales"), []string{"Requests refused for the source “till”: 1", "The source “till” works again"})
}

func TestAMistypedNewSecretIsFoundWhileTheOldOneStillCounts(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
	w.apply(fmt.Sprintf(wooShop, anotherSecret, ""))
	equal(t, "status", w.sellAtWooCommerce(1, tillSecret), http.StatusOK)
	w.wantConcerns(owner, "old_secret/till")
	w.pass(70*time.Minute, 5*time.Minute)
	equal(t, "notices", w.noticeTitles("sales"), []string{"The source “till” still signs with its previous secret"})
	w.apply(fmt.Sprintf(wooShop, tillSecret, ""))
	w.wantConcerns(owner)
}

func TestAnErrorInPlaceOfEveryOrderIsAConcernWithItsCause(t *testing.T) {
	w := sqliteWorld(t)
	w.openConsole(fmt.Sprintf(wooShop, tillSecret, ""))
	sendError := func() {
		request := vendors.WooCommerce{}.Sale(1, tillSecret, w.clock.Now())
		request.Body = []byte(`{"code":"woocommerce_rest_cannot_view","message":"Sorry.","data":{"status":401}}`)
		w.ringUp(vendors.WooCommerce{}.Repeat(request, tillSecret, w.clock.Now()))
		w.advance(time.Second)
	}
	for range 3 {
		sendError()
	}
	w.advance(30 * domain.Day)
	owner := w.signInTo("kavarna")
	concern := only(t, w.wantConcerns(owner, "unreadable_webhooks/till"))
	equal(t, "webhooks", concern.Count, 3)
	contains(t, concern.Advice, "woocommerce_rest_cannot_view", "Make the webhook again")
	contains(t, w.notices("sales")[0].Text, "Make the webhook again")

	owner.get(consoleBase).press("Dismiss", nil)
	w.wantConcerns(owner)
	sendError()
	w.wantConcerns(owner, "unreadable_webhooks/till")
}

func TestAnOrderThatWaitsForTheShopsAPIIsAConcernAndARevokedTokenIsToldAtOnce(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(englishShoptet + newOrdersToSlack)
		w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusServiceUnavailable})
		w.shop.PlaceOrder()
		w.shop.PlaceOrder()
		w.pass(6*time.Minute, 20*time.Second)
		concern := only(t, w.wantConcerns(owner, "waiting_for_source/eshop"))
		equal(t, "orders", concern.Orders, 2)
		contains(t, only(t, w.notices("sales")).Text, "HTTP 503")
		w.shop.Fix()
		w.pass(20*time.Minute, 30*time.Second)
		w.wantConcerns(owner)
		contains(t, only(t, w.notices("sales")[1:]).Text, "Orders caught up: 2")

		w.shop.ReplacePrivateToken(true)
		w.shop.PlaceOrder()
		w.pass(30*time.Second, 3*time.Second)
		contains(t, only(t, w.notices("sales")[2:]).Text, "refused the API token")
	})
}

func TestInABrowserConcernsFitAPhoneAndOneIsDismissed(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(ownedShop + `
destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}, {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}]
rules: [{id: new, events: [order.created], to: [sales, erp]}]`)
	w.inbox.Revoke("sales")
	w.inbox.Script("erp", inbox.Behaviour{Status: 400})
	w.sellInTurn(1, 2)
	for _, page := range []string{"/destinations", "/destinations/erp", "/setup", ""} {
		b.fitsAPhone(w.publicURL + consoleBase + page)
	}
	b.sees(".attention", "2 orders affected")
	b.open(`.attention button[name="about"]`)
	b.sees(".banner", "Dismissed")
	equal(t, "concerns left", b.holds(`document.querySelectorAll(".attention li").length === 1`), true)
	b.open(".attention a")
	b.sees(".attention", "deleted or revoked")
}
