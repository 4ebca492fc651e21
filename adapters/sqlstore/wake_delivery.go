package sqlstore

import "notify/domain"

// WakeDelivery implements app.Tx.
func (t *tx) WakeDelivery(name string, queued domain.EntryID) {
	b, queue, now := t.batch, scoped(t.shopID, name), micros(t.batch.now)
	b.flush()
	b.do(`UPDATE tasks SET due_at = ? WHERE gate = ? AND blocked = 0 AND due_at > ? AND lease IS NULL AND delivery = ?`,
		now, queue, now, int64(queued))
	b.touch(t.shopID, queue, now)
}
