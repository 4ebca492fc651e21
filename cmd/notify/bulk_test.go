package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/app"
	"notify/domain"
)

func (w *world) slackTitles() string {
	w.settle()
	return strings.Join(titles(w.received("sales")), "\n")
}

func TestLiveOrdersPassAMassEditAndItsTwins(t *testing.T) {
	for name, twins := range map[string]shoptetsim.Option{"alone": shoptetsim.MassOnly, "twins after": 0, "twins first": shoptetsim.SinglesFirst} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			codes := w.shop.ImportOrders(400, shoptetsim.Silently)
			w.advance(time.Minute)
			w.apply(englishShoptet + strings.Replace(newOrdersToSlack, "[order.created]", "[order.created, order.paid, order.cancelled]", 1))
			w.start()
			w.pass(time.Minute, 10*time.Second)
			w.shop.FillBucket(160)
			w.shop.EditAll(codes, func(order *shoptetsim.Order) { order.Status = shoptetsim.StatusCancelled }, twins)
			w.pass(3*time.Second, time.Second)

			placed, last := w.shop.PlaceOrder().Code, codes[len(codes)-1]
			w.shop.Pay(last)
			w.pass(8*time.Second, time.Second)
			sent := w.slackTitles()
			contains(t, sent, "New order "+placed, "is paid")
			if arrived := len(w.received("sales")); arrived > 15 {
				t.Fatalf("%d messages have arrived, so nothing had to be passed", arrived)
			}
		})
	}
}

func TestMessagesOfTwinsThatCameFirstGiveWayOnceTheMassEventComes(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + strings.Replace(newOrdersToSlack, "[order.created]", "[order.created, order.cancelled]", 1))
	codes := w.shop.ImportSamples(40, func(order *shoptetsim.Order) { order.CreatedAt = w.clock.Now().Add(-time.Hour) }, shoptetsim.Silently)
	w.start()
	w.pass(time.Minute, 10*time.Second)
	for _, code := range codes {
		w.shop.Cancel(code)
	}
	w.settle()
	w.shop.Emit("order:massUpdate", codes)
	w.settle()
	placed := w.shop.PlaceOrder().Code
	w.pass(3*time.Second, time.Second)
	contains(t, w.slackTitles(), "was cancelled", "New order "+placed)
}

func TestAnUrgentRulePassesTheQueueAndAnOrdersMessagesStayInOrder(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + newOrdersToSlack + "  - {id: alarm, events: [order.cancelled], urgent: true, to: [sales]}\n")
	w.start()
	var last string
	for range 30 {
		last = w.shop.PlaceOrder().Code
	}
	w.settle()
	w.shop.Cancel(last)
	w.pass(3*time.Second, time.Second)
	sent := titles(w.received("sales"))
	if len(sent) < 5 {
		t.Fatalf("only these arrived: %q", sent)
	}
	contains(t, sent[3], "New order "+last)
	contains(t, sent[4], last, "cancelled")
}

