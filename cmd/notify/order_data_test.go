package main

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

const (
	orderLists = "GET /api/orders"
	labelRule  = `id: label, events: [order.created], message: {title: "Order {{ order.customer.order_count }} to ` +
		`{% assign to = order.shipping_address %}{{ to.street }}, {{ order.customer.phone }}"}`
)

func (w *world) exportJana() string {
	w.settle()
	return w.run("export", "kavarna", "--customer", "jana@example.com")
}

func TestAStreetAPhoneAndACountAreHadOnlyWhileARuleUsesThem(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const newOrders = "id: new, template: new-order"
		w.apply(englishShoptet + mailRules(newOrders, labelRule+", enabled: false"))
		w.start()
		order, lists := janasOrder(), w.shop.Requests(orderLists)
		order.Customer.Company, order.Customer.CompanyID, order.PickupPoint = "Lípa s.r.o.", "01234567", "Kolín, nádraží"
		order.Items[0].Remark, order.Items[0].Surcharge = "Na moka\n# konvičku", "Dárková krabička"
		w.shop.Place(order)
		contains(t, w.latestMail(), "Lípa s.r.o.", "Kolín, nádraží", "Na moka", "Dárková krabička")
		lacks(t, w.exportJana(), "Mostecká", "601222333", "order_count")
		equal(t, "calls", []int{w.shop.Requests(orderFetches), w.shop.Requests(orderLists)}, []int{1, lists})

		w.apply(englishShoptet + mailRules(labelRule))
		w.advance(time.Second)
		order.Delivery = shoptetsim.Customer{Street: "Hlavná 1"}
		w.shop.Place(order)
		contains(t, w.latestMail(), "Order 2 to Hlavná 1, +420601222333")
		exported := w.exportJana()
		contains(t, exported, `"street": "Hlavná 1"`, `"phone": "+420601222333"`, `"order_count": 2`, "01234567")
		lacks(t, exported, "Mostecká")

		w.run("erase", "--shop", "kavarna", "--customer", "jana@example.com")
		for _, entry := range w.entries() {
			lacks(t, w.run("log", "show", entry.ID), "Hlavná", "601222333", "01234567", "Kolín", "moka")
		}
	})
}

func TestAnErasedBuyersNextWebhookLeavesNoAddress(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("woocommerce") + mailRules(`id: paid, events: [order.created, order.paid], message: {title: "To: {{ order.billing_address.street }}"}`))
	w.start()
	pay := w.sellAtTill(7001)
	contains(t, w.latestMail(), "To: Dlouhá 12")
	w.run("erase", "--shop", "kavarna", "--customer", "jana@example.com")
	pay()
	w.settle()
	equal(t, "titles", w.mailedTitles(), []string{"To: Dlouhá 12", "To:"})
	for _, entry := range w.entries() {
		lacks(t, w.run("log", "show", entry.ID), "Dlouh", "601000000", "Brno")
	}
}

func TestACountThatCannotBeHadCostsNoOrder(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(labelRule))
	w.start()
	w.shop.Place(janasOrder(), shoptetsim.WithPayload)
	contains(t, w.latestMail(), "Order 1 to")
	for times, want := range []string{"Order to", "Order 3 to"} {
		w.shop.Fail(shoptetsim.Failure{Endpoint: orderLists, Status: http.StatusInternalServerError, Times: times})
		w.shop.Place(janasOrder())
		w.pass(10*time.Second, 5*time.Second)
		contains(t, w.latestMail(), want)
		w.shop.Fix()
	}
}

func TestAReminderKnowsSinceWhenAnOrderHasHadItsStatus(t *testing.T) {
	const since = `message: {title: "Since {{ order.status_since | date: '%H:%M' }}"}`
	for events, want := range map[string]string{"order.status_changed": "Since 11:00", "order.created": "Since"} {
		t.Run(events, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(englishShoptet + mailRules("id: stuck, wait: 3h, events: ["+events+"], "+since))
			w.start()
			code := w.shop.Place(janasOrder()).Code
			w.advance(time.Hour)
			w.shop.SetStatus(code, shoptetsim.StatusProcessing)
			w.advance(time.Hour)
			w.shop.Touch(code)
			w.advance(2 * time.Hour)
			equal(t, events, w.mailedTitles(), []string{want})
		})
	}
}

func TestAnInvoiceIsDueAtTheEndOfItsDayInTheShopsZone(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(`id: due, events: [invoice.issued], when: "!invoice.paid", message: {title: "{{ invoice.due_at | date: '%Y-%m-%d %H:%M' }}"}`))
	w.start()
	w.shop.IssueInvoice(w.shop.Place(janasOrder()).Code)
	contains(t, w.latestMail(), w.clock.Now().AddDate(0, 0, 14).Format(time.DateOnly)+" 23:59")
}

func TestARuleIsWarnedOfWhatASourceDoesNotSupply(t *testing.T) {
	w := sqliteWorld(t)
	file := tillShop("woocommerce") + mailRules(
		`id: acme, events: [order.created, invoice.issued], when: 'any(order.items, .supplier == "Acme")',
      message: {body: "{{ order.pickup_point }} {{ order.billing_address.city }} {{ invoice.admin_url }}"}`, "id: new, template: new-order")
	for _, command := range []string{"check", "apply"} {
		got := w.try(command, w.file(file))
		contains(t, got.stderr, "warning: the source till does not supply", "events: order.items[].supplier, order.pickup_point\n")
		equal(t, "status and warnings", []int{got.status, strings.Count(got.stderr, "warning")}, []int{0, 1})
	}
	w.start()
	owner := w.signInTo("kavarna")
	owner.get(consoleBase+"/rules/acme").want(http.StatusOK, "The source till does not supply", "Item's supplier, Pickup point")

	owner.get(consoleBase+"/new-rule").press("Save the rule", url.Values{
		"name": {"spring"}, "clause_field": {"order.coupons[]", "order.customer.company_id"},
		"clause_operator": {"contains", "empty"}, "clause_value": {"JARO", ""},
	}).want(http.StatusOK, "The rule is saved", "spring")
	woo := vendors.WooCommerce{}
	w.ringUpEdited(woo, woo.Sale(1, tillSecret, w.clock.Now()), `"coupon_lines":[]`, `"coupon_lines":[{"code":"jaro"}]`)
	w.settle()
	contains(t, w.run("log", "--shop", "kavarna", "--json"), `{"rule":"spring","version":1,"result":"matched"`)
}

func TestASourceLacksOnlyVariablesOfItsOwnEvents(t *testing.T) {
	w := sqliteWorld(t)
	use, store, err := w.program().Open(w.ctx, w.settings, true)
	must(0, err)(t)
	defer store.Close()
	validator := use.Configurer.Validator
	for name, adapter := range validator.Sources {
		var names []string
		for _, variable := range validator.Rules.Rulebook.Variables(adapter.Yields()) {
			names = append(names, variable.Name)
		}
		for _, lacked := range adapter.Describe().Lacks {
			if !slices.ContainsFunc(names, func(variable string) bool { return domain.IsWithin(variable, lacked) }) {
				t.Errorf("%s lacks %s, which is no variable of its events", name, lacked)
			}
		}
	}
}
