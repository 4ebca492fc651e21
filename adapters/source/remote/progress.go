package remote

import (
	"time"

	"notify/domain"
)

const (
	// BaselineSpan is how far back the state of orders is noted when a rule first follows their changes.
	BaselineSpan = 30 * domain.Day
	// RereadSpan is how far back a list is read when its cursor was set by a clock that was ahead.
	RereadSpan = domain.Day
	// SweepContinuity is how long a sweep counts as one run of steps. One that began earlier was held
	// up or is very long, so what happened since is not left for the next round.
	SweepContinuity = time.Minute
	// listLag is the latest stretch that lists are not read for. Webhooks cover it, and are quicker and say more.
	listLag = 5 * time.Second
	// overlap covers a clock that differs from the vendor's, and rows saved after the time they show.
	overlap = 2 * time.Minute
)

// Progress is how far a list has been read.
type Progress struct {
	// Through is where the last finished sweep that found any row ended.
	Through time.Time `json:"through,omitzero"`
	// Baseline is the newest watermark for which the state of recent rows was noted.
	Baseline time.Time `json:"baseline,omitzero"`
}

// Sweep is the period that a list is read for. It is over, so while it is read rows can leave it but not join it.
type Sweep struct {
	From     time.Time `json:"from"`
	To       time.Time `json:"to"`
	Baseline time.Time `json:"baseline,omitzero"`
	// Newest is the latest time that a row showed.
	Newest time.Time `json:"newest,omitzero"`
}

// Trusted undoes what a clock that was ahead has set. It reports false if the sweep under way has to be given up.
func (p Progress) Trusted(sweep Sweep, now time.Time) (_ Progress, goOn bool) {
	goOn = !InFuture(sweep.To, now)
	if InFuture(p.Through, now) {
		p.Through, goOn = now.Add(-RereadSpan), false
	}
	if p.Baseline.After(now) {
		p.Baseline = time.Time{}
	}
	return p, goOn
}

// Next begins a sweep. first is the earliest watermark of the list's events, and
// compared the latest of those that are found by comparing a row with its known state.
func (p Progress) Next(first, compared, now time.Time) Sweep {
	sweep := Sweep{From: domain.Later(first, p.Through.Add(-overlap)), To: now.Add(-listLag), Baseline: p.Baseline}
	if compared.After(p.Baseline) {
		// Later sweeps do not look before the watermarks, so this one must reach them.
		sweep.From, sweep.To, sweep.Baseline = domain.Earlier(sweep.From, now.Add(-BaselineSpan)), domain.Later(sweep.To, compared), compared
	}
	return sweep
}

// endedBy cuts off what a vendor's clock that is behind has yet to reach, so that the next sweep still overlaps this one.
// A time before the newest row's is not from the clock that dates the rows.
func (s Sweep) endedBy(clock time.Time) Sweep {
	if !clock.Before(s.Newest) {
		s.To = domain.Earlier(s.To, clock)
	}
	return s
}

// After is the progress once a sweep is finished.
func (p Progress) After(sweep Sweep) Progress {
	if !sweep.Newest.IsZero() {
		// Using the vendor's own times keeps a clock that is ahead from skipping rows still to come.
		p.Through = domain.Later(p.Through, domain.Earlier(sweep.To, sweep.Newest.Add(overlap+time.Second)))
	}
	p.Baseline = sweep.Baseline
	return p
}
