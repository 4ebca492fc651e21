package sqlstore

import (
	"context"

	"notify/app"
	"notify/domain"
)

const (
	// rebuildChunk entries make a transaction of a few milliseconds, which is how long a webhook may wait.
	rebuildChunk = 250
	discardChunk = 1000
)

// Rebuild recreates one shop's projections from its log, in a new generation beside the one in use.
// The transaction that reaches the end of the log also switches over, so a server can run throughout
// and an interruption changes nothing. progress is told how many more entries are done.
func (s *Store) Rebuild(ctx context.Context, shopID string, progress func(entries int)) error {
	var generation int64
	page := app.Page{Limit: rebuildChunk}
	err := s.submitPatiently(ctx, shopJob(shopID, func(t *tx) error {
		if t.locked.row == nil {
			return noSuchShop(shopID)
		}
		generation, page.After = t.batch.newGeneration(shopID), domain.EntryID(t.locked.row.logAfter)
		return nil
	}))
	for done := false; err == nil && !done; s.engine.rest() {
		// Reading is most of the work and needs no lock: a shop's entries commit in order.
		var entries []domain.Entry
		if entries, err = s.view(ctx, shopID).Entries(app.EntryFilter{Page: page}); err != nil {
			break
		}
		if len(entries) > 0 {
			page.After = entries[len(entries)-1].ID
		}
		var tail int
		err = s.submitPatiently(ctx, shopJob(shopID, func(t *tx) (err error) {
			tail, done, err = t.rebuildChunk(generation, entries, page.After)
			return err
		}))
		if err == nil {
			progress(len(entries) + tail)
		}
	}
	if err != nil {
		return err
	}
	return s.discardGenerations(ctx, shopID, generation)
}

// shopJob runs under a shop's lock.
func shopJob(shopID string, run func(*tx) error) job {
	return job{changes: []*app.Change{{ShopID: shopID}}, run: func(b *batch) error {
		t, err := b.tx(shopID)
		if err != nil {
			return err
		}
		return run(t)
	}}
}

// rebuildChunk projects entries and, if few enough follow them, those too, and switches over.
func (t *tx) rebuildChunk(generation int64, entries []domain.Entry, after domain.EntryID) (tail int, switched bool, err error) {
	b := t.batch
	if overtaken, err := exists(b, `SELECT 1 FROM generations WHERE id > ? AND shop = ?`, generation, t.shopID); overtaken || err != nil {
		return 0, false, errorOr(err, domain.Errorf(domain.Conflict, "another rebuild of shop %s has started; this one stops", t.shopID))
	}
	for _, entry := range entries {
		b.project(generation, entry)
	}
	if len(entries) == rebuildChunk {
		return 0, false, nil
	}
	var rows []entryRow
	b.flush()
	err = b.selectAll(&rows, `SELECT `+readColumns+` FROM log_entries e`+t.store.engine.indexed("log_by_shop")+`
		WHERE shop = ? AND id > ? ORDER BY id LIMIT ?`, t.shopID, int64(after), app.PageSize)
	if err != nil || len(rows) == app.PageSize {
		return 0, false, err
	}
	for _, row := range rows {
		entry, err := row.decode()
		if err != nil {
			return 0, false, err
		}
		b.project(generation, entry)
	}
	row := *t.locked.row
	row.generation = generation
	row.revise(row.shop)
	b.do(`UPDATE shops SET revision = ?, generation = ? WHERE id = ?`, row.revision, generation, t.shopID)
	t.locked.row = &row
	// Lookups by later jobs of this transaction must find the new generation's rows.
	b.flush()
	return len(rows), true, nil
}

func errorOr(err, otherwise error) error {
	if err != nil {
		return err
	}
	return otherwise
}

// discardGenerations deletes a shop's earlier projections, those of interrupted rebuilds too.
func (s *Store) discardGenerations(ctx context.Context, shopID string, inUse int64) error {
	var old []int64
	if err := s.pool(ctx).selectAll(&old, `SELECT id FROM generations WHERE id < ? AND shop = ?`, inUse, shopID); err != nil {
		return err
	}
	for _, generation := range old {
		for table, key := range projectionTables {
			query := `DELETE FROM ` + table + ` WHERE generation = ? AND ` + key + ` <= (SELECT max(` + key + `) FROM
				(SELECT ` + key + ` FROM ` + table + ` WHERE generation = ? ORDER BY ` + key + ` LIMIT ?) AS doomed)`
			for deleted := int64(discardChunk); deleted >= discardChunk; s.engine.rest() {
				var err error
				if deleted, err = s.execAlone(ctx, query, generation, generation, discardChunk); err != nil {
					return err
				}
			}
		}
		if _, err := s.execAlone(ctx, `DELETE FROM generations WHERE id = ?`, generation); err != nil {
			return err
		}
	}
	return nil
}

// submitPatiently is for a job that nobody is waiting for. A busy server
// may keep SQLite's lock from another process for longer than a webhook could wait.
func (s *Store) submitPatiently(ctx context.Context, j job) (err error) {
	const tries = 15
	for range tries {
		if err = s.writer.submit(ctx, new(j)); !sqliteBusy(err) {
			break
		}
	}
	return err
}

// execAlone runs one statement that needs no shop's lock.
func (s *Store) execAlone(ctx context.Context, query string, args ...any) (int64, error) {
	var affected int64
	err := s.submitPatiently(ctx, job{run: func(b *batch) (err error) {
		affected, err = b.exec(query, args...)
		return err
	}})
	if err != nil {
		return 0, err
	}
	return affected, nil
}
