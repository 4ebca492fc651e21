package httphook_test

import (
	"encoding/json"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/domain"
)

func dataOf(t *testing.T, rig channeltest.Rig, name domain.EventName, detail domain.Detail) json.RawMessage {
	t.Helper()
	msg := channeltest.Order()
	msg.Event = domain.Event{Name: name, Entity: domain.Entity{Kind: "brand", ID: "7"}, At: msg.Event.At, Detail: detail}
	var body struct{ Data json.RawMessage }
	if err := json.Unmarshal(rig.Deliver(t, msg).Body, &body); err != nil {
		t.Fatal(err)
	}
	return body.Data
}

func TestDataOfEachKindOfEvent(t *testing.T) {
	money := func(amount, currency string) *domain.Money {
		parsed, err := domain.ParseMoney(amount, currency)
		if err != nil {
			t.Fatal(err)
		}
		return parsed
	}
	eva, order := domain.Person{Name: "Eva", Email: "eva@example.com"}, domain.OrderRef{OrderID: "1"}
	rig := newRig(t)
	for _, test := range []struct {
		name   domain.EventName
		detail domain.Detail
		want   string
	}{
		{domain.OrderCreated, domain.Detail{}, `{"currency":null,"detail_missing":true,"order_id":"7","order_number":null,"payment_status":null,"status":null,"total":null}`},
		{domain.OrderPaid, domain.Detail{}, `{"currency":null,"detail_missing":true,"order_id":"7","order_number":null,"payment_status":"paid","status":"paid","total":null}`},
		{domain.OrderCreated, domain.Detail{Order: &domain.Order{Number: "A", Total: money("0", "EUR"), Customer: domain.Orderer{Person: eva}, Note: "Eva"}, Test: true},
			`{"currency":"EUR","order_id":"7","order_number":"A","payment_status":null,"status":"pending","test":true,"total":0}`},
		{domain.OrderCancelled, domain.Detail{Order: &domain.Order{Number: "A", Total: money("1200", "JPY"), Paid: new(true)}},
			`{"currency":"JPY","order_id":"7","order_number":"A","payment_status":"paid","status":"cancelled","total":1200}`},
		{domain.OrderStatusChanged, domain.Detail{Order: &domain.Order{Number: "A", Status: "Odesláno", PreviousStatus: "Nová", Paid: new(true)}},
			`{"currency":null,"order_id":"7","order_number":"A","payment_status":"paid","previous_status_name":"Nová","status":"paid","status_name":"Odesláno","total":null}`},
		{domain.PaymentRecorded, domain.Detail{Payment: &domain.Transfer{ID: "p", OrderRef: order, Amount: money("1.234", "KWD"), Status: "succeeded", Customer: eva}},
			`{"amount":1234,"currency":"KWD","order_id":"1","payment_id":"p","status":"paid"}`},
		{domain.RefundRecorded, domain.Detail{Refund: &domain.Transfer{Amount: money("19.99", "EUR"), Status: "on hold", Reason: "Eva"}},
			`{"amount":1999,"currency":"EUR","order_id":null,"refund_id":"7","status":"other"}`},
		{domain.DisputeOpened, domain.Detail{Dispute: &domain.Transfer{Currency: "EUR"}}, `{"amount":null,"currency":"EUR","dispute_id":"7","order_id":null,"status":"open"}`},
		{domain.InvoiceIssued, domain.Detail{Invoice: &domain.Document{Number: "F1", OrderRef: order, Amount: money("5", "CZK"), Customer: eva}},
			`{"amount":500,"currency":"CZK","invoice_id":"7","invoice_number":"F1","order_id":"1"}`},
		{domain.CreditNoteIssued, domain.Detail{CreditNote: &domain.Document{InvoiceID: "i", OrderRef: order, Amount: money("-12.5", "CZK")}},
			`{"amount":-1250,"credit_note_id":"7","currency":"CZK","invoice_id":"i","order_id":"1"}`},
		{domain.CustomerCreated, domain.Detail{Customer: &domain.Customer{ID: "c", Person: eva}}, `{"customer_id":"c"}`},
		{domain.ProductUpdated, domain.Detail{Product: &domain.Product{SKU: "S", Price: money("2", "EUR")}}, `{"amount":200,"currency":"EUR","product_id":"7","sku":"S"}`},
		{domain.StockSoldOut, domain.Detail{Stock: &domain.Stock{SKU: "S", Quantity: "0"}}, `{"minimum":null,"quantity":"0","sku":"S"}`},
		{domain.ReviewCreated, domain.Detail{Review: &domain.Review{Rating: 2, Author: "Eva", Text: "Eva"}}, `{"order_id":null,"rating":2,"review_id":"7"}`},
		{domain.ShipmentUpdated, domain.Detail{Shipment: &domain.Shipment{Status: "in_transit", TrackingNumber: "Z1"}}, `{"order_id":null,"shipment_id":"7","status":"in_transit"}`},
		{domain.DailySummary, domain.Detail{Summary: &domain.Summary{Day: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), Orders: 1, Revenue: []domain.Revenue{{Total: *money("3", "EUR")}}}},
			`{"day":"2026-03-01","orders":1,"revenue":[{"amount":300,"currency":"EUR"}]}`},
		{"shoptet/brand:create", domain.Detail{}, `{"entity_id":"7","entity_type":"brand"}`},
		{domain.TestEvent, domain.Detail{}, `{"test":true}`},
	} {
		if got := string(dataOf(t, rig, test.name, test.detail)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestTheManualNamesEveryEventAndMember(t *testing.T) {
	rig, text := newRig(t), manual(t)
	for _, name := range domain.Catalogue() {
		var members map[string]any
		if err := json.Unmarshal(dataOf(t, rig, name, domain.Detail{}), &members); err != nil || members["detail_missing"] != true {
			t.Errorf("%s without its detail: %v, %v", name, members, err)
		}
		channeltest.Contains(t, text, "`"+string(name)+"`")
		for member := range members {
			channeltest.Contains(t, text, "`"+member+"`")
		}
	}
}
