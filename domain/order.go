package domain

import (
	"cmp"
	"time"
)

// Order is an order as rules see it. Here and in the other entities, a field
// with a `doc` tag is a variable under its JSON name, and what a source does
// not supply is empty or nil.
type Order struct {
	ID             string    `json:"id" doc:"The order's id in the shop system"`
	Number         string    `json:"number" doc:"The number that the customer sees"`
	Total          *Money    `json:"total,omitempty" doc:"The total, with tax"`
	ToPay          *Money    `json:"to_pay,omitempty" doc:"What is to be paid, if that is another amount, as after rounding or a part payment"`
	Outstanding    *Money    `json:"outstanding,omitempty" doc:"What the customer still owes: 0 if the order is paid, cancelled or refunded, and absent if the shop does not say whether it is paid"`
	Currency       string    `json:"currency,omitempty" doc:"The currency's code, such as CZK"`
	Status         string    `json:"status,omitempty" doc:"The status, as the shop names it"`
	PreviousStatus string    `json:"previous_status,omitempty" doc:"The status before the latest change"`
	Paid           *bool     `json:"paid,omitempty" doc:"Whether the order is paid"`
	Cancelled      bool      `json:"cancelled,omitempty" doc:"Whether the order is cancelled"`
	Fulfilled      bool      `json:"fulfilled,omitempty" doc:"Whether the goods have left, to go by the shop system or the status"`
	Customer       Orderer   `json:"customer,omitzero" doc:"Who ordered"`
	Note           string    `json:"note,omitempty" doc:"The customer's note"`
	Items          []Item    `json:"items,omitempty" doc:"The goods, without shipping and payment fees"`
	MoreItems      int       `json:"more_items,omitempty" doc:"How many further items the order has, beyond the 5,000 that are listed"`
	PaymentMethod  string    `json:"payment_method,omitempty" doc:"How the order is paid for"`
	ShippingMethod string    `json:"shipping_method,omitempty" doc:"How the order is shipped"`
	CreatedAt      time.Time `json:"created_at,omitzero" doc:"When the order was placed"`
	AdminURL       string    `json:"admin_url,omitempty" doc:"The order's page in the shop's administration"`

	TotalWithoutTax *Money      `json:"total_without_tax,omitempty" doc:"The total, without tax"`
	ItemsTotal      *Money      `json:"items_total,omitempty" doc:"The sum of the items' totals"`
	ShippingTotal   *Money      `json:"shipping_total,omitempty" doc:"The price of shipping, with tax"`
	Coupons         []string    `json:"coupons,omitempty" doc:"The discount coupons that were used"`
	Tags            []string    `json:"tags,omitempty" doc:"The order's tags"`
	SalesChannel    string      `json:"sales_channel,omitempty" doc:"Where the order was placed, in the shop system's words"`
	PointOfSale     bool        `json:"point_of_sale,omitempty" doc:"Whether it was sold over the counter"`
	CashOnDelivery  bool        `json:"cash_on_delivery,omitempty" doc:"Whether it is paid for on delivery"`
	PickupPoint     string      `json:"pickup_point,omitempty" doc:"Where the customer collects the parcel"`
	TrackingNumber  string      `json:"tracking_number,omitempty" doc:"The carrier's number of the first parcel"`
	ShopNote        string      `json:"shop_note,omitempty" doc:"The shop's own note"`
	StatusSince     time.Time   `json:"status_since,omitzero" doc:"Since when the order has had its status, if that is known"`
	Attributes      []Attribute `json:"attributes,omitempty" doc:"The shop's additional fields that are filled in"`
	ShippingAddress *Address    `json:"shipping_address,omitempty" doc:"Where the goods go"`
	BillingAddress  *Address    `json:"billing_address,omitempty" doc:"The address on the invoice"`

	// UID is the order's permanent id, for a source in which ID can recur or change. It is no secret.
	UID string `json:"uid,omitempty"`
	// CashDesk marks a sale over the counter. It is paid, but no payment is announced unless the source states one.
	CashDesk bool `json:"cash_desk,omitempty"`
	// StatusID identifies the status where its name can change. Empty: Status does.
	StatusID string `json:"status_id,omitempty"`
	// ChangedAt is the source's time of this state, which shows which of two states is newer.
	ChangedAt time.Time `json:"changed_at,omitzero"`
	// Draft marks an unfinished checkout, which is not an order yet.
	Draft bool `json:"draft,omitempty"`
	// Dropped are the variables that the source gave and no rule used.
	Dropped []string `json:"dropped,omitempty"`
	// Partial marks what Part returns.
	Partial bool `json:"partial,omitempty"`
}

