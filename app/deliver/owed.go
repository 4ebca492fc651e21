package deliver

import (
	"strings"

	"notify/app"
	"notify/domain"
)

// Owed counts the messages that a destination has yet to get. An open digest is not a message yet.
type Owed struct{ Held, Waiting, Failed int }

// Total counts them all.
func (o Owed) Total() int { return o.Held + o.Waiting + o.Failed }

func (o *Owed) add(delivery domain.Delivery) {
	switch {
	case delivery.Status == domain.Held:
		o.Held++
	case delivery.Status.Replayable():
		o.Failed++
	default:
		o.Waiting++
	}
}

func unfinishedStatuses() []domain.DeliveryStatus {
	return []domain.DeliveryStatus{domain.Queued, domain.InProgress, domain.Retrying, domain.Held}
}

// CountOwed counts those of a destination's messages that among picks, or all if it is nil.
func CountOwed(view app.ProjectionReader, destinationID string, among func(domain.Delivery) bool) (owed Owed, err error) {
	statuses := append(unfinishedStatuses(), domain.DeadLetter)
	for delivery, err := range app.Deliveries(view, app.DeliveryFilter{Statuses: statuses, Destination: destinationID}) {
		switch {
		case err != nil:
			return Owed{}, err
		case delivery.Hold == domain.HoldDigest, among != nil && !among(delivery):
		default:
			owed.add(delivery)
		}
	}
	return owed, nil
}

// AddressedTo recognises the deliveries to some recipients, without reading their payloads.
func AddressedTo(keys app.Hasher, recipients []string) func(domain.Delivery) bool {
	bySuffix := recipientsBySuffix(keys, recipients)
	return func(delivery domain.Delivery) bool { return bySuffix[suffixOf(delivery.Thread)] != "" }
}

// recipientLeft recognises the deliveries of a destination that are for somebody whom it no longer lists.
func recipientLeft(keys app.Hasher, to *domain.Destination) func(domain.Delivery) bool {
	if to == nil || len(to.To) == 0 {
		// A chat has such deliveries only if it used to be an email destination.
		return func(delivery domain.Delivery) bool { return to != nil && delivery.Fault == domain.FaultRemoved }
	}
	present := AddressedTo(keys, to.To)
	return func(delivery domain.Delivery) bool { return !present(delivery) }
}

func recipientsBySuffix(keys app.Hasher, recipients []string) map[string]string {
	bySuffix := make(map[string]string, len(recipients))
	for _, recipient := range recipients {
		bySuffix[threadSuffix(keys, recipient)] = recipient
	}
	return bySuffix
}

func suffixOf(thread string) string { return thread[max(strings.LastIndex(thread, "/"), 0):] }

// threadSuffix gives each recipient threads of their own, so that one's full mailbox does not hold up another's messages.
func threadSuffix(keys app.Hasher, recipient string) string {
	if recipient == "" {
		return ""
	}
	return "/" + keys.Fingerprint("recipient", recipient)
}
