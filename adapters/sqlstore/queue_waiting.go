package sqlstore

import (
	"context"
	"database/sql"
	"errors"

	"github.com/goccy/go-json"

	"notify/app"
	"notify/domain"
)

// UnroutedWebhooks implements query.Store.
func (s *Store) UnroutedWebhooks(ctx context.Context, shopID string, limit int) ([]domain.Entry, error) {
	v := s.view(ctx, shopID)
	offset, err := s.routing.offset(v.reader)
	if err != nil {
		return nil, err
	}
	from, args := s.unreadFrom(s.routing, offset)
	var rows []entryRow
	// The shop is hidden from the planner, which would walk all of its entries.
	err = v.selectAll(&rows, `SELECT `+readColumns+from+` AND e.shop || '' = ? ORDER BY e.id + 0 DESC LIMIT ?`,
		append(args, v.shopID, limit)...)
	if err != nil {
		return nil, err
	}
	return v.decodeEntries(rows)
}

// WaitingSignals implements query.Store. It finds a shop's tasks as PendingTasks does.
func (s *Store) WaitingSignals(ctx context.Context, shopID string) ([]app.WaitingSignal, error) {
	var rows []struct {
		Job       []byte `db:"job"`
		DueAt     int64  `db:"due_at"`
		ShutUntil int64  `db:"shut_until"`
		Blocked   int64  `db:"blocked"`
		Lease     int64  `db:"lease"`
	}
	const columns = `SELECT job, due_at, blocked, coalesce(lease, 0) AS lease,
		coalesce((SELECT shut_until FROM gates WHERE name = t.gate), 0) AS shut_until FROM tasks t`
	first, last, job := shopID+"/", shopID+"0", `{"`+domain.ProcessSignal{}.Name()+`":%`
	err := s.pool(ctx).selectAll(&rows, columns+s.engine.indexed("tasks_due")+` WHERE gate > ? AND gate < ? AND blocked = 0 AND job LIKE ?
		UNION ALL `+columns+s.engine.indexed("tasks_in_lane")+` WHERE lane > ? AND lane < ? AND blocked = 1 AND job LIKE ?`,
		first, last, job, first, last, job)
	waiting := make([]app.WaitingSignal, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		row, stored := rows[i], parseJob(rows[i].Job)
		waiting[i] = app.WaitingSignal{
			Due: fromMicros(row.DueAt), ShutUntil: fromMicros(row.ShutUntil),
			Running: row.Lease != 0, Blocked: row.Blocked != 0, Failing: stored.internalRetries > 0,
		}
		err = json.Unmarshal(stored.command, &waiting[i].ProcessSignal)
	}
	return waiting, err
}

// DeliveryAhead implements query.Store. A task that has yielded its lane is ahead of nothing until it is due.
func (s *Store) DeliveryAhead(ctx context.Context, delivery domain.Delivery) (ahead domain.EntryID, err error) {
	err = s.pool(ctx).get(&ahead, `SELECT coalesce(delivery, 0) FROM tasks`+s.engine.indexed("tasks_in_lane")+`
		WHERE lane = ? AND (aside = 0 OR joined_at <= ? OR delivery = ?) ORDER BY lane, id LIMIT 1`,
		scoped(delivery.Shop, app.DeliveryLane(delivery.Destination, delivery.Thread)), micros(s.config.Clock()), int64(delivery.Entry))
	if errors.Is(err, sql.ErrNoRows) || ahead == delivery.Entry {
		return 0, nil
	}
	return ahead, err
}
