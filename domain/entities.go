package domain

import (
	"cmp"
	"slices"
	"time"
)

// Transfer is money that moved, or failed to: a payment, a refund or a dispute.
type Transfer struct {
	ID string `json:"id" doc:"Its id in the shop system"`
	OrderRef
	Amount   *Money `json:"amount,omitempty" doc:"The amount"`
	Currency string `json:"currency,omitempty" doc:"The currency's code, such as CZK"`
	Status   string `json:"status,omitempty" doc:"The status, in the shop system's words"`
	Method   string `json:"method,omitempty" doc:"The payment method"`
	Reason   string `json:"reason,omitempty" doc:"Why it failed, was refunded or is disputed"`
	Customer Person `json:"customer,omitzero" doc:"Who paid"`
	AdminURL string `json:"admin_url,omitempty" doc:"Its page in the administration"`
}

// MovedNoMoney reports whether the detail is a payment or a refund whose status says that no money has moved.
func (d Detail) MovedNoMoney() bool {
	transfer := cmp.Or(d.Payment, d.Refund)
	return transfer != nil && slices.Contains([]string{"pending", "failed", "cancelled", "canceled"}, transfer.Status)
}

// Document is an invoice or a credit note.
type Document struct {
	ID     string `json:"id" doc:"Its id in the shop system"`
	Number string `json:"number,omitempty" doc:"The document's number"`
	OrderRef
	InvoiceID string `json:"invoice_id,omitempty" doc:"For a credit note, the invoice that it corrects"`
	Amount    *Money `json:"amount,omitempty" doc:"The total, with tax"`
	Currency  string `json:"currency,omitempty" doc:"The currency's code, such as CZK"`
	Reason    string `json:"reason,omitempty" doc:"For a credit note, why it was issued"`
	Customer  Person `json:"customer,omitzero" doc:"Who it is made out to"`
	AdminURL  string `json:"admin_url,omitempty" doc:"Its page in the administration"`
	Paid      *bool  `json:"paid,omitempty" doc:"Whether it is paid"`
	Credited  *Money `json:"credited,omitempty" doc:"For an unpaid invoice from its due day on, the sum of its credit notes"`
	// DueAt is stored as a date, which is midnight in UTC. Rules see it through DueIn.
	DueAt time.Time `json:"due_at,omitzero" doc:"The end of the day on which it is due"`
}

// DueIn returns the document with DueAt as the last second of its day in a shop's zone.
func (d *Document) DueIn(zone *time.Location) *Document {
	if d == nil || d.DueAt.IsZero() {
		return d
	}
	local := *d
	year, month, day := d.DueAt.Date()
	local.DueAt = time.Date(year, month, day, 23, 59, 59, 0, zone)
	return &local
}

// Customer is a registered customer.
type Customer struct {
	ID string `json:"id" doc:"The customer's id in the shop system"`
	Person
	AdminURL string `json:"admin_url,omitempty" doc:"The customer's page in the administration"`
}

// Product is a product in the shop's range.
type Product struct {
	ID       string `json:"id" doc:"The product's id in the shop system"`
	Name     string `json:"name,omitempty" doc:"The name"`
	SKU      string `json:"sku,omitempty" doc:"The code of its first variant"`
	Brand    string `json:"brand,omitempty" doc:"The brand"`
	Price    *Money `json:"price,omitempty" doc:"The price of its first variant"`
	Currency string `json:"currency,omitempty" doc:"The currency's code, such as CZK"`
	URL      string `json:"url,omitempty" doc:"The product's page in the shop"`
}

// Stock is how much of one product variant is left.
type Stock struct {
	SKU      string   `json:"sku" doc:"The variant's code"`
	Name     string   `json:"name,omitempty" doc:"The product's name, with its variant"`
	Quantity Quantity `json:"quantity,omitempty" doc:"How many are in stock"`
	Minimum  Quantity `json:"minimum,omitempty" doc:"The least that the shop wants in stock"`
	URL      string   `json:"url,omitempty" doc:"The product's page in the shop"`
}

// Review is a customer's rating of a product or of the shop.
type Review struct {
	ID      string `json:"id" doc:"The review's id in the shop system"`
	Rating  int    `json:"rating,omitempty" doc:"Stars, from 1 to 5"`
	Text    string `json:"text,omitempty" doc:"What the customer wrote"`
	Author  string `json:"author,omitempty" doc:"Who wrote it"`
	Product string `json:"product,omitempty" doc:"The product's name; empty for a review of the shop"`
	OrderRef
}

// Shipment is a parcel on its way.
type Shipment struct {
	ID string `json:"id" doc:"The shipment's id in the shop system"`
	OrderRef
	Status         string    `json:"status,omitempty" doc:"The status, such as in_transit, delivered or failed"`
	TrackingNumber string    `json:"tracking_number,omitempty" doc:"The carrier's number of the first parcel"`
	TrackingURL    string    `json:"tracking_url,omitempty" doc:"The carrier's page for that parcel"`
	StatusSince    time.Time `json:"status_since,omitzero" doc:"Since when it has had its status, if the carrier says"`
	Customer       Person    `json:"customer,omitzero" doc:"Who it is sent to"`
}

// Summary is the trade of a day, a week or a month. Cancelled and test orders are not counted.
type Summary struct {
	Day               time.Time    `json:"day" doc:"The day that it sums up, or the first of them"`
	LastDay           time.Time    `json:"last_day,omitzero" doc:"The last day that it sums up"`
	Orders            int          `json:"orders" doc:"How many orders were placed"`
	OrdersWeekBefore  *int         `json:"orders_week_before,omitempty" doc:"For a day or a week, the same seven days earlier; not there unless both were seen whole"`
	OrdersMonthBefore *int         `json:"orders_month_before,omitempty" doc:"For a month, the same in the month before; not there unless both were seen whole"`
	Revenue           []Revenue    `json:"revenue,omitempty" doc:"The takings in each currency"`
	BestSellers       []BestSeller `json:"best_sellers,omitempty" doc:"The five products that sold most; empty if some order's goods are not known"`
	CountedSince      time.Time    `json:"counted_since,omitzero" doc:"Since when orders are counted, if that is after the period began"`
	Unseen            bool         `json:"unseen,omitempty" doc:"Whether the period was over before counting began"`

	// UnheardSources may have had orders that are not counted.
	UnheardSources []string `json:"unheard_sources,omitempty"`
	// WithoutTotal is how many of the orders are not in the revenue, because their total is not known.
	WithoutTotal int `json:"without_total,omitempty"`
	// Unearned is how many are not in it because their payment failed or was returned in full.
	Unearned int `json:"unearned,omitempty"`
}

// Revenue is a period's takings in one currency.
type Revenue struct {
	Total       Money  `json:"total" doc:"The sum of the orders"`
	WeekBefore  *Money `json:"week_before,omitempty" doc:"For a day or a week, the same seven days earlier, if that is known"`
	MonthBefore *Money `json:"month_before,omitempty" doc:"For a month, the same in the month before, if that is known"`
}

// BestSeller is a product and how many of it were sold.
type BestSeller struct {
	Name     string   `json:"name" doc:"The product's name"`
	Quantity Quantity `json:"quantity" doc:"How many were sold"`
}

// Silence is a stretch of time without an order.
type Silence struct {
	Hours       int       `json:"hours" doc:"Whole hours without an order"`
	LastOrderAt time.Time `json:"last_order_at,omitzero" doc:"When the last order was placed"`
}
