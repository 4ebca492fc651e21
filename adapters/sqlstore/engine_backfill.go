package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"notify/app"
	"notify/domain"
)

// backfillMigration fills, from the entries already in the log, the projections that SQL alone cannot work out.
func backfillMigration(e engine) *goose.Migration {
	const version = 4
	return goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
		b := backfill{engine: e, tx: tx}
		var shops []struct {
			ID         string
			Generation int64
		}
		err := b.read(ctx, &shops, `SELECT id, generation FROM shops`)
		for i := 0; i < len(shops) && err == nil; i++ {
			b.shop, b.generation = shops[i].ID, shops[i].Generation
			if err = b.subjects(ctx); err == nil {
				err = b.digests(ctx)
			}
		}
		return err
	}}, nil)
}

type backfill struct {
	engine     engine
	tx         *sql.Tx
	shop       string
	generation int64
}

func (b backfill) read(ctx context.Context, into any, query string, args ...any) error {
	rows, err := b.tx.QueryContext(ctx, b.engine.adapt(query), args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	return cmp.Or(sqlx.StructScan(rows, into), rows.Err())
}

func (b backfill) exec(ctx context.Context, query string, args ...any) error {
	_, err := b.tx.ExecContext(ctx, b.engine.adapt(query), args...)
	return err
}

func (b backfill) subjects(ctx context.Context) error {
	size := chunkSizes[0]
	for after := ""; ; {
		var rows []entryRow
		err := b.read(ctx, &rows, `SELECT subject, min(id) AS id FROM log_entries`+b.engine.indexed("log_by_subject")+`
			WHERE shop = ? AND subject > ? AND subject <> '' AND type <> 'delivery.queued' AND type <> 'rule.changed'
			GROUP BY subject ORDER BY subject LIMIT ?`, b.shop, after, 100*size)
		if len(rows) == 0 || err != nil {
			return err
		}
		for chunk := range slices.Chunk(rows, size) {
			var values []any
			for i := range size {
				row := chunk[min(i, len(chunk)-1)] // a short chunk repeats its last row, which the insert ignores
				values = append(values, subjectRow(b.generation, row.Subject, row.ID)...)
			}
			if err := b.exec(ctx, subjectsTable.inserts[0], values...); err != nil {
				return err
			}
		}
		after = rows[len(rows)-1].Subject
	}
}

func (b backfill) digests(ctx context.Context) error {
	open := map[string]int64{} // each rule's headline
	for after := int64(0); ; {
		var rows []entryRow
		err := b.read(ctx, &rows, `SELECT id, type, facts FROM log_entries`+b.engine.indexed("log_by_shop")+`
			WHERE shop = ? AND id > ? AND (type = 'digest.gathered' OR type = 'digest.closed' OR type = 'delivery.queued' AND subject = '')
			ORDER BY id LIMIT ?`, b.shop, after, app.PageSize)
		if len(rows) == 0 || err != nil {
			return err
		}
		for _, row := range rows {
			entry, err := row.decode()
			switch fact := entry.Fact.(type) {
			case domain.DigestGathered:
				open[fact.Rule] = cmp.Or(open[fact.Rule], row.ID)
				err = b.exec(ctx, insertDigestMember, b.generation, int64(fact.Raised), fact.Rule, open[fact.Rule])
			case domain.DigestClosed:
				delete(open, fact.Rule)
			case domain.DeliveryQueued:
				if fact.IsDigest() {
					err = b.exec(ctx, `UPDATE deliveries SET digest = 1, headline = coalesce((SELECT headline FROM digest_members
						WHERE generation = ? AND raised = ? AND rule = ?), headline) WHERE generation = ? AND entry = ?`,
						b.generation, int64(fact.Raised), fact.Rule().Rule, b.generation, row.ID)
				}
			}
			if err != nil {
				return err
			}
			after = row.ID
		}
	}
}
