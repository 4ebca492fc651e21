package sqlstore

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"notify/domain"
	"notify/migrations"
)

const (
	postgresConnections = 10
	postgresConnectWait = 5 * time.Second
	// postgresWriteWait ends a transaction whose server has silently gone.
	postgresWriteWait = 30 * time.Second

	undefinedTable      = "42P01"
	deadlockDetected    = "40P01"
	diskFull            = "53100"
	readOnlyTransaction = "25006"
)

// postgresSession is set on every connection but the one that migrates.
const postgresSession = `
	SET synchronous_commit = on;
	-- A node that freezes in a transaction loses its locks before the others' webhooks time out.
	SET idle_in_transaction_session_timeout = '2s';
	SET tcp_user_timeout = '5s';
	SET lock_timeout = '2500ms';
	-- Every query has an index. Plans are made once, often while a table is still empty.
	SET plan_cache_mode = force_generic_plan;
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
	SET jit = off`

// raiseEpoch acts if the log has a transaction id that this cluster has not given out yet.
const raiseEpoch = `UPDATE log_epoch SET epoch = epoch + 1 WHERE EXISTS (
	SELECT FROM log_entries e
	WHERE e.epoch = log_epoch.epoch AND e.txid >= pg_snapshot_xmax(pg_current_snapshot())::text::bigint)`

// spilledPassword finds a password with a bare "/" or "@". Part of it would be taken for the host or the database, and shown.
var spilledPassword = regexp.MustCompile(`^[a-z]+://[^/@]*:[^?]*[/@][^?]*@`)

type postgres struct{ url domain.Secret }

func (e postgres) config() (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(e.url.Reveal())
	if err != nil || spilledPassword.MatchString(e.url.Reveal()) {
		// The library's message may quote the password.
		return nil, domain.Errorf(domain.Invalid, "the database URL cannot be read; write it like postgres://user:password@host:5432/notify, "+
			"with characters such as / ? # %% @ in the password percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresConnectWait
	}
	return config, nil
}

func (e postgres) connect() (*sqlx.DB, error) {
	config, err := e.config()
	if err != nil {
		return nil, err
	}
	// Another cluster means new connections, so checking on each one misses no restore.
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		if _, err := conn.Exec(ctx, postgresSession); err != nil {
			return err
		}
		var readOnly bool
		if err := conn.QueryRow(ctx, `SELECT current_setting('transaction_read_only')::boolean`).Scan(&readOnly); err != nil || readOnly {
			return err
		}
		if _, err := conn.Exec(ctx, raiseEpoch); err != nil && postgresCode(err) != undefinedTable {
			return err
		}
		return nil
	}), stdlib.OptionResetSession(dropIfReadOnly))
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return sqlx.NewDb(db, "pgx"), nil
}

// dropIfReadOnly keeps a connection from being used again if it would stay read-only after the database takes writes again.
func dropIfReadOnly(_ context.Context, conn *pgx.Conn) error {
	if status := conn.PgConn().ParameterStatus; status("default_transaction_read_only") == "on" || status("in_hot_standby") == "on" {
		return driver.ErrBadConn
	}
	return nil
}

func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func (e postgres) place() string {
	config, err := e.config()
	if err != nil {
		return "PostgreSQL"
	}
	return fmt.Sprintf("PostgreSQL database %q at %s:%d", config.Database, config.Host, config.Port)
}

// migrator has a connection of its own, without the short timeouts.
func (e postgres) migrator(inGo goose.ProviderOption) (*goose.Provider, func() error, error) {
	const lockTries = 600
	config, err := e.config()
	if err != nil {
		return nil, nil, err
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, lockTries))
	if err != nil {
		return nil, nil, err
	}
	db := stdlib.OpenDB(*config)
	provider, err := e.provider(db, goose.WithSessionLocker(locker), inGo)
	return provider, db.Close, err
}

func (postgres) provider(db *sql.DB, options ...goose.ProviderOption) (*goose.Provider, error) {
	files, err := fs.Sub(migrations.Files, "postgres")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectPostgres, db, files, options...)
}

func (postgres) hasTable(name string) (string, []any) {
	return `SELECT to_regclass(?) IS NOT NULL`, []any{name}
}

// numbered has each query with $1, $2 and so on for its question marks.
var numbered sync.Map

func (postgres) adapt(query string) string {
	cached, ok := numbered.Load(query)
	if !ok {
		cached, _ = numbered.LoadOrStore(query, sqlx.Rebind(sqlx.DOLLAR, query))
	}
	adapted, _ := cached.(string)
	return adapted
}

func (postgres) writeContext() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), postgresWriteWait)
}

