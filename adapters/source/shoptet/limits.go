package shoptet

import (
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"notify/domain"
)

const (
	dropsPerSecond = 10
	// Above throttleLevel of the bucket no new task starts. The rest is room for the calls
	// under way, whose cost is known only afterwards. Above holdLevel a running task stops too.
	throttleLevel = 0.75
	holdLevel     = 0.9

	// The bounds keep a clock that disagrees with Shoptet's from causing a spin or an endless wait.
	shortestPause = time.Second
	longestPause  = 24 * time.Hour
	// A 429 that names no wait mostly passes at once. After shortPauses in a row the wait doubles, up to about a minute.
	shortPauses       = 10
	maxPauseDoublings = 6
)

type sourceKey struct{ shop, source string }

// pauses stop the tasks that are already running in this process; Throttle only keeps new ones from starting.
type pauses struct {
	mu       sync.Mutex
	bySource map[sourceKey]pause
}

type pause struct {
	since, until time.Time
	// repeats counts the pauses before it with no other answer between.
	repeats int
}

func (p pause) inForce(now time.Time) bool { return !now.Before(p.since) && now.Before(p.until) }

// extend returns when to ask again. If Shoptet has not said, the wait grows while the pauses go on.
func (p *pauses) extend(key sourceKey, now time.Time, wait time.Duration, stated bool) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	current, known := p.bySource[key]
	if !current.inForce(now) {
		next := pause{since: now}
		if known {
			next.repeats = current.repeats + 1
		}
		current = next
	}
	if !stated {
		wait = shortestPause << min(max(current.repeats+1-shortPauses, 0), maxPauseDoublings)
	}
	current.until = domain.Later(current.until, now.Add(min(max(wait, shortestPause), longestPause)))
	p.bySource[key] = current
	return current.until
}

func (p *pauses) forget(key sourceKey, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.bySource[key].inForce(now) {
		delete(p.bySource, key)
	}
}

func (p *pauses) inForce(key sourceKey, now time.Time) (until time.Time, paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.bySource[key].until, p.bySource[key].inForce(now)
}

func (s *session) key() sourceKey { return sourceKey{s.connection.ShopID(), s.connection.Source().ID} }

func (s *session) mayCall() error {
	now := s.now()
	if until, paused := s.pauses.inForce(s.key(), now); paused {
		return busy(until, domain.Because("shoptet.rate_limited"))
	}
	if now.Before(s.heldUntil) {
		return busy(s.heldUntil, domain.Because("shoptet.near_limit"))
	}
	return nil
}

// steer slows the source as the response's headers ask, and returns the end of a pause that they impose.
func (s *session) steer(r response) (retryAt time.Time) {
	now := s.now()
	var resume time.Time
	used, capacity, stated := bucketFilling(r.header)
	if stated && s.config.BucketUsed != nil {
		s.config.BucketUsed(used / capacity)
	}
	if stated && used > capacity*throttleLevel {
		resume = now.Add(draining(used - capacity*throttleLevel))
		if used > capacity*holdLevel {
			// A task that is stopped starts over, and needs the whole bucket to get further.
			s.heldUntil = now.Add(draining(used))
		}
	}
	if wait, asked := retryAfter(r.header, now); asked || r.status == http.StatusTooManyRequests {
		retryAt = s.pauses.extend(s.key(), now, wait, asked)
	} else {
		s.pauses.forget(s.key(), now)
	}
	resume = domain.Later(resume, retryAt)
	if !resume.IsZero() {
		s.connection.Throttle(resume)
	}
	return retryAt
}

func draining(drops float64) time.Duration {
	return time.Duration(min(drops/dropsPerSecond, longestPause.Seconds()) * float64(time.Second))
}

func bucketFilling(header http.Header) (used, capacity float64, ok bool) {
	left, right, _ := strings.Cut(header.Get("X-RateLimit-Bucket-Filling"), "/")
	used, usedErr := strconv.ParseFloat(strings.TrimSpace(left), 64)
	capacity, capacityErr := strconv.ParseFloat(strings.TrimSpace(right), 64)
	return used, capacity, usedErr == nil && capacityErr == nil && capacity > 0
}

// retryAfter reads Shoptet's HTTP date, or the seconds that a server in front of it may send.
func retryAfter(header http.Header, now time.Time) (time.Duration, bool) {
	value := header.Get("Retry-After")
	if value == "" {
		return 0, false
	}
	if at, err := http.ParseTime(value); err == nil {
		return at.Sub(now), true
	}
	seconds, err := strconv.ParseUint(value, 10, 32)
	return time.Duration(seconds) * time.Second, err == nil
}
