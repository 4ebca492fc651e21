package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

// newOrdersTo is a shop file's end, with one destination "sales" of a type.
func newOrdersTo(kind inbox.Kind) (file, name string) {
	setting, name := `url: "${`+strings.ToUpper(string(kind))+`_sales}"`, "sales"
	if kind == inbox.Email {
		setting, name = "to: [sales@example.com]", "sales@example.com"
	}
	return fmt.Sprintf("\ndestinations: [{id: sales, type: %s, %s}]\nrules: [{id: new-orders, events: [order.created], to: [sales]}]\n", kind, setting), name
}

func (w *world) sellInTurn(first, last int64) {
	w.t.Helper()
	for id := first; id <= last; id++ {
		w.sell(id)
		w.advance(time.Second)
	}
}

func statusesAndAttempts(deliveries []listedDelivery) []string {
	return mapped(deliveries, func(d listedDelivery) string { return fmt.Sprint(d.Status, d.Attempts) })
}

// wantAllInOrder checks that every message for "sales" arrived once, at its first counted attempt, in the order of queuing.
func (w *world) wantAllInOrder(name string, count int) {
	w.t.Helper()
	queued, arrived := withoutNotices(w.deliveries("--destination", "sales")), titles(w.news(name))
	equal(w.t, "deliveries", statusesAndAttempts(queued), slices.Repeat([]string{"delivered1"}, count))
	equal(w.t, "messages", len(arrived), count)
	for i := range min(len(arrived), len(queued)) {
		contains(w.t, arrived[i], queued[i].Subject)
	}
}

func TestAnOutageHoldsMessagesAndTheyFollowInOrder(t *testing.T) {
	for kind, failure := range map[inbox.Kind]inbox.Behaviour{
		inbox.Slack: {Status: 503}, inbox.Discord: {Drop: true}, inbox.Email: {Status: 451, Code: "4.3.0", Stage: inbox.AfterBody},
	} {
		t.Run(string(kind), func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				const orders, probes = 12, 12
				file, name := newOrdersTo(kind)
				w.apply(agovenaShop + file)
				w.start()
				w.inbox.Script(name, failure)
				w.sellInTurn(1, orders)
				equal(t, "requests that showed the outage, and two for the later messages", w.inbox.Counts().Attempts, 6)
				held := w.deliveries()
				equal(t, "deliveries", statusesAndAttempts(held), slices.Repeat([]string{"held0"}, orders))
				contains(t, held[orders-1].Reason, "waits for an outage to end")

				w.restart()
				for range probes {
					before := w.inbox.Counts().Attempts
					w.advance(15 * time.Minute)
					if made := w.inbox.Counts().Attempts - before; made < 1 || made > 2 {
						t.Fatalf("%d requests in a quarter of an hour", made)
					}
				}
				if entries := len(w.entries("delivery.held")); entries > orders {
					t.Errorf("%d entries for %d held messages", entries, orders)
				}

				w.inbox.Fix(name)
				w.advance(15 * time.Minute)
				w.drain()
				w.wantAllInOrder(name, orders)
				before := w.run("deliveries", "--json")
				w.run("rebuild")
				equal(t, "after a rebuild", w.run("deliveries", "--json"), before)
			})
		})
	}
}

func TestOneMessageInAnOutageUsesNoAttempts(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersToSlack)
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: 500})
	w.sell(1)
	for i, delay := range []time.Duration{time.Minute, 5 * time.Minute, 15 * time.Minute, 15 * time.Minute, 15 * time.Minute, 15 * time.Minute} {
		w.advance(delay*4/5 - time.Second)
		equal(t, "requests before the delay", w.inbox.Counts().Attempts, i+1)
		w.advance(delay/5 + time.Second)
	}
	w.inbox.Fix("sales")
	w.advance(15 * time.Minute)
	w.wantAllInOrder("sales", 1)
}

func TestMessagesThatFailAloneBecomeDeadLettersAndBlockNoOther(t *testing.T) {
	for _, bad := range []int{1, 2, 4} {
		t.Run(fmt.Sprint(bad), func(t *testing.T) {
			w := sqliteWorld(t)
			recipients := []string{"a@example.com", "b@example.com", "c@example.com", "d@example.com"}[:bad]
			w.apply(agovenaShop + `
destinations: [{id: bad, type: email, to: [` + strings.Join(recipients, ", ") + `]}]
rules: [{id: new-orders, events: [order.created], to: [bad]}]
`)
			file, name := newOrdersTo(inbox.Email)
			w.apply(otherShop("other") + file)
			w.start()
			for _, recipient := range recipients {
				w.inbox.Script(recipient, inbox.Behaviour{Status: 451, Code: "4.3.0", Stage: inbox.AfterBody})
			}
			w.sellInTurn(1, 1)
			w.sellIn("other", 1)
			w.settle()
			if bad > 2 {
				w.advance(time.Minute)
				// The other shop's probe may be under way at that very moment.
				w.advance(time.Second)
			}
			only(t, w.received(name))
			// One that had not been tried before that message needs another to show that it fails alone.
			w.sellIn("other", 2)
			w.pass(4*time.Hour, 20*time.Minute)
			equal(t, "the bad ones", statusesAndAttempts(w.deliveries("--destination", "bad")), slices.Repeat([]string{"dead_letter5"}, bad))
		})
	}
}

