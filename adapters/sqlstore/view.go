package sqlstore

import (
	"context"

	"notify/app"
	"notify/domain"
)

// view implements app.View.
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
