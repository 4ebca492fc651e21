package remote_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

var start = time.Date(2026, time.October, 5, 8, 0, 0, 0, time.UTC)

// table is a list with numbered pages, sorted by the time of change.
type table struct {
	changed []time.Time
	// seen has the latest time of change under which each row was read.
	seen   map[int]time.Time
	reads  int
	scans  remote.Scans
	writes int
	source domain.Source
	clock  time.Time
}

const pageSize = 5

func newTable() *table {
	since := domain.Watermarks{domain.OrderCreated: start}
	return &table{seen: map[int]time.Time{}, source: domain.Source{State: domain.SourceState{Since: since}}}
}

func (tb *table) read(_ context.Context, from, to time.Time, page string) (found remote.Page, _ error) {
	tb.reads++
	found.Clock = tb.clock
	var rows []int
	for row, at := range tb.changed {
		if !at.Before(from) && !at.After(to) {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return tb.changed[a].Compare(tb.changed[b]) })
	number, _ := strconv.Atoi(cmp.Or(page, "0"))
	first := min(number*pageSize, len(rows))
	for _, row := range rows[first:min(first+pageSize, len(rows))] {
		tb.seen[row], found.Newest = tb.changed[row], tb.changed[row]
	}
	found.Total = len(rows)
	if first+pageSize < len(rows) {
		found.Next = strconv.Itoa(number + 1)
	}
	return found, nil
}

func (tb *table) list() remote.List {
	return remote.List{
		Name: "orders", Events: []domain.EventName{domain.OrderCreated, domain.OrderPaid}, Compared: []domain.EventName{domain.OrderPaid},
		OldestFirst: true, Read: tb.read,
	}
}

func (tb *table) step(t *testing.T, now time.Time, lists ...remote.List) (bool, error) {
	return tb.scans.Step(t.Context(), tb.source, now, append(lists, tb.list()), func(next remote.Scans) error {
		tb.scans, tb.writes = next, tb.writes+1
		return nil
	})
}

func (tb *table) catchUp(t *testing.T, now time.Time, between func()) {
	t.Helper()
	for steps, more := 0, true; more; steps++ {
		var err error
		if more, err = tb.step(t, now); err != nil || steps > 1000 {
			t.Fatalf("after %d steps: %v", steps, err)
		}
		between()
	}
}

func TestNoRowIsSkippedHoweverTheRowsMove(t *testing.T) {
	for seed := range uint64(300) {
		random, tb, now := rand.New(rand.NewPCG(seed, 0)), newTable(), start.Add(time.Hour)
		// Few distinct seconds make pages whose rows all share one.
		for range random.IntN(60) {
			tb.changed = append(tb.changed, start.Add(time.Duration(random.IntN(1+int(seed%12)))*time.Second))
		}
		edits := 10
		tb.catchUp(t, now, func() {
			if edits > 0 && len(tb.changed) > 0 && random.IntN(2) == 0 {
				tb.changed[random.IntN(len(tb.changed))], edits = now, edits-1
			}
		})
		tb.catchUp(t, now.Add(time.Minute), func() {})
		for row, at := range tb.changed {
			if !tb.seen[row].Equal(at) {
				t.Fatalf("seed %d: row %d changed at %v, and was last read as of %v", seed, row, at, tb.seen[row])
			}
		}
	}
}

func TestAnIdleListCostsOneCallAndNoWrite(t *testing.T) {
	tb := newTable()
	tb.changed = []time.Time{start.Add(time.Minute)}
	tb.catchUp(t, start.Add(time.Hour), func() {})
	tb.reads, tb.writes, tb.seen = 0, 0, map[int]time.Time{}
	tb.catchUp(t, start.Add(2*time.Hour), func() {})
	if tb.reads != 1 || tb.writes != 0 || len(tb.seen) != 0 {
		t.Errorf("%d reads, %d writes and %d rows", tb.reads, tb.writes, len(tb.seen))
	}
}

func TestSweepsOverlapThoughTheVendorsClockIsBehind(t *testing.T) {
	const behind = 20 * time.Minute
	tb, now := newTable(), start.Add(time.Hour)
	tb.clock = now.Add(-behind)
	tb.changed = []time.Time{tb.clock}
	tb.catchUp(t, now, func() {})
	// One is of the same second, and one was saved after the time that it shows.
	tb.changed = append(tb.changed, tb.clock, tb.clock.Add(-10*time.Second))
	tb.clock = tb.clock.Add(5 * time.Minute)
	tb.catchUp(t, now.Add(5*time.Minute), func() {})
	if len(tb.seen) != 3 {
		t.Errorf("%d of 3 rows were read", len(tb.seen))
	}
}

func TestHowFarBackAListIsRead(t *testing.T) {
	now := start.Add(10 * domain.Day)
	for name, test := range map[string]struct {
		prepare func(*table)
		rows    int
	}{
		"to the watermark":                  {func(*table) {}, 2},
		"a month, for changes that are new": {func(tb *table) { tb.source.State.Since[domain.OrderPaid] = now }, 3},
		"no further than an upgrade allows": {func(tb *table) { tb.source.State.ListsFrom = now.Add(-domain.Day) }, 1},
		"a day, after a clock that was ahead": {func(tb *table) {
			tb.scans = remote.Scans{"orders": {Progress: remote.Progress{Through: now.Add(time.Hour)}}}
		}, 1},
		"not at all, if no rule needs it": {func(tb *table) { tb.source.State.Since = nil }, 0},
	} {
		tb := newTable()
		tb.changed = []time.Time{start.Add(-40 * domain.Day), start.Add(-domain.Day), start.Add(time.Hour), now.Add(-time.Hour)}
		test.prepare(tb)
		tb.catchUp(t, now, func() {})
		if len(tb.seen) != test.rows {
			t.Errorf("%s: %d rows were read, not %d", name, len(tb.seen), test.rows)
		}
	}
}

func TestAListThatIsRefusedHoldsUpNoOther(t *testing.T) {
	tb := newTable()
	tb.changed = []time.Time{start.Add(time.Minute)}
	refused := tb.list()
	refused.Name, refused.Read = "customers", func(context.Context, time.Time, time.Time, string) (remote.Page, error) {
		return remote.Page{}, &domain.SourceError{Fault: domain.FaultMissingRight}
	}
	if _, err := tb.step(t, start.Add(time.Hour), refused); remote.FaultOf(err) != domain.FaultMissingRight || len(tb.seen) != 1 {
		t.Errorf("%v, and %d rows were read", err, len(tb.seen))
	}
}
