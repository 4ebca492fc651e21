package deliver

import (
	"maps"
	"net/url"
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

// Place is the same for destinations whose messages reach the same readers, however their addresses are spelt.
func (c Channels) Place(destination domain.Destination) domain.Secret {
	traits := c.Traits(destination)
	endpoint := traits.Endpoint.Reveal()
	if address, err := url.Parse(endpoint); err == nil && address.Host != "" {
		address.Host, address.Path, address.Fragment = strings.ToLower(address.Host), strings.TrimRight(address.Path, "/"), ""
		endpoint = address.String()
	}
	parts := []string{destination.Type, strings.TrimRight(endpoint, "/"), traits.Part}
	return domain.Secret(strings.Join(append(parts, slices.Sorted(slices.Values(destination.To))...), "\n"))
}
