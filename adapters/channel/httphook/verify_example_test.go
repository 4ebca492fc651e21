package httphook_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// verify reports whether Notify sent this body within the last five minutes.
func verify(secret string, header http.Header, body []byte, now time.Time) bool {
	timestamp := header.Get("X-Notify-Timestamp")
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	if secret == "" || err != nil || now.Sub(time.Unix(seconds, 0)).Abs() > 5*time.Minute {
		return false
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(timestamp + "."))
	mac.Write(body)
	expected := "v1=" + hex.EncodeToString(mac.Sum(nil))
	for _, signature := range strings.Split(header.Get("X-Notify-Signature"), ",") {
		if hmac.Equal([]byte(strings.TrimSpace(signature)), []byte(expected)) {
			return true
		}
	}
	return false
}
