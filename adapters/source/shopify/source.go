// Package shopify receives Shopify's webhooks and, given an app's credentials, calls its GraphQL Admin API.
// Shopify signs only the body, so a header says which body to expect and the body has to bear it out.
// What the API answers is restated as a webhook's body and read by the same code, so that the two cannot differ.
package shopify

import (
	_ "embed" // for words.yaml
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/singleflight"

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
	Type: Type, SignatureHeader: signatureHeader, Rank: 40, Color: "light-dark(#427414, #a3d468)", Settings: settings,
	Lacks: strings.Fields(`order.pickup_point order.shop_note order.customer.company_id order.customer.vat_id
		order.items[].surcharges order.items[].location refund.customer customer.company_id customer.vat_id
		shipment.customer.company_id shipment.customer.vat_id`),
	NeedsAPI: []string{
		string(domain.StockLow), string(domain.StockSoldOut), string(domain.StockReplenished),
		domain.OrderCountVariable, "product.price", "product.currency",
	},
}

const (
	// connections is low because Shopify limits the cost of queries, which more at once would only use up sooner.
	connections = 2
	poolSize    = 64
	// spacing is long because Shopify itself retries a webhook for four hours.
	spacing = 3
)

// Adapter is the adapter for Shopify.
type Adapter struct {
	inbound.Masker
	config     remote.Config
	transport  http.RoundTripper
	pauses     remote.Pauses
	flights    singleflight.Group
	unfinished unfinishedOrders
}

var _ interface {
	sources.RemoteSource
	sources.Poller
	sources.OrderCounter
	sources.Skimmer
} = (*Adapter)(nil)

// New returns the adapter. The masked URLs hold keys to a buyer's order or checkout.
func New(config remote.Config) *Adapter {
	return &Adapter{
		Masker: inbound.NewMasker("order_status_url", "abandoned_checkout_url", "invoice_url", "landing_site", "referring_site", "multipass_identifier"),
		config: config.WithDefaults(), transport: remote.VendorTransport(poolSize),
	}
}

// Describe implements sources.Source.
func (*Adapter) Describe() domain.Description { return description }

// Connections implements sources.RemoteSource.
func (*Adapter) Connections() int { return connections }

// Pool implements sources.RemoteSource.
func (*Adapter) Pool() domain.Pool {
	return domain.Pool{Name: Type, Size: poolSize, Reserved: poolSize / 2}
}

// Spacing implements sources.Poller.
func (*Adapter) Spacing() int { return spacing }

// Yields implements sources.Source.
func (*Adapter) Yields() []domain.EventName {
	return slices.DeleteFunc(slices.Clone(domain.Catalogue()), func(event domain.EventName) bool { return eventTopics[event] == nil })
}

// CheckTopic implements sources.Source.
func (*Adapter) CheckTopic(topic string) error {
	return inbound.CheckTopic(topic, "/", "products/create")
}

// Verify checks the signature over the body. The client secret signs the app's webhooks, and the other secret those made by hand.
func (*Adapter) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	secrets := append(source.Secrets(secretKey, now), source.Settings.Secret(clientSecretKey))
	if !inbound.Signed(secrets, "", request.Body, base64.StdEncoding.EncodeToString, request.Header.Get(signatureHeader)) {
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
