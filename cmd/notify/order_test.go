package main

import (
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/app"
	"notify/domain"
)

const newOrdersEverywhere = `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: warehouse, type: discord, url: "${DISCORD_warehouse}"}
  - {id: owner, type: email, to: [owner@example.com]}
rules:
  - {id: new-orders, events: [order.created], to: [sales, warehouse, owner]}
`

const orderFetches = "GET /api/orders/{code}"

func janasOrder() shoptetsim.Order {
	return shoptetsim.Order{
		Customer: shoptetsim.Customer{Name: "Jana Nováková", Email: "jana@example.com", Phone: "+420601222333", Street: "Mostecká 12", City: "Kolín"},
		Items:    []shoptetsim.Item{{Name: "Etiopie Guji", SKU: "ETI-250", Quantity: 3, UnitPrice: 37050}},
		Note:     "Prosím namlít", PaymentMethod: "Kartou", ShippingMethod: "Zásilkovna", ShippingPrice: 9900,
	}
}

func TestAnOrderReachesSlackDiscordAndEmail(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersEverywhere)
		w.start()
		order := w.shop.Place(janasOrder())
		w.settle()

		for _, name := range []string{"sales", "warehouse", "owner@example.com"} {
			message := only(t, w.received(name))
			contains(t, message.Text, order.Code, "1 210,50 Kč", "Jana Nováková", "3× Etiopie Guji", "Kartou", "Zásilkovna", "Prosím namlít", "/admin/")
			lacks(t, string(message.Body)+message.Text, "601222333", "Mostecká", "Kolín")
		}
		equal(t, "statuses", statuses(w.deliveries()), []string{"delivered", "delivered", "delivered"})
		equal(t, "the order's story", types(jsonLines[loggedEntry](t, w.run("log", "--order", order.Code, "--json"))), []string{
			"webhook.received", "detail.fetched", "event.raised", "delivery.queued", "delivery.queued", "delivery.queued",
			"delivery.attempted", "delivery.attempted", "delivery.attempted",
		})
		contains(t, w.run("log", "show", only(t, w.entries("webhook.received")).ID), string(w.shop.LastWebhook().Body))
		contains(t, w.run("log", "verify"), "intact")
	})
}

func TestTheExampleShopWorks(t *testing.T) {
	w := sqliteWorld(t)
	w.variables["SLACK_WEBHOOK_URL"], w.variables["DISCORD_WEBHOOK_URL"] = w.inbox.SlackURL("sales"), w.inbox.DiscordURL("warehouse")
	w.apply(string(must(os.ReadFile("../../examples/shop.yaml"))(t)))
	w.start()
	order := w.shop.Place(janasOrder())
	w.settle()
	contains(t, only(t, w.received("sales")).Text, order.Code)
	contains(t, only(t, w.received("warehouse")).Text, order.Code)
}

func TestARuleBringsItsOwnConditionAndMessage(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + `
destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}]
rules:
  - id: big
    events: [order.created]
    when: order.total >= 1210.50 && order.currency == "CZK"
    to: [sales]
    message: {title: "Big order {{ order.number }}", body: "**{{ order.customer.name }}** spent {{ order.total | money }}"}
`)
	w.start()
	small := janasOrder()
	small.ShippingPrice--
	small, big := w.shop.Place(small), w.shop.Place(janasOrder())
	w.settle()

	contains(t, only(t, w.received("sales")).Text, "Big order "+big.Code, "Jana Nováková spent 1 210,50 Kč")
	contains(t, w.run("log", "--order", small.Code), "rule big v1 not matched", "1210.49")
}

func TestAWebhookWithoutTheRightSignatureIsRefusedAndNotStored(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersToSlack)
		w.start()
		genuine := w.shop.Webhook("order:create", w.shop.PlaceOrder(shoptetsim.Silently).Code)
		changed := []byte(strings.Replace(string(genuine.Body), "order:create", "order:update", 1))

		equal(t, "unsigned", w.post(shoptetPath, nil, genuine.Body).Status, http.StatusForbidden)
		equal(t, "changed", w.post(shoptetPath, genuine.Header(), changed).Status, http.StatusForbidden)
		equal(t, "unknown shop", w.post("/webhooks/other/eshop", genuine.Header(), genuine.Body).Status, http.StatusNotFound)
		equal(t, "unknown source", w.post("/webhooks/kavarna/other", genuine.Header(), genuine.Body).Status, http.StatusNotFound)
		equal(t, "a name that no database can hold", w.post("/webhooks/a%00%ff/eshop", genuine.Header(), genuine.Body).Status, http.StatusNotFound)
		w.settle()
		equal(t, "stored webhooks", w.entries("webhook.received"), nil)
		equal(t, "fetches", w.shop.Requests(orderFetches), 0)
	})
}

func TestTheLargestBodyIsStoredAndALargerOneRefused(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersToSlack)
		w.start()
		body := w.shop.Webhook("order:create", w.shop.PlaceOrder(shoptetsim.Silently).Code).Body
		padded := func(size int) shoptetsim.Webhook {
			return w.shop.Sign("", append(body, strings.Repeat(" ", size-len(body))...))
		}
		// Straight to the server: a proxy would fail to pass on a body that is refused unread.
		tooLarge, largest := padded(5<<20+1), padded(5<<20)
		header := tooLarge.Header()
		header.Set("Expect", "100-continue")
		equal(t, "too large", must(post(w.ctx, w.server.url+shoptetPath, header, tooLarge.Body))(t).Status, http.StatusRequestEntityTooLarge)
		equal(t, "largest", w.post(shoptetPath, largest.Header(), largest.Body).Status, http.StatusOK)
		w.settle()
		only(t, w.received("sales"))
	})
}

