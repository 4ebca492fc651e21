package sqlstore

import (
	"fmt"
	"testing"

	"notify/adapters/sandbox/testdb"
	"notify/app"
	"notify/domain"
)

func rowsReadBy(f *fixture, b *batch) (rows int) {
	b.flush()
	// The connection counts on into its next transaction, unless it is told to report.
	b.do(`SELECT pg_stat_force_next_flush()`)
	if err := b.get(&rows, `SELECT sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::int FROM pg_stat_xact_user_tables`); err != nil {
		f.Error(err)
	}
	return rows
}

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
			rowsRead = rowsReadBy(f, change.(*tx).batch)
			return nil
		}, keys...))
		return rowsRead
	}
	deliver(0, 1)
	deliver(1, others)
	if read := deliver(1+others, 1); read > others/4 {
		f.Errorf("one delivery read %d rows", read)
	}
}

func TestAClaimReadsNoMorePayloadsThanItsOwn(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testdb.Postgres(t))
	const others = 300
	claimLastOf := func(count int) (rowsRead int) {
		f.write("a", func(change app.Tx) {
			var msg domain.EntryID
			for range count {
				msg = change.Append(note("parcel"), &domain.Payload{})
			}
			change.Enqueue(domain.Task{Job: domain.Job{Send: &domain.SendJob{Outbound: msg}}, Queue: wide, Due: change.Now()})
			b, claimed := change.(*tx).batch, make([]claimedTask, 1)
			_ = flushed{b}.get(&claimed[0].lease.Task, `SELECT max(id) FROM tasks`) // a failure breaks the batch
			b.askPrefetched([]int64{claimed[0].lease.Task}, claimed)
			if rowsRead = rowsReadBy(f, b); claimed[0].Sealed == nil {
				f.Error("the claim brought no payload")
			}
		})
		return rowsRead
	}
	claimLastOf(1)
	_, err := f.db.ExecContext(f.Context(), `VACUUM ANALYZE`)
	f.ok(err)
	claimLastOf(1)
	claimLastOf(others)
	if read := claimLastOf(1); read > others/4 {
		f.Errorf("one claim read %d rows", read)
	}
}
