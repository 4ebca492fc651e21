package sqlstore

import (
	"context"
	"encoding/json"
	"time"

	"notify/domain"
)

var pacesTable = newTable("paces", "key, state", `ON CONFLICT (key) DO UPDATE SET state = excluded.state`)

type storedPace struct {
	state   string
	changed bool
}

// Pace implements app.Store.
func (s *Store) Pace(ctx context.Context, key string, change func(*domain.Pacing, time.Time)) error {
	return s.writer.submit(ctx, &job{lock: "/pace/" + key, pace: key, run: func(b *batch) error {
		var pacing domain.Pacing
		stored, known := b.paces[key]
		if known {
			if err := json.Unmarshal([]byte(stored.state), &pacing); err != nil {
				return err
			}
		}
		change(&pacing, b.now)
		if next := b.json(pacing); next != stored.state {
			put(&b.paces, key, storedPace{state: next, changed: true})
		}
		return nil
	}})
}

func (b *batch) askPaces(keys []string) {
	if len(keys) == 0 {
		return
	}
	engine := b.store.engine
	b.ask(func(r row) error {
		var key, state string
		err := r.Scan(&key, &state)
		put(&b.paces, key, storedPace{state: state})
		return err
	}, `SELECT key, state FROM paces WHERE `+engine.amongTexts("key"), engine.texts(keys))
}

func (b *batch) gatherPaces() {
	for key, pace := range b.paces {
		if pace.changed {
			b.insert(pacesTable, key, pace.state)
			b.paces[key] = storedPace{state: pace.state}
		}
	}
}
