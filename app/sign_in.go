package app

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"notify/domain"
)

const (
	// linkLifetime is as long as the limit on asking for links counts, so whoever uses up
	// an owner's quota has thereby sent them a link that still works.
	linkLifetime = time.Hour
	linksPerHour = 5
	// signOnLifetime is how long the marketplace's settings page can open the console.
	signOnLifetime = 15 * time.Minute

	ownerSession = 30 * domain.Day
	// guestSession is for the operator and the marketplace's administrators, of whose leaving Notify is not told.
	guestSession = 12 * time.Hour
)

// LinkURL is the address at which a sign-in link is opened.
func (h *Hub) LinkURL(secret domain.Secret) string {
	return h.settings.PublicURL + "/enter/" + secret.Reveal()
}

// IssueLink gives the operator a one-time link to a shop's console.
func (h *Hub) IssueLink(ctx context.Context, shopID string, by domain.Actor) (string, error) {
	secret, err := h.issueCredential(ctx, domain.Credential{Kind: domain.CredentialLink, Shop: shopID, Name: by.Name, Issuer: by.Via}, linkLifetime,
		domain.Entry{By: by, Fact: domain.AccessChanged{Act: domain.ActLinkIssued}})
	return h.LinkURL(secret), err
}

// MailSignInLink writes to an address if it is an owner's. Neither its result nor the time that
// it takes may reach whoever asked, since both tell whether the address is known.
func (h *Hub) MailSignInLink(ctx context.Context, email string) error {
	credential := domain.Credential{Kind: domain.CredentialLink, Email: domain.NormalEmail(email), Issuer: domain.ViaEmail}
	shops, err := h.shopsOpenedBy(ctx, credential)
	if err != nil || len(shops) == 0 {
		return err
	}
	if granted, err := h.store.Spend(ctx, h.quota(linksPerHour, linkLifetime, "sign in", credential.Email)); !granted {
		return err
	}
	signIn := letter{Kind: domain.NoticeSignIn, To: credential.Email}
	for _, shop := range shops {
		invited, err := h.onlyInvited(h.store.View(ctx, shop.ID), shop.ID, credential.Email)
		if err != nil {
			return err
		}
		if !invited {
			return h.queueLetter(ctx, signIn)
		}
	}
	// Otherwise a shop could write to anybody, by listing them as a colleague and asking for their link.
	signIn.Refund, err = h.spendOnStranger(ctx, shops[0].ID, credential.Email, h.quota(5, 30*domain.Day, "first sign in", shops[0].ID, credential.Email))
	switch {
	case errors.Is(err, ErrTooMuchMail):
		return nil
	case err != nil:
		return err
	}
	return h.queueLetter(ctx, signIn)
}

// linkFor makes a link for an address that has access to one shop, or to any if shopID is empty. Without access the link is empty.
func (h *Hub) linkFor(ctx context.Context, email, shopID string, lifetime time.Duration) (string, domain.Locale, error) {
	credential := domain.Credential{Kind: domain.CredentialLink, Shop: shopID, Email: email, Issuer: domain.ViaEmail}
	shops, err := h.shopsOpenedBy(ctx, credential)
	if err != nil || len(shops) == 0 {
		return "", domain.Locale{}, err
	}
	locale := shops[0].Locale()
	if len(shops) == 1 {
		credential.Shop = locale.ShopID
	}
	for _, other := range shops[1:] {
		locale.ShopName += ", " + other.Name
	}
	secret, err := h.issueCredential(ctx, credential, lifetime)
	return h.LinkURL(secret), locale, err
}

func (h *Hub) shopsOpenedBy(ctx context.Context, credential domain.Credential) (shops []*domain.Shop, err error) {
	ids := []string{credential.Shop}
	if credential.Shop == "" {
		if ids, err = h.store.ShopsOf(ctx, h.ownerKey(credential.Email)); err != nil {
			return nil, err
		}
	}
	for _, id := range ids {
		shop, err := h.Shop(ctx, id)
		if domain.CodeOf(err) == domain.Internal {
			return nil, err
		}
		if err == nil && credential.Opens(*shop) {
			shops = append(shops, shop)
		}
	}
	slices.SortFunc(shops, func(a, b *domain.Shop) int { return strings.Compare(a.Name, b.Name) })
	return shops, nil
}

