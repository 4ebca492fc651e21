package app

import (
	"context"
	"slices"
	"time"

	"notify/domain"
)

const (
	// quickRetry comes before the operator's delays, because most failures of an API pass in seconds.
	quickRetry = 3 * time.Second
	// maxFetchDelay bounds how late an order is once its API is back.
	maxFetchDelay = 15 * time.Minute
	// maxFetchFailures take over a week. A fetch that never works then stops holding up its order's later news.
	maxFetchFailures = 20 + int(7*domain.Day/maxFetchDelay)
	// quickRetries also allow for a webhook that arrives before its entity can be read.
	quickRetries = 2
	staleRetries = quickRetries + 1
	// fetchPatience is how long an entity waits for its API before the owner is told.
	fetchPatience = time.Hour
)

var errStaleAnswer = &domain.SourceError{Fault: domain.FaultSourceDown, Detail: "the answer shows an older state of the order"}

// fetched is how asking a source for an entity went: it has a detail or trouble.
type fetched struct {
	source   domain.Source
	entity   domain.Entity
	detail   *domain.Detail
	problem  *domain.SourceError
	throttle time.Time
	// listed says that a list has just shown the entity, so that no refusal is believed at once.
	listed bool
	// final says that asking again is not expected to help.
	final bool
	// stale counts the outdated answers so far, if this is one.
	stale int
}

func (h *Hub) fetch(ctx context.Context, shopID string, source domain.Source, signal domain.Signal) (fetched, error) {
	result := fetched{source: source, entity: signal.Entity, listed: signal.Listed}
	remote, ok := h.remote(source)
	switch {
	case !ok:
		result.problem = &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: "this type of source cannot be asked"}
		return result, nil
	case source.State.Bar() != "":
		result.problem = &domain.SourceError{Fault: source.State.Bar()}
		return result, nil
	}
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	connection := h.connection(shopID, source)
	detail, err := remote.Fetch(ctx, connection, signal)
	if err == nil {
		result.detail = &detail
	}
	result.throttle = connection.throttled()
	result.problem, err = problemIn(err)
	return result, err
}

// fetchAgain reads an event's entity as it is now. An order is asked for under its present number,
// and is gone if another has taken that.
func (h *Hub) fetchAgain(ctx context.Context, shopID string, source domain.Source, event domain.EventRef) (fetched, error) {
	signal := domain.Signal{Entity: event.Entity, At: event.Occurred, Events: []domain.EventName{event.Event}, Fetch: true}
	var known domain.KnownOrder
	if event.Entity.Kind == domain.KindOrder {
		var err error
		if known, err = h.store.View(ctx, shopID).Order(source.ID, event.Entity.Identity()); err != nil {
			return fetched{}, err
		}
	}
	if known.State != nil {
		signal.Entity.ID = known.State.ID
	}
	result, err := h.fetch(ctx, shopID, source, signal)
	if result.detail == nil || result.detail.Order == nil {
		return result, err
	}
	switch order := *result.detail.Order; {
	case known.State == nil && order.CreatedAt.After(event.Occurred), known.State != nil && known.State.IsOther(order):
		result.detail, result.problem = nil, &domain.SourceError{Fault: domain.FaultEntityNotFound}
	case known.State != nil && known.State.IsNewerThan(order, h.now()):
		result.detail, result.problem = nil, errStaleAnswer
	}
	return result, nil
}

// fetchDelay is the wait after so many failures: two quick ones, the operator's delays, and then ever longer ones.
func (h *Hub) fetchDelay(failures int) time.Duration {
	delays := h.settings.RetryDelays
	quick := slices.Min(append([]time.Duration{quickRetry}, delays...))
	delays = append(slices.Repeat([]time.Duration{quick}, quickRetries), delays...)
	last := len(delays) - 1
	wait := min(delays[min(failures, last)], maxFetchDelay)
	for range min(failures-last, maxFetchFailures) {
		wait = min(2*wait, maxFetchDelay)
	}
	return wait
}

// worthAnotherFetch reports whether the task should wait and ask again rather than go on without the detail.
func (h *Hub) worthAnotherFetch(result fetched, failures int) bool {
	if result.problem == nil || result.final {
		return false
	}
	switch fault := result.problem.Fault; {
	case fault == domain.FaultSourceBusy, refusesInstallation(fault):
		return true
	case fault == domain.FaultEntityNotFound && result.listed:
		return failures < quickRetries+len(h.settings.RetryDelays)
	case fault == domain.FaultEntityNotFound, fault == domain.FaultTokenRefused && !result.listed:
		return failures < quickRetries
	default:
		return (fault == domain.FaultSourceDown || result.listed) && failures < maxFetchFailures
	}
}

// failsAlone reports whether an API that answers other calls has met this entity with an error of its own for as
// long as the retry delays last. What a webhook stated is then better announced without its detail than not at all.
func (h *Hub) failsAlone(ctx context.Context, t task, result fetched, failures int) bool {
	var patience time.Duration
	for _, delay := range h.settings.RetryDelays {
		patience += delay
	}
	remote, ok := h.remote(result.source)
	if !ok || result.problem == nil || !result.problem.ServerError || result.listed ||
		failures < len(h.settings.RetryDelays) || h.now().Sub(t.Joined) < patience {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	_, err := remote.Profile(ctx, h.connection(t.Shop, result.source))
	problem, err := problemIn(err)
	return err == nil && (problem == nil || problem.Fault == domain.FaultMissingRight)
}

// refusesInstallation reports whether a fault is about the add-on's install status, and not about what was asked for.
func refusesInstallation(fault domain.Fault) bool {
	return fault == domain.FaultSuspended || fault == domain.FaultUninstalled || fault == domain.FaultAccessRefused
}

// postponeFetch has the task run again, as the job that has failed so many times.
func (h *Hub) postponeFetch(ctx context.Context, t task, result fetched, story domain.Entry, failures int, job func(failures int) domain.Job) error {
	problem := *result.problem
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		next := Next{Again: tx.Now(), Job: job(failures), QueueAt: result.throttle}
		switch fault := problem.Fault; {
		case fault == domain.FaultSourceBusy:
			next.Again = domain.Later(problem.Until, tx.Now())
			return next, nil
		case refusesInstallation(fault):
			waits, err := h.learnInstallStatus(tx, result.source, fault)
			if err != nil || !waits {
				return next, err
			}
			next.Again = domain.Never // until resuming wakes the queue
		case result.stale > 0:
			next.Again = tx.Now().Add(h.fetchDelay(result.stale - 1))
		case fault == domain.FaultEntityNotFound:
			// Whatever comes for the order meanwhile sees as much, so a listed one need not hold up its lane.
			next.Again, next.Job, next.YieldLane = tx.Now().Add(h.fetchDelay(failures)), job(failures+1), result.listed
		default:
			next.Again, next.Job, next.Failed = tx.Now().Add(h.fetchDelay(failures)), job(failures+1), true
			if tx.Now().Sub(t.Joined) >= fetchPatience {
				if err := h.tellOfLongWait(tx, result.source.ID, problem); err != nil {
					return next, err
				}
			}
		}
		// The first failures tell the trace. One entry for each would fill the log during an outage.
		if delayed := (domain.DetailDelayed{Source: result.source.ID, Entity: result.entity, SourceError: problem}); failures <= len(h.settings.RetryDelays) {
			if next.Again != domain.Never {
				delayed.RetryAt = next.Again
			}
			story.Fact = delayed
			tx.Append(story, nil)
		}
		return next, nil
	})
}
