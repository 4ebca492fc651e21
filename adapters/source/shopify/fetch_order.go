package shopify

import (
	"context"
	"maps"
	"sync"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

// fetchOrder takes one query, another for each further page of lines, and one more if the order has refunds.
func (s *session) fetchOrder(ctx context.Context, signal domain.Signal) (*domain.Detail, error) {
	key := unfinishedKey{s.Connection.ShopID(), s.source.ID, signal.Entity.ID}
	order, resumed := s.unfinished.take(key, s.Now())
	if !resumed {
		node, searched, err := s.readOrder(ctx, orderQuery, signal)
		if err != nil {
			return nil, err
		}
		if searched {
			return s.detailIn("orders/updated", node.body()), nil
		}
		order = unfinishedOrder{orderNode: node, begun: s.Now()}
	}
	if err := s.readRest(ctx, &order.orderNode); err != nil {
		if fault := remote.FaultOf(err); fault == domain.FaultSourceBusy || fault == domain.FaultSourceDown {
			s.unfinished.keep(key, order, s.Now())
		}
		return nil, err
	}
	return s.detailIn("orders/updated", order.body()), nil
}

func (s *session) readRest(ctx context.Context, order *orderNode) error {
	variables := object{"id": globalID("Order", order.id())}
	for lines := &order.LineItems; lines.next() != "" && len(lines.Nodes) < inbound.MaxItems; {
		got, err := ask[orderNode](ctx, s, linesQuery, object{"id": variables["id"], "after": lines.next()})
		switch more := got.value.LineItems; {
		case err != nil:
			return err
		case got.null:
			return errNotFound
		case !more.soundAfter(lines.next()):
			return remote.Unreadable(linesQuery.field)
		default:
			lines.Nodes, lines.PageInfo = append(lines.Nodes, more.Nodes...), more.PageInfo
		}
	}
	if len(order.Refunds) == 0 {
		return nil
	}
	// Without the refunds' lines, an edit cannot be told from a refund, and the order stays as it was placed.
	got, err := ask[orderNode](ctx, s, editsQuery, variables)
	if len(got.value.Refunds) > 0 {
		order.Refunds = got.value.Refunds
	}
	return unlessDeclined(err)
}

// unfinishedLife is how old the beginning of an order may be when its rest is read.
const unfinishedLife = 5 * time.Minute

// unfinishedOrders keeps what has been read of the orders whose fetch was put off. A long order costs more
// points than an app can have at once, so beginning again after each wait would never reach its end.
type unfinishedOrders struct {
	mu     sync.Mutex
	orders map[unfinishedKey]unfinishedOrder
}

type unfinishedKey struct{ shop, source, order string }

type unfinishedOrder struct {
	orderNode
	begun time.Time
}

func (u *unfinishedOrders) keep(key unfinishedKey, order unfinishedOrder, now time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.expire(now)
	if u.orders == nil {
		u.orders = map[unfinishedKey]unfinishedOrder{}
	}
	u.orders[key] = order
}

func (u *unfinishedOrders) take(key unfinishedKey, now time.Time) (unfinishedOrder, bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.expire(now)
	order, found := u.orders[key]
	delete(u.orders, key)
	return order, found
}

func (u *unfinishedOrders) expire(now time.Time) {
	maps.DeleteFunc(u.orders, func(_ unfinishedKey, order unfinishedOrder) bool {
		return !remote.Recent(order.begun, now, unfinishedLife)
	})
}