func TestAnImportOfOldOrdersIsOneNoticeForPeopleAndEventsForPrograms(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.liftShoptetsBucket()
		w.apply(englishShoptet + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: board, type: slack, url: "${SLACK_board}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
  - {id: orders, events: [order.created, order.paid], to: [sales, erp]}
  - {id: later, events: [order.created], wait: 1h, when: order.paid, to: [sales]}
  - {id: huge, events: [order.created], when: order.total > 1000000, to: [board]}
  - {id: summary, template: daily-summary, at: "18:00", to: [board]}
`)
		w.start()
		const count = 40
		codes := w.shop.ImportSamples(count, func(order *shoptetsim.Order) { order.CreatedAt, order.Paid = w.clock.Now().AddDate(-2, 0, 0), true })
		backdated := w.shop.SampleOrder()
		backdated.CreatedAt = w.clock.Now().Add(-6 * domain.Day)
		recent := w.shop.Place(backdated).Code
		w.pass(30*time.Second, 5*time.Second)
		sent := titles(w.received("sales"))
		if len(sent) != 2 {
			t.Fatalf("people got %q", sent)
		}
		contains(t, sent[0], "New order "+recent)
		equal(t, "the notice", sent[1], fmt.Sprint(count, " older orders were imported"))
		equal(t, "events for the program", len(w.received("erp")), 2*count+1)
		contains(t, w.run("log", "--order", codes[0]), "imported order")

		w.shop.Unpay(codes[0])
		w.advance(time.Minute)
		w.shop.Pay(codes[0])
		w.pass(9*time.Hour, time.Hour)
		w.pass(20*time.Second, 5*time.Second)
		contains(t, only(t, titles(w.received("sales"))[2:]), codes[0], "paid")
		lacks(t, only(t, w.received("board")).Text, fmt.Sprint(count), fmt.Sprint(count+1))
		w.mustRebuildAndVerify()
	})
}

// wideShop has rules that each write their own message to every destination.
func wideShop(rules int) domain.Shop {
	shop := domain.Shop{ID: "kavarna", Sources: []domain.Source{{ID: "billing", Type: "agovena", Settings: domain.Settings{"secret": {Text: agovenaSecret}}}}}
	var to []string
	for i := range domain.MaxDestinations {
		to = append(to, fmt.Sprint("d", i))
		shop.Destinations = append(shop.Destinations, domain.Destination{ID: to[i], Type: "email", To: []string{to[i] + "@example.com"}, Disabled: i > 0})
	}
	for i := range rules {
		shop.Rules = append(shop.Rules, domain.Rule{
			ID: fmt.Sprint("r", i), Events: []domain.EventName{domain.OrderCreated}, To: to, Message: domain.MessageTemplate{Title: fmt.Sprint("Rule ", i)},
		})
	}
	return shop
}

func TestOneEventsMessagesAreLimitedAndAStoredShopOverTheLimitGoesOn(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const rules = 12
		operator := domain.Actor{Via: domain.ViaCommandLine}
		var largest int
		use, store, err := w.program().open(w.ctx, w.settings, true, nil)
		must(0, err)(t)
		defer store.Close()
		_, err = use.commands.Configurer.Apply(w.ctx, wideShop(rules), operator, false)
		contains(t, fmt.Sprint(err), "one order.created could make 2400 messages, and the limit is 2000")

		must(use.commands.Configurer.Apply(w.ctx, wideShop(rules-2), operator, false))(t)
		must(0, app.Update(w.ctx, store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
			over := change.Shop.Reconfigured(wideShop(rules), use.commands.Configurer.Validator.Types(), change.Now)
			over.State.Version++
			*change.EditShop() = over
			return nil
		}))(t)
		renamed := wideShop(rules)
		renamed.Name = "Renamed"
		must(use.commands.Configurer.Apply(w.ctx, renamed, operator, false))(t)
		_, err = use.commands.Configurer.Apply(w.ctx, wideShop(rules+1), operator, false)
		contains(t, fmt.Sprint(err), "2600 messages")

		w.start()
		w.sell(1)
		w.settle()
		equal(t, "the first destination's", slices.Sorted(slices.Values(mapped(w.received("d0@example.com"), func(mail inbox.Received) string { return mail.Subject }))),
			slices.Sorted(slices.Values(mapped(renamed.Rules, func(rule domain.Rule) string { return rule.Message.Title }))))
		var queued int
		must(0, w.database().QueryRow(`SELECT count(*) FROM log_entries WHERE type = 'delivery.queued'`).Scan(&queued))(t)
		equal(t, "messages", queued, rules*domain.MaxDestinations)
		if w.onPostgres() {
			must(0, w.database().QueryRow(`SELECT count(*) FROM log_entries GROUP BY txid ORDER BY 1 DESC LIMIT 1`).Scan(&largest))(t)
			if largest > 250 {
				t.Errorf("one transaction has %d entries", largest)
			}
		}
	})
}

func TestAPaymentBetweenAnImportAndTheFirstLookIsNews(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
  - {id: orders, events: [order.created, order.paid], to: [sales, erp]}
`)
	w.start()
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Shape: shoptetsim.CutJSON})
	code := w.shop.ImportSamples(1, func(order *shoptetsim.Order) { order.CreatedAt = w.clock.Now().AddDate(-1, 0, 0) })[0]
	w.advance(time.Second)
	w.shop.PayAll([]string{code})
	w.settle()
	w.shop.Fix()
	w.pass(time.Minute, 5*time.Second)
	equal(t, "people", w.announcements("--destination", "sales"), announcing("order.paid", code))
	equal(t, "the program", w.announcements("--destination", "erp"), []string{"order.created " + code, "order.paid " + code})
}
