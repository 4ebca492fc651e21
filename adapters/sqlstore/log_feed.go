package sqlstore

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	wsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"
	"github.com/ThreeDotsLabs/watermill/message"

	"notify/app"
	"notify/app/ingest"
)

// So many empty looks in a row take ten seconds, unless new webhooks cut the pauses short.
const heldUpMisses = 48

// LogFeed offers one consumer's entries to a Watermill router, in order, through watermill-sql.
type LogFeed struct {
	*wsql.Subscriber
	store    *Store
	consumer *logConsumer
	stopping chan struct{}
	stop     sync.Once
	// open is held while a transaction is.
	open chan struct{}

	// The rest belongs to the subscriber's one goroutine, and to the handler that it waits for.
	current *run
	// suspects is how many entries are still to be routed one at a time, because their run has failed.
	suspects int
	// poisoned is an entry that has failed on its own, and poison says why.
	poisoned int64
	poison   error
	misses   int
	failing  bool
}

// WebhookFeed offers every stored webhook.
func (s *Store) WebhookFeed() (*LogFeed, error) { return s.logFeed(s.routing) }

// HealthFeed offers the entries that may bear on a shop's health: all but those of an order that goes its usual way.
func (s *Store) HealthFeed() (*LogFeed, error) { return s.logFeed(s.watching) }

func (s *Store) logFeed(consumer *logConsumer) (*LogFeed, error) {
	f := &LogFeed{store: s, consumer: consumer, stopping: make(chan struct{}), open: make(chan struct{}, 1)}
	adapter := logAdapter{feed: f}
	var err error
	f.Subscriber, err = wsql.NewSubscriber(adapter, wsql.SubscriberConfig{
		ConsumerGroup: consumer.name, SchemaAdapter: logSchema{adapter}, OffsetsAdapter: logOffsets{adapter}, BackoffManager: adapter,
		// A deadline would end the transaction under a handler that is still reading.
		AckDeadline: new(time.Duration(0)),
	}, watermill.NopLogger{}) // it would log every failed try, where the feed logs the first
	return f, err
}

// Run returns the transaction that a message came in.
func (f *LogFeed) Run(msg *message.Message) ingest.Run {
	open, _ := wsql.TxFromContext(msg.Context())
	r, _ := open.(*run)
	return r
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

// wait returns when there may be something to offer.
func (f *LogFeed) wait(empty bool, err error) {
	more := false
	if r := f.current; r != nil {
		// watermill-sql does not pass on the failure of a commit.
		more, err, f.current = r.more, cmp.Or(r.failure, err), nil
		f.noteResult(r, err)
		if errors.Is(err, app.ErrConflict) {
			return
		}
	}
	if err != nil && !f.failing && !f.stopped() {
		f.store.config.Log.Error("cannot "+f.consumer.job, "error", err)
	}
	again := err != nil && !f.failing
	f.failing = err != nil
	switch {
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
		case <-f.consumer.grew:
			return
		default:
		}
		oldest, waiting, _ := f.store.oldestUnread(context.Background(), f.consumer)
		switch {
		case waiting && f.misses == 0:
			return
		case waiting:
			if f.consumer == f.store.routing && f.misses%heldUpMisses == 0 && f.store.config.Clock().Sub(oldest) > 5*time.Second {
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

// noteResult narrows a failure down to its entry: a run that fails is offered again an entry at a time,
// and one that fails alone is offered as poisoned.
func (f *LogFeed) noteResult(r *run, err error) {
	switch {
	case err == nil && len(r.entries) > 0:
		f.suspects = max(f.suspects-1, 0)
	case err == nil || errors.Is(err, app.ErrConflict) || !f.store.entriesFault(err) || len(r.entries) == 0:
	case f.suspects == 0:
		f.suspects = len(r.entries)
	default:
		f.poison, f.poisoned = err, r.entries[0].ID
	}
}

// entriesFault tells a failure that the same entries would meet again from one of the database or of this node.
func (s *Store) entriesFault(err error) bool {
	return !isStorage(err) && !errors.Is(err, errRotated) || s.engine.refusedData(err)
}

// pause reports whether it was cut short by a commit.
func (f *LogFeed) pause(longest time.Duration) bool {
	select {
	case <-f.consumer.grew:
		return true
	case <-f.stopping:
	case <-time.After(longest):
	}
	return false
}
