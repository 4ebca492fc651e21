package access

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/app"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	maxTokens    = 50
	maxTokenName = 60
	// tokenPrefix lets secret scanners know one.
	tokenPrefix   = "ntf_"
	tokenLifetime = 100 * 365 * domain.Day
)

// Tokens manages a shop's API tokens.
type Tokens struct{ Store app.Store }

// Create returns an API token, which cannot be had again. It ends when its maker is removed or their add-on is uninstalled.
func (t Tokens) Create(ctx context.Context, shopID, name string, by domain.Actor) (domain.Credential, domain.Secret, error) {
	return t.CreateAs(ctx, shopID, NewTokenID(), name, by)
}

// NewTokenID returns an id for CreateAs.
func NewTokenID() string { return strings.ToLower(newSecret().Reveal()[:8]) }

// ErrTokenMade is the refusal to make a token under an id that one has.
var ErrTokenMade = domain.Fail(domain.Conflict, "token.made")

var tokenID = lazyregexp.New(`^[a-z2-7]{8}$`)

// CreateAs is Create for a request that may be repeated. The id is logged for ever, so one that NewTokenID cannot have made is replaced.
func (t Tokens) CreateAs(ctx context.Context, shopID, id, name string, by domain.Actor) (domain.Credential, domain.Secret, error) {
	if !tokenID.MatchString(id) {
		id = NewTokenID()
	}
	name, err := checkTokenName(name)
	if err != nil {
		return domain.Credential{}, "", err
	}
	secret := tokenPrefix + newSecret()
	token := domain.Credential{Kind: domain.CredentialToken, Shop: shopID, ID: id, Name: name}
	err = app.Update(ctx, t.Store, shopID, by, func(view app.View, change *app.Change) error {
		tokens, err := view.Credentials(domain.CredentialToken)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(tokens, func(made domain.Credential) bool { return made.ID == id }) {
			return ErrTokenMade
		}
		if len(tokens) >= maxTokens {
			var problems domain.Problems
			problems.Add("name", "token.too_many", maxTokens)
			return problems
		}
		if by.Credential != "" {
			maker, err := view.Credential(by.Credential)
			if err != nil {
				return err
			}
			token.Email, token.Issuer, token.Source = maker.Email, maker.Issuer, maker.Source
		}
		token.CreatedAt = change.Now
		grant(t.Store, change, credentialKey(t.Store, secret), token, tokenLifetime)
		change.Append(domain.Entry{By: by, Fact: domain.AccessChanged{Act: domain.ActTokenCreated, About: token.ID}}, nil)
		return nil
	})
	if err != nil {
		return domain.Credential{}, "", err
	}
	return token, secret, nil
}

func checkTokenName(typed string) (string, error) {
	name := strings.TrimSpace(typed)
	var problems domain.Problems
	if name == "" || utf8.RuneCountInString(name) > maxTokenName || strings.ContainsFunc(name, unicode.IsControl) {
		problems.Add("name", "token.bad_name", maxTokenName)
	}
	return name, problems.Err()
}

func byAge(a, b domain.Credential) int {
	return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
}

// List returns a shop's tokens, oldest first.
func (t Tokens) List(ctx context.Context, shopID string) ([]domain.Credential, error) {
	view := t.Store.View(ctx, shopID)
	if _, err := view.Shop(); err != nil {
		return nil, err
	}
	tokens, err := view.Credentials(domain.CredentialToken)
	slices.SortFunc(tokens, byAge)
	return tokens, err
}

// Revoke ends a token at once, on every node.
func (t Tokens) Revoke(ctx context.Context, shopID, id string, by domain.Actor) error {
	return app.UpdateEvenIfSuspended(ctx, t.Store, shopID, by, func(view app.View, change *app.Change) error {
		tokens, err := view.Credentials(domain.CredentialToken)
		i := slices.IndexFunc(tokens, func(token domain.Credential) bool { return token.ID == id })
		if i < 0 {
			return cmp.Or(err, domain.Fail(domain.NotFound, "token.not_found", shopID))
		}
		change.EndCredential(tokens[i], domain.Entry{By: by})
		return nil
	})
}