// LinkShops returns the shops that a link can sign in to, and leaves it unused.
func (h *Hub) LinkShops(ctx context.Context, link domain.Secret) ([]*domain.Shop, error) {
	credential, err := h.findCredential(ctx, domain.CredentialLink, link)
	if err != nil {
		return nil, err
	}
	shops, err := h.shopsOpenedBy(ctx, credential)
	if err == nil && len(shops) == 0 {
		err = ErrNoCredential
	}
	return shops, err
}

// Session is a new sign-in to one shop.
type Session struct {
	Shop     string
	Secret   domain.Secret
	Lifetime time.Duration
}

// SignIn uses a link up. The shop need only be named if the link opens several.
func (h *Hub) SignIn(ctx context.Context, link domain.Secret, shopID string) (Session, error) {
	credential, err := h.findCredential(ctx, domain.CredentialLink, link)
	if err != nil {
		return Session{}, err
	}
	if credential.Shop != "" {
		shopID = credential.Shop
	}
	session, err := h.startSession(ctx, shopID, credential, func(tx Tx) error { return tx.TakeCredential(credential.Key) })
	if domain.CodeOf(err) == domain.NotFound {
		err = ErrNoCredential
	}
	return session, err
}

func (h *Hub) startSession(ctx context.Context, shopID string, credential domain.Credential, pay func(Tx) error) (Session, error) {
	session := Session{Shop: shopID, Secret: newSecret(), Lifetime: guestSession}
	if credential.Issuer == domain.ViaEmail {
		session.Lifetime = ownerSession
	}
	return session, h.store.Write(ctx, shopID, func(tx Tx) error {
		shop, err := tx.Shop()
		if err != nil {
			return err
		}
		if !credential.Opens(*shop) {
			return ErrNoCredential
		}
		if err := pay(tx); err != nil {
			return err
		}
		if credential.Issuer == domain.ViaEmail {
			if err := h.markInvited(tx, shopID, credential.Email, false); err != nil {
				return err
			}
		}
		started := domain.Credential{Kind: domain.CredentialSession, Shop: shopID, Email: credential.Email, Name: credential.Name, Issuer: credential.Issuer, Source: credential.Source}
		h.saveCredential(tx, session.Secret, started, session.Lifetime)
		tx.Append(domain.Entry{By: started.Actor(), Fact: domain.AccessChanged{Act: domain.ActSignedIn}}, nil)
		return nil
	})
}

// SignOut ends a session.
func (h *Hub) SignOut(ctx context.Context, session domain.Credential) error {
	err := h.store.Write(ctx, session.Shop, func(tx Tx) error { return tx.TakeCredential(session.Key) })
	if errors.Is(err, ErrNoCredential) {
		return nil
	}
	return err
}

// SignedOn is an administrator whom the marketplace has vouched for.
type SignedOn struct {
	Administrator
	Shop *domain.Shop
	// Link signs them in to the console.
	Link domain.Secret
}

// SignOn proves who is looking at the marketplace's settings page.
func (h *Hub) SignOn(ctx context.Context, externalID, code string) (SignedOn, error) {
	if h.Marketplace == nil {
		return SignedOn{}, errNoAddon
	}
	shopID, sourceID, err := h.Marketplace.ShopID(externalID)
	if err != nil {
		return SignedOn{}, err
	}
	// A shop that has not installed the add-on is answered like a wrong code.
	shop, err := shopOrNone(h.store.View(ctx, shopID))
	if err != nil {
		return SignedOn{}, err
	}
	source := shop.Source(sourceID)
	if source == nil || source.State.InstallStatus == domain.Uninstalled {
		return SignedOn{}, ErrNoCredential
	}
	calls, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	release, err := h.busy.enter(calls, "sign on/"+shopID)
	if err != nil {
		return SignedOn{}, err
	}
	administrator, err := h.Marketplace.Identify(calls, h.connection(shopID, *source), code)
	release()
	if err != nil {
		return SignedOn{}, err
	}
	link, err := h.issueCredential(ctx, domain.Credential{
		Kind: domain.CredentialLink, Shop: shopID, Email: domain.NormalEmail(administrator.Email), Name: administrator.Name,
		Issuer: domain.ViaAddon, Source: sourceID,
	}, signOnLifetime)
	return SignedOn{Administrator: administrator, Shop: &shop, Link: link}, err
}
