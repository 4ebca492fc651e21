package app

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"notify/domain"
)

// taskTimeout bounds a task's network calls. Recording its outcome is not bounded.
const taskTimeout = 20 * time.Second

// Queues for work that uses no outside resource.
var (
	localQueue = domain.Queue{Name: "local", Width: 64}
	timerQueue = domain.Queue{Name: "timers", Width: 2}
)

func sourceQueueName(id string) string      { return "source/" + id }
func destinationQueueName(id string) string { return "destination/" + id }

func (a Adapters) sourceQueue(source domain.Source) domain.Queue {
	if remote, ok := a.remote(source); ok {
		return domain.Queue{Name: sourceQueueName(source.ID), Width: remote.Connections(), Pool: remote.Pool().Name}
	}
	return localQueue
}

func (a Adapters) destinationQueue(destination domain.Destination) domain.Queue {
	traits := a.traits(destination)
	return domain.Queue{Name: destinationQueueName(destination.ID), Width: traits.Parallel, Pool: traits.Pool.Name}
}

// Pools lists the connections that shops share.
func (a Adapters) Pools() []domain.Pool {
	var pools []domain.Pool
	for _, source := range a.Sources {
		if remote, ok := source.(RemoteSource); ok {
			pools = append(pools, remote.Pool())
		}
	}
	for name, channel := range a.Channels {
		if pool := channel.Traits(domain.Destination{Type: name}).Pool; pool.Name != "" {
			pools = append(pools, pool)
		}
	}
	return pools
}

// thread names one entity of one source. It is the lane of the entity's fetches.
func thread(sourceID string, entity domain.Entity) string {
	return sourceID + "/" + string(entity.Kind) + "/" + entity.ID
}

// task is a claimed task, with its shop as of the claim.
type task struct {
	domain.Lease
	shop *domain.Shop
}

// Work does one claimed task and records what came of it. If it fails, the task is left to its lease.
func (h *Hub) Work(ctx context.Context, lease domain.Lease, job domain.Job) error {
	t := task{Lease: lease, shop: h.store.CachedShop(lease.Shop)}
	// A failure of Notify's own may have come after the work was done.
	t.Interrupted = t.Interrupted || job.InternalRetries > 0
	err := h.do(ctx, t, job)
	if err == nil || errors.Is(err, domain.ErrLeaseLost) {
		return err
	}
	return h.stumble(ctx, t, job, err)
}

func (h *Hub) do(ctx context.Context, t task, job domain.Job) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
		}
	}()
	switch {
	case job.Mail != nil:
		return h.sendLetter(ctx, t, *job.Mail)
	case t.shop == nil:
		return h.finish(ctx, t)
	case job.Process != nil:
		return h.process(ctx, t, *job.Process)
	case job.Compare != nil:
		return h.compareAgain(ctx, t, *job.Compare)
	case job.FanOut != nil:
		return h.fanOut(ctx, t, *job.FanOut)
	case job.ReportImport != nil:
		return h.reportImport(ctx, t, *job.ReportImport)
	case job.Send != nil:
		return h.send(ctx, t, *job.Send)
	case job.Probe != nil:
		return h.probeOutage(ctx, t, *job.Probe)
	case job.Remind != nil:
		return h.remind(ctx, t, *job.Remind)
	case job.Connect != nil:
		return h.connectSource(ctx, t, *job.Connect)
	case job.CatchUp != nil:
		return h.catchUp(ctx, t, *job.CatchUp)
	case job.CloseDigest != nil:
		return h.closeDigest(ctx, t, *job.CloseDigest)
	case job.Schedule != nil:
		return h.runSchedule(ctx, t, *job.Schedule)
	case job.Report != nil:
		return h.reportDeadLetters(ctx, t)
	case job.Erase != nil:
		return h.continueErasure(ctx, t, *job.Erase)
	}
	return fmt.Errorf("task %d has a job that this version does not know", t.Task)
}

// finish ends a task, with entries that say why.
func (h *Hub) finish(ctx context.Context, t task, entries ...domain.Entry) error {
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		for _, entry := range entries {
			tx.Append(entry, nil)
		}
		return Next{}, nil
	})
}

// Start has every source checked and every timer set, as is due when a server starts.
func (h *Hub) Start(ctx context.Context) error {
	ids, err := h.store.ShopIDs(ctx, false)
	if err != nil {
		return err
	}
	for _, id := range ids {
		// One damaged shop must not keep the others from being served.
		if err := h.startShop(ctx, id); err != nil && domain.CodeOf(err) != domain.NotFound {
			h.log.Error("cannot start a shop", "shop", id, "error", err)
		}
	}
	h.wakeLines(ctx, []domain.Line{letterLine}, false)
	return nil
}

func (h *Hub) startShop(ctx context.Context, id string) error {
	shop, err := h.Shop(ctx, id)
	if err != nil {
		return err
	}
	book := h.ruleSet(shop)
	return h.store.Write(ctx, id, func(tx Tx) error {
		if err := fixFutureTimes(tx); err != nil {
			return err
		}
		if err := releaseFromQuietHours(tx, shop); err != nil {
			return err
		}
		h.scheduleUpkeep(tx, shop, book)
		return h.rewatchOutages(tx, shop)
	})
}

// scheduleUpkeep makes a shop's recurring tasks due. Each works out for itself whether there is anything to do.
func (h *Hub) scheduleUpkeep(tx Tx, shop *domain.Shop, book *ruleSet) {
	for _, source := range shop.Sources {
		if _, remote := h.remote(source); remote {
			tx.Enqueue(h.connectTask(source, domain.SourceJob{Source: source.ID}, tx.Now()))
		}
	}
	scheduleRules(tx, book)
	if h.retention(shop) > 0 {
		tx.Enqueue(retentionTask(0, tx.Now()))
	}
}
