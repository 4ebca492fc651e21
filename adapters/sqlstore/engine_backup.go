package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"notify/adapters/keys"
	"notify/domain"
)

// Backup writes a consistent copy of a SQLite store to a new file. It only reads, so a server goes on meanwhile.
// An older format is copied as it is, since a backup is wanted most before a migration.
func Backup(ctx context.Context, config Config, path string) error {
	config.anyAge = true
	store, err := Open(ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(store.backup(ctx, path), store.Close())
}

func (s *Store) backup(ctx context.Context, path string) error {
	if _, ok := s.engine.(sqlite); !ok {
		return domain.Errorf(domain.Invalid, "this command copies a SQLite store; back up %s with pg_dump", s.Place())
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return errorOr(err, domain.Errorf(domain.Conflict, "%s exists already; a backup never overwrites a file", path))
	}
	// A copy that was cut short must not pass for a backup, so it gets its name last.
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write to the folder %s: %w", filepath.Dir(path), cause.Err)
	}
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = s.db.ExecContext(ctx, `VACUUM INTO ?`, draft.Name())
	if err = errors.Join(storage(err), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return keys.MoveFile(draft.Name(), path)
}
