package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"notify/domain"
)

const (
	// eraseChunk keeps each transaction short.
	eraseChunk     = 200
	retentionSweep = time.Hour
	// secondLookDelay outlasts any task that had read a payload before it was erased, and then stores what it made of it.
	secondLookDelay = time.Minute
)

func retentionTask(after domain.EntryID, due time.Time, kept ...domain.EntryID) domain.Task {
	job := domain.EraseJob{Scope: domain.EraseByAge, After: after, Kept: kept}
	return domain.Task{Job: domain.Job{Erase: &job}, Queue: timerQueue, Lane: "retention", Key: "retention", Due: due}
}

// lookAgain has a requested erasure repeated shortly. After says that it is in the log already.
func lookAgain(tx Tx, job domain.EraseJob) {
	job.After = cmp.Or(job.After, job.Trace)
	key := fmt.Sprintf("erase/%d/%s", job.Trace, strings.Join(job.Buyers, ","))
	tx.Enqueue(domain.Task{Job: domain.Job{Erase: &job}, Queue: timerQueue, Key: key, Due: tx.Now().Add(secondLookDelay)})
}

func (h *Hub) retention(shop *domain.Shop) time.Duration {
	return cmp.Or(shop.Retention, h.settings.Retention)
}

// continueErasure takes one step of an erasure that a webhook or the retention period asked for.
func (h *Hub) continueErasure(ctx context.Context, t task, job domain.EraseJob) error {
	switch job.Scope {
	case domain.EraseBuyer:
		return h.eraseRequestedBuyer(ctx, t, job)
	case domain.EraseByAge:
		return h.eraseByAge(ctx, t, job)
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		step, err := sweep(tx, job)
		if err != nil {
			return Next{}, err
		}
		if step.erased > 0 || job.After == 0 {
			tx.Append(domain.Entry{Trace: job.Trace, Fact: domain.DataErased{Scope: job.Scope, Payloads: step.erased}}, nil)
			lookAgain(tx, step.rest)
		}
		if step.more {
			return Next{Again: tx.Now(), Job: domain.Job{Erase: &step.rest}}, nil
		}
		return Next{}, nil
	})
}

