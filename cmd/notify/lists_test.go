package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

const (
	unpaidRule  = `id: unpaid, template: unpaid-list, at: "08:00", days: [mon, tue, wed, thu, fri]`
	pickingRule = `id: picking, template: picking-list`
	nextMorning = "2026-03-11 08:00"
)

// sheetOf reads a mail's attachment as a spreadsheet would: a map from each column's head to its cells.
func sheetOf(t testing.TB, mail inbox.Received, separator rune) map[string][]string {
	t.Helper()
	content, marked := bytes.CutPrefix(only(t, mail.Attachments).Content, []byte(domain.ByteOrderMark))
	equal(t, "the byte order mark", marked, true)
	reader := csv.NewReader(bytes.NewReader(content))
	reader.Comma = separator
	lines, columns := must(reader.ReadAll())(t), map[string][]string{}
	for _, line := range lines[1:] {
		for i, head := range lines[0] {
			columns[head] = append(columns[head], line[i])
		}
	}
	return columns
}

func (w *world) latestSheet() map[string][]string {
	w.t.Helper()
	w.latestMail()
	mail := w.received(ownersMailbox)
	return sheetOf(w.t, mail[len(mail)-1], ',')
}

func orderOfPetr() shoptetsim.Order {
	order := janasOrder()
	order.Customer = shoptetsim.Customer{Name: "Petr Svoboda", Email: "petr@example.com"}
	return order
}

func TestTheUnpaidListIsCurrent(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(unpaidRule))
		w.start()
		var codes []string
		for range 6 {
			codes = append(codes, w.shop.Place(janasOrder()).Code)
			w.advance(time.Minute)
		}
		w.shop.Pay(codes[1])
		w.shop.Cancel(codes[2])
		w.shop.DeleteOrder(codes[3])
		w.shop.SetStatus(codes[5], shoptetsim.StatusDone)
		w.passTo("2026-03-11 07:59")
		w.shop.Pay(codes[4], shoptetsim.Silently)
		unheard := w.shop.Place(orderOfPetr(), shoptetsim.Silently).Code
		w.passTo(nextMorning)
		contains(t, w.latestMail(), "Unpaid orders: 3", "Jana Nováková · CZK 1,210.50", "To pay: CZK 3,631.50", "/shops/kavarna/lists/")
		lacks(t, w.latestMail(), "may be missing", "may have changed", "more")
		equal(t, "orders", w.latestSheet()["Order"], []string{codes[0], codes[5], unheard})

		w.passTo("2026-03-13 08:00")
		w.passTo("2026-03-14 08:00")
		equal(t, "times", w.mailTimes(), []string{"Wed 11 Mar 08:00", "Fri 13 Mar 08:00"})
	})
}

func TestAnEmptyListSendsNothingAndTheLogSaysWhy(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(unpaidRule))
	w.start()
	w.shop.Place(janasOrder())
	w.passTo("2026-04-09 08:00")
	equal(t, "lists of an order that is 30 days old", w.mailedTitles(), []string{"Unpaid orders: 1"})
	w.shop.Pay(w.shop.Place(janasOrder()).Code)
	w.passTo("2026-04-10 08:00")
	equal(t, "lists", len(w.mailedTitles()), 1)
	contains(t, w.run("log", "--shop", "kavarna"), "the list is empty, so nothing is sent (recent open orders: 1)")
	w.signInTo("kavarna").get("/shops/kavarna/activity").want(http.StatusOK, "The list was empty")
}

func TestAListHasTheOrdersFromBeforeItsRule(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		unseen, old := w.shop.Place(orderOfPetr()).Code, janasOrder()
		old.CreatedAt = w.clock.Now().Add(-40 * domain.Day)
		w.shop.SetStatus(w.shop.Place(old).Code, shoptetsim.StatusProcessing)
		w.clock.Advance(time.Hour)
		w.apply(englishShoptet + mailRules(ruleForNewOrders))
		w.start()
		w.advance(time.Minute)
		kept, paid, deleted := w.shop.Place(janasOrder()).Code, w.shop.Place(janasOrder()).Code, w.shop.Place(janasOrder()).Code
		w.advance(time.Minute)
		w.shop.Pay(paid)
		w.shop.DeleteOrder(deleted)
		w.advance(time.Minute)

		w.apply(englishShoptet + mailRules(ruleForNewOrders, unpaidRule))
		w.passTo(nextMorning)
		equal(t, "orders", w.latestSheet()["Order"], []string{unseen, kept})
		contains(t, w.latestMail(), "Petr Svoboda")
		lacks(t, w.latestMail(), "may")
		equal(t, "mails", len(w.mailedTitles()), 4)
		contains(t, w.run("shops", "--json"), `"healthy":true`)
	})
}

