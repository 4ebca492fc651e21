package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"notify/domain"
)

// observation is a signal with its detail, and the events that the two amount to.
type observation struct {
	job     domain.ObserveJob
	result  fetched
	state   *domain.OrderState
	remark  string
	subject string
	events  []judgedEvent
}

func (o observation) onceKeys() []string {
	keys := make([]string, len(o.events))
	for i, event := range o.events {
		keys[i] = event.once
	}
	return keys
}

// observe gets one entity's detail, finds the events, and has the rules judge them.
// The entity's lane keeps anything else from changing what is known of it meanwhile.
func (h *Hub) observe(ctx context.Context, t task, job domain.ObserveJob) error {
	story := domain.Entry{Trace: job.Webhook, Subject: job.Signal.Entity.ID}
	source := t.shop.Source(job.Source)
	if source == nil || source.State.Standing == domain.Uninstalled {
		story.Fact = domain.WebhookIgnored{Source: job.Source, Why: "the source was removed or uninstalled before its turn came"}
		return h.finish(ctx, t, story)
	}
	view := h.store.View(ctx, t.Shop)
	result, err := h.detailFor(ctx, view, t.Shop, *source, job)
	if err != nil {
		return err
	}
	if h.worthAnotherFetch(result, job.Failures) {
		return h.postponeFetch(ctx, t, result, story, job.Failures, func(failures int) domain.Job {
			again := job
			again.Failures = failures
			return domain.Job{Observe: &again}
		})
	}
	seen, err := h.interpret(view, h.playbook(t.shop), job, result, nil)
	if err != nil {
		return err
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		return Next{GateAt: result.throttle}, h.record(tx, t.Shop, seen)
	}, seen.onceKeys()...)
}

func (h *Hub) detailFor(ctx context.Context, view View, shopID string, source domain.Source, job domain.ObserveJob) (fetched, error) {
	result := fetched{source: source, entity: job.Signal.Entity}
	if job.Signal.Fetch {
		if repeat, err := announcedBefore(view, job); repeat || err != nil {
			return result, err
		}
		return h.fetch(ctx, shopID, source, job.Signal)
	}
	if !job.Carried {
		return result, nil
	}
	signals, err := h.signalsOf(view, source, domain.Entry{ID: job.Webhook})
	switch {
	case errors.Is(err, domain.ErrErased):
		result.trouble = &domain.SourceError{Fault: domain.FaultErased}
	case domain.CodeOf(err) == domain.Internal:
		return result, err
	case job.Index < len(signals) && signals[job.Index].Detail != nil:
		result.detail = signals[job.Index].Detail
	default:
		result.trouble = &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: "the source was changed after the webhook came"}
	}
	return result, nil
}

