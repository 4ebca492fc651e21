package shopify

import (
	"cmp"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// Skim implements sources.Skimmer.
func (*Adapter) Skim(webhook domain.Webhook) []domain.Signal {
	sent, err := inbound.Decode[struct {
		head
		OrderID  inbound.Text `json:"order_id"`
		Email    string       `json:"email"`
		Customer customer     `json:"customer"`
		Billing  address      `json:"billing_address"`
	}](webhook.Body)
	signal := domain.Signal{
		Buyer:     domain.Buyer{Email: cmp.Or(sent.Email, sent.Customer.Email), ID: sent.Customer.ID.ID()},
		BuyerName: cmp.Or(inbound.FullName(sent.Customer.FirstName, sent.Customer.LastName), sent.Billing.Name),
	}
	switch {
	case err != nil:
		return nil
	case strings.HasPrefix(webhook.Topic, "orders/") && sent.is("Order", true):
		signal.Entity = domain.Entity{Kind: domain.KindOrder, ID: sent.ID.ID()}
	case strings.Contains(webhook.Topic, "/") && sent.OrderID.ID() != "":
		signal.Order = sent.OrderID.ID()
	default:
		return nil
	}
	return inbound.Shorten(webhook.Body, signal)
}
