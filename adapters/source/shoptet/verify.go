package shoptet

import (
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const signatureHeader = "Shoptet-Webhook-Signature"

// Verify checks the HMAC-SHA1 of the raw body against the key in force and those replaced within the hour.
func (a *Adapter) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	signature, err := hex.DecodeString(request.Header.Get(signatureHeader))
	if err != nil || len(signature) != sha1.Size {
		return domain.Webhook{}, domain.Errorf(domain.Forbidden, "the %s header is missing or malformed", signatureHeader)
	}
	keys, err := recallKeys(source.State.Memory)
	if err != nil {
		return domain.Webhook{}, err
	}
	if !keys.signed(request.Body, signature, now) {
		a.refused.note(keys.Current, request.Body, now)
		return domain.Webhook{}, domain.Errorf(domain.Forbidden, "the signature does not match")
	}
	webhook, _ := asWebhook(request.Body)
	return webhook, nil
}

func (k keyring) signed(body, signature []byte, now time.Time) bool {
	matches := func(key domain.Secret) bool {
		mac := hmac.New(sha1.New, []byte(key.Reveal()))
		mac.Write(body)
		return key != "" && hmac.Equal(mac.Sum(nil), signature)
	}
	return matches(k.Current) || slices.ContainsFunc(k.Retired, func(old domain.RetiredSecret) bool {
		return remote.Recent(old.Until.Add(-keyOverlap), now, keyOverlap) && matches(old.Secret)
	})
}

// asWebhook names a body's topic and repeat key. For an unreadable body the notice has at most the event.
func asWebhook(body []byte) (domain.Webhook, notice) {
	n, err := readNotice(body)
	if err != nil {
		digest := sha256.Sum256(body)
		return domain.Webhook{Topic: n.Event, RepeatKeys: []string{"unreadable " + hex.EncodeToString(digest[:])}, Body: body}, n
	}
	return domain.Webhook{Topic: n.Event, RepeatKeys: []string{n.repeatKey()}, Body: body}, n
}
