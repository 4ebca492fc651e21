package domain

import "slices"

// Connection is a shop's proof that a place is its own, such as a chat in which somebody opened the shop's link.
// A channel that posts through the operator's account asks for one, or any shop could write to any other's chat.
// It is part of a destination's state, so no file, form or API call can make one.
type Connection struct {
	// Key is the setting that names the place, and Value what it has to be.
	Key   string `json:"key"`
	Value string `json:"value"`
	// Ended says that the place has shut the operator's account out since. The setting stays valid, and nothing is sent.
	Ended bool `json:"ended,omitempty"`
}

// Connection returns the proof for the setting's present value.
func (d Destination) Connection(key string) (Connection, bool) {
	return findConnection(d.State.Connections, key, d.Settings.Text(key))
}

func findConnection(all []Connection, key, value string) (Connection, bool) {
	if i := slices.IndexFunc(all, func(c Connection) bool { return c.Key == key && c.Value == value }); i >= 0 {
		return all[i], true
	}
	return Connection{}, false
}

// Connect records that the place which the setting now names is the shop's own.
func (d *Destination) Connect(key string) { d.keep(Connection{Key: key, Value: d.Settings.Text(key)}) }

// Move takes the settings that the vendor says have changed. A connection follows the place to its new name.
func (d *Destination) Move(moved Settings) {
	for key, value := range moved {
		connection, connected := d.Connection(key)
		d.Settings = d.Settings.With(key, value)
		if connected {
			connection.Value = d.Settings.Text(key)
			d.keep(connection)
		}
	}
}

// keep holds on to a few earlier places too, so that a file from before a move can still be applied.
func (d *Destination) keep(connection Connection) {
	const maxEarlier = 8
	earlier := slices.DeleteFunc(slices.Clone(d.State.Connections), func(c Connection) bool {
		return c.Key == connection.Key && c.Value == connection.Value
	})
	d.State.Connections = slices.Concat(earlier[max(0, len(earlier)-maxEarlier):], []Connection{connection})
}

// shareConnections gives the destination what the shop has proved for any other, so that it can be copied or get another id.
func (d *Destination) shareConnections(stored []Destination) {
	for _, other := range stored {
		for _, connection := range other.State.Connections {
			own, has := d.Connection(connection.Key)
			if other.Type == d.Type && connection.Value == d.Settings.Text(connection.Key) && (!has || own.Ended && !connection.Ended) {
				d.keep(connection)
			}
		}
	}
}
