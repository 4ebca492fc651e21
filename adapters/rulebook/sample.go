package rulebook

import (
	"time"

	"notify/domain"
	"notify/templates/words"
)

// sampleShop takes its names, prices and currency from the catalogue.
type sampleShop struct{ *words.Language }

const (
	sampleOrder  = "2026000123"
	sampleSKU    = "ETH-250"
	sampleParcel = "Z1234567890"
	sampleSite   = "https://shop.example.com"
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
	case domain.KindSummary, domain.KindList:
		event.At = defaultAt.On(event.At)
	}
	if name.Scheduled() {
		event.Source, event.Entity = "", domain.Entity{}
	}
	event.Detail = sampleShop{words.In(shop.Language)}.detail(event)
	return event
}

func (s sampleShop) money(amount string) *domain.Money {
	money, _ := domain.ParseMoney(amount, s.Text("sample.currency"))
	return money
}

func (s sampleShop) detail(event domain.Event) domain.Detail {
	id, order := event.Entity.ID, domain.OrderRef{OrderID: sampleOrder, OrderNumber: sampleOrder}
	buyer := domain.Person{Name: s.Text("sample.customer"), Email: "customer@example.com", Phone: s.Text("sample.phone")}
	currency, total := s.Text("sample.currency"), s.Text("sample.total")
	coffee, mug, mugTotal := s.Text("sample.coffee"), s.Text("sample.mug"), s.Text("sample.mug_total")
	adminURL, productURL := sampleSite+"/admin/"+string(event.Name.Kind())+"/"+id, sampleSite+"/sidamo"
	transfer := func(amount, status, reason string) *domain.Transfer {
		return &domain.Transfer{ID: id, OrderRef: order, Amount: s.money(amount), Currency: currency,
			Status: status, Method: s.Text("sample.card"), Reason: reason, Customer: buyer, AdminURL: adminURL}
	}
	document := func(number, amount, reason string) *domain.Document {
		return &domain.Document{ID: id, Number: number, OrderRef: order, Amount: s.money(amount), Currency: currency,
			Reason: reason, Customer: s.inBusiness(buyer), AdminURL: adminURL,
			Paid: new(false), DueAt: time.Date(2026, time.March, 24, 0, 0, 0, 0, time.UTC)}
	}

	var detail domain.Detail
	switch event.Name.Kind() {
	case domain.KindOrder:
		detail.Order = s.order(event, buyer, adminURL)
	case domain.KindPayment:
		detail.Payment = transfer(total, "succeeded", "")
		if event.Name == domain.PaymentFailed {
			detail.Payment = transfer(total, "failed", s.Text("sample.declined"))
		}
	case domain.KindRefund:
		detail.Refund = transfer(mugTotal, "succeeded", s.Text("sample.returned"))
	case domain.KindDispute:
		detail.Dispute = transfer(total, "needs_response", "product_not_received")
	case domain.KindInvoice:
		detail.Invoice = document("2026000098", total, "")
	case domain.KindCreditNote:
		detail.CreditNote = document("2026000007", mugTotal, s.Text("sample.returned"))
	case domain.KindCustomer:
		detail.Customer = &domain.Customer{ID: id, Person: s.inBusiness(buyer), AdminURL: adminURL}
	case domain.KindProduct:
		detail.Product = &domain.Product{ID: id, Name: mug, SKU: "MUG-01", Brand: "Keramo",
			Price: s.money(mugTotal), Currency: currency, URL: sampleSite + "/mug"}
	case domain.KindStock:
		left := map[domain.EventName]domain.Quantity{domain.StockLow: "3", domain.StockSoldOut: "0", domain.StockReplenished: "40"}
		detail.Stock = &domain.Stock{SKU: id, Name: coffee, Quantity: left[event.Name], Minimum: "5", URL: productURL}
	case domain.KindReview:
		detail.Review = &domain.Review{ID: id, Rating: 2, Text: s.Text("sample.review"),
			Author: s.Text("sample.customer"), Product: coffee, OrderRef: order}
	case domain.KindShipment:
		status := map[domain.EventName]string{
			domain.ShipmentCreated: "created", domain.ShipmentUpdated: "in_transit", domain.ShipmentFailed: "failed",
		}
		detail.Shipment = &domain.Shipment{ID: id, OrderRef: order, Status: status[event.Name], StatusSince: event.At, Customer: buyer,
			TrackingNumber: sampleParcel, TrackingURL: "https://carrier.example.com/" + sampleParcel}
	case domain.KindSummary:
		detail.Summary = s.summary(event)
	case domain.KindList:
		detail.List = s.list(event, buyer)
	case domain.KindSilence:
		detail.Silence = &domain.Silence{Hours: 24, LastOrderAt: event.At.Add(-domain.Day)}
	}
	return detail
}

