package sqlstore

import (
	"context"
	"time"

	"notify/app"
	"notify/domain"
)

// latestCounted is how many of a status are looked at however old they are, since a replay can fail again long after.
const latestCounted = 10_000

// DeliveryCounts implements health.Counts.
func (s *Store) DeliveryCounts(ctx context.Context, shopID string, status domain.DeliveryStatus, since time.Time) ([]app.DeliveryCount, error) {
	v := s.view(ctx, shopID)
	after, err := s.DeliveryBoundary(ctx, shopID, app.Page{Newest: true}, status, latestCounted)
	if after != 0 && err == nil {
		var first domain.EntryID
		first, err = v.firstEntryAt(since)
		after = min(after, first-1)
	}
	if err != nil {
		return nil, err
	}
	var counts []app.DeliveryCount
	err = v.selectAll(&counts, `SELECT destination, fault, count(*) AS count, max(entry) AS latest
		FROM deliveries`+v.store.engine.indexed("deliveries_undelivered")+`
		WHERE `+inGeneration+` AND status = ? AND status <> 'delivered' AND entry > ? AND updated_at >= ?
		GROUP BY destination, fault ORDER BY latest`, v.shopID, string(status), int64(after), micros(since))
	return counts, err
}
