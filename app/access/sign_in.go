package access

import (
	"cmp"
	"context"
	"errors"
	"time"

	"notify/app"
	"notify/domain"
)

const (
	// linkLifetime is as long as the limit on asking for links counts, so whoever uses up
	// an owner's quota has thereby sent them a link that still works.
	linkLifetime = time.Hour
	linksPerHour = 5
	// firstLinks is the limit for a colleague who has never signed in. For the same reason, it counts for as long as their links last.
	firstLinks = 5
	// signOnLifetime is how long the marketplace's settings page can open the console.
	signOnLifetime = 15 * time.Minute

	ownerSession = 30 * domain.Day
	// guestSession is for the operator and the marketplace's administrators, whose leaving Notify does not learn of.
	guestSession = 12 * time.Hour
)

// Sessions signs people in and out.
type Sessions struct {
	Store  Store
	Mailer *Mailer
}

// Visitor is someone who has shown a session or a token, and the one shop that it opens.
type Visitor struct {
	Credential domain.Credential
	Shop       *domain.Shop
}

// Authenticate checks a session or a token.
func (s Sessions) Authenticate(ctx context.Context, kind domain.CredentialKind, secret domain.Secret) (Visitor, error) {
	credential, err := find(ctx, s.Store, kind, secret)
	if err != nil {
		return Visitor{}, err
	}
	shop, err := s.Store.View(ctx, credential.Shop).Shop()
	if domain.CodeOf(err) == domain.NotFound || err == nil && !credential.Opens(*shop) {
		return Visitor{}, app.ErrNoCredential
	}
	return Visitor{Credential: credential, Shop: shop}, err
}

// MailSignInLink writes to an address if it is an owner's. Neither its result nor the time that it takes may reach whoever
// asked, since both tell whether the address is known. The link remembers page. The language is for a mail that is no one shop's.
func (s Sessions) MailSignInLink(ctx context.Context, email, page string, language domain.Language) error {
	signIn := letter{Kind: domain.NoticeSignIn, To: domain.NormalEmail(email), Page: page, Language: language}
	listed, err := listingsOf(ctx, s.Store, domain.Credential{Kind: domain.CredentialLink, Email: signIn.To, Issuer: domain.ViaEmail})
	if err != nil {
		return err
	}
	// It is the address's own, since a link to another spelling of the mailbox would not open the same shops.
	hourly := app.Quota(s.Store, linksPerHour, linkLifetime, "sign in", signIn.To)
	if len(listed.joined) > 0 {
		if granted, err := s.Mailer.Store.Spend(ctx, hourly); !granted {
			return err
		}
		return s.Mailer.queue(ctx, signIn)
	}
	// Otherwise a shop could write to anybody, by listing them as a colleague and asking for their link. Any shop that can pays for it.
	for _, shop := range listed.inviting {
		signIn.Refund = []domain.Quota{app.Quota(s.Store, firstLinks, invitationLifetime, "first sign in", shop.ID, mailboxOf(signIn.To))}
		granted, err := s.Mailer.Store.Spend(ctx, hourly, signIn.Refund[0], s.Mailer.strangersQuota(shop.ID))
		if err != nil {
			return err
		}
		if granted {
			return s.Mailer.queue(ctx, signIn)
		}
	}
	return nil
}

// Offer is what a sign-in link offers.
type Offer struct {
	// Shops are those that it can open first.
	Shops []*domain.Shop
	// Page is the one that was wanted when the link was asked for, if any.
	Page string
}

// ReadLink returns what a link offers, and leaves it unused.
func (s Sessions) ReadLink(ctx context.Context, link domain.Secret) (Offer, error) {
	credential, err := find(ctx, s.Store, domain.CredentialLink, link)
	if err != nil {
		return Offer{}, err
	}
	shops, err := shopsOpenedBy(ctx, s.Store, credential)
	if err == nil && len(shops) == 0 {
		err = app.ErrNoCredential
	}
	return Offer{Shops: shops, Page: credential.Page}, err
}

// Session is a new sign-in.
type Session struct {
	Shop     string
	Secret   domain.Secret
	Lifetime time.Duration
	// Person is a keyed hash of the address, if Secret is a person's and so opens their other shops too.
	Person string
}

// SignIn uses a link up. The shop need only be named if the link opens several.
func (s Sessions) SignIn(ctx context.Context, link domain.Secret, shopID string) (session Session, err error) {
	credential, err := find(ctx, s.Store, domain.CredentialLink, link)
	if err != nil {
		return Session{}, err
	}
	shopID = cmp.Or(credential.Shop, shopID)
	if credential.Personal {
		session, err = s.startPerson(ctx, shopID, credential)
	} else {
		session, err = startSession(ctx, s.Store, shopID, credential)
	}
	if domain.CodeOf(err) == domain.NotFound {
		err = app.ErrNoCredential
	}
	return session, err
}

// startSession opens one shop. It uses up the link that it is started with, unless that was never stored.
// The entries, if any, say how it came about.
func startSession(ctx context.Context, store app.Store, shopID string, link domain.Credential, entries ...domain.Entry) (Session, error) {
	session := Session{Shop: shopID, Secret: newSecret(), Lifetime: guestSession}
	if link.Issuer == domain.ViaEmail {
		session.Lifetime = ownerSession
	}
	return session, app.Update(ctx, store, shopID, domain.Actor{}, func(view app.View, change *app.Change) error {
		if link.Key != "" {
			change.EndCredential(link, domain.Entry{})
		}
		for _, entry := range entries {
			change.Append(entry, nil)
		}
		return admit(store, view, change, link, credentialKey(store, session.Secret), session.Lifetime)
	})
}

// admit gives the bearer of a link, or a person, a session under the given key.
func admit(keys app.Hasher, view app.View, change *app.Change, proof domain.Credential, key string, lifetime time.Duration) error {
	if !opens(keys, proof, change.Shop) {
		return app.ErrNoCredential
	}
	session := domain.Credential{
		Kind: domain.CredentialSession, Shop: change.ShopID, Email: proof.Email, Name: proof.Name, Issuer: proof.Issuer, Source: proof.Source,
	}
	grant(keys, change, key, session, lifetime)
	change.Append(domain.Entry{By: session.Actor(), Fact: domain.AccessChanged{Act: domain.ActSignedIn}}, nil)
	if proof.Issuer != domain.ViaEmail {
		return nil
	}
	return markColleague(keys, view, change, proof.Email, domain.ConsentGiven)
}

// SignOut ends a session or a person's sign-in.
func (s Sessions) SignOut(ctx context.Context, session domain.Credential) error {
	return endCredential(ctx, s.Store, session)
}

// endCredential logs nothing, and is content if the credential has ended already.
func endCredential(ctx context.Context, store app.Store, credential domain.Credential) error {
	change := &app.Change{ShopID: cmp.Or(credential.Shop, app.SystemShop)}
	change.EndCredential(credential, domain.Entry{})
	_, err := store.Commit(ctx, change)
	if errors.Is(err, app.ErrNoCredential) || domain.CodeOf(err) == domain.NotFound {
		return nil
	}
	return err
}