func (s sampleShop) summary(event domain.Event) *domain.Summary {
	covered, _ := domain.SummaryPeriods(event.Name, event.At)
	orders, takings := new(18), s.money(s.Text("sample.takings_before"))
	summary := &domain.Summary{
		Day: domain.AddDays(covered.From, 0), LastDay: domain.AddDays(covered.To, -1), Orders: 21,
		Revenue:     []domain.Revenue{{Total: *s.money(s.Text("sample.takings"))}},
		BestSellers: []domain.BestSeller{{Name: s.Text("sample.coffee"), Quantity: "26"}, {Name: s.Text("sample.mug"), Quantity: "9"}},
	}
	if event.Name == domain.MonthlySummary {
		summary.OrdersMonthBefore, summary.Revenue[0].MonthBefore = orders, takings
	} else {
		summary.OrdersWeekBefore, summary.Revenue[0].WeekBefore = orders, takings
	}
	return summary
}

func (s sampleShop) list(event domain.Event, buyer domain.Person) *domain.OrderList {
	list := &domain.OrderList{Since: domain.ListStart(event.At)}
	var sums domain.ProductSums
	for i, number := range []string{"2026000118", sampleOrder} {
		placed := domain.Event{At: domain.AddDays(event.At, i-2)}
		order := s.order(placed, buyer, sampleSite+"/admin/order/"+number).WithOutstanding()
		order.ID, order.Number = number, number
		list.Orders = append(list.Orders, order)
		list.Count, list.Examined = list.Count+1, list.Examined+1
		list.Totals, list.Outstanding = list.Totals.Add(order.Total), list.Outstanding.Add(order.Outstanding)
		sums.Add(order)
	}
	list.Products = sums.Products()
	list.ProductCount = len(list.Products)
	return list
}

func (s sampleShop) order(event domain.Event, buyer domain.Person, adminURL string) *domain.Order {
	order := &domain.Order{
		ID: sampleOrder, Number: sampleOrder, Total: s.money(s.Text("sample.total")),
		Currency: s.Text("sample.currency"), Status: s.Text("sample.received"),
		Paid: new(event.Name == domain.OrderPaid), Customer: domain.Orderer{Person: s.inBusiness(buyer), OrderCount: 1}, Note: s.Text("sample.note"),
		Items: []domain.Item{
			{Name: s.Text("sample.coffee"), SKU: sampleSKU, Quantity: "2", Total: s.money(s.Text("sample.coffee_total")),
				UnitPrice: s.money(s.Text("sample.coffee_price")), Variant: "250 g", Supplier: "Acme", Brand: "Sidamo", Location: "A-12", Note: s.Text("sample.item_note")},
			{Name: s.Text("sample.mug"), SKU: "MUG-01", Quantity: "1", Total: s.money(s.Text("sample.mug_total")),
				UnitPrice: s.money(s.Text("sample.mug_total")), Supplier: "Keramo", Brand: "Keramo", Location: "C-03", Surcharges: s.Text("sample.surcharge")},
		},
		PaymentMethod: s.Text("sample.card"), ShippingMethod: s.Text("sample.carrier"), CreatedAt: event.At, AdminURL: adminURL,
		TotalWithoutTax: s.money(s.Text("sample.without_tax")), ShippingTotal: s.money(s.Text("sample.shipping_total")),
		Coupons: []string{s.Text("sample.coupon")}, Tags: []string{"VIP"}, SalesChannel: "E-shop", StatusSince: event.At,
		PickupPoint: s.Text("sample.pickup_point"), TrackingNumber: sampleParcel, ShopNote: s.Text("sample.shop_note"),
		Attributes:      []domain.Attribute{{Name: s.Text("sample.attribute"), Value: "PO-318"}},
		ShippingAddress: s.address(), BillingAddress: s.address(),
	}
	order.ItemsTotal = order.SumOfItems()
	switch event.Name {
	case domain.OrderStatusChanged:
		order.PreviousStatus, order.Status = order.Status, s.Text("sample.packing")
	case domain.OrderCancelled:
		order.PreviousStatus, order.Status, order.Cancelled = order.Status, s.Text("sample.cancelled"), true
	}
	return order
}

func (s sampleShop) inBusiness(buyer domain.Person) domain.Person {
	buyer.Company, buyer.CompanyID, buyer.VATID = s.Text("sample.company"), "12345678", s.Text("sample.country")+"12345678"
	return buyer
}

func (s sampleShop) address() *domain.Address {
	return &domain.Address{
		Name: s.Text("sample.customer"), Company: s.Text("sample.company"), Street: s.Text("sample.street"),
		City: s.Text("sample.city"), Zip: s.Text("sample.zip"), Country: s.Text("sample.country"),
	}
}
