package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	wsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"

	"notify/domain"
)

const maxRunEntries = 256

// logAdapter fits watermill-sql to the log's own table. It is the subscriber's
// database, schema adapter, offsets adapter and back-off manager.
type logAdapter struct{ feed *LogFeed }

var errNotUsed = errors.New("the log is appended to and set up by the store, not by Watermill")

func (a logAdapter) BeginTx(ctx context.Context, _ *sql.TxOptions) (wsql.Tx, error) {
	f := a.feed
	if f.open <- struct{}{}; f.stopped() {
		<-f.open
		return nil, errStopping
	}
	r, err := beginRun(ctx, f)
	if err != nil {
		<-f.open
		return nil, err
	}
	f.current = r
	return r, nil
}

func (logAdapter) ExecContext(context.Context, string, ...any) (wsql.Result, error) {
	return nil, errNotUsed
}

func (logAdapter) QueryContext(context.Context, string, ...any) (wsql.Rows, error) {
	return nil, errNotUsed
}

func (a logAdapter) SelectQuery(wsql.SelectQueryParams) (wsql.Query, error) {
	r, store := a.feed.current, a.feed.store
	from, args := store.unreadFrom(a.feed.consumer, r.offset)
	return wsql.Query{
		Query: `SELECT e.id, e.epoch, e.txid, e.shop, e.type, e.at, e.facts, e.packed, coalesce((SELECT revision FROM shops WHERE id = e.shop), 0),
			` + smallPayloadOf("e.id") + from + ` AND ` + store.engine.final() + ` ORDER BY ` + store.engine.logOrder() + ` LIMIT ?`,
		Args: append(args, r.longest()),
	}, nil
}

func (r *run) longest() int {
	switch {
	case !r.elected:
		return 0
	case r.feed.suspects > 0:
		return 1
	}
	return maxRunEntries
}

// UnmarshalMessage makes one message of all the rows, since watermill-sql hands
// over one message at a time, through several goroutines.
func (a logAdapter) UnmarshalMessage(params wsql.UnmarshalMessageParams) (wsql.Row, error) {
	r := a.feed.current
	for more := true; more; more = r.reading.Next() {
		var e entryRow
		var revision int64
		var sealed []byte
		if err := params.Row.Scan(&e.ID, &e.Epoch, &e.Txid, &e.Shop, &e.Type, &e.At, &e.Facts, &e.Packed, &revision, &sealed); err != nil {
			return wsql.Row{}, err
		}
		r.entries = append(r.entries, e)
		put(&r.payloads, domain.EntryID(e.ID), sealed)
		put(&r.revisions, e.Shop, revision)
	}
	r.more = len(r.entries) == r.longest()
	msg, err := r.message()
	return wsql.Row{Offset: r.entries[len(r.entries)-1].ID, Msg: msg}, cmp.Or(r.reading.Err(), err)
}

// AckMessageQuery moves the offset past the entries that the handler has dealt with.
func (a logAdapter) AckMessageQuery(params wsql.AckMessageQueryParams) (wsql.Query, error) {
	r := a.feed.current
	if len(r.changes) == 0 {
		return wsql.Query{}, cmp.Or(r.failure, errors.New("the log's message was acknowledged and not handled"))
	}
	last := r.entries[len(r.changes)-1]
	return wsql.Query{
		Query: `UPDATE log_offsets SET epoch = ?, txid = ?, entry = ? WHERE consumer = ?`,
		Args:  []any{last.Epoch, last.Txid, last.ID, params.ConsumerGroup},
	}, nil
}

// HandleError does the waiting itself, so that a commit can cut it short.
func (a logAdapter) HandleError(_ watermill.LoggerAdapter, empty bool, err error) time.Duration {
	a.feed.wait(empty, err)
	if a.feed.stopped() {
		return time.Hour // closing the subscriber ends this
	}
	return 0
}

func (logAdapter) SubscribeIsolationLevel() sql.IsolationLevel { return sql.LevelDefault }

func (logAdapter) BeforeSubscribingQueries(wsql.BeforeSubscribingQueriesParams) ([]wsql.Query, error) {
	return nil, nil
}

func (logAdapter) ConsumedMessageQuery(wsql.ConsumedMessageQueryParams) (wsql.Query, error) {
	return wsql.Query{}, nil
}

func (logAdapter) NextOffsetQuery(wsql.NextOffsetQueryParams) (wsql.Query, error) {
	return wsql.Query{}, errNotUsed
}

type logSchema struct{ logAdapter }

func (logSchema) InsertQuery(wsql.InsertQueryParams) (wsql.Query, error) {
	return wsql.Query{}, errNotUsed
}

func (logSchema) SchemaInitializingQueries(wsql.SchemaInitializingQueriesParams) ([]wsql.Query, error) {
	return nil, errNotUsed
}

type logOffsets struct{ logAdapter }

func (logOffsets) SchemaInitializingQueries(wsql.OffsetsSchemaInitializingQueriesParams) ([]wsql.Query, error) {
	return nil, errNotUsed
}
