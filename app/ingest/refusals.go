package ingest

import (
	"context"
	"errors"
	"sync"
	"time"

	"notify/app"
	"notify/domain"
)

// A source's refusals are logged soon, then ever more rarely, so that a flood adds about one entry an hour.
const (
	shortestRefusalGap = time.Minute
	longestRefusalGap  = time.Hour
)

type refusalKey struct {
	shop, source string
	fault        domain.Fault
	// version makes the first refusal under new settings as prompt as the very first.
	version int
}

type refusalTally struct {
	count        int
	since, until time.Time
	origin       string
	// due is when the count may next be logged, and gap the wait after that.
	due time.Time
	gap time.Duration
}

// Refusals counts refused requests in memory. Only sources that exist get here, which bounds it.
type Refusals struct {
	Store app.Store

	mutex   sync.Mutex
	tallies map[refusalKey]*refusalTally
}

func (r *Refusals) count(key refusalKey, origin string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.tallies == nil {
		r.tallies = map[refusalKey]*refusalTally{}
	}
	if r.tallies[key] == nil {
		r.tallies[key] = &refusalTally{gap: shortestRefusalGap}
	}
	tally := r.tallies[key]
	tally.until, tally.origin = r.Store.Now(), origin
	if tally.count == 0 {
		tally.since = tally.until
	}
	tally.count++
}

func (r *Refusals) take(now time.Time, all bool) map[refusalKey]refusalTally {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	due := map[refusalKey]refusalTally{}
	for key, tally := range r.tallies {
		switch {
		case now.Before(tally.due) && !all:
		case tally.count == 0:
			delete(r.tallies, key)
		default:
			due[key] = *tally
			*tally = refusalTally{due: now.Add(tally.gap), gap: min(2*tally.gap, longestRefusalGap)}
		}
	}
	return due
}

// Log appends the counts that are due, or all of them before a stop.
func (r *Refusals) Log(ctx context.Context, all bool) error {
	var failures error
	for key, tally := range r.take(r.Store.Now(), all) {
		change := &app.Change{ShopID: key.shop}
		change.Log(0, domain.WebhooksRefused{
			Source: key.source, Fault: key.fault, Count: tally.count, Since: tally.since, Until: tally.until, Version: key.version, Origin: tally.origin,
		})
		_, err := r.Store.Commit(ctx, change)
		failures = errors.Join(failures, err)
	}
	return failures
}
