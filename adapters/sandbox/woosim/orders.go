package woosim

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Order is an order of coffee for 1210.50 CZK. What is left out of a new one is made up.
type Order struct {
	Record
	Status, Email string
	// Customer is zero for a guest.
	Customer int
	Paid     time.Time
	Refunds  []Refund
	// Members replace those of its JSON.
	Members map[string]any
}

// Refund returns 100 CZK.
type Refund struct{ Record }

// AddOrder returns the new order's number.
func (s *Server) AddOrder(order Order) string {
	defer s.lock()()
	s.stamp(&order.Record)
	order.Status, order.Email = cmp.Or(order.Status, "on-hold"), cmp.Or(order.Email, fmt.Sprintf("buyer%d@example.com", order.ID))
	for i := range order.Refunds {
		s.stamp(&order.Refunds[i].Record)
	}
	s.orders = append(s.orders, &order)
	if order.Status != "checkout-draft" {
		s.fire("order.created", order.ID)
	}
	return strconv.Itoa(order.ID)
}

// EditOrder saves an order, unless it is missing, is in the bin, or edit reports false.
func (s *Server) EditOrder(number string, edit func(*Order) bool) bool {
	defer s.lock()()
	id, _ := strconv.Atoi(number) // no order has the id 0
	order, found := find(s.orders, id)
	if !found || order.Status == "trash" || !edit(order) {
		return false
	}
	order.Modified = s.now()
	if order.Status == "trash" {
		s.fire("order.deleted", id)
	} else {
		s.fire("order.updated", id)
	}
	return true
}

// Sell implements vendors.Simulator.
func (s *Server) Sell() string { return s.AddOrder(Order{}) }

// Pay implements vendors.Simulator.
func (s *Server) Pay(number string) bool {
	return s.EditOrder(number, func(order *Order) bool {
		if !order.Paid.IsZero() || order.Status == "cancelled" {
			return false
		}
		order.Status, order.Paid = "processing", s.now()
		return true
	})
}

// SetStatus reports false if the order has it already. The status "trash" moves it to the bin.
func (s *Server) SetStatus(number, status string) bool {
	return s.EditOrder(number, func(order *Order) (changed bool) {
		changed, order.Status = order.Status != status, status
		return changed
	})
}

// Cancel implements vendors.Simulator.
func (s *Server) Cancel(number string) bool { return s.SetStatus(number, "cancelled") }

// Refund implements vendors.Simulator.
func (s *Server) Refund(number string) bool {
	return s.EditOrder(number, func(order *Order) bool {
		if order.Paid.IsZero() || len(order.Refunds) == 12 {
			return false
		}
		var refund Refund
		s.stamp(&refund.Record)
		order.Refunds = append(order.Refunds, refund)
		return true
	})
}

func (s *Server) renderOrder(order *Order) object {
	refunds := []object{}
	for _, refund := range slices.Backward(order.Refunds) {
		refunds = append(refunds, object{"id": refund.ID, "reason": "Poškozený obal", "total": "-100.00"})
	}
	address := object{"first_name": "Jana", "last_name": "Nováková", "address_1": "Dlouhá 12", "city": "Brno", "postcode": "602 00", "country": "CZ"}
	billing := object{"email": order.Email, "phone": "+420601000000"}
	for name, value := range address {
		billing[name] = value
	}
	body := s.withDate(s.withRecord(object{
		"parent_id": 0, "number": strconv.Itoa(order.ID), "order_key": fmt.Sprintf("wc_order_%s%d", s.origin[len("http://127.0.0.1:"):], order.ID),
		"status": order.Status, "currency": "CZK", "total": "1210.50", "total_tax": "120.16", "shipping_total": "89.00", "shipping_tax": "0.00",
		"customer_id": order.Customer, "billing": billing, "shipping": address, "customer_note": "", "created_via": "checkout",
		"payment_method": "bacs", "payment_method_title": "Bankovní převod", "meta_data": []object{}, "coupon_lines": []object{},
		"line_items": []object{{
			"id": 315, "name": "Káva Etiopie &ndash; 500 g", "product_id": 93, "variation_id": 0, "quantity": 2,
			"total": "1001.34", "total_tax": "120.16", "sku": "ETI-500", "price": 500.67,
		}},
		"shipping_lines": []object{{"id": 317, "method_title": "Zásilkovna", "total": "89.00"}}, "refunds": refunds,
	}, order.Record), "date_paid", order.Paid)
	for name, value := range order.Members {
		body[name] = value
	}
	return body
}

func (s *Server) listOrders(call request) answer {
	statuses := strings.Split(cmp.Or(call.query.Get("status"), "any"), ",")
	return list(s, call, s.orders, func(order *Order) bool {
		listed := slices.Contains(statuses, order.Status)
		if slices.Contains(statuses, "any") {
			listed = order.Status != "trash" && order.Status != "checkout-draft"
		}
		customer := call.query.Get("customer")
		return listed && (customer == "" || customer == strconv.Itoa(order.Customer)) &&
			strings.Contains(strings.ToLower(order.Email), strings.ToLower(call.query.Get("search")))
	}, s.renderOrder, "date", "id", "modified")
}

func (s *Server) getOrder(call request) answer {
	if order, found := find(s.orders, call.id); found {
		return answer{body: s.renderOrder(order)}
	}
	return refusal(http.StatusNotFound, "woocommerce_rest_shop_order_invalid_id")
}

func (s *Server) renderRefund(refund Refund) object {
	return s.withDate(object{"id": refund.ID, "amount": "100.00", "reason": "Poškozený obal"}, "date_created", refund.Created)
}

func (s *Server) listOrderRefunds(call request) answer {
	if order, found := find(s.orders, call.id); found {
		return list(s, call, order.Refunds, every, s.renderRefund, "date", "id")
	}
	return refusal(http.StatusNotFound, "woocommerce_rest_invalid_order_id")
}
