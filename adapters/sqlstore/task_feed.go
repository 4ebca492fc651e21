package sqlstore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"notify/domain"
)

const (
	// pollInterval is how soon another process's writes are noticed. This process's own wake it at once.
	pollInterval = 250 * time.Millisecond
	// busyPause follows a claim that left due work, because another node had the shop or this one is full.
	busyPause = 5 * time.Millisecond

	maxTasks       = 2048
	maxTasksOfShop = 512
)

// TaskFeed offers due tasks to a Watermill router, whose handler passes each message to Handle.
type TaskFeed struct {
	store  *Store
	config FeedConfig
	// messages has room for every task in hand, so a commit never waits for the router.
	messages chan *message.Message
	nudge    signal
	// work ends when the feed is closed, and with it every handler's context.
	work    context.Context
	abandon context.CancelFunc
	running sync.WaitGroup
	closed  sync.Once
	// repairing is set while the feed deals with a clock that went back.
	repairing atomic.Bool

	mutex    sync.Mutex
	inHand   map[string]*heldTask
	byShop   map[string]int
	draining bool
	// emptied is signalled when the last task in hand ends, and plannedWake is when the loop next looks.
	emptied     signal
	plannedWake int64
}

type heldTask struct {
	lease domain.Lease
	until time.Time
	seat  seat
}

// FeedConfig is what a feed needs to know of the process.
type FeedConfig struct {
	Pools []domain.Pool
	// ClockWentBack, if set, is called once the queue has been put right after that.
	ClockWentBack func(context.Context) error
}

// TaskFeed makes the feed. A store has at most one that is subscribed to.
func (s *Store) TaskFeed(config FeedConfig) *TaskFeed {
	f := &TaskFeed{
		store: s, config: config, messages: make(chan *message.Message, maxTasks), nudge: newSignal(), emptied: newSignal(),
		inHand: map[string]*heldTask{}, byShop: map[string]int{},
	}
	f.work, f.abandon = context.WithCancel(context.Background())
	return f
}

// Subscribe implements message.Subscriber.
func (f *TaskFeed) Subscribe(ctx context.Context, _ string) (<-chan *message.Message, error) {
	if err := f.store.noteStoredTimes(ctx); err != nil {
		return nil, err
	}
	if !f.store.tasks.CompareAndSwap(nil, f) {
		return nil, errors.New("the store's tasks already have a subscriber")
	}
	f.running.Go(f.loop)
	// A router that stops soon after its start may only cancel this, and never call Close.
	context.AfterFunc(ctx, func() { _ = f.Close() })
	return f.messages, nil
}

// Handle has work done on a message's task. If that does not settle the task, its lease runs out.
func (f *TaskFeed) Handle(msg *message.Message, work func(context.Context, domain.Lease, domain.Job) error) error {
	defer f.release(msg.UUID)
	if f.work.Err() != nil {
		return nil // the feed is closed, and leaves the task to the next start
	}
	lease, job, err := f.task(msg)
	if err == nil {
		err = work(msg.Context(), lease, job)
	}
	if err != nil {
		return fmt.Errorf("task %d of shop %s, following entry %d: %w", lease.Task, lease.Shop, job.Trace(), err)
	}
	return nil
}

func (f *TaskFeed) task(msg *message.Message) (domain.Lease, domain.Job, error) {
	f.mutex.Lock()
	held := f.inHand[msg.UUID]
	f.mutex.Unlock()
	var job domain.Job
	if held == nil {
		return domain.Lease{}, job, domain.ErrLeaseLost
	}
	err := json.Unmarshal(msg.Payload, &job)
	return held.lease, job, err
}

