package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
)

func TestBadMessagesThatPassForAnOutageLetNewOnesThrough(t *testing.T) {
	for _, c := range []struct {
		bad        int
		retryAfter string
		within     time.Duration
	}{{3, "", 0}, {5, "", time.Minute}, {2, "5", 5 * time.Minute}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			w := sqliteWorld(t)
			slack := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
				if body, _ := io.ReadAll(request.Body); !bytes.Contains(body, []byte("ORD-10")) {
					answer.Header().Set("Retry-After", c.retryAfter)
					answer.WriteHeader(http.StatusServiceUnavailable)
					return
				}
				_, _ = io.WriteString(answer, "ok")
			}))
			t.Cleanup(slack.Close)
			w.variables["SLACK_sales"] = slack.URL + "/services/T0/B0/secret"
			w.apply(agovenaShop + newOrdersToSlack)
			w.start()
			w.sellInTurn(1, int64(c.bad))
			w.pass(70*time.Second, 5*time.Second)
			w.sell(100)
			w.pass(c.within+3*time.Second, max(c.within/10, time.Second))
			equal(t, "arrived", w.announcements(), announcing("order.created", "ORD-100"))

			for id := range int64(6) {
				w.sell(101 + id)
				w.pass(time.Hour, 10*time.Minute)
			}
			equal(t, "the bad ones", statuses(w.deliveries())[:c.bad], slices.Repeat([]string{"dead_letter"}, c.bad))
		})
	}
}

func TestAMailServerThatDefersEveryRecipientIsInAnOutage(t *testing.T) {
	w := sqliteWorld(t)
	file, name := newOrdersTo(inbox.Email)
	w.apply(agovenaShop + file)
	w.start()
	w.inbox.Script(name, inbox.Behaviour{Status: 450, Code: "4.7.1"})
	w.sellInTurn(1, 12)
	w.pass(4*time.Hour, 20*time.Minute)
	w.inbox.Fix(name)
	w.clock.Advance(15 * time.Minute)
	w.sell(13)
	w.pass(time.Minute, 20*time.Second)
	arrived := titles(w.news(name))
	equal(t, "mails", len(arrived), 13)
	for i, title := range arrived {
		contains(t, title, fmt.Sprintf("ORD-%d ", i+1))
	}
}

func TestRemindersThatAreOutdatedDoNotProlongAnOutage(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + `
destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}]
rules:
  - {id: unpaid, template: unpaid-order, params: {after: 1m}, to: [sales]}
  - {id: cancelled, events: [order.cancelled], to: [sales]}
`)
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusServiceUnavailable})
	codes := w.shop.ImportSamples(6, func(order *shoptetsim.Order) { order.Paid = false })
	w.pass(3*time.Minute, 10*time.Second)
	w.shop.PayAll(codes)
	w.shop.Cancel(codes[0])
	w.settle()
	w.inbox.Fix("sales")
	w.advance(15 * time.Minute)
	w.pass(10*time.Second, time.Second)
	equal(t, "arrived", w.announcements(), announcing("order.cancelled", codes[0]))
}