func TestAListIsSentAndSaysSoWhenTheAPIIsDown(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + mailRules(unpaidRule))
	w.start()
	w.shop.Place(janasOrder())
	w.passTo("2026-03-11 07:59")
	w.shop.Fail(shoptetsim.Failure{Status: http.StatusInternalServerError, Times: 1000})
	w.passTo(nextMorning)
	contains(t, w.latestMail(), "Unpaid orders: 1", "may be missing or out of date: ")
}

func TestThePickingListSumsWhatIsStillToBePacked(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + mailRules(pickingRule))
	w.start()
	place := func(items ...shoptetsim.Item) string {
		order := janasOrder()
		order.Items, order.Paid = items, true
		defer w.advance(time.Minute)
		return w.shop.Place(order).Code
	}
	coffee := shoptetsim.Item{Name: "Káva", SKU: "007", Quantity: 2, UnitPrice: 100, Location: "A-10"}
	mug := shoptetsim.Item{Name: "=Hrnek", SKU: "HRN", Quantity: 1, UnitPrice: 100, Location: "A-2"}
	place(coffee, shoptetsim.Item{Name: "Filtry", Quantity: 1, UnitPrice: 100})
	w.shop.Edit(place(coffee), func(order *shoptetsim.Order) { order.Items = []shoptetsim.Item{mug, coffee, coffee} })
	w.shop.SetStatus(place(coffee), shoptetsim.StatusDone)
	w.shop.SetStatus(place(coffee), shoptetsim.StatusShipped)
	unpaid := janasOrder()
	unpaid.Items = []shoptetsim.Item{mug}
	w.shop.Place(unpaid)
	w.passTo(nextMorning)
	contains(t, w.latestMail(), "K vychystání: 3 produkty, 3 objednávky", "A-2 · 2× =Hrnek (HRN) · z toho nezaplaceno 1", "A-10 · 6× Káva (007)\n")
	sheet := sheetOf(t, only(t, w.received(ownersMailbox)), ';')
	equal(t, "products", sheet["Produkt"], []string{"'=Hrnek", "Káva", "Filtry"})
	equal(t, "codes", sheet["Kód"], []string{"HRN", "'007", ""})
	equal(t, "quantities", sheet["Množství"], []string{"2", "6", "1"})
}

func TestListsGoByEachShopSystemsStatuses(t *testing.T) {
	const secret = "a-secret-for-the-lists-0123456789"
	for _, c := range []struct {
		vendor vendors.Vendor
		// Each order replaces the sample's statuses.
		sample         string
		orders         []string
		unpaid, picked int
	}{
		{vendors.WooCommerce{}, `"status":"on-hold"`, []string{
			`"status":"on-hold"`, `"status":"pending"`, `"status":"failed"`, `"status":"processing"`,
			`"status":"completed"`, `"status":"cancelled"`, `"status":"refunded"`, `"status":"checkout-draft"`,
		}, 4, 1},
		{vendors.Shopify{}, `"financial_status":"pending","fulfillment_status":null`, []string{
			`"financial_status":"pending"`, `"financial_status":"paid"`, `"financial_status":"partially_refunded"`,
			`"financial_status":"pending","fulfillment_status":"fulfilled"`, `"financial_status":"paid","fulfillment_status":"fulfilled"`,
			`"financial_status":"partially_refunded","fulfillment_status":"fulfilled"`, `"financial_status":"refunded"`, `"financial_status":"voided"`,
		}, 2, 2},
		{vendors.Agovena{}, `"status":"pending"`, []string{`"status":"pending"`, `"status":"paid"`, `"status":"cancelled"`}, 1, 1},
	} {
		t.Run(c.vendor.Traits().Type, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(fmt.Sprintf("shop: kavarna\nlanguage: en\ntimezone: Europe/Prague\nsources: [{id: web, type: %s, secret: %s}]\n", c.vendor.Traits().Type, secret) +
				mailRules(unpaidRule, pickingRule+`, at: "09:00"`))
			w.start()
			for i, statuses := range c.orders {
				sale := c.vendor.Sale(int64(i+1), secret, w.clock.Now())
				sale.Body = bytes.Replace(sale.Body, []byte(c.sample), []byte(statuses), 1)
				sale = c.vendor.Repeat(sale, secret, w.clock.Now())
				w.post("/webhooks/kavarna/web", sale.Header, sale.Body)
			}
			w.passTo(nextMorning)
			contains(t, w.latestMail(), fmt.Sprint("Unpaid orders: ", c.unpaid), "complete only since 10 Mar 2026")
			w.passTo("2026-03-11 09:00")
			contains(t, w.latestMail(), "To pick: ", fmt.Sprint(", ", c.picked, " order"))
		})
	}
}

