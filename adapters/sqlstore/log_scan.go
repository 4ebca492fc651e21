package sqlstore

import (
	"context"

	"notify/domain"
)

// ScanPayloads implements privacy.Store.
func (s *Store) ScanPayloads(ctx context.Context, shopID string, wanted func(text []byte) bool) (found []domain.EntryID, err error) {
	// With smallPayload, this bounds the memory of one read.
	const entriesPerRead = 500
	v := s.view(ctx, shopID)
	shop, err := v.row()
	if err != nil || shop.key == nil {
		return nil, err
	}
	for after, more := shop.logAfter, true; more; {
		var rows []struct {
			ID     int64
			Sealed []byte
		}
		err := v.selectAll(&rows, `SELECT e.id, `+smallPayloadOf("e.id")+` AS sealed FROM log_entries e`+s.engine.indexed("log_by_shop")+`
			WHERE e.shop = ? AND e.id > ? AND (SELECT erased FROM log_payloads WHERE entry = e.id) = 0 ORDER BY e.shop, e.id LIMIT ?`,
			v.shopID, after, entriesPerRead)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			stored := payloadRow{Sealed: row.Sealed}
			if stored.Sealed == nil {
				if err := v.get(&stored, `SELECT erased, sealed FROM log_payloads WHERE entry = ?`, row.ID); err != nil {
					return nil, err
				}
			}
			after = row.ID
			if stored.Erased != 0 {
				continue
			}
			entry := domain.EntryID(row.ID)
			text, err := unsealPayload(shop.key, stored.Sealed, entry)
			if err != nil {
				return nil, unreadablePayload(entry, err)
			}
			if wanted(text) {
				found = append(found, entry)
			}
		}
		more = len(rows) == entriesPerRead
	}
	return found, nil
}
