package sqlstore

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"notify/domain"
	"notify/migrations"
)

const (
	// sqliteLockWait leaves time to answer a webhook 503 within three seconds.
	sqliteLockWait   = 2 * time.Second
	sqliteLockPoll   = 500 * time.Microsecond
	sqliteReaders    = 4
	sqliteReaderIdle = time.Minute
)

type sqlite struct{ path string }

// durably gives the options of a connection that writes.
func durably(pragmas ...string) url.Values {
	return url.Values{"_txlock": {"immediate"}, "_pragma": append([]string{"busy_timeout(2000)", "journal_mode(WAL)", "synchronous(FULL)"}, pragmas...)}
}

func (e sqlite) connect() (*sqlx.DB, error) {
	// As durable as fsync, which also waits for the file's timestamps. A system without it keeps its own way.
	_, _ = driver.Fdatasync(true)
	db, err := e.open(durably("temp_store(MEMORY)",
		// Erased keys and payloads must not linger in free pages.
		"secure_delete(ON)",
		// This is just above where the writer has the WAL start over, so that the file need not grow again each time.
		"journal_size_limit(134217728)",
	))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(sqliteReaders + 2) // with the writer and the anchor
	db.SetMaxIdleConns(sqliteReaders + 1)
	// Each has its own copy of the schema, statements and pages.
	db.SetConnMaxIdleTime(sqliteReaderIdle)
	return db, nil
}

// anchor keeps the WAL's index mapped. The first connection has to rebuild that, which is a write, and a writer that keeps
// failing discards one pooled connection after another. So without this, nothing could be read while the disk is full.
func (sqlite) anchor(ctx context.Context, db *sqlx.DB) (release func(), err error) {
	conn, err := db.Connx(ctx)
	if err != nil {
		return func() {}, err
	}
	var tables int
	return func() { _ = conn.Close() }, conn.GetContext(ctx, &tables, `SELECT count(*) FROM sqlite_schema`)
}

func (e sqlite) open(options url.Values) (*sqlx.DB, error) {
	absolute, err := filepath.Abs(e.path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: options.Encode()}
	return sqlx.Open("sqlite", address.String())
}

func (e sqlite) place() string { return e.path }

// migrator has a connection of its own, which sorts a new index in files beside the store and not in memory.
func (e sqlite) migrator(inGo goose.ProviderOption) (*goose.Provider, func() error, error) {
	files, err := fs.Sub(migrations.Files, "sqlite")
	if err != nil {
		return nil, nil, err
	}
	folder := strings.ReplaceAll(filepath.Dir(e.path), "'", "''")
	db, err := e.open(durably("temp_store(FILE)", "temp_store_directory('"+folder+"')"))
	if err != nil {
		return nil, nil, err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.DB, files, inGo)
	return provider, db.Close, err
}

func (sqlite) hasTable(name string) (string, []any) {
	return `SELECT count(*) > 0 FROM sqlite_schema WHERE name = ?`, []any{name}
}

func (sqlite) adapt(query string) string {
	// SQLite plans with the value of a bare parameter here, and so would prepare the statement again for every call.
	query = strings.ReplaceAll(query, "LIMIT ?", "LIMIT ? + 0")
	// It copies every page that a statement touches, to be able to undo the statement alone.
	// Here any failure undoes the whole transaction.
	for _, verb := range []string{"INSERT", "UPDATE"} {
		if rest, ok := strings.CutPrefix(query, verb); ok {
			return verb + " OR FAIL" + rest
		}
	}
	return query
}

// A context that can end costs the driver a goroutine for each statement, and nothing here waits for a network.
func (sqlite) writeContext() (context.Context, context.CancelFunc) {
	return context.Background(), func() {}
}

// begin polls for the lock itself: SQLite's own handler sleeps up to 100 ms at
// a time, and would miss the short gaps that another process leaves.
func (e sqlite) begin(b *batch) error {
	if b.connection.fresh {
		// Its own checkpoint makes every write wait for a sync of the whole database, so that is left until the WAL has 125 MiB.
		if _, err := b.connection.ExecContext(b.ctx, `PRAGMA busy_timeout = 0; PRAGMA cache_size = -8192; PRAGMA wal_autocheckpoint = 32000`); err != nil {
			return err
		}
	}
	for start := time.Now(); ; time.Sleep(sqliteLockPoll) {
		_, err := b.connection.exec(b.ctx, `BEGIN IMMEDIATE`)
		if !sqliteBusy(err) || time.Since(start) > sqliteLockWait {
			return err
		}
	}
}

