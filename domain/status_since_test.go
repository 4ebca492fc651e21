package domain

import (
	"testing"
	"time"
)

func TestStatusSinceIsTrueOrAbsent(t *testing.T) {
	placed := time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC)
	later, never := placed.Add(time.Hour), time.Time{}
	known := &OrderState{Status: "new", StatusSince: placed, ChangedAt: placed, SeenAt: placed}
	old := &OrderState{Status: "new", ChangedAt: placed, SeenAt: placed}
	watching := Watermarks{OrderStatusChanged: placed.Add(-time.Hour)}
	live := Signal{Derive: true, At: later}
	for name, c := range map[string]struct {
		known         *OrderState
		since         Watermarks
		signal        Signal
		status        string
		changed, want time.Time
	}{
		"never changed":                      {nil, nil, live, "new", placed, placed},
		"first seen after a change":          {nil, watching, live, "new", later, never},
		"its time cannot be read":            {nil, watching, live, "new", never, never},
		"a watched change":                   {known, watching, live, "sent", later, later},
		"a watched change of something else": {known, watching, live, "new", later, placed},
		"changed again before the fetch":     {known, watching, Signal{Derive: true, At: placed.Add(time.Minute)}, "sent", later, never},
		"found in a list":                    {known, watching, Signal{Derive: true, Listed: true, At: later}, "sent", later, never},
		"an unwatched change":                {known, nil, live, "sent", later, never},
		"it may have left and come back":     {known, nil, live, "new", later, never},
		"stored without it":                  {old, watching, live, "new", later, never},
		"a clock that is ahead":              {known, watching, Signal{Derive: true, At: later.Add(Day)}, "sent", later.Add(Day), never},
	} {
		order := &Order{Status: c.status, CreatedAt: placed, ChangedAt: c.changed}
		state := OrderNews{Signal: c.signal, Order: order, Known: c.known, Since: c.since, Now: later}.Findings().State
		if !state.StatusSince.Equal(c.want) {
			t.Errorf("%s: since %v, want %v", name, state.StatusSince, c.want)
		}
	}
}
