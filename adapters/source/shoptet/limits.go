package shoptet

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

const (
	dropsPerSecond = 10
	// Above throttleLevel of the bucket no new task starts. The rest is room for the calls
	// under way, whose cost is known only afterwards. Above holdLevel a running task stops too.
	throttleLevel = 0.75
	holdLevel     = 0.9
)

func (s *session) mayCall() error {
	now := s.now()
	if err := s.pauses.Check(s.connection, now); err != nil {
		return err
	}
	if now.Before(s.heldUntil) {
		return remote.Busy(s.heldUntil, domain.Because("shoptet.near_limit"))
	}
	return nil
}

// steer slows the source as the response's headers ask, and returns the end of a pause that they impose.
func (s *session) steer(r remote.Response) (retryAt time.Time) {
	now := s.now()
	used, capacity, stated := bucketFilling(r.Header)
	if stated && s.config.BucketUsed != nil {
		s.config.BucketUsed(used / capacity)
	}
	if stated && used > capacity*throttleLevel {
		s.connection.Throttle(now.Add(draining(used - capacity*throttleLevel)))
		if used > capacity*holdLevel {
			// A task that is stopped starts over, and needs the whole bucket to get further.
			s.heldUntil = now.Add(draining(used))
		}
	}
	return s.pauses.Heed(s.connection, r, now)
}

func draining(drops float64) time.Duration {
	return time.Duration(min(drops/dropsPerSecond, remote.LongestPause.Seconds()) * float64(time.Second))
}

func bucketFilling(header http.Header) (used, capacity float64, ok bool) {
	left, right, _ := strings.Cut(header.Get("X-RateLimit-Bucket-Filling"), "/")
	used, usedErr := strconv.ParseFloat(strings.TrimSpace(left), 64)
	capacity, capacityErr := strconv.ParseFloat(strings.TrimSpace(right), 64)
	return used, capacity, usedErr == nil && capacityErr == nil && capacity > 0
}
