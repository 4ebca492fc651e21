package sqlstore

import (
	"fmt"
	"testing"

	"notify/adapters/sandbox/testdb"
	"notify/app"
	"notify/domain"
)

// PostgreSQL keeps a plan that it made while the tables were empty.
func TestADeliveryReadsNoMoreRowsAfterManyOthers(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testdb.Postgres(t))
	const others = 300
	deliver := func(from, count int) (rowsRead int) {
		keys := make([]string, count)
		for i := range keys {
			keys[i] = fmt.Sprint("key", from+i)
		}
		f.ok(f.Write(f.Context(), "a", func(change app.Tx) error {
			for _, key := range keys {
				change.Append(domain.Entry{Fact: domain.WebhookReceived{Arrival: domain.Arrival{Keys: []string{key}}}}, nil)
				queued := change.Append(domain.Entry{Fact: domain.DeliveryQueued{Once: key}}, nil)
				change.Append(domain.Entry{Fact: domain.DeliveryAttempted{DeliveryStep: domain.DeliveryStep{Queued: queued}}}, nil)
			}
			b := change.(*tx).batch
			b.flush()
			// The connection counts on into its next transaction, unless it is told to report.
			b.do(`SELECT pg_stat_force_next_flush()`)
			return b.get(&rowsRead, `SELECT sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::int FROM pg_stat_xact_user_tables`)
		}, keys...))
		return rowsRead
	}
	deliver(0, 1)
	deliver(1, others)
	if read := deliver(1+others, 1); read > others/4 {
		f.Errorf("one delivery read %d rows", read)
	}
}
