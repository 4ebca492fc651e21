package domain

import "time"

// Destination is a place that messages go to.
type Destination struct {
	ID string `json:"id"`
	// Name is what people see in place of the id.
	Name string `json:"name,omitempty"`
	Type string `json:"type"`
	// Settings are those that the type's Description lists. In JSON they are keys beside id and type.
	Settings   Settings   `json:"-"`
	To         []string   `json:"to,omitempty"`
	QuietHours QuietHours `json:"quiet_hours,omitzero"`
	QuietDays  Weekdays   `json:"quiet_days,omitzero"`
	Disabled   bool       `json:"disabled,omitempty"`

	State DestinationState `json:"state,omitzero"`
}

func (d Destination) key() string { return d.ID }

// MarshalJSON implements json.Marshaler.
func (d Destination) MarshalJSON() ([]byte, error) {
	return d.Settings.MarshalBeside(destinationFields(d))
}

// UnmarshalJSON implements json.Unmarshaler.
func (d *Destination) UnmarshalJSON(data []byte) error {
	return d.Settings.UnmarshalBeside(data, (*destinationFields)(d))
}

// destinationFields is Destination without its JSON methods.
type destinationFields Destination

// Secrets returns the values of the signing setting key that sign a delivery now, newest first.
func (d Destination) Secrets(key string, now time.Time) []Secret {
	return d.State.Retired.Beside(d.Settings.Secret(key), now)
}

// DestinationState is what Notify keeps about a destination beside what its owner set.
type DestinationState struct {
	Retired RetiredSecret `json:"retired,omitzero"`
	// Paused is why the destination takes nothing until it is fixed.
	Paused Fault `json:"paused,omitempty"`
	// Barred holds the recipients who get no mail: FaultUnconfirmed or FaultUnsubscribed.
	Barred map[string]Fault `json:"barred,omitempty"`
	// Connections are the places that the shop may reach through the operator's account.
	Connections []Connection `json:"connections,omitempty"`
	// Room is the ChatPlace.Room that its present address was handed out for. An address that was pasted has none.
	Room string `json:"room,omitempty"`
}

// AllBarred reports whether the destination has recipients, and none of them gets mail.
func (d Destination) AllBarred() bool { return len(d.To) > 0 && len(d.State.Barred) == len(d.To) }
