package sqlstore

import (
	"context"
	"sync/atomic"

	"notify/app"
	"notify/domain"
)

// inGeneration selects the projections of the shop that is its argument. That is read
// in the same statement, since a rebuild may switch generations at any time.
const inGeneration = `generation = (SELECT generation FROM shops WHERE id = ?)`

// logAfterOfShop selects the entry after which the log is that shop's own.
const logAfterOfShop = `(SELECT log_after FROM shops WHERE id = ?)`

// view implements app.View.
type view struct {
	reader
	store  *Store
	shopID string
	// everyShop is set only for reading the whole log.
	everyShop bool
	// start is nil until logAfter has read it.
	start atomic.Pointer[domain.EntryID]
}

// View implements app.Store.
func (s *Store) View(ctx context.Context, shopID string) app.View { return s.view(ctx, shopID) }

func (s *Store) view(ctx context.Context, shopID string) *view {
	return &view{reader: s.pool(ctx), store: s, shopID: storable(shopID)}
}

func (v *view) row() (*shopRow, error) { return v.store.currentRow(v.reader, v.shopID) }

// logAfter is the last entry of an erased shop that had the same id. It is read once, since a view serves one request or task.
func (v *view) logAfter() (entry domain.EntryID, err error) {
	if known := v.start.Load(); known != nil {
		return *known, nil
	}
	if err = v.get(&entry, `SELECT coalesce(`+logAfterOfShop+`, 0)`, v.shopID); err == nil {
		v.start.Store(&entry)
	}
	return entry, err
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
