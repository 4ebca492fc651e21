package deliver

import (
	"errors"
	"strings"

	"notify/app"
	"notify/domain"
)

// DigestWriter writes a digest's message again from the lines that are left. It fails with domain.ErrErased if none is.
type DigestWriter interface {
	Rewrite(view app.View, shop *domain.Shop, queued domain.Entry) (Rewritten, error)
}

// message reads what a delivery is to send, or fails with domain.ErrErased.
// A digest is erased with any of its buyers, and is then written anew so that the others' orders are still announced.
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
	if !fact.IsDigest() {
		return payload, domain.ErrErased
	}
	for _, recipient := range Recipients(shop, fact.Destination) {
		if strings.TrimPrefix(fact.Thread, "digest/"+fact.Rule().Rule) == threadSuffix(o.Keys, recipient) {
			written, err := o.Digests.Rewrite(view, shop, queued)
			msg := domain.OutboundMessage{DeliveryID: fact.ID, Recipient: recipient, Message: written.Message}
			return domain.Payload{Outbound: &msg, Buyers: written.Buyers}, err
		}
	}
	return payload, domain.ErrErased // its recipient has left the destination
}
