package sqlstore

import (
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// CurrentChecks implements health.Store. A request for a check passes from the log to the queue, and
// its result into shop_health. They are read in that order, so that none is missed on its way.
func (s *Store) CurrentChecks(ctx context.Context, queue string) (map[string][]domain.ConcernKind, error) {
	r := s.pool(ctx)
	offset, err := s.watching.offset(r)
	if err != nil {
		return nil, err
	}
	var changed []string
	from, args := s.unreadFrom(s.watching, offset)
	if err := r.selectAll(&changed, `SELECT DISTINCT e.shop || ''`+from, args...); err != nil {
		return nil, err
	}
	var rows []struct{ Shop, Kinds string }
	// A task that has been claimed has no key, whether it still runs or has failed.
	err = r.selectAll(&rows, `SELECT shop, coalesce((SELECT kinds FROM shop_health h WHERE h.shop = t.shop), '') AS kinds
		FROM tasks t WHERE gate = shop || ? GROUP BY shop HAVING count(key) = count(*) AND min(due_at) > ?`, "/"+queue, micros(s.Now()))
	checks := make(map[string][]domain.ConcernKind, len(rows))
	for _, row := range rows {
		checks[row.Shop] = parseKinds(row.Kinds)
	}
	for _, id := range changed {
		delete(checks, id)
	}
	return checks, err
}

// EveryShop implements fleet.UsageStore. It decrypts only the revisions that it has not seen.
func (s *Store) EveryShop(ctx context.Context) ([]app.StoredShop, error) {
	r := s.pool(ctx)
	var listed []sealedShop
	if err := r.selectAll(&listed, `SELECT id, revision FROM shops WHERE sealed IS NOT NULL`); err != nil {
		return nil, err
	}
	all := make([]app.StoredShop, 0, len(listed))
	var unseen []string
	for _, stored := range listed {
		if seen := s.cached(stored.ID); seen != nil && seen.revision == stored.Revision {
			all = append(all, app.StoredShop{ID: stored.ID, Shop: seen.shop})
		} else {
			unseen = append(unseen, stored.ID)
		}
	}
	for ids := range slices.Chunk(unseen, app.PageSize) {
		var chunk []sealedShop
		err := r.selectAll(&chunk, `SELECT `+sealedShopColumns+` FROM shops WHERE sealed IS NOT NULL AND `+s.engine.amongTexts("id"), s.engine.texts(ids))
		if err != nil {
			return nil, err
		}
		for _, stored := range chunk {
			seen := s.cached(stored.ID)
			row, err := s.openRow(r, stored)
			switch {
			case row == nil:
				return nil, err
			case err == nil:
				s.remember(stored.ID, seen, row)
			}
			all = append(all, app.StoredShop{ID: stored.ID, Shop: row.shop, Unreadable: err})
		}
	}
	return all, nil
}

// oneOrAllShops is the table of shops, narrowed to one unless the id is empty.
func oneOrAllShops(id string) (table string, args []any) {
	if id == "" {
		return `shops`, nil
	}
	return `(SELECT id, generation FROM shops WHERE id = ?)`, []any{storable(id)}
}

// LastEvents implements fleet.ListStore.
func (s *Store) LastEvents(ctx context.Context, shopID string) (map[string]time.Time, error) {
	var rows []struct {
		ID     string
		Latest int64
	}
	shops, args := oneOrAllShops(shopID)
	err := s.pool(ctx).selectAll(&rows, `SELECT id, coalesce((SELECT latest FROM usage u
		WHERE u.generation = s.generation AND channel = '' ORDER BY month DESC LIMIT 1), 0) AS latest FROM `+shops+` s`, args...)
	last := make(map[string]time.Time, len(rows))
	for _, row := range rows {
		last[row.ID] = fromMicros(row.Latest)
	}
	return last, err
}

// OperatorCredentials implements access.OperatorStore.
func (s *Store) OperatorCredentials(ctx context.Context, kind domain.CredentialKind) ([]domain.Credential, error) {
	var rows []credentialRow
	err := s.pool(ctx).selectAll(&rows, `SELECT key, shop, sealed FROM passes WHERE shop = '' AND expires_at > ? AND kind = ?`, micros(s.Now()), string(kind))
	credentials := make([]domain.Credential, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		credentials[i], err = rows[i].open(s.keys.operators)
	}
	return credentials, err
}
