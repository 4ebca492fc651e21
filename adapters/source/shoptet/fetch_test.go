package shoptet_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/app/sources"
	"notify/domain"
)

var (
	jana   = shoptetsim.Customer{GUID: "443cad54-73bc-11e8-8216-002590dad85e", Name: "Jana Nováková", Email: "jana@example.com", Phone: "+420601000001", Street: "Mostecká 12"}
	person = domain.Person{Name: jana.Name, Email: jana.Email, Phone: jana.Phone}
	buyer  = domain.Buyer{Email: jana.Email, ID: jana.GUID}

	janasOrder = shoptetsim.Order{
		Code: "0012/A", Customer: jana, Note: "Prosím namlít.", PaymentMethod: "Dobírka", ShippingMethod: "PPL", ShippingPrice: 109_00,
		Items: []shoptetsim.Item{{Name: "Etiopie", Variant: "250 g", SKU: "ETH", Quantity: 3, UnitPrice: 329_00}, {Name: "Filtry", Quantity: 1, UnitPrice: 114_50}},
	}
	mug = shoptetsim.Product{Name: "Hrnek", Brand: "U Mostu", Variants: []shoptetsim.Variant{
		{SKU: "HRN", Price: 259_00}, {SKU: "40/ZEL", Name: "zelený", Stock: 9, MinimumStock: 3},
	}}
)

// wantEvent returns the detail of the one signal that came, which must state this event.
func (f *fixture) wantEvent(event domain.EventName) domain.Detail {
	f.Helper()
	signal := f.onlySignal()
	equal(f, signal.Events, []domain.EventName{event})
	return f.fetch(signal)
}

func (f *fixture) fetch(signal domain.Signal) domain.Detail {
	f.Helper()
	detail, err := f.adapter.Fetch(f.Context(), f.connection, signal)
	f.ok(err)
	return detail
}

func TestAnOrderHasItsGoodsButNoFees(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	guid := f.shop.Place(janasOrder).GUID
	address := &domain.Address{Name: jana.Name, Street: jana.Street, Country: "CZ"}
	equal(t, f.wantEvent(domain.OrderCreated), domain.Detail{Buyer: buyer, Order: &domain.Order{
		UID: guid, ID: "0012/A", Number: "0012/A", Total: crowns(t, "1210.50"), Currency: "CZK", Status: "Nevyřízená", StatusID: "-1", Paid: new(false),
		TotalWithoutTax: crowns(t, "1080.80"), ItemsTotal: crowns(t, "1101.50"), ShippingTotal: crowns(t, "109"), CashOnDelivery: true,
		ShippingAddress: address, BillingAddress: address,
		Customer: domain.Orderer{Person: person}, Note: "Prosím namlít.", PaymentMethod: "Dobírka", ShippingMethod: "PPL", CreatedAt: start, ChangedAt: start,
		AdminURL: "https://shop222651.example.com/admin/objednavky-detail/?code=0012/A",
		Items: []domain.Item{
			{Name: "Etiopie (250 g)", SKU: "ETH", Quantity: "3", Total: crowns(t, "987"), UnitPrice: crowns(t, "329"), Variant: "250 g"},
			{Name: "Filtry", Quantity: "1", Total: crowns(t, "114.50"), UnitPrice: crowns(t, "114.50")},
		},
	}})

	f.clock.advance(time.Hour)
	f.shop.SetStatus("0012/A", shoptetsim.Status{ID: -4, Name: "Zrušeno"})
	f.shop.Pay("0012/A")
	order := f.fetch(orderSignal("0012/A")).Order
	equal(t, []bool{order.Cancelled, *order.Paid}, []bool{true, true})
	equal(t, order.ChangedAt, start.Add(time.Hour))
}

func TestAPayloadGivesWhatAFetchWould(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.Catalogue()...)
	f.shop.Place(janasOrder, shoptetsim.WithPayload)
	f.shop.IssueInvoice(janasOrder.Code, shoptetsim.WithPayload)
	f.shop.RecordPayment(janasOrder.Code, shoptetsim.WithPayload)
	f.shop.AddCustomer(jana, shoptetsim.WithPayload)
	f.shop.AddProduct(mug, shoptetsim.WithPayload)
	signals := f.backlog.drain()
	equal(t, len(signals), 5)
	for _, signal := range signals {
		fetched := f.fetch(signal)
		equal(t, signal.Fetch, false)
		equal(t, signal.Detail, &fetched)
		equal(t, signal.Buyer, fetched.Buyer)
	}
	equal(t, signals[1].Order, janasOrder.Code)
}