func TestFiftyCopiesAtOnceAndOneAfterARestartSendOneMessage(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersToSlack)
		w.start()
		webhook := w.shop.Webhook("order:create", w.shop.PlaceOrder(shoptetsim.Silently).Code)
		answers := make([]answer, 50)
		var senders sync.WaitGroup
		for i := range answers {
			senders.Go(func() { answers[i] = w.post(shoptetPath, webhook.Header(), webhook.Body) })
		}
		senders.Wait()
		w.restart()
		answers = append(answers, w.post(shoptetPath, webhook.Header(), webhook.Body))
		w.settle()

		counts := map[answer]int{}
		for _, got := range answers {
			counts[got]++
		}
		stored := w.entries("webhook.received")
		equal(t, "answers", counts, map[answer]int{
			{Status: 200, OK: true, ID: stored[0].ID}:                  1,
			{Status: 200, OK: true, ID: stored[0].ID, Duplicate: true}: 50,
		})
		equal(t, "logged copies", len(stored), 51)
		equal(t, "fetches", w.shop.Requests(orderFetches), 1)
		only(t, w.received("sales"))
	})
}

func TestAnOrderIsNewOnceByWhateverRouteItArrives(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersToSlack)
		w.start()
		order := w.shop.PlaceOrder()
		w.advance(time.Second)
		w.shop.Emit("order:create", order.Code)
		w.shop.Emit("order:massCreate", []string{order.Code})
		w.advance(w.settings.CatchUpInterval)

		only(t, w.received("sales"))
		equal(t, "repeated events", len(w.entries("event.repeated")), 2)
		equal(t, "recovered webhooks", w.entries("webhook.recovered"), nil)
	})
}

func TestAnAppendThatIsRolledBackCausesNoFetchOrMessage(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersToSlack)
		w.start()
		webhook := w.shop.Webhook("order:create", w.shop.PlaceOrder(shoptetsim.Silently).Code)
		// The repeat key is written after the entry, so the entry is in the transaction when it fails.
		if w.onPostgres() {
			w.sql(`CREATE TRIGGER broken BEFORE INSERT ON repeat_keys EXECUTE FUNCTION refuse_change()`)
		} else {
			w.sql(`CREATE TRIGGER broken BEFORE INSERT ON repeat_keys BEGIN SELECT RAISE(ABORT, 'broken'); END`)
		}
		equal(t, "status", w.post(shoptetPath, webhook.Header(), webhook.Body).Status, http.StatusServiceUnavailable)
		w.settle()
		equal(t, "stored webhooks", w.entries("webhook.received"), nil)
		equal(t, "fetches", w.shop.Requests(orderFetches), 0)
		equal(t, "messages", len(w.inbox.Messages()), 0)

		if w.onPostgres() {
			w.sql(`DROP TRIGGER broken ON repeat_keys`)
		} else {
			w.sql(`DROP TRIGGER broken`)
		}
		if retried := w.post(shoptetPath, webhook.Header(), webhook.Body); !retried.OK || retried.Duplicate {
			t.Errorf("the sender's retry was answered %+v", retried)
		}
		w.settle()
		only(t, w.received("sales"))
	})
}

func TestWebhooksAreAnsweredWhileShoptetAndEveryDestinationHang(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersEverywhere)
		w.start()
		names := []string{"sales", "warehouse", "owner@example.com"}
		for _, name := range names {
			w.inbox.Script(name, inbox.Behaviour{Hang: true})
		}
		w.shop.PlaceOrder()
		must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Attempts == len(names) }))(t)
		equal(t, "statuses", statuses(w.deliveries()), []string{"in_progress", "in_progress", "in_progress"})

		release := w.shop.Hang()
		const more = 20
		for range more {
			w.shop.PlaceOrder()
		}
		// The simulator counts an answer after four seconds as a failure, as Shoptet does.
		for _, notification := range w.shop.Notifications() {
			equal(t, "the webhook's status", notification.Status, "success")
		}
		equal(t, "messages so far", len(w.inbox.Messages()), 0)

		release()
		for _, name := range names {
			w.inbox.Fix(name)
		}
		w.pass(2*time.Minute, 2*time.Second)
		for _, name := range names {
			equal(t, "messages for "+name, len(w.received(name)), more+1)
		}
	})
}

func TestASignedBodyThatCannotBeReadIsStoredAndHoldsNothingUp(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + newOrdersToSlack)
		w.start()
		garbage := w.shop.Sign("", []byte("\x00\xff not JSON\n"))
		stored := w.post(shoptetPath, garbage.Header(), garbage.Body)
		w.shop.PlaceOrder()
		w.settle()

		equal(t, "the unreadable entry", only(t, w.entries("webhook.unreadable")).Trace, stored.ID)
		only(t, w.news("sales"))
		first := must(w.server.use.commands.Log.Show(w.ctx, "kavarna", entryID(t, stored.ID)))(t)
		equal(t, "the stored bytes", first.Payload.Webhook.Body, garbage.Body)
	})
}

func TestAnEntryThatCannotBeRoutedIsRecordedAndHoldsNothingUp(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		// An entry without its payload makes routing itself fail, every time.
		err := app.Update(w.ctx, w.server.store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
			change.Append(domain.Entry{Fact: domain.WebhookReceived{Arrival: domain.Arrival{Source: "billing"}}}, &domain.Payload{})
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		w.sell(1)
		w.settle()

		contains(t, only(t, w.entries("webhook.unreadable")).Summary, "failed to process")
		only(t, w.received("erp"))
		contains(t, w.run("log", "verify"), "intact")
	})
}