// WithOutstanding fills in Outstanding and Fulfilled, which follow from the other fields.
func (o Order) WithOutstanding() Order {
	o.Fulfilled = o.HasLeft()
	o.Outstanding = cmp.Or(o.ToPay, o.Total)
	switch {
	case o.Outstanding == nil || o.Outstanding.IsZero():
	case o.isPaid() || o.Cancelled || moneyReturned(o.Status):
		o.Outstanding = new(o.Outstanding.Zero())
	case o.Paid == nil:
		o.Outstanding = nil
	}
	return o
}

// SumOfItems is nil unless the order has items, and all of them are listed with a total.
func (o Order) SumOfItems() *Money {
	var sum Totals
	for _, item := range o.Items {
		if item.Total == nil {
			return nil
		}
		sum = sum.Add(item.Total)
	}
	if len(sum) != 1 || o.MoreItems > 0 {
		return nil
	}
	return &sum[0]
}

// moneyReturned knows the statuses by which shop systems say that all of a payment went back to the buyer.
func moneyReturned(status string) bool { return status == "refunded" || status == "voided" }

// Person is who bought.
type Person struct {
	Name      string `json:"name,omitempty" doc:"The full name"`
	Company   string `json:"company,omitempty" doc:"The company"`
	Email     string `json:"email,omitempty" doc:"The email address"`
	Phone     string `json:"phone,omitempty" doc:"The phone number"`
	CompanyID string `json:"company_id,omitempty" doc:"The company's registration number (IČO)"`
	VATID     string `json:"vat_id,omitempty" doc:"The VAT number (DIČ, or IČ DPH)"`
}

// Orderer is the person who placed an order.
type Orderer struct {
	Person
	OrderCount int `json:"order_count,omitempty" doc:"How many orders the email address had placed by then, with this one and any cancelled"`
}

// Address is a postal address.
type Address struct {
	Name    string `json:"name,omitempty" doc:"The addressee"`
	Company string `json:"company,omitempty" doc:"The addressee's company"`
	Street  string `json:"street,omitempty" doc:"The street and house number"`
	City    string `json:"city,omitempty" doc:"The town"`
	Zip     string `json:"zip,omitempty" doc:"The postcode"`
	Country string `json:"country,omitempty" doc:"The country's two letters, such as CZ"`
}

// Attribute is a field that a shop has added to its orders.
type Attribute struct {
	Name  string `json:"name,omitempty" doc:"The field's name"`
	Value string `json:"value" doc:"What is filled in"`
}

// Item is one line of goods.
type Item struct {
	Name     string   `json:"name,omitempty" doc:"The product's name, with its variant"`
	SKU      string   `json:"sku,omitempty" doc:"The product's code"`
	Quantity Quantity `json:"quantity,omitempty" doc:"How many"`
	Total    *Money   `json:"total,omitempty" doc:"The price of the whole line, with tax"`

	UnitPrice  *Money `json:"unit_price,omitempty" doc:"The price of one, with tax"`
	Variant    string `json:"variant,omitempty" doc:"The variant alone, such as a size"`
	Supplier   string `json:"supplier,omitempty" doc:"The supplier"`
	Brand      string `json:"brand,omitempty" doc:"The brand"`
	Note       string `json:"note,omitempty" doc:"The note on this item, or what the customer filled in for it"`
	Surcharges string `json:"surcharges,omitempty" doc:"The extras that were chosen, such as gift wrapping"`
	Location   string `json:"location,omitempty" doc:"Its place in the warehouse"`
}

// OrderRef ties another entity to its order.
type OrderRef struct {
	OrderID     string `json:"order_id,omitempty" doc:"The id of the order that it belongs to"`
	OrderNumber string `json:"order_number,omitempty" doc:"The number of that order"`
}
