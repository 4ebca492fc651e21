package sqlstore

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"notify/domain"
)

// saveHealth keeps a row only for a shop that has concerns or reports.
func (t *tx) saveHealth(health domain.ShopHealth) {
	b := t.batch
	b.changes++
	b.do(`DELETE FROM shop_health WHERE shop = ?`, t.shopID)
	if len(health.Kinds)+len(health.Reports) == 0 {
		return
	}
	kinds := make([]string, len(health.Kinds))
	for i, kind := range health.Kinds {
		kinds[i] = string(kind)
	}
	b.do(`INSERT INTO shop_health (shop, kinds, onsets, reports) VALUES (?, ?, ?, ?)`,
		t.shopID, strings.Join(kinds, " "), b.json(health.Onsets), b.json(health.Reports))
}

func parseKinds(column string) (kinds []domain.ConcernKind) {
	for kind := range strings.FieldsSeq(column) {
		kinds = append(kinds, domain.ConcernKind(kind))
	}
	return kinds
}

// ShopHealth implements health.Store.
func (s *Store) ShopHealth(ctx context.Context, shopID string) (health domain.ShopHealth, err error) {
	var row struct {
		Kinds   string `db:"kinds"`
		Onsets  []byte `db:"onsets"`
		Reports []byte `db:"reports"`
	}
	err = s.pool(ctx).get(&row, `SELECT kinds, onsets, reports FROM shop_health WHERE shop = ?`, storable(shopID))
	if errors.Is(err, sql.ErrNoRows) {
		return health, nil
	}
	if err == nil {
		health.Kinds, err = parseKinds(row.Kinds), errors.Join(json.Unmarshal(row.Onsets, &health.Onsets), json.Unmarshal(row.Reports, &health.Reports))
	}
	return health, err
}

// UnhealthyShops counts the shops whose latest check found a concern: in all, and for each kind.
func (s *Store) UnhealthyShops(ctx context.Context) (all int, byKind map[domain.ConcernKind]int, err error) {
	var rows []struct {
		Kinds string `db:"kinds"`
		Shops int    `db:"shops"`
	}
	err = s.pool(ctx).selectAll(&rows, `SELECT kinds, count(*) AS shops FROM shop_health WHERE kinds <> '' GROUP BY kinds`)
	byKind = map[domain.ConcernKind]int{}
	for _, row := range rows {
		all += row.Shops
		for _, kind := range parseKinds(row.Kinds) {
			byKind[kind] += row.Shops
		}
	}
	return all, byKind, err
}

// Onsets implements health.Database.
func (s *Store) Onsets(ctx context.Context) (map[domain.ConcernKind][]domain.Onset, error) {
	var rows []struct {
		Shop   string `db:"shop"`
		Onsets []byte `db:"onsets"`
	}
	err := s.pool(ctx).selectAll(&rows, `SELECT shop, onsets FROM shop_health WHERE onsets <> 'null' ORDER BY shop`)
	all := map[domain.ConcernKind][]domain.Onset{}
	for _, row := range rows {
		var onsets map[domain.ConcernKind]time.Time
		err = errors.Join(err, json.Unmarshal(row.Onsets, &onsets))
		for kind, at := range onsets {
			all[kind] = append(all[kind], domain.Onset{Shop: row.Shop, At: at})
		}
	}
	return all, err
}
