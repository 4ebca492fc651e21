package domain

import "time"

// HasQuietTimes reports whether there are times at which the destination gets only urgent messages.
func (d Destination) HasQuietTimes() bool { return d.QuietHours != QuietHours{} || d.QuietDays != 0 }

// QuietUntil says what a message that is not urgent waits for now, given in the shop's zone, and until when. The hold is
// empty if it need not wait. Quiet hours and days that touch are one stretch, which is HoldQuietDays if a day is part of it.
func (d Destination) QuietUntil(now time.Time) (end time.Time, hold Hold) {
	// The check of a shop refuses a week without a free day, but this must end whatever is stored.
	for end = now; end.Sub(now) < 21*Day; {
		if d.QuietDays.Has(end.Weekday()) {
			end, hold = ClockTime(0).On(AddDays(end, 1)), HoldQuietDays
			continue
		}
		morning, quiet := d.QuietHours.Until(end)
		if !quiet {
			break
		}
		end = morning
		if hold == "" {
			hold = HoldQuietHours
		}
	}
	return end, hold
}

// QuietHolds are those that a destination's quiet times cause.
func QuietHolds() []Hold { return []Hold{HoldQuietHours, HoldQuietDays} }
