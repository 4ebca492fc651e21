package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"strings"
	"time"

	"notify/app"
	"notify/domain"
)

// These repeat the conditions of partial indexes, word for word, so that both planners use them.
const (
	routedEntries   = `(e.type = 'webhook.received' OR e.type = 'webhook.recovered')`
	headlineEntries = `(e.type = 'event.raised' OR e.type = 'webhook.ignored' OR e.type = 'webhook.unreadable')`
	rareEntries     = `e.type <> 'delivery.attempted' AND e.type <> 'delivery.queued' AND e.type <> 'webhook.received' AND e.type <> 'event.raised'
		AND e.type <> 'detail.read' AND e.type <> 'detail.fetched' AND e.type <> 'webhook.ignored' AND e.type <> 'event.repeated'
		AND e.type <> 'event.judged' AND e.type <> 'digest.gathered'`
	// watchedEntries may bear on a shop's health.
	watchedEntries = `(` + rareEntries + ` OR (e.type = 'delivery.attempted' OR e.type = 'delivery.queued') AND e.facts LIKE '%` + faultKey + `%')
		AND e.type <> 'message.edited'`
)

// conditions builds a WHERE clause.
type conditions struct {
	clauses []string
	args    []any
}

func (c *conditions) add(clause string, args ...any) {
	c.clauses, c.args = append(c.clauses, clause), append(c.args, args...)
}

func (c *conditions) addIf(value, clause string) {
	if value != "" {
		c.add(clause, storable(value))
	}
}

// page ends the query.
func (c *conditions) page(column string, page app.Page) (string, []any) {
	c.add(column+` > ? AND `+column+` < ?`, int64(page.After), int64(page.Before))
	order := ` ORDER BY ` + column
	if page.Newest {
		order += ` DESC`
	}
	return ` WHERE ` + strings.Join(c.clauses, ` AND `) + order + ` LIMIT ?`, append(c.args, page.Size())
}

// indexKey is the column that an index has between the shop and the id, with the value that is wanted.
type indexKey struct{ column, value string }

// replace leaves the key as an ordinary condition.
func (k *indexKey) replace(where *conditions, next indexKey) {
	if k.column != "" {
		where.add(k.column+` = ?`, k.value)
	}
	*k = next
}

// page asks for an order that only the key's index has. Given an equality, PostgreSQL, which takes
// no hint, walks the whole log by id whenever it guesses that the value is common.
func (k indexKey) page(where conditions, page app.Page) (string, []any) {
	if k.column == "" {
		return where.page("e.id", page)
	}
	pair, direction := `(`+k.column+`, e.id)`, ``
	if page.Newest {
		direction = ` DESC`
	}
	where.add(pair+` > (?, ?) AND `+pair+` < (?, ?)`, k.value, int64(page.After), k.value, int64(page.Before))
	return ` WHERE ` + strings.Join(where.clauses, ` AND `) + ` ORDER BY ` + k.column + direction + `, e.id` + direction + ` LIMIT ?`,
		append(where.args, page.Size())
}

// bounded turns a page's times into ids, which every index has, and leaves out an erased shop that had the same id.
func (v *view) bounded(page app.Page) (app.Page, error) {
	logAfter, err := v.logAfter()
	if err != nil {
		return page, err
	}
	page.After = max(page.After, logAfter)
	if page.Before == 0 {
		page.Before = math.MaxInt64
	}
	if !page.Since.IsZero() {
		first, err := v.firstEntryAt(page.Since)
		if err != nil {
			return page, err
		}
		page.After = max(page.After, first-1)
	}
	if !page.Until.IsZero() {
		first, err := v.firstEntryAt(page.Until)
		if err != nil {
			return page, err
		}
		page.Before = min(page.Before, first)
	}
	return page, nil
}

// firstEntryAt returns an id that parts the shop's entries before a time from the rest. Most
// times that are asked for lie beyond one end of the shop's log, and any other is found by bisection.
func (v *view) firstEntryAt(at time.Time) (domain.EntryID, error) {
	last, before, err := v.probe(app.Page{Newest: true}, at)
	if last == 0 || before || err != nil {
		return last + 1, err
	}
	first, before, err := v.probe(app.Page{}, at)
	if !before || err != nil {
		return first, err
	}
	low, high := first+1, last
	for low < high {
		middle := low + (high-low)/2
		found, before, err := v.probe(app.Page{After: middle - 1}, at)
		switch {
		case err != nil:
			return 0, err
		case before:
			low = found + 1
		default:
			high = middle
		}
	}
	return low, nil
}

