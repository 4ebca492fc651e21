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

// RateLimit implements app.Store.
func (s *Store) RateLimit(ctx context.Context, key string, change func(*domain.EndpointState, time.Time)) error {
	return s.writer.submit(ctx, &job{lock: "/pace/" + key, limit: key, run: func(b *batch) error {
		var endpoint domain.EndpointState
		stored, known := b.limits[key]
		if known {
			if err := json.Unmarshal([]byte(stored.state), &endpoint); err != nil {
				return err
			}
		}
		change(&endpoint, b.now)
		if next := b.json(endpoint); next != stored.state {
			put(&b.limits, key, storedPace{state: next, changed: true})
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
		put(&b.limits, key, storedPace{state: state})
		return err
	}, `SELECT key, state FROM paces WHERE `+engine.amongTexts("key"), engine.texts(keys))
}

func (b *batch) gatherPaces() {
	for key, limit := range b.limits {
		if limit.changed {
			b.insert(pacesTable, key, limit.state)
			b.limits[key] = storedPace{state: limit.state}
		}
	}
}
