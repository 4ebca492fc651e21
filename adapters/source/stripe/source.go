// Package stripe receives Stripe's payment callbacks.
package stripe

import (
	_ "embed" // for words.yaml
	"encoding/hex"
	"regexp"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/templates/words"
)

// Type is the source's type in a shop file.
const Type = "stripe"

const signatureHeader = "Stripe-Signature"

var (
	apiKey        = regexp.MustCompile(`^[srp]k_(live|test)_`)
	signingSecret = domain.Because("stripe.secret")
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, SignatureHeader: signatureHeader, Rank: 20, Color: "light-dark(#4752c4, #9ba4f8)",
	Settings: []domain.Setting{inbound.SecretSetting},
	Lacks: strings.Fields(`payment.customer.company payment.customer.company_id payment.customer.vat_id
		refund.customer.company refund.customer.company_id refund.customer.vat_id
		dispute.customer.company dispute.customer.company_id dispute.customer.vat_id dispute.customer.phone`),
}

// Source is the adapter for Stripe.
type Source struct{ inbound.Masker }

// New returns the adapter. The masked URLs open a buyer's checkout, receipt or invoice without a login.
func New(remote.Config) Source {
	return Source{inbound.NewMasker("url", "receipt_url", "invoice_pdf", "pdf", `hosted_\w+_url`, "instructions_url")}
}

// Check also catches an API key pasted in place of the signing secret.
func (Source) Check(source domain.Source) domain.Problems {
	problems := inbound.CheckSecret(source, signingSecret)
	if apiKey.MatchString(source.Settings.Secret("secret").Reveal()) {
		problems.Add("secret", "stripe.api_key", signingSecret)
	}
	return problems
}

// Describe implements sources.Source.
func (Source) Describe() domain.Description { return description }

// Yields implements sources.Source.
func (Source) Yields() []domain.EventName {
	return []domain.EventName{domain.PaymentRecorded, domain.PaymentFailed, domain.RefundRecorded, domain.DisputeOpened}
}

// CheckTopic implements sources.Source.
func (Source) CheckTopic(topic string) error {
	return inbound.CheckTopic(topic, ".", "customer.subscription.deleted")
}

// Verify checks any v1 signature over "t.body". The key is the whole whsec_ string, not decoded.
func (Source) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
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
	if !inbound.Fresh(timestamp, now) ||
		!inbound.Signed(source.Secrets("secret", now), timestamp+".", request.Body, hex.EncodeToString, signatures...) {
		return domain.Webhook{}, inbound.ErrSignature
	}

	// A body that is no event leaves both empty, and Translate says why.
	head, _ := inbound.Decode[head](request.Body)
	key := "event " + head.ID.ID()
	if head.ID.ID() == "" {
		key = "body " + inbound.Digest(request.Body)
	}
	return domain.Webhook{Topic: inbound.Topic(head.Type), RepeatKeys: []string{key}, Body: request.Body}, nil
}
