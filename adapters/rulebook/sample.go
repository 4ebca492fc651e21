package rulebook

import (
	"time"

	"notify/domain"
)

// sampleShop is what differs between the languages' sample events.
type sampleShop struct {
	currency, customer, company, coffee, mug, note, card, carrier string
	received, packing, cancelled, declined, returned, review      string
	// The prices of two bags of coffee, a mug, the order with its shipping, and two days' takings.
	coffeeTotal, mugTotal, total, takings, takingsBefore string
}

var sampleShops = map[domain.Language]sampleShop{
	domain.Czech: {
		currency: "CZK", customer: "Jana Nováková", company: "Ateliér Lípa s.r.o.", coffee: "Káva Etiopie Sidamo 250 g", mug: "Keramický hrnek",
		note: "Prosím zabalit jako dárek.", card: "Platba kartou", carrier: "Zásilkovna", received: "Nevyřízená", packing: "Vyřizuje se",
		cancelled: "Stornována", declined: "Karta byla zamítnuta", returned: "Vrácené zboží", review: "Káva je výborná, ale balík dorazil až po týdnu.",
		coffeeTotal: "698.00", mugTotal: "433.50", total: "1210.50", takings: "24580.50", takingsBefore: "20140.00",
	},
	domain.Slovak: {
		currency: "EUR", customer: "Zuzana Kováčová", company: "Ateliér Lipa s.r.o.", coffee: "Káva Etiópia Sidamo 250 g", mug: "Keramický hrnček",
		note: "Prosím zabaliť ako darček.", card: "Platba kartou", carrier: "Packeta", received: "Nevybavená", packing: "Vybavuje sa",
		cancelled: "Stornovaná", declined: "Karta bola zamietnutá", returned: "Vrátený tovar", review: "Káva je výborná, ale balík prišiel až po týždni.",
		coffeeTotal: "27.80", mugTotal: "17.50", total: "48.50", takings: "1083.20", takingsBefore: "887.50",
	},
	domain.English: {
		currency: "EUR", customer: "Jane Miller", company: "Linden Studio Ltd", coffee: "Ethiopia Sidamo coffee, 250 g", mug: "Ceramic mug",
		note: "Please wrap it as a gift.", card: "Card", carrier: "DHL", received: "New", packing: "Processing",
		cancelled: "Cancelled", declined: "The card was declined", returned: "Goods returned", review: "Lovely coffee, but the parcel took a week.",
		coffeeTotal: "27.80", mugTotal: "17.50", total: "48.50", takings: "1083.20", takingsBefore: "887.50",
	},
}

const (
	sampleOrder = "2026000123"
	sampleSKU   = "ETH-250"
	sampleSite  = "https://shop.example.com"
)

// Sample makes up a believable event. It is the same every time.
func (b *Rulebook) Sample(name domain.EventName, shop domain.Locale) domain.Event {
	shop = usable(shop)
	event := domain.Event{
		Name: name, Source: "eshop", Entity: domain.Entity{Kind: name.Kind(), ID: "4711"},
		At: time.Date(2026, time.March, 10, 14, 32, 0, 0, shop.Zone),
	}
	switch name.Kind() {
	case domain.KindOrder:
		event.Entity.ID = sampleOrder
	case domain.KindStock:
		event.Entity.ID = sampleSKU
	case domain.KindSummary:
		event.At = defaultAt.On(event.At)
	}
	if name.Scheduled() {
		event.Source, event.Entity = "", domain.Entity{}
	}
	event.Detail = sampleShops[shop.Language].detail(event)
	return event
}

func (s sampleShop) money(amount string) *domain.Money {
	money, _ := domain.ParseMoney(amount, s.currency)
	return money
}

