package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"notify/adapters/keys"
	"notify/app"
	"notify/domain"
)

var (
	ownersTable   = newTable("owners", "owner, shop", "")
	consentsTable = newTable("consents", "shop, address, consent", `ON CONFLICT (shop, address) DO UPDATE SET consent = excluded.consent`)
)

// allowancesLock is no valid shop id.
const allowancesLock = "/allowances"

type passRow struct {
	Key    string `db:"key"`
	Shop   string `db:"shop"`
	Sealed []byte `db:"sealed"`
}

func passPlace(key string) string { return "pass/" + key }

func (r passRow) open(key *keys.Key) (domain.Pass, error) {
	pass := domain.Pass{Key: r.Key}
	if key == nil {
		return pass, app.ErrNoPass
	}
	plain, err := key.Open(r.Sealed, passPlace(r.Key))
	if err == nil {
		err = json.Unmarshal(plain, &pass)
	}
	return pass, storage(err)
}

// Pass implements app.AccessStore.
func (s *Store) Pass(ctx context.Context, key string) (domain.Pass, error) {
	var row passRow
	err := s.pool(ctx).get(&row, `SELECT key, shop, sealed FROM passes WHERE key = ? AND expires_at > ?`, key, micros(s.config.Clock()))
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return domain.Pass{}, app.ErrNoPass
	case err != nil:
		return domain.Pass{}, err
	case row.Shop == "":
		return row.open(s.keys.operators)
	}
	shop, err := s.currentRow(s.pool(ctx), row.Shop)
	if err != nil {
		return domain.Pass{}, err
	}
	return row.open(shop.key)
}

// ShopsOf implements app.AccessStore.
func (s *Store) ShopsOf(ctx context.Context, owner string) ([]string, error) {
	var ids []string
	err := s.pool(ctx).selectAll(&ids, `SELECT shop FROM owners WHERE owner = ? ORDER BY shop`, owner)
	return ids, err
}

// Spend implements app.AccessStore.
func (s *Store) Spend(ctx context.Context, allowances ...domain.Allowance) (granted bool, err error) {
	err = s.writer.submit(ctx, &job{lock: allowancesLock, run: func(b *batch) error {
		granted = false
		now := s.config.Clock()
		for _, allowance := range allowances {
			// A use that was counted while the clock was ahead lasts no longer than one made now.
			end := micros(now.Add(allowance.Window))
			b.do(`UPDATE allowance_uses SET expires_at = ? WHERE key = ? AND expires_at > ?`, end, allowance.Key, end)
			var used int
			err := b.get(&used, `SELECT count(*) FROM allowance_uses WHERE key = ? AND expires_at > ?`, allowance.Key, micros(now))
			if err != nil || used >= allowance.Limit {
				return err
			}
		}
		b.do(`DELETE FROM allowance_uses WHERE expires_at <= ?`, micros(now))
		for _, allowance := range allowances {
			b.do(`INSERT INTO allowance_uses (key, expires_at) VALUES (?, ?)`, allowance.Key, micros(now.Add(allowance.Window)))
		}
		granted = true
		return b.broken
	}})
	return err == nil && granted, err
}

// Refund implements app.AccessStore.
func (s *Store) Refund(ctx context.Context, allowances ...domain.Allowance) error {
	return s.writer.submit(ctx, &job{lock: allowancesLock, run: func(b *batch) error {
		for _, allowance := range allowances {
			b.do(`DELETE FROM allowance_uses WHERE key = ? AND expires_at = (SELECT max(expires_at) FROM allowance_uses WHERE key = ?)`,
				allowance.Key, allowance.Key)
		}
		return b.broken
	}})
}

// Pass implements app.AccessView.
func (v *view) Pass(key string) (domain.Pass, error) {
	passes, err := v.passesWith("key", key)
	if err != nil || len(passes) == 0 {
		return domain.Pass{}, cmp.Or(err, app.ErrNoPass)
	}
	return passes[0], nil
}

// Passes implements app.AccessView.
func (v *view) Passes(kind domain.PassKind) ([]domain.Pass, error) {
	return v.passesWith("kind", string(kind))
}

func (v *view) passesWith(column, value string) ([]domain.Pass, error) {
	shop, err := v.row()
	if err != nil {
		return nil, err
	}
	var rows []passRow
	err = v.selectAll(&rows, `SELECT key, shop, sealed FROM passes WHERE shop = ? AND expires_at > ? AND `+column+` = ?`,
		v.shopID, micros(v.store.config.Clock()), value)
	passes := make([]domain.Pass, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		passes[i], err = rows[i].open(shop.key)
	}
	return passes, err
}

// Consents implements app.AccessView.
func (v *view) Consents(addresses []string) (map[string]domain.Consent, error) {
	var rows []struct {
		Address string         `db:"address"`
		Consent domain.Consent `db:"consent"`
	}
	engine := v.store.engine
	err := v.selectAll(&rows, `SELECT address, consent FROM consents WHERE shop = ? AND `+engine.amongTexts("address"), v.shopID, engine.texts(addresses))
	consents := make(map[string]domain.Consent, len(rows))
	for _, row := range rows {
		consents[row.Address] = row.Consent
	}
	return consents, err
}

// SavePass implements app.AccessTx.
func (t *tx) SavePass(pass domain.Pass, holder string) {
	b, key := t.batch, t.store.keys.operators
	if pass.Shop != "" {
		if pass.Shop != t.shopID || t.locked.row == nil || t.locked.row.key == nil {
			b.fail(noSuchShop(pass.Shop))
			return
		}
		key = t.locked.row.key
	}
	b.do(`DELETE FROM passes WHERE shop = ? AND expires_at <= ?`, pass.Shop, micros(b.now))
	b.do(`INSERT INTO passes (key, shop, kind, holder, expires_at, sealed) VALUES (?, ?, ?, ?, ?, ?)`,
		pass.Key, pass.Shop, string(pass.Kind), holder, micros(pass.ExpiresAt), key.Seal([]byte(b.json(pass)), passPlace(pass.Key)))
}

// TakePass implements app.AccessTx.
func (t *tx) TakePass(key string) error {
	taken, err := t.batch.exec(`DELETE FROM passes WHERE key = ? AND expires_at > ?`, key, micros(t.batch.now))
	if err == nil && taken == 0 {
		return app.ErrNoPass
	}
	return err
}

// RevokePasses implements app.AccessTx.
func (t *tx) RevokePasses(holder string) {
	t.batch.do(`DELETE FROM passes WHERE shop = ? AND holder = ?`, t.shopID, holder)
}

// SaveOwners implements app.AccessTx.
func (t *tx) SaveOwners(owners []string) {
	t.batch.flush()
	t.batch.do(`DELETE FROM owners WHERE shop = ?`, t.shopID)
	for _, owner := range owners {
		t.batch.insert(ownersTable, owner, t.shopID)
	}
}

// SaveConsent implements app.AccessTx.
func (t *tx) SaveConsent(address string, consent domain.Consent) {
	t.batch.insert(consentsTable, t.shopID, address, string(consent))
}

func (t *tx) destroyAccess() {
	for _, table := range []string{"passes", "owners", "consents"} {
		t.batch.do(`DELETE FROM `+table+` WHERE shop = ?`, t.shopID)
	}
}
