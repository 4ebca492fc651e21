package woocommerce

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// gmtLayout has no zone. The _gmt members are in UTC; their twins are on the shop's clock.
const gmtLayout = "2006-01-02T15:04:05"

// binned is the status of an order or a product in the bin.
const binned = "trash"

type order struct {
	ID       inbound.StrictText `json:"id"`
	Key      string             `json:"order_key"`
	Number   inbound.Text       `json:"number"`
	Status   string             `json:"status"`
	Total    inbound.StrictText `json:"total"`
	Currency inbound.Text       `json:"currency"`
	Created  inbound.Text       `json:"date_created_gmt"`
	Modified inbound.Text       `json:"date_modified_gmt"`
	// DatePaid is raw because null says "not paid", and a missing member says nothing.
	DatePaid           json.RawMessage            `json:"date_paid_gmt"`
	CustomerID         inbound.Text               `json:"customer_id"`
	CustomerNote       string                     `json:"customer_note"`
	Billing            contact                    `json:"billing"`
	Shipping           contact                    `json:"shipping"`
	PaymentMethod      string                     `json:"payment_method"`
	PaymentMethodTitle string                     `json:"payment_method_title"`
	LineItems          inbound.List[lineItem]     `json:"line_items"`
	ShippingLines      inbound.List[shippingLine] `json:"shipping_lines"`
	Refunds            inbound.List[refund]       `json:"refunds"`
	particulars
}

type contact struct {
	FirstName string       `json:"first_name"`
	LastName  string       `json:"last_name"`
	Company   string       `json:"company"`
	Email     string       `json:"email"`
	Phone     inbound.Text `json:"phone"`
	Line1     string       `json:"address_1"`
	Line2     inbound.Text `json:"address_2"`
	City      string       `json:"city"`
	Postcode  inbound.Text `json:"postcode"`
	Country   string       `json:"country"`
}

func (c contact) name() string { return unescape(inbound.FullName(c.FirstName, c.LastName)) }

type lineItem struct {
	Name      inbound.Text       `json:"name"`
	SKU       inbound.Text       `json:"sku"`
	Quantity  inbound.Text       `json:"quantity"`
	Total     inbound.Scalar     `json:"total"`
	TotalTax  inbound.Scalar     `json:"total_tax"`
	Variation inbound.Text       `json:"variation_id"`
	Meta      inbound.List[meta] `json:"meta_data"`
}

type shippingLine struct {
	Title string `json:"method_title"`
}

func (o order) modified() time.Time {
	return cmp.Or(o.Modified.Time(gmtLayout), o.Created.Time(gmtLayout))
}

func (o order) paidAt() time.Time {
	return inbound.Text(strings.Trim(string(o.DatePaid), `"`)).Time(gmtLayout)
}

func (o order) draft() bool {
	return o.Status == "checkout-draft" || o.Status == "draft" || o.Status == "auto-draft"
}

// paid goes by the date of payment, which no refund or cancellation clears. The status
// alone would not do: cash on delivery is "processing" while the money is still owed.
func (o order) paid() *bool {
	switch {
	case !o.paidAt().IsZero() || o.Status == "completed":
		return new(true)
	case o.Status == "refunded", o.Status == "", o.DatePaid != nil && string(o.DatePaid) != "null":
		// A status or a date that cannot be read proves neither.
		return nil
	default:
		return new(o.Status == "processing" && o.DatePaid == nil && o.PaymentMethod != "cod")
	}
}

func (o order) stage(paid *bool) inbound.Stage {
	switch {
	case o.Status == "cancelled" || o.Status == "refunded":
		return inbound.Undone
	case o.Status == "completed":
		return inbound.Fulfilled
	case paid != nil && *paid:
		return inbound.Paid
	case o.Status == "pending" || o.draft():
		return inbound.Placed
	default:
		return inbound.Waiting
	}
}

func (o order) describe() (*domain.Order, error) {
	code := o.Currency.Currency()
	total, err := o.Total.Money(code)
	if err != nil {
		return nil, err
	}
	paid := o.paid()
	described := &domain.Order{
		ID: o.ID.ID(), Number: cmp.Or(string(o.Number), o.ID.ID()), Total: total, Currency: code, UID: o.uid(),
		Status: o.Status, Paid: paid, Cancelled: o.Status == "cancelled", Draft: o.draft(),
		Customer: domain.Orderer{Person: o.person()},
		Note:     plainNote(o.CustomerNote), PaymentMethod: cmp.Or(plainLabel(o.PaymentMethodTitle), o.PaymentMethod),
		ShippingMethod: plainLabel(o.ShippingLines.First().Title),
		CreatedAt:      o.Created.Time(gmtLayout), ChangedAt: inbound.ChangedAt(o.modified(), o.stage(paid)),
	}
	for line := range o.LineItems.All() {
		inbound.AddItem(described, line.describe(code))
	}
	o.addParticulars(described)
	// An order is filled within the one second that its timestamp resolves, and that must count as the later state.
	if !unfilled(described) && !described.ChangedAt.IsZero() {
		described.ChangedAt = described.ChangedAt.Add(inbound.StageStep / 2)
	}
	return described, nil
}

// uid distinguishes the orders of two installations, which both count from 1. The key is
// random and opens the order without a login, so only its hash is kept.
func (o order) uid() string {
	if o.Key == "" {
		return ""
	}
	return inbound.Digest([]byte(o.Key))
}

// unfilled recognises an order that was saved before its items were added, or before they were added up.
func unfilled(order *domain.Order) bool {
	costs := func(item domain.Item) bool { return item.Total != nil && !item.Total.IsZero() }
	return order.Total != nil && order.Total.IsZero() && (len(order.Items) == 0 || slices.ContainsFunc(order.Items, costs))
}
