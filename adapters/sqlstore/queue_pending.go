package sqlstore

import (
	"context"

	"notify/app"
	"notify/domain"
)

// PendingTasks implements app.View. No index has tasks by shop, but one has all that
// are not blocked by their queue, and a blocked task is in a lane.
func (v *view) PendingTasks() ([]app.PendingTask, error) {
	engine, first, last := v.store.engine, v.shopID+"/", v.shopID+"0"
	return v.readTasks(`SELECT `+pendingColumns+` FROM tasks`+engine.indexed("tasks_due")+` WHERE gate > ? AND gate < ? AND blocked = 0
		UNION ALL SELECT `+pendingColumns+` FROM tasks`+engine.indexed("tasks_in_lane")+` WHERE lane > ? AND lane < ? AND blocked = 1`,
		first, last, first, last)
}

const pendingColumns = `id, job, joined_at, priority`

func (v *view) readTasks(query string, args ...any) ([]app.PendingTask, error) {
	var rows []struct {
		ID       int64           `db:"id"`
		Job      []byte          `db:"job"`
		JoinedAt int64           `db:"joined_at"`
		Priority domain.Priority `db:"priority"`
	}
	err := v.selectAll(&rows, query, args...)
	tasks := make([]app.PendingTask, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		tasks[i] = app.PendingTask{ID: rows[i].ID, Joined: fromMicros(rows[i].JoinedAt), Priority: rows[i].Priority}
		job := parseJob(rows[i].Job)
		tasks[i].Command, err = domain.DecodeCommand(job.name, job.command)
	}
	return tasks, err
}

func (t *tx) hasten(hasten app.Hasten) {
	b, timer, at := t.batch, hasten.Timer, micros(hasten.Due)
	b.flush()
	b.changes++
	b.ask(func(r row) error {
		var queue string
		err := r.Scan(&queue)
		b.touch(t.shopID, queue, at)
		return err
	}, `UPDATE tasks SET job = ?, due_at = ?, joined_at = ?, written_at = ? WHERE id = ? AND shop = ? AND joined_at = ? AND lease IS NULL RETURNING gate`,
		b.job(hasten.Command, 0), at, at, micros(b.now), timer.ID, t.shopID, micros(timer.Joined))
}

// SendsAhead implements fleet.QuotaStore. The tasks of one claim share its token.
func (s *Store) SendsAhead(ctx context.Context, lease domain.Lease) (count int, err error) {
	err = s.pool(ctx).get(&count, `SELECT count(*) FROM tasks`+s.engine.indexed("tasks_leased")+`
		WHERE lease IS NOT NULL AND gate > ? AND gate < ? AND delivery IS NOT NULL AND id <> ? AND (lease <> ? OR id < ?)`,
		lease.ShopID+"/", lease.ShopID+"0", lease.Task, lease.Token, lease.Task)
	return count, err
}
