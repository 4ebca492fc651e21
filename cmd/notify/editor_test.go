package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

// mixedOrder has the goods of two suppliers, and is paid on delivery.
func mixedOrder() shoptetsim.Order {
	return shoptetsim.Order{
		Customer: shoptetsim.Customer{Name: "Jana Nováková", Email: "jana@example.com"}, PaymentMethod: "Dobírka", ShippingMethod: "Zásilkovna",
		Items: []shoptetsim.Item{
			{Name: "Káva", SKU: "A", Quantity: 1, UnitPrice: 30000, Supplier: "Pražírna Říha"},
			{Name: "Hrnek", SKU: "B", Quantity: 5, UnitPrice: 100000, Supplier: "Acme"},
		},
	}
}

func (p webPage) estimate() string {
	_, rest, _ := strings.Cut(p.body, `id="estimate" data-live>`)
	p.body, _, _ = strings.Cut(rest, "</div>")
	return p.text()
}

func TestTheEditorOffersTheShopsOwnValuesAndNobodyElses(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		w.apply(rivalShop)
		w.shop.Place(mixedOrder())
		w.drain()
		rows := url.Values{
			"clause_field": {"order.payment_method", "order.shipping_method", "order.status", "order.customer.name"},
			"item_field":   {"order.items[].supplier"},
		}
		page := owner.get(consoleBase+"/new-rule").press("Another condition", rows).want(http.StatusOK, "always empty in events from “billing”")
		contains(t, page.body, `<option value="Dobírka">`, `<option value="Zásilkovna">`, `<option value="Nevyřízená">`, `<option value="Pražírna Říha">`)
		lacks(t, page.body, `<option value="Jana`)
		contains(t, owner.get(consoleBase+"/new-rule?template=supplier-items").body, `<option value="Acme">`)
		lacks(t, w.signInTo("rival").get("/shops/rival/new-rule").press("Another condition", rows).body, "Pražírna")
	})
}

func TestEveryTemplateOpensWithoutCodeOrAMistakeAndIsSavedAsItself(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	for _, ready := range jsonLines[struct{ ID string }](t, w.run("templates", "--json")) {
		page := owner.get(consoleBase + "/new-rule?template=" + ready.ID).want(http.StatusOK)
		fields := page.forms()[len(page.forms())-1].values
		lacks(t, fmt.Sprint(fields), "{{", "order.", "expression")
		lacks(t, page.body, "aria-invalid")
		typed := url.Values{"name": {"Mine " + ready.ID}}
		for name := range fields {
			if name == "params.status" || name == "params.supplier" {
				typed.Set(name, "X")
			}
		}
		page.press("Save the rule", typed).want(http.StatusOK, "The rule is saved")
	}
	lacks(t, w.run("export", "kavarna"), "when:", " items:", "days:", "message:")
}

func TestANameDaysItemsAndPartsLeftOutAreSavedAndOpenAgain(t *testing.T) {
	w := sqliteWorld(t)
	owner, api := w.openConsole(consoleShop), w.apiFor("kavarna")
	owner.get(consoleBase+"/new-rule").press("Save the rule", url.Values{
		"name": {"Ráno"}, "events": {"list.orders"}, "at": {"07:30"}, "days": {"mon", "fri"}, "without": {"link", "fields"},
		"clause_field": {"order.total"}, "clause_operator": {"more"}, "clause_value": {"5 000,50 Kč"},
		"item_field": {"order.items[].supplier"}, "item_operator": {"is"}, "item_value": {"acme"},
	}).want(http.StatusOK, "The rule is saved")
	page := owner.get(consoleBase + "/rules/rano")
	contains(t, page.body, `value="5000.50 CZK"`, `value="acme"`)
	lacks(t, page.body, "fold(")
	page.press("Save the rule", url.Values{"name": {"Každé ráno!"}}).want(http.StatusOK, "Každé ráno!")
	api.call("GET", "/rules/rano", "").status(http.StatusOK, `"name":"Každé ráno!"`, `"at":"07:30"`, `"days":["mon","fri"]`,
		`"link":"none"`, `"fields":[]`, `fold(.supplier)`, `"version":2`)

	// The time and the days go with the event that had them.
	owner.get(consoleBase+"/rules/rano").press("Save the rule", url.Values{"events": {"order.paid"}}).want(http.StatusOK, "The rule is saved")
	lacks(t, w.run("export", "kavarna"), "07:30", "days:")
}

