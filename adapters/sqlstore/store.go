// Package sqlstore keeps the log, its projections, the shops and the task queue in SQLite or PostgreSQL.
//
// All writes of a process go through one connection, and those that wait at the same moment share a
// transaction. SQLite has one writer anyway; on PostgreSQL a lock for each shop gives the same order
// across nodes, so one body of code is right for both.
//
// The files are named by their part: commit (checking and applying an app.Change), writer (shared
// transactions), log, projection, queue, shops, engine (all that differs between the databases)
// and copy (from one to the other).
package sqlstore

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"

	"notify/adapters/keys"
	"notify/app"
	"notify/domain"
)

// Config says where a store is.
type Config struct {
	// SQLitePath is used unless PostgresURL is set.
	SQLitePath  string
	PostgresURL domain.Secret
	MasterKey   *keys.Key
	// Migrate allows the store to be created or brought up to date.
	Migrate bool
	Clock   app.Clock
	Log     *slog.Logger
	// Committed, if set, is told of every entry once it is on disk. It must be quick.
	Committed func(entries []domain.Entry)

	// anyAge opens a store of an older format as it is, for work that does not depend on its tables.
	anyAge bool
}

// Store implements app.Store.
type Store struct {
	config  Config
	engine  engine
	db      *sqlx.DB
	readers *statements
	keys    storeKeys
	shops   sync.Map // id to *shopRow
	writer  *writer

	routing, watching *logConsumer
	// tasks is the feed that claims ride along for.
	tasks atomic.Pointer[TaskFeed]
	// latest is the clock's latest reading in any commit, by which a step back is noticed.
	latest atomic.Int64
	// unanchor is nil until the store is open.
	unanchor func()
}

// Open connects to a store and checks its version and the master key.
func Open(ctx context.Context, config Config) (*Store, error) {
	store := &Store{config: config, engine: engineOf(config), routing: routingConsumer(), watching: watchingConsumer()}
	db, err := store.engine.connect()
	if err != nil {
		return nil, err
	}
	store.db, store.readers = db, &statements{preparer: db, adapt: store.engine.adapt}
	store.writer = newWriter(store)
	if err = store.prepare(ctx); err == nil {
		store.unanchor, err = store.engine.anchor(ctx, db)
	}
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

func engineOf(config Config) engine {
	if config.PostgresURL != "" {
		return postgres{url: config.PostgresURL}
	}
	return sqlite{path: config.SQLitePath}
}

// Close waits for the writes in hand.
func (s *Store) Close() error {
	s.writer.close()
	if s.unanchor != nil {
		s.unanchor()
	}
	return s.db.Close()
}

// Now implements app.Store. It is as exact as the store keeps times.
func (s *Store) Now() time.Time { return fromMicros(micros(s.config.Clock())) }

// Place says where the store is, without credentials.
func (s *Store) Place() string { return s.engine.place() }

// Fingerprint implements app.Store.
func (s *Store) Fingerprint(parts ...string) string {
	const length = 16
	record := make(keys.Record, 0, 160)
	for _, part := range parts {
		record = record.Text(part)
	}
	return base64.RawURLEncoding.EncodeToString(s.keys.index.Sum(record)[:length])
}

const jobPlace = "job"

// Seal implements access.MailStore.
func (s *Store) Seal(plain []byte) []byte { return s.keys.operators.Seal(plain, jobPlace) }

// Unseal implements access.MailStore.
func (s *Store) Unseal(sealed []byte) ([]byte, error) { return s.keys.operators.Open(sealed, jobPlace) }

// storageError is a failure of the database, as opposed to a refusal by a use case.
type storageError struct{ cause error }

func (e *storageError) Error() string { return "database: " + e.cause.Error() }
func (e *storageError) Unwrap() error { return e.cause }

func storage(err error) error {
	if err == nil || isStorage(err) {
		return err
	}
	return &storageError{cause: err}
}

func isStorage(err error) bool {
	_, ok := errors.AsType[*storageError](err)
	return ok
}

// unpanicked turns a panic into an error.
func unpanicked(do func() error) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v", panicked)
		}
	}()
	return do()
}

// signal wakes one waiter, however often it is raised meanwhile.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

func fromMicros(micros int64) time.Time {
	if micros == 0 {
		return time.Time{}
	}
	return time.UnixMicro(micros).UTC()
}

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
