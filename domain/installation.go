package domain

import (
	"cmp"
	"slices"
	"time"
)

// Disk is the room, in bytes, on the disk that holds the store. It is zero where Notify cannot see that disk.
type Disk struct{ Free, Size int64 }

// Low reports whether less than a tenth is free, and less than 2 GiB.
func (d Disk) Low() bool { return d.Free < min(d.Size/10, 2<<30) }

// Stray counts the webhooks that came for a shop or source that is not there.
type Stray struct {
	Shop   string `json:"shop"`
	Source string `json:"source"`
	// Type is the shop system that they look like. Nothing proves it, since there is no secret to check them with.
	Type   string    `json:"type"`
	Count  int       `json:"count"`
	Since  time.Time `json:"since"`
	Latest time.Time `json:"latest"`
}

// Stopped reports whether no more seem to come. A small shop may send only a few a day.
func (s Stray) Stopped(now time.Time) bool {
	quiet := Day
	if s.Count == 1 {
		quiet = time.Hour
	}
	return now.Sub(s.Latest).Abs() >= quiet
}

// Strays has one Stray for each address, up to MaxStrays.
type Strays []Stray

// MaxStrays bounds what strangers can make Notify keep.
const MaxStrays = 200

// With adds to an address's count. A new address takes the place of the one with the fewest, if there is no room.
func (s Strays) With(more Stray) Strays {
	if i := slices.IndexFunc(s, func(old Stray) bool { return old.Shop == more.Shop && old.Source == more.Source }); i >= 0 {
		s[i].Count, s[i].Latest = s[i].Count+more.Count, more.Latest
		return s
	}
	if len(s) < MaxStrays {
		return append(s, more)
	}
	least := slices.MinFunc(s, func(a, b Stray) int { return cmp.Or(cmp.Compare(a.Count, b.Count), a.Latest.Compare(b.Latest)) })
	s[slices.Index(s, least)] = more
	return s
}

// Incident is a concern of the installation's, from when a node first finds it until the operator knows that it is over.
type Incident struct {
	Finding
	// SeenAt is about when a node last found it.
	SeenAt time.Time `json:"seen_at"`
	// Mailed says that the operator was told that it began.
	Mailed bool `json:"mailed,omitempty"`
}
