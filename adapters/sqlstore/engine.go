package sqlstore

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"notify/domain"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
)

// engine is all that differs between SQLite and PostgreSQL.
type engine interface {
	connect() (*sqlx.DB, error)
	// anchor holds on to whatever reading needs while no write succeeds. Its release is never nil.
	anchor(ctx context.Context, db *sqlx.DB) (release func(), err error)
	place() string
	// migrator returns the provider and what to close after using it.
	migrator(inGo goose.ProviderOption) (*goose.Provider, func() error, error)
	hasTable(name string) (query string, args []any)

	// adapt rewrites a query, which is written with ? for both engines.
	adapt(query string) string
	// writeContext bounds one transaction.
	writeContext() (context.Context, context.CancelFunc)
	begin(b *batch) error
	// send runs statements in order, in as few exchanges as it can.
	send(b *batch, statements []statement) error
	// insert has the next send write rows, whose values follow one another.
	insert(b *batch, into *table, values []any)
	// lock has the next send wait for the named locks, in a fixed order, and tryLock returns those that were free.
	lock(b *batch, names []string)
	tryLock(b *batch, names []string) ([]string, error)
	// draw has the next send give the batch unused entry ids, higher than any committed for the locked shops.
	draw(b *batch, count int)
	// elect reports whether no other node has the named role now, and keeps it until resign is called.
	elect(ctx context.Context, db *sqlx.DB, role string) (elected bool, resign func(), err error)
	// contended reports whether the same transaction may well succeed if it is run again.
	contended(err error) bool
	// refusedData reports whether the database is well and would refuse the same data again.
	refusedData(err error) bool
	// tableFull reports whether one table could not grow, while another may still have room inside.
	tableFull(err error) bool
	// readOnly reports whether the connection takes no writes, as a new one may.
	readOnly(err error) bool
	// disk is zero if it cannot be measured.
	disk() domain.Disk
	// rest lets other processes write between the chunks of a long job.
	rest()
	// tidy does, beside the writer, what the engine would otherwise do in the middle of a commit.
	tidy(db *sqlx.DB)
	// shed frees what a connection keeps in this process only to be faster.
	shed(c *connection)
	// scrub removes erased bytes from where the engine still has them.
	scrub(ctx context.Context, db *sqlx.DB) error

	// amongInts and amongTexts test a column against the argument that ints or texts returns, and
	// eachText makes of it a table with the one column "value". Unless the column is the first of
	// its index, PostgreSQL may read every row that the earlier columns select.
	amongInts(column string) string
	amongTexts(column string) string
	eachText() string
	// eachJSON makes the same of a jsonArray.
	eachJSON() string
	// amongEntries selects a projection's rows by two arguments: a generation, and ints of its entries.
	amongEntries(table string) string
	// amongRows tests a column against a query's rows, by the column's index.
	amongRows(column, query string) string
	// bytesOf gives a text column as bytes.
	bytesOf(column string) string
	ints(values []int64) any
	texts(values []string) any
	// indexed tells a planner without statistics which index to use.
	indexed(index string) string

	// logOrder is the order of commits. beyond and upTo compare an entry's place in it with a position.
	logOrder() string
	beyond(p position) (condition string, args []any)
	upTo(p position) (condition string, args []any)
	// final holds for entries before which no other can still commit.
	final() string
}

// position is a place in the log's order of commits.
type position struct {
	Epoch int64 `db:"epoch"`
	Txid  int64 `db:"txid"`
	Entry int64 `db:"entry"`
}

type statement struct {
	query string
	args  []any
	// each is set if the statement has rows.
	each func(row) error
}

// row is one of a query's, from either driver.
type row interface{ Scan(dest ...any) error }

type drawn struct {
	epoch, txid int64
	ids         []int64
}

// storable makes a source's text fit for an indexed column of either engine: valid UTF-8, no NUL, and
// short. Different texts stay different.
func storable(text string) string {
	const longest = 400
	clean := strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), longest)], "\x00", ""), "")
	if clean == text {
		return text
	}
	return fmt.Sprintf("%s~%.8x", clean, sha256.Sum256([]byte(text)))
}
