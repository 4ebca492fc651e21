package sqlstore

import (
	"context"
	"time"
)

// logConsumer is a reader of some of the log's entries, with an offset that all nodes share.
type logConsumer struct {
	name string
	// job completes "cannot …".
	job string
	// entries is the condition of index.
	entries, index string
	// grew cuts the wait for the next poll short.
	grew signal
}

func routingConsumer() *logConsumer {
	return &logConsumer{name: "route", job: "route webhooks", entries: routedEntries, index: "log_to_route", grew: newSignal()}
}

// watchingConsumer is not woken by commits: a poll is soon enough, and gathers a burst of failures into one run.
func watchingConsumer() *logConsumer {
	return &logConsumer{name: "health", job: "watch the shops' health", entries: watchedEntries, index: "log_to_watch", grew: newSignal()}
}

func (c *logConsumer) offset(r reader) (position, error) {
	var offset position
	err := r.get(&offset, `SELECT epoch, txid, entry FROM log_offsets WHERE consumer = ?`, c.name)
	return offset, err
}

// unreadFrom is the FROM and WHERE that select a consumer's entries past the offset.
func (s *Store) unreadFrom(c *logConsumer, offset position) (string, []any) {
	beyond, args := s.engine.beyond(offset)
	return ` FROM log_entries e` + s.engine.indexed(c.index) + ` WHERE ` + c.entries + ` AND ` + beyond, args
}

func (s *Store) oldestUnread(ctx context.Context, c *logConsumer) (time.Time, bool, error) {
	offset, err := c.offset(s.pool(ctx))
	if err != nil {
		return time.Time{}, false, err
	}
	from, args := s.unreadFrom(c, offset)
	var at []int64
	if err := s.pool(ctx).selectAll(&at, `SELECT e.at`+from+` ORDER BY `+s.engine.logOrder()+` LIMIT 1`, args...); err != nil || len(at) == 0 {
		return time.Time{}, false, err
	}
	return fromMicros(at[0]), true, nil
}