func TestAFormForANewRuleMakesOnlyOne(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	rules := func() int { return strings.Count(w.run("export", "kavarna"), "template: order-paid") }
	form := owner.get(consoleBase + "/new-rule?template=order-paid")
	form.press("Save the rule", nil).want(http.StatusOK, "The rule is saved")
	form.press("Save the rule", url.Values{"message.title": {"Second thoughts"}}).want(http.StatusOK, "The rule is saved")
	equal(t, "rules after Back and Save", rules(), 1)
	back := owner.get(form.url.String())
	equal(t, "where Back leads", back.url.Path, consoleBase+"/rules/order-paid")

	back.press("Save the rule", url.Values{"message.title": {"Newer"}})
	form.press("Save the rule", nil).want(http.StatusConflict, "someone else has changed this")
	owner.get(consoleBase+"/new-rule?template=order-paid").press("Save the rule", url.Values{"message.title": {"Newer"}}).want(http.StatusOK, "exactly this rule already")
	owner.get(consoleBase+"/new-rule?template=order-paid").press("Save the rule", nil).want(http.StatusOK, "The rule is saved")
	equal(t, "rules after another was made on purpose", rules(), 2)
}

func TestWouldHaveFiredGivesANumberOnlyForWhatItCouldJudge(t *testing.T) {
	w := sqliteWorld(t)
	const listening = "  - {id: new, events: [order.created], to: [sales]}\n"
	shop := "shop: kavarna\nlanguage: en\ntimezone: UTC\nsources: [{id: eshop, type: shoptet, private_token: \"${SHOPTET_TOKEN}\"}]\n" +
		"destinations: [{id: sales, type: slack, url: \"${SLACK_sales}\"}]\nrules:\n" + listening
	w.apply(shop)
	w.start()
	owner, api := w.signInTo("kavarna"), w.apiFor("kavarna")
	order := mixedOrder()
	order.Customer.Phone = "+420777123456"
	order = w.shop.Place(order)
	w.advance(time.Minute)
	w.shop.Pay(order.Code)
	w.advance(3 * time.Hour)

	for rule, want := range map[string]struct{ cause, said string }{
		`"events":["order.created"],"wait":"1h"`:                              {`"cause":"wait"`, "by the end of the wait"},
		`"template":"unpaid-order","params":{"after":"1h"}`:                   {`"cause":"wait"`, "by the end of the wait"},
		`"events":["order.created"],"wait":"1d"`:                              {`"waiting":1`, "Still waiting: 1"},
		`"events":["order.paid"]`:                                             {`"unfollowed":["order.paid"]`, "there may have been more: Order paid"},
		`"events":["dispute.opened"]`:                                         {`"events":0`, "No such event came"},
		`"events":["order.created"],"when":"order.customer.phone != \"\""`:    {`"cause":"variables"`, "not stored at the time: Customer's phone"},
		`"events":["order.created"],"when":"order.customer.order_count == 1"`: {`"cause":"variables"`, "not stored at the time"},
		`"events":["list.orders"],"at":"10:00"`:                               {`"cause":"list"`, "which orders were open"},
	} {
		draft := `{"id":"draft","to":["sales"],"enabled":false,` + rule + "}"
		api.call("POST", "/rules/backtest", draft).status(http.StatusOK, `"conclusive":false`, `"judged":0`, want.cause)
		file := w.file(shop + "  - " + strings.Replace(draft, `"enabled":false,`, "", 1))
		contains(t, w.run("backtest", file), "cannot tell")
		api.call("PUT", "/rules/draft", draft)
		said := owner.get(consoleBase + "/rules/draft").estimate()
		contains(t, said, "There is no telling", want.said)
		lacks(t, said, "would not have fired")
	}

	w.shop.Emit("order:create", "gone")
	w.pass(6*time.Second, 3*time.Second)
	said := owner.get(consoleBase + "/new-rule?template=big-order").estimate()
	contains(t, said, "fits 1 of the 1 event that could be judged", "Could not be judged: 1. Their details were not fetched")
}

