package sqlstore

import (
	"context"
	"time"
)

// clockSlack is how far clocks may disagree before a stored time counts as one from the future.
const clockSlack = 5 * time.Second

// noteTime keeps the latest reading of the clock that anything in the queue was counted from.
func (s *Store) noteTime(reading int64) {
	if reading > s.latest.Load() {
		s.latest.Store(reading)
	}
}

func (s *Store) noteStoredTimes(ctx context.Context) error {
	var latest int64
	err := s.pool(ctx).get(&latest, `SELECT coalesce(max(at), 0) FROM (
		SELECT max(written_at) AS at FROM tasks UNION ALL SELECT max(shut_at) FROM gates
		UNION ALL SELECT max(due_at) - ? FROM tasks WHERE lease IS NOT NULL) AS readings`, leaseTerm.Microseconds())
	s.noteTime(latest)
	return err
}

func (s *Store) clockWentBack() bool {
	return s.latest.Load() > micros(s.config.Clock().Add(clockSlack))
}

// followClock moves back whatever was scheduled while the clock was ahead, so that each wait keeps its length.
// A task that waits for a time of day then comes early, sees that, and waits on.
func (f *TaskFeed) followClock() error {
	s := f.store
	if !s.clockWentBack() {
		return nil
	}
	f.repairing.Store(true)
	defer f.repairing.Store(false)
	ahead := s.latest.Load()
	err := s.writer.submit(f.work, &job{run: func(b *batch) error {
		now := micros(b.now)
		moved := func(column, from string) string {
			return column + ` = CASE WHEN ` + column + ` > ? AND ` + column + ` < ? THEN ` + column + ` - ` + from + ` + ? ELSE ` + column + ` END`
		}
		b.do(`UPDATE tasks SET `+moved("due_at", "written_at")+`, `+moved("joined_at", "written_at")+`, written_at = ?
			WHERE written_at > ? AND lease IS NULL`, now, never, now, now, never, now, now, now)
		leaseEnd := micros(b.now.Add(leaseTerm))
		b.do(`UPDATE tasks SET due_at = ? WHERE lease IS NOT NULL AND due_at > ?`, leaseEnd, leaseEnd)
		b.do(`UPDATE gates SET `+moved("shut_until", "shut_at")+`, shut_at = ? WHERE shut_at > ?`, now, never, now, now, now)
		b.do(`UPDATE gates SET wake_at = CASE WHEN shut_until > ? THEN shut_until ELSE ? END WHERE wake_at > ? AND wake_at < ?`, now, now, now, never)
		s.latest.Store(now)
		return nil
	}})
	if err == nil && f.config.ClockWentBack != nil {
		err = f.config.ClockWentBack(f.work)
	}
	if err != nil {
		s.noteTime(ahead)
		return err
	}
	s.config.Log.Warn("the clock went back; what was scheduled meanwhile has been moved", "by", fromMicros(ahead).Sub(s.config.Clock()).Round(time.Second))
	return nil
}
