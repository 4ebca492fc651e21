package sqlstore

import (
	"context"
	"database/sql/driver"
	"errors"
	"time"

	wsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"
	"github.com/jmoiron/sqlx"

	"notify/app"
	"notify/domain"
)

// routingRole lets one node route at a time, whichever comes first. It only spares the others the same work:
// two that reach for the same entry meet at its shop's lock, and the second finds the offset moved.
const routingRole = "/route"

// A run ends early once it names so many entities, which bounds how long its commit keeps other
// writes waiting, or once reading it has taken so long, which bounds its memory.
const (
	routingEntities = 1000
	routingBudget   = 50 * time.Millisecond
)

// routing is one run of entries, as the transaction in which watermill-sql hands them over. It reads
// beside the writer and holds its effects back; moving the offset then commits them all as one job.
type routing struct {
	feed *LogFeed
	// elected is false if another node is routing.
	elected bool
	resign  func()
	offset  position
	reading *sqlx.Rows
	// entries end with the one that the offset moves to; more says that others are known to follow.
	entries []unrouted
	more    bool
	giveUp  func(app.Tx, domain.Entry, error)
}

// unrouted is an entry with what routing it will read.
type unrouted struct {
	entryRow
	sealed       []byte
	shopRevision int64

	decoded domain.Entry
	plan    app.Routing
	// effect is set if the plan's shortcut was taken, on that footing and from that state of the order.
	effect  *app.Effect
	footing footing
	state   string
}

func beginRouting(ctx context.Context, f *LogFeed) (*routing, error) {
	elected, resign, err := f.store.engine.elect(ctx, f.store.db, routingRole)
	if err != nil {
		return nil, storage(err)
	}
	r := &routing{feed: f, elected: elected, resign: resign}
	if r.offset, err = readOffset(f.store.pool(ctx)); err != nil {
		resign()
		return nil, err
	}
	return r, nil
}

func (r *routing) QueryContext(ctx context.Context, query string, args ...any) (wsql.Rows, error) {
	var err error
	if r.reading, err = r.feed.store.readers.query(ctx, query, args...); err != nil {
		return nil, storage(err)
	}
	return r.reading, nil
}

func (r *routing) planAll(ctx context.Context, route func(app.View, domain.Entry) (app.Routing, error)) {
	now := r.feed.store.config.Clock
	entities, start := 0, now()
	for i := range r.entries {
		if i > 0 && (entities >= routingEntities || now().Sub(start) > routingBudget) {
			r.entries, r.more = r.entries[:i], true
			break
		}
		entry := &r.entries[i]
		err := unpanicked(func() (err error) {
			if entry.decoded, err = entry.decode(); err == nil {
				entry.plan, err = route(r.feed.store.viewFor(ctx, entry), entry.decoded)
			}
			return err
		})
		if entities += entry.plan.Entities; err != nil {
			entry.plan = app.Routing{Apply: func(app.Tx) error { return err }}
		}
	}
	r.tryShortcuts(ctx)
}

// viewFor needs no query for the entry's payload, or for a shop that has not changed.
func (s *Store) viewFor(ctx context.Context, entry *unrouted) app.View {
	v := s.view(ctx, entry.Shop)
	if seen := s.cached(entry.Shop); seen != nil && seen.revision == entry.shopRevision {
		v.row = func() (*shopRow, error) { return seen, nil }
	}
	return prefetchedView{view: v, carried: &prefetched{Payload: entry.ID, Sealed: entry.sealed}}
}

// ExecContext is given the statement that moves the offset.
func (r *routing) ExecContext(ctx context.Context, moveOffset string, args ...any) (wsql.Result, error) {
	ack, f := statement{query: moveOffset, args: args}, r.feed
	err := r.commit(ctx, ack, func(t *tx, entry *unrouted) error {
		if t.locked.unreadable != nil {
			return t.locked.unreadable
		}
		return entry.apply(t)
	})
	switch {
	case err == nil || !f.store.entriesFault(err):
	case f.suspects == 0:
		f.suspects = len(r.entries)
	default:
		cause := err
		err = r.commit(ctx, ack, func(t *tx, entry *unrouted) error {
			if t.locked.row == nil {
				return t.locked.unreadable
			}
			r.giveUp(t, entry.decoded, cause)
			return nil
		})
	}
	if err == nil {
		f.suspects = max(f.suspects-1, 0)
	}
	return driver.RowsAffected(1), err
}

// entriesFault tells a failure that the same entries would meet again from one of the database or of this node.
func (s *Store) entriesFault(err error) bool {
	return !isStorage(err) && !errors.Is(err, errRotated) || s.engine.refusedData(err)
}

func (r *routing) commit(ctx context.Context, ack statement, each func(*tx, *unrouted) error) error {
	j := &job{entries: len(r.entries)}
	for i := range r.entries {
		entry := &r.entries[i]
		if j.shops = append(j.shops, entry.Shop); entry.effect != nil {
			j.entries += entry.effect.Entries - 1
			j.footings = append(j.footings, entry.footing)
			j.lookups = append(j.lookups, lookup{announcements, entry.Shop, entry.effect.OnceKeys})
		}
	}
	j.run = func(b *batch) error {
		if offset, err := readOffset(b); offset != r.offset || err != nil {
			return err
		}
		for i := range r.entries {
			t, _ := b.tx(r.entries[i].Shop) // each decides what an unreadable shop means
			if err := each(t, &r.entries[i]); err != nil {
				return err
			}
		}
		b.do(ack.query, ack.args...)
		return nil
	}
	return r.feed.store.writer.submit(ctx, j)
}

func (r *routing) Commit() error {
	r.resign()
	<-r.feed.open
	return nil
}

// Rollback has nothing to undo: the effects are on disk with the offset, or were never written.
func (r *routing) Rollback() error { return r.Commit() }
