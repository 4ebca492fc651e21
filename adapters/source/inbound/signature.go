// Package inbound holds what the adapters of self-contained webhooks share:
// checking an HMAC, reading a vendor's JSON, checking settings and masking
// credentials. What is signed, and how, stays with each vendor's adapter.
package inbound

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"strconv"
	"time"

	"notify/domain"
)

// Tolerance is how far a signed timestamp may be from Notify's clock, either way.
const Tolerance = 300 * time.Second

// ErrSignature is the error of a request that no secret signed just now.
var ErrSignature = errors.New("the signature is missing, wrong or stale")

// Signed reports whether any candidate is the HMAC-SHA256 of prefix and body under
// any secret, as encode spells it. It compares in constant time; an empty secret signs nothing.
func Signed(secrets []domain.Secret, prefix string, body []byte, encode func([]byte) string, candidates ...string) bool {
	for _, secret := range secrets {
		if secret == "" {
			continue
		}
		mac := hmac.New(sha256.New, []byte(secret.Reveal()))
		mac.Write([]byte(prefix))
		mac.Write(body)
		want := []byte(encode(mac.Sum(nil)))
		for _, candidate := range candidates {
			if hmac.Equal(want, []byte(candidate)) {
				return true
			}
		}
	}
	return false
}

// Fresh reports whether timestamp is Unix seconds, in digits alone, within Tolerance of now.
func Fresh(timestamp string, now time.Time) bool {
	seconds, err := strconv.ParseUint(timestamp, 10, 40)
	return err == nil && time.Unix(int64(seconds), 0).Sub(now.Truncate(time.Second)).Abs() <= Tolerance
}

// Digest identifies a body, for a repeat key.
func Digest(body []byte) string {
	sum := sha256.Sum256(body)
	return hex.EncodeToString(sum[:16])
}

// Keep returns the named headers that are present and short enough to be the vendor's.
func Keep(header http.Header, names ...string) map[string]string {
	const longest = 300
	kept := make(map[string]string, len(names))
	for _, name := range names {
		if value := header.Get(name); value != "" && len(value) <= longest {
			kept[name] = value
		}
	}
	return kept
}
