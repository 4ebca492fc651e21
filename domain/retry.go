package domain

import (
	"hash/crc32"
	"time"
)

const (
	// LongestRest is the longest that a destination can ask to be left alone.
	LongestRest = Day
	// LongestWait is how long a message waits for a destination that takes nothing.
	LongestWait = 7 * Day
	// LongestProbeDelay bounds how late the end of an outage is noticed.
	LongestProbeDelay = 15 * time.Minute
)

// RetryDelays are the waits between attempts, so there is one more attempt than delays.
type RetryDelays []time.Duration

// Tries is what a delivery has been through since it was queued or replayed.
type Tries struct {
	// Attempts counts the failures that were the message's own, and Doubts those that may have been an outage.
	Attempts int `json:"attempts,omitempty"`
	Doubts   int `json:"doubts,omitempty"`
	// WaitingSince is set once it has waited for its destination.
	WaitingSince time.Time `json:"waiting_since,omitzero"`
	// Failure is the latest, and Recoveries the destination's count at that time.
	Failure    Failure `json:"failure,omitzero"`
	Recoveries int     `json:"recoveries,omitempty"`
	// Relapses counts how often it failed again after another message had got through.
	Relapses int `json:"relapses,omitempty"`
	// Alone says that it fails while others arrive.
	Alone bool `json:"alone,omitempty"`
}

// Failure is the way in which an attempt failed.
type Failure struct {
	Fault  Fault `json:"fault"`
	Status int   `json:"status,omitempty"`
}

// After says what follows an outcome that is the message's own.
func (d RetryDelays) After(outcome Outcome, tries Tries, now time.Time) (Progress, Tries) {
	switch {
	case outcome.Disposition == Accepted:
		return Progress{Status: Delivered}, tries
	case outcome.Disposition == Gone:
		return Progress{Status: Held, Hold: HoldPaused, Fault: outcome.Fault}, Tries{}
	case outcome.Disposition == Rejected, tries.Attempts >= len(d):
		return Progress{Status: DeadLetter, Fault: outcome.Fault}, tries
	}
	wait := max(d[tries.Attempts], min(outcome.Wait, LongestRest))
	tries.Attempts++
	return Progress{Status: Retrying, Fault: outcome.Fault, NextAt: now.Add(wait)}, tries
}

// nextProbe is when to try a destination that has failed so many probes, and has asked for a wait or not.
// The last delay repeats. Up to a fifth is taken off, so that what failed together does not return together.
func (d RetryDelays) nextProbe(failed int, asked time.Duration, now time.Time) time.Time {
	wait := LongestProbeDelay
	if len(d) > 0 {
		wait = min(wait, d[min(failed, len(d)-1)])
	}
	// The jitter is derived from the time, so that a run on a test clock can be repeated.
	const steps = 1000
	drawn := crc32.ChecksumIEEE([]byte(now.UTC().Format(time.RFC3339Nano))) % steps
	wait -= wait / 5 / steps * time.Duration(drawn)
	return now.Add(max(wait, min(asked, LongestProbeDelay))).Truncate(time.Microsecond)
}