func TestAfterSevenDaysOfOutageMessagesAreDeadLetters(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersToSlack)
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: 502})
	w.sellInTurn(1, 6)
	w.signInTo("kavarna").get(consoleBase+"?lang=en").want(http.StatusOK, "6 messages for “sales” wait for an outage to end")
	w.advance(7*domain.Day - time.Hour)
	w.sellInTurn(7, 7)
	equal(t, "within the week", statuses(w.deliveries()), slices.Repeat([]string{"held"}, 7))
	before := w.inbox.Counts().Attempts
	w.advance(time.Hour)
	equal(t, "after it", statuses(w.deliveries()), append(slices.Repeat([]string{"dead_letter"}, 6), "held"))
	equal(t, "requests for that", w.inbox.Counts().Attempts-before, 1)

	w.inbox.Fix("sales")
	w.run("replay", "--shop", "kavarna")
	w.advance(15 * time.Minute)
	w.drain()
	equal(t, "after a replay", len(w.received("sales")), 7)
}

func TestANewURLOrATestMessageEndsAnOutage(t *testing.T) {
	for name, fix := range map[string]func(w *world){
		"new": func(w *world) {
			w.apply(agovenaShop + strings.Replace(newOrdersToSlack, "SLACK_sales", "SLACK_new", 1))
		},
		"sales": func(w *world) {
			w.inbox.Fix("sales")
			must(w.server.use.console.Tester.Test(w.ctx, "kavarna", "sales", domain.Actor{Via: domain.ViaCommandLine}))(w.t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(agovenaShop + newOrdersToSlack)
			w.start()
			w.inbox.Script("sales", inbox.Behaviour{Status: 503})
			w.sellInTurn(1, 8)
			fix(w)
			w.drain()
			equal(t, "deliveries", statusesAndAttempts(w.deliveries()), slices.Repeat([]string{"delivered1"}, 8))
			only(t, w.entries("destination.resumed"))
		})
	}
}

func TestAnOrdersMessagesStayInOrderThroughAnOutage(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + fmt.Sprintf(orderLifeToSlackAndOwner, "sales"))
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: 503})
	first := w.shop.PlaceOrder()
	w.advance(time.Second)
	second := w.shop.PlaceOrder()
	w.advance(time.Second)
	w.shop.Pay(first.Code)
	w.advance(time.Hour)
	w.inbox.Fix("sales")
	w.shop.Pay(second.Code)
	w.advance(15 * time.Minute)
	w.drain()
	equal(t, "order", w.eventsAt("sales"), []string{
		first.Code + " order.created", second.Code + " order.created", first.Code + " order.paid", second.Code + " order.paid",
	})
}

func TestARateLimitAfterADayOfDowntimeIsWaitedOut(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersToSlack)
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: 500})
	w.sellInTurn(1, 1)
	w.stop()
	w.advance(25 * time.Hour)
	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusTooManyRequests, RetryAfter: "1", Times: 1})
	w.start()
	w.advance(time.Second)
	w.wantAllInOrder("sales", 1)
}

func TestRateLimitsThatNameNoTimeGetGrowingWaits(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersToSlack)
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusTooManyRequests})
	for id := range int64(5) {
		w.sell(id + 1)
	}
	for i, seconds := range []time.Duration{5, 10, 20, 40, 80, 160, 320, 640, 900, 900} {
		w.advance((seconds - 1) * time.Second)
		equal(t, "requests", w.inbox.Counts().Attempts, i+1)
		w.advance(time.Second)
	}
	w.inbox.Fix("sales")
	w.advance(15 * time.Minute)
	w.drain()
	w.wantAllInOrder("sales", 5)
}

func TestAClockThatWasAheadStallsNoWebhook(t *testing.T) {
	for name, failure := range map[string]inbox.Behaviour{
		"the pace": {}, "a rate limit": {Status: 429, RetryAfter: "30"}, "an outage": {Status: 503},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(agovenaShop + newOrdersToSlack)
			w.start()
			w.inbox.Script("sales", failure)
			w.advance(time.Hour)
			w.sellInTurn(1, 3)
			w.inbox.Fix("sales")
			w.advance(-time.Hour)
			w.sell(4)
			w.pass(90*time.Second, 5*time.Second)
			equal(t, "messages", len(w.received("sales")), 4)
		})
	}
}
