package domain

import (
	"slices"
	"time"
)

// Trigger is when a rule acts, with its template and parameters filled in.
type Trigger struct {
	// Events has EveryEvent written out.
	Events []EventName
	Wait   time.Duration
	// WaitsInStatus says that the wait counts from when a parcel got its status, and not from each news of it.
	WaitsInStatus bool
	Digest        time.Duration
	// At and Days are set for a summary or a list. No days means every day.
	At      ClockTime
	Days    Weekdays
	Silence time.Duration
	Urgent  bool
}

// Hears reports whether the rule listens to event.
func (t Trigger) Hears(event EventName) bool { return slices.Contains(t.Events, event) }

// Timed reports whether the rule is a summary's or a list's.
func (t Trigger) Timed() bool { return slices.ContainsFunc(t.Events, EventName.Timed) }

// Schedule is when a timed rule acts.
func (t Trigger) Schedule() Schedule {
	return Schedule{At: t.At, Days: t.Days, Monthly: t.Hears(MonthlySummary)}
}
