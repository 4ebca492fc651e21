package access

import (
	"cmp"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"

	"notify/domain"
)

// providers are those known to take several spellings for one mailbox: under other domains, or with signs that they ignore.
var providers = map[string]struct{ domain, ignored string }{
	"gmail.com": {"gmail.com", "."}, "googlemail.com": {"gmail.com", "."},
	"proton.me": {"proton.me", "._-"}, "protonmail.com": {"proton.me", "._-"}, "protonmail.ch": {"proton.me", "._-"}, "pm.me": {"proton.me", "._-"},
	"me.com": {"icloud.com", ""}, "mac.com": {"icloud.com", ""},
}

// mailboxOf gives the same for addresses that very likely have one reader. Limits and refusals go by
// it. Access and consent do not, since at some domains a tag or a dot does make another person's address.
func mailboxOf(email string) string {
	email = domain.NormalEmail(norm.NFKC.String(email))
	at := strings.LastIndex(email, "@")
	if at < 0 {
		return email
	}
	name, host := email[:at], strings.TrimRight(email[at+1:], ".")
	untagged, _, _ := strings.Cut(name, "+")
	name = cmp.Or(untagged, name)
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	provider := providers[host]
	for _, sign := range provider.ignored {
		name = strings.ReplaceAll(name, string(sign), "")
	}
	return name + "@" + cmp.Or(provider.domain, host)
}
