package remote

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"notify/app/sources"
	"notify/domain"
)

const (
	// The bounds keep a clock that disagrees with the vendor's from causing a spin or an endless wait.
	shortestPause = time.Second
	LongestPause  = 24 * time.Hour
	// A 429 that names no wait mostly passes at once. After shortPauses in a row the wait doubles, up to about a minute.
	shortPauses       = 10
	maxPauseDoublings = 6
)

// Pauses backs off from an API that asks for it. It stops the tasks that are already running
// in this process, and throttles the connection so that no node starts another. Its zero value is ready.
type Pauses struct {
	mu       sync.Mutex
	bySource map[sourceKey]pause
}

type sourceKey struct{ shop, source string }

func keyOf(connection sources.Connection) sourceKey {
	return sourceKey{connection.ShopID(), connection.Source().ID}
}

type pause struct {
	since, until time.Time
	// repeats counts the pauses before it with no other answer between.
	repeats int
}

func (p pause) inForce(now time.Time) bool { return !now.Before(p.since) && now.Before(p.until) }

// RateLimited is the error of a call that has to wait for a pause to end.
func RateLimited(until time.Time) error { return Busy(until, domain.Because("remote.rate_limited")) }

// Check fails while the source is paused. Call it before each request.
func (p *Pauses) Check(connection sources.Connection, now time.Time) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if current := p.bySource[keyOf(connection)]; current.inForce(now) {
		return RateLimited(current.until)
	}
	return nil
}

// Heed pauses the source after a 429 or a Retry-After, and returns until when. Any other response gives zero.
func (p *Pauses) Heed(connection sources.Connection, response Response, now time.Time) time.Time {
	if wait, stated := retryAfter(response.Header, now); stated {
		return p.Begin(connection, now, max(wait, shortestPause))
	}
	if response.Status == http.StatusTooManyRequests {
		return p.Begin(connection, now, 0)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if key := keyOf(connection); !p.bySource[key].inForce(now) {
		delete(p.bySource, key)
	}
	return time.Time{}
}

// Begin pauses the source, and returns until when. If the vendor has named no wait, it grows while the pauses go on.
func (p *Pauses) Begin(connection sources.Connection, now time.Time, wait time.Duration) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := keyOf(connection)
	current, known := p.bySource[key]
	if !current.inForce(now) {
		next := pause{since: now}
		if known {
			next.repeats = current.repeats + 1
		}
		current = next
	}
	if wait == 0 {
		wait = shortestPause << min(max(current.repeats+1-shortPauses, 0), maxPauseDoublings)
	}
	current.until = domain.Later(current.until, now.Add(min(max(wait, shortestPause), LongestPause)))
	if p.bySource == nil {
		p.bySource = map[sourceKey]pause{}
	}
	p.bySource[key] = current
	connection.Throttle(current.until)
	return current.until
}

// retryAfter reads an HTTP date or a number of seconds.
func retryAfter(header http.Header, now time.Time) (time.Duration, bool) {
	value := header.Get("Retry-After")
	if at, err := http.ParseTime(value); err == nil {
		return at.Sub(now), true
	}
	seconds, err := strconv.ParseUint(value, 10, 32)
	return time.Duration(seconds) * time.Second, err == nil
}
