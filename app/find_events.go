package app

import (
	"cmp"
	"errors"
	"time"

	"notify/domain"
)

// importAge is how old an order must be when it arrives to be an import and not news.
const importAge = 7 * domain.Day

// announcedBefore reports whether all that a signal states came another way first, as with a mass
// event's single twin. Whatever has happened to the entity since has a webhook of its own.
func announcedBefore(ids identifier, job domain.ProcessJob) (bool, error) {
	signal := job.Signal
	holder, occurrences := identity{key: ids.prefix + signal.Entity.ID}, statedEvents(signal, nil)
	if len(occurrences) == 0 {
		return false, nil
	}
	// A number may have passed to another entity, unless it was looked up after this webhook came.
	lookedSince := false
	if signal.Entity.Kind == domain.KindOrder {
		var err error
		if holder, err = ids.find(holder.key); holder.known.State == nil || err != nil {
			return false, err
		}
		state := holder.known.State
		if signal.OnChange && (state.Paid.StatedBy == "" || signal.At.After(state.Paid.SetAt)) {
			return false, nil // it may tell of another payment, or help to tell the next from this one
		}
		occurrences = domain.OrderNews{Signal: signal, Known: state}.Findings().Occurrences
		lookedSince = state.SeenAt.After(job.Arrived) && signal.States(domain.OrderCreated)
	}
	for _, occurrence := range occurrences {
		first, found, err := ids.announced(occurrence, holder.key)
		if !found || !lookedSince && signal.At.After(first.Occurred) || first.Imported && signal.OnChange {
			return false, err
		}
	}
	return true, nil
}

// interpret finds the events that a signal and its detail amount to, and has the rules evaluate them.
func (h *Hub) interpret(view View, shop *domain.Shop, job domain.ProcessJob, result fetched, effort *domain.Effort) (observation, error) {
	signal := job.Signal
	seen := observation{job: job, result: result}
	find := h.entityEvents
	if signal.Entity.Kind == domain.KindOrder && (signal.Derive || len(signal.Events) > 0) {
		find = h.orderEvents
	}
	ids := identifierFor(view, shop, result.source, signal.Instance)
	occurrences, err := find(ids, &seen)
	if err != nil {
		return seen, err
	}
	if signal.Native != "" {
		occurrences = append(occurrences, domain.Occurrence{Name: signal.Native, At: signal.At})
	}

	detail := seen.result.detail
	seen.subject = subjectOf(signal, detail)
	circumstances := circumstances{recovered: job.Recovered, now: h.now(), effort: effort, oldOrder: oldOrder(job, detail)}
	if signal.States(domain.OrderCreated) {
		circumstances.entered = signal.At
	}
	for _, occurrence := range occurrences {
		event := domain.Event{Name: occurrence.Name, Source: job.Source, Entity: seen.entity, Order: seen.order, At: occurrence.At}
		once := ""
		// A source's own events arrive one way only, so the repeat key is enough for them.
		if occurrence.Name != signal.Native {
			once = occurrence.Once(job.Source, seen.entity)
			event.Missing = faultOf(result.problem)
		}
		if detail != nil {
			event = event.With(*detail)
		}
		if signal.OnChange && signal.States(occurrence.Name) {
			// An order can be paid between its import and the first look at it. People were not told then.
			first, _, err := ids.announced(occurrence, seen.entity.Identity())
			if err != nil {
				return seen, err
			}
			if first.Imported {
				once, circumstances.heldBack = once+"/people", first.Verdicts
			}
		}
		if circumstances.overtaken, err = succeededSince(ids, event); err != nil {
			return seen, err
		}
		evaluated := h.evaluate(shop, event, circumstances)
		circumstances.heldBack = nil
		evaluated.once = once
		seen.events = append(seen.events, evaluated)
	}
	return seen, nil
}

// oldOrder returns when an order was placed, if it has only now come into the shop and is old enough to be an import.
func oldOrder(job domain.ProcessJob, detail *domain.Detail) time.Time {
	if detail == nil || detail.Order == nil || !job.Signal.States(domain.OrderCreated) || job.Arrived.Sub(detail.Order.CreatedAt) <= importAge {
		return time.Time{}
	}
	return detail.Order.CreatedAt
}

// orderEvents compares an order with what is known of it.
func (h *Hub) orderEvents(ids identifier, seen *observation) (_ []domain.Occurrence, err error) {
	signal, detail := seen.job.Signal, seen.result.detail
	news := domain.OrderNews{Signal: signal, Fetched: signal.Fetch, Confirmed: seen.job.StaleReads == staleRetries, Since: seen.result.source.State.Since, Now: h.now()}
	var order identity
	if detail != nil && detail.Order != nil {
		news.Order, news.Test = detail.Order, detail.Test
		order, err = ids.order(signal.Entity.ID, *detail.Order, signal.Fetch)
	} else {
		// A fetch is left out only for an order that is known to be the one announced before.
		_, numbered := h.remote(seen.result.source)
		order, err = ids.unseenOrder(signal, numbered && (!signal.Fetch || seen.result.problem != nil))
	}
	if err != nil {
		return nil, err
	}
	seen.entity, seen.aliases = signal.Entity.Keyed(order.key), order.aliases
	news.Signal.Entity, news.Known, news.Predecessor = seen.entity, order.known.State, order.predecessor
	if order.bygone {
		return nil, nil
	}
	if signal.Delay > 0 {
		if _, deleted, err := ids.lastHeard(order.key); deleted || err != nil {
			seen.remark = "deleted before it was filled in, so it was never an order"
			return nil, err
		}
	}
	found := news.Findings()
	seen.state, seen.remark = found.State, found.Remark
	seen.stale = signal.Fetch && (found.Outdated || news.Lags())
	seen.mayLag = !seen.stale && news.MayLag(seen.job.Arrived)
	if found.State != nil {
		detail.Order.PreviousStatus = found.State.PreviousStatus
	}
	// The stored copy stands in for a deleted order, and for a detail that was unfinished or read too early.
	if detail == nil && signal.States(domain.OrderDeleted) || found.Outdated && (signal.Fetch || signal.Delay > 0) {
		last, err := lastDetail(ids.view, order.known)
		seen.result.detail = cmp.Or(last, detail)
		return found.Occurrences, err
	}
	return found.Occurrences, nil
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

// entityEvents serves every entity but orders. Its events are believed as they come.
func (*Hub) entityEvents(ids identifier, seen *observation) ([]domain.Occurrence, error) {
	signal, detail := seen.job.Signal, seen.result.detail
	if detail != nil && detail.OrderRef() != nil && detail.OrderRef().OrderID != "" {
		ref := detail.OrderRef()
		order, err := ids.find(ids.prefix + ref.OrderID)
		if err != nil {
			return nil, err
		}
		seen.order = order.key
		if state := order.known.State; state != nil {
			ref.OrderNumber = cmp.Or(ref.OrderNumber, state.Number)
		}
	}
	occurrences := statedEvents(signal, detail)
	key, err := ids.entity(signal.Entity.ID, occurrences, detail)
	seen.entity = signal.Entity.Keyed(key)
	return occurrences, err
}

func statedEvents(signal domain.Signal, detail *domain.Detail) []domain.Occurrence {
	revision := signal.Revision
	if detail != nil {
		revision = cmp.Or(detail.Revision, revision)
	}
	occurrences := make([]domain.Occurrence, len(signal.Events))
	for i, event := range signal.Events {
		occurrences[i] = domain.Occurrence{Name: event, At: signal.At, Transition: revision}
	}
	return occurrences
}
