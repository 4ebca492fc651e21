package sqlstore

import (
	"database/sql"
	"errors"

	"notify/domain"
)

// The two levels of "once" each map a key to the first entry that had it. A log
// written beside a damaged projection may claim a key twice; a rebuild keeps the first.
var (
	repeats       = newTable("repeat_keys", "generation, key, entry", "ON CONFLICT DO NOTHING")
	announcements = newTable("announcements", "generation, key, entry", "ON CONFLICT DO NOTHING")
)

// lookup has keys that a job will ask for.
type lookup struct {
	level *table
	shop  string
	keys  []string
}

type firstKey struct {
	level *table
	projectionKey
}

func (b *batch) projectFirst(level *table, generation int64, id domain.EntryID, keys ...string) {
	for _, key := range keys {
		if key = storable(key); key != "" {
			put(&b.projections.firsts, firstKey{level, projectionKey{generation, key}}, id)
			b.insert(level, generation, key, int64(id))
		}
	}
}

// FirstWithKey implements app.View.
func (v *view) FirstWithKey(key string) (domain.EntryID, error) {
	return v.first(v.reader, repeats, key)
}

// Announcement implements app.View.
func (v *view) Announcement(once string) (domain.EntryID, error) {
	return v.first(v.reader, announcements, once)
}

func (v *view) first(r reader, level *table, key string) (domain.EntryID, error) {
	var entry domain.EntryID
	err := r.get(&entry, `SELECT entry FROM `+level.name+` WHERE generation = `+v.generationSQL+` AND key = ?`, v.generationArg, storable(key))
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return entry, err
}

// FirstWithKey implements app.View.
func (t *tx) FirstWithKey(key string) (domain.EntryID, error) { return t.firstHere(repeats, key) }

// Announcement implements app.View.
func (t *tx) Announcement(once string) (domain.EntryID, error) {
	return t.firstHere(announcements, once)
}

// firstHere knows the transaction's own keys without writing them first.
func (t *tx) firstHere(level *table, key string) (domain.EntryID, error) {
	if first, known := t.batch.projections.firsts[firstKey{level, projectionKey{t.locked.generation(), storable(key)}}]; known {
		return first, nil
	}
	return t.first(t.batch, level, key)
}

// askFirsts looks up all the keys that the jobs named, in one query for each shop and level.
func (b *batch) askFirsts(jobs []*job) {
	type group struct {
		level *table
		shop  string
	}
	wanted := map[group][]string{}
	for _, j := range jobs {
		for _, named := range j.lookups {
			of := group{named.level, named.shop}
			for _, key := range named.keys {
				wanted[of] = append(wanted[of], storable(key))
			}
		}
	}
	engine := b.store.engine
	for of, keys := range wanted {
		at := firstKey{level: of.level}
		var entry int64
		b.ask(func(r row) error {
			err := r.Scan(&at.generation, &at.key, &entry)
			put(&b.projections.firsts, at, domain.EntryID(entry))
			return err
		}, `SELECT s.generation, wanted.value, coalesce((SELECT entry FROM `+of.level.name+` WHERE generation = s.generation AND key = wanted.value), 0)
			FROM shops s CROSS JOIN `+engine.eachText()+` wanted WHERE s.id = ?`, engine.texts(keys), of.shop)
	}
}
