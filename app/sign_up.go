package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"notify/domain"
)

const invitationLifetime = 7 * domain.Day

var errNoSignUp = domain.Errorf(domain.NotFound, "signing up is not turned on")

// OpenToSignUp reports whether anybody may create a shop.
func (h *Hub) OpenToSignUp() bool { return h.settings.SignUp }

// Invitation is the operator's offer of a shop of one's own.
type Invitation struct {
	Link string
	// Unsent is why it has not been mailed, so that the operator can pass the link on.
	Unsent error
}

// Invite lets an address create one shop, under the given id if there is one.
func (h *Hub) Invite(ctx context.Context, email, shopID string, language domain.Language) (Invitation, error) {
	email, err := checkEmail(email)
	if err != nil {
		return Invitation{}, err
	}
	taken, err := h.store.ShopIDs(ctx, true)
	switch {
	case err != nil:
		return Invitation{}, err
	case shopID != "" && !domain.ValidID(shopID):
		return Invitation{}, domain.Errorf(domain.Invalid, "%.70q cannot be an id; use up to 64 letters without accents, digits, - and _", shopID)
	case slices.Contains(taken, shopID):
		return Invitation{}, domain.Errorf(domain.Conflict, "the id %s is taken; to let someone into that shop, add them to its owners or use `notify login`", shopID)
	}
	secret, err := h.issueCredential(ctx, domain.Credential{Kind: domain.CredentialSignUp, Email: email, ID: shopID, Issuer: domain.ViaCommandLine}, invitationLifetime)
	if err != nil {
		return Invitation{}, err
	}
	unsent := h.sendLetterNow(ctx, letter{Kind: domain.NoticeSignUp, To: email, Language: language, Invitation: secret.Reveal()})
	return Invitation{Link: h.joinURL(secret, language), Unsent: unsent}, nil
}

// RequestSignUp mails the link that creates a shop. The mail has nothing that the visitor typed.
func (h *Hub) RequestSignUp(ctx context.Context, email string, language domain.Language) error {
	if !h.settings.SignUp {
		return errNoSignUp
	}
	email, err := checkEmail(email)
	if err != nil {
		return err
	}
	granted, err := h.store.Spend(ctx, h.quota(3, domain.Day, "sign up", email), h.quota(60, time.Hour, "sign up"))
	if !granted {
		return cmp.Or(err, ErrTooMuchMail)
	}
	return h.postLetters(ctx, letter{Kind: domain.NoticeSignUp, To: email, Language: language})
}

func (h *Hub) joinURL(secret domain.Secret, language domain.Language) string {
	return h.settings.PublicURL + "/join/" + secret.Reveal() + "?lang=" + string(language)
}

// signUpLink is empty if the invitation has been used, or signing up has been turned off, since the letter was queued.
func (h *Hub) signUpLink(ctx context.Context, l letter) (string, error) {
	secret := domain.Secret(l.Invitation)
	var err error
	switch {
	case secret != "":
		if _, err = h.SignUpCredential(ctx, secret); errors.Is(err, ErrNoCredential) {
			return "", nil
		}
	case h.settings.SignUp:
		secret, err = h.issueCredential(ctx, domain.Credential{Kind: domain.CredentialSignUp, Email: l.To, Issuer: domain.ViaEmail}, domain.Day)
	default:
		return "", nil
	}
	return h.joinURL(secret, l.Language), err
}

// SignUpCredential returns what a sign-up link stands for, and leaves it unused.
func (h *Hub) SignUpCredential(ctx context.Context, link domain.Secret) (domain.Credential, error) {
	credential, err := h.findCredential(ctx, domain.CredentialSignUp, link)
	if err == nil && credential.Issuer == domain.ViaEmail && !h.settings.SignUp {
		return domain.Credential{}, ErrNoCredential
	}
	return credential, err
}

// SignUp uses a link up to create a shop with the given name, language and zone, and signs its owner in.
func (h *Hub) SignUp(ctx context.Context, link domain.Secret, profile Profile) (Session, error) {
	credential, err := h.SignUpCredential(ctx, link)
	if err != nil {
		return Session{}, err
	}
	if strings.TrimSpace(profile.Name) == "" {
		return Session{}, domain.Problems{{Path: "name", Message: "a name is required"}}
	}
	// No marketplace's ids have an underscore, so no name can claim a shop that installs the add-on later.
	id := cmp.Or(credential.ID, cmp.Or(domain.Slug(profile.Name), "shop")+"_"+strings.ToLower(newSecret().Reveal()[:6]))
	shop := domain.Shop{ID: id, Name: profile.Name, Language: profile.Language, Timezone: profile.Timezone, Owners: []string{credential.Email}}
	if problems, _ := h.Check(shop.WithDefaults()); len(problems) > 0 {
		return Session{}, problems
	}
	err = h.store.Write(ctx, id, func(tx Tx) error {
		if _, err := tx.Shop(); domain.CodeOf(err) != domain.NotFound {
			return cmp.Or(err, ErrNoCredential)
		}
		if err := tx.TakeCredential(credential.Key); err != nil {
			return err
		}
		var none domain.Shop
		next := none.Reconfigured(shop, tx.Now())
		_, err := h.saveConfiguration(tx, none, next, none.ChangesTo(next), h.compile(&next), credential.Actor())
		return err
	})
	if err != nil {
		return Session{}, err
	}
	return h.startSession(ctx, id, domain.Credential{Email: credential.Email, Issuer: domain.ViaEmail}, func(Tx) error { return nil })
}
