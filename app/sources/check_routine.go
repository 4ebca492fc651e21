package sources

import (
	"context"
	"time"

	"notify/app"
	"notify/domain"
)

const (
	// thoroughInterval is how often a routine check looks at the registrations and the order lists.
	thoroughInterval = time.Hour
	// longPause is by how much a routine check may be late before that is taken for a gap.
	longPause = 5 * time.Minute
)

// checkRoutinely gives nil if a full check has to follow.
func (c Checker) checkRoutinely(ctx context.Context, run check) (*app.Change, error) {
	if FaultOf(Problem(run.source)) != "" {
		return nil, nil
	}
	cmd, now := run.cmd, run.Now()
	thorough := now.Sub(cmd.Thorough) >= thoroughInterval
	needed, err := run.remote.NeedsCheck(ctx, run.session, run.plan, thorough)
	// A shop that would not describe itself at first may still be given the right to.
	if err == nil && now.Sub(run.Shop.State.CreatedAt) < thoroughInterval {
		err = c.adoptProfile(ctx, run)
	}
	problem, err := ProblemIn(err)
	if err != nil {
		return nil, err
	}
	change := run.Change()
	change.Next.ShutUntil = run.session.ThrottledUntil()
	if FaultOf(problem) == domain.FaultSourceBusy {
		return change.Again(cmd, domain.Later(problem.Until, now)), nil
	}
	if needed || FaultOf(problem) != "" {
		return nil, nil
	}
	if gap, err := c.gapSince(run); gap || err != nil {
		return nil, err
	}
	cmd.Previous = now
	if thorough {
		cmd.Thorough = now
	}
	if _, polls := run.remote.(Poller); polls {
		change.Enqueue(c.Types.catchUpTask(run.source, change.Now))
	}
	change.Enqueue(c.Types.checkTask(run.source, cmd, change.Now.Add(run.interval)))
	return change, nil
}

// gapSince reports whether Notify's own records suggest that it has missed something since the check before.
func (c Checker) gapSince(run check) (bool, error) {
	previous := run.cmd.Previous
	if since := c.Store.Now().Sub(previous); since < 0 || since > run.interval+longPause {
		return true, nil
	}
	signs := domain.TypesOf(domain.WebhookReceived{}, domain.WebhooksRefused{}, domain.WebhookUnreadable{}, domain.DetailDelayed{}, domain.DetailMissing{})
	for entry, err := range app.Entries(run.View, app.EntryFilter{Page: app.Page{Since: previous, Until: c.Store.Now(), Newest: true}, Types: signs}) {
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
		if about == run.source.ID {
			return true, nil
		}
	}
	return false, nil
}
