package domain_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"notify/domain"
)

func TestDaysAreReadAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"sat sun":             {"sat,sun", "Sun; SAT", "Saturdays and Sundays", "so ne", "sobota a neděle", "nedela, sob.", "So–Ne", "víkend", "sa\u00a0su"},
		"mon tue wed thu fri": {"mon-fri", "Monday to Friday", "po - pá", "pondelok až piatok", "weekdays"},
		"mon fri sat sun":     {"fri-mon"},
		"tue":                 {"tues", "út", "utery", "u\u0301t", "tue, tue"},
		"wed":                 {"st", "středa", "streda"},
		"thu":                 {"št", "stvrtok", "čt", "ct", "Thurs."},
	} {
		for _, text := range spellings {
			days, err := domain.ParseWeekdays(text)
			if got := strings.Join(days.Names(), " "); got != want || err != nil {
				t.Errorf("%q is %q, %v; want %q", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"6", "0", "s", "t", "w", "caturday", "sat-", "-", ".", "mon-wed-fri", "holidays"} {
		if days, err := domain.ParseWeekdays(text); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%q is %v, %v; want an error that quotes it", text, days.Names(), err)
		}
	}
}

func TestEverySetOfDaysSurvivesStorage(t *testing.T) {
	for days := range domain.EveryDay + 1 {
		var read domain.Weekdays
		stored, _ := json.Marshal(days)
		if err := json.Unmarshal(stored, &read); err != nil || read != days {
			t.Errorf("%s is read as %v, %v", stored, read.Names(), err)
		}
	}
}

const quietStep = 30 * time.Minute

// walkThroughQuiet reads the clock at each step until it shows a time that is not quiet.
func walkThroughQuiet(to domain.Destination, now time.Time) (end time.Time, hold domain.Hold) {
	const day = 24 * 60
	hours := to.QuietHours
	for end = now; ; end = end.Add(quietStep) {
		switch minute := domain.ClockTime(end.Hour()*60 + end.Minute()); {
		case to.QuietDays.Has(end.Weekday()):
			hold = domain.HoldQuietDays
		case (minute-hours.From+day)%day >= (hours.To-hours.From+day)%day:
			return end, hold
		case hold == "":
			hold = domain.HoldQuietHours
		}
	}
}

// The weeks are those in which the clocks change, also at midnight.
func TestAQuietStretchEndsAtTheFirstMomentThatIsNotQuiet(t *testing.T) {
	for zone, starts := range map[string][]string{
		"Europe/Prague": {"2026-03-26", "2026-10-22"}, "America/Santiago": {"2026-04-02", "2026-09-03"}, "Africa/Cairo": {"2026-04-21"},
	} {
		location, err := time.LoadLocation(zone)
		if err != nil {
			t.Fatal(err)
		}
		for _, start := range starts {
			first, _ := time.ParseInLocation(time.DateOnly, start, location)
			for _, hours := range []domain.QuietHours{{}, {From: 22 * 60, To: 7 * 60}, {From: 12 * 60, To: 13 * 60}, {From: 18 * 60}} {
				for _, days := range []domain.Weekdays{0, domain.Weekend, 1 << time.Saturday, 1 << time.Thursday, domain.EveryDay &^ (1 << time.Sunday)} {
					to := domain.Destination{QuietHours: hours, QuietDays: days}
					for now := first; now.Sub(first) < 5*domain.Day; now = now.Add(quietStep) {
						want, wantHold := walkThroughQuiet(to, now)
						if end, hold := to.QuietUntil(now); !end.Equal(want) || hold != wantHold {
							t.Fatalf("%s %v at %s: %q until %s, want %q until %s", hours, days.Names(), now, hold, end, wantHold, want)
						}
					}
				}
			}
		}
	}
}
