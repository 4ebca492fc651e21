package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"notify/adapters/keys"
	"notify/adapters/sandbox/testdb"
	"notify/app"
	"notify/domain"
)

// fixture is a database with the shops "a" and "b", on a clock that the test moves.
type fixture struct {
	*testing.T
	*Store
	config Config
	clock  atomic.Int64
}

func eachEngine(t *testing.T, test func(f *fixture)) {
	t.Parallel()
	testdb.EachEngine(t, func(t *testing.T, postgresURL string) { test(newFixture(t, postgresURL)) })
}

func newFixture(t *testing.T, postgresURL string) *fixture {
	f := &fixture{T: t}
	f.clock.Store(time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC).UnixMicro())
	f.config = Config{
		SQLitePath: filepath.Join(t.TempDir(), "notify.db"), PostgresURL: domain.Secret(postgresURL),
		MasterKey: keys.New(), Migrate: true, Clock: f.now, Log: slog.New(slog.DiscardHandler),
	}
	f.Store = f.openAgain()
	for _, id := range []string{"a", "b"} {
		f.write(id, func(c *app.Change) { c.Shop, c.SaveShop = &domain.Shop{ID: id}, true })
	}
	return f
}

// openAgain stands for another process.
func (f *fixture) openAgain() *Store {
	store, err := Open(f.Context(), f.config)
	f.ok(err)
	f.Cleanup(func() { f.ok(store.Close()) })
	return store
}

func (f *fixture) now() time.Time           { return fromMicros(f.clock.Load()) }
func (f *fixture) advance(by time.Duration) { f.clock.Add(by.Microseconds()) }

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) equal(what string, got, want any) {
	f.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		f.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// write commits a change that expects nothing, unless fill says so.
func (f *fixture) write(shop string, fill func(*app.Change)) app.Committed {
	f.Helper()
	committed, err := f.try(shop, fill)
	f.ok(err)
	return committed
}

func (f *fixture) try(shop string, fill func(*app.Change)) (app.Committed, error) {
	change := &app.Change{ShopID: shop, Now: f.now()}
	fill(change)
	return f.Commit(f.Context(), change)
}

func note(subject string) domain.Entry {
	return domain.Entry{Subject: subject, Fact: domain.WebhookIgnored{Source: "s"}}
}

func (f *fixture) subjects(shop string, filter app.EntryFilter) []string {
	f.Helper()
	entries, err := f.View(f.Context(), shop).Entries(filter)
	f.ok(err)
	subjects := make([]string, len(entries))
	for i, entry := range entries {
		subjects[i] = entry.Subject
	}
	return subjects
}

// together submits changes while the writer is held back, so that they wait for the same transaction.
func (f *fixture) together(changes ...func(*tx) error) []error {
	f.writer.turn <- struct{}{}
	jobs := make([]*job, len(changes))
	for i, change := range changes {
		jobs[i] = new(shopJob("a", change))
		jobs[i].ctx, jobs[i].done = f.Context(), make(chan error, 1)
		f.writer.jobs <- jobs[i]
	}
	<-f.writer.turn
	results := make([]error, len(jobs))
	for i, j := range jobs {
		results[i] = <-j.done
	}
	return results
}

// inOneCommit has the writes share a transaction, in this order.
func (f *fixture) inOneCommit(writes ...func() error) {
	// The writer takes the first job before it waits for its turn, so that one is a spare.
	f.writer.turn <- struct{}{}
	f.writer.jobs <- &job{run: func(*batch) error { return nil }, ctx: f.Context(), done: make(chan error, 1)}
	results := make(chan error, len(writes))
	for i := 0; ; i++ {
		for len(f.writer.jobs) != i {
			runtime.Gosched()
		}
		if i == len(writes) {
			break
		}
		go func() { results <- writes[i]() }()
	}
	<-f.writer.turn
	for range writes {
		f.ok(<-results)
	}
}

func appending(subject string, result error) func(*tx) error {
	return func(t *tx) error {
		t.append(note(subject), nil)
		return result
	}
}

func TestWritesThatWaitTogetherShareOneCommit(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		before := f.writer.commits.Load()
		f.ok(errors.Join(f.together(appending("1", nil), appending("2", nil), appending("3", nil))...))
		f.equal("commits", f.writer.commits.Load()-before, int64(1))
		f.equal("entries", f.subjects("a", app.EntryFilter{}), []string{"1", "2", "3"})
	})
}

