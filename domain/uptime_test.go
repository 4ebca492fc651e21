package domain

import (
	"testing"
	"time"
)

func TestOnlyAStartLongAfterTheLastHeartbeatIsADowntimeAndFewAreKept(t *testing.T) {
	now := time.Date(2026, 3, 10, 9, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		started, beat time.Duration
		downtimes     int
	}{
		"a second node": {started: 50 * time.Second, beat: time.Minute},
		"a late beat":   {started: -Day, beat: time.Hour},
		"a wrong clock": {started: time.Hour, beat: time.Minute},
		"a long stop":   {started: time.Hour, beat: 2 * time.Hour, downtimes: 1},
	} {
		uptime := Uptime{}.Beat(now, now).Beat(now.Add(c.started), now.Add(c.beat)).Beat(now.Add(c.started), now.Add(c.beat+time.Minute))
		if len(uptime.Downtimes) != c.downtimes {
			t.Errorf("%s: %v", name, uptime.Downtimes)
		}
	}
	var uptime Uptime
	for range 2 * maxDowntimes {
		now = now.Add(time.Hour)
		uptime = uptime.Beat(now, now)
	}
	if kept := uptime.Downtimes; len(kept) != maxDowntimes || !kept[len(kept)-1].Until.Equal(now) {
		t.Errorf("kept %v", kept)
	}
}
