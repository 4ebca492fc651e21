package shoptetsim

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Status is one of a shop's order statuses.
type Status struct {
	ID   int
	Name string
}

// Shoptet's built-in statuses, and one of the shop's own.
var (
	StatusNew        = Status{-1, "Nevyřízená"}
	StatusProcessing = Status{-2, "Vyřizuje se"}
	StatusDone       = Status{-3, "Vyřízena"}
	StatusCancelled  = Status{-4, "Stornována"}
	StatusShipped    = Status{1, "Předáno dopravci"}
)

// Order is an order. Prices are in hundredths, with tax. Placing it fills in
// GUID, Code, Currency, Status and CreatedAt if they are empty; other empty text is sent as null.
type Order struct {
	// GUID is permanent. Code is not: it can change, and can be given to another order.
	GUID string
	// NoGUID makes the API send null for the GUID, as it does for old orders.
	NoGUID         bool
	Code           string
	Customer       Customer
	Note           string
	Items          []Item
	Currency       string
	PaymentMethod  string
	ShippingMethod string
	ShippingPrice  int64
	Status         Status
	Paid           bool
	// Delivery is the address that the goods go to, if that is not the Customer's.
	Delivery    Customer
	PickupPoint string
	// Coupon is the name of a row that takes Discount off.
	Coupon   string
	Discount int64
	// BillingMethod is 1 for cash on delivery, 2 for a transfer, 3 for cash and 4 for a card.
	BillingMethod  int
	Source         string
	ShopNote       string
	TrackingNumber string
	// Fields are the additional fields, each a label and a text.
	Fields [][2]string
	// Marked makes the API send false, not null, while the order is unpaid. Paying sets it.
	Marked   bool
	CashDesk bool
	// Rounding is toPay less withVat.
	Rounding int64
	// MethodsListedOnly makes paymentMethod and shipping null, which leaves the detail's paymentMethods and shippings.
	MethodsListedOnly bool
	// Odd replaces members of the detail and of the list's row with raw JSON, such as {"shipping": "[]"}.
	Odd       map[string]string
	CreatedAt time.Time
	// ChangedAt is zero, and null in the API, until the first change.
	ChangedAt time.Time

	// previous is the state before the last change, for Stale answers.
	previous *Order
}

// Item is a line of goods.
type Item struct {
	Name      string
	Variant   string
	SKU       string
	Quantity  int
	UnitPrice int64
	Supplier  string
	Brand     string
	Remark    string
	Location  string
	Surcharge string
}

// Customer is a buyer. A guest has no GUID.
type Customer struct {
	GUID        string
	Name        string
	Company     string
	Email       string
	Phone       string
	Street      string
	City        string
	HouseNumber string
	Zip         string
	// Country is CZ if it is empty.
	Country   string
	CompanyID string
	VATID     string
}

// Total is the price of the goods and the shipping, less the discount.
func (o Order) Total() int64 {
	total := o.ShippingPrice - o.Discount
	for _, item := range o.Items {
		total += item.UnitPrice * int64(item.Quantity)
	}
	return total
}

// ToPay is the total after rounding.
func (o Order) ToPay() int64 { return o.Total() + o.Rounding }

// PlaceOrder places the next SampleOrder.
func (s *Shop) PlaceOrder(options ...Option) Order { return s.Place(s.SampleOrder(), options...) }

// Place places the given order and raises order:create.
func (s *Shop) Place(order Order, options ...Option) Order {
	s.act(options, func() []occurrence { return []occurrence{s.place(&order)} })
	return order
}

// SellAtCashDesk places a completed sale, which has no buyer and is never marked as paid.
func (s *Shop) SellAtCashDesk(options ...Option) Order {
	return s.Place(Order{Items: s.SampleOrder().Items, CashDesk: true, Status: StatusDone, PaymentMethod: "Hotově"}, options...)
}

// ImportOrders imports sample orders, created now, and returns their codes.
func (s *Shop) ImportOrders(count int, options ...Option) []string {
	return s.ImportSamples(count, func(*Order) {}, options...)
}

// ImportSamples imports sample orders as prepare leaves them, such as old and paid, and returns their codes.
func (s *Shop) ImportSamples(count int, prepare func(*Order), options ...Option) []string {
	orders := make([]Order, count)
	for i := range orders {
		orders[i] = s.SampleOrder()
		prepare(&orders[i])
	}
	codes := make([]string, count)
	s.act(options, func() []occurrence {
		singles := make([]occurrence, count)
		for i := range orders {
			singles[i] = s.place(&orders[i])
			codes[i] = orders[i].Code
		}
		return inBulk("order:massCreate", singles, options)
	})
	return codes
}

