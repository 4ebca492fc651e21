package shopifysim

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Amounts are in hundredths of a crown. A buyer pays in euros, at 25 crowns each.
const (
	linePrice     = 56075
	lineDiscount  = 1000
	lineTax       = 12000
	shippingPrice = 8900
	refundedPart  = 10000
	crownsPerEuro = 25
)

type order struct {
	record
	number    string
	buyer     *customer
	lines     []*line
	cancelled time.Time
	// financial and fulfilment are spelt as in a webhook.
	financial, fulfilment string
	onHold, deleted       bool
	refunds               []*refund
	shipments             []*shipment
}

// line is two packs of coffee. Its price includes the tax.
type line struct {
	id      int64
	sku     string
	removed bool
}

const lineTotal = 2*linePrice - lineDiscount

// refund returns money, or only takes a line off.
type refund struct {
	record
	order  *order
	amount int64
	line   *line
}

type shipment struct {
	record
	order *order
	name  string
	// progress is the carrier's status, as in a webhook.
	progress string
}

func (o *order) total() int64 { return int64(len(o.lines))*lineTotal + shippingPrice }

// current is the total and the tax after edits and refunds.
func (o *order) current() (total, tax int64) {
	total, tax = o.total(), int64(len(o.lines))*lineTax
	for _, refund := range o.refunds {
		total -= refund.amount
		if refund.line != nil {
			total, tax = total-lineTotal, tax-lineTax
		}
	}
	return total, tax
}

// Sale describes an order. Its zero value has one line, and a new buyer.
type Sale struct {
	Email string
	Lines int
}

// Sell implements vendors.Simulator.
func (s *Server) Sell() string { return s.Place(Sale{}) }

// Place makes an unpaid order, and returns its number.
func (s *Server) Place(sale Sale) string {
	defer s.lock()()
	o := &order{record: s.newRecord(), number: fmt.Sprintf("#%d", 1001+len(s.orders)), financial: "pending"}
	o.buyer = s.customerWith(cmp.Or(sale.Email, fmt.Sprintf("jana%d@example.com", len(s.orders))))
	for i := range max(sale.Lines, 1) {
		o.lines = append(o.lines, &line{id: s.newID(), sku: fmt.Sprintf("ETI-%d", i+1)})
	}
	s.orders = append(s.orders, o)
	s.publishOrder(o, "orders/create")
	return o.number
}

// publishOrder sends the topics, and orders/updated, which comes with every change.
func (s *Server) publishOrder(o *order, topics ...string) {
	for _, topic := range append(topics, "orders/updated") {
		s.publish(topic, func(contacts bool) object { return o.webhook(contacts) })
	}
}

// change edits an order, unless there is none or edit reports false.
func (s *Server) change(number string, edit func(*order) bool, topics ...string) bool {
	defer s.lock()()
	i := slices.IndexFunc(s.orders, func(o *order) bool { return o.number == number && !o.deleted })
	if i < 0 || !edit(s.orders[i]) {
		return false
	}
	if o := s.orders[i]; !o.deleted {
		o.updated = s.now()
		s.publishOrder(o, topics...)
	}
	return true
}

// Pay implements vendors.Simulator.
func (s *Server) Pay(number string) bool {
	return s.change(number, func(o *order) bool {
		if o.financial != "pending" {
			return false
		}
		o.financial = "paid"
		return true
	}, "orders/paid")
}

// Cancel implements vendors.Simulator.
func (s *Server) Cancel(number string) bool {
	return s.change(number, func(o *order) bool {
		if !o.cancelled.IsZero() {
			return false
		}
		o.cancelled = s.now()
		if o.financial == "pending" {
			o.financial = "voided"
		}
		return true
	}, "orders/cancelled")
}

// Refund implements vendors.Simulator.
func (s *Server) Refund(number string) bool {
	return s.change(number, func(o *order) bool {
		if left, _ := o.current(); o.financial != "paid" && o.financial != "partially_refunded" || left <= refundedPart {
			return false
		}
		o.financial = "partially_refunded"
		s.addRefund(&refund{order: o, amount: refundedPart})
		return true
	})
}

// RemoveLine edits an order's first line away, which Shopify records as a refund without money.
func (s *Server) RemoveLine(number string) bool {
	return s.change(number, func(o *order) bool {
		if o.lines[0].removed {
			return false
		}
		o.lines[0].removed = true
		s.addRefund(&refund{order: o, line: o.lines[0]})
		return true
	})
}

func (s *Server) addRefund(r *refund) {
	r.record = s.newRecord()
	r.order.refunds = append(r.order.refunds, r)
	s.publish("refunds/create", func(bool) object { return r.webhook() })
}

// Delete deletes an order.
func (s *Server) Delete(number string) bool {
	return s.change(number, func(o *order) bool {
		o.deleted = true
		s.publish("orders/delete", func(bool) object { return object{"id": o.id} })
		return true
	})
}

// Hold puts what is not yet shipped on hold. The API then shows only that, though a webhook may still say "partial".
func (s *Server) Hold(number string) bool {
	return s.change(number, func(o *order) bool {
		o.onHold = true
		return true
	})
}

// Ship sends a parcel with one line of an order.
func (s *Server) Ship(number string) bool {
	return s.change(number, func(o *order) bool {
		parcel := &shipment{record: s.newRecord(), order: o, name: fmt.Sprintf("%s.%d", o.number, len(o.shipments)+1)}
		if o.shipments, o.fulfilment = append(o.shipments, parcel), "partial"; len(o.shipments) >= len(o.lines) {
			o.fulfilment = "fulfilled"
		}
		s.publish("fulfillments/create", parcel.webhook)
		return true
	})
}

// Track gives an order's last parcel a carrier's status, such as "in_transit" or "failure".
func (s *Server) Track(number, status string) bool {
	return s.change(number, func(o *order) bool {
		if len(o.shipments) == 0 {
			return false
		}
		parcel := o.shipments[len(o.shipments)-1]
		parcel.progress, parcel.updated = status, s.now()
		s.publish("fulfillments/update", parcel.webhook)
		return true
	})
}

// readableOrders leaves out those of over 60 days, which take a scope of their own.
func (r *request) readableOrders() []*order {
	all := slices.Contains(r.granted, "read_all_orders")
	return slices.DeleteFunc(slices.Clone(r.orders), func(o *order) bool { return o.deleted || !all && r.now().Sub(o.created) > 60*24*time.Hour })
}
