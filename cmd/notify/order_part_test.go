package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

const (
	acmesMailbox = "orders@acme.example"
	ofAcme       = `items: '.supplier == "Acme"'`
	suppliers    = englishShoptet + `
owners: [owner@example.com]
destinations:
  - {id: acme, type: email, to: [` + acmesMailbox + `]}
  - {id: chat, type: slack, url: "${SLACK_chat}"}
  - {id: store, type: discord, url: "${DISCORD_store}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: wms, type: http, url: "${HTTP_wms}", secret: ` + erpSecret + `, detail: true}
rules:
`
)

// sharedOrder has CZK 1,111.50 of Acme's goods, and comes to CZK 8,937.50.
func sharedOrder() shoptetsim.Order {
	order := janasOrder()
	order.Items[0].Supplier = "Acme"
	order.Items = append(order.Items, shoptetsim.Item{Name: "Grinder", SKU: "GRI-1", Quantity: 1, UnitPrice: 777700, Supplier: "Mlýnky Říha"})
	order.Coupon, order.Discount, order.Rounding, order.ShopNote = "SPRING", 5000, 50, "Good margin"
	return order
}

func (w *world) wantOnlyAcmes(messages ...inbox.Received) {
	w.t.Helper()
	for _, message := range messages {
		lacks(w.t, message.Text+string(message.Body), "Grinder", "GRI-1", "7,777", "7777.0", "8,93", "8937.5", "893750", "SPRING", "Good margin", "/admin", "/shops/")
	}
}

func TestASupplierGetsOnlyTheirItemsInEveryChannel(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(suppliers + `  - {id: acme, events: [order.created], ` + ofAcme + `, to: [acme, chat, store, erp, wms]}`)
		w.start()
		w.shop.Place(sharedOrder())
		w.shop.Place(janasOrder())
		w.drain()
		equal(t, "messages", len(w.inbox.Messages()), 5)
		w.wantOnlyAcmes(w.inbox.Messages()...)
		for _, name := range []string{acmesMailbox, "chat", "store"} {
			contains(t, only(t, w.received(name)).Text, "for CZK 1,111.50", "3× Etiopie Guji")
		}
		contains(t, string(only(t, w.received("erp")).Body), `"total":111150`)
		contains(t, string(only(t, w.received("wms")).Body), `"total":"1111.50"`, `"outstanding":"1111.50"`, `"shipping_total":null`, "ETI-250")
		contains(t, w.loggedSummaries("event.raised"), "items picked: 1 of 2", "no item of the order")
	})
}

func TestADigestAndAReminderHaveOnlyThePart(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(strings.Replace(suppliers, `{id: store,`, `{id: store, quiet_hours: "08:00-14:00",`, 1) + `
  - {id: digest, events: [order.created], ` + ofAcme + `, digest: 1h, to: [acme]}
  - {id: reminder, template: unpaid-order, params: {after: 1h}, ` + ofAcme + `, to: [chat, wms]}
  - {id: both, template: unpaid-order, params: {after: 1h}, digest: 1h, ` + ofAcme + `, to: [store]}`)
	w.start()
	w.shop.Place(sharedOrder())
	w.shop.Place(sharedOrder())
	w.pass(6*time.Hour, time.Hour)
	w.drain()
	w.wantOnlyAcmes(w.inbox.Messages()...)
	contains(t, only(t, w.received(acmesMailbox)).Text, "2 new orders", "CZK 2,223.00")
	contains(t, only(t, w.received("store")).Text, "2 reminders", "CZK 2,223.00")
	equal(t, "reminders", []int{len(w.received("chat")), len(w.received("wms"))}, []int{2, 2})
}

func TestAProgramGetsEachDifferentPartOnce(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(suppliers + `
  - {id: acme, events: [order.created], ` + ofAcme + `, to: [erp]}
  - {id: same, events: [order.created], items: '.sku == "ETI-250"', to: [erp]}
  - {id: whole, events: [order.created], to: [erp]}
  - {id: later, events: [order.created], items: '.sku == "GRI-1"', wait: 1h, to: [erp]}`)
	w.start()
	w.shop.Place(sharedOrder())
	w.pass(2*time.Hour, time.Hour)
	type body struct{ Data struct{ Total int } }
	equal(t, "totals", mapped(w.received("erp"), func(got inbox.Received) int { return only(t, jsonLines[body](t, string(got.Body))).Data.Total }),
		[]int{111150, 893750, 777700})
}

