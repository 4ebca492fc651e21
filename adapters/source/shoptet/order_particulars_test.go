package shoptet_test

import (
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

var wholeOrder = shoptetsim.Order{
	Customer: shoptetsim.Customer{
		Name: "Petr Novák", Email: "petr@example.com", Street: "Veveří", HouseNumber: "48", CompanyID: "01234567", VATID: "CZ01234567",
	},
	Delivery:      shoptetsim.Customer{Name: "Eva Nováková", Street: "Hlavná 1", City: "Žilina", Zip: "010 01", Country: "SK"},
	PaymentMethod: "Při převzetí", BillingMethod: 1, PickupPoint: "Žilina, stanica", Coupon: "JARO", Discount: 50_00,
	Source: "Heureka", ShopNote: "Volat", TrackingNumber: "Z1", Fields: [][2]string{{"Značka", "PO-1"}, {"Prázdné", ""}},
	Items: []shoptetsim.Item{{
		Name: "Hrnek", Quantity: 2, UnitPrice: 100_00, Supplier: "Acme", Brand: "Keramo", Remark: "Modrý", Location: "A-1", Surcharge: "Krabička",
	}},
}

func TestAnOrderHasItsParticulars(t *testing.T) {
	f := newFixture(t)
	o := f.fetch(orderSignal(f.shop.Place(wholeOrder, shoptetsim.Silently).Code)).Order
	equal(t, o.Items, []domain.Item{{
		Name: "Hrnek", Quantity: "2", Total: crowns(t, "200"), UnitPrice: crowns(t, "100"),
		Supplier: "Acme", Brand: "Keramo", Note: "Modrý", Location: "A-1", Surcharges: "Krabička",
	}})
	equal(t, []*domain.Money{o.Total, o.ItemsTotal, o.ShippingTotal}, []*domain.Money{crowns(t, "150"), crowns(t, "200"), crowns(t, "0")})
	equal(t, o.ShippingAddress, &domain.Address{Name: "Eva Nováková", Street: "Hlavná 1", City: "Žilina", Zip: "010 01", Country: "SK"})
	equal(t, []string{o.BillingAddress.Street, o.Customer.CompanyID, o.Customer.VATID, o.PickupPoint, o.SalesChannel, o.ShopNote, o.TrackingNumber},
		[]string{"Veveří 48", "01234567", "CZ01234567", "Žilina, stanica", "Heureka", "Volat", "Z1"})
	equal(t, o.Coupons, []string{"JARO"})
	equal(t, o.Attributes, []domain.Attribute{{Name: "Značka", Value: "PO-1"}})
	equal(t, []bool{o.CashOnDelivery, o.PointOfSale}, []bool{true, false})
	equal(t, f.fetch(orderSignal(f.shop.SellAtCashDesk(shoptetsim.Silently).Code)).Order.PointOfSale, true)
}

func TestAnOddParticularCostsNothingElse(t *testing.T) {
	f := newFixture(t)
	for _, odd := range []string{`7`, `"odd"`, `[]`, `true`, `{"name":[],"id":{},"street":7,"additionalFields":{}}`} {
		order := wholeOrder
		order.Odd = map[string]string{}
		for _, member := range []string{"phone", "deliveryAddress", "shippingDetails", "source", "billingMethod", "notes"} {
			order.Odd[member] = odd
		}
		o := f.fetch(orderSignal(f.shop.Place(order, shoptetsim.Silently).Code)).Order
		equal(t, o.Total, crowns(t, "150"))
		equal(t, o.ShippingAddress, nil) // not the billing address, which is known to be another
	}
}

func TestACountEndsWithTheOrderItself(t *testing.T) {
	f := newFixture(t)
	var codes []string
	for _, pause := range []time.Duration{0, time.Second, time.Hour, 0} {
		codes = append(codes, f.shop.Place(wholeOrder, shoptetsim.Silently).Code)
		f.shop.PlaceOrder(shoptetsim.Silently)
		f.clock.advance(pause)
	}
	for i, code := range codes {
		count, err := f.adapter.CountOrders(t.Context(), f.connection, *f.fetch(orderSignal(code)).Order)
		f.ok(err)
		equal(t, count, i+1)
	}
}

func TestAShipmentSaysSinceWhenOnlyIfItsHistoryDoes(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.ShipmentCreated, domain.ShipmentUpdated)
	guid := f.shop.Ship(f.shop.Place(janasOrder, shoptetsim.Silently).Code)
	shipment := f.wantEvent(domain.ShipmentCreated).Shipment
	equal(t, shipment.Customer, person)
	equal(t, shipment.StatusSince, time.Time{})
	for range 2 {
		f.clock.advance(time.Hour)
		f.shop.SetShipmentStatus(guid, "ready_for_pickup")
		equal(t, f.wantEvent(domain.ShipmentUpdated).Shipment.StatusSince, start.Add(time.Hour))
	}
}
