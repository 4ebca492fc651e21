package shoptet_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/source/shoptet"
	"notify/domain"
)

var (
	creations    = []string{"order:create", "order:massCreate"}
	forNewOrders = append([]string{"customer:delete"}, creations...)
)

func native(topics ...string) []domain.EventName {
	events := make([]domain.EventName, len(topics))
	for i, topic := range topics {
		events[i] = domain.NativeEvent(shoptet.Type, topic)
	}
	return events
}

// before runs act once, ahead of the first request that has this method and path.
func (f *fixture) before(method, path string, act func()) {
	var done atomic.Bool
	f.shop.BeforeRequest(func(r *http.Request) {
		if r.Method == method && r.URL.Path == path && done.CompareAndSwap(false, true) {
			act()
		}
	})
}

func (f *fixture) wantWebhooksToArrive() {
	f.Helper()
	f.backlog.drain()
	code := f.shop.PlaceOrder().Code
	equal(f, idsOf(f.backlog.drain()), []string{code})
}

func TestRegistrationsFollowTheRules(t *testing.T) {
	f := newFixture(t)
	for _, c := range []struct {
		events []domain.EventName
		want   string
	}{
		{[]domain.EventName{domain.StockSoldOut}, "stock:soldOut"},
		{[]domain.EventName{domain.OrderCreated, "stripe/charge.failed", domain.DisputeOpened}, "customer:delete order:create order:massCreate"},
		{[]domain.EventName{domain.OrderPaid}, "customer:delete order:create order:massCreate order:massPaid order:paid"},
		{native("order:cancel"), "customer:delete order:cancel"},
		{[]domain.EventName{domain.OrderCancelled}, "customer:delete order:create order:massCreate order:massUpdate order:update"},
		{native("order:cancel", "brand:create"), "brand:create customer:delete order:cancel"},
		{[]domain.EventName{domain.CustomerCreated, domain.ReviewCreated}, "customer:create customer:delete productReview:created projectReview:create"},
		{nil, "customer:delete"},
	} {
		f.follow(c.events...)
		equal(t, f.shop.RegisteredEvents(), strings.Fields(c.want))
	}
	equal(t, f.shop.Stats().Conflicts, 0)
	equal(t, f.shop.Stats().KeyRenewals, 1)
}

func TestTheKeyIsStoredBeforeAnythingIsRegistered(t *testing.T) {
	f := newFixture(t)
	err := errors.New("nothing was registered")
	f.before(http.MethodPost, "/api/webhooks", func() { _, err = f.verify(f.shop.Webhook("order:create", "1")) })
	f.follow(domain.OrderCreated)
	f.ok(err)
}

func TestConnectingAgainCostsOneCallAndNoWrite(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.Catalogue()...)
	requests, writes := f.shop.Stats().Requests, f.connection.writes
	f.restart()
	f.ok(f.connect())
	equal(t, f.shop.Stats().Requests, requests+1)
	equal(t, f.connection.writes, writes)
}

func TestEveryEventIsRegisteredInBatchesAndExclusivePairsNeverMeet(t *testing.T) {
	f := newFixture(t)
	f.need(native(shoptet.KnownTopics...)...)
	if err := f.connect(); err == nil || !strings.Contains(err.Error(), "cannot send customer:disableOrders beside customer:update") {
		t.Errorf("got %v", err)
	}
	want := slices.DeleteFunc(slices.Sorted(slices.Values(shoptet.KnownTopics)), func(topic string) bool {
		return topic == "order:cancel" || strings.HasSuffix(topic, "ableOrders")
	})
	equal(t, f.shop.RegisteredEvents(), want)
	equal(t, f.shop.Requests("POST /api/webhooks"), (len(want)+49)/50)
	equal(t, f.shop.Stats().Conflicts, 0)
}

