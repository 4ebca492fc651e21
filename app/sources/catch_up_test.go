package sources_test

import (
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/adapters/sandbox/vendors"
	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// catchUp runs one step, in which the API hands over what find does.
func (f fixture) catchUp(find func(sources.Backlog) error) {
	f.t.Helper()
	f.api.catchUp = find
	recoverer := sources.Recoverer{Store: f, Types: f.Sources}
	f.commit(testshop.Must(recoverer.CatchUp(f.t.Context(), f.Task(), domain.CatchUp{Source: "billing"})))
}

func (f fixture) sale(order int64) (vendors.Request, domain.Webhook) {
	request := vendors.Agovena{}.Sale(order, testshop.Secret, f.Now())
	return request, testshop.Must(f.api.Verify(*f.Task().Shop.Source("billing"), sources.Request(request), f.Now()))
}

// list has the API list one unpaid order that was placed at the given time.
func (f fixture) list(placed time.Time) {
	f.t.Helper()
	_, webhook := f.sale(1)
	order := domain.Order{ID: "1", Status: "listed", Paid: new(false), CreatedAt: placed, ChangedAt: placed}
	f.catchUp(func(backlog sources.Backlog) error {
		return backlog.Compare(f.t.Context(), []sources.ListedOrder{{Order: order, Webhook: webhook}})
	})
}

func (f fixture) recovered() int { return len(testshop.Facts[domain.WebhookRecovered](f.Shop)) }

func TestAMissedWebhookIsRecoveredOnceAndOneThatArrivesMeanwhileIsNot(t *testing.T) {
	f := newFixture(t)
	_, missed := f.sale(1)
	request, late := f.sale(2)
	f.Meanwhile = func() { f.Receive(request) }

	f.catchUp(func(backlog sources.Backlog) error {
		return backlog.Recover(t.Context(), []domain.Webhook{missed, missed, late})
	})

	testshop.Equal(t, "recovered", f.recovered(), 1)
}

func TestAListRecoversANewOrderAndOnlyNotesAnOldOne(t *testing.T) {
	for age, recovered := range map[time.Duration]int{0: 1, domain.Day: 0} {
		f := newFixture(t)
		f.Advance(time.Minute)

		f.list(f.Now().Add(-age))

		testshop.Equal(t, "recovered", f.recovered(), recovered)
		testshop.Equal(t, "noted", len(testshop.Facts[domain.OrdersNoted](f.Shop)), 1-recovered)
	}
}

func TestAListedStateDoesNotReplaceOneThatWasFetchedMeanwhile(t *testing.T) {
	f := newFixture(t)
	f.Advance(time.Minute)
	f.Meanwhile = func() {
		fetched := f.Task().Change()
		state := domain.OrderState{ID: "1", Status: "fetched", ChangedAt: f.Now(), SeenAt: f.Now()}
		fetched.Log(0, domain.DetailFetched{Snapshot: domain.Snapshot{Source: "billing", Order: &state}})
		f.commit(fetched)
	}

	f.list(f.Now().Add(-domain.Day))

	testshop.Equal(t, "status", testshop.Must(f.Task().View.Order("billing", "1")).State.Status, "fetched")
}

func TestAListedOrderThatIsBeingProcessedIsComparedAfterwardsInItsLane(t *testing.T) {
	f := newFixture(t)
	f.Advance(time.Minute)
	busy := f.Task().Change()
	busy.Enqueue(domain.Task{Command: domain.ProcessSignal{}, Queue: app.LocalQueue, Lane: app.EntityLane("billing", domain.Entity{Kind: domain.KindOrder, ID: "1"})})
	f.commit(busy)

	f.list(f.Now())
	testshop.Equal(t, "recovered at once", f.recovered(), 0)

	later := testshop.Pending[domain.CompareOrder](f.Shop)[0]
	f.commit(testshop.Must(sources.Recoverer{Store: f, Types: f.Sources}.CompareOrder(t.Context(), f.Task(), later)))
	testshop.Equal(t, "recovered once that work has not seen it", f.recovered(), 1)
}
