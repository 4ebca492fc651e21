package shoptet

import (
	"context"
	"net/url"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// LookUp reads the order's row in the list of orders.
func (a *Adapter) LookUp(ctx context.Context, connection sources.Connection, signal domain.Signal) (order domain.Order, listed bool, err error) {
	s, err := a.open(connection)
	if err == nil {
		err = s.checkInstance(ctx, signal)
	}
	if err != nil {
		return order, false, err
	}
	page, err := s.listByCode(ctx, signal.OrderID())
	if remote.Declined(err) {
		return order, false, nil
	}
	for _, row := range page.rows {
		head, _ := inbound.Decode[wireOrderHead](row) // an odd price or status does not hide which order it is
		if order, _ := head.state(); order.ID == signal.OrderID() && order.UID != "" {
			return order, true, nil
		}
	}
	return order, false, err
}

func (s *session) listByCode(ctx context.Context, code string) (page, error) {
	return s.readPage(ctx, call{endpoint: listOrders, query: url.Values{"orderCodes": {code}}}, "orders", 1, ordersPage)
}
