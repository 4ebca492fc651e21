package woocommerce

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
)

// maxCountPages bounds the search for a guest's orders.
const maxCountPages = 3

// orderer is who placed a listed order.
type orderer struct {
	CustomerID inbound.Text `json:"customer_id"`
	Billing    contact      `json:"billing"`
}

// CountOrders counts a customer's orders by their account, and a guest's by their address. Later
// orders are not counted, so a first order stays the first however late it is read. Zero means unknown.
func (a *Source) CountOrders(ctx context.Context, connection sources.Connection, order domain.Order) (int, error) {
	s, err := a.open(connection)
	if err != nil {
		return 0, err
	}
	placed, err := object[orderer](ctx, s, get(route(ordersRoute, order.ID), nil))
	if err != nil {
		return 0, err
	}
	// The customer 0 is all guests together.
	if id := placed.CustomerID.ID(); id != "" && id != "0" {
		return s.countByAccount(ctx, id, order)
	}
	return s.countByAddress(ctx, order)
}

func (s *session) countByAccount(ctx context.Context, id string, order domain.Order) (int, error) {
	newest, err := s.readPage(ctx, get(ordersRoute, url.Values{"customer": {id}}), 1, fullPage)
	if err != nil {
		return 0, err
	}
	count := 1 + max(newest.total-len(newest.rows), 0)
	for _, row := range newest.rows {
		if row.precedes(order) {
			count++
		}
	}
	return count, nil
}

// countByAddress uses the search, which also finds longer addresses and other fields.
func (s *session) countByAddress(ctx context.Context, order domain.Order) (int, error) {
	rows, whole, err := s.readAll(ctx, get(ordersRoute, url.Values{"search": {order.Customer.Email}}), maxCountPages)
	count, found := 1, false
	for _, row := range rows {
		placed, _ := inbound.Decode[orderer](row.raw) // a row with an id is an object
		found = found || row.id == order.ID
		if row.precedes(order) && strings.EqualFold(placed.Billing.Email, order.Customer.Email) {
			count++
		}
	}
	// A search that does not find this very order proves nothing about others.
	if err != nil || !whole || !found {
		return 0, err
	}
	return count, nil
}

func (r row) precedes(order domain.Order) bool {
	return r.id != order.ID && cmp.Or(r.created.Compare(order.CreatedAt), compareIDs(inbound.Text(r.id), inbound.Text(order.ID))) < 0
}