func TestAnotherIntegrationsWebhookOnAnyPageStopsEveryChange(t *testing.T) {
	f := newFixture(t)
	for range 500 {
		f.shop.Register("brand:create", f.plan.URL)
	}
	f.shop.Register("order:update", "https://erp.example.com/hook/CANARY")
	f.need(domain.OrderCreated)
	f.plan.Move, f.plan.RenewKey = true, true
	equal(t, f.wantFault(f.connect(), domain.FaultForeignWebhooks).Detail.String(), "order:update goes to erp.example.com")
	equal(t, f.shop.Stats().Requests, f.shop.Requests("GET /api/webhooks"))
}

func TestVanishedRegistrationsAreReportedAndRestored(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	f.shop.DropRegistrations("order:create")
	if err := f.adapter.Inspect(t.Context(), f.connection, f.plan); err == nil || !strings.Contains(err.Error(), "order:create") {
		t.Errorf("got %v", err)
	}
	equal(t, f.shop.RegisteredEvents(), []string{"customer:delete", "order:massCreate"})
	f.ok(f.connect())
	f.ok(f.adapter.Inspect(t.Context(), f.connection, f.plan))
	f.wantWebhooksToArrive()
}

func TestARaceToRegisterIsTolerated(t *testing.T) {
	for _, taken := range [][]string{creations, creations[:1]} {
		f := newFixture(t)
		f.before(http.MethodPost, "/api/webhooks", func() {
			for _, topic := range taken {
				f.shop.Register(topic, f.plan.URL)
			}
		})
		f.follow(domain.OrderCreated)
		equal(t, f.shop.RegisteredEvents(), forNewOrders)
		f.plan.URL += "-moved"
		f.wantFault(f.connect(), domain.FaultPublicURLMoved)
	}
}

func TestWebhooksMoveOnlyOnCommand(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	urls := func() (all []string) {
		for _, registration := range f.shop.Registrations() {
			all = append(all, registration.URL)
		}
		return all
	}
	old, moved := f.plan.URL, "https://notify.example.com/webhooks/kavarna/eshop"
	f.plan.URL = moved
	f.need(domain.OrderCreated, domain.InvoiceIssued)
	f.wantFault(f.connect(), domain.FaultPublicURLMoved)
	equal(t, urls(), []string{old, old, old, moved})

	f.plan.Move = true
	f.ok(f.connect())
	equal(t, urls(), []string{moved, moved, moved, moved})
	equal(t, f.shop.Stats().KeyRenewals, 1)
}

func TestAnAddressThatShoptetCannotCallIsRefusedWithoutARequest(t *testing.T) {
	f := newFixture(t)
	for _, url := range []string{"https://notify.example.com:9000/w", "https://notify.example.com/" + strings.Repeat("x", 2000), "notify.example.com"} {
		f.plan.URL = url
		f.wantFault(f.connect(), domain.FaultNeedsPublicURL)
	}
	equal(t, f.shop.Stats().Requests, 0)

	// A source without credentials can make no request, should an address slip through.
	f.config.APIURL = "https://api.invalid"
	f.restart()
	f.connection.source.Settings = withToken("")
	for _, host := range []string{"127.0.0.1:8080", "localhost:8080", "[::1]", "0.0.0.0:8080", "192.168.1.5", "notify:8080"} {
		f.plan.URL = "http://" + host + "/webhooks/kavarna/eshop"
		f.wantFault(f.connect(), domain.FaultNeedsPublicURL)
	}
}

func TestAMissingRightIsNamedAndAllElseIsRegistered(t *testing.T) {
	f := newFixture(t)
	f.shop.Deny(shoptetsim.RightInvoices)
	f.need(domain.OrderCreated, domain.InvoiceIssued)
	equal(t, f.wantFault(f.connect(), domain.FaultMissingRight).Detail.String(), "Invoices: webhook invoice:create")
	equal(t, f.shop.RegisteredEvents(), forNewOrders)
	f.shop.Grant(shoptetsim.RightInvoices)
	f.ok(f.connect())

	f.shop.Deny(shoptetsim.RightWebhooks)
	equal(t, f.wantFault(f.connect(), domain.FaultMissingRight).Detail.String(), "Webhooks: GET /api/webhooks")
}

