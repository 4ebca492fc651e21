package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/stripesim"
	"notify/domain"
)

const (
	stripePath = "/webhooks/kavarna/cards"
	// stripeInterval is the time between two routine checks.
	stripeInterval = 40 * time.Minute

	ruleForMoney    = `id: money, events: [payment.recorded, payment.failed, refund.recorded, dispute.opened]`
	ruleForPayments = `id: paid, events: [payment.recorded]`
)

// stripeWorld has a shop whose only source is Stripe.
type stripeWorld struct {
	*world
	stripe *stripesim.Server
}

func newStripeWorld(t *testing.T) stripeWorld {
	w := sqliteWorld(t)
	sim := must(stripesim.Start(stripesim.Config{Clock: w.clock.Now}))(t)
	w.settings.StripeAPIURL = sim.APIURL()
	t.Cleanup(func() {
		equal(t, "requests that Stripe does not allow", sim.Mistakes(), nil)
		lacks(t, w.output.String(), "rk_live_", "rk_test_", "whsec_")
		sim.Close()
	})
	return stripeWorld{w, sim}
}

// configure takes the source's keys beside its id and type.
func (w stripeWorld) configure(keys string, rules ...string) {
	w.t.Helper()
	w.apply("shop: kavarna\nlanguage: en\nsources: [{id: cards, type: stripe, " + keys + "}]\n" + mailRules(rules...))
}

func (w stripeWorld) connect(rules ...string) {
	w.t.Helper()
	w.configure("api_key: "+w.stripe.Key(), rules...)
	w.start()
	w.advance(time.Minute)
}

// deliver has Stripe send what is due, and lets the waits for a fuller event end.
func (w stripeWorld) deliver() {
	w.t.Helper()
	w.stripe.Deliver(w.ctx)
	w.advance(10 * time.Second)
	w.drain()
}

func (w stripeWorld) onlyEndpoint() stripesim.Endpoint {
	w.t.Helper()
	w.settle()
	endpoints := w.stripe.Endpoints()
	if len(endpoints) != 1 || endpoints[0].Disabled {
		w.t.Fatalf("want one working endpoint, got %+v", endpoints)
	}
	return endpoints[0]
}

func (w stripeWorld) wantWebhooksToFlow() {
	w.t.Helper()
	number, recovered := w.stripe.Sell(), len(w.entries("webhook.recovered"))
	w.deliver()
	equal(w.t, "a new payment is announced", slices.Contains(w.announcements(), "payment.recorded "+number), true)
	equal(w.t, "recovered webhooks", len(w.entries("webhook.recovered")), recovered)
}

func (w stripeWorld) complaints() string {
	w.t.Helper()
	w.settle()
	return fmt.Sprint(w.doctorsComplaints())
}

func TestStripeAnnouncesEachMovementOnceWithItsBuyerAndOrder(t *testing.T) {
	for _, route := range []string{"webhooks", "list", "both"} {
		t.Run(route, func(t *testing.T) {
			w := newStripeWorld(t)
			w.stripe.Sell()
			w.clock.Advance(time.Minute)
			w.connect(ruleForMoney)
			if route == "list" {
				w.stripe.DisableWebhooks()
			}
			first, second, third := w.stripe.Sell(), w.stripe.SellBy(stripesim.Elements), w.stripe.Decline()
			w.stripe.Refund(second)
			w.stripe.Refund(second)
			w.stripe.Dispute(first, "needs_response")
			w.deliver()
			if route != "webhooks" {
				w.advance(stripeInterval)
				w.deliver()
			}
			announced := w.announcements()
			equal(t, "all but the dispute", announced[1:], sortedTogether(announcing("payment.recorded", first, second),
				announcing("payment.failed", third), announcing("refund.recorded", second, second)))
			contains(t, announced[0], "dispute.opened dp_")
			for _, mail := range w.received(ownersMailbox) {
				if !strings.Contains(mail.Text, "fraudulent") {
					contains(t, mail.Text, stripesim.BuyerName)
				}
			}
			equal(t, "anything was recovered", len(w.entries("webhook.recovered")) > 0, route == "list")
			equal(t, "the endpoint's version", w.onlyEndpoint().Version, "2026-07-29.dahlia")
			equal(t, "doctor's complaints", w.doctorsComplaints(), map[string]string{})
		})
	}
}

