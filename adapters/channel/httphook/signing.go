package httphook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"notify/domain"
)

const signingStandard = "standard"

var signings = []string{"v1", signingStandard}

// The form of a Standard Webhooks secret.
const (
	standardPrefix = "whsec_"
	minKeyBytes    = 24
	maxKeyBytes    = 64
)

func checkSigning(settings domain.Settings) (problems domain.Problems) {
	signing, secret := settings.Text("signing"), settings.Secret("secret")
	if signing != "" && !slices.Contains(signings, signing) {
		problems.Add("signing", "http.unknown_signing", signing, domain.Choices(signing, signings))
	}
	if strings.TrimSpace(secret.Reveal()) == "" {
		problems.Add("secret", "http.no_secret")
	} else if signing == signingStandard && standardKey(secret) == nil {
		problems.Add("secret", "http.standard_secret", standardPrefix, minKeyBytes, maxKeyBytes)
	}
	return problems
}

// standardKey returns nil for a secret that is not in the standard's form.
func standardKey(secret domain.Secret) []byte {
	encoded, prefixed := strings.CutPrefix(strings.TrimSpace(secret.Reveal()), standardPrefix)
	key, err := base64.StdEncoding.DecodeString(encoded)
	if !prefixed || err != nil || len(key) < minKeyBytes || len(key) > maxKeyBytes {
		return nil
	}
	return key
}

// sign adds a signature for each secret in force.
func sign(header http.Header, destination domain.Destination, deliveryID string, body []byte, now time.Time) error {
	if err := checkSigning(destination.Settings).Err(); err != nil {
		return err
	}
	timestamp := strconv.FormatInt(now.Unix(), 10)
	var signatures []string
	if destination.Settings.Text("signing") != signingStandard {
		for _, secret := range destination.Secrets("secret", now) {
			mac := hmac.New(sha256.New, []byte(secret.Reveal()))
			mac.Write([]byte(timestamp + "."))
			mac.Write(body)
			signatures = append(signatures, "v1="+hex.EncodeToString(mac.Sum(nil)))
		}
		header.Set("X-Notify-Timestamp", timestamp)
		header.Set("X-Notify-Signature", strings.Join(signatures, ","))
		return nil
	}
	for _, secret := range destination.Secrets("secret", now) {
		signer, err := standardwebhooks.NewWebhookRaw(standardKey(secret))
		if err != nil {
			continue // a secret retired by the change from v1 has another form
		}
		signature, err := signer.Sign(deliveryID, now, body)
		if err != nil {
			return err
		}
		signatures = append(signatures, signature)
	}
	header.Set(standardwebhooks.HeaderWebhookID, deliveryID)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, timestamp)
	header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	return nil
}
