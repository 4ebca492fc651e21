package app

import (
	"context"
	"time"

	"notify/domain"
)

const (
	// maxStumbles take about a quarter of an hour, with waits that double from a second.
	maxStumbles    = 11
	longestStumble = 5 * time.Minute
)

// stumble follows a failure of Notify's own. The task is tried again, but one that keeps others of its lane
// waiting is given up in the end, in a way that the log shows and that `replay` or `reprocess` can undo.
func (h *Hub) stumble(ctx context.Context, t task, job domain.Job, cause error) error {
	h.log.Error("a task failed", "shop", t.Shop, "task", t.Task, "trace", job.Trace(), "error", cause)
	job.InternalRetries++
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		switch {
		case job.InternalRetries < maxStumbles:
		case job.Send != nil:
			s := sending{task: t, job: *job.Send}
			tx.Append(s.entry(domain.DeliveryAttempted{
				DeliveryStep: s.step(domain.Progress{Status: domain.DeadLetter, Fault: domain.FaultInternal}),
				Outcome:      domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultInternal},
			}), nil)
			return Next{}, scheduleReport(tx)
		case job.Process != nil:
			tx.Append(unprocessed(job.Process.Source, job.Process.Webhook, job.Process.Signal.Entity.ID), nil)
			return Next{}, nil
		}
		wait := min(time.Second<<min(job.InternalRetries-1, maxDoublings), longestStumble)
		// A second look can wait out of the way for ever.
		return Next{Again: tx.Now().Add(wait), Job: job, Failed: true, YieldLane: job.Remind != nil}, nil
	})
}

func unprocessed(source string, webhook domain.EntryID, subject string) domain.Entry {
	return domain.Entry{Trace: webhook, Subject: subject, Fact: domain.WebhookUnreadable{
		Source: source, Webhook: webhook, Why: "Notify failed to process it; the operator's log has the cause",
	}}
}
