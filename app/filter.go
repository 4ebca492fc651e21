package app

import (
	"time"

	"notify/domain"
)

// Page selects a stretch of a list that is in the order of the log.
type Page struct {
	// After and Before are exclusive; zero is open.
	After, Before domain.EntryID
	// Since is inclusive and Until exclusive; zero is open.
	Since, Until time.Time
	Newest       bool
	// Limit is at most, and by default, PageSize.
	Limit int
}

// PageSize is the most rows that one read returns.
const PageSize = 500

// Size is the most rows that the page has.
func (p Page) Size() int {
	if p.Limit <= 0 {
		return PageSize
	}
	return min(p.Limit, PageSize)
}

// EntryFilter selects entries. What is left empty selects all.
type EntryFilter struct {
	Page
	Types []domain.EntryType
	// Trace selects those that follow from an entry, not that one itself.
	Trace domain.EntryID
	// Subject leaves deliveries out; their traces lead to them.
	Subject string
	// Acts selects those that have an actor.
	Acts bool
	// Changes selects the acts that concern no message or webhook, and one entry for each new configuration.
	Changes bool
	// Rare, if set, selects a type that is no part of an order's usual way, such as a refusal, without reading the others.
	Rare domain.EntryType
	// Event selects the entries that raised it.
	Event domain.EventName
	// Headlines selects one entry for each thing that happened: events, and webhooks that led to none.
	Headlines bool
}

// DeliveryFilter selects deliveries. What is left empty selects all.
type DeliveryFilter struct {
	Page
	ID          string
	Statuses    []domain.DeliveryStatus
	Hold        domain.Hold
	Destination string
	Rule        string
	Event       domain.EventName
	// UpdatedAfter selects those that changed later.
	UpdatedAfter time.Time
}

// DeliveryGroup is those of a destination's deliveries that fare alike.
type DeliveryGroup struct {
	Destination string
	Status      domain.DeliveryStatus
	Hold        domain.Hold
	Fault       domain.Fault
	Latest      domain.Mark
}

// DeliveryCount sums some deliveries up.
type DeliveryCount struct {
	Messages, Orders int
	First            domain.EntryID
	// Since is the earliest time at which one came to its status.
	Since  time.Time
	Latest domain.Mark
}

// WaitingSignal is the task of an entity whose webhook has been routed and not yet processed.
type WaitingSignal struct {
	domain.ProcessSignal
	// Due is when it may next run by its own wait, and ShutUntil by its queue's.
	Due, ShutUntil time.Time
	// Blocked says that it is behind another task of its lane, and Failing that Notify itself has failed at it.
	Running, Blocked, Failing bool
}

// DigestMembership is an event's place in a rule's digest.
type DigestMembership struct {
	Rule string
	// Headline is the entry that gathered the digest's first event.
	Headline domain.EntryID
}