func (sqlite) send(b *batch, statements []statement) error {
	for _, s := range statements {
		if err := b.connection.run(b.ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func (sqlite) insert(b *batch, into *table, values []any) { into.insertInChunks(b, values) }

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

func sqliteBusy(err error) bool { return sqliteCode(err) == codes.SQLITE_BUSY }

func (sqlite) refusedData(err error) bool {
	return sqliteCode(err) == codes.SQLITE_CONSTRAINT || sqliteCode(err) == codes.SQLITE_TOOBIG
}

func (sqlite) tableFull(error) bool    { return false }
func (sqlite) readOnly(err error) bool { return sqliteCode(err) == codes.SQLITE_READONLY }
func (e sqlite) disk() domain.Disk     { return diskOf(filepath.Dir(e.path)) }

func (sqlite) lock(*batch, []string)                              {}
func (sqlite) tryLock(_ *batch, names []string) ([]string, error) { return names, nil }
func (sqlite) contended(error) bool                               { return false }
func (sqlite) rest()                                              { time.Sleep(4 * sqliteLockPoll) }

func (sqlite) elect(context.Context, *sqlx.DB, string) (bool, func(), error) {
	return true, func() {}, nil
}

// lastEntryID counts the offsets and the chain too, so that no id is used again if the log's tail was cut off.
const lastEntryID = `SELECT max(
	coalesce((SELECT max(id) FROM log_entries), 0), (SELECT max(entry) FROM log_offsets),
	coalesce((SELECT max(entry) FROM log_payloads), 0),
	coalesce((SELECT entry FROM log_chain ORDER BY link DESC LIMIT 1), 0))`

func (sqlite) draw(b *batch, count int) {
	follow := func() {
		b.drawn.ids = make([]int64, count)
		for i := range count {
			b.lastDrawn++
			b.drawn.ids[i] = b.lastDrawn
		}
	}
	if b.lastDrawn != 0 {
		follow()
		return
	}
	b.ask(func(r row) error {
		defer follow()
		return r.Scan(&b.lastDrawn)
	}, lastEntryID)
}

// tidy copies the WAL into the database. The writer's own checkpoint, which lets the WAL start over, then has little left to copy.
func (sqlite) tidy(db *sqlx.DB) {
	_, _ = db.Exec(`PRAGMA wal_checkpoint(PASSIVE)`) // that one also makes up for a failure here
}

// shed empties the page cache, which takes twice its nominal size: the driver rounds a page and its header up to a power of two.
func (sqlite) shed(c *connection) {
	_, _ = c.ExecContext(context.Background(), `PRAGMA shrink_memory`) // a broken connection shows at the next write
}

func (sqlite) scrub(ctx context.Context, db *sqlx.DB) error {
	_, err := db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

func (sqlite) amongInts(column string) string    { return column + ` IN (SELECT value FROM json_each(?))` }
func (e sqlite) amongTexts(column string) string { return e.amongInts(column) }

func (e sqlite) amongEntries(string) string          { return `generation = ? AND ` + e.amongInts("entry") }
func (sqlite) amongRows(column, query string) string { return column + ` IN (` + query + `)` }

func (sqlite) bytesOf(column string) string { return `CAST(` + column + ` AS BLOB)` }
func (sqlite) eachJSON() string             { return `json_each(?)` }
func (sqlite) eachText() string             { return `json_each(?)` }
func (sqlite) ints(values []int64) any      { return jsonArray(values) }
func (sqlite) texts(values []string) any    { return jsonArray(values) }
func (sqlite) indexed(index string) string  { return " INDEXED BY " + index }
func (sqlite) logOrder() string             { return `e.id` }
func (sqlite) final() string                { return `1` }

func (sqlite) beyond(p position) (string, []any) { return `e.id > ?`, []any{p.Entry} }
func (sqlite) upTo(p position) (string, []any)   { return `e.id <= ?`, []any{p.Entry} }

func jsonArray[T int64 | string | [2]string](values []T) string {
	if len(values) == 0 {
		return "[]"
	}
	data, _ := json.Marshal(values) // numbers and strings always can be
	return string(data)
}
