package access

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"notify/app"
	"notify/domain"
)

// Links makes the addresses that carry a secret or a proof.
type Links struct {
	Store     Store
	PublicURL string
	// SignUpOpen lets anybody with an email address create a shop.
	SignUpOpen bool
}

// enterURL is the address at which a sign-in link is opened.
func (l Links) enterURL(secret domain.Secret) string {
	return l.PublicURL + "/enter/" + secret.Reveal()
}

// IssueLink gives the operator a one-time link to a shop's console.
func (l Links) IssueLink(ctx context.Context, shopID string, by domain.Actor) (string, error) {
	secret, err := issue(ctx, l.Store, domain.Credential{Kind: domain.CredentialLink, Shop: shopID, Name: by.Name, Issuer: by.Via}, linkLifetime,
		domain.Entry{By: by, Fact: domain.AccessChanged{Act: domain.ActLinkIssued}})
	return l.enterURL(secret), err
}

// linkFor makes a letter's link: to its shop, or to all of the address's if it names none. Without access the link is empty.
// The mail bears a shop's name only if no other has as good a claim.
func (l Links) linkFor(ctx context.Context, mail letter) (string, domain.Locale, error) {
	credential := domain.Credential{
		Kind: domain.CredentialLink, Shop: mail.Shop, Email: mail.To, Issuer: domain.ViaEmail, Personal: mail.Shop == "", Page: mail.Page,
	}
	listed, err := listingsOf(ctx, l.Store, credential)
	senders := listed.senders()
	if err != nil || len(senders) == 0 {
		return "", domain.Locale{}, err
	}
	locale := senders[0].Locale()
	if len(senders) > 1 {
		locale = domain.Locale{Language: cmp.Or(mail.Language, locale.Language), Zone: locale.Zone}
	}
	if len(listed.joined)+len(listed.inviting) == 1 {
		credential.Shop = locale.ShopID
	}
	lifetime := invitationLifetime
	if mail.Kind == domain.NoticeSignIn && len(listed.joined) > 0 {
		lifetime = linkLifetime
	}
	secret, err := issue(ctx, l.Store, credential, lifetime)
	return l.enterURL(secret), locale, err
}

func (l Links) joinURL(secret domain.Secret, language domain.Language) string {
	return l.PublicURL + "/join/" + secret.Reveal() + "?lang=" + string(language)
}

// signUpLink is empty if the invitation has been used, or signing up has been turned off, since the letter was queued.
func (l Links) signUpLink(ctx context.Context, mail letter) (string, error) {
	secret := domain.Secret(mail.Invitation)
	var err error
	switch {
	case secret != "":
		if _, err = l.SignUpCredential(ctx, secret); errors.Is(err, app.ErrNoCredential) {
			return "", nil
		}
	case l.SignUpOpen:
		secret, err = issue(ctx, l.Store, domain.Credential{Kind: domain.CredentialSignUp, Email: mail.To, Issuer: domain.ViaEmail}, domain.Day)
	default:
		return "", nil
	}
	return l.joinURL(secret, mail.Language), err
}

// SignUpCredential returns what a sign-up link stands for, and leaves it unused.
func (l Links) SignUpCredential(ctx context.Context, link domain.Secret) (domain.Credential, error) {
	credential, err := find(ctx, l.Store, domain.CredentialSignUp, link)
	if err == nil && credential.Issuer == domain.ViaEmail && !l.SignUpOpen {
		return domain.Credential{}, app.ErrNoCredential
	}
	return credential, err
}

// ConsentToken is the proof, in a link, that its bearer reads an address's mail and may give that one answer.
type ConsentToken string

func (l Links) consentToken(shop *domain.Shop, r recipient, answer domain.Consent) ConsentToken {
	who := r.address
	if r.plain != r.address {
		who += "~" + r.plain
	}
	// The time of creation keeps an erased shop's links from a later one with the same id.
	signature := l.Store.Fingerprint("consent", string(answer), shop.ID, shop.State.CreatedAt.UTC().String(), who)
	return ConsentToken(shop.ID + "." + who + "." + signature)
}

// claims returns whom a token says that it is for, unchecked.
func (t ConsentToken) claims() (shopID string, r recipient) {
	shopID, rest, _ := strings.Cut(string(t), ".")
	who, _, _ := strings.Cut(rest, ".")
	address, plain, _ := strings.Cut(who, "~")
	return shopID, recipient{address: address, plain: cmp.Or(plain, address)}
}

// UnsubscribeURL is empty for a message that goes to no email address.
func (l Links) UnsubscribeURL(shop *domain.Shop, recipient string) string {
	if recipient == "" {
		return ""
	}
	return l.PublicURL + "/unsubscribe/" + string(l.consentToken(shop, recipientOf(l.Store, shop.ID, recipient), domain.ConsentWithdrawn))
}

// consentLink is empty if the shop no longer waits for the address to confirm.
func (l Links) consentLink(ctx context.Context, shopID, email string) (string, domain.Locale, error) {
	shop, err := app.ShopOrNone(l.Store.View(ctx, shopID))
	waits := func(destination domain.Destination) bool {
		return destination.State.Barred[email] == domain.FaultUnconfirmed
	}
	if err != nil || !slices.ContainsFunc(shop.Destinations, waits) {
		return "", domain.Locale{}, err
	}
	return l.PublicURL + "/confirm/" + string(l.consentToken(&shop, recipientOf(l.Store, shopID, email), domain.ConsentGiven)), shop.Locale(), nil
}
