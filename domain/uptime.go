package domain

import "time"

const (
	// HeartbeatInterval is how often a running installation notes that it is alive.
	HeartbeatInterval = time.Minute
	// missedHeartbeat allows for a heartbeat that is a little late.
	missedHeartbeat = HeartbeatInterval + 15*time.Second
	// maxDowntimes is how many are remembered.
	maxDowntimes = 100
)

// Downtime is a time in which no server was running. From is the last heartbeat before it, and Until is zero while it lasts.
type Downtime struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// Uptime is what the installation remembers of when it ran.
type Uptime struct {
	AliveAt time.Time `json:"alive_at,omitzero"`
	// Downtimes are the latest, oldest first.
	Downtimes []Downtime `json:"downtimes,omitempty"`
}

// Beat notes that a server which started at a time is alive now.
func (u Uptime) Beat(started, now time.Time) Uptime {
	// A start in the future was read from a wrong clock.
	if !u.AliveAt.IsZero() && started.Sub(u.AliveAt) > missedHeartbeat && !started.After(now) {
		u.Downtimes = append(u.Downtimes, Downtime{From: u.AliveAt, Until: started})
		u.Downtimes = u.Downtimes[max(len(u.Downtimes)-maxDowntimes, 0):]
	}
	u.AliveAt = now
	return u
}

// Down lists the downtimes, with one that lasts if the heartbeat has stopped.
func (u Uptime) Down(now time.Time) []Downtime {
	if u.AliveAt.IsZero() || now.Sub(u.AliveAt) < 5*HeartbeatInterval {
		return u.Downtimes
	}
	return append(u.Downtimes, Downtime{From: u.AliveAt})
}
