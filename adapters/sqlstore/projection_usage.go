package sqlstore

import (
	"context"
	"strings"
	"time"

	"notify/domain"
)

var usageTable = newTable("usage", "generation, month, channel, count, latest", `ON CONFLICT (generation, month, channel) DO UPDATE SET
	count = usage.count + excluded.count, latest = CASE WHEN excluded.latest > usage.latest THEN excluded.latest ELSE usage.latest END`)

// eventsChannel is the row of a month that counts its events.
const eventsChannel = ""

type usageKey struct {
	generation, month int64
	channel           string
}

type usageChange struct{ count, latest int64 }

func (c usageChange) plus(count, latest int64) usageChange {
	return usageChange{count: c.count + count, latest: max(c.latest, latest)}
}

func monthKey(at time.Time) int64 { return micros(domain.MonthOf(at).Start()) }

func (b *batch) projectUsage(generation int64, entry domain.Entry) {
	channel := eventsChannel
	switch fact := entry.Fact.(type) {
	case domain.EventRaised:
	case domain.DeliveryAttempted:
		if channel = fact.CountedAs; channel == "" {
			return
		}
	default:
		return
	}
	key := usageKey{generation, monthKey(entry.At), channel}
	put(&b.projections.usage, key, b.projections.usage[key].plus(1, micros(entry.At)))
}

// MessagesDelivered counts a shop's messages, as its usage does, in the calendar months in UTC from the one
// that from lies in up to the last that begins before to. It reads one row for each month and channel.
func (s *Store) MessagesDelivered(ctx context.Context, shopID string, from, to time.Time) (count int, err error) {
	shop, first, end := storable(shopID), monthKey(from), micros(to)
	err = s.pool(ctx).get(&count, `SELECT CAST(coalesce(sum(count), 0) AS BIGINT) FROM (
		SELECT count FROM usage WHERE `+inGeneration+` AND month >= ? AND month < ? AND channel <> ''
		UNION ALL SELECT count FROM earlier_usage WHERE shop = ? AND month >= ? AND month < ?) counts`, shop, first, end, shop, first, end)
	return count, err
}

// Usage implements fleet.UsageStore.
func (s *Store) Usage(ctx context.Context, shopID string, month domain.Month) (map[string]domain.Usage, error) {
	var rows []struct {
		Shop, Channel string
		Count         int
	}
	shops, args := oneOrAllShops(shopID)
	var earlier conditions
	earlier.add(`month = ?`, micros(month.Start()))
	earlier.addIf(shopID, `shop = ?`)
	err := s.pool(ctx).selectAll(&rows, `SELECT s.id AS shop, u.channel, u.count FROM `+shops+` s CROSS JOIN usage u
		WHERE u.generation = s.generation AND u.month = ?
		UNION ALL SELECT shop, channel, count FROM earlier_usage WHERE `+strings.Join(earlier.clauses, ` AND `),
		append(append(args, micros(month.Start())), earlier.args...)...)
	all := map[string]domain.Usage{}
	for _, row := range rows {
		usage := all[row.Shop]
		if row.Channel == eventsChannel {
			usage.Events = row.Count
		} else {
			put(&usage.Channels, row.Channel, usage.Channels[row.Channel]+row.Count)
		}
		all[row.Shop] = usage
	}
	return all, err
}

// setUsageAside keeps what an erased shop had used, when another takes its id. It may not have been invoiced yet, and is not the new one's.
func (t *tx) setUsageAside() {
	b := t.batch
	b.do(`INSERT INTO earlier_usage (shop, month, channel, count) SELECT ?, month, channel, CAST(sum(count) AS BIGINT) FROM (
		SELECT month, channel, count FROM usage WHERE generation = ?
		UNION ALL SELECT month, channel, count FROM earlier_usage WHERE shop = ?) counts WHERE true GROUP BY month, channel
		ON CONFLICT (shop, month, channel) DO UPDATE SET count = earlier_usage.count + excluded.count`,
		t.shopID+" (erased)", t.locked.generation(), t.shopID)
	b.do(`DELETE FROM earlier_usage WHERE shop = ?`, t.shopID)
}
