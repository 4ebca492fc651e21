package shopify_test

import (
	"fmt"
	"testing"
	"time"

	"notify/adapters/sandbox/shopifysim"
	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAFetchedOrListedOrderIsWhatItsWebhookSays(t *testing.T) {
	f := newFixture(t, domain.OrderStatusChanged)
	sourcetest.Must(t, f.connect())
	s := f.sim
	number := s.Place(shopifysim.Sale{Lines: 13})
	var statuses []string
	for _, change := range []func(string) bool{s.RemoveLine, s.Pay, s.Ship, s.Hold, s.Refund, s.Cancel} {
		f.advance(time.Minute)
		sourcetest.Same(t, true, change(number))
		sent := f.sent()
		f.catchUp()
		listed, whole := f.listed[len(f.listed)-1], sent.Detail.Order
		sourcetest.Same(t, domain.Order{
			ID: whole.ID, Number: number, Status: whole.Status, Paid: whole.Paid, Cancelled: whole.Cancelled, CreatedAt: whole.CreatedAt, ChangedAt: whole.ChangedAt,
		}, listed.Order)
		sourcetest.Same(t, *sent.Detail, f.fetch(f.translate(listed.Webhook)))
		sourcetest.Same(t, sourcetest.Money(t, "13427", "CZK"), whole.Total)
		statuses = append(statuses, whole.Status)
	}
	sourcetest.Same(t, []string{"pending", "paid", "partially_fulfilled", "partially_fulfilled", "partially_refunded", "cancelled"}, statuses)
	sourcetest.Same(t, nil, s.Mistakes())
}

func TestAnythingElseFetchedIsWhatItsWebhookSays(t *testing.T) {
	for event, happen := range map[domain.EventName]func(*shopifysim.Server, string){
		domain.RefundRecorded:  func(s *shopifysim.Server, order string) { s.Pay(order); s.Refund(order) },
		domain.ShipmentCreated: func(s *shopifysim.Server, order string) { s.Ship(order) },
		domain.CustomerCreated: func(s *shopifysim.Server, _ string) { s.Register("eva@example.com") },
		domain.ProductCreated:  func(s *shopifysim.Server, _ string) { s.AddProduct("MUG", "Mug") },
	} {
		f := newFixture(t, event)
		sourcetest.Must(t, f.connect())
		happen(f.sim, f.sim.Sell())
		sent := f.sent()
		sourcetest.Same(t, []domain.EventName{event}, sent.Events)
		switch detail := sent.Detail; {
		case detail.Refund != nil:
			detail.Refund.OrderNumber = "#1001"
		case detail.Product != nil:
			sourcetest.Same(t, &domain.Product{
				ID: sent.Entity.ID, Name: "Mug", SKU: "MUG", Brand: "Acme", Price: sourcetest.Money(t, "249.90", "CZK"), Currency: "CZK",
				URL: "https://kavarna.myshopify.com/products/mug",
			}, detail.Product)
		}
		sourcetest.Same(t, *sent.Detail, f.fetch(sent))
		sourcetest.Same(t, *sent.Detail, f.fetch(domain.Signal{Entity: sent.Entity}))
		sourcetest.Same(t, nil, f.sim.Mistakes())
	}
}

func TestAnOrderThatCostsMoreThanTheBucketHoldsIsReadToItsEnd(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	sourcetest.Must(t, f.connect())
	f.sim.Place(shopifysim.Sale{Lines: 400})
	sent := f.sent()
	f.sim.EmptyBucket()
	sourcetest.Same(t, *sent.Detail, f.fetch(sent))
	// One for each of its nine queries: every wait was long enough.
	sourcetest.Same(t, 9, f.sim.Throttled())
}

func TestOrdersAreStillReadWhenTheAPIHasLostAField(t *testing.T) {
	f := newFixture(t, domain.OrderCreated, domain.RefundRecorded, domain.CustomerCreated)
	f.sim.RemoveFields("Order.fulfillments", "LineItem.taxLines", "Refund.transactions", "QueryRoot.currentAppInstallation", "QueryRoot.customers")
	sourcetest.Must(t, f.connect())
	number := f.sim.Place(shopifysim.Sale{Lines: 12})
	f.sim.Pay(number)
	f.sim.Refund(number)
	f.catchUp()
	order := f.fetch(f.translate(f.listed[0].Webhook)).Order
	sourcetest.Same(t, "#1001 13427.0 CZK 12 Jana Nováková", fmt.Sprint(order.Number, " ", order.Total, " ", len(order.Items), " ", order.Customer.Name))
	sourcetest.Same(t, sourcetest.Money(t, "100", "CZK"), f.fetch(f.translate(f.recovered[0])).Refund.Amount)
}

func TestStockIsTheTotalAsFarAsItCanBeRead(t *testing.T) {
	for name, c := range map[string]struct {
		limit func(*shopifysim.Server)
		want  domain.Stock
	}{
		"all of it":  {func(*shopifysim.Server) {}, domain.Stock{Name: "Mug", Quantity: "8", URL: "https://kavarna.myshopify.com/products/mug"}},
		"no product": {func(s *shopifysim.Server) { s.SetScopes("read_inventory") }, domain.Stock{Quantity: "8"}},
		"no total": {
			func(s *shopifysim.Server) {
				s.RemoveFields("ProductVariant.inventoryQuantity", "InventoryItem.inventoryLevels")
			},
			domain.Stock{Name: "Mug", Quantity: "1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, domain.StockLow)
			sourcetest.Must(t, f.connect())
			f.sim.AddProduct("MUG", "Mug", 3, 7)
			f.sim.SetStock("MUG", 0, 1)
			c.limit(f.sim)
			c.want.SKU, c.want.Minimum = "MUG", "5"
			sourcetest.Same(t, &c.want, f.fetch(f.sent()).Stock)
		})
	}
}

func BenchmarkFetchOrder(b *testing.B) {
	for _, lines := range []int{50, 500} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			f := newFixture(b, domain.OrderCreated)
			sourcetest.Must(b, f.connect())
			f.sim.Place(shopifysim.Sale{Lines: lines})
			sent := f.sent()
			for b.Loop() {
				f.fetch(sent)
			}
		})
	}
}
