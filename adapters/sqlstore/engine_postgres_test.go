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

// applyAnd goes on in the transaction of a change.
func (f *fixture) applyAnd(change *app.Change, then func(*batch)) {
	f.ok(f.writer.submit(f.Context(), &job{changes: []*app.Change{change}, run: func(b *batch) error {
		t, err := b.tx(change.ShopID)
		if err == nil {
			_, err = t.apply(change)
			then(b)
		}
		return err
	}}))
}

// PostgreSQL keeps a plan that it made while the tables were empty.
func TestADeliveryReadsNoMoreRowsAfterManyOthers(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testdb.Postgres(t))
	const others = 300
	deliver := func(from, count int) (rowsRead int) {
		change := &app.Change{ShopID: "a"}
		for i := range count {
			key := fmt.Sprint("key", from+i)
			change.Expect.RepeatKeys = append(change.Expect.RepeatKeys, key)
			change.Log(0, domain.WebhookReceived{Arrival: domain.Arrival{Keys: []string{key}}})
			queued := change.Append(domain.Entry{Fact: domain.DeliveryQueued{Once: key}}, nil)
			change.Log(0, domain.DeliveryAttempted{DeliveryStep: domain.DeliveryStep{Queued: queued}})
		}
		f.applyAnd(change, func(b *batch) { rowsRead = rowsReadBy(f, b) })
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
		change := &app.Change{ShopID: "a"}
		var msg domain.EntryID
		for range count {
			msg = change.Append(note("message"), &domain.Payload{})
		}
		change.Enqueue(domain.Task{Command: domain.SendMessage{Outbound: msg}, Queue: wide})
		f.applyAnd(change, func(b *batch) {
			claimed := make([]claimedTask, 1)
			b.flush()
			_ = b.get(&claimed[0].lease.Task, `SELECT max(id) FROM tasks`) // a failure breaks the batch
			b.askJobs([]int64{claimed[0].lease.Task}, claimed)
			rowsRead = rowsReadBy(f, b)
			f.equal("payloads that the claim brought", len(claimed[0].payloads), 1)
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

func TestCheckingAnOrdersVersionReadsNoOtherOrder(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testdb.Postgres(t))
	const others = 300
	check := func() (rowsRead int) {
		expect := app.Expected{Orders: []app.OrderVersion{{Source: "s", ID: "1"}}, EmptyLanes: []string{"1"}}
		f.applyAnd(&app.Change{ShopID: "a", Expect: expect}, func(b *batch) { rowsRead = rowsReadBy(f, b) })
		return rowsRead
	}
	check()
	f.write("a", func(c *app.Change) {
		for i := range others {
			c.Append(noting(fmt.Sprint(i), "new"), nil)
			c.Enqueue(domain.Task{Command: named("task"), Queue: wide, Lane: fmt.Sprint(i)})
		}
	})
	if read := check(); read > others/4 {
		f.Errorf("one check read %d rows", read)
	}
}