// announcedBefore reports whether all that a signal states came another way first, as with a mass
// event's single twin. Whatever has happened to the entity since has a webhook of its own.
func announcedBefore(view View, job domain.ObserveJob) (bool, error) {
	occurrences, err := statedEvents(view, job, nil)
	if len(occurrences) == 0 || err != nil {
		return false, err
	}
	if job.Signal.Entity.Kind == domain.KindOrder {
		known, err := view.Order(job.Source, job.Signal.Entity.ID)
		if known.State == nil || err != nil {
			return false, err
		}
		occurrences = domain.OrderNews{Signal: job.Signal, Known: known.State}.Findings().Occurrences
	}
	for _, occurrence := range occurrences {
		if first, err := view.Announcement(occurrence.Once(job.Source, job.Signal.Entity)); first == 0 || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (h *Hub) interpret(view View, book *playbook, job domain.ObserveJob, result fetched, effort *domain.Effort) (observation, error) {
	signal := job.Signal
	seen := observation{job: job, result: result}
	var occurrences []domain.Occurrence
	var err error
	if signal.Entity.Kind == domain.KindOrder && (signal.Derive || len(signal.Events) > 0) {
		occurrences, err = h.compareOrder(view, &seen)
	} else {
		occurrences, err = statedEvents(view, job, result.detail)
	}
	if err != nil {
		return seen, err
	}
	if signal.Native != "" {
		occurrences = append(occurrences, domain.Occurrence{Name: signal.Native, At: signal.At})
	}

	seen.subject = subjectOf(signal, seen.result.detail)
	for _, occurrence := range occurrences {
		event := domain.Event{Name: occurrence.Name, Source: job.Source, Entity: signal.Entity, At: occurrence.At}
		once := ""
		// A source's own events arrive one way only, so the repeat key is enough for them.
		if occurrence.Name != signal.Native {
			once = occurrence.Once(job.Source, signal.Entity)
			if result.trouble != nil {
				event.Missing = result.trouble.Fault
			}
		}
		if seen.result.detail != nil {
			event = event.With(*seen.result.detail)
		}
		judged := book.judge(event, job.Recovered, h.now(), effort)
		judged.once = once
		seen.events = append(seen.events, judged)
	}
	return seen, nil
}

func (h *Hub) compareOrder(view View, seen *observation) ([]domain.Occurrence, error) {
	signal, detail := seen.job.Signal, seen.result.detail
	known, err := view.Order(seen.job.Source, signal.Entity.ID)
	if err != nil {
		return nil, err
	}
	news := domain.OrderNews{Signal: signal, Current: signal.Fetch, Known: known.State, Since: seen.result.source.State.Since, Now: h.now()}
	if detail != nil {
		news.Order, news.Test = detail.Order, detail.Test
	}
	found := news.Findings()
	seen.state, seen.remark = found.State, found.Remark
	if found.State != nil {
		detail.Order.PreviousStatus = found.State.PreviousStatus
	}
	if detail == nil && slices.Contains(signal.Events, domain.OrderDeleted) {
		seen.result.detail, err = lastDetail(view, known)
	}
	return found.Occurrences, err
}

// lastDetail returns the stored copy of an order, if there still is one.
func lastDetail(view View, known domain.KnownOrder) (*domain.Detail, error) {
	if known.Detail == 0 {
		return nil, nil
	}
	payload, err := view.Payload(known.Detail)
	if errors.Is(err, domain.ErrErased) {
		return nil, nil
	}
	return payload.Detail, err
}

// statedEvents serves every entity but orders, whose events are believed as they come.
func statedEvents(view View, job domain.ObserveJob, detail *domain.Detail) ([]domain.Occurrence, error) {
	revision := job.Signal.Revision
	if detail != nil {
		revision = cmp.Or(detail.Revision, revision)
		if ref := detail.OrderRef(); ref != nil && ref.OrderID != "" && ref.OrderNumber == "" {
			known, err := view.Order(job.Source, ref.OrderID)
			if err != nil {
				return nil, err
			}
			if known.State != nil {
				ref.OrderNumber = known.State.Number
			}
		}
	}
	occurrences := make([]domain.Occurrence, len(job.Signal.Events))
	for i, event := range job.Signal.Events {
		occurrences[i] = domain.Occurrence{Name: event, At: job.Signal.At, Transition: revision}
	}
	return occurrences, nil
}

func (h *Hub) record(tx Tx, shopID string, seen observation) error {
	story := eventStory{trace: seen.job.Webhook, subject: seen.subject, arrived: seen.job.Arrived}
	sighting := domain.Sighting{Source: seen.job.Source, Entity: seen.job.Signal.Entity, Order: seen.state, Remark: seen.remark}
	h.recordDetail(tx, shopID, &story, sighting, seen.result, seen.job.Signal.Fetch)
	for _, event := range seen.events {
		if err := h.raise(tx, story, event); err != nil {
			return err
		}
	}
	if trouble := seen.result.trouble; trouble != nil && seen.job.Signal.Derive {
		return h.tellUnreadChange(tx, story, seen.job, *trouble)
	}
	return nil
}

// recordDetail logs a detail or its lack, and tells the story which entry has it and whose data that is.
func (h *Hub) recordDetail(tx Tx, shopID string, story *eventStory, sighting domain.Sighting, result fetched, wasFetched bool) {
	switch {
	case result.trouble != nil:
		tx.Append(story.entry(domain.DetailMissing{Source: sighting.Source, Entity: sighting.Entity, SourceError: *result.trouble}), nil)
	case result.detail != nil:
		var fact domain.Fact = domain.DetailRead{Sighting: sighting}
		if wasFetched {
			fact = domain.DetailFetched{Sighting: sighting}
		}
		story.buyers = h.buyerTags(shopID, sighting.Source, result.detail.Buyer)
		story.detail = tx.Append(story.entry(fact), &domain.Payload{Detail: result.detail, Buyers: story.buyers})
	}
}
