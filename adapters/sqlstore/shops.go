package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/goccy/go-json"

	"notify/adapters/keys"
	"notify/app"
	"notify/domain"
)

// shopRow is one revision of a shop, decrypted. It never changes. An erased shop has no key and no shop.
type shopRow struct {
	revision   int64
	generation int64
	logAfter   int64
	key        *keys.Key
	shop       *domain.Shop
}

// lockedShop is a shop that a transaction has to itself. Its row is nil if it never existed.
type lockedShop struct {
	row       *shopRow
	lastEntry int64
	// unreadable keeps one damaged shop from failing the others in its transaction.
	unreadable error
}

// revise makes the next revision of a copy of a row.
func (r *shopRow) revise(shop *domain.Shop) {
	r.revision++
	if shop != nil {
		r.shop = new(*shop)
		r.shop.Revision, r.shop.LogAfter = r.revision, domain.EntryID(r.logAfter)
	}
}

func (s *lockedShop) revision() int64 {
	if s.row == nil || s.row.shop == nil {
		return app.NoShop
	}
	return s.row.revision
}

func (s *lockedShop) generation() int64 {
	if s.row == nil {
		return 0
	}
	return s.row.generation
}

func noSuchShop(id string) error { return app.NoSuchShop(id, nil) }

func shopPlace(id string) string { return "shop/" + id }

func (s *Store) cached(id string) *shopRow {
	cached, _ := s.shops.Load(id)
	row, _ := cached.(*shopRow)
	return row
}

// CachedShop implements ingest.Store.
func (s *Store) CachedShop(id string) *domain.Shop {
	if row := s.cached(id); row != nil {
		return row.shop
	}
	return nil
}

// ShopIDs implements app.Store.
func (s *Store) ShopIDs(ctx context.Context, erased bool) ([]string, error) {
	var ids []string
	err := s.pool(ctx).selectAll(&ids, `SELECT id FROM shops WHERE sealed IS NOT NULL OR 1 = ? ORDER BY id`, flag(erased))
	return ids, err
}

// currentRow reads a shop outside a transaction. It decrypts only a revision that it has not seen.
func (s *Store) currentRow(r reader, id string) (*shopRow, error) {
	var revision int64
	err := r.get(&revision, `SELECT revision FROM shops WHERE id = ?`, storable(id))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, noSuchShop(id)
	}
	seen := s.cached(id)
	if err != nil || seen != nil && seen.revision == revision {
		return seen, err
	}
	row, err := s.loadRow(r, id)
	if err != nil {
		return nil, err
	}
	s.remember(id, seen, row)
	return row, nil
}

// remember caches a row in place of the one that was seen. If a commit has put another revision there meanwhile, that one stays.
func (s *Store) remember(id string, seen, row *shopRow) {
	if seen == nil {
		s.shops.LoadOrStore(id, row)
	} else {
		s.shops.CompareAndSwap(id, seen, row)
	}
}

const sealedShopColumns = `id, revision, generation, log_after, wrapped_key, sealed`

type sealedShop struct {
	ID         string `db:"id"`
	Revision   int64  `db:"revision"`
	Generation int64  `db:"generation"`
	LogAfter   int64  `db:"log_after"`
	WrappedKey []byte `db:"wrapped_key"`
	Sealed     []byte `db:"sealed"`
}

func (s *Store) loadRow(r reader, id string) (*shopRow, error) {
	var stored sealedShop
	if err := r.get(&stored, `SELECT `+sealedShopColumns+` FROM shops WHERE id = ?`, id); err != nil {
		return nil, err
	}
	return s.openRow(r, stored)
}

