package deliver

import (
	"errors"
	"strings"

	"notify/app"
	"notify/domain"
)

// DigestWriter writes the message of a digest or a list again, from what is left of it. It fails with domain.ErrErased if nothing is.
type DigestWriter interface {
	Rewrite(view app.View, shop *domain.Shop, queued domain.Entry, outbound domain.EntryID) (Rewritten, error)
}

// Listings has the whole of the lists and digests, of which a stored message holds only the beginning.
type Listings interface {
	// Complete gives a program's list all its orders, and a person's message its link and, if asked, its attachment.
	Complete(view app.View, shop *domain.Shop, send domain.SendMessage, msg *domain.OutboundMessage, attach bool) error
}

// message reads what a delivery is to send, or fails with domain.ErrErased.
// A digest or a list is erased with any of its buyers, and is then written anew so that the others' orders are still announced.
func (o Outbox) message(view app.View, shop *domain.Shop, queuedID, outbound domain.EntryID) (domain.Payload, error) {
	payload, err := view.Payload(outbound)
	if !errors.Is(err, domain.ErrErased) {
		return payload, err
	}
	queued, err := app.EntryByID(view, queuedID)
	if err != nil {
		return payload, err
	}
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	thread := "digest/" + fact.Rule().Rule
	if fact.Event == domain.ListOrders && !o.Channels.IsMachine(shop, fact.Destination) {
		thread = domain.ListThread(fact.Rule().Rule)
	} else if !fact.IsDigest() {
		return payload, domain.ErrErased
	}
	for _, recipient := range Recipients(shop, fact.Destination) {
		if strings.TrimPrefix(fact.Thread, thread) == threadSuffix(o.Keys, recipient) {
			written, err := o.Digests.Rewrite(view, shop, queued, outbound)
			msg := domain.OutboundMessage{DeliveryID: fact.ID, Recipient: recipient, Message: written.Message}
			return domain.Payload{Outbound: &msg, Buyers: written.Buyers}, err
		}
	}
	return payload, domain.ErrErased // its recipient has left the destination
}
