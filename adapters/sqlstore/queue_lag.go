package sqlstore

import (
	"context"
	"time"

	"notify/app"
	"notify/domain"
)

// Lag measures the backlog of all nodes. Edits are left out, since they are meant to wait.
func (s *Store) Lag(ctx context.Context) (domain.Lag, error) {
	var lag domain.Lag
	now := s.config.Clock()
	oldest, waiting, err := s.oldestUnread(ctx, s.routing)
	if err != nil {
		return lag, err
	}
	if waiting {
		lag.Log = max(now.Sub(oldest), 0)
	}
	for _, priority := range priorities {
		var due int64
		err = s.pool(ctx).get(&due, `SELECT coalesce(min(`+firstDue(s.engine, priority, ``)+`), ?) FROM gates g
			WHERE wake_at < ? AND name NOT LIKE shop || ?`, never, never, "/"+app.EditQueue("%"))
		if err != nil {
			break
		}
		lag.Task = max(lag.Task, now.Sub(fromMicros(due)))
	}
	return lag, err
}

// AwaitIdle returns once the log is read to its end, no task is due and this process has none in hand.
// It is how whoever sets the clock knows that its consequences are over.
func (s *Store) AwaitIdle(ctx context.Context) error {
	const recheck = 2 * time.Millisecond
	for {
		idle, err := s.idle(ctx)
		if idle || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(recheck):
		}
	}
}

func (s *Store) idle(ctx context.Context) (bool, error) {
	commits, feed := s.writer.commits.Load(), s.tasks.Load()
	if feed == nil || feed.count() > 0 {
		return false, nil
	}
	if s.clockWentBack() || feed.repairing.Load() {
		feed.nudge.raise()
		return false, nil
	}
	for _, consumer := range []*logConsumer{s.routing, s.watching} {
		if _, waiting, err := s.oldestUnread(ctx, consumer); waiting || err != nil {
			consumer.grew.raise()
			return false, err
		}
	}
	wake, err := s.nextWake(ctx, newPoolRoom(feed.config.Pools))
	if wake <= micros(s.config.Clock()) || err != nil {
		feed.nudge.raise()
		return false, err
	}
	// Taking the turn waits out a commit that is on disk and has not handed over its tasks yet.
	s.writer.turn <- struct{}{}
	defer func() { <-s.writer.turn }()
	return feed.count() == 0 && s.writer.commits.Load() == commits, nil
}
