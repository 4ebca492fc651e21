package domain_test

import (
	"testing"
	"time"

	"notify/domain"
)

func TestAScheduleHasOneMomentForEachOfItsDaysInAnyZone(t *testing.T) {
	// Santiago and Havana change their clocks at midnight.
	for _, name := range []string{"Europe/Prague", "America/Santiago", "America/Havana", "Australia/Lord_Howe"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for schedule, want := range map[domain.Schedule]int{
			{At: 0}:                                        365,
			{At: 150, Days: 1 << time.Sunday}:              52,
			{At: 23*60 + 30, Days: domain.Workdays}:        261,
			{At: 0, Monthly: true}:                         12,
			{At: 150, Days: domain.Weekend, Monthly: true}: 12,
		} {
			count, before := 0, schedule.Latest(time.Date(2025, time.December, 31, 23, 59, 0, 0, zone))
			for at := schedule.Next(before); at.Year() == 2026; before, at = at, schedule.Next(at) {
				count++
				if !schedule.Latest(at).Equal(at) || !schedule.Latest(at.Add(-time.Second)).Equal(before) {
					t.Errorf("%s, %+v: going back from %s does not lead to %s", name, schedule, at, before)
				}
			}
			if count != want {
				t.Errorf("%s, %+v: %d moments in a year, want %d", name, schedule, count, want)
			}
		}
	}
}
