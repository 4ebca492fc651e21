package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/woosim"
	"notify/domain"
)

// wooWorld is a world with a WooCommerce site, whose source is "web".
type wooWorld struct {
	*world
	site *woosim.Server
}

func newWooWorld(t *testing.T) wooWorld { return wooWorldBehind(t, 0) }

// wooWorldBehind has a site whose clock is behind.
func wooWorldBehind(t *testing.T, lag time.Duration) wooWorld {
	w := sqliteWorld(t)
	clock := func() time.Time { return w.clock.Now().Add(-lag) }
	site := must(woosim.Start(woosim.Config{Clock: clock, Offset: -5 * time.Hour}))(t)
	t.Cleanup(func() {
		equal(t, "mistakes", site.Mistakes(), nil)
		site.Close()
	})
	return wooWorld{w, site}
}

func (w wooWorld) applyWoo(source string, rules ...string) {
	w.t.Helper()
	w.apply("shop: kavarna\nlanguage: en\ntimezone: Europe/Prague\nsources: [" + source + "]\n" + mailRules(rules...))
}

// connect starts a server whose source has a key, and lets it catch up.
func (w wooWorld) connect(rules ...string) {
	w.t.Helper()
	w.applyWoo(w.site.Source("web"), rules...)
	w.start()
	w.catchUp()
}

// catchUp gives lists and fetches their few seconds.
func (w wooWorld) catchUp() { w.pass(15*time.Second, 3*time.Second) }

// nextCheck passes a routine check.
func (w wooWorld) nextCheck() {
	w.advance(5 * time.Minute)
	w.catchUp()
}

// deliver sends the webhooks that wait, and lets a second pass.
func (w wooWorld) deliver() {
	w.site.Deliver(w.ctx)
	w.advance(time.Second)
}

// whileDown has things happen, an hour apart, while Notify is not running.
func (w wooWorld) whileDown(happenings ...func()) {
	w.stop()
	for _, happen := range happenings {
		w.clock.Advance(time.Hour)
		happen()
		w.site.Deliver(w.ctx)
	}
	w.clock.Advance(time.Hour)
	w.start()
	w.catchUp()
}

// raisedAt lists when the events of a name occurred.
func (w wooWorld) raisedAt(event domain.EventName) (times []time.Time) {
	for _, entry := range w.entries("event.raised") {
		if raised := jsonLines[domain.EventRef](w.t, string(entry.Facts))[0]; raised.Event == event {
			times = append(times, raised.Occurred.UTC())
		}
	}
	return times
}

const ruleForWooOrders = `id: life, events: [order.created, order.paid, order.cancelled, order.deleted, refund.recorded]`

func TestWooCommercesListsRepeatNothingThatItsWebhooksBrought(t *testing.T) {
	w := newWooWorld(t)
	old := w.site.AddOrder(woosim.Order{Record: woosim.Record{Created: w.clock.Now().Add(-90 * domain.Day)}})
	w.connect(`id: all, events: ["*"]`)
	number := w.site.Sell()
	product := w.site.AddProduct(woosim.Product{Name: "Káva", Stock: new(9)})
	w.site.AddCustomer(woosim.Customer{FirstName: "Jana", Email: "jana@example.com"})
	w.deliver()
	for _, change := range []func(string) bool{w.site.Pay, w.site.Refund} {
		change(number)
		change(old)
		w.deliver()
	}
	w.site.SetStock(product, 1)
	w.deliver()
	w.site.SetStatus(number, "trash")
	w.deliver()
	w.catchUp()
	announced := w.announcements()
	equal(t, "events", mapped(announced, func(line string) string { return strings.Fields(line)[0] }), strings.Fields(`customer.created
		order.created order.deleted order.paid order.paid order.status_changed product.created product.updated refund.recorded refund.recorded stock.low`))

	w.nextCheck()
	equal(t, "announced after a check", w.announcements(), announced)
	equal(t, "recovered", w.loggedSummaries("webhook.recovered"), "")
}

func TestWooCommercesMissedOrdersRefundsAndDeletionsAreRecoveredWithTheirDates(t *testing.T) {
	w := newWooWorld(t)
	longAgo := w.clock.Now().Add(-200 * domain.Day)
	refunded := w.site.AddOrder(woosim.Order{Record: woosim.Record{Created: longAgo}, Status: "completed", Paid: longAgo, Refunds: []woosim.Refund{{Record: woosim.Record{Created: longAgo}}}})
	unpaid := w.site.AddOrder(woosim.Order{Record: woosim.Record{Created: longAgo}})
	w.connect(ruleForWooOrders)
	binned := w.site.Sell()
	w.deliver()

	var missed string
	var refundedAt time.Time
	w.whileDown(
		func() { missed = w.site.Sell() },
		func() { w.site.AddOrder(woosim.Order{Status: "checkout-draft"}) },
		func() { w.site.Refund(refunded); refundedAt = w.clock.Now() },
		func() { w.site.SetStatus(refunded, "processing") },
		func() { w.site.Pay(unpaid) },
		func() { w.site.SetStatus(binned, "trash") },
	)
	equal(t, "announced", w.announcements(), sortedTogether(announcing("order.created", binned, missed),
		announcing("order.paid", unpaid), announcing("order.deleted", binned), announcing("refund.recorded", refunded)))
	equal(t, "the refund's date", w.raisedAt(domain.RefundRecorded), []time.Time{refundedAt})
	contains(t, strings.Join(w.mailedTitles(), "\n"), "100.00")

	// An edit lists both refunds again, without dates.
	w.site.SetStatus(refunded, "completed")
	w.deliver()
	w.nextCheck()
	equal(t, "refunds", len(slices.DeleteFunc(w.announcements(), func(line string) bool { return !strings.HasPrefix(line, "refund") })), 1)
}

