package shoptet_test

import (
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

func (f *fixture) listedCodes() []string { return slices.Sorted(maps.Keys(f.backlog.listed)) }

// outage places an order every six hours while Notify does not answer, until Shoptet has given up on each.
func (f *fixture) outage(length time.Duration) (codes []string) {
	f.down.Store(true)
	defer f.down.Store(false)
	for end := f.clock.now().Add(length); f.clock.now().Before(end); f.clock.advance(5*time.Hour + 30*time.Minute) {
		codes = append(codes, f.shop.PlaceOrder().Code)
		for range 2 {
			f.clock.advance(15 * time.Minute)
			f.shop.DeliverDue()
		}
	}
	return codes
}

func TestTwoDaysOfWebhooksAreRecoveredOnceAndInOrder(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	missed := f.outage(2 * day)
	equal(t, f.shop.DeliverDue(), 0)
	for range 2 {
		f.ok(f.catchUp())
	}
	equal(t, idsOf(f.backlog.drain()), missed)
}

func TestAfterTenDaysTheOrderListCoversWhatTheHistoryForgot(t *testing.T) {
	f := newAddOn(t)
	f.clock.advance(time.Minute)
	f.ok(f.catchUp())
	missed := f.outage(10 * day)
	f.ok(f.catchUp())
	equal(t, idsOf(f.backlog.drain()), missed[3*4:])
	equal(t, f.listedCodes(), missed)
}

func TestARecoveredWebhookAndItsRetryAreOne(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderStatusChanged)
	f.down.Store(true)
	f.shop.Emit("order:update", 1)
	f.shop.Emit("order:massUpdate", []string{"2", "3"})
	f.down.Store(false)
	f.ok(f.catchUp())
	equal(t, len(f.backlog.drain()), 3)

	f.clock.advance(15 * time.Minute)
	equal(t, f.shop.DeliverDue(), 2)
	equal(t, f.backlog.drain(), nil)
}

func TestTheHistoryIsReadThroughEveryPageWhileItShrinks(t *testing.T) {
	f := newFixture(t)
	f.follow("shoptet/brand:create")
	f.down.Store(true)
	for id := range 540 {
		if id == 530 { // Shoptet gives up on all so far
			for range 2 {
				f.clock.advance(15 * time.Minute)
				f.shop.DeliverDue()
			}
		}
		f.shop.Emit("brand:create", id)
	}
	f.down.Store(false)
	more, err := f.step()
	f.ok(err)
	equal(t, more, true)
	f.clock.advance(15 * time.Minute)
	equal(t, f.shop.DeliverDue(), 10) // these leave the first page
	f.ok(f.catchUp())
	equal(t, len(f.backlog.drain()), 540)
}

func TestANotificationThatFailsOnlyAfterAReadingIsStillFound(t *testing.T) {
	f := newFixture(t)
	f.follow("shoptet/brand:create")
	f.down.Store(true)
	f.shop.Emit("brand:create", "late", shoptetsim.Later)
	f.clock.advance(20 * time.Minute)
	f.shop.Emit("brand:create", "prompt")
	f.ok(f.catchUp())
	f.shop.DeliverDue()
	f.ok(f.catchUp())
	equal(t, idsOf(f.backlog.drain()), []string{"prompt", "late"})
}

func TestNothingFromBeforeTheWatermarksIsAskedFor(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	f.outage(day)
	f.need()
	f.ok(f.catchUp())
	f.need(domain.OrderCreated)
	f.clock.advance(time.Hour)
	f.ok(f.catchUp())
	equal(t, f.backlog.drain(), nil)
	equal(t, f.listedCodes(), nil)
}

func TestFollowingAChangeListsRecentOrdersOnce(t *testing.T) {
	f := newFixture(t)
	edited := f.shop.ImportOrders(2)[0]
	f.clock.advance(40 * day)
	f.shop.Pay(edited)
	recent := append([]string{edited}, f.shop.ImportOrders(120)...)

	for _, events := range [][]domain.EventName{{domain.OrderPaid}, {domain.OrderPaid, domain.OrderCancelled}} {
		f.clock.advance(time.Second)
		f.follow(events...)
		f.ok(f.catchUp())
		equal(t, f.listedCodes(), recent)

		clear(f.backlog.listed)
		f.clock.advance(5 * time.Minute)
		f.ok(f.catchUp())
		equal(t, f.listedCodes(), nil)
	}
}

