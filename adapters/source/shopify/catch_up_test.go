package shopify_test

import (
	"testing"
	"time"

	"notify/adapters/sandbox/shopifysim"
	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestNoOrderIsSkippedWhenRowsShareASecondOrMove(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	var numbers []string
	for i := range 130 {
		numbers = append(numbers, f.sim.Sell())
		if i >= 70 {
			f.advance(time.Second)
		}
	}
	moved := 0
	f.catchUp(func() {
		f.sim.Pay(numbers[moved])
		moved++
	})
	seen := map[string]bool{}
	for _, listed := range f.listed {
		seen[listed.Order.Number] = true
	}
	sourcetest.Same(t, len(numbers), len(seen))
	sourcetest.Same(t, nil, f.sim.Mistakes())
}

func TestAnIdleShopCostsOneCallForEachListAndNoWrite(t *testing.T) {
	f := newFixture(t, domain.OrderPaid, domain.RefundRecorded, domain.ShipmentFailed, domain.StockLow)
	f.sim.Sell()
	for range 3 {
		f.advance(15 * time.Minute)
		f.catchUp()
	}
	calls, writes := f.sim.Calls(), f.writes
	f.advance(15 * time.Minute)
	f.catchUp()
	sourcetest.Same(t, []int{1, 0}, []int{f.sim.Calls() - calls, f.writes - writes})
}

func TestOnlyRefundsThatReturnedMoneySinceTheUpgradeAreRecovered(t *testing.T) {
	f := newFixture(t, domain.RefundRecorded)
	number := f.sim.Place(shopifysim.Sale{Lines: 2})
	f.sim.Pay(number)
	f.sim.Refund(number)
	f.advance(time.Hour)
	f.source.State.ListsFrom = f.now()
	f.sim.RemoveLine(number)
	f.sim.Refund(number)
	f.catchUp()
	sourcetest.Same(t, 1, len(f.recovered))
	sourcetest.Same(t, f.source.State.ListsFrom, f.translate(f.recovered[0]).At)
}

func TestScarceGoodsAreNotedOnceOverAllTheirPages(t *testing.T) {
	f := newFixture(t, domain.StockSoldOut)
	for range 60 {
		f.sim.AddProduct("TEA", "Tea", 5)
	}
	f.sim.AddProduct("MUG", "Mug", 6)
	f.sim.AddProduct("CARD", "Gift card")
	f.catchUp()
	f.catchUp()
	sourcetest.Same(t, 60, len(f.recovered))
	sourcetest.Same(t, true, f.translate(f.recovered[59]).Baseline)
}

func TestARequestCannotPassForAListedOrder(t *testing.T) {
	r := receiver()
	r.Unreadable(t, r.Signed(`{"entity":{"kind":"order","id":"1"}}`, topic, "listed order"), topic)
}
