// Package sourcetest holds what the tests of the self-contained sources share.
package sourcetest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
	"notify/domain"
)

// Secret is the one that a Receiver's source has.
const Secret = "test-secret"

// Now is when a Receiver's webhooks are sent.
var Now = time.Date(2026, 3, 14, 9, 30, 0, 0, time.UTC)

// Receiver is one source that gets one vendor's webhooks.
type Receiver struct {
	Adapter sources.Source
	Vendor  vendors.Vendor
	Source  domain.Source

	orders map[string]*domain.OrderState
	raised map[string]bool
}

// NewReceiver returns a source that has followed all its events for an hour.
func NewReceiver(adapter sources.Source, vendor vendors.Vendor) *Receiver {
	source := domain.Source{ID: "source", Type: vendor.Traits().Type, Settings: domain.Settings{"secret": {Text: Secret}}}
	source.State.Since = source.State.Since.Following(adapter.Yields(), Now.Add(-time.Hour))
	return &Receiver{Adapter: adapter, Vendor: vendor, Source: source, orders: map[string]*domain.OrderState{}, raised: map[string]bool{}}
}

// Set changes one of the source's text settings.
func (r *Receiver) Set(key, text string) {
	r.Source.Settings = r.Source.Settings.With(key, domain.Value{Text: domain.Secret(text)})
}

// Sale returns the vendor's sale with the given id, made now.
func (r *Receiver) Sale(id int64) vendors.Request { return r.Vendor.Sale(id, Secret, Now) }

// Signed returns a request with a sale's headers, but for those given, and any body.
func (r *Receiver) Signed(body string, headers ...string) vendors.Request {
	request := r.Sale(1).With(headers...)
	request.Body = []byte(body)
	return r.Vendor.Repeat(request, Secret, Now)
}

// Changed returns the body of sale 1 with the members of a JSON object set in it.
func (r *Receiver) Changed(t testing.TB, members string) string {
	t.Helper()
	var body, changes map[string]json.RawMessage
	Must(t, json.Unmarshal(r.Sale(1).Body, &body))
	Must(t, json.Unmarshal([]byte("{"+members+"}"), &changes))
	maps.Copy(body, changes)
	changed, err := json.Marshal(body)
	Must(t, err)
	return string(changed)
}

// Verify hands the request to the adapter.
func (r *Receiver) Verify(request vendors.Request) (domain.Webhook, error) {
	return r.Adapter.Verify(r.Source, sources.Request(request), Now)
}

// Translate reads a request that has to be accepted.
func (r *Receiver) Translate(t testing.TB, request vendors.Request) ([]domain.Signal, error) {
	t.Helper()
	webhook, err := r.Verify(request)
	Must(t, err)
	return r.Adapter.Translate(r.Source, webhook)
}

// Signal reads a request that has to give exactly one signal.
func (r *Receiver) Signal(t testing.TB, request vendors.Request) domain.Signal {
	t.Helper()
	signals, err := r.Translate(t, request)
	if err != nil || len(signals) != 1 {
		t.Fatalf("got %d signals and error %v, want one signal", len(signals), err)
	}
	return signals[0]
}

// Repeats reports whether two accepted requests share a repeat key.
func (r *Receiver) Repeats(t testing.TB, first, second vendors.Request) bool {
	t.Helper()
	one, err := r.Verify(first)
	Must(t, err)
	other, err := r.Verify(second)
	Must(t, err)
	return slices.ContainsFunc(one.RepeatKeys, func(key string) bool { return slices.Contains(other.RepeatKeys, key) })
}

// Raises checks which events the request adds to those of earlier calls, by the domain's own rules.
func (r *Receiver) Raises(t testing.TB, request vendors.Request, want ...domain.EventName) {
	t.Helper()
	signals, err := r.Translate(t, request)
	Must(t, err)
	var got []domain.EventName
	for _, signal := range signals {
		for _, occurrence := range r.occurrences(signal) {
			if once := occurrence.Once(r.Source.ID, signal.Entity); !r.raised[once] {
				r.raised[once], got = true, append(got, occurrence.Name)
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("raised %v, want %v", got, want)
	}
}

func (r *Receiver) occurrences(signal domain.Signal) (occurrences []domain.Occurrence) {
	if signal.Entity.Kind != domain.KindOrder {
		for _, event := range signal.Events {
			occurrences = append(occurrences, domain.Occurrence{Name: event, Transition: signal.Revision})
		}
		return occurrences
	}
	news := domain.OrderNews{Signal: signal, Known: r.orders[signal.Entity.ID], Since: r.Source.State.Since, Now: Now}
	if signal.Detail != nil {
		news.Order = signal.Detail.Order
	}
	found := news.Findings()
	if found.State != nil {
		r.orders[signal.Entity.ID] = found.State
	}
	return found.Occurrences
}

// Unreadable checks that an accepted request cannot be translated, for a reason with the given words.
func (r *Receiver) Unreadable(t testing.TB, request vendors.Request, reason string) {
	t.Helper()
	if _, err := r.Translate(t, request); err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("%.80s gave the error %v, want one with %q", request.Body, err, reason)
	}
}

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Same reports how got differs from want. Amounts are equal if their values are.
func Same[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// Money reads an amount such as "1210.50", "CZK".
func Money(t testing.TB, amount, currency string) *domain.Money {
	t.Helper()
	money, err := domain.ParseMoney(amount, currency)
	Must(t, err)
	return money
}
