package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/domain"
)

// Undelivered implements health.Store.
func (s *Store) Undelivered(ctx context.Context, shopID string) ([]app.DeliveryGroup, error) {
	var rows []struct {
		app.DeliveryGroup
		UpdatedAt int64 `db:"updated_at"`
		Entry     int64 `db:"entry"`
	}
	err := s.pool(ctx).selectAll(&rows, `SELECT destination, status, hold, fault, max(updated_at) AS updated_at, max(entry) AS entry
		FROM deliveries`+s.engine.indexed("deliveries_undelivered")+` WHERE `+inGeneration+` AND status <> 'delivered'
		GROUP BY destination, status, hold, fault ORDER BY updated_at, entry`, storable(shopID))
	groups := make([]app.DeliveryGroup, len(rows))
	for i, row := range rows {
		groups[i] = row.DeliveryGroup
		groups[i].Latest = domain.Mark{Entry: domain.EntryID(row.Entry), At: fromMicros(row.UpdatedAt)}
	}
	return groups, err
}

// CountDeliveries implements health.Store.
func (s *Store) CountDeliveries(ctx context.Context, shopID string, groups []app.DeliveryGroup, after domain.Mark) (app.DeliveryCount, error) {
	if len(groups) == 0 {
		return app.DeliveryCount{}, nil
	}
	var where, oneOf conditions
	for _, group := range groups {
		oneOf.add(`d.status = ? AND d.hold = ? AND d.fault = ? AND d.destination = ?`,
			string(group.Status), string(group.Hold), string(group.Fault), group.Destination)
	}
	where.add(`d.status <> 'delivered'`)
	where.add(`(`+strings.Join(oneOf.clauses, ` OR `)+`)`, oneOf.args...)
	where.add(`(d.entry > ? OR d.updated_at > ?)`, int64(after.Entry), micros(after.At))
	return s.view(ctx, shopID).countDeliveries(s.engine.indexed("deliveries_undelivered"), where)
}

// CountLate implements health.Store.
func (s *Store) CountLate(ctx context.Context, shopID, destination string, first domain.EntryID, since time.Time) (app.DeliveryCount, error) {
	const late = 2 * time.Second
	var where conditions
	where.add(`d.status = 'delivered' AND d.destination = ? AND d.entry >= ? AND d.updated_at >= ? AND (d.attempts > 1 OR d.updated_at - e.at > ?)`,
		destination, int64(first), micros(since), late.Microseconds())
	return s.view(ctx, shopID).countDeliveries("", where)
}

// countDeliveries leaves notices out.
func (v *view) countDeliveries(index string, where conditions) (app.DeliveryCount, error) {
	where.add(`e.id = d.entry AND d.rule <> '' AND d.`+inGeneration, v.shopID)
	from := ` FROM deliveries d` + index + ` CROSS JOIN log_entries e WHERE ` + strings.Join(where.clauses, ` AND `)
	const ofOrder = `d.event LIKE 'order.%'`
	var row struct{ Messages, Orders, Digests, First, Latest, Since, Updated int64 }
	err := v.get(&row, `SELECT count(*) AS messages,
		count(DISTINCT CASE WHEN `+ofOrder+` AND e.subject <> '' THEN e.subject END) AS orders,
		coalesce(max(d.digest), 0) AS digests,
		coalesce(min(d.entry), 0) AS first, coalesce(max(d.entry), 0) AS latest,
		coalesce(min(d.updated_at), 0) AS since, coalesce(max(d.updated_at), 0) AS updated`+from, where.args...)
	count := app.DeliveryCount{
		Messages: int(row.Messages), Orders: int(row.Orders), First: domain.EntryID(row.First), Since: fromMicros(row.Since),
		Latest: domain.Mark{Entry: domain.EntryID(row.Latest), At: fromMicros(row.Updated)},
	}
	if row.Digests == 0 || err != nil {
		return count, err
	}
	// A digest has no subject of its own, but its members do.
	engine := v.store.engine
	err = v.get(&count.Orders, `SELECT count(*) FROM (SELECT e.subject`+from+` AND `+ofOrder+` AND e.subject <> ''
		UNION SELECT r.subject FROM digest_members m`+engine.indexed("digest_members_by_headline")+` CROSS JOIN log_entries r
		WHERE r.id = m.raised AND r.event LIKE 'order.%' AND m.headline <> 0 AND `+engine.amongRows("m.headline", `SELECT d.headline`+from+` AND d.digest = 1`)+`
		AND m.`+inGeneration+`) subjects`, append(slices.Concat(where.args, where.args), v.shopID)...)
	return count, err
}

// ActivePeriods implements health.Store.
func (s *Store) ActivePeriods(ctx context.Context, shopID string, measure domain.Measure, from, to time.Time) (count int, err error) {
	err = s.pool(ctx).get(&count, `SELECT count(*) FROM tallies WHERE `+inGeneration+` AND period >= ? AND period < ? AND measure = ?`,
		storable(shopID), micros(from), micros(to), string(measure))
	return count, err
}

// LastActivePeriod implements health.Store.
func (s *Store) LastActivePeriod(ctx context.Context, shopID string, measure domain.Measure, from time.Time) (time.Time, error) {
	var periods []int64
	err := s.pool(ctx).selectAll(&periods, `SELECT period FROM tallies WHERE `+inGeneration+` AND period >= ? AND measure = ?
		ORDER BY period DESC LIMIT 1`, storable(shopID), micros(from), string(measure))
	if len(periods) == 0 {
		return time.Time{}, err
	}
	return fromMicros(periods[0]), err
}

// LastDelivered implements health.Store. It reads back from the newest message, so as a rule only a few rows.
func (s *Store) LastDelivered(ctx context.Context, shopID, destination string) (domain.Mark, error) {
	var row struct{ Entry, At int64 }
	err := s.pool(ctx).get(&row, `SELECT entry, updated_at AS at FROM deliveries
		WHERE `+inGeneration+` AND destination = ? AND status || '' = 'delivered' ORDER BY entry DESC LIMIT 1`, storable(shopID), destination)
	if errors.Is(err, sql.ErrNoRows) {
		return domain.Mark{}, nil
	}
	return domain.Mark{Entry: domain.EntryID(row.Entry), At: fromMicros(row.At)}, err
}
