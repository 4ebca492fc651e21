package shoptet

import (
	"cmp"
	"context"
	"time"

	"notify/app/sources"
	"notify/domain"
)

// sweepContinuity is how long a sweep counts as one run of steps. One that began earlier was held
// up or is very long, so what happened since is not left for the next round.
const sweepContinuity = time.Minute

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
	if !more && (historyErr == nil || spoilsOnlyItsList(historyErr)) {
		more, ordersErr = s.stepOrders(ctx, &orders, since, backlog)
	}
	if history != s.memory.History || orders != s.memory.Orders {
		if err := s.remember(ctx, func(m *memory) { m.History, m.Orders = history, orders }); err != nil {
			return false, err
		}
	}
	if ordersErr != nil && !spoilsOnlyItsList(ordersErr) {
		return false, ordersErr
	}
	return more, cmp.Or(historyErr, ordersErr)
}

// span returns the first and the last of the watermarks of these events; zero if none is followed.
func span(since domain.Watermarks, events []domain.EventName) (first, last time.Time) {
	for _, event := range events {
		if at, followed := since[event]; followed {
			if first.IsZero() || at.Before(first) {
				first = at
			}
			last = domain.Later(last, at)
		}
	}
	return first, last
}
