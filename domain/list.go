package domain

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// The limits of a list.
const (
	// ListDays is how many days back, beside today, an order counts as recent.
	ListDays = 30
	// MaxListed is how many orders a list holds. Beyond that it says how many it has left out.
	MaxListed = 20_000
	// MaxShown is how many orders, products or events a message itself shows.
	MaxShown = 50
)

// ListStart returns the time from which a list made at the given local time has orders.
func ListStart(at time.Time) time.Time { return ClockTime(0).On(AddDays(at, -ListDays)) }

// OrderList is the recent open orders that met a rule's condition at one moment.
//
// It is stored without Orders and Products, which are read from the members' own details whenever
// they are shown. So it holds nothing personal, and an erased buyer is gone from every list at once.
type OrderList struct {
	Count        int             `json:"count" doc:"How many orders it has"`
	Totals       Totals          `json:"totals,omitempty" doc:"Their totals, in each currency"`
	Outstanding  Totals          `json:"outstanding,omitempty" doc:"What their customers still owe, in each currency"`
	Since        time.Time       `json:"since" doc:"It has orders placed from this time on"`
	Orders       []Order         `json:"orders,omitempty" doc:"The 50 oldest orders, each with all that order has"`
	ProductCount int             `json:"product_count,omitempty" doc:"How many different products they have"`
	Products     []ListedProduct `json:"products,omitempty" doc:"The first 50 products, by location and then by name"`

	Rule RuleVersion `json:"rule"`
	// Partial says that the rule narrows each order to some of its items.
	Partial bool         `json:"partial,omitempty"`
	Members []ListMember `json:"members,omitempty"`
	// Examined is how many recent open orders there were.
	Examined int `json:"examined,omitempty"`
	// CompleteSince is set if orders from before it may be missing.
	CompleteSince time.Time `json:"complete_since,omitzero"`
	// UnheardSources may have orders, or changes to them, that the list lacks.
	UnheardSources []string `json:"unheard_sources,omitempty"`
	// Unjudged members are there because the condition could not be evaluated, and Outdated ones could not be fetched again.
	Unjudged int `json:"unjudged,omitempty"`
	Outdated int `json:"outdated,omitempty"`
	// WithoutGoods is how many members' goods are not all known, and WithoutDetail how many of those have no detail at all.
	WithoutGoods  int `json:"without_goods,omitempty"`
	WithoutDetail int `json:"without_detail,omitempty"`
	// Withheld orders are no members because the rule picks items and theirs are not known. LeftOut ones were beyond MaxListed.
	Withheld int `json:"withheld,omitempty"`
	LeftOut  int `json:"left_out,omitempty"`
}

// Stored returns the list without what is read from its members.
func (l OrderList) Stored() *OrderList {
	l.Orders, l.Products = nil, nil
	return &l
}

// ListMember is an order as it stood when a list was made.
type ListMember struct {
	Source string `json:"source"`
	Key    string `json:"key"`
	// Detail is the entry whose payload describes it, if there is one.
	Detail EntryID `json:"detail,omitempty"`
	// Order has only what outlasts erasure.
	Order Order `json:"order"`
}

// Impersonal returns what is left of an order when its buyer is erased.
func (o Order) Impersonal() Order {
	return Order{
		ID: o.ID, Number: o.Number, Total: o.Total, ToPay: o.ToPay, Currency: o.Currency, CreatedAt: o.CreatedAt,
		Status: o.Status, StatusID: o.StatusID, PreviousStatus: o.PreviousStatus, StatusSince: o.StatusSince,
		Paid: o.Paid, Cancelled: o.Cancelled, Fulfilled: o.Fulfilled,
	}
}

// With returns the member's detail with the state that the list found.
func (m ListMember) With(detail Order) Order {
	state := m.Order
	detail.Total, detail.Paid, detail.Cancelled = state.Total, state.Paid, state.Cancelled
	detail.Status, detail.StatusID, detail.PreviousStatus, detail.StatusSince = state.Status, state.StatusID, state.PreviousStatus, state.StatusSince
	return detail
}

// ListedProduct is one product with its quantity in all of a list's orders.
type ListedProduct struct {
	Name     string   `json:"name" doc:"The product's name, with its variant"`
	SKU      string   `json:"sku,omitempty" doc:"The product's code"`
	Location string   `json:"location,omitempty" doc:"Its place in the warehouse"`
	Supplier string   `json:"supplier,omitempty" doc:"The supplier"`
	Quantity Quantity `json:"quantity" doc:"How many, in all the orders"`
	Unpaid   Quantity `json:"unpaid,omitempty" doc:"How many of those are in orders that are neither paid nor cash on delivery"`
	Orders   int      `json:"orders" doc:"How many orders have it"`
}

// ProductSums adds up orders' items by product. The zero value is empty.
type ProductSums struct {
	sums   map[productKey]*productSum
	orders int
}

// productKey has the name too, since variants may share a code, or have none.
type productKey struct{ sku, name string }

type productSum struct {
	ListedProduct
	quantity, unpaid big.Rat
	lastOrder        int
}

// Add counts an order's goods in. An item without a quantity counts as one.
func (p *ProductSums) Add(order Order) {
	if p.sums == nil {
		p.sums = map[productKey]*productSum{}
	}
	p.orders++
	for _, item := range order.Items {
		key := productKey{item.SKU, cmp.Or(item.Name, item.SKU)}
		sum := p.sums[key]
		if sum == nil {
			sum = &productSum{ListedProduct: ListedProduct{Name: key.name, SKU: key.sku}}
			p.sums[key] = sum
		}
		// The newest order knows best where it is kept.
		sum.Location, sum.Supplier = cmp.Or(item.Location, sum.Location), cmp.Or(item.Supplier, sum.Supplier)
		quantity, known := new(big.Rat).SetString(string(item.Quantity))
		if !known {
			quantity = big.NewRat(1, 1)
		}
		sum.quantity.Add(&sum.quantity, quantity)
		if order.Paid != nil && !*order.Paid && !order.CashOnDelivery {
			sum.unpaid.Add(&sum.unpaid, quantity)
		}
		if sum.lastOrder != p.orders {
			sum.Orders, sum.lastOrder = sum.Orders+1, p.orders
		}
	}
}

// Products lists the sums in the order of a walk through the warehouse. Those without a location come last.
func (p *ProductSums) Products() []ListedProduct {
	products := make([]ListedProduct, 0, len(p.sums))
	for sum := range maps.Values(p.sums) {
		sum.Quantity = quantityOf(&sum.quantity)
		if sum.unpaid.Sign() != 0 {
			sum.Unpaid = quantityOf(&sum.unpaid)
		}
		products = append(products, sum.ListedProduct)
	}
	collator := collate.New(language.Czech, collate.Numeric) // A-2 before A-10
	slices.SortFunc(products, func(a, b ListedProduct) int {
		if (a.Location == "") != (b.Location == "") {
			return cmp.Compare(b.Location, a.Location)
		}
		return cmp.Or(collator.CompareString(a.Location, b.Location), collator.CompareString(a.Name, b.Name), cmp.Compare(a.SKU+a.Name, b.SKU+b.Name))
	})
	return products
}

func quantityOf(sum *big.Rat) Quantity {
	digits, _ := sum.FloatPrec()
	return Quantity(sum.FloatString(digits))
}

// ListThread is the thread of a rule's lists.
func ListThread(rule string) string { return "list/" + rule }
