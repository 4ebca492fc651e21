package sqlstore

import (
	"context"
	"database/sql/driver"
	"fmt"
	"strconv"

	"github.com/goccy/go-json"

	wsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/message/router/middleware"
	"github.com/jmoiron/sqlx"

	"notify/adapters/sqlstore/compress"
	"notify/app"
	"notify/domain"
)

// run is the transaction in which watermill-sql hands over a run of entries. It implements wsql.Tx and ingest.Run.
// It reads beside the writer and holds its writes back, so that they can share a commit with all others.
type run struct {
	ctx  context.Context
	feed *LogFeed
	// elected is false if another node is reading.
	elected bool
	resign  func()
	offset  position
	reading *sqlx.Rows

	entries []entryRow
	// more says that other entries are known to follow.
	more bool
	// revisions are those of the entries' shops.
	revisions map[string]int64
	prefetched

	changes    []*app.Change
	moveOffset *statement
	failure    error
}

func beginRun(ctx context.Context, f *LogFeed) (*run, error) {
	// One node reads at a time, whichever comes first. That only spares the others the same work:
	// two that reach for the same entry meet at its shop's lock, and the second finds the offset moved.
	elected, resign, err := f.store.engine.elect(ctx, f.store.db, "/"+f.consumer.name)
	if err != nil {
		return nil, storage(err)
	}
	r := &run{ctx: ctx, feed: f, elected: elected, resign: resign}
	if r.offset, err = f.consumer.offset(f.store.pool(ctx)); err != nil {
		resign()
		return nil, err
	}
	return r, nil
}

func (r *run) QueryContext(ctx context.Context, query string, args ...any) (wsql.Rows, error) {
	var err error
	if r.reading, err = r.feed.store.readers.query(ctx, query, args...); err != nil {
		return nil, storage(err)
	}
	return r.reading, nil
}

func (r *run) poisoned() bool { return r.entries[0].ID == r.feed.poisoned }

// message carries the entries. One that has failed on its own comes alone, with the reason in the metadata.
func (r *run) message() (*message.Message, error) {
	msg := message.NewMessage(strconv.FormatInt(r.entries[0].ID, 10), nil)
	if r.poisoned() {
		r.entries = r.entries[:1]
		msg.Metadata.Set(middleware.ReasonForPoisonedKey, r.feed.poison.Error())
		if _, err := r.entries[0].decode(); err != nil {
			r.entries[0].Facts, r.entries[0].Packed = "{}", nil
		}
	}
	encoded := make([]app.EncodedEntry, len(r.entries))
	for i, e := range r.entries {
		facts, err := compress.Unpack(e.storedFacts())
		if err != nil {
			return nil, fmt.Errorf("entry %d: %w", e.ID, err)
		}
		encoded[i] = app.EncodedEntry{ID: domain.EntryID(e.ID), Shop: e.Shop, At: fromMicros(e.At), Type: domain.EntryType(e.Type), Facts: facts}
	}
	var err error
	msg.Payload, err = json.Marshal(encoded)
	return msg, err
}

// View needs no query for an entry's payload, or for a shop that has not changed.
func (r *run) View(shopID string) app.View {
	store := r.feed.store
	if seen := store.cached(shopID); seen == nil || seen.revision < r.revisions[shopID] {
		return store.view(r.ctx, shopID)
	}
	return handlerView{view: store.view(r.ctx, shopID), prefetched: r.prefetched}
}

func (r *run) Behind() bool { return r.more || r.feed.suspects > 0 }

func (r *run) Prefetch(changes []*app.Change) {
	var orders []shopOrder
	for _, change := range changes {
		for _, task := range change.Tasks {
			if _, key := readBy(task.Command); key != "" {
				orders = append(orders, shopOrder{change.ShopID, key})
			}
		}
	}
	found := make(map[shopOrder]orderRow, len(orders))
	for _, order := range orders {
		found[order] = orderRow{}
	}
	store := r.feed.store
	note := func(order shopOrder, row orderRow) { found[order] = row }
	// After a failure each order is read on its own.
	if len(orders) > 0 && store.readers.run(r.ctx, store.askOrders(orders, orderColumns(store.engine), note)) == nil {
		r.orders = found
	}
}

func (r *run) Stage(changes []*app.Change) {
	r.changes, r.more = changes, r.more || len(changes) < len(r.entries)
}

func (r *run) Abort(cause error) { r.changes, r.failure = nil, cause }

// ExecContext is given the statement that moves the offset.
func (r *run) ExecContext(_ context.Context, query string, args ...any) (wsql.Result, error) {
	r.moveOffset = &statement{query: query, args: args}
	return driver.RowsAffected(1), nil
}

// Commit writes the staged changes and the offset, all or nothing.
func (r *run) Commit() error {
	defer r.end()
	if r.moveOffset != nil {
		r.failure = r.feed.store.writer.submit(r.ctx, &job{changes: r.changes, run: r.write})
	}
	return r.failure
}

// Rollback drops what was staged. The same entries are offered again.
func (r *run) Rollback() error {
	defer r.end()
	r.changes, r.moveOffset = nil, nil
	return nil
}

func (r *run) end() {
	r.resign()
	<-r.feed.open
}

func (r *run) write(b *batch) error {
	if offset, err := r.feed.consumer.offset(b); offset != r.offset || err != nil {
		return err // another node has handled them
	}
	// A conflict is looked for first, since failing half way would cost the transaction's other jobs a second run.
	for _, change := range r.changes {
		if t, _ := b.tx(change.ShopID); change.Otherwise == nil && change.Expect.Shop != 0 && change.Expect.Shop != t.locked.revision() {
			return app.ErrConflict
		}
	}
	for _, change := range r.changes {
		t, err := b.tx(change.ShopID)
		// Even a shop that cannot be read has a log to say so in.
		if err != nil && (t.locked.row == nil || !r.poisoned()) {
			return err
		}
		if change, err = t.choose(change); err == nil {
			_, err = t.apply(change)
		}
		if err != nil {
			return err
		}
	}
	b.do(r.moveOffset.query, r.moveOffset.args...)
	return nil
}