func TestAPreviewAndABacktestShowOnlyThePart(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(suppliers + `  - {id: all, events: [order.created], to: [chat]}`)
	w.start()
	w.shop.Place(sharedOrder())
	w.shop.Place(janasOrder())
	w.after(time.Minute)
	for _, timing := range []string{"", "digest: 1h, "} {
		draft := w.file(suppliers + `  - {id: acme, events: [order.created], ` + timing + ofAcme + `, to: [acme, wms]}`)
		previews := jsonLines[previewedMessage](t, w.run("preview", draft, "--event", w.entries("webhook.received")[0].ID, "--json"))
		for _, preview := range previews {
			contains(t, strings.ReplaceAll(preview.Wire, ",", ""), "1111.50")
			w.wantOnlyAcmes(inbox.Received{Text: preview.Wire})
		}
		contains(t, w.run("backtest", draft, "--json"), `"matched":1`, "1,111.50")
	}
}

func TestAMovedPartStaysAPart(t *testing.T) {
	w := sqliteWorld(t)
	off := strings.NewReplacer(`{id: chat,`, `{id: chat, enabled: false,`, `{id: erp,`, `{id: erp, enabled: false,`)
	w.apply(off.Replace(suppliers) + `  - {id: acme, events: [order.created], ` + ofAcme + `, to: [chat, erp]}`)
	w.start()
	w.shop.Place(sharedOrder())
	w.settle()
	w.run("move", "--shop", "kavarna", "--from", "chat", "--to", "wms", "--skipped")
	w.run("move", "--shop", "kavarna", "--from", "erp", "--to", "store", "--skipped")
	w.drain()
	contains(t, only(t, w.received("store")).Text, "Etiopie")
	contains(t, string(only(t, w.received("wms")).Body), "Etiopie")
	w.wantOnlyAcmes(w.inbox.Messages()...)
}

func TestAnOrderThatCannotBeReadGoesToNoSupplierAndTheOwnerIsTold(t *testing.T) {
	for _, event := range []string{"order.created", "order.status_changed"} {
		t.Run(event, func(t *testing.T) {
			w := sqliteWorld(t)
			file, _, _ := strings.Cut(suppliers, "  - {id: chat")
			owner := w.openConsole(file + `rules: [{id: acme, events: [` + event + `], ` + ofAcme + `, to: [acme]}]`)
			owner.get(consoleBase + "?lang=en")
			mailed := len(w.received(ownersMailbox))
			w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusUnprocessableEntity})
			code := w.shop.Place(sharedOrder()).Code
			w.shop.SetStatus(code, shoptetsim.StatusProcessing)
			w.pass(time.Hour, 5*time.Minute)
			w.shop.Fix()

			skipped := only(t, w.deliveries())
			equal(t, "delivery", []string{skipped.Status, skipped.Fault, skipped.Subject}, []string{"skipped", "items_unknown", code})
			w.wantConcerns(owner, "withheld/acme")
			equal(t, "mails to the owner", len(w.received(ownersMailbox)), mailed+1)
			contains(t, w.latestMail(), "which items are theirs")
			contains(t, owner.get(consoleBase+"/activity").want(http.StatusOK).text(), code)
			contains(t, owner.get(consoleBase+"/activity/"+skipped.Trace).want(http.StatusOK).text(), "which of the order's items")

			w.try("replay", "--shop", "kavarna", skipped.ID)
			w.run("rebuild")
			w.run("log", "--order", code)
			w.run("erase", "--shop", "kavarna", "--customer", "jana@example.com")
			w.drain()
			equal(t, "mails to the supplier", len(w.received(acmesMailbox)), 0)
		})
	}
}

func TestASuppliersRuleThatIsNoLongerValidSendsNothing(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(suppliers + `  - {id: acme, events: [order.created], ` + ofAcme + `, to: [acme, wms]}`)
	w.start()
	w.spoilRule("acme", func(rule *domain.Rule) { rule.Items = `.gone == "Acme"` })
	w.shop.Place(sharedOrder())
	w.pass(time.Hour, 10*time.Minute)
	contains(t, w.loggedSummaries("event.raised"), "withheld", "no longer valid")
	equal(t, "messages", len(w.received(acmesMailbox))+len(w.received("wms")), 0)
	contains(t, strings.Join(titles(w.received("chat")), "\n"), "was not told")
}

func TestAColourOrFieldsCanBeLeftOutButNotATitle(t *testing.T) {
	w := sqliteWorld(t)
	said := w.try("apply", w.file(suppliers+`  - {id: bare, template: new-order, to: [store], message: {title: "", color: "", fields: []}}`))
	contains(t, said.stdout+said.stderr, "cannot go without a title")
	w.start()
	w.shop.Place(janasOrder())
	w.drain()
	message := only(t, w.received("store"))
	contains(t, message.Text, "New order", "Etiopie")
	lacks(t, string(message.Body), "Jana", `"color"`)
	exported := w.run("export", "kavarna")
	contains(t, exported, "fields: []")
	contains(t, w.apply(exported), "nothing changed")
}
