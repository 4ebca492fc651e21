package shoptet

import (
	"context"

	"notify/app/sources"
	"notify/domain"
)

// NeedsCheck looks at the failed notifications and, if thorough, at the registrations and order lists.
// While there is nothing to find it changes nothing, here or at Shoptet.
func (a *Adapter) NeedsCheck(ctx context.Context, connection sources.Connection, plan sources.Plan, thorough bool) (bool, error) {
	s, err := a.open(connection)
	if err != nil {
		return false, err
	}
	since, now := connection.Source().State.Since, s.now()
	history, orders := s.memory.History, s.memory.Orders
	if !s.memory.Keys.currentFor(s.credential()) || history != history.trusted(now) || orders != orders.trusted(now) {
		return true, nil
	}
	// An add-on also spends 48 calls a day on tokens. To stay under 400, it reads both
	// order lists in place of the history, which is then read at the next interval.
	_, newest := since.Span(changeEvents)
	if skipped := thorough && s.isAddOn() && !newest.IsZero(); !skipped && len(since) > 0 {
		if found, err := s.historyHasNews(ctx, since); found || err != nil {
			return found, err
		}
	}
	if !thorough {
		return false, nil
	}
	if found, err := s.ordersHaveNews(ctx, since); found || err != nil {
		return found, err
	}
	found, err := s.compare(ctx, plan)
	if err != nil {
		return false, err
	}
	return found.Any() || found.deafToErasure && s.mayAskForErasures(), nil
}

func (s *session) historyHasNews(ctx context.Context, since domain.Watermarks) (bool, error) {
	state := s.memory.History
	if state.sweeping() {
		return true, nil
	}
	page, err := s.readFailures(ctx, state.nextSweep(since, s.now()))
	if err != nil || len(page.rows) == 0 || digestOf(page) == state.Seen {
		return false, err
	}
	return true, s.noticeLostKey(ctx, notificationsIn(page))
}

func (s *session) ordersHaveNews(ctx context.Context, since domain.Watermarks) (bool, error) {
	state := s.memory.Orders
	if first, _ := since.Span(orderEvents); first.IsZero() {
		return false, nil
	}
	sweep := state.nextSweep(since, s.now())
	if !state.Sweep.To.IsZero() || !sweep.Baseline.Equal(state.Baseline) {
		return true, nil
	}
	page, err := s.readOrders(ctx, sweep)
	if _, newest := since.Span(changeEvents); err == nil && len(page.rows) == 0 && !newest.IsZero() {
		sweep.AtChanges = true
		page, err = s.readOrders(ctx, sweep)
	}
	return len(page.rows) > 0, err
}
