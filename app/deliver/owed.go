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
		case delivery.Status == domain.Held:
			owed.Held++
		case delivery.Status == domain.DeadLetter:
			owed.Failed++
		default:
			owed.Waiting++
		}
	}
	return owed, nil
}

// AddressedTo recognises the deliveries to some recipients, without reading their payloads.
func AddressedTo(keys app.Hasher, recipients []string) func(domain.Delivery) bool {
	suffixes := map[string]bool{}
	for _, recipient := range recipients {
		suffixes[threadSuffix(keys, recipient)] = true
	}
	return func(delivery domain.Delivery) bool {
		return suffixes[delivery.Thread[max(strings.LastIndex(delivery.Thread, "/"), 0):]]
	}
}

// threadSuffix gives each recipient threads of their own, so that one's full mailbox does not hold up another's messages.
func threadSuffix(keys app.Hasher, recipient string) string {
	if recipient == "" {
		return ""
	}
	return "/" + keys.Fingerprint("recipient", recipient)
}
