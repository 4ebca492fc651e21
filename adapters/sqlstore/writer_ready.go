package sqlstore

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"time"

	"notify/domain"
)

const (
	// trialBytes is more than a webhook's commit writes, with all its indexes.
	trialBytes = 256 << 10
	// tightDisk is so little room that a small write proves nothing.
	tightDisk = 16 * trialBytes
	// fullFor is how long a full disk is believed in spite of a trial that passes.
	fullFor = 5 * time.Second
)

// writeFailure is the latest failure of the database to commit. It stands until an entry or a large trial is committed.
type writeFailure struct {
	err error
	at  time.Time
}

func (w *writer) noteFailure(err error) {
	if engine := w.store.engine; isStorage(err) && !engine.refusedData(err) && !engine.contended(err) {
		w.failure.Store(&writeFailure{err: err, at: w.store.Now()})
	}
}

// Refusing reports whether this process has failed to commit, and has not shown since that it can store a webhook.
func (s *Store) Refusing() bool { return s.writer.failure.Load() != nil }

// Ready fails unless a webhook could be stored now. As a rule it commits a small change. A full disk may have room for
// that, so the first trial, and any after a failure or on a tight disk, takes as much room as a webhook and gives it back.
func (s *Store) Ready(ctx context.Context) error {
	const put = `INSERT INTO installation (name, state) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET state = excluded.state`
	failure, disk := s.writer.failure.Load(), s.Disk()
	large := failure != nil || !s.writer.tried.Swap(true) || disk.Size > 0 && disk.Free < tightDisk
	err := s.writer.submit(ctx, &job{lock: "/trial", run: func(b *batch) error {
		if large {
			filler := make([]byte, trialBytes/4*3)
			rand.Read(filler) // so that the database cannot compress it
			b.do(put, "filler", base64.StdEncoding.EncodeToString(filler))
			b.do(`DELETE FROM installation WHERE name = 'filler'`)
		}
		// SQLite writes nothing for a row that stays the same.
		_, err := b.exec(put, "trial", rand.Text())
		return err
	}})
	if err == nil && large {
		s.engine.tidy(s.db) // or each trial would leave the WAL longer, and trials would use up a tight disk
	}
	if err != nil || failure == nil {
		return err
	}
	if s.engine.tableFull(failure.err) && s.Now().Sub(failure.at).Abs() < fullFor {
		return failure.err
	}
	s.writer.failure.CompareAndSwap(failure, nil)
	return nil
}

// Disk measures the room for the store.
func (s *Store) Disk() domain.Disk { return s.engine.disk() }
