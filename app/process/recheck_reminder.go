package process

import (
	"context"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// recheckTask is not Fixed, since resuming a suspended source has to wake it.
func recheckTask(types sources.Types, shop *domain.Shop, cmd domain.EvaluateReminder) domain.Task {
	task := reminderTask(types, shop, cmd)
	task.Priority = cmd.Recheck.Priority
	return task
}

// firstReminder returns the command that looks at a delivery's reminder, or at the first of its digest, if it has any.
func firstReminder(
	view app.View, compiler *rules.Compiler, shop *domain.Shop, queued domain.Entry, check domain.Recheck,
) (domain.EvaluateReminder, bool, error) {
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	if !fact.IsDigest() {
		check.Version = fact.Rule().Version
		return reminderOf(view, fact.Raised, fact.Rule().Rule, check)
	}
	if waits, err := gathersReminders(view, compiler, shop, fact.Rule()); !waits || err != nil {
		return domain.EvaluateReminder{}, false, err
	}
	first, closed, err := digestBounds(view, queued)
	if err != nil {
		return domain.EvaluateReminder{}, false, err
	}
	check.Member, check.Closed = first-1, closed
	return nextReminder(view, fact.Rule().Rule, check)
}

// reminderOf returns the command that looks at an event again, if the rule waited on it.
func reminderOf(view app.View, raised domain.EntryID, rule string, check domain.Recheck) (domain.EvaluateReminder, bool, error) {
	if raised == 0 {
		return domain.EvaluateReminder{}, false, nil
	}
	entry, err := app.EntryByID(view, raised)
	fact, _ := entry.Fact.(domain.EventRaised)
	_, waited := waitingVerdict(entry, rule)
	return domain.EvaluateReminder{Rule: rule, Event: fact.EventRef, Raised: raised, Trace: entry.TraceID(),
		Subject: entry.Subject, Recheck: &check}, waited, err
}

// recheck evaluates one reminder of a delivery again. After the last, the delivery goes on or is skipped.
func (r Reminders) recheck(ctx context.Context, task app.Task, cmd domain.EvaluateReminder) (*app.Change, error) {
	view, change, check := task.View, task.Change(), *cmd.Recheck
	latest, err := latestLook(view, cmd.Subject, cmd.Raised, cmd.Rule, check.After)
	if err != nil {
		return nil, err
	}
	if latest.Raised == 0 {
		return r.lookAfresh(ctx, task, cmd)
	}
	if check.Closed != 0 {
		return r.recheckDigest(view, change, cmd)
	}
	written, err := r.writeReminder(view, change, latest)
	if err != nil {
		return nil, err
	}
	return change, r.Announcer.Outbox.Return(view, change, check, written)
}

// lookAfresh logs a new look at the entity, and has the task run again to write the message from the log.
func (r Reminders) lookAfresh(ctx context.Context, task app.Task, cmd domain.EvaluateReminder) (*app.Change, error) {
	rule, err := r.Rules.AsItWas(task.View, task.Shop, domain.RuleVersion{Rule: cmd.Rule, Version: cmd.Recheck.Version})
	if err != nil {
		return nil, err
	}
	raised, err := app.EntryByID(task.View, cmd.Raised)
	if err != nil {
		return nil, err
	}
	// The reminder may have been made too soon, by a clock that has been set back since: the source's or Notify's.
	if due := domain.Earlier(raised.At, cmd.Event.Occurred).Add(rule.Trigger.Wait); due.After(task.Now()) {
		change := task.Change()
		change.Next = app.Next{Command: cmd, Due: due, YieldLane: true}
		return change, nil
	}
	look, postponed, err := r.look(ctx, task, cmd, rule)
	if postponed != nil || err != nil {
		return postponed, err
	}
	if later := waitLonger(task, cmd, rule, look.event); later != nil {
		return later, nil
	}
	change := task.Change()
	r.logLook(change, cmd, look)
	return change.Again(cmd, task.Joined), nil
}

// latestLook returns a rule's last look at an event after an entry. It is empty if there was none.
func latestLook(view app.View, subject string, raised domain.EntryID, rule string, after domain.EntryID) (domain.EventEvaluated, error) {
	entry, err := latestLookEntry(view, subject, raised, rule, after)
	look, _ := entry.Fact.(domain.EventEvaluated)
	return look, err
}

func latestLookEntry(view app.View, subject string, raised domain.EntryID, rule string, after domain.EntryID) (domain.Entry, error) {
	looks := app.EntryFilter{Page: app.Page{After: after, Newest: true}, Subject: subject, Types: domain.TypesOf(domain.EventEvaluated{})}
	for entry, err := range app.Entries(view, looks) {
		if look, _ := entry.Fact.(domain.EventEvaluated); err != nil || look.Raised == raised && look.Verdict.Rule == rule {
			return entry, err
		}
	}
	return domain.Entry{}, nil
}

// writeReminder writes a reminder from a look at its entity.
func (r Reminders) writeReminder(view app.View, change *app.Change, look domain.EventEvaluated) (deliver.Rewritten, error) {
	if look.Verdict.Result == domain.Withheld {
		return deliver.Rewritten{Fault: domain.FaultItemsUnknown}, nil
	}
	if !look.Verdict.Result.Sends() {
		return deliver.Rewritten{}, nil
	}
	rule, err := r.Rules.AsItWas(view, change.Shop, look.Verdict.RuleVersion)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	event, err := app.LoggedEvent(view, look.EventRef)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	event, _ = rule.Compiled.Narrow(event)
	message, _ := rule.Compiled.After(change.Now.Sub(event.At)).Render(event, look.Verdict.Result)
	buyers := app.BuyerTags(r.Announcer.Keys, change.ShopID, event.Source, event.Detail.Buyer)
	return deliver.Rewritten{Holds: true, Message: message, Buyers: buyers}, nil
}
