package domain

import "time"

// Destination is a place that messages go to.
type Destination struct {
	ID         string     `json:"id"`
	Type       string     `json:"type"`
	URL        Secret     `json:"url,omitempty"`
	Secret     Secret     `json:"secret,omitempty"`
	Signing    string     `json:"signing,omitempty"`
	To         []string   `json:"to,omitempty"`
	QuietHours QuietHours `json:"quiet_hours,omitzero"`
	Disabled   bool       `json:"disabled,omitempty"`

	State DestinationState `json:"state,omitzero"`
}

func (d Destination) key() string { return d.ID }

// Secrets returns the secrets that sign a delivery now, newest first.
func (d Destination) Secrets(now time.Time) []Secret { return d.State.Retired.Beside(d.Secret, now) }

// DestinationState is what Notify keeps about a destination beside what its owner set.
type DestinationState struct {
	Retired RetiredSecret `json:"retired,omitzero"`
	// Paused is why the destination takes nothing until it is fixed.
	Paused Fault `json:"paused,omitempty"`
	// Barred holds the recipients who get no mail: FaultUnconfirmed or FaultUnsubscribed.
	Barred map[string]Fault `json:"barred,omitempty"`
}

// SameAddress reports whether messages to both arrive at the same place.
func (d Destination) SameAddress(other Destination) bool { return d.URL == other.URL }
