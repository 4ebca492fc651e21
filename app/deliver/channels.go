package deliver

import (
	"maps"
	"slices"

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
	return domain.WithForeignKeys(channel.Check(destination), destination.Type, channel.Settings(), map[string]bool{
		"url": destination.URL != "", "secret": destination.Secret != "", "signing": destination.Signing != "", "to": len(destination.To) > 0,
	})
}

// Traits says how a destination wants to be fed.
func (c Channels) Traits(destination domain.Destination) Traits {
	channel, known := c[destination.Type]
	if !known {
		return Traits{Parallel: 1}
	}
	return channel.Traits(destination)
}
