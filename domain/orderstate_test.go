package domain_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"notify/domain"
)

var followedSince = time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)

func secondsIn(seconds int) time.Time { return followedSince.Add(time.Duration(seconds) * time.Second) }

// orderWatcher keeps what the store would of one order: its state, and the keys of what was announced.
type orderWatcher struct {
	known     *domain.OrderState
	keys      []string
	announced []domain.EventName
}

// orderSnapshot is a webhook from some second, and the order as it was fetched for it or carried in it.
type orderSnapshot struct {
	second  int
	states  domain.EventName
	order   *domain.Order
	carried bool
}

func (w *orderWatcher) see(snapshot orderSnapshot) {
	signal := domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: "1"}, At: secondsIn(snapshot.second), Derive: true}
	if snapshot.states != "" {
		signal.Events = []domain.EventName{snapshot.states}
	}
	found := domain.OrderNews{
		Signal: signal, Order: snapshot.order, Fetched: !snapshot.carried, Known: w.known, Now: secondsIn(1000),
		Since: domain.Watermarks{}.Following(append(domain.OrderChanges(), domain.OrderCreated), followedSince),
	}.Findings()
	if found.State != nil {
		w.known = found.State
	}
	for _, occurrence := range found.Occurrences {
		if key := occurrence.Once("eshop", signal.Entity); !slices.Contains(w.keys, key) {
			w.keys, w.announced = append(w.keys, key), append(w.announced, occurrence.Name)
		}
	}
}

func orderAt(second int, status string, paid bool) *domain.Order {
	return &domain.Order{ID: "1", Status: status, Paid: &paid, Cancelled: status == "cancelled", CreatedAt: followedSince, ChangedAt: secondsIn(second)}
}

func TestWhatSightingsOfAnOrderAmountTo(t *testing.T) {
	const created, paid, changed, cancelled = domain.OrderCreated, domain.OrderPaid, domain.OrderStatusChanged, domain.OrderCancelled
	placed := orderSnapshot{states: created, order: orderAt(0, "new", false)}
	old, draft := orderAt(5, "cancelled", true), orderAt(0, "draft", false)
	old.CreatedAt, draft.Draft = secondsIn(-1), true
	cases := map[string]struct {
		sightings []orderSnapshot
		want      []domain.EventName
	}{
		"created paid":                  {[]orderSnapshot{{states: created, order: orderAt(0, "new", true)}}, []domain.EventName{created, paid}},
		"an update before the creation": {[]orderSnapshot{{second: 5, order: orderAt(5, "new", true)}, {states: created, order: orderAt(5, "new", true)}}, []domain.EventName{created, paid}},
		"an old order first seen":       {[]orderSnapshot{{second: 5, order: old}, {second: 6, order: old}}, nil},
		"an old order's stated payment": {[]orderSnapshot{{second: 5, states: paid, order: old}}, []domain.EventName{paid}},
		"a cancellation":                {[]orderSnapshot{placed, {second: 5, order: orderAt(5, "cancelled", false)}}, []domain.EventName{created, changed, cancelled}},
		"a draft that is placed":        {[]orderSnapshot{{order: draft, carried: true}, {second: 5, order: orderAt(5, "new", false), carried: true}}, []domain.EventName{created}},
		"a carried state that is older": {[]orderSnapshot{{second: 9, order: orderAt(9, "new", false)}, {second: 5, order: orderAt(5, "cancelled", true), carried: true}}, []domain.EventName{created}},
		"a payment stated without detail, then seen": {
			[]orderSnapshot{placed, {second: 5, states: paid}, {second: 5, order: orderAt(5, "new", true)}}, []domain.EventName{created, paid},
		},
		"a payment that the API shows late": {
			[]orderSnapshot{placed, {second: 5, states: paid, order: orderAt(0, "new", false)}, {second: 5, order: orderAt(5, "new", true)}},
			[]domain.EventName{created, paid},
		},
		"a payment taken back before it was read, and made again": {
			[]orderSnapshot{placed, {second: 5, states: paid, order: orderAt(6, "new", false)}, {second: 9, states: paid, order: orderAt(9, "new", true)}},
			[]domain.EventName{created, paid, paid},
		},
		"a cancellation taken back before it was read, and made again": {
			[]orderSnapshot{placed, {second: 5, states: cancelled, order: orderAt(6, "new", false)}, {second: 9, order: orderAt(9, "cancelled", false)}},
			[]domain.EventName{created, cancelled, changed, cancelled},
		},
		"a payment whose webhook comes after its reversal's, and made again": {
			[]orderSnapshot{
				placed, {second: 6, order: orderAt(6, "new", false), carried: true}, {second: 5, states: paid, order: orderAt(5, "new", true), carried: true},
				{second: 9, states: paid, order: orderAt(9, "new", true), carried: true},
			},
			[]domain.EventName{created, paid, paid},
		},
		"a second payment first seen through the first one's late webhook": {
			[]orderSnapshot{
				placed, {second: 5, order: orderAt(5, "new", true)}, {second: 6, order: orderAt(6, "new", false)},
				{second: 5, states: paid, order: orderAt(9, "new", true)},
			},
			[]domain.EventName{created, paid, paid},
		},
	}
	for name, c := range cases {
		var watcher orderWatcher
		for _, snapshot := range c.sightings {
			watcher.see(snapshot)
		}
		if diff := cmp.Diff(c.want, watcher.announced, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEachObservedChangeIsAnnouncedOnceWhicheverWebhookLedToIt(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		var watcher orderWatcher
		order, want := orderAt(0, "new", false), []domain.EventName{domain.OrderCreated}
		webhooks := []orderSnapshot{{states: domain.OrderCreated}}
		for second := 1; second <= 12; second++ {
			// Any webhook so far, however late or repeated, leads to a fetch of the present state.
			for range 1 + random.IntN(3) {
				snapshot := webhooks[random.IntN(len(webhooks))]
				snapshot.order = order
				watcher.see(snapshot)
			}
			if !slices.Equal(watcher.announced, want) {
				t.Fatalf("seed %d, second %d: got %v, want %v", seed, second, watcher.announced, want)
			}

			next := orderAt(second, []string{"new", "shipped", "cancelled"}[random.IntN(3)], random.IntN(2) == 0)
			webhooks = append(webhooks, orderSnapshot{second: second})
			if *next.Paid && !*order.Paid {
				want, webhooks = append(want, domain.OrderPaid), append(webhooks, orderSnapshot{second: second, states: domain.OrderPaid})
			}
			if next.Status != order.Status {
				want = append(want, domain.OrderStatusChanged)
			}
			if next.Cancelled && !order.Cancelled {
				want = append(want, domain.OrderCancelled)
			}
			order = next
		}
	}
}
