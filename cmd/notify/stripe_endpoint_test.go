package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"notify/adapters/sandbox/stripesim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

func TestStripesEndpointFollowsTheRulesAndLeavesOthersAlone(t *testing.T) {
	w := newStripeWorld(t)
	theirs := w.stripe.AddEndpoint(w.publicURL+"/another/integration", "payout.paid")
	w.connect(`id: r, events: [refund.recorded]`)
	own := w.stripe.Endpoints()[1]
	equal(t, "events", own.Events, []string{"charge.refunded"})

	w.configure("api_key: "+w.stripe.Key(), `id: r, events: [dispute.opened, stripe/payout.failed, stripe/payout.misspelt]`)
	contains(t, w.complaints(), "check its spelling: payout.misspelt")
	own.Events = []string{"charge.dispute.created", "payout.failed"}
	equal(t, "endpoints", w.stripe.Endpoints(), []stripesim.Endpoint{theirs, own})

	w.apply("shop: kavarna\nlanguage: en\nsources: [{id: till, type: agovena, secret: " + tillSecret + "}]\n")
	w.settle()
	equal(t, "endpoints after the source's removal", w.stripe.Endpoints(), []stripesim.Endpoint{theirs})
}

func TestStripesEndpointIsMovedOnlyOnRequest(t *testing.T) {
	w := newStripeWorld(t)
	w.settings.PublicURL = w.stripe.APIURL()
	w.connect(ruleForPayments)
	endpoint := w.onlyEndpoint()
	w.settings.PublicURL = w.publicURL
	w.restart()
	contains(t, w.complaints(), "notify source move")
	equal(t, "endpoint before the request", w.onlyEndpoint(), endpoint)
	w.run("source", "move", "--shop", "kavarna")
	endpoint.URL = w.publicURL + stripePath
	equal(t, "endpoint", w.onlyEndpoint(), endpoint)
	w.wantWebhooksToFlow()
}

func TestAStripeEndpointMadeByHandIsUsedOnlyWithItsSecret(t *testing.T) {
	t.Run("with", func(t *testing.T) {
		w := newStripeWorld(t)
		theirs := w.stripe.AddEndpoint(w.publicURL+stripePath, "checkout.session.completed", "payout.paid")
		w.configure("secret: "+theirs.Secret, ruleForPayments)
		w.start()
		before := w.stripe.Sell()
		w.deliver()
		w.stripe.DisableWebhooks()
		missed := w.stripe.Sell()
		w.advance(time.Hour)
		equal(t, "calls without a key", w.stripe.Calls(), 0)

		w.configure("api_key: "+w.stripe.Key(), ruleForPayments)
		w.deliver()
		equal(t, "announced", w.announcements(), announcing("payment.recorded", before, missed))
		equal(t, "endpoint", w.onlyEndpoint().ID, theirs.ID)
		equal(t, "its events", w.onlyEndpoint().Events, []string{"checkout.session.completed", "payment_intent.succeeded", "payout.paid"})
		w.wantWebhooksToFlow()

		w.apply("shop: kavarna\nlanguage: en\nsources: [{id: till, type: agovena, secret: " + tillSecret + "}]\n")
		equal(t, "endpoint after the source's removal", w.onlyEndpoint().ID, theirs.ID)
	})
	t.Run("without", func(t *testing.T) {
		w := newStripeWorld(t)
		theirs := w.stripe.AddEndpoint(w.publicURL+stripePath, "*")
		w.connect(ruleForPayments)
		equal(t, "it was replaced", w.onlyEndpoint().ID != theirs.ID, true)
		w.wantWebhooksToFlow()
	})
}

