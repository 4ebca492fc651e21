package sqlstore

import (
	"context"
	"database/sql/driver"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"

	"notify/app"
	"notify/domain"
)

const (
	// maxJobs in one transaction bounds how long the first of them waits.
	maxJobs               = 256
	commitsBetweenTidying = 64
	deadlockTries         = 3
	waitingJobRoom        = 4096
	// A writer with fewer than busyJobs in one loadLook has time to read its pages again, and gives up their cache.
	loadLook = time.Second
	busyJobs = 500
)

var errClosed = storage(errors.New("the store is closed"))

// job is one caller's share of a transaction.
type job struct {
	// changes are those that it will apply. Their shops are locked, and what they expect is read, before it runs.
	changes []*app.Change
	// lock is another name to lock.
	lock string
	// lease, if set, must still be the task's.
	lease *domain.Lease
	run   func(*batch) error

	ctx  context.Context
	done chan error
}

// writer owns the one connection that writes.
type writer struct {
	store *Store
	jobs  chan *job
	// turn is held for the length of a transaction. A channel, unlike a mutex, is fair.
	turn       chan struct{}
	connection *connection
	// rows keeps its buffers from one transaction to the next.
	rows    pendingRows
	commits atomic.Int64
	sealer  chan *sealing
	// failure and tried decide how hard Ready tries.
	failure atomic.Pointer[writeFailure]
	tried   atomic.Bool

	untidy  signal
	helpers sync.WaitGroup

	closing, closed chan struct{}
}

type connection struct {
	*sqlx.Conn
	*statements
	fresh bool
}

func newWriter(store *Store) *writer {
	w := &writer{
		store: store, jobs: make(chan *job, waitingJobRoom), turn: make(chan struct{}, 1),
		closing: make(chan struct{}), closed: make(chan struct{}), untidy: newSignal(), sealer: make(chan *sealing, 1),
	}
	go w.loop()
	w.helpers.Go(w.tidy)
	w.helpers.Go(w.sealEntries)
	return w
}

// submit returns when the job is on disk or has failed. If ctx ends first, it may still be committed.
func (w *writer) submit(ctx context.Context, j *job) error {
	j.ctx, j.done = ctx, make(chan error, 1)
	select {
	case w.jobs <- j:
	case <-ctx.Done():
		return storage(ctx.Err())
	case <-w.closing:
		return errClosed
	}
	select {
	case err := <-j.done:
		return err
	case <-ctx.Done():
		return storage(ctx.Err())
	case <-w.closed:
		return errClosed
	}
}

func (w *writer) loop() {
	defer close(w.closed)
	looks, sinceLook := time.Tick(loadLook), 0
	for {
		var jobs []*job
		select {
		case first := <-w.jobs:
			jobs = append(jobs, first)
		case <-looks:
			if sinceLook < busyJobs {
				w.shed()
			}
			sinceLook = 0
			continue
		case <-w.closing:
			w.turn <- struct{}{}
			w.disconnect()
			return
		}
		w.turn <- struct{}{}
		for len(jobs) < maxJobs && len(w.jobs) > 0 {
			jobs = append(jobs, <-w.jobs)
		}
		sinceLook += len(jobs)
		w.commit(jobs, deadlockTries)
		<-w.turn
	}
}

func (w *writer) shed() {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	if w.connection != nil {
		w.store.engine.shed(w.connection)
	}
}

func (w *writer) close() {
	close(w.closing)
	<-w.closed
	close(w.sealer)
	w.helpers.Wait()
}

func (w *writer) tidy() {
	for {
		select {
		case <-w.untidy:
			w.store.engine.tidy(w.store.db)
		case <-w.closing:
			return
		}
	}
}

func (w *writer) committed() {
	if w.commits.Add(1)%commitsBetweenTidying == 0 {
		w.untidy.raise()
	}
}

// commit runs jobs in one transaction. Savepoints would slow every job for the sake of the rare one that
// fails half way, so such a transaction is rolled back and its halves are run again, until the job is alone.
func (w *writer) commit(jobs []*job, tries int) {
	answer := func(err error) {
		w.noteFailure(err)
		for _, j := range jobs {
			j.done <- err
		}
	}
	b, err := w.begin(jobs)
	if err != nil {
		answer(err)
		return
	}
	results, err := b.runAll(jobs)
	jobsFailed := err != nil
	if err == nil {
		err = b.commit()
	}
	switch {
	case err == nil:
		if len(b.appended) > 0 {
			w.failure.Store(nil)
		}
		for i, j := range jobs {
			j.done <- results[i]
		}
	case b.rollback() && tries > 1 && w.store.engine.contended(err):
		w.commit(jobs, tries-1)
	case jobsFailed && len(jobs) > 1:
		w.commit(jobs[:len(jobs)/2], tries)
		w.commit(jobs[len(jobs)/2:], tries)
	default:
		answer(err)
	}
}

// begin starts a transaction that has the jobs' locks.
func (w *writer) begin(jobs []*job) (*batch, error) {
	for tries := deadlockTries; ; tries-- {
		b := newBatch(w.store)
		if w.connection == nil {
			conn, err := w.store.db.Connx(b.ctx)
			if err != nil {
				b.cancel()
				return nil, storage(err)
			}
			w.connection = &connection{Conn: conn, statements: &statements{preparer: conn, adapt: w.store.engine.adapt}, fresh: true}
		}
		b.connection = w.connection
		err := b.check(w.store.engine.begin(b))
		if err == nil {
			err = b.prepare(jobs)
		}
		fresh := b.connection.fresh
		b.connection.fresh = false
		if err == nil {
			return b, nil
		}
		// A connection that was idle may have been closed by the server, so a new one gets a try.
		stale := !b.rollback() && !fresh && !sqliteBusy(err)
		if !stale && (tries <= 1 || !w.store.engine.contended(err)) {
			return nil, err
		}
	}
}

// disconnect discards the connection, since its settings and state suit no reader.
func (w *writer) disconnect() {
	if w.connection != nil {
		w.connection.close()
		_ = w.connection.Raw(func(any) error { return driver.ErrBadConn })
		w.connection = nil
	}
}
