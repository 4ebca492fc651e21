package domain

import (
	"maps"
	"time"
)

// wrongClockSpan is the furthest that a time from a wrong clock is moved into the past.
const wrongClockSpan = time.Minute

// notInFuture replaces a time that a wrong clock gave. The true one is not known, only that
// it has passed, so this errs on the early side, where no order is missed.
func notInFuture(stored, now time.Time) time.Time {
	if !stored.After(now) {
		return stored
	}
	return SourceTime(now.Add(-min(stored.Sub(now), wrongClockSpan)))
}

// WithoutFutureTimes moves back the starts of sources and rules that are still to come, and reports whether there were any.
func (s Shop) WithoutFutureTimes(now time.Time) (Shop, bool) {
	s, fixed := s.Clone(), false
	fix := func(stored *time.Time) {
		fixed = fixed || stored.After(now)
		*stored = notInFuture(*stored, now)
	}
	for i := range s.Rules {
		fix(&s.Rules[i].State.Since)
	}
	if fixed {
		s.State.Version++ // compiled rules are cached by it
	}
	for i := range s.Sources {
		state := &s.Sources[i].State
		fix(&state.RefusedSince)
		fix(&state.TokenSince)
		if state.InstallStatusIsInFuture(now) {
			fix(&state.InstallStatusSince)
		}
		state.Since = maps.Clone(state.Since)
		for event, since := range state.Since {
			fix(&since)
			state.Since[event] = since
		}
	}
	return s, fixed
}

// InstallStatusIsInFuture allows for the shop system's clock, by which an install status is dated, to be a little ahead.
func (s SourceState) InstallStatusIsInFuture(now time.Time) bool {
	return s.InstallStatusSince.After(now.Add(wrongClockSpan))
}
