package shopify

import (
	"cmp"
	"context"
	"slices"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

var errNotFound = &domain.SourceError{Fault: domain.FaultEntityNotFound}

// Fetch implements sources.RemoteSource.
func (a *Adapter) Fetch(ctx context.Context, connection sources.Connection, signal domain.Signal) (domain.Detail, error) {
	s, err := a.open(connection)
	if err != nil {
		return domain.Detail{}, err
	}
	fetch, known := map[domain.Kind]func(context.Context, domain.Signal) (*domain.Detail, error){
		domain.KindOrder: s.fetchOrder, domain.KindRefund: s.fetchRefund, domain.KindShipment: s.fetchShipment,
		domain.KindCustomer: s.fetchCustomer, domain.KindProduct: s.fetchProduct, domain.KindStock: s.fetchStock,
	}[signal.Entity.Kind]
	if !known {
		return domain.Detail{}, nil // Shopify's own events have no detail
	}
	detail, err := fetch(ctx, signal)
	switch {
	case notUnderstood(err) && signal.Detail != nil:
		return *signal.Detail, nil // what its webhook said is all that a source without an API has too
	case err != nil:
		return domain.Detail{}, err
	case detail == nil:
		return domain.Detail{}, remote.Unreadable(string(signal.Entity.Kind))
	}
	return *detail, nil
}

// askOne reads one resource. What is denied of it is left out.
func askOne[Node interface{ id() string }](ctx context.Context, s *session, op operation, resource, id string) (Node, error) {
	got, err := ask[Node](ctx, s, op, object{"id": globalID(resource, id)})
	switch {
	case err != nil:
	case got.null:
		err = errNotFound
	case got.value.id() != id:
		err = remote.Unreadable(op.field)
	default:
		err = s.noteDenial(ctx, got.denied)
	}
	return got.value, err
}

func (s *session) fetchRefund(ctx context.Context, signal domain.Signal) (*domain.Detail, error) {
	node, err := s.readRefund(ctx, signal)
	if err != nil {
		return nil, err
	}
	detail := s.detailIn("refunds/create", node.body())
	if detail == nil {
		return nil, errNotFound // the gateway has turned it down since
	}
	detail.Refund.OrderNumber = string(node.Order.Name)
	return detail, nil
}

// readRefund goes by way of the order if it is known, since that query has a plain form.
func (s *session) readRefund(ctx context.Context, signal domain.Signal) (refundNode, error) {
	if signal.Order == "" {
		return askOne[refundNode](ctx, s, refundQuery, "Refund", signal.Entity.ID)
	}
	order, _, err := s.readOrder(ctx, orderRefundsQuery, signal)
	if err != nil {
		return refundNode{}, err
	}
	i := slices.IndexFunc(order.Refunds, func(node refundNode) bool { return node.id() == signal.Entity.ID })
	if i < 0 {
		return refundNode{}, errNotFound
	}
	node := order.Refunds[i]
	node.Order = order
	return node, nil
}

func (s *session) fetchCustomer(ctx context.Context, signal domain.Signal) (*domain.Detail, error) {
	node, err := askOne[customerNode](ctx, s, customerQuery, "Customer", signal.Entity.ID)
	if err != nil {
		return nil, err
	}
	return s.detailIn("customers/create", node.body()), nil
}

// LookUp implements sources.RemoteSource.
func (a *Adapter) LookUp(ctx context.Context, connection sources.Connection, signal domain.Signal) (domain.Order, bool, error) {
	s, err := a.open(connection)
	if err != nil {
		return domain.Order{}, false, err
	}
	node, _, err := s.readOrder(ctx, orderStateQuery, signal)
	switch {
	case remote.FaultOf(err) == domain.FaultEntityNotFound || remote.Declined(err):
		return domain.Order{}, false, nil
	case err != nil:
		return domain.Order{}, false, err
	}
	return s.stateOf(node), true, nil
}

// stateOf gives what an order's events are found from, and nothing personal.
func (s *session) stateOf(node orderNode) domain.Order {
	detail := s.detailIn("orders/updated", node.body())
	if detail == nil {
		return domain.Order{ID: node.id()}
	}
	whole := detail.Order
	return domain.Order{
		ID: whole.ID, Number: whole.Number, Status: whole.Status, Paid: whole.Paid, Cancelled: whole.Cancelled,
		CreatedAt: whole.CreatedAt, ChangedAt: whole.ChangedAt,
	}
}

type countNode struct {
	headNode
	Customer struct {
		NumberOfOrders inbound.Text
		Orders         page[headNode]
	}
}

// CountOrders takes one call. It goes by Shopify's customer, and takes off their later orders,
// so that a first order stays the first however late it is read. An order without a customer has no count.
func (a *Adapter) CountOrders(ctx context.Context, connection sources.Connection, order domain.Order) (int, error) {
	s, err := a.open(connection)
	if err != nil {
		return 0, err
	}
	got, err := ask[countNode](ctx, s, countQuery, object{"id": globalID("Order", order.ID)})
	if got.null || notUnderstood(err) {
		got.value, _, err = searchOrder[countNode](ctx, s, order.ID, order.CreatedAt)
	}
	if err != nil {
		return 0, err
	}
	buyer := got.value.Customer
	if buyer.NumberOfOrders == "" {
		if len(got.denied) == 0 || remote.Recent(s.Memory.CountDenied, s.Now(), domain.Day) {
			return 0, nil
		}
		return 0, s.Remember(ctx, func(stored *memory) { stored.CountDenied, stored.Denied = s.Now(), true })
	}
	earlier, later := 0, 0
	for _, other := range buyer.Orders.Nodes {
		created, _ := other.times()
		switch position := cmp.Or(created.Compare(order.CreatedAt), cmp.Compare(len(other.id()), len(order.ID)), cmp.Compare(other.id(), order.ID)); {
		case other.id() == order.ID || order.CreatedAt.IsZero():
		case position < 0:
			earlier++
		default:
			later++
		}
	}
	// Shopify's number may not include an order that is seconds old.
	return max(int(count(buyer.NumberOfOrders))-later, earlier+1), nil
}
