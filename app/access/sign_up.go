package access

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

const invitationLifetime = 7 * domain.Day

var errNoSignUp = domain.Fail(domain.NotFound, "sign_up.turned_off")

// ShopCreator adds a new shop to a change. Its mistakes come back as domain.Problems.
type ShopCreator interface {
	Create(view app.View, change *app.Change, shop domain.Shop, by domain.Actor) error
}

// SignUps lets people create a shop of their own.
type SignUps struct {
	Store  Store
	Links  Links
	Mailer *Mailer
	Shops  ShopCreator
}

// Invitation is the operator's offer of a shop of one's own.
type Invitation struct {
	Link string
	// Unsent is why it has not been mailed, so that the operator can pass the link on.
	Unsent error
}

// Invite lets an address create one shop, under the given id if there is one.
func (s SignUps) Invite(ctx context.Context, email, shopID string, language domain.Language) (Invitation, error) {
	email, err := CheckEmail(email)
	if err != nil {
		return Invitation{}, err
	}
	taken, err := s.Store.ShopIDs(ctx, true)
	switch {
	case err != nil:
		return Invitation{}, err
	case shopID != "" && !domain.ValidID(shopID):
		return Invitation{}, domain.Errorf(domain.Invalid, "%.70q cannot be an id; use up to 64 letters without accents, digits, - and _", shopID)
	case slices.Contains(taken, shopID):
		return Invitation{}, domain.Errorf(domain.Conflict,
			"the id %s is taken; to let someone into that shop, add them to its owners or use `notify login`", shopID)
	}
	secret, err := issue(ctx, s.Store, domain.Credential{Kind: domain.CredentialSignUp, Email: email, ID: shopID, Issuer: domain.ViaCommandLine},
		invitationLifetime)
	if err != nil {
		return Invitation{}, err
	}
	unsent := s.Mailer.sendNow(ctx, letter{Kind: domain.NoticeSignUp, To: email, Language: language, Invitation: secret.Reveal()})
	return Invitation{Link: s.Links.joinURL(secret, language), Unsent: unsent}, nil
}

// RequestSignUp mails the link that creates a shop. The mail has nothing that the visitor typed.
func (s SignUps) RequestSignUp(ctx context.Context, email string, language domain.Language) error {
	if !s.Links.SignUpOpen {
		return errNoSignUp
	}
	email, err := CheckEmail(email)
	if err != nil {
		return err
	}
	granted, err := s.Mailer.Store.Spend(ctx, app.Quota(s.Store, 3, domain.Day, "sign up", mailboxOf(email)), app.Quota(s.Store, 60, time.Hour, "sign up"))
	if !granted {
		return cmp.Or(err, ErrTooMuchMail)
	}
	return s.Mailer.post(ctx, letter{Kind: domain.NoticeSignUp, To: email, Language: language})
}

// SignUp uses a link up to create a shop with the given name, language and zone, and signs its owner in.
func (s SignUps) SignUp(ctx context.Context, link domain.Secret, profile sources.Profile) (Session, error) {
	credential, err := s.Links.SignUpCredential(ctx, link)
	if err != nil {
		return Session{}, err
	}
	if problems := profile.Missing(); len(problems) > 0 {
		return Session{}, problems
	}
	// No marketplace's ids have an underscore, so no name can claim a shop that installs the add-on later.
	id := cmp.Or(credential.ID, cmp.Or(domain.Slug(profile.Name), "shop")+"_"+strings.ToLower(newSecret().Reveal()[:6]))
	shop := domain.Shop{ID: id, Name: profile.Name, Language: profile.Language, Timezone: profile.Timezone, Owners: []string{credential.Email}}
	view := s.Store.View(ctx, id)
	if _, err := view.Shop(); domain.CodeOf(err) != domain.NotFound {
		return Session{}, cmp.Or(err, app.ErrNoCredential)
	}
	change := app.NewChange(&domain.Shop{Revision: app.NoShop}, s.Store.Now())
	change.EndCredential(credential, domain.Entry{})
	if err := s.Shops.Create(view, change, shop, credential.Actor()); err != nil {
		return Session{}, err
	}
	if _, err := s.Store.Commit(ctx, change); errors.Is(err, app.ErrConflict) {
		return Session{}, app.ErrNoCredential // the link was used twice at once
	} else if err != nil {
		return Session{}, err
	}
	return startSession(ctx, s.Store, id, domain.Credential{Email: credential.Email, Issuer: domain.ViaEmail})
}