func TestABacktestOfAWaitFollowsTheOrderAsTheReminderWould(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: all, events: [order.created, order.status_changed]`))
	w.start()
	left, again := w.shop.PlaceOrder().Code, w.shop.PlaceOrder().Code
	for _, step := range []struct {
		code   string
		status shoptetsim.Status
	}{
		{left, shoptetsim.StatusProcessing}, {left, shoptetsim.StatusDone},
		{again, shoptetsim.StatusProcessing}, {again, shoptetsim.StatusNew}, {again, shoptetsim.StatusProcessing},
	} {
		w.advance(time.Minute)
		w.shop.SetStatus(step.code, step.status)
	}
	w.advance(3 * time.Hour)
	equal(t, "stuck", w.backtested(englishShoptet + mailRules(`id: stuck, template: stuck-order, params: {status: vyrizuje se, after: 2h}`))[0],
		"stuck (added): 1 of 7, 0 unjudged, 0 waiting, 1 messages, +1 -0")
}

func TestASourceWithoutAnAPIIsJudgedAndOffersItsValuesBeforeAnyRuleListens(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("woocommerce") + "language: cs\n")
	w.start()
	w.ringUp(vendors.WooCommerce{}.Sale(1, tillSecret, w.clock.Now()))
	w.advance(4 * domain.Day)
	owner := w.signInTo("kavarna")
	contains(t, owner.get(consoleBase+"/new-rule?template=stuck-order").body, `<option value="on-hold">pozastaveno</option>`)
	contains(t, owner.get(consoleBase+"/new-rule?template=unpaid-order").estimate(), "by se spustilo 1×")
}

func TestAnOrderOfTheFirstReleaseIsNotJudgedByWhatItLacks(t *testing.T) {
	w := sqliteWorld(t)
	w.restoreCommittedStore()
	w.apply(rivalShop) // which migrates the store
	shop, _, _ := strings.Cut(w.run("export", "kavarna"), "\nrules:")
	draft := shop + `
rules:
  - {id: newer, events: [order.created], when: 'event.source == "eshop" && !order.cash_on_delivery', to: [erp]}
  - {id: older, events: [order.created], when: 'event.source == "eshop" && order.total > 0', to: [erp]}
`
	newer, older, _ := strings.Cut(w.run("backtest", w.file(draft)), "older (added)")
	contains(t, newer, "not stored at the time: order.cash_on_delivery")
	lacks(t, older, "not stored")
}

func TestACustomRuleGetsANameAndIsPreviewedWhereItGoes(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole("shop: kavarna\nlanguage: en\ndestinations: [{id: office, type: email, to: [office@example.com]}]\n")
	for _, title := range []string{"One", "Two"} {
		page := owner.get(consoleBase + "/new-rule")
		contains(t, page.body, `id="as-email" value="email" checked`)
		page.press("Save the rule", url.Values{"message.title": {title}}).want(http.StatusOK, "The rule is saved")
	}
	owner.get(consoleBase+"/rules").want(http.StatusOK, "Custom rule 2")
}

func TestTheSampleListHasOnlyWhatTheRuleWouldList(t *testing.T) {
	w := sqliteWorld(t)
	page := w.openConsole(consoleShop).get(consoleBase + "/new-rule?template=picking-list")
	page.want(http.StatusOK, "ETH-250", "MUG-01", "2 of 2")
	own := page.press("Refresh", url.Values{
		"clause_field": {"order.number"}, "clause_operator": {"ends"}, "clause_value": {"118"},
		"item_field": {"order.items[].supplier"}, "item_operator": {"is"}, "item_value": {"keramo"},
	})
	lacks(t, own.want(http.StatusOK, "MUG-01", "1 of 2").text(), "ETH-250")
}
