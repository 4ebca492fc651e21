package app

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"notify/domain"
)

// A reminder is sent without another look for freshFor after the last one. That time doubles with each
// look that is not followed by an attempt, so a slow queue cannot keep it going to and fro.
const (
	freshFor          = 2 * time.Second
	maxFreshDoublings = 10
)

// recheck keeps a message that tells how things stand from being sent once that may have changed.
// If it has to be evaluated again, recheck settles the task and reports true. queueAt is as in Next.
func (h *Hub) recheck(ctx context.Context, t task, job domain.SendJob, queueAt time.Time) (bool, error) {
	if h.fresh(job) {
		return false, nil
	}
	view := h.store.View(ctx, t.Shop)
	queued, err := entryByID(view, job.Queued)
	if err != nil {
		return false, err
	}
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	if job.Arrived.IsZero() {
		job.Rechecks = 0
	}
	job.Rechecks++
	check := domain.Recheck{Send: job, Joined: t.Joined, Priority: t.Priority}
	switch {
	case job.Notice && h.now().Sub(queued.At) <= freshFor:
		return false, nil
	case job.Notice:
		if over, err := fixed(view, t.shop, fact.Notice); !over || err != nil {
			return false, err
		}
		return true, h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
			return Next{QueueAt: queueAt}, h.resume(tx, check, rewritten{})
		})
	case fact.Event.Scheduled():
		return h.recheckScheduled(ctx, t, check, fact.DeliverySpec, queueAt)
	}

	first, found, err := h.firstReminder(view, t.shop, queued, check)
	if !found || err != nil {
		return false, err
	}
	newest, err := view.Entries(EntryFilter{Page: Page{Newest: true, Limit: 1}})
	if err != nil {
		return false, err
	}
	first.Recheck.After = newest[0].ID
	return true, h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		tx.Enqueue(h.recheckTask(t.shop, first, tx.Now()))
		return Next{QueueAt: queueAt}, nil
	})
}

// fresh is true for news that has never waited, and for a reminder that was evaluated a moment ago.
func (h *Hub) fresh(job domain.SendJob) bool {
	if job.Arrived.IsZero() {
		return false
	}
	age := h.now().Sub(job.Arrived)
	return job.Evaluated == 0 || age.Abs() <= freshFor<<min(job.Rechecks, maxFreshDoublings)
}

// fixed reports whether the shop has no trouble left of the kind that a notice says it has.
func fixed(view View, shop *domain.Shop, notice domain.NoticeKind) (bool, error) {
	switch notice {
	case domain.NoticePaused:
		return !slices.ContainsFunc(shop.Destinations, func(d domain.Destination) bool { return d.State.Paused != "" }), nil
	case domain.NoticeSourceProblem:
		if slices.ContainsFunc(shop.Sources, func(source domain.Source) bool { return SourceProblem(source) != nil }) {
			return false, nil
		}
		// A source's checks may work while its fetches do not.
		pending, err := view.PendingTasks()
		return !slices.ContainsFunc(pending, func(waiting PendingTask) bool { return waiting.Job.Process != nil && waiting.Job.Process.Failures > 0 }), err
	default:
		return false, nil
	}
}

func (h *Hub) recheckTask(shop *domain.Shop, job domain.ReminderJob, now time.Time) domain.Task {
	task := h.reminderTask(shop, job, now)
	task.Fixed = false // resuming a suspended source has to wake it
	task.Priority = job.Recheck.Priority
	return task
}

// firstReminder returns the job that looks at a delivery's reminder, or at the first of its digest, if it has any.
func (h *Hub) firstReminder(view View, shop *domain.Shop, queued domain.Entry, check domain.Recheck) (domain.ReminderJob, bool, error) {
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	if !isDigest(fact.DeliverySpec) {
		check.Version = fact.Rule().Version
		return reminderOf(view, fact.Raised, fact.Rule().Rule, check)
	}
	if waits, err := h.gathersReminders(view, shop, fact.Rule()); !waits || err != nil {
		return domain.ReminderJob{}, false, err
	}
	first, closed, err := digestBounds(view, queued)
	if err != nil {
		return domain.ReminderJob{}, false, err
	}
	check.Member, check.Closed = first-1, closed
	return nextReminder(view, fact.Rule().Rule, check)
}

