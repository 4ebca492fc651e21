package rules

import (
	"slices"

	"notify/domain"
)

// edited reports whether a rule can post a first message about one of a source's orders that is then kept up to date.
func (c *Compiler) edited(shop *domain.Shop, source domain.Source, trigger domain.Trigger, to []string) bool {
	if trigger.Digest > 0 || trigger.Events[0].Scheduled() {
		return false
	}
	edits := func(id string) bool {
		destination := shop.Destination(id)
		return destination != nil && !destination.Disabled && c.Channels.Traits(*destination).Edits
	}
	return slices.ContainsFunc(c.Sources.Needs(source, trigger), domain.EventName.AboutOrder) && slices.ContainsFunc(to, edits)
}

// editNeeds lists the events that keep a first message true. Shipments are left to the rules: following
// them takes a further right and further calls, and the order's own status says when it has left.
func (c *Compiler) editNeeds(source domain.Source) []domain.EventName {
	needs := c.Sources.Needs(source, domain.Trigger{Events: append(domain.OrderChanges(), domain.OrderDeleted)})
	if len(needs) == 0 {
		return nil // it has payments, and no orders
	}
	return append(needs, c.Sources.Needs(source, domain.Trigger{Events: []domain.EventName{domain.RefundRecorded}})...)
}