// probe returns a page's first entry, or zero, and whether that is from before a time.
func (v *view) probe(page app.Page, at time.Time) (id domain.EntryID, before bool, err error) {
	page.Before, page.Limit = math.MaxInt64, 1
	where := v.scope()
	tail, args := where.page("e.id", page)
	var row struct{ ID, At int64 }
	err = v.get(&row, `SELECT id, at FROM log_entries e`+tail, args...)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, false, nil
	}
	return domain.EntryID(row.ID), row.At < micros(at), err
}

// scope confines a query of the log to the view's shop.
func (v *view) scope() (where conditions) {
	if !v.everyShop {
		where.add(`e.shop = ?`, v.shopID)
	}
	return where
}

// AllShops implements query.Store.
func (s *Store) AllShops(ctx context.Context) app.LogReader {
	return &view{reader: s.pool(ctx), store: s, everyShop: true}
}

// Entries implements app.View.
func (v *view) Entries(filter app.EntryFilter) ([]domain.Entry, error) {
	page, err := v.bounded(filter.Page)
	if err != nil {
		return nil, err
	}
	where := v.scope()
	// From the least selective index to the most.
	index, key := "log_by_shop", indexKey{}
	if filter.Headlines {
		index = "log_headlines"
		where.add(headlineEntries)
	}
	if filter.Rare != "" {
		index = "log_rare"
		key.replace(&where, indexKey{"e.type", string(filter.Rare)})
		where.add(rareEntries)
	}
	if filter.Event != "" {
		index = "log_by_event"
		key.replace(&where, indexKey{"e.event", storable(string(filter.Event))})
		where.add(`e.event <> ''`)
	}
	if filter.Acts {
		index = "log_acts"
		key.replace(&where, indexKey{})
		where.add(`e.via <> ''`)
	}
	if filter.Changes {
		index = "log_changes"
		key.replace(&where, indexKey{})
		where.add(`e.via <> '' AND substr(e.type, 1, 8) <> 'delivery' AND e.type <> 'webhook.reprocessed' AND e.type <> 'rule.changed'`)
	}
	if filter.Subject != "" {
		index = "log_by_subject"
		key.replace(&where, indexKey{"e.subject", storable(filter.Subject)})
		where.add(`e.subject <> '' AND e.type <> 'delivery.queued'`)
	}
	if filter.Trace != 0 {
		index = "log_by_trace"
		key.replace(&where, indexKey{})
		where.add(`e.trace = ? AND e.trace <> 0`, int64(filter.Trace))
	}
	if len(filter.Types) > 0 {
		types := make([]any, len(filter.Types))
		for i, entryType := range filter.Types {
			types[i] = string(entryType)
		}
		where.add(`e.type IN (?`+strings.Repeat(`, ?`, len(types)-1)+`)`, types...)
	}
	hint := ""
	if !v.everyShop {
		hint = v.store.engine.indexed(index)
	}
	if hint != "" || v.everyShop {
		key.replace(&where, indexKey{})
	}
	tail, args := key.page(where, page)
	tail = hint + tail
	var rows []entryRow
	err = v.selectAll(&rows, `SELECT `+readColumns+`, via, actor FROM log_entries e`+tail, args...)
	if err != nil {
		return nil, err
	}
	return v.decodeEntries(rows)
}

func (v *view) decodeEntries(rows []entryRow) ([]domain.Entry, error) {
	entries := make([]domain.Entry, len(rows))
	shops := map[string]*shopRow{}
	for i, row := range rows {
		entry, err := row.decode()
		if err == nil && row.Actor != nil && shops[row.Shop] == nil {
			shops[row.Shop], err = v.store.currentRow(v.reader, row.Shop)
		}
		if err != nil {
			return nil, err
		}
		if row.Actor != nil {
			// A name whose key was destroyed stays empty.
			if key := v.store.actorKey(entry.By.Via, shops[row.Shop]); key != nil {
				name, _ := key.Open(row.Actor, actorPlace(row.ID))
				entry.By.Name = string(name)
			}
		}
		entries[i] = entry
	}
	return entries, nil
}