func TestChangesAreFoundWhileTheRegistrationsAreGone(t *testing.T) {
	f := newFixture(t)
	code := f.shop.PlaceOrder().Code
	f.clock.advance(day)
	f.follow(domain.OrderCreated, domain.OrderStatusChanged)
	f.ok(f.catchUp())
	keys := map[string]bool{f.backlog.listed[code].Webhook.RepeatKeys[0]: true}
	f.shop.DropRegistrations()

	for _, status := range []shoptetsim.Status{shoptetsim.StatusProcessing, shoptetsim.StatusCancelled} {
		f.clock.advance(time.Hour)
		f.shop.SetStatus(code, status)
		changed := f.clock.now()
		clear(f.backlog.listed)
		f.ok(f.catchUp())
		equal(t, f.listedCodes(), nil) // the last seconds are left to the webhooks

		f.clock.advance(5 * time.Minute)
		f.ok(f.catchUp())
		listed := f.backlog.listed[code]
		equal(t, listed.Order.Status, status.Name)
		equal(t, listed.Order.Customer, domain.Orderer{})
		keys[listed.Webhook.RepeatKeys[0]] = true
		f.backlog.take(listed.Webhook)
		equal(t, f.onlySignal(), domain.Signal{Entity: orderSignal(code).Entity, At: changed, Derive: true, Fetch: true, Listed: true})
	}
	equal(t, len(keys), 3)
}

func TestNoOrderIsSkippedWhenOthersLeaveOrJoinBetweenPages(t *testing.T) {
	for _, leaving := range []int{1, 49, 50, 110} {
		f := newFixture(t)
		f.follow(domain.OrderCreated)
		codes := f.shop.ImportOrders(160, shoptetsim.Silently)
		f.clock.advance(time.Minute)
		_, err := f.step()
		f.ok(err)
		for _, code := range codes[len(codes)-leaving:] {
			f.shop.DeleteOrder(code)
		}
		joined := f.shop.ImportOrders(leaving, shoptetsim.Silently)
		f.clock.advance(2 * time.Minute)
		f.ok(f.catchUp())
		for _, code := range slices.Concat(codes[:len(codes)-leaving], joined) {
			if _, listed := f.backlog.listed[code]; !listed {
				t.Fatalf("with %d leaving, %s was skipped", leaving, code)
			}
		}
	}
}

func TestOneListsFailureDoesNotStopTheOtherAndLosesNothing(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	missed := f.outage(day)
	f.shop.Fail(shoptetsim.Failure{Endpoint: "GET /api/webhooks/notifications", Status: http.StatusForbidden})
	equal(t, f.wantFault(f.catchUp(), domain.FaultMissingRight).Detail.String(), "Webhooks: GET /api/webhooks/notifications")
	equal(t, f.listedCodes(), missed)

	f.shop.Fix()
	missed = append(missed, f.outage(day)...)
	f.shop.Deny(shoptetsim.RightOrders)
	equal(t, f.wantFault(f.catchUp(), domain.FaultMissingRight).Detail.String(), "Orders: GET /api/orders")
	equal(t, idsOf(f.backlog.drain()), missed)

	f.shop.Grant(shoptetsim.RightOrders)
	f.ok(f.catchUp())
	equal(t, f.listedCodes(), missed)
}

func TestAnIdleShopCostsThreeCallsAndNoWrite(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.Catalogue()...)
	f.outage(day)
	f.ok(f.catchUp())
	requests, writes := f.shop.Stats().Requests, f.connection.writes
	for range 10 {
		f.clock.advance(5 * time.Minute)
		f.ok(f.catchUp())
	}
	equal(t, f.shop.Stats().Requests-requests, 10*3)
	equal(t, f.connection.writes, writes)
}
