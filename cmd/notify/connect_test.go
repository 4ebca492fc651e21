package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/ports/cli"
)

func TestConnectingMakesOneKeyAndThenRegistersWhatTheRulesNeed(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		var registeredWithoutKey atomic.Bool
		w.shop.BeforeRequest(func(r *http.Request) {
			if r.Method == http.MethodPost && r.URL.Path == "/api/webhooks" && w.shop.SignatureKey() == "" {
				registeredWithoutKey.Store(true)
			}
		})
		file := englishShoptet + mailRules(ruleForNewOrders)
		w.apply(file)
		w.start()
		equal(t, "registered before there was a key", registeredWithoutKey.Load(), false)
		equal(t, "events", w.shop.RegisteredEvents(), []string{"customer:delete", "order:create", "order:massCreate"})
		registrations, log := fmt.Sprint(w.shop.Registrations()), w.run("log")

		w.restart()
		contains(t, w.apply(file), "nothing changed")
		w.awaitUpkeep()
		equal(t, "registrations", fmt.Sprint(w.shop.Registrations()), registrations)
		equal(t, "the log", w.run("log"), log)
		equal(t, "keys made", w.shop.Stats().KeyRenewals, 1)
		equal(t, "calls that register", w.shop.Requests("POST /api/webhooks"), 2)
		lacks(t, w.output.String()+log, w.shop.SignatureKey(), w.shop.PrivateToken())
	})
}

func TestRegistrationsFollowTheRulesAndConflictingEventsNeverMeet(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: own, events: ["shoptet/order:cancel", stock.low]`))
	w.start()
	equal(t, "at first", w.shop.RegisteredEvents(), []string{"customer:delete", "order:cancel", "stock:minStockSupplyReached"})

	w.apply(englishShoptet + mailRules(`id: own, events: ["shoptet/order:cancel", order.cancelled]`))
	equal(t, "with both of a pair", w.shop.RegisteredEvents(), []string{"customer:delete", "order:create", "order:massCreate", "order:massUpdate", "order:update"})
	contains(t, w.loggedSummaries("source.checked"), "cannot send order:cancel beside order:update")

	w.apply(englishShoptet + mailRules(`id: own, events: [order.cancelled], enabled: false`))
	equal(t, "with no rule switched on", w.shop.RegisteredEvents(), []string{"customer:delete"})
	equal(t, "conflicts", w.shop.Stats().Conflicts, 0)
}

func TestMoreThanFiftyEventsAreRegisteredInSeveralCalls(t *testing.T) {
	w := sqliteWorld(t)
	var events []string
	for subject := range strings.FieldsSeq(`availability brand category creditNote customerGroup deliveryNote discountCoupon invoice product
		productVariant proformaInvoice proofPayment quantityDiscount salesChannel sectionArticle supplier warranty`) {
		for _, action := range []string{"create", "update", "delete"} {
			events = append(events, fmt.Sprintf(`"shoptet/%s:%s"`, subject, action))
		}
	}
	w.apply(englishShoptet + mailRules(`id: first, events: [`+strings.Join(events[:25], ",")+`]`, `id: second, events: [`+strings.Join(events[25:], ",")+`]`))
	w.start()
	w.restart()
	equal(t, "registrations", len(w.shop.Registrations()), 52)
	equal(t, "calls that register, one of them for customer:delete", w.shop.Requests("POST /api/webhooks"), 3)
}

func TestATokenWithAnotherIntegrationsWebhookOnALaterPageIsLeftAlone(t *testing.T) {
	w := sqliteWorld(t)
	const fullPage = 500
	for i := range fullPage {
		w.shop.Register(fmt.Sprint("left:over", i), w.publicURL+shoptetPath)
	}
	w.shop.Register("order:create", "https://erp.example.com/hook/CANARY")
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	w.awaitUpkeep()

	equal(t, "keys made", w.shop.Stats().KeyRenewals, 0)
	equal(t, "registrations", len(w.shop.Registrations()), fullPage+1)
	said := only(t, w.entries("source.checked")).Summary
	contains(t, said, "Create a token for Notify alone", "erp.example.com")
	lacks(t, said, "CANARY")

	w.variables["SHOPTET_TOKEN"] = w.shop.ReplacePrivateToken(false)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	code := w.shop.PlaceOrder().Code
	equal(t, "with a token of its own", w.announcements(), announcing("order.created", code))
}

func TestEveryStartSaysThatAPublicURLIsNeeded(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.PublicURL = "https://notify.example.com:9000"
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	for start := range 2 {
		before := len(w.output.String())
		w.start()
		w.stop()
		if said := w.output.String()[before:]; !strings.Contains(said, "set NOTIFY_PUBLIC_URL") || !strings.Contains(said, "not 9000") {
			t.Errorf("start %d said:\n%s", start+1, said)
		}
	}
	equal(t, "calls, and those that ask which shop it is", []int{w.shop.Stats().Requests, w.shop.Requests("GET /api/eshop")}, []int{1, 1})
}

func TestWebhooksMoveToANewPublicURLOnlyOnCommand(t *testing.T) {
	w := sqliteWorld(t)
	urls := func() []string {
		return mapped(w.shop.Registrations(), func(r shoptetsim.Registration) string { return r.URL })
	}
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	old := urls()

	w.settings.PublicURL = strings.Replace(w.publicURL, "127.0.0.1", "localhost", 1)
	w.restart()
	equal(t, "before the command", urls(), old)
	contains(t, w.loggedSummaries("source.checked"), "notify source move")

	equal(t, "an unknown source", w.try("source", "move", "--shop", "kavarna", "other").status, cli.Failed)
	contains(t, w.run("source", "move", "--shop", "kavarna"), "eshop")
	w.settle()
	moved := w.settings.PublicURL + shoptetPath
	equal(t, "after the command", urls(), []string{moved, moved, moved})
	code := w.shop.PlaceOrder().Code
	equal(t, "announced", w.announcements(), announcing("order.created", code))

	w.settings.PublicURL = w.publicURL
	w.restart()
	equal(t, "after another change of address", urls(), []string{moved, moved, moved})
	equal(t, "keys made", w.shop.Stats().KeyRenewals, 1)
}

func TestRenewingTheKeyLosesNoWebhook(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	underWay := w.shop.PlaceOrder(shoptetsim.Silently).Code
	signedBefore := w.shop.Webhook("order:create", underWay)

	w.run("source", "renew-key", "--shop", "kavarna", "eshop")
	w.settle()
	equal(t, "signed with the old key", w.shop.Send(signedBefore).Status, http.StatusOK)
	after := w.shop.PlaceOrder().Code
	equal(t, "announced", w.announcements(), announcing("order.created", underWay, after))

	w.advance(time.Hour)
	equal(t, "the old key an hour later", w.shop.Send(signedBefore).Status, http.StatusForbidden)
	equal(t, "keys made", w.shop.Stats().KeyRenewals, 2)
}

func TestAMissingRightIsNamedAndHoldsUpNothingElse(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: some, events: [order.created, invoice.issued]`))
	w.start()
	w.shop.Deny(shoptetsim.RightInvoices)
	w.awaitHourlyCheck()
	contains(t, only(t, w.received(ownersMailbox)).Text, "needs attention", "lacks a right", "Invoices", "invoice:create")

	order := w.shop.PlaceOrder().Code
	w.shop.Grant(shoptetsim.RightInvoices)
	w.awaitUpkeep()
	w.shop.IssueInvoice(order)
	equal(t, "announced", w.announcements(), []string{"invoice.issued " + order, "order.created " + order})
}

