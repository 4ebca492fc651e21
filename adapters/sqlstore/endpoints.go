package sqlstore

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"notify/app"
	"notify/domain"
)

// Endpoint implements deliver.EndpointStore. A state's version is its stored JSON.
func (s *Store) Endpoint(ctx context.Context, key string) (state domain.EndpointState, version string, err error) {
	err = s.pool(ctx).get(&version, `SELECT state FROM paces WHERE key = ?`, key)
	if errors.Is(err, sql.ErrNoRows) {
		version, err = "{}", nil
	}
	if err == nil {
		err = json.Unmarshal([]byte(version), &state)
	}
	return state, version, err
}

// SaveEndpoint implements deliver.EndpointStore. A state that has not changed costs no write.
func (s *Store) SaveEndpoint(ctx context.Context, key string, state domain.EndpointState, version string) error {
	next, err := json.Marshal(state)
	if err != nil || string(next) == version {
		return err
	}
	var saved bool
	err = s.writer.submit(ctx, &job{lock: "/pace/" + key, run: func(b *batch) error {
		saved = false
		b.changes++
		b.ask(func(row) error {
			saved = true
			return nil
		}, `INSERT INTO paces (key, state) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET state = excluded.state WHERE paces.state = ? RETURNING 1`,
			key, string(next), version)
		return nil
	}})
	if err == nil && !saved {
		return app.ErrConflict
	}
	return err
}
