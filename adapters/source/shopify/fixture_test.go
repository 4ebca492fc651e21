package shopify_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/sandbox/shopifysim"
	"notify/adapters/source/remote"
	"notify/adapters/source/shopify"
	"notify/adapters/source/sourcetest"
	"notify/app/sources"
	"notify/domain"
)

// webhookURL is never called: these tests take the simulator's webhooks themselves.
const webhookURL = "http://127.0.0.1:1/webhooks/kavarna/store"

// fixture is an adapter before the simulator. It stands in for the connection and the backlog.
type fixture struct {
	t       testing.TB
	sim     *shopifysim.Server
	adapter *shopify.Adapter
	source  domain.Source
	elapsed atomic.Int64

	writes    int
	vanished  []string
	listed    []sources.ListedOrder
	recovered []domain.Webhook
}

// newFixture has followed the events for a minute.
func newFixture(t testing.TB, events ...domain.EventName) *fixture {
	f := &fixture{t: t, source: domain.Source{ID: "store", Type: shopify.Type}}
	var err error
	f.sim, err = shopifysim.Start(shopifysim.Config{Clock: f.now})
	sourcetest.Must(t, err)
	t.Cleanup(f.sim.Close)
	f.callAt(f.sim.APIURL())
	f.set("domain", shopifysim.Domain, "client_id", shopifysim.ClientID, "client_secret", shopifysim.ClientSecret)
	f.source.State.Since = f.source.State.Since.Following(events, f.now().Add(-time.Minute))
	return f
}

func (f *fixture) callAt(url string) {
	f.adapter = shopify.New(remote.Config{APIURL: url, Clock: f.now})
}

func (f *fixture) now() time.Time { return sourcetest.Now.Add(time.Duration(f.elapsed.Load())) }

func (f *fixture) advance(by time.Duration) { f.elapsed.Add(int64(by)) }

// set takes pairs of a setting's key and its text.
func (f *fixture) set(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		f.source.Settings = f.source.Settings.With(pairs[i], domain.Value{Text: domain.Secret(pairs[i+1])})
	}
}

func (*fixture) ShopID() string { return "kavarna" }

func (f *fixture) Source() domain.Source { return f.source }

func (*fixture) Throttle(time.Time) {}

func (f *fixture) Vanished(topics []string, _ time.Time) { f.vanished = topics }

func (f *fixture) Remember(_ context.Context, change func([]byte) ([]byte, error)) (err error) {
	f.writes++
	f.source.State.Memory, err = change(f.source.State.Memory)
	return err
}

func (f *fixture) Compare(_ context.Context, orders []sources.ListedOrder) error {
	f.listed = append(f.listed, orders...)
	return nil
}

func (f *fixture) Recover(_ context.Context, webhooks []domain.Webhook) error {
	f.recovered = append(f.recovered, webhooks...)
	return nil
}

func (f *fixture) plan() sources.Plan {
	plan := sources.Plan{URL: webhookURL}
	for event := range f.source.State.Since {
		plan.Events = append(plan.Events, event)
	}
	return plan
}

func (f *fixture) connect() error {
	err := f.adapter.Connect(f.t.Context(), f, f.plan())
	f.source.State.Problem, _ = sources.ProblemIn(err)
	return err
}

func (f *fixture) needsCheck(thorough bool) bool {
	f.t.Helper()
	needed, err := f.adapter.NeedsCheck(f.t.Context(), f, f.plan(), thorough)
	sourcetest.Must(f.t, err)
	return needed
}

// patiently repeats a call for as long as it is asked to wait.
func (f *fixture) patiently(call func() error) {
	f.t.Helper()
	for range 100 {
		err := call()
		if busy, _ := errors.AsType[*domain.SourceError](err); sources.FaultOf(busy) == domain.FaultSourceBusy {
			f.advance(busy.Until.Sub(f.now()))
			continue
		}
		sourcetest.Must(f.t, err)
		return
	}
	f.t.Fatal("the call never ended")
}

// catchUp reads the lists to their end, once the latest changes are old enough for that. between runs after each step.
func (f *fixture) catchUp(between ...func()) {
	f.t.Helper()
	f.advance(10 * time.Second)
	for more := true; more; {
		f.patiently(func() (err error) {
			more, err = f.adapter.CatchUp(f.t.Context(), f, f)
			return err
		})
		for _, step := range between {
			step()
		}
	}
}

// sent gives the catalogue's signal of the latest webhook that waits, and drops the rest.
func (f *fixture) sent() domain.Signal {
	f.t.Helper()
	requests := f.sim.Take()
	webhook, err := f.adapter.Verify(f.source, sources.Request(requests[len(requests)-1]), f.now())
	sourcetest.Must(f.t, err)
	return f.translate(webhook)
}

func (f *fixture) translate(webhook domain.Webhook) domain.Signal {
	f.t.Helper()
	signals, err := f.adapter.Translate(f.source, webhook)
	sourcetest.Must(f.t, err)
	return signals[len(signals)-1]
}

func (f *fixture) fetch(signal domain.Signal) (detail domain.Detail) {
	f.t.Helper()
	signal.Detail = nil
	f.patiently(func() (err error) {
		detail, err = f.adapter.Fetch(f.t.Context(), f, signal)
		return err
	})
	return detail
}

// fails checks an error's fault, and that it has the texts and no credential.
func fails(t *testing.T, err error, fault domain.Fault, texts ...string) {
	t.Helper()
	if remote.FaultOf(err) != fault {
		t.Fatalf("got %v, want the fault %s", err, fault)
	}
	for _, text := range texts {
		if strings.Count(err.Error(), text) != 1 {
			t.Errorf("%q is not once in %q", text, err)
		}
	}
	if strings.Contains(err.Error(), "shpat_") || strings.Contains(err.Error(), "shpss_") {
		t.Errorf("a credential is in %q", err)
	}
}