func TestAnEventThatShoptetDoesNotKnowStopsNoOther(t *testing.T) {
	f := newFixture(t)
	f.need(domain.OrderCreated, "shoptet/giftCard:create")
	if err := f.connect(); err == nil || !strings.Contains(err.Error(), "giftCard:create (HTTP 422 invalid-event)") {
		t.Errorf("got %v", err)
	}
	f.wantWebhooksToArrive()
}

func TestReplacedKeysAreAcceptedForAnHour(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	underWay := f.shop.Webhook("order:create", "1")
	f.plan.RenewKey = true
	f.ok(f.connect())
	f.ok(f.connect())
	equal(t, f.shop.Stats().KeyRenewals, 3)

	f.clock.advance(time.Hour - time.Second)
	equal(t, f.shop.Send(underWay).Status, http.StatusOK)
	f.clock.advance(time.Second)
	equal(t, f.shop.Send(underWay).Status, http.StatusForbidden)
	f.wantWebhooksToArrive()
}

func TestAConnectThatDiesAtAnyWriteIsFinishedByTheNext(t *testing.T) {
	for _, connected := range []bool{false, true} {
		for write := 1; write <= 3; write++ {
			f := newFixture(t)
			if connected {
				f.follow(domain.InvoiceIssued)
			}
			f.need(domain.OrderCreated)
			f.plan.RenewKey, f.connection.failWrite = true, f.connection.writes+write
			if err := f.connect(); !errors.Is(err, errDisk) {
				t.Fatalf("write %d: got %v", write, err)
			}
			f.plan.RenewKey = false
			f.restart()
			f.ok(f.connect())
			f.wantWebhooksToArrive()
		}
	}
}

func TestTwoNodesRenewingAtOnceAreFollowedByOneMoreRenewal(t *testing.T) {
	f := newFixture(t)
	other := f.newNode()
	f.need(domain.OrderCreated)
	f.before(http.MethodPost, "/api/webhooks/renew-signature-key", func() {
		if err := other.Connect(t.Context(), f.connection, f.plan); err != nil {
			t.Error(err)
		}
	})
	for range 3 {
		f.ok(f.connect())
	}
	equal(t, f.shop.Stats().KeyRenewals, 3)
	f.clock.advance(2 * time.Hour)
	f.wantWebhooksToArrive()
}

func TestANewPrivateTokenGetsItsOwnKey(t *testing.T) {
	for _, shared := range []bool{true, false} {
		f := newFixture(t)
		f.follow(domain.OrderCreated)
		underWay := f.shop.Webhook("order:create", "1")
		token := f.shop.ReplacePrivateToken(shared)
		f.wantFault(f.connect(), domain.FaultTokenRefused)

		f.connection.source.Settings = withToken(domain.Secret(token + "\n"))
		f.ok(f.connect())
		equal(t, f.shop.Stats().KeyRenewals, 2)
		equal(t, f.shop.Send(underWay).Status, http.StatusOK)
		f.wantWebhooksToArrive()
	}
}

func TestStoredIDsDoNotClaimAnotherShopsWebhooks(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	other := f.sim.AddShop(shoptetsim.ShopConfig{})
	other.Register("order:create", "https://erp.example.com/hook")
	equal(t, other.Registrations()[0].ID, f.shop.Registrations()[0].ID)

	f.connection.source.Settings = withToken(domain.Secret(other.PrivateToken()))
	f.wantFault(f.connect(), domain.FaultForeignWebhooks)
	equal(t, other.Stats().KeyRenewals, 0)
}

func TestANewTokenIsAskedAtOnceForTheErasuresThatTheOldWasRefused(t *testing.T) {
	f := newFixture(t)
	f.shop.Deny(shoptetsim.RightCustomers)
	f.follow(domain.OrderCreated)
	f.ok(f.adapter.Inspect(t.Context(), f.connection, f.plan))
	equal(t, f.shop.RegisteredEvents(), creations)

	f.connection.source.Settings = withToken(domain.Secret(f.shop.ReplacePrivateToken(true)))
	f.shop.Grant(shoptetsim.RightCustomers)
	f.ok(f.connect())
	equal(t, f.shop.RegisteredEvents(), forNewOrders)
}