func TestStripesBacklogIsRecoveredOldestFirstAcrossPages(t *testing.T) {
	w := newStripeWorld(t)
	w.connect(ruleForPayments)
	w.stop()
	var sold []string
	for range 67 { // 201 events, so the oldest page has one
		sold = append(sold, w.stripe.Sell())
		w.clock.Advance(2 * time.Hour)
	}
	w.stripe.DisableWebhooks()
	w.start()
	w.advance(time.Minute)
	raised := w.entries("event.raised")
	subjects := mapped(raised, func(entry loggedEntry) string { return entry.Subject })
	equal(t, "payments", slices.Sorted(slices.Values(subjects)), sold)
	// Those of one page are processed side by side.
	equal(t, "the first page came before the last", slices.Index(subjects, sold[0]) < slices.Index(subjects, sold[len(sold)-1]), true)
	w.onlyEndpoint()
}

func TestStripeIsCaughtUpOnMoreTypesThanOneCallTakes(t *testing.T) {
	w := newStripeWorld(t)
	types := slices.DeleteFunc(stripesim.KnownTypes(), func(name string) bool { return name == "coupon.deleted" })
	w.connect("id: a, events: [stripe/"+strings.Join(types[:16], ", stripe/")+"]", "id: b, events: [stripe/"+strings.Join(types[16:], ", stripe/")+"]")
	w.stripe.DisableWebhooks()
	w.stripe.Emit("coupon.deleted", "coupon")
	w.stripe.Emit("payout.paid", "payout")
	w.advance(stripeInterval)
	w.drain()
	equal(t, "recovered", len(w.entries("webhook.recovered")), 1)
	contains(t, strings.Join(w.announcements(), " "), "stripe/payout.paid")
}

func TestAnotherStripeAccountsPastIsNoNews(t *testing.T) {
	for name, live := range map[string]bool{"another account": true, "another mode": false} {
		t.Run(name, func(t *testing.T) {
			w := newStripeWorld(t)
			former := w.stripe.AddAccount(live)
			w.configure("api_key: "+former.Key(), ruleForPayments)
			w.start()
			w.advance(time.Hour)
			w.stripe.Sell()
			w.advance(time.Hour)
			w.configure("api_key: "+w.stripe.Key(), ruleForPayments)
			w.pass(2*stripeInterval, stripeInterval)
			equal(t, "announced", w.announcements(), nil)
			equal(t, "endpoints left behind", former.Endpoints(), nil)
			w.wantWebhooksToFlow()
		})
	}
}

func TestANewKeyToTheSameStripeAccountRecoversWhatTheOldCouldNot(t *testing.T) {
	for name, deleted := range map[string]bool{"known by its endpoint": false, "known by an event": true} {
		t.Run(name, func(t *testing.T) {
			w := newStripeWorld(t)
			w.connect(ruleForPayments)
			before := w.stripe.Sell()
			w.advance(stripeInterval)
			w.stripe.Revoke(w.stripe.Key())
			if deleted {
				w.stripe.DeleteEndpoint(w.onlyEndpoint().ID)
			}
			w.stripe.DisableWebhooks()
			missed := w.stripe.Sell()
			w.advance(domain.Day)
			contains(t, w.complaints(), "refused the API token")
			w.configure("api_key: "+w.stripe.NewKey(), ruleForPayments)
			w.deliver()
			equal(t, "announced", w.announcements(), announcing("payment.recorded", before, missed))
			w.onlyEndpoint()
		})
	}
}

