package inbox

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"notify/adapters/richtext/preview"
)

const signatureLife = 5 * time.Minute

// ExpectSecret makes the named receiver verify signatures, of either kind, and
// their age. Without it the receiver only requires that there is one.
func (in *Inbox) ExpectSecret(name, secret string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.secrets[name] = secret
}

func (in *Inbox) receiverService() service {
	return service{
		kind: HTTP, route: "/hooks/{name}", title: "Signed HTTP",
		check:     in.checkEvent,
		read:      preview.ReadData,
		succeed:   func(w http.ResponseWriter, _ *http.Request, _ int) { w.WriteHeader(http.StatusNoContent) },
		fail:      failInPlainText,
		malformed: answer{status: http.StatusBadRequest},
		revoked:   answer{status: http.StatusGone},
	}
}

func (in *Inbox) checkEvent(request *http.Request, body []byte) error {
	in.mu.Lock()
	secret := in.secrets[request.PathValue("name")]
	in.mu.Unlock()
	header, forbidden := request.Header, answer{status: http.StatusForbidden}
	seconds, err := strconv.ParseInt(cmp.Or(header.Get("X-Notify-Timestamp"), header.Get(standardwebhooks.HeaderWebhookTimestamp)), 10, 64)
	switch {
	case err != nil || header.Get("X-Notify-Signature")+header.Get(standardwebhooks.HeaderWebhookSignature) == "":
		return forbidden.because("the request is not signed")
	case secret == "":
	case in.config.Clock().Sub(time.Unix(seconds, 0)).Abs() > signatureLife:
		return forbidden.because("the signature is stale")
	case !signedWith(secret, header, body):
		return forbidden.because("the signature is wrong")
	}
	var event struct {
		ID, Type  string
		CreatedAt time.Time `json:"created_at"`
		Data      map[string]json.RawMessage
	}
	if err := json.Unmarshal(body, &event); err != nil {
		return err
	}
	delivery := header.Get("X-Notify-Delivery")
	if event.ID == "" || delivery == "" || event.ID == delivery || event.Type != header.Get("X-Notify-Event") || event.Data == nil {
		return errors.New("the event needs data, an id apart from the delivery's, and the type that its header names")
	}
	return nil
}

func signedWith(secret string, header http.Header, body []byte) bool {
	if header.Get(standardwebhooks.HeaderWebhookSignature) != "" {
		verifier, err := standardwebhooks.NewWebhook(secret)
		return err == nil && verifier.VerifyIgnoringTimestamp(body, header) == nil
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(header.Get("X-Notify-Timestamp") + "." + string(body)))
	expected := "v1=" + hex.EncodeToString(mac.Sum(nil))
	for candidate := range strings.SplitSeq(header.Get("X-Notify-Signature"), ",") {
		if hmac.Equal([]byte(strings.TrimSpace(candidate)), []byte(expected)) {
			return true
		}
	}
	return false
}
