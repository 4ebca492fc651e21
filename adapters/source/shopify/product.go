package shopify

import (
	"context"
	"net/url"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

type product struct {
	head
	Title       string                `json:"title"`
	Vendor      string                `json:"vendor"`
	Handle      string                `json:"handle"`
	PublishedAt string                `json:"published_at"`
	Variants    inbound.List[variant] `json:"variants"`
}

type variant struct {
	SKU   inbound.Text `json:"sku"`
	Price inbound.Text `json:"price"`
}

// productURL is empty for a product that the shop does not show. Shopify leads from this address to the shop's own domain.
func productURL(shop, handle, publishedAt string) string {
	if shop == "" || handle == "" || publishedAt == "" {
		return ""
	}
	return "https://" + shop + "/products/" + url.PathEscape(handle)
}

// revision tells a product's changes apart, also within one second.
func (p product) revision() string {
	_, updated := p.times()
	lead := p.Variants.First()
	// The API writes 10.5 where a webhook has 10.50.
	units, fraction, _ := strings.Cut(string(lead.Price), ".")
	shown := strings.Join([]string{p.Title, string(lead.SKU), units, strings.TrimRight(fraction, "0")}, "\n")
	return updated.Format(time.RFC3339) + " " + inbound.Digest([]byte(shown))[:8]
}

func readProduct(source domain.Source, webhook domain.Webhook) []domain.Signal {
	sent, err := inbound.Decode[product](webhook.Body)
	if err != nil || !sent.is("Product", sent.Title != "") {
		return nil
	}
	created, updated := sent.times()
	known, _ := remote.Recall[struct{ Currency string }](source.State.Memory)
	lead := sent.Variants.First()
	signal := domain.Signal{Entity: domain.Entity{Kind: domain.KindProduct, ID: sent.ID.ID()}, Detail: &domain.Detail{
		Product: &domain.Product{
			ID: sent.ID.ID(), Name: sent.Title, SKU: string(lead.SKU), Brand: sent.Vendor,
			Price: lead.Price.MoneyOrNil(known.Currency), Currency: known.Currency, URL: productURL(webhook.Origin, sent.Handle, sent.PublishedAt),
		},
		Test: webhook.Headers[testHeader] == "true",
	}}
	switch {
	case webhook.Topic == "products/update":
		signal.Events, signal.At, signal.Revision = []domain.EventName{domain.ProductUpdated}, updated, sent.revision()
	case inbound.JustCreated(created, updated):
		signal.Events, signal.At = []domain.EventName{domain.ProductCreated}, created
	default:
		return nil
	}
	return []domain.Signal{signal}
}

type productNode struct {
	headNode
	Title, Vendor, Handle, PublishedAt string
	Variants                           page[variant]
}

func (n productNode) body() object {
	return n.with("Product", object{"title": n.Title, "vendor": n.Vendor, "handle": n.Handle, "published_at": n.PublishedAt, "variants": n.Variants.Nodes})
}

func (s *session) fetchProduct(ctx context.Context, signal domain.Signal) (*domain.Detail, error) {
	node, err := askOne[productNode](ctx, s, productQuery, "Product", signal.Entity.ID)
	if err != nil {
		return nil, err
	}
	return s.detailIn("products/update", node.body()), nil
}
