// Package shopify receives Shopify's webhooks. Shopify signs only the body, so a
// header says which body to expect and the body has to bear it out.
package shopify

import (
	_ "embed" // for words.yaml
	"encoding/base64"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/templates/words"
)

// Type is the source's type in a shop file.
const Type = "shopify"

const (
	signatureHeader = "X-Shopify-Hmac-Sha256"
	topicHeader     = "X-Shopify-Topic"
	domainHeader    = "X-Shopify-Shop-Domain"
	eventHeader     = "X-Shopify-Event-Id"
	testHeader      = "X-Shopify-Test"
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, SignatureHeader: signatureHeader, Rank: 40, Color: "light-dark(#427414, #a3d468)",
	Settings: []domain.Setting{inbound.SecretSetting, inbound.DomainSetting},
	Lacks: strings.Fields(`order.pickup_point order.shop_note order.customer.company_id order.customer.vat_id order.customer.order_count
		order.items[].surcharges order.items[].location refund.customer customer.company_id customer.vat_id`),
}

// Source is the adapter for Shopify.
type Source struct{ inbound.Masker }

// New returns the adapter. The masked URLs hold keys to a buyer's order or checkout.
func New(remote.Config) Source {
	return Source{inbound.NewMasker(
		"order_status_url", "abandoned_checkout_url", "invoice_url", "landing_site", "referring_site", "multipass_identifier")}
}

// Check implements sources.Source.
func (Source) Check(source domain.Source) domain.Problems {
	problems := inbound.CheckSecret(source, domain.Because("shopify.secret"))
	return append(problems, inbound.CheckDomain(source, shopDomain,
		domain.Because("shopify.domain"))...)
}

// Describe implements sources.Source.
func (Source) Describe() domain.Description { return description }

// Yields implements sources.Source.
func (Source) Yields() []domain.EventName {
	return []domain.EventName{
		domain.OrderCreated, domain.OrderPaid, domain.OrderStatusChanged, domain.OrderCancelled, domain.OrderDeleted,
		domain.RefundRecorded, domain.CustomerCreated,
	}
}

// CheckTopic implements sources.Source.
func (Source) CheckTopic(topic string) error {
	return inbound.CheckTopic(topic, "/", "products/create")
}

// Verify checks the signature over the body.
func (Source) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	if !inbound.Signed(source.Secrets("secret", now), "", request.Body, base64.StdEncoding.EncodeToString, request.Header.Get(signatureHeader)) {
		return domain.Webhook{}, inbound.ErrSignature
	}
	webhook := domain.Webhook{
		Topic:  inbound.Topic(request.Header.Get(topicHeader)),
		Origin: shopDomain(request.Header.Get(domainHeader)),
		Headers: inbound.Keep(request.Header, topicHeader, domainHeader, eventHeader, testHeader,
			"X-Shopify-Webhook-Id", "X-Shopify-Triggered-At", "X-Shopify-Api-Version"),
		Body: request.Body,
	}

	// A retry carries the original body, and so does a replay under new headers.
	webhook.RepeatKeys = []string{"body " + webhook.Topic + " " + inbound.Digest(request.Body)}
	// A second subscription may spell the same event in another API version. The signed
	// id and time keep an old body from claiming the key of an event yet to come.
	if event := webhook.Headers[eventHeader]; event != "" {
		if head, err := inbound.Decode[head](request.Body); err == nil && head.ID.ID() != "" {
			changed := head.UpdatedAt.Time(time.RFC3339).Format(time.RFC3339)
			webhook.RepeatKeys = append(webhook.RepeatKeys, strings.Join([]string{"event", webhook.Topic, changed, head.ID.ID(), event}, " "))
		}
	}
	return webhook, nil
}

// shopDomain returns the name.myshopify.com in text, or nothing. Links are built only to such a host.
func shopDomain(text string) string {
	host := inbound.Host(text)
	if !strings.HasSuffix(host, ".myshopify.com") {
		return ""
	}
	return host
}
