package shoptet

import (
	"cmp"
	"context"

	"notify/adapters/source/remote"
	"notify/app/sources"
)

// CatchUp reads a page of the failed notifications and, once they are through, of the order lists.
func (a *Adapter) CatchUp(ctx context.Context, connection sources.Connection, backlog sources.Backlog) (more bool, err error) {
	since := connection.Source().State.Since
	if len(since) == 0 {
		return false, nil
	}
	s, err := a.open(connection)
	if err != nil {
		return false, err
	}
	// After a change of token the cursors and watermarks may be another shop's. The check that is due resets them and then catches up.
	if s.tokenIsNew() {
		return false, nil
	}
	history, orders := s.memory.History.trusted(s.now()), s.memory.Orders.trusted(s.now())

	var historyErr, ordersErr error
	if history.sweeping() || !orders.sweptJustNow(s.now()) {
		more, historyErr = s.stepHistory(ctx, &history, since, backlog)
	}
	if !more && (historyErr == nil || remote.SpoilsOnlyItsList(historyErr)) {
		more, ordersErr = s.stepOrders(ctx, &orders, since, backlog)
	}
	if history != s.memory.History || orders != s.memory.Orders {
		if err := s.remember(ctx, func(m *memory) { m.History, m.Orders = history, orders }); err != nil {
			return false, err
		}
	}
	if ordersErr != nil && !remote.SpoilsOnlyItsList(ordersErr) {
		return false, ordersErr
	}
	return more, cmp.Or(historyErr, ordersErr)
}
