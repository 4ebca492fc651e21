package woocommerce_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/outbound"
	"notify/adapters/sandbox/woosim"
	"notify/adapters/source/remote"
	"notify/adapters/source/sourcetest"
	"notify/adapters/source/woocommerce"
	"notify/app/sources"
	"notify/domain"
)

// fixture is a simulated site and the adapter. It is also the source's connection and backlog, and receives its webhooks.
type fixture struct {
	testing.TB
	site    *woosim.Server
	adapter *woocommerce.Source
	plan    sources.Plan
	elapsed atomic.Int64

	mu        sync.Mutex
	source    domain.Source
	writes    int
	received  []domain.Webhook
	refused   int
	listed    []sources.ListedOrder
	recovered []domain.Webhook
}

func newFixture(t testing.TB, config woosim.Config) *fixture {
	f := &fixture{TB: t, source: domain.Source{ID: "web", Type: woocommerce.Type}}
	config.Clock = f.now
	f.site = startSite(t, config)
	client := outbound.New(outbound.Config{Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}})
	t.Cleanup(client.Close)
	f.adapter = woocommerce.New(remote.Config{Outbound: client, Clock: f.now})
	hub := httptest.NewServer(http.HandlerFunc(f.receive))
	t.Cleanup(hub.Close)
	f.plan.URL = hub.URL + "/webhooks/kavarna/web"
	f.set("site", f.site.URL())
	f.useKey(woosim.ConsumerKey, woosim.ConsumerSecret)
	return f
}

func startSite(t testing.TB, config woosim.Config) *woosim.Server {
	site, err := woosim.Start(config)
	sourcetest.Must(t, err)
	t.Cleanup(func() {
		site.Close()
		sourcetest.Same(t, nil, site.Mistakes())
	})
	return site
}

func (f *fixture) now() time.Time           { return sourcetest.Now.Add(time.Duration(f.elapsed.Load())) }
func (f *fixture) advance(by time.Duration) { f.elapsed.Add(int64(by)) }

func (f *fixture) lock() (unlock func()) {
	f.mu.Lock()
	return f.mu.Unlock
}

func (f *fixture) set(key, text string) {
	defer f.lock()()
	f.source.Settings = f.source.Settings.With(key, domain.Value{Text: domain.Secret(text)})
}

func (f *fixture) useKey(key, secret string) {
	f.set("consumer_key", key)
	f.set("consumer_secret", secret)
}

func (*fixture) ShopID() string               { return "kavarna" }
func (*fixture) Throttle(time.Time)           {}
func (*fixture) Vanished([]string, time.Time) {}

func (f *fixture) Source() domain.Source {
	defer f.lock()()
	return f.source
}

func (f *fixture) Remember(_ context.Context, change func([]byte) ([]byte, error)) (err error) {
	defer f.lock()()
	f.writes++
	f.source.State.Memory, err = change(f.source.State.Memory)
	return err
}

func (f *fixture) Recover(_ context.Context, webhooks []domain.Webhook) error {
	for _, webhook := range webhooks {
		if !slices.ContainsFunc(f.recovered, func(known domain.Webhook) bool { return known.RepeatKeys[0] == webhook.RepeatKeys[0] }) {
			f.recovered = append(f.recovered, webhook)
		}
	}
	return nil
}

func (f *fixture) Compare(_ context.Context, orders []sources.ListedOrder) error {
	f.listed = append(f.listed, orders...)
	return nil
}

func (f *fixture) receive(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	webhook, err := f.adapter.Verify(f.Source(), sources.Request{Header: r.Header, Body: body}, f.now())
	defer f.lock()()
	switch {
	case errors.Is(err, sources.ErrPing):
	case err != nil:
		f.refused++
		w.WriteHeader(http.StatusForbidden)
	default:
		f.received = append(f.received, webhook)
	}
}

// deliver checks how many of the waiting webhooks are accepted and refused, and returns the first kind.
func (f *fixture) deliver(accepted, refused int) []domain.Webhook {
	f.Helper()
	f.site.Deliver(f.Context())
	defer f.lock()()
	received := f.received
	sourcetest.Same(f, [2]int{accepted, refused}, [2]int{len(received), f.refused})
	f.received, f.refused = nil, 0
	return received
}

// need makes the rules need exactly these events from now on.
func (f *fixture) need(events ...domain.EventName) {
	defer f.lock()()
	f.plan.Events, f.source.State.Since = events, f.source.State.Since.Following(events, f.now())
}

func (f *fixture) connect() error { return f.adapter.Connect(f.Context(), f, f.plan) }

func (f *fixture) follow(events ...domain.EventName) {
	f.Helper()
	f.need(events...)
	sourcetest.Must(f, f.connect())
}

// catchUp lets a minute pass and takes every step.
func (f *fixture) catchUp() {
	f.Helper()
	f.advance(time.Minute)
	for steps, more := 0, true; more; steps++ {
		var err error
		if more, err = f.adapter.CatchUp(f.Context(), f, f); err != nil || steps > 1000 {
			f.Fatalf("after %d steps: %v", steps, err)
		}
	}
}

// listedIDs lists each order that was handed over, once.
func (f *fixture) listedIDs() (ids []string) {
	for _, listed := range f.listed {
		ids = append(ids, listed.Order.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (f *fixture) fetch(kind domain.Kind, id string) (domain.Detail, error) {
	return f.adapter.Fetch(f.Context(), f, domain.Signal{Entity: domain.Entity{Kind: kind, ID: id}})
}

func (f *fixture) translate(webhook domain.Webhook) []domain.Signal {
	f.Helper()
	signals, err := f.adapter.Translate(f.Source(), webhook)
	sourcetest.Must(f, err)
	return signals
}

// hooks describes the site's webhooks as "topic status", sorted.
func (f *fixture) hooks() (described []string) {
	for _, hook := range f.site.Webhooks() {
		described = append(described, hook.Topic+" "+hook.Status)
	}
	slices.Sort(described)
	return described
}

func (f *fixture) wantFault(err error, want domain.Fault, texts ...string) {
	f.Helper()
	if remote.FaultOf(err) != want {
		f.Fatalf("got %v, want the fault %s", err, want)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			f.Errorf("%q is not in %q", text, err)
		}
	}
	if strings.Contains(err.Error(), "ck_") || strings.Contains(err.Error(), "cs_") {
		f.Errorf("the error has the key: %v", err)
	}
}

// answering has the site answer its API's calls like this.
func answering(status int, body string) woosim.Quirks {
	return woosim.Quirks{Intercept: func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.Contains(r.URL.RequestURI(), "wc/v3") {
			return false
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
		return true
	}}
}
