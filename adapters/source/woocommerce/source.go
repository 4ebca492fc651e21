// Package woocommerce receives WooCommerce's webhooks. They show an order as it is
// when they are sent and sign only the body, so what happened is found by comparing states.
package woocommerce

import (
	"bytes"
	"cmp"
	_ "embed" // for words.yaml
	"encoding/base64"
	"net/url"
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
const Type = "woocommerce"

const (
	signatureHeader = "X-Wc-Webhook-Signature"
	topicHeader     = "X-Wc-Webhook-Topic"
	sourceHeader    = "X-Wc-Webhook-Source"
)

var (
	ping = regexp.MustCompile(`^webhook_id=\d{1,20}$`)
	// sitePath is the folder of a WordPress site, with nothing in it that could lead a link elsewhere.
	sitePath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*/?$`)
	// specialCharacters are the entities that WooCommerce decodes in a secret before it signs.
	specialCharacters = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#039;", "'", "&#39;", "'")
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, SignatureHeader: signatureHeader, Rank: 30, Color: "light-dark(#7440b8, #c6a2f5)",
	Settings: []domain.Setting{inbound.SecretSetting, inbound.DomainSetting},
	Lacks: strings.Fields(`order.to_pay order.tags order.pickup_point order.tracking_number order.shop_note order.customer.order_count
		order.items[].supplier order.items[].brand order.items[].surcharges order.items[].location`),
}

// Source is the adapter for WooCommerce.
type Source struct{ inbound.Masker }

// New returns the adapter. The masked members open a buyer's order without a login.
func New(remote.Config) Source { return Source{inbound.NewMasker("order_key", "payment_url")} }

// Check implements sources.Source.
func (Source) Check(source domain.Source) domain.Problems {
	problems := inbound.CheckSecret(source, domain.Because("woocommerce.secret"))
	return append(problems, inbound.CheckDomain(source, inbound.Host,
		domain.Because("woocommerce.domain"))...)
}

// Describe implements sources.Source.
func (Source) Describe() domain.Description { return description }

// Yields implements sources.Source.
func (Source) Yields() []domain.EventName {
	return []domain.EventName{
		domain.OrderCreated, domain.OrderPaid, domain.OrderStatusChanged, domain.OrderCancelled, domain.OrderDeleted,
		domain.RefundRecorded,
	}
}

// CheckTopic implements sources.Source.
func (Source) CheckTopic(topic string) error { return inbound.CheckTopic(topic, ".", "coupon.created") }

// Verify lets the unsigned ping through and checks the signature of all else.
func (Source) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	if ping.Match(request.Body) {
		return domain.Webhook{}, sources.ErrPing
	}
	secrets := source.Secrets("secret", now)
	for i, secret := range secrets {
		secrets[i] = domain.Secret(specialCharacters.Replace(secret.Reveal()))
	}
	if !inbound.Signed(secrets, "", request.Body, base64.StdEncoding.EncodeToString, request.Header.Get(signatureHeader)) {
		return domain.Webhook{}, inbound.ErrSignature
	}
	topic := inbound.Topic(request.Header.Get(topicHeader))
	webhook := domain.Webhook{
		Topic: topic, Origin: inbound.Host(request.Header.Get(sourceHeader)), Body: request.Body,
		// The delivery id is no key: all that is sent in one second shares it.
		RepeatKeys: []string{topic + " " + inbound.Digest(request.Body)},
		Headers:    inbound.Keep(request.Header, topicHeader, sourceHeader, "X-Wc-Webhook-Id", "X-Wc-Webhook-Delivery-Id"),
	}
	// A deletion or an action has only an id in its body, which another installation sends too.
	if strings.HasSuffix(topic, ".deleted") || strings.HasPrefix(topic, "action.") {
		installation := inbound.Digest([]byte(webhook.Origin + " " + source.Settings.Secret("secret").Reveal()))
		webhook.FormerKeys, webhook.RepeatKeys = webhook.RepeatKeys, []string{webhook.RepeatKeys[0] + " " + installation}
	}
	// An error or a page in place of the order reads the same for every order, and each stands for one that is missed.
	if !strings.HasPrefix(topic, "action.") && !bytes.Contains(request.Body, []byte(`"id"`)) {
		webhook.RepeatKeys[0] += " " + webhook.Headers["X-Wc-Webhook-Delivery-Id"]
	}
	// One shop can answer to several host names, and its secret is its own. All count as the first, where links lead.
	if source.Settings.Text("domain") == "" {
		webhook.Origin = cmp.Or(source.State.Origin, webhook.Origin)
	}
	return webhook, nil
}

// adminURL leads to the classic editor's address, which the newer order storage redirects to its own.
func adminURL(webhook domain.Webhook, orderID string) string {
	site, err := url.Parse(webhook.Headers[sourceHeader])
	if err != nil || webhook.Origin == "" || site.User != nil || site.Scheme != "https" && site.Scheme != "http" || !sitePath.MatchString(site.Path) {
		return ""
	}
	if !strings.EqualFold(site.Hostname(), webhook.Origin) {
		site.Scheme, site.Host = "https", webhook.Origin
	}
	return site.Scheme + "://" + strings.ToLower(site.Host) + strings.TrimSuffix(site.Path, "/") +
		"/wp-admin/post.php?post=" + url.QueryEscape(orderID) + "&action=edit"
}