func TestDocumentsCustomersAndShipmentsHaveTheirDetail(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.Catalogue()...)
	code := f.shop.Place(janasOrder, shoptetsim.Silently).Code
	ref, total := domain.OrderRef{OrderID: code, OrderNumber: code}, crowns(t, "1210.50")
	issued := fmt.Sprint("@", start.Unix())

	invoice := f.shop.IssueInvoice(code)
	equal(t, f.wantEvent(domain.InvoiceIssued), domain.Detail{Buyer: buyer, UID: domain.MadeUpUID + invoice + issued, CreatedAt: start, Invoice: &domain.Document{
		ID: invoice, Number: invoice, OrderRef: ref, Amount: total, Currency: "CZK", Customer: person,
		Paid: new(false), DueAt: start.Truncate(domain.Day).AddDate(0, 0, 14),
	}})
	note := f.shop.IssueCreditNote(code, invoice, "Vráceno")
	equal(t, f.wantEvent(domain.CreditNoteIssued), domain.Detail{Buyer: buyer, UID: domain.MadeUpUID + note + issued, CreatedAt: start, CreditNote: &domain.Document{
		ID: note, Number: note, OrderRef: ref, InvoiceID: invoice, Amount: crowns(t, "-1210.50"), Currency: "CZK", Reason: "Vráceno", Customer: person,
	}})
	payment := f.shop.RecordPayment(code)
	equal(t, f.wantEvent(domain.PaymentRecorded), domain.Detail{Buyer: buyer, UID: domain.MadeUpUID + payment + issued, CreatedAt: start, Payment: &domain.Transfer{
		ID: payment, OrderRef: ref, Amount: total, Currency: "CZK", Method: "Převodem", Customer: person,
	}})
	f.shop.AddCustomer(jana)
	equal(t, f.wantEvent(domain.CustomerCreated), domain.Detail{Buyer: buyer, Customer: &domain.Customer{
		ID: jana.GUID, Person: person, AdminURL: "https://shop222651.example.com/admin/zakaznici-detail/?guid=" + jana.GUID,
	}})
	f.shop.DeleteCustomer(jana.GUID)
	equal(t, f.onlySignal().Buyer.ID, jana.GUID)

	guid := f.shop.Ship(code)
	shipment := f.wantEvent(domain.ShipmentCreated).Shipment
	equal(t, shipment.OrderRef, ref)
	equal(t, shipment.TrackingURL, "https://carrier.example.com/"+shipment.TrackingNumber)
	f.shop.SetShipmentStatus(guid, "in_transit")
	equal(t, f.wantEvent(domain.ShipmentUpdated).Shipment.Status, "in_transit")
	f.shop.SetShipmentStatus(guid, "failed")
	equal(t, f.wantEvent(domain.ShipmentFailed).Shipment.Status, "failed")
}

func TestStockIsThatOfTheNamedVariant(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.Catalogue()...)
	guid := f.shop.AddProduct(mug).GUID
	url := "https://shop222651.example.com/produkt/" + guid + "/"
	equal(t, f.wantEvent(domain.ProductCreated), domain.Detail{Product: &domain.Product{
		ID: guid, Name: "Hrnek", SKU: "HRN", Brand: "U Mostu", Price: crowns(t, "259"), Currency: "CZK", URL: url,
	}})
	f.shop.SetStock("40/ZEL", 2)
	equal(t, f.wantEvent(domain.StockLow).Stock, &domain.Stock{SKU: "40/ZEL", Name: "Hrnek (zelený)", Quantity: "2", Minimum: "3", URL: url})
	f.shop.SetStock("40/ZEL", 0)
	equal(t, f.wantEvent(domain.StockSoldOut).Stock.Quantity, "0")
	f.shop.SetStock("40/ZEL", 20)
	equal(t, f.wantEvent(domain.StockReplenished).Stock.Quantity, "20")
}

