package app

import (
	"context"
	"time"

	"notify/domain"
)

const (
	// thoroughInterval is how often a routine check looks at the registrations and the order lists.
	thoroughInterval = time.Hour
	// longPause is by how much a routine check may be late before that is taken for a gap.
	longPause = 5 * time.Minute
)

// watchSource makes a routine check. It settles the task unless a full check has to follow. calls bounds the use of the API.
func (h *Hub) watchSource(ctx, calls context.Context, t task, job domain.SourceJob, remote RemoteSource, connection *connection) (settled bool, err error) {
	source, now := connection.Source(), h.now()
	if faultOf(SourceProblem(source)) != "" {
		return false, nil
	}
	thorough := now.Sub(job.Thorough) >= thoroughInterval
	needed, err := remote.NeedsCheck(calls, connection, h.plan(t.shop, source), thorough)
	// A shop that would not describe itself at first may still be given the right to.
	if err == nil && now.Sub(t.shop.State.CreatedAt) < thoroughInterval {
		err = h.adoptProfile(calls, t.shop, remote, connection)
	}
	problem, err := problemIn(err)
	if err != nil {
		return false, err
	}
	next := Next{QueueAt: connection.throttled()}
	if faultOf(problem) == domain.FaultSourceBusy {
		next.Again, next.Job = domain.Later(problem.Until, now), domain.Job{Connect: &job}
		return true, h.store.Settle(ctx, t.Lease, func(Tx) (Next, error) { return next, nil })
	}
	if needed || faultOf(problem) != "" {
		return false, nil
	}
	if gap, err := h.gapSince(h.store.View(ctx, t.Shop), source.ID, job.Previous); gap || err != nil {
		return false, err
	}
	job.Previous = now
	if thorough {
		job.Thorough = now
	}
	return true, h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		tx.Enqueue(h.connectTask(source, job, tx.Now().Add(h.settings.CatchUpInterval)))
		return next, nil
	})
}

// gapSince reports whether Notify's own records suggest that it has missed something since the check before.
func (h *Hub) gapSince(view View, sourceID string, previous time.Time) (bool, error) {
	if since := h.now().Sub(previous); since < 0 || since > h.settings.CatchUpInterval+longPause {
		return true, nil
	}
	signs := typesOf(domain.WebhookReceived{}, domain.WebhooksRefused{}, domain.WebhookUnreadable{}, domain.DetailDelayed{}, domain.DetailMissing{})
	for entry, err := range entries(view, EntryFilter{Page: Page{Since: previous, Until: h.now(), Newest: true}, Types: signs}) {
		if err != nil {
			return false, err
		}
		var about string
		switch fact := entry.Fact.(type) {
		case domain.WebhookReceived:
			// A second change within the second looks like a repeat.
			if fact.RepeatOf != 0 {
				about = fact.Source
			}
		case domain.WebhooksRefused:
			about = fact.Source
		case domain.WebhookUnreadable:
			about = fact.Source
		case domain.DetailDelayed:
			about = fact.Source
		case domain.DetailMissing:
			about = fact.Source
		}
		if about == sourceID {
			return true, nil
		}
	}
	return false, nil
}

// fixFutureTimes saves the shop without the times that it got from a clock that was ahead, if it has any.
func fixFutureTimes(tx Tx) error {
	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	if fixed, wrong := shop.WithoutFutureTimes(tx.Now()); wrong {
		tx.SaveShop(fixed)
	}
	return nil
}
