package process

import (
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
)

// delay is the wait after so many failures: two quick ones, the operator's delays, and then ever longer ones.
func (f Fetcher) delay(failures int) time.Duration {
	delays := f.RetryDelays
	quick := slices.Min(append([]time.Duration{sources.QuickRetry}, delays...))
	delays = append(slices.Repeat([]time.Duration{quick}, quickRetries), delays...)
	last := len(delays) - 1
	wait := min(delays[min(failures, last)], maxFetchDelay)
	for range min(failures-last, maxFetchFailures) {
		wait = min(2*wait, maxFetchDelay)
	}
	return wait
}

// shouldRetry reports whether the task should wait and ask again rather than go on without the detail.
func (f Fetcher) shouldRetry(result fetched, failures int) bool {
	if result.problem == nil || result.final {
		return false
	}
	switch fault := result.problem.Fault; {
	case fault == domain.FaultSourceBusy, sources.RefusesInstallation(fault):
		return true
	case fault == domain.FaultEntityNotFound && result.listed:
		return failures < quickRetries+len(f.RetryDelays)
	case fault == domain.FaultEntityNotFound, fault == domain.FaultTokenRefused && !result.listed:
		return failures < quickRetries
	default:
		return (fault == domain.FaultSourceDown || result.listed) && failures < maxFetchFailures
	}
}

// failsAlone reports whether an API that answers other calls has met this entity with an error of its own for as
// long as the retry delays last. What a webhook stated is then better announced without its detail than not at all.
func (f Fetcher) failsAlone(ctx context.Context, task app.Task, result fetched, failures int) bool {
	var patience time.Duration
	for _, delay := range f.RetryDelays {
		patience += delay
	}
	remote, ok := f.Sources.Remote(result.source)
	if !ok || result.problem == nil || !result.problem.ServerError || result.listed ||
		failures < len(f.RetryDelays) || f.Store.Now().Sub(task.Joined) < patience {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	_, err := remote.Profile(ctx, sources.NewSession(f.Store, f.Sources, task.ShopID, result.source))
	problem, err := sources.ProblemIn(err)
	return err == nil && (problem == nil || problem.Fault == domain.FaultMissingRight)
}

// askAgainIfStale returns the change that drops an answer which may be from a cache, or nil if the answer stands.
// A change that a list has shown is waited for longest, since no later list will show it again.
func (f Fetcher) askAgainIfStale(task app.Task, cmd domain.ProcessSignal, result fetched, found findings) (*app.Change, error) {
	var wait time.Duration
	switch {
	case found.stale && cmd.StaleReads < staleRetries:
		cmd.StaleReads++
		result.problem, result.stale = errStaleAnswer, cmd.StaleReads
		return f.askLater(task, cmd, result)
	case found.mayLag && cmd.StaleReads == 0:
		cmd.StaleReads++
		wait = f.delay(0)
	case found.stale && cmd.StaleReads == staleRetries && cmd.Signal.Listed && len(found.occurrences) == 0 && cmd.Failures < maxFetchFailures:
		cmd.Failures++
		wait = f.delay(staleRetries + cmd.Failures)
	default:
		return nil, nil
	}
	// Later tasks fetch the order themselves, so they may go first.
	change := task.Change()
	change.Next = app.Next{Command: cmd, Due: change.Now.Add(wait), YieldLane: true, ShutUntil: result.throttle}
	return change, nil
}

// askLater puts a signal off after a failed fetch.
func (f Fetcher) askLater(task app.Task, cmd domain.ProcessSignal, result fetched) (*app.Change, error) {
	change, due, err := f.postpone(task, result, causeOf(cmd), &cmd.Failures)
	return change.Again(cmd, due), err
}

func causeOf(cmd domain.ProcessSignal) deliver.Cause {
	return deliver.Cause{Trace: cmd.Webhook, Subject: cmd.Signal.Entity.ID}
}

// postpone begins the change of a task that has to ask again, and says when. It counts the failure, if it was one.
func (f Fetcher) postpone(task app.Task, result fetched, cause deliver.Cause, failures *int) (change *app.Change, due time.Time, err error) {
	change, problem, before := task.Change(), *result.problem, *failures
	change.Next.ShutUntil, due = result.throttle, change.Now.Add(f.delay(before))
	switch fault := problem.Fault; {
	case fault == domain.FaultSourceBusy:
		return change, domain.Later(problem.Until, change.Now), nil
	case sources.RefusesInstallation(fault):
		if waits, err := f.Sources.InferStatus(task.View, change, result.source, fault); !waits || err != nil {
			return change, change.Now, err
		}
		due = domain.Never // until resuming wakes the queue
	case result.stale > 0:
		due = change.Now.Add(f.delay(result.stale - 1))
	case fault == domain.FaultEntityNotFound:
		// Later tasks fetch the order themselves, so they may pass one that a list has shown.
		*failures, change.Next.YieldLane = before+1, result.listed
	default:
		*failures, change.Next.Failed = before+1, true
	}
	// Only the first failures are logged. One entry for each would fill the log during an outage.
	if before <= len(f.RetryDelays) {
		delayed := domain.DetailDelayed{Source: result.source.ID, Entity: result.entity, SourceError: problem}
		if due != domain.Never {
			delayed.RetryAt = due
		}
		change.Append(cause.Entry(delayed), nil)
	}
	return change, due, nil
}