func TestAnErrorInPlaceOfAWooCommerceOrderIsMadeGoodWithinSeconds(t *testing.T) {
	w := newWooWorld(t)
	for _, topic := range []string{"order.created", "order.updated"} {
		w.site.AddWebhook(woosim.Webhook{Topic: topic, URL: w.publicURL + "/webhooks/kavarna/web", User: 99})
	}
	w.connect(ruleForNewOrders)
	first := w.site.Sell()
	w.deliver()
	w.catchUp()
	equal(t, "announced", w.announcements(), announcing("order.created", first))
	equal(t, "concerns", w.attention(), nil)

	second := w.site.Sell()
	w.deliver()
	equal(t, "announced by the new webhook", w.announcements(), announcing("order.created", first, second))
	equal(t, "webhooks", len(w.site.Webhooks()), 2)
}

func TestAWooCommerceReminderIsJudgedOnAFetch(t *testing.T) {
	w := newWooWorld(t)
	w.connect(`id: unpaid, events: [order.created], wait: 1h, when: "!order.paid"`, `id: refund, events: [refund.recorded], wait: 1h`)
	unpaid, paid, binned := w.site.Sell(), w.site.Sell(), w.site.Sell()
	w.deliver()
	w.site.Pay(paid)
	w.site.Refund(paid)
	w.site.SetStatus(binned, "trash")
	w.site.LoseDeliveries()
	w.nextCheck()
	w.advance(time.Hour)
	w.catchUp()
	equal(t, "reminders", w.announcements(), []string{"order.created " + unpaid, "refund.recorded " + paid})
	contains(t, w.latestMail(), "Poškozený obal")
}

func TestWooCommercesStockFiresOncePerCrossingAndNamesTheProduct(t *testing.T) {
	w := newWooWorld(t)
	w.site.SetLowStock(5)
	low := w.site.AddProduct(woosim.Product{Name: "Čaj", Stock: new(3)})
	gone := w.site.AddProduct(woosim.Product{Name: "Mlýnek", OutOfStock: true})
	coffee := w.site.AddProduct(woosim.Product{Name: "Káva &amp; cukr", Stock: new(20), LowStock: new(10)})
	shirt := w.site.AddProduct(woosim.Product{Name: "Tričko"})
	large := w.site.AddProduct(woosim.Product{Parent: shirt, Name: "XL", Stock: new(8)})
	w.clock.Advance(time.Hour)
	w.connect(`id: stock, events: [stock.low, stock.sold_out, stock.replenished], message: {title: "{{ event.name }} {{ stock.name }} {{ stock.quantity }}"}`)
	for _, change := range [][2]int{{low, 2}, {coffee, 11}, {coffee, 10}, {coffee, 9}, {large, 5}} {
		w.site.SetStock(change[0], change[1])
		w.deliver()
	}
	want := []string{"stock.low Káva & cukr 10", "stock.low Tričko - XL 5"}
	w.nextCheck()
	equal(t, "by webhook", w.mailedTitles(), want)

	w.whileDown(func() { w.site.SetStock(large, 0) }, func() { w.site.SetStock(gone, 30) }, func() { w.site.SetStock(coffee, 8) },
		func() { w.site.AddProduct(woosim.Product{Name: "Novinka", Stock: new(0)}) })
	equal(t, "after an outage", sortedTogether(mapped(w.news(ownersMailbox), func(mail inbox.Received) string { return mail.Subject })),
		sortedTogether(want, []string{"stock.sold_out Tričko - XL 0", "stock.replenished Mlýnek 30"}))
}