// reminderOf returns the job that looks at an event again, if the rule waited on it.
func reminderOf(view View, raised domain.EntryID, rule string, check domain.Recheck) (domain.ReminderJob, bool, error) {
	if raised == 0 {
		return domain.ReminderJob{}, false, nil
	}
	entry, err := entryByID(view, raised)
	fact, _ := entry.Fact.(domain.EventRaised)
	_, waited := waitingVerdict(entry, rule)
	return domain.ReminderJob{Rule: rule, Event: fact.EventRef, Raised: raised, Trace: entry.TraceID(), Subject: entry.Subject, Recheck: &check}, waited, err
}

// recheckReminder evaluates one reminder of a delivery again. After the last, the delivery goes on or is skipped.
func (h *Hub) recheckReminder(ctx context.Context, t task, job domain.ReminderJob) error {
	view, check := h.store.View(ctx, t.Shop), *job.Recheck
	latest, err := latestLook(view, job.Subject, job.Raised, job.Rule, check.After)
	if err != nil {
		return err
	}
	var throttle time.Time
	if latest.Raised == 0 {
		rule, err := h.ruleAsItWas(view, t.shop, domain.RuleVersion{Rule: job.Rule, Version: check.Version})
		if err != nil {
			return err
		}
		if postponed, err := h.awaitFullWait(ctx, t, job, rule); postponed || err != nil {
			return err
		}
		look, postponed, err := h.takeSecondLook(ctx, t, job, rule)
		if postponed || err != nil {
			return err
		}
		throttle = look.result.throttle
		// This is written first, so that the message is put together from the log and outside a transaction.
		err = h.store.Write(ctx, t.Shop, func(tx Tx) error {
			h.recordLook(tx, t.Shop, job, look)
			return nil
		})
		if err != nil {
			return err
		}
	}

	rewrite := h.rewriteReminder
	if check.Closed != 0 {
		next, found, err := nextReminder(view, job.Rule, check)
		if err != nil {
			return err
		}
		if found {
			return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
				tx.Enqueue(h.recheckTask(t.shop, next, tx.Now()))
				return Next{QueueAt: throttle}, nil
			})
		}
		rewrite = h.rewriteDigest
	}
	written, err := rewrite(view, t.shop, job)
	if err != nil {
		return err
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		return Next{QueueAt: throttle}, h.resume(tx, check, written)
	})
}

// awaitFullWait puts off a reminder that was made too soon, by a clock that has been set back since.
func (h *Hub) awaitFullWait(ctx context.Context, t task, job domain.ReminderJob, rule playRule) (postponed bool, err error) {
	raised, err := entryByID(h.store.View(ctx, t.Shop), job.Raised)
	// Either clock may have been ahead then, the source's or Notify's.
	due := slices.MinFunc([]time.Time{raised.At, job.Event.Occurred}, time.Time.Compare).Add(rule.trigger.Wait)
	if err != nil || !due.After(h.now()) {
		return false, err
	}
	return true, h.store.Settle(ctx, t.Lease, func(Tx) (Next, error) {
		return Next{Again: due, Job: domain.Job{Remind: &job}, YieldLane: true}, nil
	})
}

// latestLook returns a rule's last look at an event after an entry. It is empty if there was none.
func latestLook(view View, subject string, raised domain.EntryID, rule string, after domain.EntryID) (domain.EventEvaluated, error) {
	for entry, err := range entries(view, EntryFilter{Page: Page{After: after, Newest: true}, Subject: subject, Types: typesOf(domain.EventEvaluated{})}) {
		if look, _ := entry.Fact.(domain.EventEvaluated); err != nil || look.Raised == raised && look.Verdict.Rule == rule {
			return look, err
		}
	}
	return domain.EventEvaluated{}, nil
}