func TestAStripeEndpointWhoseSecretIsLostIsReplaced(t *testing.T) {
	t.Run("with the answer", func(t *testing.T) {
		w := newStripeWorld(t)
		w.stripe.Script(stripesim.Answer{Method: http.MethodPost, After: true, Status: http.StatusBadGateway})
		w.connect(ruleForPayments)
		w.onlyEndpoint()
		w.wantWebhooksToFlow()
	})
	t.Run("by restoring a backup from before a renewal", func(t *testing.T) {
		w := newStripeWorld(t)
		w.connect(ruleForPayments)
		first, backup := w.onlyEndpoint(), filepath.Join(t.TempDir(), "backup.db")
		w.run("backup", backup)
		w.run("source", "renew-key", "--shop", "kavarna")
		equal(t, "it was renewed", w.onlyEndpoint().Secret != first.Secret, true)
		for _, want := range []int{http.StatusOK, http.StatusForbidden} {
			late := vendors.Stripe{}.Sale(1, first.Secret, w.clock.Now())
			equal(t, "answer to the old secret", w.post(stripePath, late.Header, late.Body).Status, want)
			w.advance(time.Hour)
		}
		w.stop()
		w.restoreInto(backup, filepath.Join(w.settings.DataDir, keyFile))
		w.start()
		w.onlyEndpoint()
		w.wantWebhooksToFlow()
	})
	t.Run("by rolling it in the Dashboard", func(t *testing.T) {
		w := newStripeWorld(t)
		w.connect(ruleForPayments)
		w.stripe.RollSecrets()
		refused := w.stripe.Sell()
		w.deliver()
		w.pass(2*stripeInterval, stripeInterval)
		w.deliver()
		equal(t, "announced", w.announcements(), announcing("payment.recorded", refused))
		w.onlyEndpoint()
		w.wantWebhooksToFlow()
	})
}

func TestStripesRationIsSparedWhateverIsWrong(t *testing.T) {
	for name, rights := range map[string][]string{
		"nothing": nil, "wrong signatures": nil, "no right to events": {"webhook_endpoints:write"}, "no right to endpoints": {"events:read"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newStripeWorld(t)
			w.configure("api_key: "+w.stripe.NewKey(rights...), ruleForPayments)
			w.start()
			w.pass(12*stripeInterval, stripeInterval) // the quick retries are over
			endpoints, before := w.stripe.Endpoints(), w.stripe.Calls()
			const span = 4 * time.Hour
			for id := range int64(span / (10 * time.Minute)) {
				if name == "wrong signatures" {
					unsigned := vendors.Stripe{}.Sale(id, "whsec_another", w.clock.Now())
					equal(t, "answer", w.post(stripePath, unsigned.Header, unsigned.Body).Status, http.StatusForbidden)
					must(0, w.server.use.refusals.Log(w.ctx, true))(t)
					w.stripe.Emit("payment_intent.succeeded", "payment_intent")
				}
				w.advance(10 * time.Minute)
			}
			if monthly := (w.stripe.Calls() - before) * int(30*domain.Day/span); monthly == 0 || monthly > 4400 {
				t.Errorf("that makes %d calls a month", monthly)
			}
			equal(t, "endpoints", w.stripe.Endpoints(), endpoints)
		})
	}
}

func TestTheOwnerIsToldWhatStripeRefuses(t *testing.T) {
	w := newStripeWorld(t)
	for want, rights := range map[string][]string{
		"needs Events: Read; the API key needs Webhook Endpoints: Write": {"charges:read"},
		"(the API key needs Webhook Endpoints: Write)":                   {"events:read", "webhook_endpoints:read"},
	} {
		w.configure("api_key: "+w.stripe.NewKey(rights...), ruleForPayments)
		contains(t, w.complaints(), want)
		w.start()
		contains(t, fmt.Sprint(w.attention()), want)
		w.stop()
	}
	w.start()
	for i := range 16 {
		w.stripe.AddEndpoint(fmt.Sprintf("%s/other/%d", w.publicURL, i), "payout.paid")
	}
	w.configure("api_key: "+w.stripe.NewKey("events:read", "webhook_endpoints:write"), ruleForPayments)
	contains(t, w.complaints(), "limit of 16 webhook endpoints")
	contains(t, fmt.Sprint(w.attention()), "limit of 16 webhook endpoints")
	number := w.stripe.Sell()
	w.advance(stripeInterval)
	w.drain()
	equal(t, "announced without an endpoint", w.announcements(), announcing("payment.recorded", number))

	w.stripe.DeleteEndpoint(w.stripe.Endpoints()[0].ID)
	w.advance(stripeInterval)
	equal(t, "doctor's complaints", w.doctorsComplaints(), map[string]string{})
	w.wantWebhooksToFlow()
}
