package domain

import (
	"encoding/json"
	"time"
)

// Source is a shop system that sends webhooks.
type Source struct {
	ID string `json:"id"`
	// Name is what people see in place of the id.
	Name string `json:"name,omitempty"`
	Type string `json:"type"`
	// Settings are those that the type's Description lists. In JSON they are keys beside id and type.
	Settings Settings `json:"-"`
	// Disabled sources store their webhooks and raise no events.
	Disabled bool `json:"disabled,omitempty"`

	State SourceState `json:"state,omitzero"`
}

func (s Source) key() string { return s.ID }

// MarshalJSON implements json.Marshaler.
func (s Source) MarshalJSON() ([]byte, error) { return s.Settings.MarshalBeside(sourceFields(s)) }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Source) UnmarshalJSON(data []byte) error {
	return s.Settings.UnmarshalBeside(data, (*sourceFields)(s))
}

// sourceFields is Source without its JSON methods.
type sourceFields Source

// Secrets returns the values of the signing setting key that may sign a webhook now, newest first.
func (s Source) Secrets(key string, now time.Time) []Secret {
	return s.State.Retired.Beside(s.Settings.Secret(key), now)
}

// Live reports whether the source can raise events now.
func (s Source) Live() bool {
	return !s.Disabled && s.State.InstallStatus != Suspended && s.State.InstallStatus != Uninstalled
}

// SourceState is what Notify keeps about a source beside what its owner set.
type SourceState struct {
	// Memory is the adapter's own: credentials, registrations and cursors. It is stored encrypted.
	Memory  json.RawMessage `json:"memory,omitempty"`
	Retired RetiredSecret   `json:"retired,omitzero"`
	// Version is the shop's in which the source's settings last changed.
	Version int `json:"version,omitempty"`
	// Origin is the domain that the first verified webhook named.
	Origin string `json:"origin,omitempty"`
	// Since holds, for each event that Notify follows, when it began to. Nothing earlier is announced.
	Since Watermarks `json:"since,omitempty"`

	InstallStatus      InstallStatus `json:"standing,omitempty"`
	InstallStatusSince time.Time     `json:"standing_since,omitzero"`
	// Announced says that the install status came by webhook, and was not inferred from the API's errors.
	Announced bool `json:"announced,omitempty"`
	// RefusedSince is set while the shop system refuses an installation's credentials without saying why.
	RefusedSince time.Time `json:"refused_since,omitzero"`
	// Instance is the installation of the shop system that the API was last found to belong to.
	Instance string `json:"instance,omitempty"`
	// TokenSince is when the credentials for the API were last replaced.
	TokenSince time.Time `json:"token_since,omitzero"`
	// ListsFrom is set for a source that had no API at first. What its webhooks missed before then is too old to be news.
	ListsFrom time.Time `json:"lists_from,omitzero"`
	// Connected says that the source's API accepted the registrations once.
	Connected bool `json:"connected,omitempty"`
	// Problem and CatchUpProblem are what the latest connecting and catching up found wrong.
	Problem        *SourceError `json:"trouble,omitempty"`
	CatchUpProblem *SourceError `json:"catch_up_trouble,omitempty"`
	// Move and RenewKey are the operator's requests for the next check.
	Move     bool `json:"move,omitempty"`
	RenewKey bool `json:"renew_key,omitempty"`
}

// AccessRefused reports whether the API refuses the credentials, as it does after an uninstall whose webhook was lost.
func (s SourceState) AccessRefused() bool { return !s.RefusedSince.IsZero() }

// Bar returns why the source's tasks must wait, or nothing. While they do, only the periodic check calls its API.
func (s SourceState) Bar() Fault {
	switch {
	case s.AccessRefused():
		return FaultAccessRefused
	case s.InstallStatus == Suspended:
		return FaultSuspended
	default:
		return ""
	}
}

// Watermarks maps events to the time from which they are followed.
type Watermarks map[EventName]time.Time

// Covers reports whether event was already followed at the given time.
func (w Watermarks) Covers(event EventName, at time.Time) bool {
	since, followed := w[event]
	return followed && !at.Before(since)
}

// Span returns the first and the last of the watermarks of these events; zero if none is followed.
func (w Watermarks) Span(events []EventName) (first, last time.Time) {
	for _, event := range events {
		if at, followed := w[event]; followed {
			if first.IsZero() || at.Before(first) {
				first = at
			}
			last = Later(last, at)
		}
	}
	return first, last
}

// Following returns watermarks for exactly the given events; a new one starts now.
func (w Watermarks) Following(events []EventName, now time.Time) Watermarks {
	next := make(Watermarks, len(events))
	for _, event := range events {
		since, followed := w[event]
		if !followed {
			since = SourceTime(now)
		}
		next[event] = notInFuture(since, now)
	}
	return next
}

// NotBefore returns the watermarks with none earlier than start.
func (w Watermarks) NotBefore(start time.Time) Watermarks {
	next := make(Watermarks, len(w))
	for event, since := range w {
		next[event] = since
		if since.Before(start) {
			next[event] = start
		}
	}
	return next
}

// SourceTime rounds down to the whole second that shop systems' timestamps have,
// so that an order from the same second counts as later and is not missed.
func SourceTime(t time.Time) time.Time { return t.Truncate(time.Second).UTC() }

// InstallStatus is whether a shop lets Notify use its API. Empty means Active.
type InstallStatus string

// The install statuses of an installation.
const (
	Active      InstallStatus = "active"
	Suspended   InstallStatus = "suspended"
	Uninstalled InstallStatus = "uninstalled"
)
