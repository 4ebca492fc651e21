package sqlstore

import (
	"notify/app"
	"notify/domain"
)

// IdleSends implements app.View.
func (v *view) IdleSends(lanes map[domain.EntryID]string) (map[domain.EntryID]app.IdleSend, error) {
	var names []string
	var deliveries []int64
	for delivery, lane := range lanes {
		names, deliveries = append(names, scoped(v.shopID, lane)), append(deliveries, int64(delivery))
	}
	var rows []struct {
		ID       int64          `db:"id"`
		Delivery domain.EntryID `db:"delivery"`
	}
	engine := v.store.engine
	err := v.selectAll(&rows, `SELECT id, delivery FROM tasks`+engine.indexed("tasks_in_lane")+`
		WHERE lane IS NOT NULL AND `+engine.amongTexts("lane")+` AND `+engine.amongInts("delivery")+` AND lease IS NULL`,
		engine.texts(names), engine.ints(deliveries))
	idle := make(map[domain.EntryID]app.IdleSend, len(rows))
	for _, row := range rows {
		idle[row.Delivery] = app.IdleSend{Task: row.ID, Delivery: row.Delivery, Lane: lanes[row.Delivery]}
	}
	return idle, err
}

// stillIdle also compares the deliveries, since SQLite gives an ended task's id out again.
func (t *tx) stillIdle(sends []app.IdleSend) (bool, error) {
	if len(sends) == 0 {
		return true, nil
	}
	tasks, deliveries := make([]int64, len(sends)), make([]int64, len(sends))
	for i, send := range sends {
		tasks[i], deliveries[i] = send.Task, int64(send.Delivery)
	}
	t.batch.flush()
	engine, idle := t.store.engine, 0
	err := t.batch.get(&idle, `SELECT count(*) FROM tasks WHERE `+engine.amongInts("id")+` AND `+engine.amongInts("delivery")+` AND lease IS NULL`,
		engine.ints(tasks), engine.ints(deliveries))
	return idle == len(sends), err
}

func (t *tx) cancel(send app.IdleSend) {
	b := t.batch
	b.changes++
	b.tasks.ended, b.tasks.freed = append(b.tasks.ended, send.Task), append(b.tasks.freed, scoped(t.shopID, send.Lane))
}
