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
	// an owner's allowance has thereby sent them a link that still works.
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
	secret, err := h.issuePass(ctx, domain.Pass{Kind: domain.PassLink, Shop: shopID, Name: by.Name, Voucher: by.Via}, linkLifetime,
		domain.Entry{By: by, Fact: domain.AccessChanged{Act: domain.ActLinkIssued}})
	return h.LinkURL(secret), err
}

// MailSignInLink writes to an address if it is an owner's. Neither its result nor the time that
// it takes may reach whoever asked, since both tell whether the address is known.
func (h *Hub) MailSignInLink(ctx context.Context, email string) error {
	pass := domain.Pass{Kind: domain.PassLink, Email: domain.NormalEmail(email), Voucher: domain.ViaEmail}
	shops, err := h.shopsOpenedBy(ctx, pass)
	if err != nil || len(shops) == 0 {
		return err
	}
	if granted, err := h.store.Spend(ctx, h.allowance(linksPerHour, linkLifetime, "sign in", pass.Email)); !granted {
		return err
	}
	signIn := letter{Kind: domain.NoticeSignIn, To: pass.Email}
	for _, shop := range shops {
		invited, err := h.onlyInvited(h.store.View(ctx, shop.ID), shop.ID, pass.Email)
		if err != nil {
			return err
		}
		if !invited {
			return h.queueLetter(ctx, signIn)
		}
	}
	// Otherwise a shop could write to anybody, by listing them as a colleague and asking for their link.
	signIn.Refund, err = h.spendOnStranger(ctx, shops[0].ID, pass.Email, h.allowance(5, 30*domain.Day, "first sign in", shops[0].ID, pass.Email))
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
	pass := domain.Pass{Kind: domain.PassLink, Shop: shopID, Email: email, Voucher: domain.ViaEmail}
	shops, err := h.shopsOpenedBy(ctx, pass)
	if err != nil || len(shops) == 0 {
		return "", domain.Locale{}, err
	}
	locale := shops[0].Locale()
	if len(shops) == 1 {
		pass.Shop = locale.ShopID
	}
	for _, other := range shops[1:] {
		locale.ShopName += ", " + other.Name
	}
	secret, err := h.issuePass(ctx, pass, lifetime)
	return h.LinkURL(secret), locale, err
}

func (h *Hub) shopsOpenedBy(ctx context.Context, pass domain.Pass) (shops []*domain.Shop, err error) {
	ids := []string{pass.Shop}
	if pass.Shop == "" {
		if ids, err = h.store.ShopsOf(ctx, h.ownerKey(pass.Email)); err != nil {
			return nil, err
		}
	}
	for _, id := range ids {
		shop, err := h.Shop(ctx, id)
		if domain.CodeOf(err) == domain.Internal {
			return nil, err
		}
		if err == nil && pass.Opens(*shop) {
			shops = append(shops, shop)
		}
	}
	slices.SortFunc(shops, func(a, b *domain.Shop) int { return strings.Compare(a.Name, b.Name) })
	return shops, nil
}

// LinkShops returns the shops that a link can sign in to, and leaves it unused.
func (h *Hub) LinkShops(ctx context.Context, link domain.Secret) ([]*domain.Shop, error) {
	pass, err := h.findPass(ctx, domain.PassLink, link)
	if err != nil {
		return nil, err
	}
	shops, err := h.shopsOpenedBy(ctx, pass)
	if err == nil && len(shops) == 0 {
		err = ErrNoPass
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
	pass, err := h.findPass(ctx, domain.PassLink, link)
	if err != nil {
		return Session{}, err
	}
	if pass.Shop != "" {
		shopID = pass.Shop
	}
	session, err := h.startSession(ctx, shopID, pass, func(tx Tx) error { return tx.TakePass(pass.Key) })
	if domain.CodeOf(err) == domain.NotFound {
		err = ErrNoPass
	}
	return session, err
}

func (h *Hub) startSession(ctx context.Context, shopID string, pass domain.Pass, pay func(Tx) error) (Session, error) {
	session := Session{Shop: shopID, Secret: newSecret(), Lifetime: guestSession}
	if pass.Voucher == domain.ViaEmail {
		session.Lifetime = ownerSession
	}
	return session, h.store.Write(ctx, shopID, func(tx Tx) error {
		shop, err := tx.Shop()
		if err != nil {
			return err
		}
		if !pass.Opens(*shop) {
			return ErrNoPass
		}
		if err := pay(tx); err != nil {
			return err
		}
		if pass.Voucher == domain.ViaEmail {
			if err := h.markInvited(tx, shopID, pass.Email, false); err != nil {
				return err
			}
		}
		started := domain.Pass{Kind: domain.PassSession, Shop: shopID, Email: pass.Email, Name: pass.Name, Voucher: pass.Voucher, Source: pass.Source}
		h.savePass(tx, session.Secret, started, session.Lifetime)
		tx.Append(domain.Entry{By: started.Actor(), Fact: domain.AccessChanged{Act: domain.ActSignedIn}}, nil)
		return nil
	})
}

// SignOut ends a session.
func (h *Hub) SignOut(ctx context.Context, session domain.Pass) error {
	err := h.store.Write(ctx, session.Shop, func(tx Tx) error { return tx.TakePass(session.Key) })
	if errors.Is(err, ErrNoPass) {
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
	if source == nil || source.State.Standing == domain.Uninstalled {
		return SignedOn{}, ErrNoPass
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
	link, err := h.issuePass(ctx, domain.Pass{
		Kind: domain.PassLink, Shop: shopID, Email: domain.NormalEmail(administrator.Email), Name: administrator.Name,
		Voucher: domain.ViaAddon, Source: sourceID,
	}, signOnLifetime)
	return SignedOn{Administrator: administrator, Shop: &shop, Link: link}, err
}
