package sqlstore

import (
	"encoding/json"
	"time"

	"notify/app"
	"notify/domain"
)

// PendingTasks implements app.TaskView. No index has tasks by shop, but one has all that
// are not blocked by their queue, and a blocked task is in a lane.
func (v *view) PendingTasks() ([]app.PendingTask, error) {
	var rows []struct {
		ID       int64  `db:"id"`
		Job      []byte `db:"job"`
		JoinedAt int64  `db:"joined_at"`
	}
	engine, first, last := v.store.engine, v.shopID+"/", v.shopID+"0"
	err := v.selectAll(&rows, `SELECT id, job, joined_at FROM tasks`+engine.indexed("tasks_due")+` WHERE gate > ? AND gate < ? AND blocked = 0
		UNION ALL SELECT id, job, joined_at FROM tasks`+engine.indexed("tasks_in_lane")+` WHERE lane > ? AND lane < ? AND blocked = 1`,
		first, last, first, last)
	tasks := make([]app.PendingTask, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		tasks[i] = app.PendingTask{ID: rows[i].ID, Joined: fromMicros(rows[i].JoinedAt)}
		err = json.Unmarshal(rows[i].Job, &tasks[i].Job)
	}
	return tasks, err
}

// Hasten implements app.TaskTx.
func (t *tx) Hasten(timer app.PendingTask, job domain.Job, due time.Time) {
	b, at := t.batch, micros(due)
	b.flush()
	b.changes++
	b.ask(func(r row) error {
		var queue string
		err := r.Scan(&queue)
		b.touch(t.shopID, queue, at)
		return err
	}, `UPDATE tasks SET job = ?, due_at = ?, joined_at = ?, written_at = ? WHERE id = ? AND shop = ? AND joined_at = ? AND lease IS NULL RETURNING gate`,
		b.json(job), at, at, micros(b.now), timer.ID, t.shopID, micros(timer.Joined))
}
