package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"notify/app"
	"notify/domain"
)

// Bounds implements query.Store.
func (s *Store) Bounds(ctx context.Context, shopID string, page app.Page) (app.Page, error) {
	page, err := s.view(ctx, shopID).bounded(page)
	page.Since, page.Until = time.Time{}, time.Time{}
	return page, err
}

// EntryBoundary implements query.Store.
func (s *Store) EntryBoundary(ctx context.Context, shopID string, page app.Page, rows int) (domain.EntryID, error) {
	v := s.view(ctx, shopID)
	page, err := v.bounded(page)
	if err != nil {
		return 0, err
	}
	return v.boundary(`log_entries e`+v.store.engine.indexed("log_by_shop"), "e.id", v.scope(), page, rows)
}

// DeliveryBoundary implements query.Store. It walks the index that Deliveries would.
func (s *Store) DeliveryBoundary(ctx context.Context, shopID string, page app.Page, status domain.DeliveryStatus, rows int) (domain.EntryID, error) {
	v := s.view(ctx, shopID)
	page, err := v.bounded(page)
	if err != nil || status == domain.InProgress {
		return 0, err
	}
	from, where := `deliveries d`, conditions{}
	where.add(`d.`+inGeneration, v.shopID)
	if status != "" && status != domain.Delivered {
		from += v.store.engine.indexed("deliveries_undelivered")
		where.add(`d.status = ? AND d.status <> 'delivered'`, string(status))
	}
	return v.boundary(from, "d.entry", where, page, rows)
}

func (v *view) boundary(from, column string, where conditions, page app.Page, rows int) (domain.EntryID, error) {
	page.Limit = 1
	tail, args := where.page(column, page)
	var id domain.EntryID
	err := v.get(&id, `SELECT `+column+` FROM `+from+tail+` OFFSET ?`, append(args, rows)...)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return id, err
}
