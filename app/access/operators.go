package access

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// operatorTokenPrefix tells an operator's token from a shop's at a glance.
const operatorTokenPrefix = tokenPrefix + "op_"

// OperatorStore also lists the credentials that belong to no shop.
type OperatorStore interface {
	Store
	OperatorCredentials(ctx context.Context, kind domain.CredentialKind) ([]domain.Credential, error)
}

// Operators manages the operator's own credentials. They are of kinds of their own, so none opens
// a shop and no shop's stands in for one. Only the command line makes a token or a link.
type Operators struct {
	Store     OperatorStore
	PublicURL string
}

// Authenticate checks an operator's link, session or token, and leaves it unused.
func (o Operators) Authenticate(ctx context.Context, kind domain.CredentialKind, secret domain.Secret) (domain.Credential, error) {
	if !kind.IsOperators() {
		return domain.Credential{}, app.ErrNoCredential
	}
	return find(ctx, o.Store, kind, secret)
}

// CreateToken returns a token for the operator's API, which cannot be had again.
func (o Operators) CreateToken(ctx context.Context, name string) (domain.Secret, error) {
	name, err := checkTokenName(name)
	if err != nil {
		return "", err
	}
	tokens, err := o.Tokens(ctx)
	if err != nil || len(tokens) >= maxTokens {
		return "", cmp.Or(err, domain.Errorf(domain.Conflict, "the operator has %d tokens already; revoke one first", maxTokens))
	}
	secret := operatorTokenPrefix + newSecret()
	return secret, o.save(ctx, secret, domain.Credential{Kind: domain.CredentialOperatorToken, ID: NewTokenID(), Name: name}, tokenLifetime)
}

// Tokens lists the operator's, oldest first.
func (o Operators) Tokens(ctx context.Context) ([]domain.Credential, error) {
	tokens, err := o.Store.OperatorCredentials(ctx, domain.CredentialOperatorToken)
	slices.SortFunc(tokens, byAge)
	return tokens, err
}

// RevokeToken ends a token at once, on every node.
func (o Operators) RevokeToken(ctx context.Context, id string) error {
	tokens, err := o.Tokens(ctx)
	i := slices.IndexFunc(tokens, func(token domain.Credential) bool { return token.ID == id })
	if i < 0 {
		return cmp.Or(err, domain.Errorf(domain.NotFound, "the operator has no token with that id; `notify token list --operator` lists them"))
	}
	return endCredential(ctx, o.Store, tokens[i])
}

// IssueLink gives a one-time link to the operator's page.
func (o Operators) IssueLink(ctx context.Context, by domain.Actor) (string, error) {
	secret, err := issue(ctx, o.Store, domain.Credential{Kind: domain.CredentialOperatorLink, Name: by.Name}, linkLifetime)
	return o.PublicURL + "/operator/enter/" + secret.Reveal(), err
}

// SignIn uses a link up for a session on the operator's page.
func (o Operators) SignIn(ctx context.Context, secret domain.Secret) (Session, error) {
	link, err := o.Authenticate(ctx, domain.CredentialOperatorLink, secret)
	if err != nil {
		return Session{}, err
	}
	session := Session{Secret: newSecret(), Lifetime: guestSession}
	return session, o.save(ctx, session.Secret, domain.Credential{Kind: domain.CredentialOperatorSession, Name: link.Name}, session.Lifetime, link.Key)
}

// save stores a credential, and uses others up for it.
func (o Operators) save(ctx context.Context, secret domain.Secret, credential domain.Credential, lifetime time.Duration, use ...string) error {
	change := &app.Change{ShopID: app.SystemShop, Now: o.Store.Now(), Access: app.AccessChange{Use: use}}
	grant(o.Store, change, credentialKey(o.Store, secret), credential, lifetime)
	_, err := o.Store.Commit(ctx, change)
	return err
}

// EnterShop gives the operator a session in one shop, like that of `notify login SHOP`. The shop's owners see it among the changes.
func (o Operators) EnterShop(ctx context.Context, shopID string, operator domain.Credential) (Session, error) {
	if !operator.Kind.IsOperators() {
		return Session{}, app.ErrNoCredential
	}
	by := operator.Actor()
	return startSession(ctx, o.Store, shopID, domain.Credential{Shop: shopID, Name: by.Name, Issuer: by.Via},
		domain.Entry{By: by, Fact: domain.AccessChanged{Act: domain.ActConsoleOpened}})
}
