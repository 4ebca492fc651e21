package shoptet_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/source/shoptet"
	"notify/app/sources"
	"notify/domain"
)

const day = 24 * time.Hour

var start = time.Date(2026, time.October, 5, 8, 0, 0, 0, time.UTC)

type clock struct{ elapsed atomic.Int64 }

func (c *clock) now() time.Time             { return start.Add(time.Duration(c.elapsed.Load())) }
func (c *clock) advance(by time.Duration)   { c.elapsed.Add(int64(by)) }
func (c *clock) advanceTo(moment time.Time) { c.advance(max(0, moment.Sub(c.now()))) }

// connection is a source's stored state, as every node would see it.
type connection struct {
	shopID string

	mu        sync.Mutex
	source    domain.Source
	throttle  time.Time
	writes    int
	failWrite int // the write with this number fails
}

func (c *connection) ShopID() string { return c.shopID }

func (c *connection) Source() domain.Source {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.source
}

var errDisk = errors.New("the disk is full")

func (*connection) Vanished([]string, time.Time) {}

func (c *connection) Remember(_ context.Context, change func([]byte) ([]byte, error)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.writes++; c.writes == c.failWrite {
		return errDisk
	}
	memory, err := change(c.source.State.Memory)
	if err == nil {
		c.source.State.Memory = memory
	}
	return err
}

func (c *connection) Throttle(until time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if until.After(c.throttle) {
		c.throttle = until
	}
}

func (c *connection) edit(change func(*domain.Source)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.source)
}

// fixture is one simulated shop, the adapter, and a receiver that does with a webhook what the hub does first.
type fixture struct {
	*testing.T
	clock      *clock
	sim        *shoptetsim.Server
	shop       *shoptetsim.Shop
	config     shoptet.Config
	adapter    *shoptet.Adapter
	connection *connection
	backlog    *backlog
	plan       sources.Plan
	down       atomic.Bool
}

func newFixture(t *testing.T) *fixture {
	return newFixtureOf(t, shoptetsim.ShopConfig{Bottomless: true})
}

func newFixtureOf(t *testing.T, shop shoptetsim.ShopConfig) *fixture {
	f := &fixture{T: t, clock: &clock{}}
	var err error
	f.sim, err = shoptetsim.Start(shoptetsim.Config{Clock: f.clock.now})
	f.ok(err)
	t.Cleanup(f.sim.Close)
	f.shop = f.sim.AddShop(shop)
	f.connection = connectionTo("kavarna", f.shop)
	f.backlog = newBacklog(f)

	mux := http.NewServeMux()
	mux.HandleFunc("POST /webhooks/", f.receive)
	mux.HandleFunc("GET "+shoptet.InstallPath, f.install)
	hub := httptest.NewServer(mux)
	t.Cleanup(hub.Close)
	f.plan.URL = hub.URL + "/webhooks/kavarna/eshop"
	f.sim.SetAddOn(hub.URL)
	f.config = shoptet.Config{
		APIURL: f.sim.URL(), PartnerURL: f.sim.PartnerURL(), ClientID: shoptetsim.ClientID,
		ClientSecret: shoptetsim.ClientSecret, PublicURL: hub.URL, Clock: f.clock.now,
	}
	f.restart()
	return f
}

// newAddOn is a shop that has installed the add-on and follows new orders.
func newAddOn(t *testing.T) *fixture {
	f := newFixture(t)
	f.ok(f.shop.Install(t.Context()))
	f.follow(domain.OrderCreated)
	return f
}

func connectionTo(shopID string, shop *shoptetsim.Shop) *connection {
	return &connection{shopID: shopID, source: domain.Source{ID: "eshop", Type: shoptet.Type, Settings: withToken(domain.Secret(shop.PrivateToken()))}}
}

// restart replaces the adapter, and so forgets all that is not stored.
func (f *fixture) restart() { f.adapter = f.newNode() }

func (f *fixture) newNode() *shoptet.Adapter {
	adapter, err := shoptet.New(f.config)
	f.ok(err)
	return adapter
}

// serve stands in for Shoptet where a test needs an answer that the simulator would never give.
func (f *fixture) serve(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	f.Cleanup(server.Close)
	return server.URL
}

func (f *fixture) replaceAPI(handler http.HandlerFunc) {
	f.config.APIURL = f.serve(handler)
	f.restart()
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func (f *fixture) receive(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || f.down.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	webhook, err := f.adapter.Verify(f.connection.Source(), sources.Request{Header: r.Header, Body: body}, f.clock.now())
	if err != nil {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	f.backlog.take(webhook)
}

func (f *fixture) install(w http.ResponseWriter, r *http.Request) {
	installation, err := f.adapter.Install(r.Context(), r.FormValue("code"))
	if err == nil {
		f.connection.edit(func(source *domain.Source) {
			source.Settings = nil
			source.State.Memory, err = f.adapter.Reinstall(source.State.Memory, installation.Source.State.Memory)
		})
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}

// need makes the rules need exactly these events from now on.
func (f *fixture) need(events ...domain.EventName) {
	f.plan.Events = events
	f.connection.edit(func(source *domain.Source) { source.State.Since = source.State.Since.Following(events, f.clock.now()) })
}

func (f *fixture) connect() error { return f.adapter.Connect(f.Context(), f.connection, f.plan) }

func (f *fixture) follow(events ...domain.EventName) {
	f.Helper()
	f.need(events...)
	f.ok(f.connect())
}

func (f *fixture) verify(webhook shoptetsim.Webhook) (domain.Webhook, error) {
	return f.adapter.Verify(f.connection.Source(), sources.Request{Header: webhook.Header(), Body: webhook.Body}, f.clock.now())
}

func orderSignal(code string) domain.Signal {
	return domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: code}}
}

func (f *fixture) fetchOrder(code string) error {
	_, err := f.adapter.Fetch(f.Context(), f.connection, orderSignal(code))
	return err
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) wantFault(err error, want domain.Fault) domain.SourceError {
	f.Helper()
	failure, ok := errors.AsType[*domain.SourceError](err)
	if !ok || failure.Fault != want {
		f.Fatalf("got %v, want the fault %s", err, want)
	}
	return *failure
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	sameMoney := cmp.Comparer(func(a, b domain.Money) bool { return a.Equal(b) })
	if diff := cmp.Diff(want, got, sameMoney, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func crowns(t testing.TB, amount string) *domain.Money {
	money, err := domain.ParseMoney(amount, "CZK")
	if err != nil {
		t.Fatal(err)
	}
	return money
}

func withToken(token domain.Secret) domain.Settings {
	return domain.Settings{"private_token": {Text: token}}
}