func (s *Store) openRow(r reader, stored sealedShop) (*shopRow, error) {
	id := stored.ID
	row := &shopRow{revision: stored.Revision, generation: stored.Generation, logAfter: stored.LogAfter}
	if stored.Sealed == nil {
		return row, nil
	}
	var err error
	row.key, err = s.config.MasterKey.Unwrap(stored.WrappedKey, keyPlace(shopKeyName(id)))
	unwrapped := err == nil
	// A server that was running when the master key was rotated goes on with the keys that it has.
	if seen := s.cached(id); !unwrapped && seen != nil && seen.key != nil {
		row.key, err = seen.key, nil
	}
	var plain []byte
	if err == nil {
		plain, err = row.key.Open(stored.Sealed, shopPlace(id))
	}
	// Those do not open a shop that was erased and made again since.
	if err != nil && !unwrapped {
		if err := s.checkMasterKey(r); err != nil {
			return nil, err
		}
	}
	if err == nil {
		err = json.Unmarshal(plain, &row.shop)
	}
	if err != nil {
		// The bare row is enough to say so in the shop's log.
		return &shopRow{revision: row.revision, generation: row.generation}, fmt.Errorf("shop %s is damaged; restore a backup: %w", id, err)
	}
	row.shop.Revision, row.shop.LogAfter = row.revision, domain.EntryID(row.logAfter)
	return row, nil
}

// readShops reads shops that the transaction has locked, and sends along whatever else was asked.
func (b *batch) readShops(ids []string) error {
	var changed []string
	for _, id := range ids {
		b.shops[id] = &lockedShop{}
	}
	if engine := b.store.engine; len(ids) > 0 {
		b.ask(func(r row) error {
			var id string
			var revision, lastEntry int64
			if err := r.Scan(&id, &revision, &lastEntry); err != nil {
				return err
			}
			locked := b.shops[id]
			locked.lastEntry, locked.row = lastEntry, b.store.cached(id)
			if locked.row == nil || locked.row.revision != revision {
				changed = append(changed, id)
			}
			return nil
		}, `SELECT s.id, s.revision, coalesce((SELECT id FROM log_entries WHERE shop = s.id ORDER BY shop DESC, id DESC LIMIT 1), 0)
			FROM `+engine.eachText()+` wanted CROSS JOIN shops s WHERE s.id = wanted.value`, engine.texts(ids))
	}
	b.send()
	for _, id := range changed {
		b.shops[id].row, b.shops[id].unreadable = b.store.loadRow(b, id)
	}
	return b.broken
}

func (t *tx) saveShop(shop domain.Shop) {
	b, id := t.batch, t.shopID
	plain, err := json.Marshal(shop)
	if err != nil {
		b.fail(err)
		return
	}
	var row shopRow
	if t.locked.row != nil {
		row = *t.locked.row
	} else {
		b.do(`INSERT INTO shops (id, revision, generation) VALUES (?, 0, 0)`, id)
	}
	if row.key == nil {
		var wrapped []byte
		if row.key, wrapped, err = b.newShopKey(id); err != nil {
			b.fail(err)
			return
		}
		if t.locked.row != nil {
			t.setUsageAside()
		}
		// A shop that takes an erased one's id gets neither its projections nor its part of the log.
		row.generation, row.logAfter = b.newGeneration(id), t.locked.lastEntry
		b.do(`UPDATE shops SET wrapped_key = ?, generation = ?, log_after = ? WHERE id = ?`, wrapped, row.generation, row.logAfter, id)
	}
	row.revise(&shop)
	b.do(`UPDATE shops SET revision = ?, sealed = ? WHERE id = ?`, row.revision, row.key.Seal(plain, shopPlace(id)), id)
	t.locked.row = &row
}

func (t *tx) destroyShop() {
	b, id := t.batch, t.shopID
	b.flush()
	t.locked.row = &shopRow{revision: t.locked.row.revision + 1, generation: t.locked.row.generation, logAfter: t.locked.row.logAfter}
	b.do(`UPDATE shops SET revision = ?, wrapped_key = NULL, sealed = NULL WHERE id = ?`, t.locked.row.revision, id)
	b.do(`DELETE FROM tasks WHERE shop = ?`, id)
	b.do(`DELETE FROM gates WHERE shop = ?`, id)
	b.do(`DELETE FROM erased_tags WHERE shop = ?`, id)
	t.saveHealth(domain.ShopHealth{})
	t.destroyAccess()
}

func (b *batch) newGeneration(shopID string) int64 {
	b.changes++
	var generation int64
	_ = b.get(&generation, `INSERT INTO generations (shop) VALUES (?) RETURNING id`, shopID) // a failure breaks the batch
	return generation
}
