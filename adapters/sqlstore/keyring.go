package sqlstore

import (
	"context"

	"notify/adapters/keys"
	"notify/domain"
)

// storeKeys are the keys that belong to no shop. The master key only wraps them and the shops' keys.
type storeKeys struct {
	// index hashes repeat keys, buyers and tokens; chain proves the log; operators seals who ran a command.
	index, chain, operators *keys.Key
}

func (k *storeKeys) byName() map[string]**keys.Key {
	return map[string]**keys.Key{"index": &k.index, "chain": &k.chain, "operators": &k.operators}
}

// ErrWrongMasterKey is the refusal to open a store with another key than its own.
var ErrWrongMasterKey = domain.Errorf(domain.Forbidden,
	"the master key is wrong: it is not the one that this database is encrypted with. Set NOTIFY_SECRET_KEY to that key, or put its file back")

const (
	keysQuery     = `SELECT name, wrapped FROM keys`
	indexKeyQuery = `SELECT wrapped FROM keys WHERE name = 'index'`
)

type wrappedKey struct {
	Name    string `db:"name"`
	Wrapped []byte `db:"wrapped"`
}

func keyPlace(name string) string  { return "key/" + name }
func shopKeyName(id string) string { return "shop/" + id }

// unlock reads the store's keys, and makes them in a new store.
func (s *Store) unlock(ctx context.Context) error {
	var rows []wrappedKey
	if err := s.pool(ctx).selectAll(&rows, keysQuery); err != nil {
		return err
	}
	if len(rows) == 0 {
		if err := s.writer.submit(ctx, &job{lock: keysLock, run: s.createKeys}); err != nil {
			return err
		}
		if err := s.pool(ctx).selectAll(&rows, keysQuery); err != nil {
			return err
		}
	}
	return s.unwrapKeys(rows)
}

func (s *Store) unwrapKeys(rows []wrappedKey) error {
	wanted := s.keys.byName()
	for _, row := range rows {
		key, err := s.config.MasterKey.Unwrap(row.Wrapped, keyPlace(row.Name))
		if err != nil {
			return ErrWrongMasterKey
		}
		if slot, ok := wanted[row.Name]; ok {
			*slot = key
			delete(wanted, row.Name)
		}
	}
	if len(wanted) > 0 {
		return domain.Errorf(domain.Conflict, "%s has lost some of its keys; restore a backup", s.Place())
	}
	return nil
}

// keysLock is no valid shop id.
const keysLock = "/keys"

// createKeys makes none for a store that has lost its own: new ones would take any master key, and prove nothing.
func (s *Store) createKeys(b *batch) error {
	if used, err := exists(b, `SELECT 1 FROM shops`); used || err != nil {
		return err
	}
	for name := range s.keys.byName() {
		wrapped := s.config.MasterKey.Wrap(keys.New(), keyPlace(name))
		if _, err := b.exec(`INSERT INTO keys (name, wrapped) VALUES (?, ?) ON CONFLICT DO NOTHING`, name, wrapped); err != nil {
			return err
		}
	}
	return nil
}

// newShopKey refuses if the master key was rotated since this process started: nobody could unwrap the result.
func (b *batch) newShopKey(id string) (*keys.Key, []byte, error) {
	b.store.engine.lock(b, []string{keysLock})
	if err := b.store.checkMasterKey(b); err != nil {
		return nil, nil, err
	}
	key := keys.New()
	return key, b.store.config.MasterKey.Wrap(key, keyPlace(shopKeyName(id))), nil
}

func (s *Store) checkMasterKey(r reader) error {
	var wrapped []byte
	if err := r.get(&wrapped, indexKeyQuery); err != nil {
		return err
	}
	if _, err := s.config.MasterKey.Unwrap(wrapped, keyPlace("index")); err != nil {
		return errRotated
	}
	return nil
}

var errRotated = storage(domain.Errorf(domain.Internal, "the master key was rotated; restart this process with the new key"))

// RotateMasterKey wraps every key under a new master key, all or nothing. The store must be opened again afterwards.
func (s *Store) RotateMasterKey(ctx context.Context, next *keys.Key) error {
	rewrap := func(b *batch, list, update string, place func(name string) string) error {
		var rows []wrappedKey
		if err := b.selectAll(&rows, list); err != nil {
			return err
		}
		for _, row := range rows {
			key, err := s.config.MasterKey.Unwrap(row.Wrapped, place(row.Name))
			if err != nil {
				return ErrWrongMasterKey
			}
			if _, err := b.exec(update, next.Wrap(key, place(row.Name)), row.Name); err != nil {
				return err
			}
		}
		return nil
	}
	return s.submitPatiently(ctx, job{lock: keysLock, run: func(b *batch) error {
		if err := rewrap(b, keysQuery, `UPDATE keys SET wrapped = ? WHERE name = ?`, keyPlace); err != nil {
			return err
		}
		return rewrap(b, `SELECT id AS name, wrapped_key AS wrapped FROM shops WHERE wrapped_key IS NOT NULL`,
			`UPDATE shops SET wrapped_key = ? WHERE id = ? AND wrapped_key IS NOT NULL`,
			func(id string) string { return keyPlace(shopKeyName(id)) })
	}})
}

// KeyFits reports whether a store is under the configured master key, whatever its format.
func KeyFits(ctx context.Context, config Config) (bool, error) {
	db, err := engineOf(config).connect()
	if err != nil {
		return false, err
	}
	defer db.Close()
	var wrapped []byte
	if err := db.GetContext(ctx, &wrapped, indexKeyQuery); err != nil {
		return false, storage(err)
	}
	_, err = config.MasterKey.Unwrap(wrapped, keyPlace("index"))
	return err == nil, nil
}
