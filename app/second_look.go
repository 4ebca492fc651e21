package app

import (
	"cmp"
	"context"
	"slices"

	"notify/domain"
)

// Why a second look ends without evaluating the condition.
const (
	whySwitchedOff = "the rule or the source was removed or switched off meanwhile"
	whyDeleted     = "it was deleted meanwhile"
	whyRepeated    = "it happened again, and the wait is counted from then"
	whyMovedOn     = "the order has left that status"
	whyUnwatched   = "the source was switched off for a time, and has said nothing of the order since"
)

// reminderLook is what a rule that has waited makes of an entity as it is now.
type reminderLook struct {
	event  domain.Event
	result fetched
	remote bool
	made   decision
}

// takeSecondLook reads and evaluates the job's entity. If its source has to be asked later, the task is settled as postponed.
func (h *Hub) takeSecondLook(ctx context.Context, t task, job domain.ReminderJob, rule playRule) (look reminderLook, postponed bool, err error) {
	view := h.store.View(ctx, t.Shop)
	look.event = job.Event.Bare()
	source := t.shop.Source(job.Event.Source)
	if source == nil || source.Disabled || source.State.InstallStatus == domain.Uninstalled {
		look.made = rule.decline(whySwitchedOff)
		return look, false, nil
	}
	if repeated, err := happenedAgain(view, job); repeated || err != nil {
		look.made = rule.decline(whyRepeated)
		return look, false, err
	}

	if _, look.remote = h.remote(*source); look.remote {
		look.result, err = h.fetchAgain(ctx, t.Shop, *source, job.Event)
	} else {
		look.result, err = recall(view, job.Event)
	}
	if err != nil {
		return look, false, err
	}
	if look.remote && h.worthAnotherFetch(look.result, job.Failures) {
		story := domain.Entry{Trace: job.Trace, Subject: job.Subject}
		return look, true, h.postponeFetch(ctx, t, look.result, story, job.Failures, func(failures int) domain.Job {
			again := job
			again.Failures = failures
			return domain.Job{Remind: &again}
		})
	}
	if look.event.Missing = faultOf(look.result.problem); look.result.detail != nil {
		look.event.Detail = *look.result.detail
	}
	look.made, err = h.evaluateLook(view, *source, job.Event, rule, look.event)
	return look, false, err
}

// evaluateLook evaluates an event with its entity's present detail. then is the event as it was raised.
func (h *Hub) evaluateLook(view View, source domain.Source, then domain.EventRef, rule playRule, event domain.Event) (decision, error) {
	rule.compiled = rule.compiled.After(h.now().Sub(event.At))
	known, err := knownOrder(view, then)
	if err != nil {
		return decision{}, err
	}
	order, state := event.Detail.Order, known.State
	switch {
	case event.Missing == domain.FaultEntityNotFound:
		return rule.decline(whyDeleted), nil
	case event.Missing != "" && state != nil:
		// An order's state outlives erasure, and is enough to keep a paid order from being called unpaid.
		bare := event
		bare.Missing, bare.Detail.Order = "", new(state.Refresh(domain.Order{Number: state.Number, Total: state.Total}))
		if evaluation := rule.evaluate(bare); evaluation.Result == domain.NotMatched && (state.Paid.Set || state.Cancelled.Set) {
			return rule.decline(evaluation.Why), nil
		}
	case order != nil && event.Name == domain.OrderStatusChanged && then.Detail != 0:
		// The webhook for a newer status may be late, and will begin a wait of its own.
		entry, err := entryByID(view, then.Detail)
		set := snapshotIn(entry).Order
		if err != nil || set != nil && cmp.Or(set.StatusID, set.Status) != cmp.Or(order.StatusID, order.Status) {
			return rule.decline(whyMovedOn), err
		}
		if set != nil {
			order.PreviousStatus = set.PreviousStatus
		}
	}
	made := rule.decide(event)
	if _, remote := h.remote(source); !remote && state != nil && state.Unwatched(source.State.Since) {
		made = made.doubted(event, whyUnwatched)
	}
	return made, nil
}