// eraseByAge erases the next stretch of what is past the retention period. What unfinished
// work needs is noted in the job, and erased by the first sweep after that work has ended.
func (h *Hub) eraseByAge(ctx context.Context, t task, job domain.EraseJob) error {
	// Finding what is needed reads the shop's whole queue, so it is done for several transactions at once.
	const stretch = 25 * eraseChunk
	retention := h.retention(t.shop)
	if retention == 0 {
		return h.finish(ctx, t)
	}
	view, until := h.store.View(ctx, t.Shop), h.now().Add(-retention)
	old, read := slices.Clone(job.Kept), 0
	for entry, err := range entries(view, EntryFilter{Page: Page{After: job.After, Until: until}}) {
		if err != nil {
			return err
		}
		if _, configuration := entry.Fact.(domain.RuleChanged); !configuration {
			old = append(old, entry.ID)
		}
		job.After = entry.ID
		if read++; read == stretch {
			break
		}
	}
	var needed map[domain.EntryID]bool
	var err error
	if len(old) > 0 {
		if needed, err = h.neededPayloads(view, t.shop); err != nil {
			return err
		}
	}
	job.Kept = slices.DeleteFunc(slices.Clone(old), func(id domain.EntryID) bool { return !needed[id] })
	for doomed := range slices.Chunk(slices.DeleteFunc(old, func(id domain.EntryID) bool { return needed[id] }), eraseChunk) {
		err := h.store.Write(ctx, t.Shop, func(tx Tx) error {
			erased, err := tx.ErasePayloads(doomed)
			if erased > 0 {
				tx.Append(domain.Entry{Fact: domain.DataErased{Scope: job.Scope, Payloads: erased}}, nil)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		if read == stretch {
			return Next{Again: tx.Now(), Job: domain.Job{Erase: &job}}, nil
		}
		tx.Enqueue(retentionTask(job.After, tx.Now().Add(retentionSweep), job.Kept...))
		return Next{}, nil
	})
}

type sweepStep struct {
	erased int
	more   bool
	rest   domain.EraseJob
}

// sweep erases what a job covers in the next stretch of the log.
func sweep(tx Tx, job domain.EraseJob) (sweepStep, error) {
	found, err := tx.Entries(EntryFilter{Page: Page{After: job.After, Limit: eraseChunk}})
	if err != nil {
		return sweepStep{}, err
	}
	step := sweepStep{rest: job, more: len(found) == eraseChunk}
	var doomed []domain.EntryID
	for _, entry := range found {
		covered, err := covers(tx, job, entry)
		if err != nil {
			return step, err
		}
		if step.rest.After = entry.ID; covered {
			doomed = append(doomed, entry.ID)
		}
	}
	step.erased, err = tx.ErasePayloads(doomed)
	return step, err
}

// covers reports whether an erasure that goes through the log takes an entry's payload.
func covers(view View, job domain.EraseJob, entry domain.Entry) (bool, error) {
	switch {
	case job.Scope == domain.EraseShop:
		return true, nil
	case entry.TraceID() > job.Trace:
		return false, nil // it came after the request, and is still to be announced
	}
	switch fact := entry.Fact.(type) {
	case domain.WebhookReceived, domain.WebhookRecovered:
		arrival, _ := arrivalIn(entry)
		return arrival.Source == job.Source, nil
	case domain.DetailFetched, domain.DetailRead:
		return snapshotIn(entry).Source == job.Source, nil
	case domain.DeliveryQueued:
		return fact.Hold != domain.HoldDigest && (isDigest(fact.DeliverySpec) || strings.HasPrefix(fact.Thread, job.Source+"/")), nil
	case domain.DeliveriesPlanned:
		return strings.HasPrefix(fact.Thread, job.Source+"/") || strings.HasPrefix(fact.Thread, "digest/"), nil
	case domain.DigestGathered:
		member, err := entryByID(view, fact.Raised)
		raised, _ := member.Fact.(domain.EventRaised)
		return raised.Source == job.Source, err
	case domain.DeliveryReleased:
		return true, nil // a digest may mix sources, and goes with any of them
	}
	return false, nil
}

// EraseShop destroys a shop's payloads, and then its key and configuration. Its entries stay, and
// still verify. If it is interrupted, running it again finishes it.
func (h *Hub) EraseShop(ctx context.Context, shopID string, by domain.Actor) (int, error) {
	if _, err := h.Shop(ctx, shopID); err != nil {
		if shopID != "" && domain.CodeOf(err) == domain.NotFound {
			// One that only the log knows is erased already, but the caller's clearing up may have been cut short.
			_, err = h.LoggedShops(ctx, shopID)
		}
		return 0, err
	}
	defer h.ruleSets.Delete(shopID)
	var total int
	for job := (domain.EraseJob{Scope: domain.EraseShop}); ; {
		var step sweepStep
		err := h.store.Write(ctx, shopID, func(tx Tx) (err error) {
			if step, err = sweep(tx, job); err == nil && !step.more {
				step.more, err = abandonDeliveries(tx)
			}
			// Each step is logged with what it erases, since it may be the last before an interruption.
			if err == nil && (!step.more || step.erased > 0) {
				tx.Append(domain.Entry{By: by, Fact: domain.DataErased{Scope: job.Scope, Payloads: step.erased}}, nil)
			}
			if err == nil && !step.more {
				tx.DestroyShop()
			}
			return err
		})
		if err != nil {
			return total, err
		}
		if total += step.erased; !step.more {
			return total, nil
		}
		job = step.rest
	}
}

// abandonDeliveries ends some of the deliveries and digests whose tasks go with their shop.
// A digest left open would swallow the events of a later shop with the same id.
func abandonDeliveries(tx Tx) (more bool, err error) {
	unfinished, err := tx.Deliveries(DeliveryFilter{
		Page: Page{Limit: eraseChunk}, Statuses: []domain.DeliveryStatus{domain.Queued, domain.InProgress, domain.Retrying, domain.Held},
	})
	if err != nil {
		return false, err
	}
	for _, delivery := range unfinished {
		step := stepOf(delivery, domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased})
		tx.Append(domain.Entry{Trace: delivery.Trace, Fact: domain.DeliverySkipped{DeliveryStep: step}}, nil)
		if delivery.Hold != domain.HoldDigest {
			continue
		}
		window, err := tx.Digest(delivery.Rule().Rule)
		if err != nil {
			return false, err
		}
		if window.Count > 0 {
			tx.Append(domain.Entry{Trace: window.Trace, Fact: domain.DigestClosed{Rule: delivery.Rule().Rule, Count: window.Count}}, nil)
		}
	}
	return len(unfinished) == eraseChunk, nil
}
