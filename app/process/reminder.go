package process

import (
	"context"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Reminders runs the rules that wait before they look at an entity.
type Reminders struct {
	Sources   sources.Types
	Rules     *rules.Compiler
	Fetcher   Fetcher
	Announcer Announcer
}

func reminderTask(types sources.Types, shop *domain.Shop, cmd domain.EvaluateReminder) domain.Task {
	queue := app.LocalQueue
	if source := shop.Source(cmd.Event.Source); source != nil {
		queue = types.Queue(*source)
	}
	return domain.Task{Command: cmd, Queue: queue, Lane: app.EntityLane(cmd.Event.Source, cmd.Event.Entity)}
}

// Evaluate ends a rule's wait: it looks at the entity as it is now, with the rule as it is now.
func (r Reminders) Evaluate(ctx context.Context, task app.Task, cmd domain.EvaluateReminder) (*app.Change, error) {
	if cmd.Recheck != nil {
		return r.recheck(ctx, task, cmd)
	}
	change := task.Change()
	rule, exists := r.Rules.For(change.Shop).Rule(cmd.Rule)
	if !exists || !rule.Trigger.Hears(cmd.Event.Event) {
		verdict := rule.Decline(whySwitchedOff).Verdict
		verdict.Rule = cmd.Rule
		declined := domain.EventEvaluated{EventRef: cmd.Event, Raised: cmd.Raised, Verdict: verdict}
		change.Append(domain.Entry{Trace: cmd.Trace, Subject: cmd.Subject, Fact: declined}, nil)
		return change, nil
	}
	waited, err := waitOf(task.View, cmd)
	if err != nil {
		return nil, err
	}
	if due := task.Joined.Add(rule.Trigger.Wait - waited); rule.Trigger.Wait > waited && due.After(change.Now) {
		cmd.Wait, cmd.Failures = rule.Trigger.Wait, 0
		change.Next = app.Next{Command: cmd, Due: due, YieldLane: true, Fixed: true}
		return change, nil
	}

	if cmd.Imported {
		rule = r.Rules.ForPrograms(change.Shop, rule)
	}
	look, postponed, err := r.look(ctx, task, cmd, rule)
	if postponed != nil || err != nil {
		return postponed, err
	}
	cmd.Wait = rule.Trigger.Wait
	if later := waitLonger(task, cmd, rule, look.event); later != nil {
		return later, nil
	}
	change = task.Change()
	from := r.logLook(change, cmd, look)
	from.Priority = max(task.Priority, domain.Live)
	event := evaluatedEvent{Event: look.event, decisions: []rules.Decision{look.made}}
	return change, r.Announcer.queueMessages(task.View, change, from, cmd.Raised, event, true)
}

// waitLonger returns the change that puts a reminder off because the time that its rule counts from
// has moved, as when an invoice got a later due date. It is nil if the wait is over.
func waitLonger(task app.Task, cmd domain.EvaluateReminder, rule rules.Rule, event domain.Event) *app.Change {
	due := rule.Compiled.WaitEnds(event, time.Time{})
	if !due.After(task.Now()) {
		return nil
	}
	change := task.Change()
	cmd.Failures = 0
	change.Next = app.Next{Command: cmd, Due: due, YieldLane: true, Fixed: cmd.Recheck == nil}
	return change
}

// waitOf returns the wait that a task's time was counted with.
func waitOf(view app.View, cmd domain.EvaluateReminder) (time.Duration, error) {
	if cmd.Wait > 0 {
		return cmd.Wait, nil
	}
	entry, err := app.EntryByID(view, cmd.Raised)
	verdict, _ := waitingVerdict(entry, cmd.Rule)
	return verdict.Until.Sub(entry.At).Round(time.Second), err
}

// waitingVerdict finds, in an event's entry, the verdict by which a rule began to wait.
func waitingVerdict(entry domain.Entry, rule string) (domain.Verdict, bool) {
	raised, _ := entry.Fact.(domain.EventRaised)
	for _, verdict := range raised.Verdicts {
		if verdict.Rule == rule && verdict.Result == domain.Waiting {
			return verdict, true
		}
	}
	return domain.Verdict{Until: entry.At}, false
}
