package shopify

import (
	"context"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

const (
	// ordersReach is how old an order may be for an app without readAllOrders.
	ordersReach = 60 * domain.Day
	// maxSearchPages matter only if the filter by id is ignored, as Shopify does with one that it does not know.
	maxSearchPages = 20
)

// readOrder reads the order that a signal is about or belongs to. Calling one deleted drops its messages, so the
// list is asked before that. searched says that the node is from there, and has only what orderSearch asks for.
func (s *session) readOrder(ctx context.Context, op operation, signal domain.Signal) (node orderNode, searched bool, err error) {
	node, err = askOne[orderNode](ctx, s, op, "Order", signal.OrderID())
	if fault := remote.FaultOf(err); fault != domain.FaultEntityNotFound && !notUnderstood(err) {
		return node, false, err
	}
	changedSince := signal.Began
	if signal.Listed || signal.Entity.Kind == domain.KindRefund {
		changedSince = signal.At
	}
	node, searched, searchErr := searchOrder[orderNode](ctx, s, signal.OrderID(), changedSince)
	if searched || searchErr != nil {
		return node, searched, searchErr
	}
	if remote.FaultOf(err) == domain.FaultEntityNotFound && !signal.Began.IsZero() && s.Now().Sub(signal.Began) > ordersReach {
		return node, false, s.explainOldOrder(ctx)
	}
	return node, false, err
}

// explainOldOrder says why an old order was not found. Shopify hides one that is out of reach just as a deleted one.
func (s *session) explainOldOrder(ctx context.Context) error {
	granted, err := s.grantedScopes(ctx)
	switch {
	case err != nil:
		return err
	case granted.has(readAllOrders):
		return errNotFound
	}
	return lacks{readAllOrders}.err()
}

// searchOrder looks for an order in the list. changedSince is zero, or no later than its last change.
func searchOrder[Node interface{ id() string }](ctx context.Context, s *session, id string, changedSince time.Time) (none Node, found bool, err error) {
	filter, cursor := "id:"+id, ""
	if !changedSince.IsZero() {
		filter += " " + changedFilter(changedSince)
	}
	for range maxSearchPages {
		listed, err := askPage[Node](ctx, s, orderSearch, object{"query": filter}, cursor)
		for _, node := range listed.Nodes {
			if node.id() == id {
				return node, true, nil
			}
		}
		if cursor = listed.next(); cursor == "" || err != nil {
			return none, false, unlessDeclined(err)
		}
	}
	return none, false, nil
}