func (s *Shop) place(order *Order) occurrence {
	s.ordersPlaced++
	order.Code = cmp.Or(order.Code, s.nextCode(s.ordersPlaced))
	s.mustBeFree(order.Code)
	order.Currency = cmp.Or(order.Currency, "CZK")
	order.Status = cmp.Or(order.Status, StatusNew)
	if order.CreatedAt.IsZero() {
		order.CreatedAt = s.now()
	}
	order.CreatedAt = order.CreatedAt.Truncate(time.Second)
	order.GUID = cmp.Or(order.GUID, newGUID())
	order.Marked = order.Marked || order.Paid
	stored := *order
	stored.Items = slices.Clone(order.Items)
	s.orders[order.Code] = &stored
	s.orderList = append(s.orderList, &stored)
	s.noteChange(order.Code, "edit")
	return s.orderEvent("order:create", &stored)
}

func (s *Shop) mustBeFree(code string) {
	if s.orders[code] != nil {
		panic(fmt.Sprintf("shoptetsim: shop %d already has order %q", s.ID(), code))
	}
}

// Order returns an order as it is now.
func (s *Shop) Order(code string) Order {
	defer s.read()()
	order := *s.order(code)
	order.previous = nil
	return order
}

// Pay marks an order as paid.
func (s *Shop) Pay(code string, options ...Option) { s.Edit(code, markPaid, options...) }

// Unpay takes the mark away, so that paid is null again. An Edit that clears Paid makes it false.
func (s *Shop) Unpay(code string, options ...Option) {
	s.Edit(code, func(order *Order) { order.Paid, order.Marked = false, false }, options...)
}

// Renumber gives an order another code, under which it raises order:update.
func (s *Shop) Renumber(code, newCode string, options ...Option) {
	s.Edit(code, func(order *Order) { order.Code = newCode }, options...)
}

// Cancel gives an order the cancelled status.
func (s *Shop) Cancel(code string, options ...Option) { s.SetStatus(code, StatusCancelled, options...) }

// SetStatus gives an order another status.
func (s *Shop) SetStatus(code string, status Status, options ...Option) {
	s.Edit(code, func(order *Order) { order.Status = status }, options...)
}

// Touch saves an order without changing anything that Notify follows.
func (s *Shop) Touch(code string, options ...Option) { s.Edit(code, func(*Order) {}, options...) }

// Edit changes an order. It raises order:update, and order:paid or order:cancel if that is what changed.
func (s *Shop) Edit(code string, change func(*Order), options ...Option) {
	s.act(options, func() []occurrence {
		updated, paid, cancelled := s.edit([]string{code}, change)
		return slices.Concat(updated, paid, cancelled)
	})
}

// PayAll marks orders as paid in one action.
func (s *Shop) PayAll(codes []string, options ...Option) { s.EditAll(codes, markPaid, options...) }

// EditAll changes orders in one action, which raises order:massUpdate, and order:massPaid for those that it paid.
func (s *Shop) EditAll(codes []string, change func(*Order), options ...Option) {
	s.act(options, func() []occurrence {
		updated, paid, cancelled := s.edit(codes, change)
		return slices.Concat(inBulk("order:massUpdate", updated, options), inBulk("order:massPaid", paid, options), cancelled)
	})
}

// DeleteOrder removes an order and raises order:delete. Place can then give its code to another.
func (s *Shop) DeleteOrder(code string, options ...Option) {
	s.act(options, func() []occurrence {
		deleted := s.order(code)
		delete(s.orders, code)
		s.orderList = slices.DeleteFunc(s.orderList, func(order *Order) bool { return order == deleted })
		s.noteChange(code, "delete")
		return []occurrence{{event: "order:delete", instance: code}}
	})
}

func markPaid(order *Order) { order.Paid = true }

func (s *Shop) edit(codes []string, change func(*Order)) (updated, paid, cancelled []occurrence) {
	for _, code := range codes {
		order := s.order(code)
		before := *order
		before.Items, before.previous = slices.Clone(order.Items), nil
		change(order)
		order.ChangedAt, order.Marked, order.previous = s.now(), order.Marked || order.Paid, &before
		if order.Code != code {
			s.mustBeFree(order.Code)
			delete(s.orders, code)
			s.orders[order.Code] = order
		}
		s.noteChange(order.Code, "edit")
		updated = append(updated, s.orderEvent("order:update", order))
		if order.Paid && !before.Paid {
			paid = append(paid, s.orderEvent("order:paid", order))
		}
		if order.Status.ID == StatusCancelled.ID && before.Status.ID != StatusCancelled.ID {
			cancelled = append(cancelled, s.orderEvent("order:cancel", order))
		}
	}
	return updated, paid, cancelled
}

func (s *Shop) order(code string) *Order { return mustHave(s.orders, "order", code) }

func mustHave[T any](entities map[string]*T, kind, id string) *T {
	if entities[id] == nil {
		panic(fmt.Sprintf("shoptetsim: the shop has no %s %q", kind, id))
	}
	return entities[id]
}

func (s *Shop) orderEvent(event string, order *Order) occurrence {
	return occurrence{event: event, instance: order.Code, detail: func() object { return object{"order": s.renderOrder(order, func(string) bool { return true })} }}
}
