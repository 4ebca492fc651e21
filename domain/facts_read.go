package domain

import (
	"cmp"
	"strings"
)

// Arrival returns what the entry says of a stored webhook. It is empty for any other entry.
func (e Entry) Arrival() Arrival {
	switch fact := e.Fact.(type) {
	case WebhookReceived:
		return fact.Arrival
	case WebhookRecovered:
		return fact.Arrival
	}
	return Arrival{}
}

// Snapshot returns what the entry says of a stored detail. It is empty for any other entry.
func (e Entry) Snapshot() Snapshot {
	switch fact := e.Fact.(type) {
	case DetailFetched:
		return fact.Snapshot
	case DetailRead:
		return fact.Snapshot
	}
	return Snapshot{}
}

// DedupKey returns the key that a fact claims, so that the same event or message is not logged twice. Most have none.
func DedupKey(fact Fact) string {
	switch fact := fact.(type) {
	case EventRaised:
		return fact.Once
	case DeliveryQueued:
		return cmp.Or(fact.Once, fact.DedupKey())
	}
	return ""
}

// DedupKey is empty unless the delivery is OncePerEvent.
func (s DeliverySpec) DedupKey() string {
	if !s.OncePerEvent {
		return ""
	}
	return "sent/" + s.Raised.String() + "/" + s.Destination
}

// TypesOf returns the facts' types, as a filter of the log takes them.
func TypesOf(facts ...Fact) []EntryType {
	types := make([]EntryType, len(facts))
	for i, fact := range facts {
		types[i] = fact.Type()
	}
	return types
}

// IsDigest counts the parts of the thread. A digest's has at most two, and an entity's at least three.
func (s DeliverySpec) IsDigest() bool {
	own := "digest/" + s.Rule().Rule
	recipient, added := strings.CutPrefix(s.Thread, own+"/")
	return s.Thread == own || added && !strings.Contains(recipient, "/")
}
