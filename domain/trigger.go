package domain

import (
	"slices"
	"time"
)

// Trigger is when a rule acts, with its template and parameters filled in.
type Trigger struct {
	// Events has EveryEvent written out.
	Events  []EventName
	Wait    time.Duration
	Digest  time.Duration
	At      ClockTime
	Silence time.Duration
	Urgent  bool
}

// Hears reports whether the rule listens to event.
func (t Trigger) Hears(event EventName) bool { return slices.Contains(t.Events, event) }
