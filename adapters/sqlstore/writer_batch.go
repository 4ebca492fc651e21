package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"notify/app"
	"notify/domain"
)

// batch is one open transaction. It gathers rows and writes them many at a time.
type batch struct {
	store      *Store
	connection *connection
	ctx        context.Context
	cancel     context.CancelFunc
	now        time.Time

	// broken is the first failure after which the transaction cannot be committed.
	broken error
	// changes counts writes, to tell a job that failed cleanly from one that failed half way.
	changes int

	shops map[string]*lockedShop
	// leases has the token that each of the jobs' tasks is leased under now.
	leases   map[int64]int64
	versions versions
	// drawn has the ids that are ready for entries.
	drawn     drawn
	lastDrawn int64
	appended  []domain.Entry
	unsealed  []unsealed
	sealing   *sealing

	rows        *pendingRows
	unsent      []statement
	projections projections
	tasks       taskChanges
}

func newBatch(store *Store) *batch {
	b := &batch{store: store, shops: map[string]*lockedShop{}, rows: &store.writer.rows}
	b.rows.drop()
	b.ctx, b.cancel = store.engine.writeContext()
	return b
}

// check records a failure of the database.
func (b *batch) check(err error) error {
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		err = storage(err)
		b.fail(err)
	}
	return err
}

func (b *batch) fail(err error) {
	if b.broken == nil {
		b.broken = err
	}
}

// exec, get and selectAll do not see gathered rows; flush first where those matter.
func (b *batch) exec(query string, args ...any) (int64, error) {
	b.changes++
	if b.send(); b.broken != nil {
		return 0, b.broken
	}
	result, err := b.connection.exec(b.ctx, query, args...)
	if err != nil {
		return 0, b.check(err)
	}
	affected, err := result.RowsAffected()
	return affected, b.check(err)
}

// do is exec for a statement whose failure need only fail the transaction. It waits to be
// sent together with others, which on PostgreSQL saves a round trip for each.
func (b *batch) do(query string, args ...any) {
	b.changes++
	b.unsent = append(b.unsent, statement{query: query, args: args})
}

// ask is do for a query. Its rows are given to each during the next send.
func (b *batch) ask(each func(row) error, query string, args ...any) {
	b.unsent = append(b.unsent, statement{query: query, args: args, each: each})
}

func (b *batch) send() {
	if len(b.unsent) > 0 && b.broken == nil {
		_ = b.check(b.store.engine.send(b, b.unsent))
	}
	b.unsent = nil
}

func (b *batch) get(dest any, query string, args ...any) error {
	if b.send(); b.broken != nil {
		return b.broken
	}
	return b.check(b.connection.get(b.ctx, dest, query, args...))
}

func (b *batch) selectAll(dest any, query string, args ...any) error {
	if b.send(); b.broken != nil {
		return b.broken
	}
	return b.check(b.connection.selectAll(b.ctx, dest, query, args...))
}

func (b *batch) flush() {
	b.stage()
	b.writeEntries()
	b.send()
}

// stage turns what was gathered into statements, which wait to be sent. The entries follow with writeEntries.
func (b *batch) stage() {
	// This is no change of the running job's: each was counted when it was gathered.
	defer func(changes int) { b.changes = changes }(b.changes)
	b.startSealing()
	b.projections.gather(b)
	b.rows.write(b)
	b.projections.update(b)
	b.tasks.write(b)
}

// runAll runs the jobs and writes all that they gathered. A job's refusal is its result; any other failure is returned.
func (b *batch) runAll(jobs []*job) ([]error, error) {
	results := make([]error, len(jobs))
	for i, j := range jobs {
		before := b.changes
		switch {
		case j.ctx.Err() != nil:
			results[i] = storage(j.ctx.Err())
		case j.lease != nil && b.leases[j.lease.Task] != j.lease.Token:
			results[i] = domain.ErrLeaseLost
		default:
			results[i] = unpanicked(func() error { return j.run(b) })
		}
		if results[i] != nil && b.changes != before {
			b.fail(results[i])
		}
		if b.broken != nil {
			return results, b.broken
		}
	}
	return results, b.finish()
}

// prepare takes the jobs' locks and reads, in one exchange, what each would otherwise read alone.
func (b *batch) prepare(jobs []*job) error {
	var changes []*app.Change
	var shops, locks []string
	var tasks []int64
	entries := 0
	for _, j := range jobs {
		changes = append(changes, j.changes...)
		if j.lock != "" {
			locks = append(locks, j.lock)
		}
		if j.lease != nil {
			tasks = append(tasks, j.lease.Task)
		}
	}
	for _, change := range changes {
		shops, entries = append(shops, storable(change.ShopID)), entries+len(change.Entries)
	}
	slices.Sort(shops)
	shops = slices.Compact(shops)
	engine := b.store.engine
	engine.lock(b, shops)
	engine.lock(b, locks)
	if entries > 0 {
		engine.draw(b, entries)
	}
	b.askLeases(tasks)
	b.askVersions(changes)
	if err := b.readShops(shops); err != nil {
		return err
	}
	b.appended, b.unsealed = make([]domain.Entry, 0, entries), make([]unsealed, 0, entries)
	// Read under the locks, so that a shop's entries are in order of time too.
	b.now = b.store.Now()
	b.store.noteTime(micros(b.now))
	return nil
}

// finish writes what the jobs have gathered, and lets a claim ride along.
func (b *batch) finish() error {
	if len(b.tasks.queues) > 0 || b.tasks.claimWanted {
		b.stage()
		b.updateQueues()
	} else {
		b.flush()
	}
	return b.broken
}

// commit takes along what the claim has left to write. If it fails, it may still have taken effect.
func (b *batch) commit() error {
	b.do(`COMMIT`)
	if b.send(); b.broken != nil {
		return b.broken
	}
	b.cancel()
	s := b.store
	for id, shop := range b.shops {
		if shop.row != nil && shop.unreadable == nil && s.cached(id) != shop.row {
			s.shops.Store(id, shop.row)
		}
	}
	if slices.ContainsFunc(b.appended, isRouted) {
		s.routing.grew.raise()
	}
	if s.config.Committed != nil && len(b.appended) > 0 {
		s.config.Committed(b.appended)
	}
	b.tasks.committed()
	s.writer.committed()
	return nil
}

// rollback reports whether the connection survived.
func (b *batch) rollback() bool {
	defer b.cancel()
	if _, err := b.connection.exec(b.ctx, `ROLLBACK`); err != nil || b.store.engine.readOnly(b.broken) {
		b.store.writer.disconnect()
		return false
	}
	return true
}

// json encodes a value for a column; a failure breaks the batch.
func (b *batch) json(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		b.fail(err)
	}
	return string(data)
}
