package app

import (
	"context"
	"errors"
	"time"

	"notify/domain"
)

// observation is a signal with its detail, and the events that the two amount to.
type observation struct {
	job     domain.ProcessJob
	result  fetched
	entity  domain.Entity
	aliases domain.Aliases
	state   *domain.OrderState
	remark  string
	subject string
	events  []evaluatedEvent
	// stale says that the source answered with an older state than it is known to have had.
	stale bool
	// mayLag says that it may have done so.
	mayLag bool
	// order is the identity of the order that another entity belongs to.
	order    string
	priority domain.Priority
}

func (o observation) onceKeys() []string {
	keys := make([]string, len(o.events))
	for i, event := range o.events {
		keys[i] = event.once
	}
	return keys
}

// process gets one entity's detail, finds the events, and has the rules evaluate them.
// The entity's lane keeps anything else from changing what is known of it meanwhile.
func (h *Hub) process(ctx context.Context, t task, job domain.ProcessJob) error {
	story := domain.Entry{Trace: job.Webhook, Subject: job.Signal.Entity.ID}
	source := t.shop.Source(job.Source)
	if source == nil || source.State.InstallStatus == domain.Uninstalled {
		story.Fact = domain.WebhookIgnored{Source: job.Source, Why: "the source was removed or uninstalled before its turn came"}
		return h.finish(ctx, t, story)
	}
	view := h.store.View(ctx, t.Shop)
	result, err := h.detailFor(ctx, view, t.shop, *source, job)
	if err != nil {
		return err
	}
	alone := h.failsAlone(ctx, t, result, job.Failures)
	result.final, job.FailedAlone = alone && job.FailedAlone, alone
	var seen observation
	if !h.worthAnotherFetch(result, job.Failures) {
		if seen, err = h.interpret(view, t.shop, job, result, nil); err != nil {
			return err
		}
		if wait, again := h.anotherLook(&job, seen); again {
			// Whatever comes for the order meanwhile sees as much, so this need not hold up its lane.
			return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
				return Next{Again: tx.Now().Add(wait), Job: domain.Job{Process: &job}, YieldLane: true, QueueAt: result.throttle}, nil
			})
		}
		if seen.stale && job.StaleReads < staleRetries {
			job.StaleReads++
			result.problem, result.stale = errStaleAnswer, job.StaleReads
		}
	}
	if h.worthAnotherFetch(result, job.Failures) {
		return h.postponeFetch(ctx, t, result, story, job.Failures, func(failures int) domain.Job {
			again := job
			again.Failures = failures
			return domain.Job{Process: &again}
		})
	}
	seen.priority = max(t.Priority, domain.Live)
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		return Next{QueueAt: result.throttle}, h.record(tx, t.Shop, seen)
	}, seen.onceKeys()...)
}

// anotherLook decides, and counts in the job, whether an answer that may be from before its webhook's change is asked
// for again. A change that a list has shown is waited for longest, since no later list will show it again.
func (h *Hub) anotherLook(job *domain.ProcessJob, seen observation) (wait time.Duration, again bool) {
	switch {
	case seen.mayLag && job.StaleReads == 0:
		job.StaleReads++
		return h.fetchDelay(0), true
	case seen.stale && job.StaleReads == staleRetries && job.Signal.Listed && len(seen.events) == 0 && job.Failures < maxFetchFailures:
		job.Failures++
		return h.fetchDelay(staleRetries + job.Failures), true
	}
	return 0, false
}

func (h *Hub) detailFor(ctx context.Context, view View, shop *domain.Shop, source domain.Source, job domain.ProcessJob) (fetched, error) {
	result := fetched{source: source, entity: job.Signal.Entity}
	if job.Signal.Fetch {
		if repeat, err := announcedBefore(identifierFor(view, shop, source, job.Signal.Instance), job); repeat || err != nil {
			return result, err
		}
		return h.fetch(ctx, shop.ID, source, job.Signal)
	}
	if !job.Carried {
		return result, nil
	}
	signals, err := h.signalsOf(view, source, domain.Entry{ID: job.Webhook})
	switch {
	case errors.Is(err, domain.ErrErased):
		result.problem = &domain.SourceError{Fault: domain.FaultErased}
	case domain.CodeOf(err) == domain.Internal:
		return result, err
	case job.Index < len(signals) && signals[job.Index].Detail != nil:
		result.detail = signals[job.Index].Detail
	default:
		result.problem = &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: "the source was changed after the webhook came"}
	}
	return result, nil
}

func (h *Hub) record(tx Tx, shopID string, seen observation) error {
	story := eventStory{trace: seen.job.Webhook, subject: seen.subject, arrived: seen.job.Arrived, priority: seen.priority, twin: twinOf(seen.job)}
	snapshot := domain.Snapshot{Source: seen.job.Source, Entity: seen.entity, Order: seen.state, Aliases: seen.aliases, Remark: seen.remark}
	h.recordDetail(tx, shopID, &story, snapshot, seen.result, seen.job.Signal.Fetch)
	for _, event := range seen.events {
		if err := h.raise(tx, story, event); err != nil {
			return err
		}
	}
	if problem := seen.result.problem; problem != nil && seen.job.Signal.Derive {
		return h.tellUnreadChange(tx, story, seen.job, *problem)
	}
	return nil
}

// recordDetail logs a detail or its lack, and tells the trace which entry has it and whose data that is.
func (h *Hub) recordDetail(tx Tx, shopID string, story *eventStory, snapshot domain.Snapshot, result fetched, wasFetched bool) {
	switch {
	case result.problem != nil:
		tx.Append(story.entry(domain.DetailMissing{Source: snapshot.Source, Entity: snapshot.Entity, SourceError: *result.problem, Aliases: snapshot.Aliases}), nil)
	case result.detail != nil:
		var fact domain.Fact = domain.DetailRead{Snapshot: snapshot}
		if wasFetched {
			fact = domain.DetailFetched{Snapshot: snapshot}
		}
		story.buyers = h.buyerTags(shopID, snapshot.Source, result.detail.Buyer)
		story.detail = tx.Append(story.entry(fact), &domain.Payload{Detail: result.detail, Buyers: story.buyers})
	}
}