// doubted turns a condition that held on a state which may be out of date into one that could not be evaluated.
func (d decision) doubted(event domain.Event, why string) decision {
	if d.verdict.Result != domain.Matched || d.rule.compiled.Resolved().When == "" {
		return d
	}
	d.verdict.Evaluation = domain.Evaluation{Result: domain.Unevaluated, Why: why}
	d.message, d.verdict.Fallback = d.rule.compiled.Render(event, domain.Unevaluated)
	return d
}

// knownOrder is empty for an event that is not about an order.
func knownOrder(view View, ref domain.EventRef) (domain.KnownOrder, error) {
	if ref.Entity.Kind != domain.KindOrder {
		return domain.KnownOrder{}, nil
	}
	return view.Order(ref.Source, ref.Entity.Identity())
}

func (r playRule) decline(why string) decision {
	return decision{rule: r, verdict: domain.Verdict{RuleVersion: r.version(), Evaluation: domain.Evaluation{Result: domain.NotMatched, Why: why}}}
}

// recordLook logs a look, and returns the trace in which its messages belong.
// The order's known state is left alone: changing it here would swallow the event for that change.
func (h *Hub) recordLook(tx Tx, shopID string, job domain.ReminderJob, look reminderLook) eventStory {
	story := eventStory{trace: job.Trace, subject: job.Subject, arrived: tx.Now()}
	h.recordDetail(tx, shopID, &story, domain.Snapshot{Source: job.Event.Source, Entity: job.Event.Entity}, look.result, look.remote)
	story.evaluated = tx.Append(story.entry(domain.EventEvaluated{EventRef: story.ref(look.event), Raised: job.Raised, Verdict: look.made.verdict}), nil)
	return story
}

// happenedAgain reports whether the same event has begun a later wait of the same rule.
func happenedAgain(view View, job domain.ReminderJob) (bool, error) {
	// An event without its detail is logged under the entity's id, and an order can get another number.
	subjects := []string{job.Subject, job.Event.Entity.ID}
	known, err := knownOrder(view, job.Event)
	if err != nil {
		return false, err
	}
	if known.State != nil {
		subjects = append(subjects, known.State.Number)
	}
	slices.Sort(subjects)
	for _, subject := range slices.Compact(subjects) {
		if subject == "" {
			continue
		}
		for entry, err := range entries(view, EntryFilter{Page: Page{After: job.Raised}, Subject: subject, Types: typesOf(domain.EventRaised{})}) {
			if err != nil {
				return false, err
			}
			raised, _ := entry.Fact.(domain.EventRaised)
			_, waits := waitingVerdict(entry, job.Rule)
			same := raised.Source == job.Event.Source && raised.Entity.Identity() == job.Event.Entity.Identity()
			if waits && same && raised.Event == job.Event.Event {
				return true, nil
			}
		}
	}
	return false, nil
}

// recall stands in for a fetch where a source cannot be asked: it gives the latest that its webhooks said.
func recall(view View, ref domain.EventRef) (fetched, error) {
	known, err := knownOrder(view, ref)
	if err != nil {
		return fetched{}, err
	}
	if ref.Entity.Kind == domain.KindOrder {
		// An order that was described after its deletion has been restored.
		if deleted, err := view.Announcement(domain.OrderDeletion().Once(ref.Source, ref.Entity)); deleted > known.Detail || err != nil {
			return fetched{problem: &domain.SourceError{Fault: domain.FaultEntityNotFound}}, err
		}
	}
	known.Detail = cmp.Or(known.Detail, ref.Detail)
	detail, err := lastDetail(view, known)
	if detail == nil {
		return fetched{problem: &domain.SourceError{Fault: domain.FaultErased}}, err
	}
	if known.State != nil && detail.Order != nil {
		order := known.State.Refresh(*detail.Order)
		if detail.Order.Paid == nil && !known.State.Paid.Set {
			order.Paid = nil // not known to be paid is not the same as unpaid
		}
		detail.Order = &order
	}
	return fetched{detail: detail}, nil
}
