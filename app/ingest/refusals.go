package ingest

import (
	"context"
	"errors"
	"slices"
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

// maxRefusedKeys bounds the memory and the entry of one source while nothing can be stored.
const maxRefusedKeys = 500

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
	keys         []string
	unlisted     int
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

// count notes one request. repeatKey is that of a genuine one, which its source may send again.
func (r *Refusals) count(shop *domain.Shop, sourceID string, fault domain.Fault, origin, repeatKey string) {
	now := r.Store.Now()
	one := refusalTally{count: 1, since: now, until: now, origin: origin}
	if repeatKey != "" {
		one.keys = []string{repeatKey}
	}
	r.add(refusalKey{shop.ID, sourceID, fault, shop.Source(sourceID).State.Version}, one)
}

func (r *Refusals) add(key refusalKey, more refusalTally) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.tallies == nil {
		r.tallies = map[refusalKey]*refusalTally{}
	}
	if r.tallies[key] == nil {
		r.tallies[key] = &refusalTally{gap: shortestRefusalGap}
	}
	tally := r.tallies[key]
	if tally.count == 0 || more.since.Before(tally.since) {
		tally.since = more.since
	}
	if tally.count == 0 || !more.until.Before(tally.until) {
		tally.until, tally.origin = more.until, more.origin
	}
	tally.count, tally.unlisted = tally.count+more.count, tally.unlisted+more.unlisted
	for _, repeatKey := range more.keys {
		switch {
		case slices.Contains(tally.keys, repeatKey):
		case len(tally.keys) < maxRefusedKeys:
			tally.keys = append(tally.keys, repeatKey)
		default:
			tally.unlisted++
		}
	}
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
			Keys: tally.keys, Unlisted: tally.unlisted,
		})
		if _, err := r.Store.Commit(ctx, change); err != nil {
			failures = errors.Join(failures, err)
			r.putBack(key, tally)
		}
	}
	return failures
}

// putBack keeps a count that could not be logged, and has it tried again soon.
func (r *Refusals) putBack(key refusalKey, tally refusalTally) {
	r.add(key, tally)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tallies[key].due, r.tallies[key].gap = tally.due, tally.gap
}
