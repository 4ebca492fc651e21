package deliver

import (
	"maps"
	"slices"
	"strings"

	"notify/domain"
)

// Channels are those that this build has, by the name that a destination gives as its type.
type Channels map[string]Channel

// Check finds the mistakes in a destination. Paths are relative to it.
func (c Channels) Check(destination domain.Destination) domain.Problems {
	channel, known := c[destination.Type]
	if !known {
		return domain.UnknownType(destination.Type, slices.Sorted(maps.Keys(c)))
	}
	// The recipients are not in Settings, but whether the type takes any is checked in the same way.
	values := destination.Settings.With("to", domain.Value{Text: domain.Secret(strings.Join(destination.To, ","))})
	return channel.Describe().Check(values, channel.Check(destination))
}

// Traits gives a destination's limits.
func (c Channels) Traits(destination domain.Destination) Traits {
	channel, known := c[destination.Type]
	if !known {
		return Traits{Parallel: 1}
	}
	traits := channel.Traits(destination)
	if traits.Endpoint == "" {
		traits.Endpoint = channel.Describe().Identity(destination.Settings)
	}
	return traits
}

// SameAddress reports whether messages to both destinations arrive at the same place.
func (c Channels) SameAddress(a, b domain.Destination) bool {
	channel, known := c[a.Type]
	return a.Type == b.Type && (!known || channel.Describe().Identity(a.Settings) == channel.Describe().Identity(b.Settings))
}