const everyKindOfDestination = `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: packing, type: discord, url: "${DISCORD_packing}"}
  - {id: owner, type: email, to: [` + ownersMailbox + `]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `, detail: true}
`

// accountedFor adds the entries that a message shows to those that it says it has left out.
func accountedFor(t testing.TB, text, entry string) int {
	t.Helper()
	lacks(t, text, "left out")
	more := only(t, regexp.MustCompile(`… and (\d+) more`).FindAllStringSubmatch(text, -1))
	return strings.Count(text, entry) + must(strconv.Atoi(more[1]))(t)
}

func TestChatShowsWhatFitsOfAListAndTheOthersGetTheWhole(t *testing.T) {
	w := sqliteWorld(t)
	file := englishShoptet + everyKindOfDestination + "rules: [{" + unpaidRule + ", to: [sales, packing, owner, erp]}]"
	w.apply(file)
	w.start()
	for range 60 {
		w.shop.Place(janasOrder())
	}
	w.drain()
	w.passTo(nextMorning)
	for _, name := range []string{"sales", "packing", ownersMailbox} {
		equal(t, "orders at "+name, accountedFor(t, only(t, w.received(name)).Text, "Jana Nováková"), 60)
	}
	equal(t, "rows", len(w.latestSheet()["Order"]), 60)
	var body struct {
		Data struct {
			Orders []struct{ Total int }
			List   struct {
				Orders []struct{ Customer domain.Person }
			}
		}
	}
	must(0, json.Unmarshal(only(t, w.received("erp")).Body, &body))(t)
	equal(t, "as data", []any{len(body.Data.Orders), body.Data.Orders[59].Total, body.Data.List.Orders[59].Customer.Name}, []any{60, 121050, "Jana Nováková"})

	link := regexp.MustCompile(`/shops/kavarna/lists/\d+`).FindString(string(only(t, w.received("packing")).Body))
	page := w.signInTo("kavarna").get(link).want(http.StatusOK, "Unpaid orders: 60", "Rows 1–60 of 60")
	equal(t, "the page's file", page.follow(`[^"]*/csv`).body, string(only(t, only(t, w.received(ownersMailbox)).Attachments).Content))
	lacks(t, w.newWebClient().get(link+"/csv").body, "Jana")
	page.c.get("/shops/kavarna/lists/1").want(http.StatusNotFound)
	page.c.get(strings.Replace(link, "lists", "activity", 1)).follow(link).want(http.StatusOK)
	contains(t, w.run("preview", w.file(file), "--event", path.Base(link)), "Jana Nováková", "and 10 more")
}

func TestASuppliersListHasOnlyTheirGoodsAndNoLink(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + everyKindOfDestination + `rules: [{id: acme, events: [list.orders], items: '.supplier == "Acme"', to: [sales, owner, erp]}]`)
	w.start()
	mixed := janasOrder()
	mixed.Items = append(mixed.Items, shoptetsim.Item{Name: "Mlýnek", Quantity: 1, UnitPrice: 500_00, Supplier: "Acme"})
	w.shop.Place(mixed)
	w.shop.Place(orderOfPetr())
	w.passTo(nextMorning)
	mail := only(t, w.received(ownersMailbox))
	for _, text := range []string{mail.Text, string(only(t, mail.Attachments).Content), string(only(t, w.received("sales")).Body), string(only(t, w.received("erp")).Body)} {
		contains(t, text, "Mlýnek", "500")
		lacks(t, text, "Etiopie", "Petr", "210.5", "210,5", "121050", "/admin/", "/lists/")
	}
}

func TestAListThatWaitedIsMadeAgain(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + strings.Replace(mailRules(unpaidRule), "type: email", `type: email, quiet_hours: "07:00-10:00"`, 1))
	w.start()
	paid, kept := w.shop.Place(janasOrder()).Code, w.shop.Place(orderOfPetr()).Code
	w.passTo(nextMorning)
	w.shop.Pay(paid)
	w.passTo("2026-03-11 10:00")
	contains(t, w.latestMail(), "Unpaid orders: 1")
	equal(t, "orders", w.latestSheet()["Order"], []string{kept})

	w.passTo("2026-03-12 08:00")
	w.shop.Pay(kept)
	w.passTo("2026-03-12 10:00")
	equal(t, "statuses", statuses(w.deliveries()), []string{"delivered", "skipped"})
}

