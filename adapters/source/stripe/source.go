// Package stripe receives Stripe's events. Given a key to the API, it also keeps an endpoint registered and catches up.
package stripe

import (
	"cmp"
	_ "embed" // for words.yaml
	"encoding/hex"
	"net/http"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

// Type is the source's type in a shop file.
const Type = "stripe"

const (
	signatureHeader = "Stripe-Signature"
	keySetting      = "api_key"
)

var (
	anyKey        = lazyregexp.New(`^[srp]k_(live|test)_`)
	usableKey     = lazyregexp.New(`^[sr]k_(live|test)_[\w-]{1,500}$`)
	signingSecret = domain.Because("stripe.secret")
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, SignatureHeader: signatureHeader, Rank: 20, Color: "light-dark(#4752c4, #9ba4f8)",
	Settings: []domain.Setting{
		{
			Key: keySetting, Secret: true, Identity: true, API: true,
			Doc: "A restricted or secret key of Stripe's API, with which Notify registers its own endpoint and catches up",
		},
		inbound.OptionalSecretSetting,
	},
	Lacks: strings.Fields(`payment.customer.company payment.customer.company_id payment.customer.vat_id
		refund.customer.company refund.customer.company_id refund.customer.vat_id
		dispute.customer.company dispute.customer.company_id dispute.customer.vat_id dispute.customer.phone`),
}

// Source is the adapter for Stripe.
type Source struct {
	inbound.Masker
	apiURL    string
	transport http.RoundTripper
	clock     app.Clock
	pauses    remote.Pauses
	refused   refusals
}

var (
	_ sources.RemoteSource = (*Source)(nil)
	_ sources.Poller       = (*Source)(nil)
)

// New returns the adapter. The masked URLs open a buyer's checkout, receipt or invoice without a login.
func New(config remote.Config) *Source {
	config = config.WithDefaults()
	return &Source{
		Masker: inbound.NewMasker("url", "receipt_url", "invoice_pdf", "pdf", `hosted_\w+_url`, "instructions_url"),
		apiURL: cmp.Or(config.APIURL, defaultAPIURL), transport: remote.VendorTransport(poolSize), clock: config.Clock,
	}
}

// Check requires a key or a signing secret, and catches one that was pasted in place of the other.
func (*Source) Check(source domain.Source) (problems domain.Problems) {
	key, secret := keyOf(source).Reveal(), source.Settings.Secret("secret").Reveal()
	switch {
	case key == "" && secret == "":
		problems.Add("secret", "stripe.no_credentials")
	case anyKey.MatchString(secret):
		problems.Add("secret", "stripe.api_key", signingSecret)
	}
	switch {
	case strings.HasPrefix(key, "pk_"):
		problems.Add(keySetting, "stripe.key_publishable")
	case strings.HasPrefix(key, "whsec_"):
		problems.Add(keySetting, "stripe.key_is_secret")
	case key != "" && !usableKey.MatchString(key):
		problems.Add(keySetting, "stripe.key_malformed")
	}
	return problems
}

func keyOf(source domain.Source) domain.Secret { return source.Settings.Secret(keySetting) }

// Describe implements sources.Source.
func (*Source) Describe() domain.Description { return description }

// Yields implements sources.Source.
func (*Source) Yields() []domain.EventName {
	return []domain.EventName{domain.PaymentRecorded, domain.PaymentFailed, domain.RefundRecorded, domain.DisputeOpened}
}

// CheckTopic implements sources.Source.
func (*Source) CheckTopic(topic string) error {
	return inbound.CheckTopic(topic, ".", "customer.subscription.deleted")
}

// Verify checks any v1 signature over "t.body". The key is the whole whsec_ string, not decoded.
func (s *Source) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	var timestamp string
	var signatures []string
	for pair := range strings.SplitSeq(request.Header.Get(signatureHeader), ",") {
		switch scheme, value, _ := strings.Cut(strings.TrimSpace(pair), "="); scheme {
		case "t":
			timestamp = value
		case "v1":
			signatures = append(signatures, value)
		}
	}
	if !inbound.Fresh(timestamp, now) {
		return domain.Webhook{}, inbound.ErrSignature
	}
	own := endpointSecrets(source, now)
	if !inbound.Signed(append(source.Secrets("secret", now), own...), timestamp+".", request.Body, hex.EncodeToString, signatures...) {
		if len(own) > 0 {
			s.refused.note(own[0], request.Body)
		}
		return domain.Webhook{}, inbound.ErrSignature
	}
	return asWebhook(request.Body), nil
}

// asWebhook gives an event the same repeat key, whether it was sent or listed.
func asWebhook(body []byte) domain.Webhook {
	// A body that is no event leaves both empty, and Translate says why.
	head, _ := inbound.Decode[head](body)
	key := "event " + head.ID.ID()
	if head.ID.ID() == "" {
		key = "body " + inbound.Digest(body)
	}
	return domain.Webhook{Topic: inbound.Topic(head.Type), RepeatKeys: []string{key}, Body: body}
}