func TestAShopWithOnlyOrderRulesErasesADeletedCustomer(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + newOrdersToSlack)
	w.start()
	order := janasOrder()
	order.Customer = w.shop.AddCustomer(order.Customer)
	w.shop.Place(order)
	w.drain()
	contains(t, w.readablePayloads(), "Nováková")

	// The data outlasts the rule.
	w.apply(shoptetShop)
	w.shop.DeleteCustomer(order.Customer.GUID)
	w.settle()
	lacks(t, w.readablePayloads(), janasTraces...)
}

func TestWithoutTheRightToHearOfDeletedCustomersNothingIsAmissAndItIsAskedForDaily(t *testing.T) {
	w := sqliteWorld(t)
	w.shop.Deny(shoptetsim.RightCustomers)
	w.apply(englishShoptet + mailRules(ruleForNewOrders))
	w.start()
	calls := w.shop.Requests("POST /api/webhooks")
	w.restart()
	w.awaitUpkeep()
	equal(t, "calls that register", w.shop.Requests("POST /api/webhooks"), calls)
	contains(t, w.apiFor("kavarna").call("GET", "/overview", "").body, `"attention":[]`)
	lacks(t, w.run("log")+w.output.String()+w.run("doctor"), "customer:delete")
	code := w.shop.PlaceOrder().Code
	equal(t, "announced", w.announcements(), announcing("order.created", code))
	equal(t, "mails", len(w.received(ownersMailbox)), 1)

	w.shop.Grant(shoptetsim.RightCustomers)
	w.advance(24 * time.Hour)
	equal(t, "events", w.shop.RegisteredEvents(), []string{"customer:delete", "order:create", "order:massCreate"})

	w.shop.Deny(shoptetsim.RightCustomers)
	w.awaitHourlyCheck()
	equal(t, "mails after the right is taken away", len(w.received(ownersMailbox)), 1)
}
