package sqlstore

import (
	"context"
	"database/sql"
	"slices"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"notify/domain"
)

// usageMigration counts the events and messages that are already in the log. It is Go code because
// only a shop's sealed configuration says which channel a destination is.
func (s *Store) usageMigration() *goose.Migration {
	const version = 7
	return goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
		b := usageBackfill{ctx: ctx, store: s, tx: &sqlx.Tx{Tx: tx, Mapper: s.db.Mapper}}
		var ids []string
		err := b.selectAll(&ids, `SELECT id FROM shops`)
		for i := 0; i < len(ids) && err == nil; i++ {
			// A damaged shop comes without its configuration, as an erased one does, and is still counted.
			row, unread := s.loadRow(b, ids[i])
			if row == nil {
				return unread
			}
			if err = b.events(ids[i], row); err == nil {
				err = b.messages(ids[i], row)
			}
		}
		return err
	}}, nil)
}

// usageBackfill is a reader within the migration's transaction.
type usageBackfill struct {
	ctx   context.Context
	store *Store
	tx    *sqlx.Tx
}

func (b usageBackfill) get(dest any, query string, args ...any) error {
	return b.tx.GetContext(b.ctx, dest, b.store.engine.adapt(query), args...)
}

func (b usageBackfill) selectAll(dest any, query string, args ...any) error {
	return b.tx.SelectContext(b.ctx, dest, b.store.engine.adapt(query), args...)
}

func (b usageBackfill) exec(query string, args ...any) error {
	_, err := b.tx.ExecContext(b.ctx, b.store.engine.adapt(query), args...)
	return err
}

// events groups by day, which both engines can work out and which never spans two months.
func (b usageBackfill) events(shopID string, row *shopRow) error {
	var days []struct{ Count, Latest int64 }
	err := b.selectAll(&days, `SELECT count(*) AS count, max(at) AS latest FROM log_entries`+b.store.engine.indexed("log_by_event")+`
		WHERE shop = ? AND event <> '' AND type = 'event.raised' GROUP BY at / 86400000000`, shopID)
	for i := 0; i < len(days) && err == nil; i++ {
		err = b.exec(usageTable.inserts[len(chunkSizes)-1], row.generation, monthKey(fromMicros(days[i].Latest)), eventsChannel, days[i].Count, days[i].Latest)
	}
	return err
}

func (b usageBackfill) messages(shopID string, row *shopRow) error {
	replaced, err := b.replacedDestinations(shopID)
	if err != nil {
		return err
	}
	rows, err := b.tx.QueryContext(b.ctx, b.store.engine.adapt(`SELECT destination, updated_at FROM deliveries
		WHERE generation = ? AND status = 'delivered' AND rule <> ''`), row.generation)
	if err != nil {
		return err
	}
	defer rows.Close()
	counts := map[usageKey]int64{}
	for rows.Next() {
		var id string
		var at int64
		if err := rows.Scan(&id, &at); err != nil {
			return err
		}
		key := usageKey{month: monthKey(fromMicros(at)), channel: domain.UnknownChannel}
		if row.shop != nil && at > replaced[id] && row.shop.Destination(id) != nil {
			key.channel = row.shop.Destination(id).Type
		}
		counts[key]++
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for key, count := range counts {
		if err := b.exec(`INSERT INTO earlier_usage (shop, month, channel, count) VALUES (?, ?, ?, ?)`, shopID, key.month, key.channel, count); err != nil {
			return err
		}
	}
	return nil
}

// replacedDestinations has when each destination was last removed or given another type. What it was before, the log does not say.
func (b usageBackfill) replacedDestinations(shopID string) (map[string]int64, error) {
	var rows []entryRow
	err := b.selectAll(&rows, `SELECT id, type, at, facts FROM log_entries WHERE shop = ? AND type = 'shop.changed' ORDER BY id`, shopID)
	replaced := map[string]int64{}
	for _, row := range rows {
		entry, err := row.decode()
		if err != nil {
			return nil, err
		}
		fact, _ := entry.Fact.(domain.ShopChanged)
		for _, change := range fact.Changes {
			if change.Part == domain.PartDestination && (change.Action == domain.Removed || slices.Contains(change.Fields, "type")) {
				replaced[change.ID] = micros(entry.At)
			}
		}
	}
	return replaced, err
}
