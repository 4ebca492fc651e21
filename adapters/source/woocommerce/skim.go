package woocommerce

import (
	"cmp"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// Skim implements sources.Skimmer.
func (*Source) Skim(webhook domain.Webhook) []domain.Signal {
	sent, err := inbound.Decode[struct {
		ID         inbound.Text `json:"id"`
		Key        string       `json:"order_key"`
		Created    inbound.Text `json:"date_created_gmt"`
		CustomerID inbound.Text `json:"customer_id"`
		Billing    contact      `json:"billing"`
		Shipping   contact      `json:"shipping"`
	}](webhook.Body)
	id := sent.ID.ID()
	if err != nil || id == "" || !strings.HasPrefix(webhook.Topic, "order.") {
		return nil
	}
	return inbound.Shorten(webhook.Body, domain.Signal{
		Entity: domain.Entity{Kind: domain.KindOrder, ID: id},
		Buyer:  shop{origin: webhook.Origin}.buyer(sent.Billing.Email, sent.CustomerID), BuyerName: cmp.Or(sent.Billing.name(), sent.Shipping.name()),
		Detail: &domain.Detail{Order: &domain.Order{ID: id, Number: id, UID: order{Key: sent.Key}.uid(), CreatedAt: sent.Created.Time(gmtLayout)}},
	})
}
