package app

import (
	"context"
	"slices"
	"time"

	"notify/domain"
)

func (h *Hub) reminderTask(shop *domain.Shop, job domain.ReminderJob, due time.Time) domain.Task {
	queue := localQueue
	if source := shop.Source(job.Event.Source); source != nil {
		queue = h.sourceQueue(*source)
	}
	job.Wait = max(due.Sub(h.now()).Round(time.Second), 0)
	return domain.Task{Job: domain.Job{Remind: &job}, Queue: queue, Lane: thread(job.Event.Source, job.Event.Entity), Due: due, Fixed: true}
}

// remind ends a rule's wait: it looks at the entity as it is now, with the rule as it is now.
func (h *Hub) remind(ctx context.Context, t task, job domain.ReminderJob) error {
	if job.Recheck != nil {
		return h.recheckReminder(ctx, t, job)
	}
	view := h.store.View(ctx, t.Shop)
	rule, exists := h.ruleSet(t.shop).rule(job.Rule)
	if !exists || !rule.trigger.Hears(job.Event.Event) {
		verdict := rule.decline(whySwitchedOff).verdict
		verdict.Rule = job.Rule
		evaluated := domain.EventEvaluated{EventRef: job.Event, Raised: job.Raised, Verdict: verdict}
		return h.finish(ctx, t, domain.Entry{Trace: job.Trace, Subject: job.Subject, Fact: evaluated})
	}
	waited, err := waitOf(view, job)
	if err != nil {
		return err
	}
	if due := t.Joined.Add(rule.trigger.Wait - waited); rule.trigger.Wait > waited && due.After(h.now()) {
		job.Wait, job.Failures = rule.trigger.Wait, 0
		return h.store.Settle(ctx, t.Lease, func(Tx) (Next, error) {
			return Next{Again: due, Job: domain.Job{Remind: &job}, YieldLane: true, Fixed: true}, nil
		})
	}

	if job.Imported {
		rule = h.forPrograms(t.shop, rule)
	}
	look, postponed, err := h.takeSecondLook(ctx, t, job, rule)
	if postponed || err != nil {
		return err
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		shop, err := tx.Shop()
		if err != nil {
			return Next{}, err
		}
		story := h.recordLook(tx, t.Shop, job, look)
		story.priority = max(t.Priority, domain.Live)
		evaluated := evaluatedEvent{Event: look.event, decisions: []decision{look.made}}
		return Next{QueueAt: look.result.throttle}, h.deliver(tx, shop, story, job.Raised, evaluated, true)
	})
}

// waitOf returns the wait that a job's time was counted with.
func waitOf(view View, job domain.ReminderJob) (time.Duration, error) {
	if job.Wait > 0 {
		return job.Wait, nil
	}
	entry, err := entryByID(view, job.Raised)
	verdict, _ := waitingVerdict(entry, job.Rule)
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

// shortenWaits brings forward the looks that were set when a rule's wait was longer.
// One that was set when it was shorter puts itself off when it comes.
func (h *Hub) shortenWaits(ctx context.Context, t task, rule playRule) error {
	const chunk = 200
	view := h.store.View(ctx, t.Shop)
	pending, err := view.PendingTasks()
	if err != nil {
		return err
	}
	var late []PendingTask
	for _, timer := range pending {
		job := timer.Job.Remind
		if job == nil || job.Rule != rule.ID || job.Recheck != nil || !timer.Joined.After(h.now()) {
			continue
		}
		if job.Wait, err = waitOf(view, *job); err != nil {
			return err
		}
		if job.Wait > rule.trigger.Wait {
			late = append(late, timer)
		}
	}
	for timers := range slices.Chunk(late, chunk) {
		err := h.store.Write(ctx, t.Shop, func(tx Tx) error {
			for _, timer := range timers {
				job := *timer.Job.Remind
				due := timer.Joined.Add(rule.trigger.Wait - job.Wait)
				job.Wait = rule.trigger.Wait
				tx.Hasten(timer, domain.Job{Remind: &job}, due)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return h.finish(ctx, t)
}
