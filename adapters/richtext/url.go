package richtext

import (
	"fmt"
	"net/url"
	"strings"
)

const maxURLBytes = 2000

// SafeURL returns an http, https or mailto address with everything that could
// end it early in some markup percent-encoded. Any other address gives "".
func SafeURL(address string) string {
	address = strings.TrimSpace(address)
	if address == "" {
		return ""
	}
	parsed, err := url.Parse(address)
	if err != nil || len(address) > maxURLBytes {
		return ""
	}
	web := (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != ""
	if !web && (parsed.Scheme != "mailto" || parsed.Opaque == "") {
		return ""
	}
	var safe strings.Builder
	for _, b := range []byte(parsed.String()) {
		if b <= ' ' || b > '~' || strings.IndexByte("\"'()<>\\^`{|}", b) >= 0 {
			fmt.Fprintf(&safe, "%%%02X", b)
		} else {
			safe.WriteByte(b)
		}
	}
	if safe.Len() > maxURLBytes {
		return ""
	}
	return safe.String()
}