func (s sampleShop) detail(event domain.Event) domain.Detail {
	id, order := event.Entity.ID, domain.OrderRef{OrderID: sampleOrder, OrderNumber: sampleOrder}
	buyer := domain.Person{Name: s.customer, Email: "customer@example.com"}
	adminURL, productURL := sampleSite+"/admin/"+string(event.Name.Kind())+"/"+id, sampleSite+"/sidamo"
	transfer := func(amount, status, reason string) *domain.Transfer {
		return &domain.Transfer{ID: id, OrderRef: order, Amount: s.money(amount), Currency: s.currency,
			Status: status, Method: s.card, Reason: reason, Customer: buyer, AdminURL: adminURL}
	}
	document := func(number, amount, reason string) *domain.Document {
		return &domain.Document{ID: id, Number: number, OrderRef: order, Amount: s.money(amount), Currency: s.currency,
			Reason: reason, Customer: buyer, AdminURL: adminURL}
	}

	var detail domain.Detail
	switch event.Name.Kind() {
	case domain.KindOrder:
		detail.Order = s.order(event, buyer, adminURL)
	case domain.KindPayment:
		detail.Payment = transfer(s.total, "succeeded", "")
		if event.Name == domain.PaymentFailed {
			detail.Payment = transfer(s.total, "failed", s.declined)
		}
	case domain.KindRefund:
		detail.Refund = transfer(s.mugTotal, "succeeded", s.returned)
	case domain.KindDispute:
		detail.Dispute = transfer(s.total, "needs_response", "product_not_received")
	case domain.KindInvoice:
		detail.Invoice = document("2026000098", s.total, "")
	case domain.KindCreditNote:
		detail.CreditNote = document("2026000007", s.mugTotal, s.returned)
	case domain.KindCustomer:
		buyer.Company = s.company
		detail.Customer = &domain.Customer{ID: id, Person: buyer, AdminURL: adminURL}
	case domain.KindProduct:
		detail.Product = &domain.Product{ID: id, Name: s.mug, SKU: "MUG-01", Brand: "Keramo", Price: s.money(s.mugTotal), Currency: s.currency, URL: sampleSite + "/mug"}
	case domain.KindStock:
		left := map[domain.EventName]domain.Quantity{domain.StockLow: "3", domain.StockSoldOut: "0", domain.StockReplenished: "40"}
		detail.Stock = &domain.Stock{SKU: id, Name: s.coffee, Quantity: left[event.Name], Minimum: "5", URL: productURL}
	case domain.KindReview:
		detail.Review = &domain.Review{ID: id, Rating: 2, Text: s.review, Author: s.customer, Product: s.coffee, OrderRef: order}
	case domain.KindShipment:
		status := map[domain.EventName]string{domain.ShipmentCreated: "created", domain.ShipmentUpdated: "in_transit", domain.ShipmentFailed: "failed"}
		detail.Shipment = &domain.Shipment{ID: id, OrderRef: order, Status: status[event.Name],
			TrackingNumber: "Z1234567890", TrackingURL: "https://carrier.example.com/Z1234567890"}
	case domain.KindSummary:
		detail.Summary = &domain.Summary{
			Day: domain.AddDays(event.At, -1), Orders: 21, OrdersWeekBefore: new(18),
			Revenue:     []domain.Revenue{{Total: *s.money(s.takings), WeekBefore: s.money(s.takingsBefore)}},
			BestSellers: []domain.BestSeller{{Name: s.coffee, Quantity: "26"}, {Name: s.mug, Quantity: "9"}},
		}
	case domain.KindSilence:
		detail.Silence = &domain.Silence{Hours: 24, LastOrderAt: event.At.Add(-domain.Day)}
	}
	return detail
}

func (s sampleShop) order(event domain.Event, buyer domain.Person, adminURL string) *domain.Order {
	order := &domain.Order{
		ID: sampleOrder, Number: sampleOrder, Total: s.money(s.total), Currency: s.currency, Status: s.received,
		Paid: new(event.Name == domain.OrderPaid), Customer: buyer, Note: s.note,
		Items: []domain.Item{
			{Name: s.coffee, SKU: sampleSKU, Quantity: "2", Total: s.money(s.coffeeTotal)},
			{Name: s.mug, SKU: "MUG-01", Quantity: "1", Total: s.money(s.mugTotal)},
		},
		PaymentMethod: s.card, ShippingMethod: s.carrier, CreatedAt: event.At, AdminURL: adminURL,
	}
	switch event.Name {
	case domain.OrderStatusChanged:
		order.PreviousStatus, order.Status = s.received, s.packing
	case domain.OrderCancelled:
		order.PreviousStatus, order.Status, order.Cancelled = s.received, s.cancelled, true
	}
	return order
}