func TestWooCommercesStockProductsAndCustomersNeedOnlyASecret(t *testing.T) {
	w := newWooWorld(t)
	for _, topic := range []string{"product.created", "product.updated", "customer.created"} {
		w.site.AddWebhook(woosim.Webhook{Topic: topic, URL: w.publicURL + "/webhooks/kavarna/web", Secret: tillSecret})
	}
	w.applyWoo("{id: web, type: woocommerce, secret: "+tillSecret+"}", `id: all, events: [product.created, stock.sold_out, customer.created]`)
	w.start()
	product := w.site.AddProduct(woosim.Product{Name: "Káva", Stock: new(1)})
	w.deliver()
	for _, quantity := range []int{0, -1} {
		w.site.SetStock(product, quantity)
		w.deliver()
	}
	w.site.AddCustomer(woosim.Customer{FirstName: "Jana", LastName: "Nováková", Email: "jana@example.com"})
	w.deliver()
	titles := w.mailedTitles()
	if equal(t, "messages", len(titles), 3); len(titles) == 3 {
		contains(t, titles[0], "Káva")
		contains(t, titles[1], "Káva")
		contains(t, titles[2], "Jana Nováková")
	}
	equal(t, "calls", w.site.Calls(), 0)
}

func TestWooCommercesReviewsCustomersAndProductsAreFoundInListsAndCanBeErased(t *testing.T) {
	w := newWooWorld(t)
	product := w.site.AddProduct(woosim.Product{Name: "Káva"})
	w.site.AddReview(woosim.Review{Product: product, Rating: 1, Text: "Stará"})
	w.site.AddCustomer(woosim.Customer{FirstName: "Stará", Email: "old@example.com"})
	w.clock.Advance(time.Minute)
	w.connect(`id: review, template: poor-review`, `id: new, events: [customer.created, product.created]`)
	w.whileDown(
		func() {
			w.site.AddReview(woosim.Review{Product: product, Rating: 1, Status: "hold", Reviewer: "Zdena", Email: "zdena@example.com", Text: "Hořká &amp; <b>drahá</b>"})
			w.site.AddReview(woosim.Review{Product: product, Rating: 1, Status: "spam", Text: "Spam"})
			w.site.AddReview(woosim.Review{Product: product, Rating: 5, Text: "Výborná"})
		},
		func() { w.site.AddCustomer(woosim.Customer{FirstName: "Zdena", Email: "zdena@example.com"}) },
		func() { w.site.AddProduct(woosim.Product{Name: "Konvice"}) },
	)
	w.nextCheck()
	mail := strings.Join(mapped(w.news(ownersMailbox), func(mail inbox.Received) string { return mail.Text }), "\n")
	equal(t, "messages", len(w.announcements()), 3)
	contains(t, mail, "Hořká & drahá", "Káva", "New customer: Zdena", "Konvice", "249")
	lacks(t, mail, "Stará", "Spam", "Výborná")

	w.run("erase", "--shop", "kavarna", "--customer", "zdena@example.com")
	w.nextCheck()
	lacks(t, w.readablePayloads(), "Zdena", "Hořká")
}

func TestAFirstOrderAtWooCommerceIsToldFromALaterOne(t *testing.T) {
	w := newWooWorld(t)
	w.connect(`id: first, template: first-order`)
	var first []string
	for _, order := range []woosim.Order{{Email: "ana@example.com"}, {Email: "jana@example.com"}, {Email: "eva@example.com", Customer: 7}} {
		first = append(first, w.site.AddOrder(order))
		w.site.AddOrder(order)
	}
	w.deliver()
	equal(t, "first orders", w.announcements(), announcing("order.created", first...))
}

func TestAWooCommerceSourceThatIsPointedAtAnotherShopAnnouncesNoHistory(t *testing.T) {
	w := newWooWorld(t)
	other := must(woosim.Start(woosim.Config{Clock: w.clock.Now, Folder: "/obchod"}))(t)
	defer other.Close()
	w.connect(ruleForWooOrders)
	first := w.site.Sell()
	other.Sell()
	w.deliver()
	w.advance(time.Hour)

	w.applyWoo(other.Source("web"), ruleForWooOrders)
	w.catchUp()
	equal(t, "webhooks left at the first", w.site.Webhooks(), nil)
	second := other.Sell()
	other.Deliver(w.ctx)
	equal(t, "announced", w.announcements(), announcing("order.created", first, second))
	contains(t, w.latestMail(), fmt.Sprintf("%s/wp-admin/post.php?post=%s", other.URL(), second))
}

func TestAWooCommerceKeyReachesNoLogAndARedirectIsNamed(t *testing.T) {
	w := newWooWorld(t)
	elsewhere := must(woosim.Start(woosim.Config{Clock: w.clock.Now}))(t)
	defer elsewhere.Close()
	w.site.SetQuirks(woosim.Quirks{StripsAuthorization: true})
	w.connect(ruleForNewOrders)
	secret := w.site.Webhooks()[0].Secret
	w.site.SetQuirks(woosim.Quirks{RedirectTo: elsewhere.URL()})
	w.nextCheck()

	doctor := w.try("doctor")
	contains(t, doctor.stdout, "redirects to "+elsewhere.URL()+",")
	equal(t, "requests elsewhere", elsewhere.Requests(), nil)
	lacks(t, doctor.stdout+w.output.String()+w.run("log", "--json")+w.databaseBytes(), woosim.ConsumerKey, woosim.ConsumerSecret, secret)
}
