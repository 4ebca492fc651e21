package shoptet

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
)

var _ sources.OrderCounter = (*Adapter)(nil)

// CountOrders takes one call. Later orders are not counted, so a first order stays the first however late it is read.
func (a *Adapter) CountOrders(ctx context.Context, connection sources.Connection, order domain.Order) (int, error) {
	s, err := a.open(connection)
	if err != nil {
		return 0, err
	}
	query := url.Values{"email": {order.Customer.Email}}
	if !order.CreatedAt.IsZero() {
		// Whether the bound is inclusive is not documented.
		query.Set("creationTimeTo", formatTime(order.CreatedAt.Add(time.Second)))
	}
	page, err := s.readPage(ctx, call{endpoint: listOrders, query: query}, "orders", 1, ordersPage)
	if err != nil {
		return 0, err
	}
	count, listed := max(page.TotalCount, len(page.rows)), false
	for _, row := range page.rows {
		head, _ := inbound.Decode[struct { // a row that cannot be read still counts
			Code    inbound.Text `json:"code"`
			Created timestamp    `json:"creationTime"`
		}](row)
		switch code := string(head.Code); {
		case code == order.ID:
			listed = true
		case order.CreatedAt.IsZero():
		case cmp.Or(head.Created.time().Compare(order.CreatedAt), cmp.Compare(len(code), len(order.ID)), cmp.Compare(code, order.ID)) > 0:
			count--
		}
	}
	// The list may lag behind the detail.
	if !listed && page.PageCount <= 1 {
		count++
	}
	return count, nil
}