func TestAGapLongerThanStripeKeepsEventsIsSaid(t *testing.T) {
	w := newStripeWorld(t)
	w.connect(ruleForPayments)
	w.pass(40*domain.Day, 10*domain.Day)
	equal(t, "concerns of an idle shop", len(w.attention()), 0)
	w.stop()
	w.stripe.DisableWebhooks()
	w.stripe.Sell()
	w.clock.Advance(32 * domain.Day)
	kept := w.stripe.Sell()
	w.clock.Advance(3 * domain.Day)
	w.start()
	w.pass(3*stripeInterval, stripeInterval)
	equal(t, "announced", w.announcements(), announcing("payment.recorded", kept))
	const gap = "those from 2026-04-19 to 2026-04-24 are gone"
	contains(t, fmt.Sprint(w.attention()), gap)
	contains(t, fmt.Sprint(w.notices(ownersMailbox)), gap)
	w.advance(domain.Day)
	equal(t, "concerns a day later", len(w.attention()), 0)
	contains(t, w.loggedSummaries(), gap)
}

func TestStripesRemindersAreJudgedOnWhatTheKeyMayRead(t *testing.T) {
	for name, rights := range map[string][]string{"everything": nil, "only events": {"events:read", "webhook_endpoints:write"}} {
		t.Run(name, func(t *testing.T) {
			w := newStripeWorld(t)
			w.configure("api_key: "+w.stripe.NewKey(rights...),
				`id: failed, events: [payment.failed], wait: 1h, when: 'payment.status == "failed"', message: {title: "still failed {{ payment.order_number }}"}`,
				`id: paid, events: [payment.recorded], wait: 1h, message: {title: "paid {{ payment.order_number }} by {{ payment.customer.name }}"}`,
				`id: refund, events: [refund.recorded], wait: 1h, message: {title: "refund [{{ refund.status }}]"}`,
				`id: dispute, events: [dispute.opened], wait: 1h, message: {title: "dispute {{ dispute.status }}"}`)
			w.start()
			sold, mended, failed := w.stripe.Sell(), w.stripe.Decline(), w.stripe.Decline()
			w.stripe.Refund(sold)
			w.stripe.Dispute(sold, "needs_response")
			w.deliver()
			w.stripe.Pay(mended)
			w.stripe.Dispute(sold, "won")
			w.advance(time.Hour)
			w.drain()
			want := []string{"dispute won", "paid " + sold + " by " + stripesim.BuyerName, "refund [succeeded]", "still failed " + failed}
			if rights != nil {
				want = []string{"dispute needs_response", want[1], "refund []", "still failed " + mended, want[3]}
			}
			equal(t, "reminders", slices.Sorted(slices.Values(w.mailedTitles())), want)
			equal(t, "concerns", len(w.attention()), 0)
		})
	}
}

func TestAnAnswerThatIsNotStripesIsNoEmptyListAndNoRefusal(t *testing.T) {
	w := newStripeWorld(t)
	w.connect(ruleForPayments)
	endpoint := w.onlyEndpoint()
	w.stripe.DisableWebhooks()
	number := w.stripe.Sell()
	w.stripe.Script(
		stripesim.Answer{Status: http.StatusOK, Body: `{}`}, stripesim.Answer{Status: http.StatusOK, Body: `<html>`},
		stripesim.Answer{Status: http.StatusForbidden, Body: `<html>`}, stripesim.Answer{Status: http.StatusTooManyRequests},
		stripesim.Answer{Status: http.StatusOK, Body: `{"data":[{"id":"we_`})
	w.advance(stripeInterval)
	w.pass(5*time.Minute, time.Minute)
	equal(t, "announced", w.announcements(), announcing("payment.recorded", number))
	equal(t, "endpoint", w.onlyEndpoint(), endpoint)
	lacks(t, w.loggedSummaries(), "lacks a right")
}
