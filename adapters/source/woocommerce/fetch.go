package woocommerce

import (
	"context"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// maxRefundPages bounds the search for one refund.
const maxRefundPages = 5

var errInBin = remote.Fail(domain.FaultEntityNotFound, "woocommerce.in_bin")

// Fetch implements sources.RemoteSource. What is in the bin counts as gone.
func (a *Source) Fetch(ctx context.Context, connection sources.Connection, signal domain.Signal) (detail domain.Detail, err error) {
	s, err := a.open(connection)
	if err != nil {
		return detail, err
	}
	switch id := signal.Entity.ID; signal.Entity.Kind {
	case domain.KindOrder:
		detail, err = s.fetchOrder(ctx, id)
	case domain.KindRefund:
		detail, err = s.fetchRefund(ctx, signal)
	case domain.KindCustomer:
		var sent customer
		sent, err = object[customer](ctx, s, get(route(customersRoute, id), nil))
		detail = s.shop().describeCustomer(sent)
	case domain.KindProduct, domain.KindStock:
		detail, err = s.fetchProduct(ctx, signal.Entity)
	case domain.KindReview:
		detail, err = s.fetchReview(ctx, id)
	default:
		err = remote.Fail(domain.FaultSourceRefused, "woocommerce.not_fetched", string(signal.Entity.Kind))
	}
	if err != nil {
		return domain.Detail{}, err
	}
	inbound.Shorten(s.longest, domain.Signal{Detail: &detail})
	return detail, nil
}

// LookUp reads the whole order, since WooCommerce's lists show no less, and keeps nothing personal of it.
func (a *Source) LookUp(ctx context.Context, connection sources.Connection, signal domain.Signal) (domain.Order, bool, error) {
	s, err := a.open(connection)
	if err != nil {
		return domain.Order{}, false, err
	}
	detail, err := s.fetchOrder(ctx, signal.OrderID())
	switch {
	case remote.Declined(err) || remote.FaultOf(err) == domain.FaultEntityNotFound:
		return domain.Order{}, false, nil
	case err != nil:
		return domain.Order{}, false, err
	}
	return stateOf(*detail.Order), true, nil
}

func (s *session) fetchOrder(ctx context.Context, id string) (domain.Detail, error) {
	call := get(route(ordersRoute, id), nil)
	sent, err := object[order](ctx, s, call)
	switch {
	case err != nil:
		return domain.Detail{}, err
	case sent.ID.ID() != id || sent.Total.Text == "" && !sent.draft():
		return domain.Detail{}, remote.Unreadable(call.name())
	case sent.Status == binned:
		return domain.Detail{}, errInBin
	}
	detail, err := s.shop().describeOrder(sent)
	if err != nil {
		return detail, &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: domain.ReasonOf(err)}
	}
	return detail, nil
}

// fetchRefund takes the date and the amount from the order's refunds, and all else from the order.
func (s *session) fetchRefund(ctx context.Context, signal domain.Signal) (domain.Detail, error) {
	if signal.Order == "" {
		return domain.Detail{}, remote.Fail(domain.FaultSourceRefused, "woocommerce.refund_without_order")
	}
	rows, _, err := s.readAll(ctx, get(route(ordersRoute, signal.Order)+"/refunds", nil), maxRefundPages)
	if err != nil {
		return domain.Detail{}, err
	}
	for _, row := range rows {
		if row.id != signal.Entity.ID {
			continue
		}
		sent, _ := inbound.Decode[refund](row.raw) // a row with an id is an object
		order, err := s.fetchOrder(ctx, signal.Order)
		if err != nil {
			return domain.Detail{}, err
		}
		return *sent.describe(order), nil
	}
	return domain.Detail{}, &domain.SourceError{Fault: domain.FaultEntityNotFound}
}

// fetchProduct also serves a variation, which the same route gives by its id.
func (s *session) fetchProduct(ctx context.Context, entity domain.Entity) (domain.Detail, error) {
	sent, err := object[product](ctx, s, get(route(productsRoute, entity.ID), nil))
	settings := s.shop().settings()
	switch {
	case err != nil:
		return domain.Detail{}, err
	case sent.Status == binned:
		return domain.Detail{}, errInBin
	case entity.Kind == domain.KindProduct:
		return domain.Detail{Product: sent.describe(settings)}, nil
	case sent.stock(settings) == nil:
		return domain.Detail{}, &domain.SourceError{Fault: domain.FaultEntityNotFound}
	}
	return domain.Detail{Stock: sent.stock(settings)}, nil
}

func (s *session) fetchReview(ctx context.Context, id string) (domain.Detail, error) {
	sent, err := object[review](ctx, s, get(route(reviewsRoute, id), nil))
	switch {
	case err != nil:
		return domain.Detail{}, err
	case sent.discarded():
		return domain.Detail{}, errInBin
	}
	err = s.nameProduct(ctx, &sent)
	return sent.describe(), err
}