// Drain stops claiming and waits until the tasks in hand are done, renewing their leases meanwhile.
func (f *TaskFeed) Drain(ctx context.Context) error {
	f.mutex.Lock()
	f.draining = true
	f.mutex.Unlock()
	// A transaction that was claiming at that moment hands its tasks over first.
	select {
	case f.store.writer.turn <- struct{}{}:
		<-f.store.writer.turn
	case <-ctx.Done():
	}
	for f.count() > 0 {
		select {
		case <-f.emptied:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Close implements message.Subscriber. Tasks still in hand are left to their leases.
func (f *TaskFeed) Close() error {
	f.closed.Do(func() {
		f.mutex.Lock()
		f.draining = true
		f.abandon()
		f.mutex.Unlock()
		f.running.Wait()
		f.store.tasks.CompareAndSwap(f, nil)
		close(f.messages)
	})
	return nil
}

func (f *TaskFeed) count() int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return len(f.inHand)
}

// loop asks for a claim when time has made a task due or a lease needs renewing.
// Max claims need no asking: they ride along with the commit that made the task due.
func (f *TaskFeed) loop() {
	failing := false
	for {
		wait, err := f.look()
		if err != nil && !failing && f.work.Err() == nil {
			f.store.config.Log.Error("cannot claim tasks", "error", err)
		}
		failing = err != nil
		select {
		case <-f.work.Done():
			return
		case <-f.nudge:
		case <-time.After(wait):
		}
	}
}

func (f *TaskFeed) look() (time.Duration, error) {
	f.plan(never)
	if err := f.followClock(); err != nil {
		return pollInterval, err
	}
	now := f.store.config.Clock()
	claims := f.openClaims(now, nil)
	wake, err := f.store.nextWake(f.work, claims.pools)
	if err != nil {
		return pollInterval, err
	}
	if due := wake <= micros(now); len(claims.renew) > 0 || due && claims.room > 0 {
		err := f.store.writer.submit(f.work, &job{run: func(b *batch) error {
			b.queue.claimWanted = true
			return nil
		}})
		if err != nil {
			return pollInterval, err
		}
		return busyPause, nil
	} else if due {
		return pollInterval, nil
	}
	wait := min(pollInterval, fromMicros(wake).Sub(now))
	f.plan(micros(now.Add(wait)))
	return wait, nil
}

func (f *TaskFeed) plan(wake int64) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.plannedWake = wake
}

func (s *Store) nextWake(ctx context.Context, pools poolRoom) (int64, error) {
	var wake int64
	query, args := nextWakeQuery(pools.openLines())
	err := s.pool(ctx).get(&wake, query, args...)
	return wake, err
}

// openClaims says what the process can take, once the given tasks have been settled.
func (f *TaskFeed) openClaims(now time.Time, settled []domain.Lease) claims {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	c := claims{feed: f, until: now.Add(leaseTerm), running: f.runningFor, pools: newPoolRoom(f.config.Pools), settled: settled}
	if !f.draining {
		c.room = max(maxTasks-len(f.inHand), 0)
	}
	renew := false
	for _, held := range f.inHand {
		switch {
		case held.seat.pool == "":
		case slices.ContainsFunc(settled, func(lease domain.Lease) bool { return lease.Task == held.lease.Task }):
			c.freed = append(c.freed, held.seat)
		default:
			c.pools.take(held.seat)
		}
		left := held.until.Sub(now)
		renew = renew || left < leaseTerm*2/3 || left > leaseTerm+clockSlack
	}
	// All are renewed together, so that tasks that hang share one write.
	if renew {
		for _, held := range f.inHand {
			c.renew = append(c.renew, held.lease)
		}
	}
	return c
}

func (f *TaskFeed) runningFor(shopID string) int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.byShop[shopID]
}

func messageID(lease domain.Lease) string {
	return strconv.FormatInt(lease.Task, 10) + "-" + strconv.FormatInt(lease.Token, 36)
}

// accept takes over what a committed transaction claimed.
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
	for _, lease := range c.settled {
		if held := f.inHand[messageID(lease)]; held != nil && held.seat.pool != "" {
			held.seat = seat{}
		}
	}
	for _, task := range c.taken {
		msg := message.NewMessageWithContext(task.carriedIn(f.work), messageID(task.lease), task.Job)
		f.inHand[msg.UUID] = &heldTask{lease: task.lease, until: c.until, seat: task.seat}
		f.byShop[task.lease.Shop]++
		f.messages <- msg
	}
	if c.nextWake < f.plannedWake && c.nextWake < micros(c.until.Add(pollInterval-leaseTerm)) && !f.draining {
		f.nudge.raise()
	}
}

// release stops renewing a task's lease.
func (f *TaskFeed) release(id string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	held := f.inHand[id]
	if held == nil {
		return
	}
	delete(f.inHand, id)
	if held.seat.pool != "" {
		f.nudge.raise() // no commit has given its seat to another
	}
	if f.byShop[held.lease.Shop]--; f.byShop[held.lease.Shop] == 0 {
		delete(f.byShop, held.lease.Shop)
	}
	if len(f.inHand) == 0 {
		f.emptied.raise()
	}
}
