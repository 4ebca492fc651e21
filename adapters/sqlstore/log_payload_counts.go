package sqlstore

import (
	"context"
	"time"

	"notify/domain"
)

// PayloadsBefore implements shops.PayloadCounter.
func (s *Store) PayloadsBefore(ctx context.Context, shopID string, until time.Time) (map[domain.EntryType]int, error) {
	v := s.view(ctx, shopID)
	end, err := v.firstEntryAt(until)
	if err != nil {
		return nil, err
	}
	var rows []struct {
		Type  domain.EntryType `db:"type"`
		Count int              `db:"count"`
	}
	err = v.selectAll(&rows, `SELECT e.type, count(*) AS count FROM log_entries e`+s.engine.indexed("log_by_shop")+` CROSS JOIN log_payloads p
		WHERE e.shop = ? AND e.id < ? AND p.entry = e.id AND p.erased = 0 GROUP BY e.type`, v.shopID, int64(end))
	counts := make(map[domain.EntryType]int, len(rows))
	for _, row := range rows {
		counts[row.Type] = row.Count
	}
	return counts, err
}
