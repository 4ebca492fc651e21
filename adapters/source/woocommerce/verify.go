package woocommerce

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	signatureHeader = "X-Wc-Webhook-Signature"
	topicHeader     = "X-Wc-Webhook-Topic"
	sourceHeader    = "X-Wc-Webhook-Source"
	hookHeader      = "X-Wc-Webhook-Id"
	deliveryHeader  = "X-Wc-Webhook-Delivery-Id"
)

var (
	ping = lazyregexp.New(`^webhook_id=\d{1,20}$`)
	// specialCharacters are the entities that WooCommerce decodes in a secret before it signs.
	specialCharacters = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#039;", "'", "&#39;", "'")
)

// Verify lets the unsigned ping through and checks the signature of all else.
func (*Source) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	if ping.Match(request.Body) {
		return domain.Webhook{}, sources.ErrPing
	}
	if !signed(source, request, now) {
		return domain.Webhook{}, inbound.ErrSignature
	}
	topic := inbound.Topic(request.Header.Get(topicHeader))
	webhook := domain.Webhook{
		Topic: topic, Origin: inbound.Host(request.Header.Get(sourceHeader)), Body: request.Body,
		// The delivery id is no key: all that is sent in one second shares it.
		RepeatKeys: []string{topic + " " + inbound.Digest(request.Body)},
		Headers:    inbound.Keep(request.Header, topicHeader, sourceHeader, hookHeader, deliveryHeader),
	}
	// A deletion or an action has only an id in its body, which another installation sends too.
	if strings.HasSuffix(topic, ".deleted") || strings.HasPrefix(topic, "action.") {
		installation := inbound.Digest([]byte(webhook.Origin + " " + source.Settings.Secret("secret").Reveal()))
		webhook.FormerKeys, webhook.RepeatKeys = webhook.RepeatKeys, []string{webhook.RepeatKeys[0] + " " + installation}
	}
	// An error or a page in place of the order reads the same for every order, and each stands for one that is missed.
	if !strings.HasPrefix(topic, "action.") && !bytes.Contains(request.Body, []byte(`"id"`)) {
		webhook.RepeatKeys[0] += " " + webhook.Headers[deliveryHeader]
	}
	// A product's body differs from one reading to the next, so a list finds this webhook by the state that it shows.
	if topic == productUpdated && hasAPI(source) {
		if sent, err := inbound.Decode[product](request.Body); err == nil && sent.ID.ID() != "" {
			webhook.RepeatKeys = append(webhook.RepeatKeys, sent.stateKey())
		}
	}
	// One shop can answer to several host names, and its secret is its own. All count as the first, where links lead.
	if source.Settings.Text("domain") == "" {
		webhook.Origin = cmp.Or(source.State.Origin, webhook.Origin)
	}
	return webhook, nil
}

// signed accepts the owner's secret and Notify's own.
func signed(source domain.Source, request sources.Request, now time.Time) bool {
	by := func(secrets []domain.Secret) bool {
		return inbound.Signed(secrets, "", request.Body, base64.StdEncoding.EncodeToString, request.Header.Get(signatureHeader))
	}
	typed := source.Secrets("secret", now)
	for i, secret := range typed {
		typed[i] = domain.Secret(specialCharacters.Replace(secret.Reveal()))
	}
	return by(typed) || by(ownSecrets(source, now))
}
