package sqlstore

import (
	"cmp"
	"database/sql"
	"errors"
	"time"

	"notify/app"
	"notify/domain"
)

const taskColumns = "shop, gate, lane, key, job, delivery, payload, order_key, due_at, joined_at, aside, fixed, priority, twin, written_at"

var (
	tasksTable = newTable("tasks", taskColumns, "")
	// A claim clears a task's key, so only one that still waits is merged with.
	mergeTask = newTable("tasks", taskColumns, `ON CONFLICT (key) WHERE key IS NOT NULL DO UPDATE
		SET due_at = excluded.due_at, joined_at = excluded.joined_at, aside = excluded.aside, written_at = excluded.written_at
		WHERE excluded.due_at < tasks.due_at`)
)

// taskChanges is what a transaction does to the task queue.
type taskChanges struct {
	ended []int64
	// freed are the lanes whose running task has ended or been put off.
	freed []string
	// massed are the twins of the bulk tasks that were added.
	massed []string
	queues map[string]*queueChange
	// completed are the tasks whose outcome the transaction has, so that their connections are free.
	completed []domain.Lease

	// claimWanted asks for a claim although no queue was touched.
	claimWanted bool
	claims      claims
}

// scoped makes a queue's, lane's or key's name unique across shops.
func scoped(shopID, name string) string {
	if name == "" {
		return ""
	}
	return storable(shopID + "/" + name)
}

// enqueue adds a task whose due time was counted from the given reading of the clock.
func (t *tx) enqueue(task domain.Task, decided time.Time) {
	b, now := t.batch, micros(t.batch.now)
	queue, lane, due := scoped(t.shopID, task.Queue.Name), scoped(t.shopID, task.Lane), cmp.Or(micros(task.Due), now)
	send, _ := task.Command.(domain.SendMessage)
	payload, order := readBy(task.Command)
	delete(b.versions.emptyLanes, lane)
	values := []any{
		t.shopID, queue, orNull(lane), orNull(scoped(t.shopID, task.Key)), b.job(task.Command, 0),
		orNull(int64(send.Queued)), orNull(int64(payload)), orNull(order), due, due, flag(due > now), flag(task.Fixed),
		int64(task.Priority), orNull(scoped(t.shopID, task.Twin)), b.writtenAt(decided),
	}
	if task.Priority == domain.Bulk && task.Twin != "" {
		b.tasks.massed = append(b.tasks.massed, scoped(t.shopID, task.Twin))
	}
	if task.Key == "" {
		b.insert(tasksTable, values...)
	} else {
		b.do(mergeTask.inserts[len(chunkSizes)-1], values...)
	}
	b.touch(t.shopID, queue, due).added = &task.Queue
}

// writtenAt is the reading of the clock that a task's times count from. If the clock has gone back, that is the one from before.
func (b *batch) writtenAt(before time.Time) int64 {
	written := max(micros(b.now), micros(before))
	b.store.noteTime(written)
	return written
}

func (t *tx) wake(wake app.Wake) {
	b, queue, now := t.batch, scoped(t.shopID, wake.Queue), micros(t.batch.now)
	b.flush()
	change := b.touch(t.shopID, queue, now)
	if wake.Delivery != 0 {
		b.do(`UPDATE tasks SET due_at = ? WHERE gate = ? AND blocked = 0 AND due_at > ? AND lease IS NULL AND delivery = ?`,
			now, queue, now, int64(wake.Delivery))
		return
	}
	const joined = `CASE WHEN joined_at > ? THEN ? ELSE joined_at END`
	b.do(`UPDATE tasks SET due_at = `+joined+`, joined_at = `+joined+`
		WHERE gate = ? AND blocked = 0 AND (due_at > ? OR due_at > joined_at) AND lease IS NULL AND fixed = 0`, now, now, now, now, queue, now)
	change.opened, change.shutUntil = true, 0
}

// complete ends a task or puts it off. Its lease was checked when the transaction began.
func (t *tx) complete(lease domain.Lease, next app.Next) {
	b := t.batch
	b.changes++
	written := b.writtenAt(lease.Claimed)
	change := b.touch(t.shopID, lease.Queue, micros(b.now))
	change.shut(next.ShutUntil, written)
	change.failed = change.failed || next.Failed
	b.tasks.completed = append(b.tasks.completed, lease)
	if lease.Lane != "" {
		b.tasks.freed = append(b.tasks.freed, lease.Lane)
	}
	if next.Command == nil {
		change.ended++
		b.tasks.ended = append(b.tasks.ended, lease.Task)
		return
	}
	joined := lease.Joined
	if next.YieldLane {
		joined = next.Due
	}
	b.do(`UPDATE tasks SET lease = NULL, job = ?, due_at = ?, joined_at = ?, aside = ?, fixed = ?, written_at = ? WHERE id = ?`,
		b.job(next.Command, next.InternalRetries), micros(next.Due), micros(joined), flag(next.YieldLane), flag(next.Fixed), written, lease.Task)
}

func (q *taskChanges) write(b *batch) {
	engine := b.store.engine
	if len(q.ended) > 0 {
		b.do(`DELETE FROM tasks WHERE `+engine.amongInts("id"), engine.ints(q.ended))
	}
	if len(q.massed) > 0 {
		// A message loses its twin, so that its order's next one can hurry it.
		b.do(`UPDATE tasks`+engine.indexed("tasks_twins")+` SET priority = 1, twin = CASE WHEN delivery IS NULL THEN twin END
			WHERE twin IS NOT NULL AND priority <> 1 AND `+engine.amongTexts("twin"), engine.texts(q.massed))
	}
	if len(q.freed) > 0 {
		// The oldest that waited gets another look. The claim blocks it again if its turn has not come.
		b.ask(func(r row) error {
			var shop, queue string
			err := r.Scan(&shop, &queue)
			b.touch(shop, queue, micros(b.now))
			return err
		}, `UPDATE tasks SET blocked = 0 WHERE `+engine.amongRows("id",
			`SELECT (SELECT id FROM tasks WHERE lane = freed.value AND blocked = 1 ORDER BY lane, id LIMIT 1) FROM `+engine.eachText()+` freed`,
		)+` RETURNING shop, gate`, engine.texts(q.freed))
	}
	q.ended, q.freed, q.massed = nil, nil, nil
}

func (b *batch) askLeases(tasks []int64) {
	if len(tasks) == 0 {
		return
	}
	engine := b.store.engine
	b.leases = make(map[int64]int64, len(tasks))
	var task, token int64
	b.ask(func(r row) error {
		err := r.Scan(&task, &token)
		b.leases[task] = token
		return err
	}, `SELECT id, coalesce(lease, 0) FROM tasks WHERE `+engine.amongInts("id"), engine.ints(tasks))
}

func exists(r reader, query string, args ...any) (bool, error) {
	var one int
	err := r.get(&one, query+` LIMIT 1`, args...)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// LaneBusy implements app.View.
func (v *view) LaneBusy(lane string) (bool, error) {
	return exists(v.reader, `SELECT 1 FROM tasks WHERE lane = ? AND aside = 0`, scoped(v.shopID, lane))
}

// QueueBusy implements app.View.
func (v *view) QueueBusy(queue string) (bool, error) {
	queue = scoped(v.shopID, queue)
	return exists(v.reader, `SELECT 1 FROM tasks WHERE gate = ? AND blocked = 0 AND priority IN (-1, 0, 1) AND due_at <= ?
		UNION ALL SELECT 1 FROM tasks WHERE gate = ? AND lease IS NOT NULL`, queue, micros(v.store.config.Clock()), queue)
}