func TestAMassEventAndItsTwinShareARevisionButTwoChangesDoNot(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.ProductUpdated)
	guid := f.shop.AddProduct(mug).GUID
	revision := func() string {
		signal := f.onlySignal()
		if detail := f.fetch(signal); detail.Revision != "" {
			return detail.Revision
		}
		return signal.Revision
	}
	f.shop.EditProducts([]string{guid}, func(*shoptetsim.Product) {}, shoptetsim.MassOnly)
	first := revision()
	f.clock.advance(2 * time.Second)
	f.shop.Emit("product:update", guid)
	equal(t, revision(), first)

	f.clock.advance(time.Second)
	f.shop.EditProduct(guid, func(*shoptetsim.Product) {})
	second := revision()
	f.clock.advance(time.Hour)
	f.shop.Emit("product:update", guid) // a change that leaves the product's change time alone
	if third := revision(); first == second || second == third {
		t.Errorf("three changes have the revisions %s, %s and %s", first, second, third)
	}
}

func TestANewReviewIsFoundAtTheEndOfALongList(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.ReviewCreated)
	for range 700 {
		f.shop.AddReview(shoptetsim.Review{Rating: 1}, shoptetsim.Silently)
		f.shop.AddReview(shoptetsim.Review{Rating: 1, Product: "Filtry"}, shoptetsim.Silently)
	}
	f.shop.AddReview(shoptetsim.Review{Rating: 5, Text: "Výborná", Author: jana, Product: "Etiopie"})
	equal(t, f.wantEvent(domain.ReviewCreated), domain.Detail{Buyer: buyer, Review: &domain.Review{
		ID: "product-701", Rating: 5, Text: "Výborná", Author: jana.Name, Product: "Etiopie",
	}})
	f.shop.AddReview(shoptetsim.Review{Rating: 4, OrderCode: "7"})
	equal(t, f.wantEvent(domain.ReviewCreated).Review, &domain.Review{ID: "shop-701", Rating: 4, OrderRef: domain.OrderRef{OrderID: "7", OrderNumber: "7"}})
	equal(t, f.shop.Requests("GET /api/reviews/products"), 2)

	f.shop.Emit("projectReview:create", 9999)
	_, err := f.adapter.Fetch(t.Context(), f.connection, f.onlySignal())
	f.wantFault(err, domain.FaultEntityNotFound)
}

func TestAmountsMayBeNumbersAndAnOddOneCostsNothingElse(t *testing.T) {
	f := newFixture(t)
	f.replaceAPI(answering(http.StatusOK, `{"data":{"order":{"code":7,"price":{"withVat":null,"toPay":12.5,"currencyCode":"CZK"},
		"items":[{"itemType":"new-kind","name":"Káva","amount":0.25,"itemPrice":{"withVat":"n/a"}},{"itemType":"discount-coupon"}]}}}`))
	equal(t, f.fetch(orderSignal("7")).Order, &domain.Order{
		ID: "7", Number: "7", Total: crowns(t, "12.50"), Currency: "CZK", Items: []domain.Item{{Name: "Káva", Quantity: "0.25"}},
		ShippingTotal: crowns(t, "0"),
	})
}

func TestProfileFallsBackToWhatNotifyHas(t *testing.T) {
	f := newFixtureOf(t, shoptetsim.ShopConfig{Name: "Pražiareň", Language: "sk", Timezone: "Europe/Bratislava"})
	profile := func() sources.Profile {
		profile, err := f.adapter.Profile(t.Context(), f.connection)
		f.ok(err)
		return profile
	}
	equal(t, profile(), sources.Profile{Name: "Pražiareň", Language: domain.Slovak, Timezone: "Europe/Bratislava"})
	f.replaceAPI(answering(http.StatusOK, `{"data":{"contactInformation":{"eshopTitle":"Kávé"},"settings":{"timezone":"Mars"},
		"languages":[{"code":"sk"},{"code":"hu","isDefault":true}]}}`))
	equal(t, profile(), sources.Profile{Name: "Kávé", Language: domain.English, Timezone: "Europe/Prague"})
}
