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

// The oracle walks the clock in steps, through weeks in which it changes, also at midnight.
func TestAQuietStretchEndsAtTheFirstMomentThatIsNotQuiet(t *testing.T) {
	const step = 30 * time.Minute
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
					for now := first; now.Sub(first) < 5*domain.Day; now = now.Add(step) {
						want, wantHold := now, domain.Hold("")
						for ; ; want = want.Add(step) {
							minute := domain.ClockTime(want.Hour()*60 + want.Minute())
							if days.Has(want.Weekday()) {
								wantHold = domain.HoldQuietDays
							} else if (minute-hours.From+1440)%1440 >= (hours.To-hours.From+1440)%1440 {
								break
							} else if wantHold == "" {
								wantHold = domain.HoldQuietHours
							}
						}
						if end, hold := to.QuietUntil(now); !end.Equal(want) || hold != wantHold {
							t.Fatalf("%s %v at %s: %q until %s, want %q until %s", hours, days.Names(), now, hold, end, wantHold, want)
						}
					}
				}
			}
		}
	}
}