// rewritten is a message as it would be written now.
type rewritten struct {
	// holds is false if there is nothing left to say.
	holds   bool
	message domain.Message
	buyers  []string
	// amount is what a reminder adds to a digest's totals.
	amount *domain.Money
}

// rewriteReminder writes a reminder from the latest look at its entity.
func (h *Hub) rewriteReminder(view View, shop *domain.Shop, job domain.ReminderJob) (rewritten, error) {
	look, err := latestLook(view, job.Subject, job.Raised, job.Rule, job.Recheck.After)
	if err != nil {
		return rewritten{}, err
	}
	return h.writeReminder(view, shop, look)
}

func (h *Hub) writeReminder(view View, shop *domain.Shop, look domain.EventEvaluated) (rewritten, error) {
	if !look.Verdict.Result.Sends() {
		return rewritten{}, nil
	}
	rule, err := h.ruleAsItWas(view, shop, look.Verdict.RuleVersion)
	if err != nil {
		return rewritten{}, err
	}
	event, err := loggedEvent(view, look.EventRef)
	if err != nil {
		return rewritten{}, err
	}
	message, _ := rule.compiled.After(h.now().Sub(event.At)).Render(event, look.Verdict.Result)
	return rewritten{holds: true, message: message, buyers: h.buyerTags(shop.ID, event.Source, event.Detail.Buyer), amount: digestAmount(event)}, nil
}

// resume returns a delivery to its place in its destination's queue with its new message, or skips it.
func (h *Hub) resume(tx Tx, check domain.Recheck, written rewritten) error {
	job := check.Send
	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	queued, err := entryByID(tx, job.Queued)
	if err != nil {
		return err
	}
	payload, err := tx.Payload(job.Outbound)
	erased := errors.Is(err, domain.ErrErased)
	if err != nil && !erased {
		return err
	}

	fact, _ := queued.Fact.(domain.DeliveryQueued)
	step := domain.DeliveryStep{Queued: job.Queued, ID: job.ID, Destination: job.Destination, Progress: domain.Progress{Status: domain.Queued}}
	destination := shop.Destination(job.Destination)
	switch {
	case !written.holds:
		step.Fault = domain.FaultOutdated
	case erased:
		step.Fault = domain.FaultErased
	case destination == nil:
		step.Fault = domain.FaultRemoved
	}
	if step.Fault != "" {
		step.Status = domain.Skipped
		tx.Append(domain.Entry{Trace: job.Trace, Fact: domain.DeliverySkipped{DeliveryStep: step}}, nil)
		if destination != nil && !job.WaitingSince.IsZero() {
			h.passProbeOn(tx, *destination, job.ID)
		}
		return nil
	}

	// A program gets the same body on every attempt.
	if msg := *payload.Outbound; msg.Event.Name == "" && !sameWords(msg.Message, written.message) {
		msg.Message = written.message
		buyers := slices.Compact(slices.Sorted(slices.Values(slices.Concat(payload.Buyers, written.buyers))))
		released := domain.Entry{Trace: job.Trace, Fact: domain.DeliveryReleased{DeliveryStep: step}}
		job.Outbound = tx.Append(released, &domain.Payload{Outbound: &msg, Buyers: buyers})
	}
	job.Arrived, job.Evaluated = tx.Now(), max(job.Evaluated, fact.Raised)
	// It goes ahead of those that joined at the same time, or it would be stale again by its turn.
	due := check.Joined.Add(-time.Microsecond)
	task := domain.Task{Job: domain.Job{Send: &job}, Queue: h.destinationQueue(*destination), Lane: sendLane(job.Destination, fact.Thread), Due: due}
	task.Priority = check.Priority
	tx.Enqueue(task)
	return nil
}

// sameWords leaves out the time, which the footer says and which does not compare well once it has been stored.
func sameWords(a, b domain.Message) bool {
	a.At, b.At = time.Time{}, time.Time{}
	return reflect.DeepEqual(a, b)
}
