package shopify

import (
	"cmp"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// maxGateways is how many of an order's payment methods are named.
const maxGateways = 20

type order struct {
	head
	Name              inbound.Text               `json:"name"`
	Test              bool                       `json:"test"`
	TotalPrice        inbound.StrictText         `json:"total_price"`
	CurrentTotalPrice inbound.Text               `json:"current_total_price"`
	TotalOutstanding  inbound.Text               `json:"total_outstanding"`
	Currency          inbound.Text               `json:"currency"`
	TaxesIncluded     bool                       `json:"taxes_included"`
	FinancialStatus   inbound.Strict[string]     `json:"financial_status"`
	FulfillmentStatus string                     `json:"fulfillment_status"`
	CancelledAt       inbound.Text               `json:"cancelled_at"`
	CancelReason      string                     `json:"cancel_reason"`
	Email             string                     `json:"email"`
	Note              string                     `json:"note"`
	Customer          customer                   `json:"customer"`
	BillingAddress    address                    `json:"billing_address"`
	ShippingAddress   address                    `json:"shipping_address"`
	LineItems         inbound.List[lineItem]     `json:"line_items"`
	Refunds           inbound.List[listedRefund] `json:"refunds"`
	Gateways          inbound.List[string]       `json:"payment_gateway_names"`
	ShippingLines     inbound.List[shippingLine] `json:"shipping_lines"`
	particulars
	// AbandonedCheckoutURL gives away a checkout, which has no global id and otherwise looks like an order.
	AbandonedCheckoutURL string `json:"abandoned_checkout_url"`
}

func readOrder(webhook domain.Webhook) (domain.Signal, error) {
	sent, err := inbound.Decode[order](webhook.Body)
	if err != nil {
		return domain.Signal{}, err
	}
	if !sent.is("Order", sent.TotalPrice.Text != "" && sent.AbandonedCheckoutURL == "") {
		return domain.Signal{}, notA("an order")
	}
	order, err := sent.describe()
	if err != nil {
		return domain.Signal{}, err
	}
	order.AdminURL = adminURL(webhook, "orders", order.ID)

	created, updated := sent.times()
	signal := domain.Signal{
		Entity: domain.Entity{Kind: domain.KindOrder, ID: order.ID}, At: updated, Derive: true,
		Buyer:  domain.Buyer{Email: order.Customer.Email, ID: sent.Customer.ID.ID()},
		Detail: &domain.Detail{Order: order, Test: sent.Test},
	}
	switch {
	case webhook.Topic == "orders/create" && inbound.JustCreated(created, updated):
		signal.Events = []domain.EventName{domain.OrderCreated}
	case webhook.Topic == "orders/paid" && sent.FinancialStatus.Value == "paid":
		signal.Events = []domain.EventName{domain.OrderPaid}
	case webhook.Topic == "orders/cancelled" && order.Cancelled:
		signal.Events = []domain.EventName{domain.OrderCancelled}
	}
	return signal, nil
}

func (o order) describe() (*domain.Order, error) {
	code := o.Currency.Currency()
	total, err := o.TotalPrice.Money(code)
	if err != nil {
		return nil, err
	}
	created, updated := o.times()
	status, stage := o.status()
	described := &domain.Order{
		ID: o.ID.ID(), Number: cmp.Or(string(o.Name), o.ID.ID()), Total: total, Currency: code,
		Status: status, Cancelled: o.cancelled(), Fulfilled: o.FulfillmentStatus == "fulfilled", Note: o.Note,
		Customer: domain.Orderer{Person: domain.Person{
			Name:    cmp.Or(inbound.FullName(o.Customer.FirstName, o.Customer.LastName), o.BillingAddress.Name, o.ShippingAddress.Name),
			Company: o.BillingAddress.Company, Email: cmp.Or(o.Email, o.Customer.Email),
			Phone: string(cmp.Or(o.Phone, o.ShippingAddress.Phone, o.BillingAddress.Phone, o.Customer.Phone)),
		}},
		PaymentMethod: o.paymentMethod(), ShippingMethod: o.ShippingLines.First().Title,
		CreatedAt: created, ChangedAt: inbound.ChangedAt(updated, stage),
	}
	if o.FinancialStatus.Value != "" {
		// A refunded order was paid, and must not become paid a second time.
		described.Paid = new(o.FinancialStatus.Value == "paid" || o.refunded())
	}
	if o.FinancialStatus.Value == "partially_paid" && !described.Cancelled {
		described.ToPay = o.TotalOutstanding.MoneyOrNil(code)
	}
	o.addGoods(described)
	o.addParticulars(described)
	return described, nil
}

func (o order) paymentMethod() string {
	var names []string
	for name := range o.Gateways.All() {
		names = append(names, name)
		if len(names) == maxGateways {
			break
		}
	}
	return strings.Join(names, ", ")
}

// cancelled believes the reason too, in case the date cannot be read.
func (o order) cancelled() bool {
	return !o.CancelledAt.Time(time.RFC3339).IsZero() || o.CancelledAt != "" && o.CancelReason != ""
}

func (o order) refunded() bool {
	return o.FinancialStatus.Value == "refunded" || o.FinancialStatus.Value == "partially_refunded"
}

// status makes one status of Shopify's three: the furthest that the order has got.
func (o order) status() (string, inbound.Stage) {
	// Money and goods move independently, and either takes the order further.
	stage := inbound.Placed
	if o.FinancialStatus.Value == "paid" {
		stage = inbound.Paid
	}
	switch {
	case o.cancelled():
		return "cancelled", inbound.Undone
	case o.refunded():
		return o.FinancialStatus.Value, inbound.Undone
	case o.FulfillmentStatus == "partial":
		return "partially_fulfilled", stage + 1
	case o.FulfillmentStatus != "":
		return o.FulfillmentStatus, stage + 1
	case o.FinancialStatus.Value == "authorized":
		return o.FinancialStatus.Value, inbound.Waiting
	default:
		return o.FinancialStatus.Value, stage
	}
}

func readDeletedOrder(webhook domain.Webhook) (domain.Signal, error) {
	sent, err := inbound.Decode[order](webhook.Body)
	if err != nil {
		return domain.Signal{}, err
	}
	// Of a deleted order only the id is sent, so a whole one was not deleted.
	if !sent.is("Order", true) || sent.CreatedAt+sent.TotalPrice.Text != "" {
		return domain.Signal{}, notA("a deleted order")
	}
	return domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: sent.ID.ID()}, Events: []domain.EventName{domain.OrderDeleted}}, nil
}