func TestAWriteThatFailsHalfWayTakesNoOtherWithIt(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		refusal := errors.New("refused")
		badRow := func(t *tx) error {
			t.append(note("comes with a row that the database refuses"), nil)
			t.batch.insert(payloadsTable, int64(-1), nil)
			return nil
		}
		results := f.together(
			appending("1", nil), appending("undone", refusal), appending("2", nil), badRow,
			func(t *tx) error {
				t.append(note("panics"), nil)
				panic("a bug")
			},
			appending("3", nil),
		)
		var failed []int
		for i, err := range results {
			if err != nil {
				failed = append(failed, i)
			}
		}
		f.equal("the writes that failed", failed, []int{1, 3, 4})
		f.equal("the refusal", errors.Is(results[1], refusal), true)
		f.equal("entries", f.subjects("a", app.EntryFilter{}), []string{"1", "2", "3"})
	})
}

func TestTwoProcessesChangeAShopOneAfterTheOther(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		const each = 20
		var writers sync.WaitGroup
		for _, store := range []*Store{f.Store, f.openAgain()} {
			writers.Go(func() {
				for range each {
					err := app.Update(f.Context(), store, "a", domain.Actor{}, func(_ app.View, c *app.Change) error {
						c.EditShop().State.Version++
						return nil
					})
					if err != nil {
						f.Error(err)
					}
				}
			})
		}
		writers.Wait()
		shop, err := f.View(f.Context(), "a").Shop()
		f.ok(err)
		f.equal("increments", shop.State.Version, 2*each)
	})
}

func TestAWriteWhoseCallerHasGivenUpIsNotStarted(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		ctx, cancel := context.WithCancel(f.Context())
		cancel()
		if _, err := f.Commit(ctx, &app.Change{ShopID: "a", Entries: []app.NewEntry{{Entry: note("late")}}}); !errors.Is(err, context.Canceled) {
			f.Errorf("got %v", err)
		}
		f.write("a", func(c *app.Change) { c.Append(note("next"), nil) })
		f.equal("entries", f.subjects("a", app.EntryFilter{}), []string{"next"})
	})
}

func TestAViewSeesOnlyItsShop(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		id := f.write("a", func(c *app.Change) {
			c.Append(note("ours"), &domain.Payload{Line: &domain.DigestLine{Title: "private"}})
		}).Entries[0]
		f.equal("the other's entries", f.subjects("b", app.EntryFilter{}), []string{})
		f.equal("nobody's entries", f.subjects("", app.EntryFilter{}), []string{})
		_, err := f.View(f.Context(), "b").Payload(id)
		f.equal("the other's payload", domain.CodeOf(err), domain.NotFound)
	})
}

func TestAnyTextCanBeStoredAndFoundAgain(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		long := fmt.Sprintf("%09000d", 0)
		texts := []string{"a\x00b", "ab", "\xff\xfe", long + "1", long + "2", `'); DROP TABLE shops; -- ? $1`}
		for _, text := range texts {
			f.write("a", func(c *app.Change) {
				c.Append(domain.Entry{Subject: text, Fact: domain.EventRaised{Once: text}}, nil)
				c.Enqueue(domain.Task{Command: named("task"), Queue: domain.Queue{Name: "g"}, Lane: text, Due: c.Now})
			})
		}
		for _, text := range texts {
			first, err := f.View(f.Context(), "a").FirstEntry(text)
			f.ok(err)
			entries, err := f.View(f.Context(), "a").Entries(app.EntryFilter{Subject: text})
			f.ok(err)
			if len(entries) != 1 || entries[0].ID != first {
				f.Errorf("%.20q: announced in %d, found in %v", text, first, entries)
			}
		}
	})
}

func TestEntriesCanBeSelectedByTime(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		start := f.now()
		for hour := range 6 {
			for _, shop := range []string{"a", "b"} {
				f.write(shop, func(c *app.Change) { c.Append(note(fmt.Sprint(hour)), nil) })
			}
			f.advance(time.Hour)
		}
		between := func(from, to time.Duration, newest bool) []string {
			return f.subjects("a", app.EntryFilter{Page: app.Page{Since: start.Add(from), Until: start.Add(to), Newest: newest}})
		}
		f.equal("on the hour", between(2*time.Hour, 4*time.Hour, false), []string{"2", "3"})
		f.equal("newest first", between(time.Minute, 100*time.Hour, true), []string{"5", "4", "3", "2", "1"})
		f.equal("before all", between(-time.Hour, 0, false), []string{})
		f.equal("after all", between(6*time.Hour, 7*time.Hour, false), []string{})
	})
}
