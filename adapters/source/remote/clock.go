package remote

import "time"

// ClockSkew is by how much the clocks of two nodes may differ.
const ClockSkew = time.Minute

// InFuture reports whether a stored time was taken from a clock that was ahead.
func InFuture(at, now time.Time) bool { return at.After(now.Add(ClockSkew)) }

// Recent reports whether at is less than span ago. A time in the future is not.
func Recent(at, now time.Time, span time.Duration) bool {
	return !InFuture(at, now) && now.Before(at.Add(span))
}