func TestErasureReachesListsAndTheirFiles(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + strings.Replace(mailRules(unpaidRule), "type: email", `type: email, quiet_hours: "08:00-08:03"`, 1))
		w.start()
		mistyped := janasOrder()
		mistyped.Customer.Email = "jnaa@example.com"
		jana := w.shop.Place(mistyped).Code
		w.advance(time.Minute)
		petr := w.shop.Place(orderOfPetr()).Code
		w.passTo(nextMorning)
		w.shop.Edit(jana, func(order *shoptetsim.Order) { order.Customer.Email = "jana@example.com" })
		w.settle()
		exported := w.run("export", "kavarna", "--customer", "jana@example.com")
		contains(t, exported, `"type": "delivery.queued"`)
		lacks(t, exported, "Petr")
		w.run("erase", "--shop", "kavarna", "--customer", "jana@example.com")

		for _, time := range []string{"2026-03-11 08:03", "2026-03-12 08:03"} {
			w.passTo(time)
			contains(t, w.latestMail(), "Unpaid orders: 2", "Petr Svoboda", "details were erased")
			lacks(t, w.latestMail(), "Jana")
			sheet := w.latestSheet()
			equal(t, "the file", [][]string{sheet["Order"], sheet["Customer"], sheet["Total"]}, [][]string{{jana, petr}, {"", "Petr Svoboda"}, {"1210.50", "1210.50"}})
		}
	})
}

func TestRetentionSparesTheOrdersThatAListNeeds(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + "retention: 2d\n" + mailRules(unpaidRule))
	w.start()
	w.shop.Place(janasOrder())
	w.passTo("2026-03-15 12:00")
	w.passTo("2026-03-16 08:00")
	contains(t, w.latestMail(), "Jana Nováková")
	equal(t, "fetches", len(w.entries("detail.fetched")), 1)
}

func TestADigestKeepsItsRulesBodyAndComesWhole(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + "retention: 2d\n" + everyKindOfDestination + `
rules:
  - id: packing
    events: [order.created]
    digest: 3d
    to: [sales, packing, owner]
    message: {body: "For **{{ order.customer.name }}**\n\n{% for item in order.items %}- {{ item.name }}\n{% endfor %}"}`)
	w.start()
	for range 59 {
		w.shop.Place(janasOrder())
	}
	w.drain()
	last := w.shop.Place(orderOfPetr()).Code
	w.passTo("2026-03-13 00:00")
	w.passTo("2026-03-13 12:00")
	for _, name := range []string{"sales", "packing", ownersMailbox} {
		equal(t, "orders at "+name, accountedFor(t, only(t, w.received(name)).Text, "Etiopie Guji"), 60)
	}
	contains(t, w.latestMail(), "… and 10 more")
	sheet := w.latestSheet()
	equal(t, "the last row", []string{sheet["Number"][59], sheet["Amount"][59]}, []string{last, "1210.50"})
	contains(t, sheet["Text"][59], "For Petr Svoboda", "Etiopie Guji")

	link := regexp.MustCompile(`/shops/kavarna/lists/\d+`).FindString(w.latestMail())
	w.run("erase", "--shop", "kavarna", "--customer", "petr@example.com")
	page := w.signInTo("kavarna").get(link).want(http.StatusOK, "Digest: 60 new orders", last, "For Jana Nováková")
	lacks(t, page.body, "Petr")
}

func TestTwoNodesSendOneList(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		if !w.onPostgres() {
			return // SQLite has one node
		}
		w.apply(agovenaShop + mailRules(unpaidRule))
		w.start()
		settings := w.settings
		settings.Listen = anyPort
		other := must(w.program().start(w.ctx, settings))(t)
		defer func() { must(0, other.stop())(t) }()
		w.sell(1)
		w.passTo(nextMorning)
		must(0, other.store.AwaitIdle(w.ctx))(t)
		w.restart()
		equal(t, "times", w.mailTimes(), []string{"Wed 11 Mar 08:00"})
	})
}

func TestInABrowserAListFitsAPhone(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(shoptetShop + mailRules(`id: unpaid, template: unpaid-list, at: "11:00"`))
	w.settle()
	for range 8 {
		w.shop.PlaceOrder()
	}
	w.passTo("2026-03-10 11:00") // while the session lasts
	b.fitsAPhone(regexp.MustCompile(`http\S+/lists/\d+`).FindString(w.latestMail()))
	b.sees(".sheet", "2026000008")
}
