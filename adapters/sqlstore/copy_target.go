package sqlstore

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"notify/domain"
)

const lockNotAvailable = "55P03"

// copyTarget is one transaction in an empty PostgreSQL database. The schema
// is made in it too, so a copy that is cut short leaves the database empty.
type copyTarget struct {
	*pgx.Conn
	migrations *goose.Provider
}

// openCopyTarget takes the configuration and keys of the source, with which some migrations read the shops.
func openCopyTarget(ctx context.Context, engine postgres, source *Store) (*copyTarget, error) {
	config, err := engine.config()
	if err != nil {
		return nil, err
	}
	connector := stdlib.GetConnector(*config)
	opened, err := connector.Connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", engine.place(), err)
	}
	conn, _ := opened.(*stdlib.Conn)
	t := &copyTarget{Conn: conn.Conn()}
	db := sql.OpenDB(sharedTx{Conn: conn, driver: connector.Driver()})
	migrating := &Store{config: source.config, keys: source.keys, engine: engine, db: sqlx.NewDb(db, "pgx")}
	if t.migrations, err = engine.provider(db, migrating.goMigrations()); err == nil {
		err = t.begin(ctx, engine.place())
	}
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// begin takes the lock under which a server migrates, so that none can set the database up meanwhile.
func (t *copyTarget) begin(ctx context.Context, place string) error {
	// The wait is for a copy that was just killed, and that PostgreSQL is still rolling back.
	_, err := t.Exec(ctx, fmt.Sprintf(`BEGIN ISOLATION LEVEL READ COMMITTED;
		SET synchronous_commit = on; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0; SET lock_timeout = '5s';
		SELECT pg_advisory_xact_lock(%d)`, lock.DefaultLockID))
	if postgresCode(err) == lockNotAvailable {
		return domain.Errorf(domain.Conflict, "another copy or a server is setting up %s", place)
	}
	if err != nil {
		return err
	}
	tables, err := t.tables(ctx)
	if len(tables) > 0 {
		return domain.Errorf(domain.Conflict,
			"%s is not empty: it has the table %s. Create a new database, and start no server on it before the copy", place, tables[0].Name)
	}
	return err
}

// close rolls back unless the copy was committed.
func (t *copyTarget) close() {
	ctx, cancel := context.WithTimeout(context.Background(), postgresConnectWait)
	defer cancel()
	if t.migrations != nil {
		_ = t.migrations.Close()
	}
	_ = t.Close(ctx)
}

type targetTable struct {
	Name    string
	Columns []string
	// Counted are the columns that take their values from a sequence.
	Counted []string
}

// tables lists those on the search path that belong to no extension.
func (t *copyTarget) tables(ctx context.Context) ([]targetTable, error) {
	rows, _ := t.Query(ctx, `SELECT c.relname::text,
			array_agg(a.attname::text ORDER BY a.attnum),
			array_agg(a.attname::text) FILTER (WHERE pg_get_serial_sequence(c.oid::regclass::text, a.attname) IS NOT NULL)
		FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
		JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
		WHERE c.relkind IN ('r', 'p') AND n.nspname = ANY(current_schemas(false))
			AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
		GROUP BY c.oid, c.relname ORDER BY c.relname`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[targetTable])
}

// clear removes the rows that a migration has put in. The log has none, and would refuse even an idle DELETE.
func (t *copyTarget) clear(ctx context.Context, table string) error {
	var seeded bool
	err := t.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+quoted(table)+`)`).Scan(&seeded)
	if seeded {
		_, err = t.Exec(ctx, `DELETE FROM `+quoted(table))
	}
	return err
}

// sharedTx gives goose one connection, on which its transactions are only parts of the one that is open.
// It is the connector, the connection and the transaction.
type sharedTx struct {
	*stdlib.Conn
	driver driver.Driver
}

func (s sharedTx) Connect(context.Context) (driver.Conn, error)                 { return s, nil }
func (s sharedTx) Driver() driver.Driver                                        { return s.driver }
func (s sharedTx) BeginTx(context.Context, driver.TxOptions) (driver.Tx, error) { return s, nil }
func (sharedTx) ResetSession(context.Context) error                             { return nil }
func (sharedTx) Commit() error                                                  { return nil }
func (sharedTx) Rollback() error                                                { return nil }
func (sharedTx) Close() error                                                   { return nil }
