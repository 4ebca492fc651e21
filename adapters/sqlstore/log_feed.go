package sqlstore

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	wsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"
	"github.com/ThreeDotsLabs/watermill/message"

	"notify/app"
	"notify/domain"
)

// So many empty looks in a row take ten seconds, unless new webhooks cut the pauses short.
const heldUpMisses = 48

// LogFeed offers the log's webhooks to a Watermill router, in order, through watermill-sql.
type LogFeed struct {
	*wsql.Subscriber
	store    *Store
	stopping chan struct{}
	stop     sync.Once
	// open is held while a transaction is.
	open chan struct{}

	// The rest belongs to the subscriber's one goroutine, and to the handler that it waits for.
	current *routing
	// suspects is how many entries are still to be routed one at a time, because their run has failed.
	suspects int
	misses   int
	failing  bool
}

// LogFeed makes the feed.
func (s *Store) LogFeed(logger watermill.LoggerAdapter) (*LogFeed, error) {
	f := &LogFeed{store: s, stopping: make(chan struct{}), open: make(chan struct{}, 1)}
	adapter := logAdapter{feed: f}
	var err error
	f.Subscriber, err = wsql.NewSubscriber(adapter, wsql.SubscriberConfig{
		ConsumerGroup: "route", SchemaAdapter: logSchema{adapter}, OffsetsAdapter: logOffsets{adapter}, BackoffManager: adapter,
		// A deadline would end the transaction under a handler that is still reading.
		AckDeadline: new(time.Duration(0)),
	}, logger)
	return f, err
}

// Handle runs route on each of a message's entries, and applies the results in the transaction that moves the offset.
// For an entry that fails a second time, giveUp runs instead. The message must be acknowledged: a nack would redeliver it for ever.
func (f *LogFeed) Handle(msg *message.Message, route func(app.View, domain.Entry) (app.Routing, error), giveUp func(app.Tx, domain.Entry, error)) {
	open, _ := wsql.TxFromContext(msg.Context())
	if r, ok := open.(*routing); ok {
		r.giveUp = giveUp
		r.planAll(msg.Context(), route)
	}
}

// Drain lets the open transaction end and starts no other.
func (f *LogFeed) Drain(ctx context.Context) error {
	f.stop.Do(func() { close(f.stopping) })
	select {
	case f.open <- struct{}{}:
		<-f.open
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (f *LogFeed) stopped() bool {
	select {
	case <-f.stopping:
		return true
	default:
		return false
	}
}

var errStopping = errors.New("the log's feed is stopping")

// wait returns when there may be something to route.
func (f *LogFeed) wait(empty bool, err error) {
	more := f.current != nil && f.current.more
	f.current = nil
	if err != nil && !f.failing && !f.stopped() {
		f.store.config.Log.Error("cannot route webhooks", "error", err)
	}
	again := err != nil && !f.failing
	switch f.failing = err != nil; {
	case again || more && err == nil:
		return
	case err != nil:
		f.pause(pollInterval)
		return
	case empty:
		f.misses++
	default:
		f.misses = 0
	}
	for !f.stopped() {
		select {
		case <-f.store.logGrew:
			return
		default:
		}
		oldest, waiting, _ := f.store.oldestUnrouted(context.Background())
		switch {
		case waiting && f.misses == 0:
			return
		case waiting:
			if f.misses%heldUpMisses == 0 && f.store.config.Clock().Sub(oldest) > 5*time.Second {
				f.store.config.Log.Warn("webhooks wait to be routed; look for a transaction that was left open in the database", "since", oldest)
			}
			// On PostgreSQL an older transaction is still open, or another node is routing.
			f.pause(min(time.Millisecond<<min(f.misses-1, 8), pollInterval))
			return
		}
		f.misses = 0
		if f.pause(pollInterval) {
			return
		}
	}
}

// pause reports whether it was cut short by a commit.
func (f *LogFeed) pause(longest time.Duration) bool {
	select {
	case <-f.store.logGrew:
		return true
	case <-f.stopping:
	case <-time.After(longest):
	}
	return false
}

func readOffset(r reader) (position, error) {
	var offset position
	err := r.get(&offset, `SELECT epoch, txid, entry FROM log_offsets WHERE consumer = 'route'`)
	return offset, err
}

// unroutedFrom is the FROM and WHERE that select webhooks past the offset.
func (s *Store) unroutedFrom(offset position) (string, []any) {
	beyond, args := s.engine.beyond(offset)
	return ` FROM log_entries e` + s.engine.indexed("log_to_route") + ` WHERE ` + routedEntries + ` AND ` + beyond, args
}

func (s *Store) oldestUnrouted(ctx context.Context) (time.Time, bool, error) {
	offset, err := readOffset(s.pool(ctx))
	if err != nil {
		return time.Time{}, false, err
	}
	from, args := s.unroutedFrom(offset)
	var at []int64
	if err := s.pool(ctx).selectAll(&at, `SELECT e.at`+from+` ORDER BY `+s.engine.logOrder()+` LIMIT 1`, args...); err != nil || len(at) == 0 {
		return time.Time{}, false, err
	}
	return fromMicros(at[0]), true, nil
}