func (postgres) begin(b *batch) error {
	b.do(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	return nil
}

// Each statement of a pipeline takes its own snapshot, so a read that follows a lock sees what its last holder wrote.
func (e postgres) send(b *batch, statements []statement) error {
	var pipeline pgx.Batch
	for _, s := range statements {
		queued := pipeline.Queue(e.adapt(s.query), s.args...)
		if s.each != nil {
			queued.Query(func(rows pgx.Rows) error { return eachRow(rows, s.each) })
		}
	}
	return b.connection.Raw(func(driverConn any) error {
		conn, _ := driverConn.(*stdlib.Conn)
		return conn.Conn().SendBatch(b.ctx, &pipeline).Close()
	})
}

// The locks are advisory, so that one can be held for a shop that does not exist yet and costs no write.
func (postgres) lock(b *batch, names []string) {
	if len(names) > 0 {
		b.do(`SELECT pg_advisory_xact_lock(hashtextextended('notify/' || name, 0)) FROM unnest(?::text[]) AS name`,
			slices.Sorted(slices.Values(names)))
	}
}

func (postgres) tryLock(b *batch, names []string) ([]string, error) {
	var locked []string
	err := b.selectAll(&locked,
		`SELECT name FROM unnest(?::text[]) AS name WHERE pg_try_advisory_xact_lock(hashtextextended('notify/' || name, 0))`, names)
	return locked, err
}

// The lock's transaction writes nothing, so it holds up no reader of the log, and it ends if its node freezes.
func (postgres) elect(ctx context.Context, db *sqlx.DB, role string) (elected bool, resign func(), err error) {
	term, err := db.BeginTxx(ctx, nil)
	if err != nil {
		return false, nil, err
	}
	resign = func() { _ = term.Rollback() } // a failure has ended it too
	if err := term.GetContext(ctx, &elected, `SELECT pg_try_advisory_xact_lock(hashtextextended('notify/' || $1::text, 0))`, role); err != nil {
		resign()
		return false, nil, err
	}
	return elected, resign, nil
}

func (postgres) draw(b *batch, count int) {
	b.ask(func(r row) error { return r.Scan(&b.drawn.epoch, &b.drawn.txid, &b.drawn.ids) },
		`SELECT epoch, pg_current_xact_id()::text::bigint, ARRAY(SELECT nextval('log_entry_ids') FROM generate_series(1, ?::int)) FROM log_epoch`, count)
}

func (postgres) contended(err error) bool { return postgresCode(err) == deadlockDetected }

func (postgres) tableFull(err error) bool { return postgresCode(err) == diskFull }
func (postgres) readOnly(err error) bool  { return postgresCode(err) == readOnlyTransaction }

// The server's disk cannot be seen from here.
func (postgres) disk() domain.Disk { return domain.Disk{} }

// The classes are "data exception", "integrity constraint violation" and "program limit exceeded".
func (postgres) refusedData(err error) bool {
	code := postgresCode(err)
	return code != "" && slices.Contains([]string{"22", "23", "54"}, code[:2])
}

// Locks are granted in the order of asking, so nobody is starved.
func (postgres) rest() {}

func (postgres) tidy(*sqlx.DB)    {}
func (postgres) shed(*connection) {}

func (postgres) scrub(ctx context.Context, db *sqlx.DB) error {
	_, err := db.ExecContext(ctx, `VACUUM (SKIP_LOCKED) shops`)
	return err
}

func (postgres) amongInts(column string) string  { return column + ` = ANY(?::bigint[])` }
func (postgres) amongTexts(column string) string { return column + ` = ANY(?::text[])` }

func (postgres) amongEntries(table string) string {
	return `ctid = ANY(ARRAY(SELECT (SELECT ctid FROM ` + table + ` WHERE generation = ? AND entry = wanted) FROM unnest(?::bigint[]) AS wanted))`
}

func (postgres) amongRows(column, query string) string {
	return column + ` = ANY(ARRAY(` + query + `))`
}

func (postgres) bytesOf(column string) string { return `convert_to(` + column + `, 'UTF8')` }
func (postgres) eachJSON() string             { return `jsonb_array_elements(?::text::jsonb)` }
func (postgres) eachText() string             { return `(SELECT unnest(?::text[]) AS value)` }
func (postgres) ints(values []int64) any      { return values }
func (postgres) texts(values []string) any    { return values }
func (postgres) indexed(string) string        { return "" }
func (postgres) logOrder() string             { return `e.epoch, e.txid, e.id` }

func (postgres) beyond(p position) (string, []any) {
	return `(e.epoch, e.txid, e.id) > (?, ?, ?)`, []any{p.Epoch, p.Txid, p.Entry}
}

func (postgres) upTo(p position) (string, []any) {
	return `(e.epoch, e.txid, e.id) <= (?, ?, ?)`, []any{p.Epoch, p.Txid, p.Entry}
}

// final goes by the oldest open transaction, leaving out those of the cluster's other databases: they cannot write to this log.
func (postgres) final() string {
	return `(e.epoch, e.txid) < ((SELECT epoch FROM log_epoch), (
		SELECT coalesce(min(open::text::bigint), pg_snapshot_xmax(pg_current_snapshot())::text::bigint)
		FROM pg_snapshot_xip(pg_current_snapshot()) AS open
		WHERE open::xid NOT IN (SELECT backend_xid FROM pg_stat_activity WHERE datname <> current_database() AND backend_xid IS NOT NULL)))`
}

func (postgres) anchor(context.Context, *sqlx.DB) (func(), error) { return func() {}, nil }
