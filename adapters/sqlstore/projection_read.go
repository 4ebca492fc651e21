package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"notify/app"
	"notify/domain"
)

const (
	ownOrderColumns = `state, coalesce(detail, 0) AS detail, coalesce(placed_at, 0) AS placed_at, holder, generation IS NOT NULL AS heard`
	// versionColumns are enough for an order's version, and spare the writer a look into the log.
	versionColumns = ownOrderColumns + `, NULL AS snapshot`
)

func orderColumns(e engine) string {
	return ownOrderColumns + `, CASE WHEN state IS NULL THEN ` + storedFactsOf(e, "detail") + ` END AS snapshot`
}

type orderRow struct {
	// As a rule there is no State, and Snapshot has it: the facts of the entry Detail.
	State    []byte `db:"state"`
	Snapshot []byte `db:"snapshot"`
	Detail   int64  `db:"detail"`
	PlacedAt int64  `db:"placed_at"`
	// Holder is JSON, as State is, since a source's id may be any bytes.
	Holder []byte `db:"holder"`
	Heard  bool   `db:"heard"`
}

// scan reads a row that ends in an order's columns.
func (r *orderRow) scan(from row, before ...any) error {
	return from.Scan(append(before, &r.State, &r.Detail, &r.PlacedAt, &r.Holder, &r.Heard, &r.Snapshot)...)
}

// version is empty for an order that has no row.
func (r orderRow) version() string {
	if !r.Heard {
		return ""
	}
	return strconv.FormatInt(r.Detail, 36) + "/" + strconv.FormatInt(r.PlacedAt, 36) + "/" + string(r.Holder) + string(r.State)
}

// askOrders reads those of the orders, of any shops, that have a row.
func (s *Store) askOrders(wanted []shopOrder, columns string, each func(shopOrder, orderRow)) statement {
	pairs := make([][2]string, len(wanted))
	for i, order := range wanted {
		pairs[i] = [2]string{order.shop, order.key}
	}
	return statement{
		// The limit keeps PostgreSQL from planning an inner join, which may read all orders while there are only a few.
		query: `SELECT pair ->> 0, key, ` + columns + ` FROM (SELECT w.value AS pair, o.* FROM ` + s.engine.eachJSON() + ` w
			LEFT JOIN orders o ON o.generation = (SELECT generation FROM shops WHERE id = w.value ->> 0) AND o.key = w.value ->> 1
			LIMIT ?) AS found WHERE key IS NOT NULL`,
		args: []any{jsonArray(pairs), len(pairs)},
		each: func(r row) error {
			var order shopOrder
			var found orderRow
			err := found.scan(r, &order.shop, &order.key)
			each(order, found)
			return err
		},
	}
}

func (r orderRow) decode() (order domain.KnownOrder, err error) {
	order = domain.KnownOrder{Detail: domain.EntryID(r.Detail), PlacedAt: fromMicros(r.PlacedAt), Heard: r.Heard, Version: r.version()}
	if len(r.State) > 0 {
		err = json.Unmarshal(r.State, &order.State)
	} else if r.Detail != 0 {
		var read domain.DetailRead // a DetailFetched has the same facts
		read, err = decodeAs[domain.DetailRead](r.Snapshot)
		order.State = read.Order
	}
	if len(r.Holder) > 0 && err == nil {
		err = json.Unmarshal(r.Holder, &order.Holder)
	}
	return order, err
}

// Order implements app.View.
func (v *view) Order(source, id string) (domain.KnownOrder, error) {
	var row orderRow
	err := v.get(&row, `SELECT `+orderColumns(v.store.engine)+` FROM orders WHERE `+inGeneration+` AND key = ?`,
		v.shopID, orderKey(0, source, id).key)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return domain.KnownOrder{}, err
	}
	return row.decode()
}

// OrdersPlaced implements app.View.
func (v *view) OrdersPlaced(from, to time.Time) ([]domain.KnownOrder, error) {
	var rows []orderRow
	err := v.selectAll(&rows, `SELECT `+orderColumns(v.store.engine)+` FROM orders o`+v.store.engine.indexed("orders_by_time")+`
		WHERE `+inGeneration+` AND o.placed_at >= ? AND o.placed_at < ? ORDER BY o.placed_at`,
		v.shopID, micros(from), micros(to))
	orders := make([]domain.KnownOrder, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		orders[i], err = rows[i].decode()
	}
	return orders, err
}

// OrdersSince implements app.View.
func (v *view) OrdersSince(from time.Time, after string) ([]app.OrderRow, error) {
	var rows []struct {
		orderRow
		Key string `db:"key"`
	}
	err := v.selectAll(&rows, `SELECT key, `+orderColumns(v.store.engine)+` FROM orders WHERE `+inGeneration+` AND key > ?
		AND (placed_at >= ? OR placed_at IS NULL AND (state IS NOT NULL OR detail IS NOT NULL)) ORDER BY key LIMIT ?`, v.shopID, after, micros(from), app.PageSize)
	orders := make([]app.OrderRow, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		order := &orders[i]
		order.Position = rows[i].Key
		order.Source, order.Key, _ = strings.Cut(order.Position, "/")
		order.KnownOrder, err = rows[i].decode()
	}
	return orders, err
}

// LastOrderPlaced implements app.View.
func (v *view) LastOrderPlaced() (time.Time, error) {
	var at int64
	err := v.get(&at, `SELECT coalesce(max(placed_at), 0) FROM orders WHERE `+inGeneration+` AND placed_at IS NOT NULL`, v.shopID)
	return fromMicros(at), err
}

// Digest implements app.View.
func (v *view) Digest(rule string) (domain.DigestWindow, error) {
	return readDigest(v.reader, inGeneration, v.shopID, rule)
}

// Tallies implements health.Counts.
func (s *Store) Tallies(ctx context.Context, shopID string, from, to time.Time) ([]domain.Tally, error) {
	v := s.view(ctx, shopID)
	var rows []struct {
		Period  int64          `db:"period"`
		Measure domain.Measure `db:"measure"`
		Count   int            `db:"count"`
	}
	err := v.selectAll(&rows, `SELECT period, measure, count FROM tallies
		WHERE `+inGeneration+` AND period >= ? AND period < ? ORDER BY period, measure`, v.shopID, micros(from), micros(to))
	tallies := make([]domain.Tally, len(rows))
	for i, row := range rows {
		tallies[i] = domain.Tally{Period: fromMicros(row.Period), Measure: row.Measure, Count: row.Count}
	}
	return tallies, err
}
