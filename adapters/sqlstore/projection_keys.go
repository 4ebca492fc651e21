package sqlstore

import (
	"database/sql"
	"errors"
	"slices"

	"notify/domain"
)

// Each of the two kinds of key leads to the first entry that had it. A log
// written beside a damaged projection may claim a key twice; a rebuild keeps the first.
var (
	repeatKeys = newTable("repeat_keys", "generation, key, entry", "ON CONFLICT DO NOTHING")
	dedupKeys  = newTable("announcements", "generation, key, entry", "ON CONFLICT DO NOTHING")
)

type firstKey struct {
	level *table
	projectionKey
}

func (b *batch) projectFirst(level *table, generation int64, id domain.EntryID, keys ...string) {
	for _, key := range keys {
		key = storable(key)
		if key != "" {
			put(&b.projections.firsts, firstKey{level, projectionKey{generation, key}}, id)
			b.insert(level, generation, key, int64(id))
		}
	}
}

// FirstWebhook implements app.View.
func (v *view) FirstWebhook(key string) (domain.EntryID, error) { return v.first(repeatKeys, key) }

// FirstEntry implements app.View.
func (v *view) FirstEntry(key string) (domain.EntryID, error) { return v.first(dedupKeys, key) }

func (v *view) first(level *table, key string) (domain.EntryID, error) {
	var entry domain.EntryID
	err := v.get(&entry, `SELECT entry FROM `+level.name+` WHERE `+inGeneration+` AND key = ?`, v.shopID, storable(key))
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return entry, err
}

// keysFree goes by the keys that the transaction has read or added. It has not read those of a generation that it has just switched to.
func (t *tx) keysFree(level *table, keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool {
		first, read := t.batch.projections.firsts[firstKey{level, projectionKey{t.locked.generation(), storable(key)}}]
		return first != 0 || !read && t.locked.row != nil
	})
}

// keySet is one shop's keys of one kind.
type keySet struct {
	level *table
	shop  string
}

func (b *batch) askFirsts(set keySet, keys []string) {
	engine, at := b.store.engine, firstKey{level: set.level}
	var entry int64
	b.ask(func(r row) error {
		err := r.Scan(&at.generation, &at.key, &entry)
		put(&b.projections.firsts, at, domain.EntryID(entry))
		return err
	}, `SELECT s.generation, wanted.value, coalesce((SELECT entry FROM `+set.level.name+` WHERE generation = s.generation AND key = wanted.value), 0)
		FROM shops s CROSS JOIN `+engine.eachText()+` wanted WHERE s.id = ?`, engine.texts(keys), set.shop)
}
