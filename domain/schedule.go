package domain

import "time"

// Schedule is when a summary or a list comes, on the shop's clock.
type Schedule struct {
	At   ClockTime
	Days Weekdays
	// Monthly keeps only the first of those days in each month.
	Monthly bool
}

// Next returns the first moment after now, in now's zone.
func (s Schedule) Next(now time.Time) time.Time {
	for days := 0; ; days++ {
		if day := AddDays(now, days); s.includes(day) && s.At.On(day).After(now) {
			return s.At.On(day)
		}
	}
}

// Latest returns the last moment that is not after now, in now's zone.
func (s Schedule) Latest(now time.Time) time.Time {
	for days := 0; ; days-- {
		if day := AddDays(now, days); s.includes(day) && !s.At.On(day).After(now) {
			return s.At.On(day)
		}
	}
}

func (s Schedule) includes(day time.Time) bool {
	chosen := func(day time.Time) bool { return s.Days == 0 || s.Days.Has(day.Weekday()) }
	for back := 1; s.Monthly && back < day.Day(); back++ {
		if chosen(AddDays(day, -back)) {
			return false
		}
	}
	return chosen(day)
}
