// Package agovena receives the webhooks of the Agovena commerce platform.
package agovena

import (
	_ "embed" // for words.yaml
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
	"notify/templates/words"
)

// Type is the source's type in a shop file.
const Type = "agovena"

const (
	eventHeader     = "X-Agovena-Event"
	deliveryHeader  = "X-Agovena-Delivery"
	timestampHeader = "X-Agovena-Timestamp"
	signatureHeader = "X-Agovena-Signature"
)

// Each shop sets how many decimal places a currency has, whatever ISO 4217 says, and webhooks do not include it.
const (
	defaultPrecision = 2
	maxPrecision     = 6
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, SignatureHeader: signatureHeader, Rank: 10, Color: "light-dark(#0f766e, #5ad6c8)",
	Settings: []domain.Setting{inbound.SecretSetting, {
		Key: "precision", Kind: domain.PerCurrencySetting, Doc: "Agovena's decimal places, 0 to 6, for each currency that the shop has not left at 2",
	}},
	Lacks: strings.Fields(`order.to_pay order.customer order.note order.items order.more_items order.payment_method order.shipping_method
		order.admin_url order.total_without_tax order.items_total order.shipping_total order.coupons order.tags order.sales_channel
		order.point_of_sale order.cash_on_delivery order.pickup_point order.tracking_number order.shop_note order.attributes
		order.shipping_address order.billing_address
		payment.method payment.reason payment.customer payment.admin_url refund.method refund.reason refund.customer refund.admin_url
		credit_note.number credit_note.reason credit_note.customer credit_note.admin_url credit_note.paid credit_note.due_at
		credit_note.credited`),
}

// Source is the adapter for Agovena.
type Source struct{ inbound.Masker }

// New returns the adapter.
func New() Source { return Source{inbound.NewMasker()} }

// Check implements sources.Source.
func (Source) Check(source domain.Source) domain.Problems {
	problems := inbound.CheckSecret(source, domain.Because("agovena.secret"))
	precision := source.Settings["precision"].PerCurrency
	for _, code := range slices.Sorted(maps.Keys(precision)) {
		switch places := precision[code]; {
		case !domain.IsCurrencyCode(code) || code != strings.ToUpper(code):
			problems.Add("precision", "agovena.not_currency", code)
		case places < 0 || places > maxPrecision:
			problems.Add("precision", "agovena.precision_range", code, places, maxPrecision)
		}
	}
	return problems
}

// Describe implements sources.Source.
func (Source) Describe() domain.Description { return description }

// Yields lists Agovena's six events, whose names are the catalogue's.
func (Source) Yields() []domain.EventName {
	return []domain.EventName{
		domain.OrderCreated, domain.OrderPaid, domain.OrderCancelled,
		domain.PaymentRecorded, domain.RefundRecorded, domain.CreditNoteIssued,
	}
}

// CheckTopic implements sources.Source.
func (Source) CheckTopic(topic string) error { return inbound.CheckTopic(topic, ".", "order.created") }

// Verify checks the signature over "timestamp.body". The topic comes from the body, which is signed.
func (Source) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	timestamp := request.Header.Get(timestampHeader)
	if !inbound.Fresh(timestamp, now) ||
		!inbound.Signed(source.Secrets("secret", now), timestamp+".", request.Body, hex.EncodeToString, candidates(request)...) {
		return domain.Webhook{}, inbound.ErrSignature
	}

	// A body that is no envelope leaves both empty, and Translate says why.
	head, _ := inbound.Decode[struct {
		ID   inbound.Text `json:"id"`
		Type string       `json:"type"`
	}](request.Body)
	webhook := domain.Webhook{
		Topic:   inbound.Topic(head.Type),
		Headers: inbound.Keep(request.Header, eventHeader, deliveryHeader, timestampHeader),
		Body:    request.Body,
	}
	// One key always comes from the body, so a replay under a new delivery id is still a repeat.
	if id := head.ID.ID(); id != "" {
		webhook.RepeatKeys = []string{"envelope " + id}
	} else {
		webhook.RepeatKeys = []string{"body " + inbound.Digest(request.Body)}
	}
	if delivery := webhook.Headers[deliveryHeader]; delivery != "" {
		webhook.RepeatKeys = append(webhook.RepeatKeys, "delivery "+delivery)
	}
	return webhook, nil
}

func candidates(request sources.Request) []string {
	var signatures []string
	for _, header := range request.Header.Values(signatureHeader) {
		for candidate := range strings.FieldsFuncSeq(header, func(r rune) bool { return r == ',' || r == ';' }) {
			if signature, ok := strings.CutPrefix(strings.TrimSpace(candidate), "v1="); ok {
				signatures = append(signatures, signature)
			}
		}
	}
	return signatures
}
