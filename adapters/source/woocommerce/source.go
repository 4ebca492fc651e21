// Package woocommerce receives WooCommerce's webhooks. They show an order as it is when they are sent and sign only
// the body, so what happened is found by comparing states. With a key for the REST API it also registers the
// webhooks, and reads what they missed.
package woocommerce

import (
	_ "embed" // for words.yaml
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/templates/words"
)

// Type is the source's type in a shop file.
const Type = "woocommerce"

// The settings that open the API.
const (
	siteSetting   = "site"
	keySetting    = "consumer_key"
	secretSetting = "consumer_secret"
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, SignatureHeader: signatureHeader, Rank: 30, Color: "light-dark(#7440b8, #c6a2f5)",
	Settings: []domain.Setting{
		{Key: siteSetting, Doc: "The address of a WooCommerce shop's home page", API: true, Identity: true, Address: true},
		{Key: keySetting, Doc: "The consumer key of a WooCommerce REST API key that may read and write", API: true, Identity: true, Secret: true},
		{Key: secretSetting, Doc: "The consumer secret of that key", API: true, Identity: true, Secret: true},
		inbound.OptionalSecretSetting, inbound.DomainSetting,
	},
	Lacks: strings.Fields(`order.to_pay order.tags order.pickup_point order.tracking_number order.shop_note
		order.items[].supplier order.items[].brand order.items[].surcharges order.items[].location
		customer.company_id customer.vat_id review.order_id review.order_number`),
	NeedsAPI: []string{string(domain.ReviewCreated), domain.OrderCountVariable, "product.price", "product.currency"},
}

// Source is the adapter for WooCommerce.
type Source struct {
	inbound.Masker
	config remote.Config
	pauses remote.Pauses
}

var _ interface {
	sources.RemoteSource
	sources.Poller
	sources.OrderCounter
	sources.Authorizer
	sources.Skimmer
	sources.Restorer
	sources.Lagger
} = (*Source)(nil)

// New returns the adapter. The masked members open a buyer's order without a login.
func New(config remote.Config) *Source {
	return &Source{Masker: inbound.NewMasker("order_key", "payment_url"), config: config.WithDefaults()}
}

// Check requires a secret, or a site with both parts of a key.
func (a *Source) Check(source domain.Source) (problems domain.Problems) {
	typed, hasKey := source.Settings.Text(siteSetting), description.HasCredentials(source.Settings)
	if typed != "" || hasKey {
		_, err := a.siteOf(source)
		problems.AddError(siteSetting, err)
	}
	switch {
	case hasKey || typed != "" && source.Settings.Secret("secret") == "":
		problems = append(problems, checkKey(source)...)
	default:
		problems = append(problems, inbound.CheckSecret(source, domain.Because("woocommerce.secret"))...)
	}
	return append(problems, inbound.CheckDomain(source, inbound.Host, domain.Because("woocommerce.domain"))...)
}

func checkKey(source domain.Source) (problems domain.Problems) {
	key, secret := credentials(source)
	switch {
	case key == "":
		problems.Add(keySetting, "woocommerce.no_key")
	case strings.HasPrefix(key, "cs_"):
		problems.Add(keySetting, "woocommerce.secret_as_key")
	}
	switch {
	case secret == "":
		problems.Add(secretSetting, "woocommerce.no_consumer_secret")
	case strings.HasPrefix(secret, "ck_"):
		problems.Add(secretSetting, "woocommerce.key_as_secret")
	}
	return problems
}

func credentials(source domain.Source) (key, secret string) {
	return strings.TrimSpace(source.Settings.Secret(keySetting).Reveal()), strings.TrimSpace(source.Settings.Secret(secretSetting).Reveal())
}

func hasAPI(source domain.Source) bool { return description.HasCredentials(source.Settings) }

// Describe implements sources.Source.
func (*Source) Describe() domain.Description { return description }

// Yields implements sources.Source.
func (*Source) Yields() []domain.EventName {
	return []domain.EventName{
		domain.OrderCreated, domain.OrderPaid, domain.OrderStatusChanged, domain.OrderCancelled, domain.OrderDeleted,
		domain.RefundRecorded, domain.CustomerCreated, domain.ProductCreated, domain.ProductUpdated,
		domain.StockLow, domain.StockSoldOut, domain.StockReplenished, domain.ReviewCreated,
	}
}

// CheckTopic implements sources.Source.
func (*Source) CheckTopic(topic string) error {
	return inbound.CheckTopic(topic, ".", "coupon.created")
}

// Connections is low, since many shops run on hosting with a handful of PHP workers, which their buyers need.
func (*Source) Connections() int { return 2 }

// Pool implements sources.RemoteSource. The shops share no server, so it only bounds what slow ones can tie up.
func (*Source) Pool() domain.Pool { return domain.Pool{Name: Type, Size: 64, Reserved: 32} }

// Spacing implements sources.Poller. WooCommerce sets no limit on reads, and never sends a webhook again.
func (*Source) Spacing() int { return 1 }
