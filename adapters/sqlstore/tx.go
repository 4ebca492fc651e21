package sqlstore

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"notify/app"
	"notify/domain"
)

// settleRetry is the pause between tries at recording an outcome while the database is away.
const settleRetry = 250 * time.Millisecond

// view implements app.View, in a transaction or outside one.
type view struct {
	reader
	store  *Store
	shopID string
	// everyShop is set only for reading the whole log.
	everyShop bool
	// row reads the shop, and generation is the SQL and argument that select its projections.
	row           func() (*shopRow, error)
	generationSQL string
	generationArg any
}

// View implements app.Store.
func (s *Store) View(ctx context.Context, shopID string) app.View {
	if carried, ok := ctx.Value(prefetchedKey{}).(*prefetched); ok && carried.Shop == shopID {
		return prefetchedView{view: s.view(ctx, shopID), carried: carried}
	}
	return s.view(ctx, shopID)
}

func (s *Store) view(ctx context.Context, shopID string) *view {
	pool := s.pool(ctx)
	return &view{
		reader: pool, store: s, shopID: storable(shopID),
		row: func() (*shopRow, error) { return s.currentRow(pool, shopID) },
		// Read in the same statement, since a rebuild may switch generations at any time.
		generationSQL: `(SELECT generation FROM shops WHERE id = ?)`, generationArg: storable(shopID),
	}
}

// Shop implements app.View.
func (v *view) Shop() (*domain.Shop, error) {
	row, err := v.row()
	if err != nil {
		return nil, err
	}
	if row.shop == nil {
		return nil, noSuchShop(v.shopID)
	}
	return row.shop, nil
}

// tx implements app.Tx: one shop's part of a batch.
type tx struct {
	view
	batch  *batch
	locked *lockedShop
}

func (b *batch) tx(shopID string) (*tx, error) {
	t := &tx{batch: b, locked: b.shops[shopID]}
	t.view = view{reader: flushed{b}, store: b.store, shopID: shopID, generationSQL: `?`, generationArg: t.locked.generation()}
	t.row = func() (*shopRow, error) {
		if t.locked.row == nil {
			return nil, noSuchShop(shopID)
		}
		return t.locked.row, nil
	}
	return t, t.locked.unreadable
}

// Now implements app.Tx.
func (t *tx) Now() time.Time { return t.batch.now }

func shopJob(shopID string, change func(*tx) error) *job {
	shopID = storable(shopID)
	return &job{shops: []string{shopID}, entries: 1, run: func(b *batch) error {
		t, err := b.tx(shopID)
		if err != nil {
			return err
		}
		return change(t)
	}}
}

// Write implements app.Store.
func (s *Store) Write(ctx context.Context, shopID string, change func(app.Tx) error, repeatKeys ...string) error {
	if shopID == "" {
		return noSuchShop(shopID)
	}
	j := shopJob(shopID, func(t *tx) error { return change(t) })
	j.lookups = []lookup{{repeats, j.shops[0], repeatKeys}}
	return s.writer.submit(ctx, j)
}

// Settle implements app.Store.
func (s *Store) Settle(ctx context.Context, lease domain.Lease, change func(app.Tx) (app.Next, error), onceKeys ...string) error {
	for failures := 0; ; failures++ {
		j := shopJob(lease.Shop, func(t *tx) error {
			next, err := change(t)
			if err == nil {
				t.settle(lease, next)
			}
			return err
		})
		// As a rule an event has one entry of its own and one delivery.
		j.lease, j.lookups, j.entries = &lease, []lookup{{announcements, j.shops[0], onceKeys}}, 1+2*len(onceKeys)
		err := s.writer.submit(ctx, j)
		if !isStorage(err) || errors.Is(err, errClosed) || s.engine.refusedData(err) {
			return err
		}
		if failures == 0 {
			s.config.Log.Warn("cannot record a task's outcome yet", "shop", lease.Shop, "task", lease.Task, "error", err)
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(settleRetry):
		}
	}
}

// json encodes a value for a column; a failure breaks the batch.
func (b *batch) json(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		b.fail(err)
	}
	return string(data)
}
