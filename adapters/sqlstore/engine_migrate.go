package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pressly/goose/v3"

	"notify/app"
	"notify/domain"
)

// OlderFormatError refuses a store that has yet to be migrated, or is being so.
type OlderFormatError struct{ Place string }

func (e OlderFormatError) Error() string { return e.Unwrap().Error() }

// Unwrap makes it domain.Conflict.
func (e OlderFormatError) Unwrap() error {
	return domain.Errorf(domain.Conflict, "%s has an older format; `notify serve` or `notify apply` migrates it, unless one is doing so now", e.Place)
}

// prepare checks the version and the key before it changes anything, and then migrates if it may.
func (s *Store) prepare(ctx context.Context) error {
	provider, closeProvider, err := s.engine.migrator(s.goMigrations())
	if err != nil {
		return err
	}
	defer closeProvider() //nolint:errcheck // it has nothing unsaved
	latest := latestVersion(provider)

	version, err := s.version(ctx)
	switch {
	case sqliteBusy(err):
		return domain.Errorf(domain.Conflict, "%s is locked by another process, as it is during `notify copy`", s.Place())
	case err != nil:
		return fmt.Errorf("cannot open %s: %w", s.Place(), err)
	case version > latest:
		return newerFormat(s.Place(), version, latest)
	case version == 0 && !s.config.Migrate:
		return app.NoStoreError{Place: s.Place()}
	case version < latest && s.config.anyAge:
		return s.unlock(ctx)
	case version < latest && !s.config.Migrate:
		return OlderFormatError{Place: s.Place()}
	}
	if version > 0 {
		if err := s.unlock(ctx); err != nil {
			return err
		}
	}
	if version == latest {
		return nil
	}
	switch err := s.migrate(ctx, provider, version); {
	case sqliteBusy(err):
		return domain.Errorf(domain.Conflict, "%s is locked by another process, which may be migrating it; start again once that has finished", s.Place())
	case err != nil && ctx.Err() != nil:
		// Of the error, the command line says only that it was interrupted.
		s.config.Log.Warn("the migration is unfinished; nothing is lost, and the next start goes on with it")
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("migrating %s: %w", s.Place(), err)
	}
	return s.unlock(ctx)
}

func (s *Store) goMigrations() goose.ProviderOption {
	return goose.WithGoMigrations(backfillMigration(s.engine), s.usageMigration())
}

func latestVersion(provider *goose.Provider) int64 {
	sources := provider.ListSources()
	return sources[len(sources)-1].Version
}

func newerFormat(place string, version, latest int64) error {
	return domain.Errorf(domain.Conflict,
		"%s was written by a newer version of Notify (format %d; this version knows %d). Run that version, or restore a backup",
		place, version, latest)
}

// migrate reports its steps only for a store with shops. One without may just be half created by another process.
func (s *Store) migrate(ctx context.Context, provider *goose.Provider, version int64) (err error) {
	used := false
	if version > 0 {
		used, err = exists(s.pool(ctx), `SELECT 1 FROM shops`)
	}
	if used {
		version, err = s.version(ctx) // that process may have finished, and added the shop
	}
	switch {
	case err != nil || version >= latestVersion(provider):
		return err
	case used:
		return s.upgrade(ctx, provider, version)
	}
	return retryRace(func() error {
		_, err := provider.Up(ctx)
		return err
	})
}

// upgrade migrates a store that is in use. Each step is one transaction, so a kill costs only the step in hand.
func (s *Store) upgrade(ctx context.Context, provider *goose.Provider, version int64) error {
	latest, start := latestVersion(provider), time.Now()
	report := func(news string, step int64) {
		s.config.Log.Info(news, "step", fmt.Sprintf("%d/%d", step-version, latest-version), "elapsed", time.Since(start).Round(time.Second/10))
	}
	s.config.Log.Info("migrating the store; this can be stopped and taken up again", "from_format", version, "to_format", latest)
	for step := version + 1; step <= latest; step++ {
		ended := make(chan error)
		go func() {
			ended <- retryRace(func() error {
				_, err := provider.UpTo(ctx, step)
				return err
			})
		}()
		if err := awaitTicking(ended, func() { report("still migrating the store", step) }); err != nil {
			return err
		}
		report("a step of the migration is done", step)
	}
	return nil
}

func awaitTicking(ended <-chan error, tick func()) error {
	for {
		select {
		case err := <-ended:
			return err
		case <-time.After(5 * time.Second):
			tick()
		}
	}
}

// retryRace tries again after a failure, because another process may be creating or migrating the same store.
func retryRace(try func() error) (err error) {
	const tries, pause = 5, 50 * time.Millisecond
	for range tries {
		if err = try(); err == nil || errors.Is(err, context.Canceled) {
			break
		}
		time.Sleep(pause)
	}
	return err
}

const versionQuery = `SELECT coalesce(max(version_id), 0) FROM ` + goose.DefaultTablename

func (s *Store) version(ctx context.Context) (int64, error) {
	var exists bool
	query, args := s.engine.hasTable(goose.DefaultTablename)
	// Two processes that switch a new SQLite file to WAL at once do not wait for each other.
	err := retryRace(func() error { return s.db.GetContext(ctx, &exists, s.db.Rebind(query), args...) })
	if err != nil || !exists {
		return 0, err
	}
	var version int64
	err = s.db.GetContext(ctx, &version, versionQuery)
	return version, err
}
