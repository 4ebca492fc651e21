package sqlstore

import (
	"context"
	"errors"
	"slices"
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

// TaskFeed claims due tasks and keeps their leases alive. It is a message.Subscriber with a topic for each command.
type TaskFeed struct {
	store  *Store
	config FeedConfig
	nudge  signal
	// work ends when the feed is closed, and with it every handler's context.
	work    context.Context
	abandon context.CancelFunc
	running sync.WaitGroup
	closed  sync.Once
	// repairing is set while the feed deals with a clock that went back.
	repairing atomic.Bool

	mutex sync.Mutex
	// topics have room for every task in hand, so a commit never waits for the router.
	topics map[string]chan *message.Message
	// unknown has the names of the commands without a topic that were met.
	unknown  map[string]bool
	inHand   map[string]*heldTask
	byShop   map[string]int
	draining bool
	// emptied is signalled when the last task in hand ends, and plannedWake is when the loop next looks.
	emptied     signal
	plannedWake int64
}

// FeedConfig is what a feed needs to know of the process.
type FeedConfig struct {
	Pools []domain.Pool
	// ClockWentBack, if set, is called once the queue has been put right after that.
	ClockWentBack func(context.Context) error
}

// TaskFeed makes the feed. A store has at most one that has started.
func (s *Store) TaskFeed(config FeedConfig) *TaskFeed {
	f := &TaskFeed{
		store: s, config: config, nudge: newSignal(), emptied: newSignal(),
		topics: map[string]chan *message.Message{}, inHand: map[string]*heldTask{}, byShop: map[string]int{},
	}
	f.work, f.abandon = context.WithCancel(context.Background())
	return f
}

// Start begins to claim tasks. Every topic must have its subscriber by then.
func (f *TaskFeed) Start(ctx context.Context) error {
	if err := f.store.noteStoredTimes(ctx); err != nil {
		return err
	}
	if !f.store.tasks.CompareAndSwap(nil, f) {
		return errors.New("the store's tasks already have a feed")
	}
	f.running.Go(f.loop)
	return nil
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
		for _, topic := range f.topics {
			close(topic)
		}
	})
	return nil
}

func (f *TaskFeed) count() int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return len(f.inHand)
}

// loop asks for a claim when time has made a task due or a lease needs renewing.
// Most claims need no asking: they ride along with the commit that made the task due.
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
			b.tasks.claimWanted = true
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

// openClaims says what the process can take, once the given tasks have been completed.
func (f *TaskFeed) openClaims(now time.Time, completed []domain.Lease) claims {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	c := claims{feed: f, until: now.Add(leaseTerm), running: f.runningFor, pools: newPoolRoom(f.config.Pools), completed: completed}
	if !f.draining {
		c.room = max(maxTasks-len(f.inHand), 0)
	}
	renew := false
	for _, held := range f.inHand {
		switch {
		case held.seat.pool == "":
		case slices.ContainsFunc(completed, func(lease domain.Lease) bool { return lease.Task == held.lease.Task }):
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
