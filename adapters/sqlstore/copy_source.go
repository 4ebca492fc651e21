package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"

	"notify/domain"
)

// SQLite locks these bytes of a database: https://sqlite.org/fileformat2.html#the_lock_byte_page.
// In WAL mode every connection keeps a shared lock there for as long as it is open.
const lockPageStart, lockPageLength = 1 << 30, 512

// copySource is a SQLite store that no other process can open, and that this one cannot change.
//
// SQLite's own exclusive lock needs a connection that may write, and closing that would merge the WAL
// into the database. So the lock is taken here, and SQLite reads under it without locks of its own.
type copySource struct {
	*sqlx.Conn
	db   *sqlx.DB
	lock *os.File
}

func openCopySource(ctx context.Context, path string) (_ *copySource, err error) {
	s := &copySource{}
	if s.lock, err = os.OpenFile(path, os.O_RDWR, 0); err != nil {
		return nil, fmt.Errorf("cannot lock the store: %w", err)
	}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	switch free, err := tryLockRange(s.lock, lockPageStart, lockPageLength); {
	case err != nil:
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	case !free:
		return nil, domain.Errorf(domain.Conflict,
			"%s is in use by a running server or command. Stop it first, since whatever it stored during the copy would be lost", path)
	}

	// In exclusive mode the WAL's index is built in memory, and not in a file beside it.
	options := url.Values{"mode": {"ro"}, "vfs": {locklessVFS}, "_pragma": {"locking_mode(EXCLUSIVE)"}}
	if _, err := os.Stat(path + "-wal"); errors.Is(err, os.ErrNotExist) {
		options.Set("immutable", "1") // or SQLite would create one
	}
	if s.db, err = (sqlite{path: path}).open(options); err != nil {
		return nil, err
	}
	if s.Conn, err = s.db.Connx(ctx); err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return s, s.Raw(func(conn any) error {
		control, _ := conn.(driver.FileControl)
		_, err := control.FileControlPersistWAL("main", 1) // or it would delete an empty one
		return err
	})
}

func (s *copySource) close() {
	if s.Conn != nil {
		_ = s.Close()
	}
	if s.db != nil {
		_ = s.db.Close()
	}
	_ = s.lock.Close()
}

// tables lists those that hold data.
func (s *copySource) tables(ctx context.Context) (names []string, err error) {
	err = s.SelectContext(ctx, &names, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> ? ORDER BY name`,
		goose.DefaultTablename)
	return names, err
}

// lastID is the highest id that a column has had, which a deleted row may have taken with it.
func (s *copySource) lastID(ctx context.Context, table, column string) (id int64, err error) {
	if table == "log_entries" {
		err = s.GetContext(ctx, &id, lastEntryID)
		return id, err
	}
	err = s.GetContext(ctx, &id, `SELECT max(coalesce((SELECT max(`+quoted(column)+`) FROM `+quoted(table)+`), 0),
		coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0))`, table)
	return id, err
}

// rowStream feeds a query's rows to pgx.CopyFrom, one at a time.
type rowStream struct {
	*sqlx.Rows
	read func()
}

func (r rowStream) Values() ([]any, error) {
	r.read()
	return r.SliceScan()
}
