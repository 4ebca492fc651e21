package sqlstore

import (
	"context"
	"time"

	"notify/app"
)

// LaneTasks implements health.Store.
func (s *Store) LaneTasks(ctx context.Context, shopID, prefix string) ([]app.PendingTask, error) {
	first := scoped(shopID, prefix)
	return s.view(ctx, shopID).readTasks(`SELECT `+pendingColumns+` FROM tasks`+s.engine.indexed("tasks_in_lane")+` WHERE lane >= ? AND lane < ?`,
		first, first+"\U0010FFFF")
}

// WaitingSince implements health.Store. A blocked task is younger than the one that it waits for.
func (s *Store) WaitingSince(ctx context.Context, shopID, queue string) (time.Time, error) {
	var since int64
	err := s.pool(ctx).get(&since, `SELECT coalesce(min(joined_at), 0) FROM tasks`+s.engine.indexed("tasks_due")+`
		WHERE gate = ? AND blocked = 0 AND delivery IS NOT NULL AND joined_at <= ?`, scoped(shopID, queue), micros(s.Now()))
	return fromMicros(since), err
}

// ShopsWaitingSince implements health.Store.
func (s *Store) ShopsWaitingSince(ctx context.Context, after, through time.Time) (shops []string, err error) {
	err = s.pool(ctx).selectAll(&shops, `SELECT DISTINCT shop FROM tasks WHERE joined_at > ? AND joined_at <= ? AND lane IS NOT NULL`,
		micros(after), micros(through))
	return shops, err
}
