package httphook

import (
	"cmp"
	"math/big"
	"time"

	"notify/domain"
)

// timeLayout writes UTC as +00:00, as Agovena does.
const timeLayout = "2006-01-02T15:04:05-07:00"

type envelope struct {
	ID        string           `json:"id"`
	Type      domain.EventName `json:"type"`
	CreatedAt string           `json:"created_at"`
	Data      data             `json:"data"`
}

// data is a JSON object. Its members are listed one by one, so that nothing personal gets in unless `detail` asks for it.
type data map[string]any

func format(destination domain.Destination, msg domain.OutboundMessage) (envelope, error) {
	event := msg.Event
	if event.Name == "" {
		return envelope{}, domain.Errorf(domain.Invalid, "An http destination takes events, not messages.")
	}
	members, detailed := describe(event)
	if !detailed {
		members["detail_missing"] = true
	}
	if destination.Settings.Flag("detail") {
		members.addEntity(event)
	}
	if event.Detail.Test || event.Name == domain.TestEvent {
		members["test"] = true
	}
	return envelope{ID: msg.EnvelopeID, Type: event.Name, CreatedAt: event.At.UTC().Format(timeLayout), Data: members}, nil
}

// describe returns the event's members, null where unknown, and whether it had the detail that they come from.
func describe(event domain.Event) (members data, detailed bool) {
	detail := event.Detail
	id := func(own string) *string { return known(cmp.Or(own, event.Entity.ID)) }
	switch event.Name.Kind() {
	case domain.KindOrder:
		return orderData(event), detail.Order != nil
	case domain.KindPayment:
		return transferData(event, detail.Payment), detail.Payment != nil
	case domain.KindRefund:
		return transferData(event, detail.Refund), detail.Refund != nil
	case domain.KindDispute:
		return transferData(event, detail.Dispute), detail.Dispute != nil
	case domain.KindInvoice:
		invoice := orEmpty(detail.Invoice)
		members = data{"invoice_id": id(invoice.ID), "invoice_number": known(invoice.Number), "order_id": known(invoice.OrderID)}
		return members.withMoney("amount", invoice.Amount, invoice.Currency), detail.Invoice != nil
	case domain.KindCreditNote:
		note := orEmpty(detail.CreditNote)
		members = data{"credit_note_id": id(note.ID), "invoice_id": known(note.InvoiceID), "order_id": known(note.OrderID)}
		return members.withMoney("amount", note.Amount, note.Currency), detail.CreditNote != nil
	case domain.KindCustomer:
		return data{"customer_id": id(orEmpty(detail.Customer).ID)}, detail.Customer != nil
	case domain.KindProduct:
		product := orEmpty(detail.Product)
		members = data{"product_id": id(product.ID), "sku": known(product.SKU)}
		return members.withMoney("amount", product.Price, product.Currency), detail.Product != nil
	case domain.KindStock:
		stock := orEmpty(detail.Stock)
		return data{"sku": id(stock.SKU), "quantity": known(stock.Quantity), "minimum": known(stock.Minimum)}, detail.Stock != nil
	case domain.KindReview:
		review := orEmpty(detail.Review)
		return data{"review_id": id(review.ID), "order_id": known(review.OrderID), "rating": known(review.Rating)}, detail.Review != nil
	case domain.KindShipment:
		shipment := orEmpty(detail.Shipment)
		return data{"shipment_id": id(shipment.ID), "order_id": known(shipment.OrderID), "status": known(shipmentStatus(event))}, detail.Shipment != nil
	case domain.KindSummary:
		return summaryData(orEmpty(detail.Summary)), detail.Summary != nil
	case domain.KindList:
		return listData(orEmpty(detail.List)), detail.List != nil
	case domain.KindSilence:
		return data{"hours": known(orEmpty(detail.Silence).Hours)}, detail.Silence != nil
	}
	if event.Name == domain.TestEvent {
		return data{}, true
	}
	return data{"entity_type": known(event.Entity.Kind), "entity_id": known(event.Entity.ID)}, true
}

func orderData(event domain.Event) data {
	order := orEmpty(event.Detail.Order)
	members := data{
		"order_id":       known(cmp.Or(order.ID, event.Entity.ID)),
		"order_number":   known(order.Number),
		"status":         known(orderStatus(event)),
		"payment_status": known(paymentStatus(event)),
	}
	if event.Name == domain.OrderStatusChanged {
		members["status_name"], members["previous_status_name"] = known(order.Status), known(order.PreviousStatus)
	}
	return members.withMoney("total", order.Total, order.Currency)
}

func transferData(event domain.Event, detail *domain.Transfer) data {
	transfer := orEmpty(detail)
	members := data{"order_id": known(transfer.OrderID), "status": known(transferStatus(event.Name, detail))}
	members[string(event.Name.Kind())+"_id"] = known(cmp.Or(transfer.ID, event.Entity.ID))
	return members.withMoney("amount", transfer.Amount, transfer.Currency)
}

func summaryData(summary domain.Summary) data {
	revenue := make([]data, len(summary.Revenue))
	for i, takings := range summary.Revenue {
		revenue[i] = data{}.withMoney("amount", &takings.Total, "")
	}
	return data{"day": summary.Day.Format(time.DateOnly), "orders": summary.Orders, "revenue": revenue}
}

// withMoney adds an amount, in minor units, and its currency. Where ISO 4217 names no minor unit, precision does.
func (d data) withMoney(name string, money *domain.Money, currency string) data {
	var minorUnits *big.Int
	if money != nil {
		var places int
		minorUnits, places = money.MinorUnits()
		currency = money.CurrencyCode()
		if !money.InISO() {
			d["precision"] = places
		}
	}
	d[name], d["currency"] = minorUnits, known(currency)
	return d
}

// known makes the zero value a JSON null.
func known[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func orEmpty[T any](entity *T) T { return *cmp.Or(entity, new(T)) }
