package shopify_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"notify/adapters/source/sourcetest"
	"notify/domain"
)

var someOrder = domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: "1"}}

// answerWith has the adapter call a handler, with a lasting token.
func (f *fixture) answerWith(handler http.HandlerFunc) {
	server := httptest.NewServer(handler)
	f.t.Cleanup(server.Close)
	f.callAt(server.URL)
	f.set("client_id", "", "access_token", "shpat_1")
}

func TestOnlyAWellFormedRefusalIsFinal(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		fault  domain.Fault
		text   string
	}{
		{200, `{"data":{"order":null}}`, domain.FaultEntityNotFound, ""},
		{200, `{"data":{"order":null},"errors":[{"message":"Access denied for order field."}]}`, domain.FaultMissingRight, "read_orders"},
		{200, `{"errors":[{"message":"shpat_1","extensions":{"code":"MAX_COST_EXCEEDED"}}]}`, domain.FaultSourceRefused, "MAX_COST_EXCEEDED"},
		{200, `{"data":{"order":null},"errors":[{"extensions":{"code":"INTERNAL_SERVER_ERROR"}}]}`, domain.FaultSourceDown, "INTERNAL"},
		{200, `{"data":{"order":{"legacyResourceId":"2"}}}`, domain.FaultSourceDown, ""},
		{200, `{"data":{}}`, domain.FaultSourceDown, ""},
		{200, `{"data":{"order":{"legacyRes`, domain.FaultSourceDown, ""},
		{200, `<html>`, domain.FaultSourceDown, ""},
		{302, ``, domain.FaultSourceDown, "302"},
		{401, `{"errors":"shpat_1 is invalid"}`, domain.FaultTokenRefused, ""},
		{402, `{"errors":"Unavailable Shop"}`, domain.FaultSourceDown, "frozen"},
		{403, `{"errors":"Forbidden"}`, domain.FaultMissingRight, "read_orders"},
		{403, `<html>`, domain.FaultSourceDown, "403"},
		{404, `{"errors":"Not Found"}`, domain.FaultSourceDown, "domain"},
		{423, ``, domain.FaultSourceDown, "locked"},
	} {
		t.Run(c.body, func(t *testing.T) {
			f := newFixture(t)
			f.answerWith(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/elsewhere" {
					t.Error("a redirect was followed")
				}
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(c.status)
				_, _ = io.WriteString(w, c.body)
			})
			_, err := f.adapter.Fetch(t.Context(), f, someOrder)
			fails(t, err, c.fault, strings.Fields(c.text)...)
		})
	}
}

func TestAThrottledQueryWaitsForItsShortfallOverTheRate(t *testing.T) {
	const cost = `{"errors":[{"extensions":{"code":"THROTTLED"}}],` +
		`"extensions":{"cost":{"requestedQueryCost":400,"throttleStatus":{"currentlyAvailable":75,"restoreRate":50.0}}}}`
	for _, c := range []struct {
		status           int
		body, retryAfter string
		seconds          time.Duration
	}{{200, cost, "", 7}, {429, cost, "2.0", 7}, {429, "", "3.0", 3}, {429, "", "", 1}} {
		f, calls := newFixture(t), 0
		f.answerWith(func(w http.ResponseWriter, _ *http.Request) {
			calls++
			w.Header().Set("Retry-After", c.retryAfter)
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		for range 2 {
			_, err := f.adapter.Fetch(t.Context(), f, someOrder)
			fails(t, err, domain.FaultSourceBusy)
			busy, _ := errors.AsType[*domain.SourceError](err)
			sourcetest.Same(t, c.seconds*time.Second, busy.Until.Sub(f.now()))
		}
		sourcetest.Same(t, 1, calls)
	}
}

func TestASubscriptionThatIsAlreadyThereIsNoFailure(t *testing.T) {
	f := newFixture(t, domain.ProductCreated)
	f.answerWith(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"data":{"shop":{},"webhookSubscriptions":{"nodes":[]},"webhookSubscriptionCreate":`+
			`{"webhookSubscription":null,"userErrors":[{"message":"Address for this topic has already been taken"}]}}}`)
	})
	sourcetest.Must(t, f.connect())
}

func TestAListThatIsNoneDoesNotPassForAnEmptyOne(t *testing.T) {
	for _, orders := range []string{`null`, `{}`, `{"nodes":[],"pageInfo":{"hasNextPage":true}}`} {
		f := newFixture(t, domain.OrderCreated)
		f.answerWith(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"data":{"orders":`+orders+`}}`)
		})
		_, err := f.adapter.CatchUp(t.Context(), f, f)
		fails(t, err, domain.FaultSourceDown)
	}
}
