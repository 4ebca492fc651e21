package process

import (
	"cmp"
	"context"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Why a reminder is dropped without evaluating the condition.
var (
	whySwitchedOff = domain.Because("verdict.switched_off")
	whyDeleted     = domain.Because("verdict.deleted")
	whyErased      = domain.Because("verdict.erased")
	whyRepeated    = domain.Because("verdict.repeated")
	whySameStatus  = domain.Because("verdict.same_status")
	whyMovedOn     = domain.Because("verdict.moved_on")
	whyUnwatched   = domain.Because("verdict.unwatched")
)

// reminderLook is what a rule that has waited makes of an entity as it is now.
type reminderLook struct {
	event  domain.Event
	result fetched
	remote bool
	cover  sources.Cover
	made   rules.Decision
}

// look reads and evaluates the entity. If its source has to be asked later, it returns the change that puts the task off.
func (r Reminders) look(
	ctx context.Context, task app.Task, cmd domain.EvaluateReminder, rule rules.Rule,
) (look reminderLook, postponed *app.Change, err error) {
	look.event = cmd.Event.Bare()
	source := task.Shop.Source(cmd.Event.Source)
	if source == nil || source.Disabled || source.State.InstallStatus == domain.Uninstalled {
		look.made = rule.Decline(whySwitchedOff)
		return look, nil, nil
	}
	if why, err := superseded(task.View, cmd, rule); !why.IsZero() || err != nil {
		look.made = rule.Decline(why)
		return look, nil, err
	}
	if look.cover, err = r.erasedLook(task.View, cmd, nil); look.cover.Erased || err != nil {
		look.made = rule.Decline(whyErased)
		return look, nil, err
	}

	look.remote = r.Sources.HasAPI(*source)
	if look.remote {
		look.result, err = r.Fetcher.fetchAgain(ctx, task, *source, cmd.Event, cmd.Failures)
	} else {
		look.result, err = recall(task.View, cmd.Event)
	}
	if err != nil {
		return look, nil, err
	}
	if look.remote && r.Fetcher.shouldRetry(look.result, cmd.Failures) {
		change, due, err := r.Fetcher.postpone(task, look.result, deliver.Cause{Trace: cmd.Trace, Subject: cmd.Subject}, &cmd.Failures)
		return look, change.Again(cmd, due), err
	}
	if look.cover, err = r.erasedLook(task.View, cmd, look.result.detail); look.cover.Erased || err != nil {
		return reminderLook{event: look.event, cover: look.cover, made: rule.Decline(whyErased)}, nil, err
	}
	look.event.Missing = sources.FaultOf(look.result.problem)
	if look.result.detail != nil {
		look.event.Detail = *look.result.detail
	}
	rule.Compiled = rule.Compiled.After(task.Now().Sub(look.event.At))
	look.made, err = r.evaluateLook(task.View, *source, cmd.Event, rule, look.event)
	return look, nil, err
}

// evaluateLook evaluates an event with its entity's present detail. then is the event as it was raised.
func (r Reminders) evaluateLook(view app.View, source domain.Source, then domain.EventRef, rule rules.Rule, event domain.Event) (rules.Decision, error) {
	known, err := app.OrderOf(view, then)
	if err != nil {
		return rules.Decision{}, err
	}
	order, state := event.Detail.Order, known.State
	if order != nil && r.Sources.HasAPI(source) {
		order.StatusSince = state.StatusSinceOf(*order, state != nil && source.State.Since.Covers(domain.OrderStatusChanged, state.SeenAt))
		order.PreviousStatus = state.StatusBefore(*order)
	}
	switch {
	case event.Missing == domain.FaultEntityNotFound:
		return rule.Decline(whyDeleted), nil
	case event.Missing != "" && state != nil:
		// An order's state outlives erasure, and is enough to keep a paid order from being called unpaid.
		bare := event
		bare.Missing, bare.Detail.Order = "", new(state.Refresh(domain.Order{Number: state.Number, Total: state.Total}))
		evaluation := rule.Evaluate(bare)
		// The state has no items, so their absence proves nothing.
		if evaluation.Result == domain.NotMatched && evaluation.Why.Code != domain.NoItemsListed && (state.Paid.Set || state.Cancelled.Set) {
			return rule.Decline(evaluation.Why), nil
		}
		// A message without detail names the order by its id, which need not be one that the owner has ever seen.
		event.Entity.ID = cmp.Or(state.Number, event.Entity.ID)
	case order != nil && event.Name == domain.OrderStatusChanged && then.Detail != 0:
		// The webhook for a newer status may be late, and will begin a wait of its own.
		entry, err := app.EntryByID(view, then.Detail)
		set := entry.Snapshot().Order
		if err != nil || set != nil && !set.HasStatusOf(*order) {
			return rule.Decline(whyMovedOn), err
		}
		if set != nil {
			order.PreviousStatus = set.PreviousStatus
		}
	}
	made := rule.Decide(event)
	if !r.Sources.HasAPI(source) && state != nil && state.Unwatched(source.State.Since) {
		made = doubted(made, event, whyUnwatched)
	}
	return made, nil
}

// doubted turns a condition that held on a state which may be out of date into one that could not be evaluated.
func doubted(d rules.Decision, event domain.Event, why domain.Reason) rules.Decision {
	if d.Verdict.Result != domain.Matched || d.Rule.Compiled.Resolved().When == "" {
		return d
	}
	d.Verdict.Evaluation = domain.Evaluation{Result: domain.Unevaluated, Why: why}
	d.Message, d.Verdict.Fallback = d.Rule.Compiled.Render(event, domain.Unevaluated)
	return d
}

// logLook logs a look, and returns where its messages belong.
// The order's known state is left alone: changing it here would swallow the event for that change.
func (r Reminders) logLook(change *app.Change, cmd domain.EvaluateReminder, look reminderLook) origin {
	change.Next.ShutUntil = look.result.throttle
	look.cover.Extend(change, cmd.Trace)
	from := origin{Cause: deliver.Cause{Trace: cmd.Trace, Subject: cmd.Subject, Arrived: change.Now}}
	r.Announcer.logDetail(change, &from, domain.Snapshot{Source: cmd.Event.Source, Entity: cmd.Event.Entity}, look.result, look.remote)
	evaluated := domain.EventEvaluated{EventRef: from.ref(look.event), Raised: cmd.Raised, Verdict: look.made.Verdict}
	from.evaluated = change.Append(from.Entry(evaluated), nil)
	return from
}

// recall stands in for a fetch where a source cannot be asked: it gives the latest that its webhooks said.
func recall(view app.View, ref domain.EventRef) (fetched, error) {
	known, err := app.OrderOf(view, ref)
	if err != nil {
		return fetched{}, err
	}
	if ref.Entity.Kind == domain.KindOrder {
		// An order that was described after its deletion has been restored.
		if deleted, err := view.FirstEntry(domain.OrderDeletion().Once(ref.Source, ref.Entity)); deleted > known.Detail || err != nil {
			return fetched{problem: &domain.SourceError{Fault: domain.FaultEntityNotFound}}, err
		}
	}
	detail, err := app.StoredDetail(view, cmp.Or(known.Detail, ref.Detail))
	if detail == nil {
		return fetched{problem: &domain.SourceError{Fault: domain.FaultErased}}, err
	}
	if known.State != nil && detail.Order != nil {
		detail.Order = new(refreshed(*known.State, *detail.Order))
	}
	return fetched{detail: detail}, nil
}
