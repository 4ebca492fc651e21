package stripe

import (
	"notify/adapters/source/inbound"
	"notify/domain"
)

// Skim implements sources.Skimmer.
func (*Source) Skim(webhook domain.Webhook) []domain.Signal {
	sent, _ := inbound.Decode[event](webhook.Body) // what came before an odd member is still of use
	o := sent.Data.Object
	if len(o.payments()) == 0 {
		return nil
	}
	return inbound.Shorten(webhook.Body, domain.Signal{Buyer: o.buyer(), BuyerName: o.person().Name, Payments: o.payments()})
}
