package sqlstore

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"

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
	b.do(`INSERT INTO shop_health (shop, kinds, reports) VALUES (?, ?, ?)`, t.shopID, strings.Join(kinds, " "), b.json(health.Reports))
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
		Reports []byte `db:"reports"`
	}
	err = s.pool(ctx).get(&row, `SELECT kinds, reports FROM shop_health WHERE shop = ?`, storable(shopID))
	if errors.Is(err, sql.ErrNoRows) {
		return health, nil
	}
	if err == nil {
		health.Kinds, err = parseKinds(row.Kinds), json.Unmarshal(row.Reports, &health.Reports)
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
