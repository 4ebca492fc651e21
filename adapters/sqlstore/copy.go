package sqlstore

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"notify/domain"
)

// onlyOnPostgres are the tables that SQLite has no need of.
var onlyOnPostgres = []string{"log_epoch", goose.DefaultTablename}

// Copied says what Copy did.
type Copied struct {
	// Place says where the copy is, without credentials.
	Place                string
	Shops, Entries, Rows int64
	// Foreign are the source's tables that are not Notify's, and were left out.
	Foreign []string
}

// Copy puts a stopped SQLite store into an empty PostgreSQL database, all or nothing, and changes no file of the source.
//
// The target gets the schema of the source's own format, then every row as it is, and then any later migrations.
// Entries keep their ids and their transaction id of 0, so the seals hold and all later entries come after them.
func Copy(ctx context.Context, from Config, to domain.Secret, progress func(rows, total int64)) (Copied, error) {
	source, err := openCopySource(ctx, from.SQLitePath)
	if err != nil {
		return Copied{}, err
	}
	defer source.close()
	var version int64
	if err := source.GetContext(ctx, &version, versionQuery); err != nil {
		return Copied{}, fmt.Errorf("cannot read %s as a store: %w", from.SQLitePath, err)
	}
	var wrapped []wrappedKey
	if err := source.SelectContext(ctx, &wrapped, keysQuery); err != nil {
		return Copied{}, fmt.Errorf("cannot read the keys in %s: %w", from.SQLitePath, err)
	}
	unlocked := &Store{config: from, engine: engineOf(from)}
	if err := unlocked.unwrapKeys(wrapped); err != nil {
		return Copied{}, err
	}

	engine := postgres{url: to}
	target, err := openCopyTarget(ctx, engine, unlocked)
	if err != nil {
		return Copied{}, err
	}
	defer target.close()
	if latest := latestVersion(target.migrations); version > latest {
		return Copied{}, newerFormat(from.SQLitePath, version, latest)
	}
	c := copying{source: source, target: target, progress: progress, Copied: Copied{Place: engine.place()}}
	if err := c.run(ctx, version); err != nil {
		if ctx.Err() != nil {
			return Copied{}, fmt.Errorf("the copy was interrupted, and %s is still empty", c.Place)
		}
		return Copied{}, fmt.Errorf("the copy failed, and %s is still empty: %w", c.Place, err)
	}
	// A signal now would only leave the operator in doubt.
	if _, err := target.Exec(context.WithoutCancel(ctx), `COMMIT`); err != nil {
		return Copied{}, fmt.Errorf("%s did not confirm the copy. It has either all of it or nothing, and the same command will say which: %w", c.Place, err)
	}
	return c.Copied, nil
}

type copying struct {
	Copied
	source   *copySource
	target   *copyTarget
	progress func(rows, total int64)
	done     int64
}

func (c *copying) run(ctx context.Context, version int64) error {
	if _, err := c.target.migrations.UpTo(ctx, version); err != nil {
		return err
	}
	tables, err := c.plan(ctx)
	if err != nil {
		return err
	}
	c.progress(0, c.Rows)
	for _, table := range tables {
		if err := c.table(ctx, table); err != nil {
			return fmt.Errorf("table %s: %w", table.Name, err)
		}
	}
	_, err = c.target.migrations.Up(ctx)
	return err
}

// plan takes the tables from the schema, so that a new migration needs nothing here, and counts their rows.
func (c *copying) plan(ctx context.Context) ([]targetTable, error) {
	tables, err := c.target.tables(ctx)
	if err != nil {
		return nil, err
	}
	if c.Foreign, err = c.source.tables(ctx); err != nil {
		return nil, err
	}
	tables = slices.DeleteFunc(tables, func(table targetTable) bool { return slices.Contains(onlyOnPostgres, table.Name) })
	for _, table := range tables {
		var rows int64
		if err := c.source.GetContext(ctx, &rows, `SELECT count(*) FROM `+quoted(table.Name)); err != nil {
			return nil, err
		}
		c.Rows += rows
		c.Foreign = slices.DeleteFunc(c.Foreign, func(name string) bool { return name == table.Name })
	}
	return tables, c.source.QueryRowContext(ctx,
		`SELECT (SELECT count(*) FROM shops WHERE wrapped_key IS NOT NULL), (SELECT count(*) FROM log_entries)`).Scan(&c.Shops, &c.Entries)
}

func (c *copying) table(ctx context.Context, table targetTable) error {
	if err := c.target.clear(ctx, table.Name); err != nil {
		return err
	}
	if err := c.rows(ctx, table); err != nil {
		return err
	}
	for _, column := range table.Counted {
		last, err := c.source.lastID(ctx, table.Name, column)
		if err != nil {
			return err
		}
		if _, err := c.target.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, $2), $3, false)`, quoted(table.Name), column, last+1); err != nil {
			return err
		}
	}
	// The later migrations and the first queries are planned before autovacuum has seen the table.
	_, err := c.target.Exec(ctx, `ANALYZE `+quoted(table.Name))
	return err
}

func (c *copying) rows(ctx context.Context, table targetTable) error {
	columns := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		// SQLite would take an unknown name in quotes for a text, unless it is qualified.
		columns[i] = "t." + quoted(column)
	}
	rows, err := c.source.QueryxContext(ctx, `SELECT `+strings.Join(columns, ", ")+` FROM `+quoted(table.Name)+` t`)
	if err != nil {
		return err
	}
	defer rows.Close()
	_, err = c.target.CopyFrom(ctx, pgx.Identifier{table.Name}, table.Columns, rowStream{Rows: rows, read: func() {
		c.done++
		c.progress(c.done, c.Rows)
	}})
	return err
}

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }
