package sqlstore

import (
	"context"
	"time"

	"notify/domain"
)

// shortcutBudget is how long a run may spend on shortcuts. The rest of its webhooks get their tasks.
const shortcutBudget = 20 * time.Millisecond

// footing is what a task depends on: its lane, and its order's key within the shop.
type footing struct{ shop, lane, order string }

func footingOf(shop string, task domain.Task) footing {
	return footing{shop: shop, lane: scoped(shop, task.Lane), order: storedOrderKey(task.Job)}
}

// footings has those that a task could start on now. Queueing in a lane, or changing an order, takes it out.
type footings struct {
	emptyLanes map[string]bool
	// states are as stored, and empty for an order that is not known.
	states map[shopOrder]string
}

// untidyOrder stands for the state of one that was announced without its detail, or whose number has passed to another. It takes no shortcut.
const untidyOrder = "untidy"

type shopOrder struct{ shop, order string }

func (f footings) state(on footing) (state string, free bool) {
	state, unchanged := f.states[shopOrder{on.shop, on.order}]
	return state, unchanged && state != untidyOrder && f.emptyLanes[on.lane]
}

func (s *Store) askFootings(wanted []footing, into *footings) statement {
	rows := make([][3]string, len(wanted))
	for i, on := range wanted {
		rows[i] = [3]string{on.shop, on.lane, on.order}
	}
	var on footing
	var state string
	return statement{
		query: `SELECT w.value ->> 0, w.value ->> 1, w.value ->> 2, coalesce((SELECT CASE WHEN holder IS NULL AND state IS NOT NULL THEN state ELSE '` + untidyOrder + `' END FROM orders
				WHERE generation = (SELECT generation FROM shops WHERE id = w.value ->> 0) AND key = w.value ->> 2), '')
			FROM ` + s.engine.eachJSON() + ` w WHERE (SELECT id FROM tasks WHERE lane = w.value ->> 1 ORDER BY lane LIMIT 1) IS NULL`,
		args: []any{jsonArray(rows)},
		each: func(r row) error {
			err := r.Scan(&on.shop, &on.lane, &on.order, &state)
			put(&into.emptyLanes, on.lane, true)
			put(&into.states, shopOrder{on.shop, on.order}, state)
			return err
		},
	}
}

// tryShortcuts has what it can of the run's work done beside the writer. It gives way when routing is behind, so that
// one shop's flood waits in that shop's own queues. A failure here is left for the task to meet.
func (r *routing) tryShortcuts(ctx context.Context) {
	if r.more || r.feed.suspects > 0 {
		return
	}
	var candidates []*unrouted
	var wanted []footing
	for i := range r.entries {
		if entry := &r.entries[i]; entry.plan.Shortcut != nil && entry.sealed != nil {
			entry.footing = footingOf(entry.Shop, entry.plan.Shortcut.Task)
			candidates, wanted = append(candidates, entry), append(wanted, entry.footing)
		}
	}
	var free footings
	store := r.feed.store
	if len(wanted) == 0 || store.readers.run(ctx, store.askFootings(wanted, &free)) != nil {
		return
	}
	room, start := routingEntities, store.config.Clock()
	for _, entry := range candidates {
		if room <= 0 || store.config.Clock().Sub(start) > shortcutBudget {
			return
		}
		state, alone := free.state(entry.footing)
		known, err := orderRow{State: []byte(state)}.decode()
		if !alone || err != nil {
			continue
		}
		_ = unpanicked(func() error {
			effect := entry.plan.Shortcut.Try(known.State)
			if effect != nil {
				if room -= effect.Entries; room >= 0 {
					entry.effect, entry.state = effect, state
				}
			}
			return nil
		})
		// What follows in this lane would be evaluated on a state that is about to change.
		delete(free.emptyLanes, entry.footing.lane)
	}
}

// apply records the entry's shortcut if that still stands, and otherwise queues its tasks.
func (e *unrouted) apply(t *tx) error {
	if state, free := t.batch.footings.state(e.footing); e.effect != nil && free && state == e.state {
		return e.effect.Record(t)
	}
	return e.plan.Apply(t)
}
