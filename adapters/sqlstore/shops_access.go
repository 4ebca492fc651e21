package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/goccy/go-json"

	"notify/adapters/keys"
	"notify/app"
	"notify/domain"
)

var (
	ownersTable   = newTable("owners", "owner, shop", "")
	consentsTable = newTable("consents", "shop, address, consent", `ON CONFLICT (shop, address) DO UPDATE SET consent = excluded.consent`)
)

// quotasLock is no valid shop id.
const quotasLock = "/allowances"

type credentialRow struct {
	Key    string `db:"key"`
	Shop   string `db:"shop"`
	Sealed []byte `db:"sealed"`
}

func credentialPlace(key string) string { return "pass/" + key }

func (r credentialRow) open(key *keys.Key) (domain.Credential, error) {
	credential := domain.Credential{Key: r.Key}
	if key == nil {
		return credential, app.ErrNoCredential
	}
	plain, err := key.Open(r.Sealed, credentialPlace(r.Key))
	if err == nil {
		err = json.Unmarshal(plain, &credential)
	}
	return credential, storage(err)
}

// FindCredential implements access.Store.
func (s *Store) FindCredential(ctx context.Context, key string) (domain.Credential, error) {
	var row credentialRow
	err := s.pool(ctx).get(&row, `SELECT key, shop, sealed FROM passes WHERE key = ? AND expires_at > ?`, key, micros(s.config.Clock()))
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return domain.Credential{}, app.ErrNoCredential
	case err != nil:
		return domain.Credential{}, err
	case row.Shop == "":
		return row.open(s.keys.operators)
	}
	shop, err := s.currentRow(s.pool(ctx), row.Shop)
	if err != nil {
		return domain.Credential{}, err
	}
	return row.open(shop.key)
}

// ShopsOf implements access.Store.
func (s *Store) ShopsOf(ctx context.Context, owner string) ([]string, error) {
	var ids []string
	err := s.pool(ctx).selectAll(&ids, `SELECT shop FROM owners WHERE owner = ? ORDER BY shop`, owner)
	return ids, err
}

// Spend implements app.Quotas.
func (s *Store) Spend(ctx context.Context, quotas ...domain.Quota) (granted bool, err error) {
	err = s.writer.submit(ctx, &job{lock: quotasLock, run: func(b *batch) error {
		granted = false
		now := s.config.Clock()
		for _, quota := range quotas {
			// A use that was counted while the clock was ahead lasts no longer than one made now.
			end := micros(now.Add(quota.Window))
			b.do(`UPDATE allowance_uses SET expires_at = ? WHERE key = ? AND expires_at > ?`, end, quota.Key, end)
			var used int
			err := b.get(&used, `SELECT count(*) FROM allowance_uses WHERE key = ? AND expires_at > ?`, quota.Key, micros(now))
			if err != nil || used >= quota.Limit {
				return err
			}
		}
		b.do(`DELETE FROM allowance_uses WHERE expires_at <= ?`, micros(now))
		for _, quota := range quotas {
			b.do(`INSERT INTO allowance_uses (key, expires_at) VALUES (?, ?)`, quota.Key, micros(now.Add(quota.Window)))
		}
		granted = true
		return b.broken
	}})
	return err == nil && granted, err
}

// Refund implements app.Quotas.
func (s *Store) Refund(ctx context.Context, quotas ...domain.Quota) error {
	return s.writer.submit(ctx, &job{lock: quotasLock, run: func(b *batch) error {
		for _, quota := range quotas {
			b.do(`DELETE FROM allowance_uses WHERE key = ? AND expires_at = (SELECT max(expires_at) FROM allowance_uses WHERE key = ?)`,
				quota.Key, quota.Key)
		}
		return b.broken
	}})
}

// Credential implements app.View.
func (v *view) Credential(key string) (domain.Credential, error) {
	credentials, err := v.credentialsWith("key", key)
	if err != nil || len(credentials) == 0 {
		return domain.Credential{}, cmp.Or(err, app.ErrNoCredential)
	}
	return credentials[0], nil
}

// Credentials implements app.View.
func (v *view) Credentials(kind domain.CredentialKind) ([]domain.Credential, error) {
	return v.credentialsWith("kind", string(kind))
}

func (v *view) credentialsWith(column, value string) ([]domain.Credential, error) {
	shop, err := v.row()
	if err != nil {
		return nil, err
	}
	var rows []credentialRow
	err = v.selectAll(&rows, `SELECT key, shop, sealed FROM passes WHERE shop = ? AND expires_at > ? AND `+column+` = ?`,
		v.shopID, micros(v.store.config.Clock()), value)
	credentials := make([]domain.Credential, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		credentials[i], err = rows[i].open(shop.key)
	}
	return credentials, err
}

// Consents implements app.View.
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

func (t *tx) useCredentials(keys []string) error {
	for _, key := range keys {
		used, err := t.batch.exec(`DELETE FROM passes WHERE key = ? AND expires_at > ?`, key, micros(t.batch.now))
		if used == 0 {
			return cmp.Or(err, app.ErrNoCredential)
		}
	}
	return nil
}

func (t *tx) changeAccess(access app.AccessChange) {
	b := t.batch
	b.flush()
	for _, holder := range access.Revoke {
		b.do(`DELETE FROM passes WHERE shop = ? AND holder = ?`, t.shopID, holder)
	}
	for _, held := range access.Issue {
		t.saveCredential(held.Credential, held.Holder)
	}
	if access.Owners != nil {
		b.do(`DELETE FROM owners WHERE shop = ?`, t.shopID)
	}
	for _, owner := range access.Owners {
		b.insert(ownersTable, owner, t.shopID)
	}
	for address, consent := range access.Consents {
		b.insert(consentsTable, t.shopID, address, string(consent))
	}
}

func (t *tx) saveCredential(credential domain.Credential, holder string) {
	b, key := t.batch, t.store.keys.operators
	if credential.Shop != "" {
		if credential.Shop != t.shopID || t.locked.row == nil || t.locked.row.key == nil {
			b.fail(noSuchShop(credential.Shop))
			return
		}
		key = t.locked.row.key
	}
	b.do(`DELETE FROM passes WHERE shop = ? AND expires_at <= ?`, credential.Shop, micros(b.now))
	b.do(`INSERT INTO passes (key, shop, kind, holder, expires_at, sealed) VALUES (?, ?, ?, ?, ?, ?)`,
		credential.Key, credential.Shop, string(credential.Kind), holder, micros(credential.ExpiresAt),
		key.Seal([]byte(b.json(credential)), credentialPlace(credential.Key)))
}

func (t *tx) destroyAccess() {
	for _, table := range []string{"passes", "owners", "consents", "letters"} {
		t.batch.do(`DELETE FROM `+table+` WHERE shop = ?`, t.shopID)
	}
}
