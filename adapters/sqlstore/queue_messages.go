package sqlstore

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"notify/app"
	"notify/domain"
)

// completeRetry is the pause between tries at recording an outcome while the database is away.
const completeRetry = 250 * time.Millisecond

// heldTask is a task that this process has a lease on.
type heldTask struct {
	lease domain.Lease
	until time.Time
	seat  seat
	memo  app.Memo
	prefetched
}

func messageID(lease domain.Lease) string {
	return strconv.FormatInt(lease.Task, 10) + "-" + strconv.FormatInt(lease.Token, 36)
}

// Subscribe implements message.Subscriber. The topic is a command's name, and each message's payload is such a command.
func (f *TaskFeed) Subscribe(ctx context.Context, topic string) (<-chan *message.Message, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.topics[topic] = make(chan *message.Message, maxTasks)
	// A router that stops soon after its start may only cancel this, and never call Close.
	context.AfterFunc(ctx, func() { _ = f.Close() })
	return f.topics[topic], nil
}

// accept takes over what a committed transaction claimed, and offers each task on its topic.
func (f *TaskFeed) accept(c claims) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.work.Err() != nil {
		return
	}
	for _, lease := range c.renew {
		if held := f.inHand[messageID(lease)]; held != nil {
			held.until = c.until
		}
	}
	for _, lease := range c.completed {
		if held := f.inHand[messageID(lease)]; held != nil {
			held.seat = seat{}
		}
	}
	for _, task := range c.taken {
		job := parseJob(task.job)
		if f.topics[job.name] == nil {
			f.leaveUnknown(job.name, task.lease)
			continue
		}
		// A failure of Notify's own may have come after the work was done.
		task.lease.InternalRetries, task.lease.Interrupted = job.internalRetries, task.lease.Interrupted || job.internalRetries > 0
		msg := message.NewMessageWithContext(f.work, messageID(task.lease), message.Payload(job.command))
		msg.Metadata.Set("name", job.name)
		f.inHand[msg.UUID] = &heldTask{lease: task.lease, until: c.until, seat: task.seat, prefetched: task.prefetched}
		f.byShop[task.lease.ShopID]++
		f.topics[job.name] <- msg
	}
	if c.nextWake < f.plannedWake && c.nextWake < micros(c.until.Add(pollInterval-leaseTerm)) && !f.draining {
		f.nudge.raise()
	}
}

// leaveUnknown lets the lease run out, so that a node of a newer version can take the task as it is.
func (f *TaskFeed) leaveUnknown(name string, lease domain.Lease) {
	if !f.unknown[name] {
		f.store.config.Log.Warn("this version does not know a task's command, and leaves it", "command", name, "shop", lease.ShopID, "task", lease.Task)
		put(&f.unknown, name, true)
	}
}

// Task returns the task of a message that is in hand. What was prefetched is in its view only the first time.
func (f *TaskFeed) Task(msg *message.Message) (app.Task, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	held := f.inHand[msg.UUID]
	if held == nil || f.work.Err() != nil {
		return app.Task{}, domain.ErrLeaseLost // a feed that is closed leaves the task to the next start
	}
	s, shopID := f.store, held.lease.ShopID
	view := handlerView{view: s.view(f.work, shopID), prefetched: held.prefetched}
	held.prefetched = prefetched{}
	return app.Task{Lease: held.lease, Shop: s.CachedShop(shopID), View: view, Now: s.Now, Memo: &held.memo}, nil
}

// Complete commits a task's outcome. It fails with domain.ErrLeaseLost if another worker has the
// task, and outlasts an outage of the database so that finished work is not done again.
func (f *TaskFeed) Complete(ctx context.Context, lease domain.Lease, change *app.Change) error {
	s := f.store
	for failures := 0; ; failures++ {
		_, err := s.commit(ctx, change, &lease)
		if !isStorage(err) || errors.Is(err, errClosed) || s.engine.refusedData(err) {
			return err
		}
		if failures == 0 {
			s.config.Log.Warn("cannot record a task's outcome yet", "shop", lease.ShopID, "task", lease.Task, "error", err)
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(completeRetry):
		}
	}
}

// Release stops renewing the lease of a message's task. One that was not completed is offered again when that runs out.
func (f *TaskFeed) Release(msg *message.Message) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	held := f.inHand[msg.UUID]
	if held == nil {
		return
	}
	delete(f.inHand, msg.UUID)
	if held.seat.pool != "" {
		f.nudge.raise() // no commit has given its seat to another
	}
	f.byShop[held.lease.ShopID]--
	if f.byShop[held.lease.ShopID] == 0 {
		delete(f.byShop, held.lease.ShopID)
	}
	if len(f.inHand) == 0 {
		f.emptied.raise()
	}
}
