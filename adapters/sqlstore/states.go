package sqlstore

import (
	"context"
	"database/sql"
	"errors"

	"github.com/goccy/go-json"

	"notify/app"
	"notify/domain"
)

// stateTable keeps JSON documents that all nodes share. A document's version is its stored text.
type stateTable struct{ name, key, lock string }

var (
	endpointStates     = stateTable{name: "paces", key: "key", lock: "/pace/"}
	installationStates = stateTable{name: "installation", key: "name", lock: "/installation/"}
)

// loadState returns the zero value if none is stored.
func loadState[State any](ctx context.Context, s *Store, table stateTable, key string) (state State, version string, err error) {
	err = s.pool(ctx).get(&version, `SELECT state FROM `+table.name+` WHERE `+table.key+` = ?`, key)
	if errors.Is(err, sql.ErrNoRows) {
		empty, err := json.Marshal(state)
		return state, string(empty), err
	}
	if err == nil {
		err = json.Unmarshal([]byte(version), &state)
	}
	return state, version, err
}

// saveState fails with app.ErrConflict unless the stored state still has the version. One that has not changed costs no write.
func saveState[State any](ctx context.Context, s *Store, table stateTable, key string, state State, version string) error {
	next, err := json.Marshal(state)
	if err != nil || string(next) == version {
		return err
	}
	var saved bool
	err = s.writer.submit(ctx, &job{lock: table.lock + key, run: func(b *batch) error {
		saved = false
		b.changes++
		b.ask(func(row) error {
			saved = true
			return nil
		}, `INSERT INTO `+table.name+` (`+table.key+`, state) VALUES (?, ?)
			ON CONFLICT (`+table.key+`) DO UPDATE SET state = excluded.state WHERE `+table.name+`.state = ? RETURNING 1`, key, string(next), version)
		return nil
	}})
	if err == nil && !saved {
		return app.ErrConflict
	}
	return err
}

// Endpoint implements deliver.EndpointStore.
func (s *Store) Endpoint(ctx context.Context, key string) (domain.EndpointState, string, error) {
	return loadState[domain.EndpointState](ctx, s, endpointStates, key)
}

// SaveEndpoint implements deliver.EndpointStore.
func (s *Store) SaveEndpoint(ctx context.Context, key string, state domain.EndpointState, version string) error {
	return saveState(ctx, s, endpointStates, key, state, version)
}

// Strays implements ingest.StrayStore.
func (s *Store) Strays(ctx context.Context) (domain.Strays, string, error) {
	return loadState[domain.Strays](ctx, s, installationStates, "strays")
}

// SaveStrays implements ingest.StrayStore.
func (s *Store) SaveStrays(ctx context.Context, strays domain.Strays, version string) error {
	return saveState(ctx, s, installationStates, "strays", strays, version)
}

// Incidents implements health.Database.
func (s *Store) Incidents(ctx context.Context) ([]domain.Incident, string, error) {
	return loadState[[]domain.Incident](ctx, s, installationStates, "incidents")
}

// SaveIncidents implements health.Database.
func (s *Store) SaveIncidents(ctx context.Context, incidents []domain.Incident, version string) error {
	return saveState(ctx, s, installationStates, "incidents", incidents, version)
}

// Uptime implements health.UptimeStore.
func (s *Store) Uptime(ctx context.Context) (domain.Uptime, string, error) {
	return loadState[domain.Uptime](ctx, s, installationStates, "uptime")
}

// SaveUptime implements health.UptimeStore.
func (s *Store) SaveUptime(ctx context.Context, uptime domain.Uptime, version string) error {
	return saveState(ctx, s, installationStates, "uptime", uptime, version)
}
