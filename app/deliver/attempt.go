package deliver

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// An attempt's time limit, and that for a chat that has lately failed to answer within it.
const (
	AttemptTimeout     = 10 * time.Second
	slowAttemptTimeout = 30 * time.Second
)

// Attempt sends a message once. It keeps to the time limit unless the channel has its own.
func (c Channels) Attempt(ctx context.Context, limit time.Duration, to domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	traits := c.Traits(to)
	if c[to.Type] == nil || !traits.takes(msg) || len(to.To) > 0 && msg.Recipient == "" {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultUnformattable}
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(traits.Timeout, limit))
	defer cancel()
	return c[to.Type].Send(ctx, to, msg)
}

// Format shows a logged message as its destination gets it with the settings of now. It is empty if the destination is gone.
func (c Channels) Format(shop *domain.Shop, destinationID string, msg domain.OutboundMessage) (Preview, error) {
	destination := shop.Destination(destinationID)
	if destination == nil || c[destination.Type] == nil || !c.Traits(*destination).takes(msg) {
		return Preview{}, nil
	}
	return c.Preview(*destination, msg)
}

// Preview formats a message for a destination of a known type. The type is all that it needs to have.
func (c Channels) Preview(to domain.Destination, msg domain.OutboundMessage) (Preview, error) {
	if channel, ok := c[to.Type].(SettingsPreviewer); ok {
		return channel.PreviewFor(to, msg)
	}
	return c[to.Type].Preview(msg)
}

// takes is false for a message that was prepared for the type that the destination had before.
func (t Traits) takes(msg domain.OutboundMessage) bool { return t.Machine == (msg.Event.Name != "") }

// IsMachine reports whether a program reads a shop's destination.
func (c Channels) IsMachine(shop *domain.Shop, destinationID string) bool {
	destination := shop.Destination(destinationID)
	return destination != nil && c.Traits(*destination).Machine
}

// ReadByPeople picks, from the ids of destinations, those that take messages and not data.
func (c Channels) ReadByPeople(shop *domain.Shop, ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return c.IsMachine(shop, id) })
}

// Pools lists the connections that shops share.
func (c Channels) Pools() []domain.Pool {
	var pools []domain.Pool
	for name := range c {
		if pool := c.Traits(domain.Destination{Type: name}).Pool; pool.Name != "" {
			pools = append(pools, pool)
		}
	}
	return pools
}

func (c Channels) queue(destination domain.Destination) domain.Queue {
	traits := c.Traits(destination)
	return domain.Queue{Name: app.DestinationQueue(destination.ID), Width: traits.Parallel, Pool: traits.Pool.Name}
}
