package domain

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

// CredentialKind is what a credential is good for.
type CredentialKind string

// The kinds of credential.
const (
	// CredentialLink signs in, once.
	CredentialLink CredentialKind = "link"
	// CredentialSignUp creates a shop, once.
	CredentialSignUp  CredentialKind = "sign_up"
	CredentialSession CredentialKind = "session"
	CredentialToken   CredentialKind = "token"
	// CredentialPerson gets a session in each shop that its address owns.
	CredentialPerson CredentialKind = "person"
	// CredentialGrant lets a shop system post a source's credentials, or a chat be connected, once.
	CredentialGrant CredentialKind = "grant"

	// The operator's own, which belong to no shop and open none.
	CredentialOperatorLink    CredentialKind = "operator_link"
	CredentialOperatorSession CredentialKind = "operator_session"
	CredentialOperatorToken   CredentialKind = "operator_token"
)

// IsOperators reports whether the kind is one of the operator's own.
func (k CredentialKind) IsOperators() bool {
	return k == CredentialOperatorLink || k == CredentialOperatorSession || k == CredentialOperatorToken
}

// Credential is what a secret lets its bearer do. The secret itself is never stored.
type Credential struct {
	// Key is the keyed hash of the secret.
	Key  string         `json:"-"`
	Kind CredentialKind `json:"kind"`
	// Shop is empty for a sign-up, a person, and a link to any of an address's shops.
	Shop string `json:"shop,omitempty"`
	// Email is whose it is. It ends when that address is removed from the shop's owners.
	Email string `json:"email,omitempty"`
	// Name is a token's, or that of the operator who asked for a link.
	Name string `json:"name,omitempty"`
	// Issuer is what proved the bearer's right: an owner's mailbox, the operator or the add-on's marketplace. A token
	// inherits the issuer of whoever made it.
	Issuer Via `json:"voucher,omitempty"`
	// Source is the add-on's installation, if the marketplace is the issuer.
	Source string `json:"source,omitempty"`
	// Personal marks a link that its owner asked for. It signs in to all of their shops, and leads to Page if that is set.
	Personal bool   `json:"personal,omitempty"`
	Page     string `json:"page,omitempty"`
	// ID names a token in lists and in the log, or is the id that an invited shop will have.
	ID        string    `json:"id,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	// LinkedAt is when the link was made with which a person signed in.
	LinkedAt  time.Time `json:"linked_at,omitzero"`
	ExpiresAt time.Time `json:"expires_at"`
	// Grant is set for a CredentialGrant.
	Grant *Grant `json:"grant,omitempty"`
}

// Actor is how the log names the bearer.
func (c Credential) Actor() Actor {
	switch {
	case c.Kind.IsOperators():
		return Actor{Via: ViaOperator, Name: c.Name}
	case c.Kind == CredentialToken:
		return Actor{Via: ViaAPI, Name: c.Name, Credential: c.Key}
	case c.Email == "":
		return Actor{Via: ViaConsole, Name: c.Name, Credential: c.Key}
	}
	return Actor{Via: ViaConsole, Name: c.Email, Credential: c.Key}
}

// Opens reports whether the credential still gives access to the shop. It ends when its issuer is removed.
func (c Credential) Opens(shop Shop) bool {
	if c.Shop != "" && c.Shop != shop.ID {
		return false
	}
	for _, source := range shop.Sources {
		if source.State.AccessRefused() && c.CameThrough(shop, source.ID) {
			return false
		}
	}
	switch c.Issuer {
	case ViaEmail:
		return slices.Contains(shop.Owners, c.Email)
	case ViaAddon:
		source := shop.Source(c.Source)
		return source != nil && source.State.InstallStatus != Uninstalled
	}
	return c.Shop != ""
}

// CameThrough reports whether an installation of the add-on, which is the given source, let the bearer in.
func (c Credential) CameThrough(shop Shop, sourceID string) bool {
	if c.Issuer == "" && c.Email != "" {
		// A stored token may name only its maker. One who is no owner was the marketplace's administrator.
		return !slices.Contains(shop.Owners, c.Email)
	}
	return c.Issuer == ViaAddon && c.Source == sourceID
}

// The acts of AccessChanged.
const (
	ActLinkIssued    = "sign-in link issued"
	ActConsoleOpened = "console opened by the operator"
	ActSignedIn      = "signed in"
	ActTokenCreated  = "API token created"
	ActTokenRevoked  = "API token revoked"
	ActConfirmed     = "recipient confirmed"
	ActUnsubscribed  = "recipient unsubscribed"
)

// Consent is whether an email address agreed to one shop's messages. It is kept after the address is removed.
type Consent string

// The consents. Empty means that the shop has never listed the address.
const (
	ConsentAsked     Consent = "asked"
	ConsentGiven     Consent = "given"
	ConsentWithdrawn Consent = "withdrawn"
)

// Bar returns the fault that keeps mail from the address, if there is one.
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
