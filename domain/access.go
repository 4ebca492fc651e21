package domain

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

// CredentialKind is what a pass is good for.
type CredentialKind string

// The kinds of pass.
const (
	// CredentialLink signs in, once.
	CredentialLink CredentialKind = "link"
	// CredentialSignUp creates a shop, once.
	CredentialSignUp  CredentialKind = "sign_up"
	CredentialSession CredentialKind = "session"
	CredentialToken   CredentialKind = "token"
)

// Credential is what a secret lets its bearer do. The secret itself is never stored.
type Credential struct {
	// Key is the keyed hash of the secret.
	Key  string         `json:"-"`
	Kind CredentialKind `json:"kind"`
	// Shop is empty for a sign-up, and for a link to any of an address's shops.
	Shop string `json:"shop,omitempty"`
	// Email is whose it is. It ends when that address is removed from the shop's owners.
	Email string `json:"email,omitempty"`
	// Name is a token's, or that of the operator who asked for a link.
	Name string `json:"name,omitempty"`
	// Issuer is who says that the bearer may come in: an owner's mailbox, the operator or the marketplace.
	// A token has its maker's.
	Issuer Via `json:"voucher,omitempty"`
	// Source is the installation through which the marketplace vouched.
	Source string `json:"source,omitempty"`
	// ID names a token in lists and in the log, or is the id that an invited shop will have.
	ID        string    `json:"id,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
}

// Actor is how the log names the bearer.
func (p Credential) Actor() Actor {
	switch {
	case p.Kind == CredentialToken:
		return Actor{Via: ViaAPI, Name: p.Name, Credential: p.Key}
	case p.Email == "":
		return Actor{Via: ViaConsole, Name: p.Name, Credential: p.Key}
	}
	return Actor{Via: ViaConsole, Name: p.Email, Credential: p.Key}
}

// Opens reports whether whoever vouched for the bearer still counts in the shop.
func (p Credential) Opens(shop Shop) bool {
	if p.Shop != "" && p.Shop != shop.ID {
		return false
	}
	for _, source := range shop.Sources {
		if source.State.AccessRefused() && p.CameThrough(shop, source.ID) {
			return false
		}
	}
	switch p.Issuer {
	case ViaEmail:
		return slices.Contains(shop.Owners, p.Email)
	case ViaAddon:
		source := shop.Source(p.Source)
		return source != nil && source.State.InstallStatus != Uninstalled
	}
	return p.Shop != ""
}

// CameThrough reports whether an installation of the add-on, which is the given source, let the bearer in.
func (p Credential) CameThrough(shop Shop, sourceID string) bool {
	if p.Issuer == "" && p.Email != "" {
		// A stored token may name only its maker. One who is no owner was the marketplace's administrator.
		return !slices.Contains(shop.Owners, p.Email)
	}
	return p.Issuer == ViaAddon && p.Source == sourceID
}

// The acts of AccessChanged.
const (
	ActLinkIssued   = "sign-in link issued"
	ActSignedIn     = "signed in"
	ActTokenCreated = "API token created"
	ActTokenRevoked = "API token revoked"
	ActConfirmed    = "recipient confirmed"
	ActUnsubscribed = "recipient unsubscribed"
)

// Consent is where an email address stands on one shop's messages. It outlives the address's removal.
type Consent string

// The consents. Empty means that the shop has never listed the address.
const (
	ConsentAsked     Consent = "asked"
	ConsentGiven     Consent = "given"
	ConsentWithdrawn Consent = "withdrawn"
)

// Bar returns why the address gets no mail, if it does not.
func (c Consent) Bar() Fault {
	switch c {
	case ConsentGiven:
		return ""
	case ConsentWithdrawn:
		return FaultUnsubscribed
	}
	return FaultUnconfirmed
}

// Quota lets something be done at most Limit times in any Window, across all nodes.
type Quota struct {
	Key string
	RateLimit
}

// HarmlessName is a shop's name for mail to someone who has not asked for any: short, and with no link in it.
func HarmlessName(name string) string {
	const longest = 40
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("&'-,", r)
	})
	letters := []rune(strings.Join(words, " "))
	return strings.TrimSpace(string(letters[:min(len(letters), longest)]))
}
