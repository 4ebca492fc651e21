package domain

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Day is the unit that "d" stands for in a duration.
const Day = 24 * time.Hour

// ParseDuration reads a positive duration such as "15m", "72h", "1h30m" or "7d".
func ParseDuration(text string) (time.Duration, error) {
	compact := strings.ReplaceAll(text, " ", "")
	if days, ok := strings.CutSuffix(compact, "d"); ok {
		if count, err := strconv.ParseUint(days, 10, 16); err == nil && count > 0 {
			return time.Duration(count) * Day, nil
		}
	}
	if duration, err := time.ParseDuration(compact); err == nil && duration > 0 {
		return duration, nil
	}
	return 0, Because("value.not_duration", text)
}

// FormatDuration writes a duration as people type it: "15m", not "15m0s".
func FormatDuration(duration time.Duration) string {
	text := duration.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// ClockTime is a time of day on the shop's clock, in minutes after midnight.
type ClockTime int

// ParseClockTime reads "7:00" or "22:30". "24:00" is midnight.
func ParseClockTime(text string) (ClockTime, error) {
	text = strings.TrimSpace(text)
	if text == "24:00" {
		return 0, nil
	}
	parsed, err := time.Parse("15:04", text)
	if err != nil {
		return 0, Because("value.not_time", text)
	}
	return clockTimeOf(parsed), nil
}

func clockTimeOf(t time.Time) ClockTime { return ClockTime(t.Hour()*60 + t.Minute()) }

func (c ClockTime) String() string { return fmt.Sprintf("%02d:%02d", c/60, c%60) }

// On returns this time of day on day's date, in day's zone. Each date has
// exactly one such moment, also when the clocks skip or repeat it.
func (c ClockTime) On(day time.Time) time.Time {
	moment := time.Date(day.Year(), day.Month(), day.Day(), 0, int(c), 0, 0, day.Location())
	// For a skipped time Go may pick a moment before the change, which at midnight is on the previous date.
	wanted := time.Date(day.Year(), day.Month(), day.Day(), 0, int(c), 0, 0, time.UTC)
	_, offset := moment.Zone()
	return moment.Add(max(wanted.Sub(moment)-time.Duration(offset)*time.Second, 0))
}

// After returns the first moment after now that On yields, in now's zone.
func (c ClockTime) After(now time.Time) time.Time {
	if today := c.On(now); today.After(now) {
		return today
	}
	return c.On(AddDays(now, 1))
}

// AddDays returns noon of the date some days from t's, in t's zone. Noon exists on every date.
func AddDays(t time.Time, days int) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day()+days, 12, 0, 0, 0, t.Location())
}

// QuietHours is a daily stretch in which a destination gets only urgent messages. The zero value is none.
type QuietHours struct {
	From ClockTime `json:"from"`
	To   ClockTime `json:"to"`
}

// ParseQuietHours reads "22:00-07:00".
func ParseQuietHours(text string) (QuietHours, error) {
	first, second, _ := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	from, fromErr := ParseClockTime(first)
	to, toErr := ParseClockTime(second)
	if fromErr != nil || toErr != nil {
		return QuietHours{}, Because("value.not_quiet_hours", text)
	}
	if from == to {
		return QuietHours{}, Because("value.empty_quiet_hours", text)
	}
	return QuietHours{From: from, To: to}, nil
}

func (q QuietHours) String() string {
	if q.From == q.To {
		return ""
	}
	return q.From.String() + "-" + q.To.String()
}

// Until reports whether now, given in the shop's zone, is quiet and when that ends.
func (q QuietHours) Until(now time.Time) (end time.Time, quiet bool) {
	if q.From == q.To {
		return time.Time{}, false
	}
	end = q.To.After(now)
	startDay := end
	if q.From > q.To {
		startDay = AddDays(end, -1)
	}
	return end, !now.Before(q.From.On(startDay))
}

// Earlier returns the earlier of two times.
func Earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
