package app

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/domain"
)

const (
	maxTokens    = 50
	maxTokenName = 60
	// tokenPrefix lets secret scanners know one.
	tokenPrefix   = "ntf_"
	tokenLifetime = 100 * 365 * domain.Day
)

// CreateToken returns an API token, which cannot be had again. makerKey is the key of the session or token
// that asks, and empty for the operator. The token ends when its maker is removed or their add-on is uninstalled.
func (h *Hub) CreateToken(ctx context.Context, shopID, name, makerKey string, by domain.Actor) (domain.Credential, domain.Secret, error) {
	name = strings.TrimSpace(name)
	if name == "" || utf8.RuneCountInString(name) > maxTokenName || strings.ContainsFunc(name, unicode.IsControl) {
		var problems domain.Problems
		problems.Add("name", "name the token with one line of up to %d characters", maxTokenName)
		return domain.Credential{}, "", problems
	}
	secret := tokenPrefix + newSecret()
	token := domain.Credential{Kind: domain.CredentialToken, Shop: shopID, ID: strings.ToLower(newSecret().Reveal()[:8]), Name: name}
	err := h.writeAdmitted(ctx, shopID, func(tx Tx) error {
		tokens, err := tokensOf(tx)
		if err != nil {
			return err
		}
		if len(tokens) >= maxTokens {
			var problems domain.Problems
			problems.Add("name", "a shop has at most %d tokens; revoke one first", maxTokens)
			return problems
		}
		if makerKey != "" {
			maker, err := tx.Credential(makerKey)
			if err != nil {
				return err
			}
			token.Email, token.Issuer, token.Source = maker.Email, maker.Issuer, maker.Source
		}
		token.CreatedAt = tx.Now()
		h.saveCredential(tx, secret, token, tokenLifetime)
		tx.Append(domain.Entry{By: by, Fact: domain.AccessChanged{Act: domain.ActTokenCreated, About: token.ID}}, nil)
		return nil
	})
	if err != nil {
		return domain.Credential{}, "", err
	}
	return token, secret, nil
}

// Tokens lists a shop's API tokens, oldest first.
func (h *Hub) Tokens(ctx context.Context, shopID string) ([]domain.Credential, error) {
	return tokensOf(h.store.View(ctx, shopID))
}

func tokensOf(view View) ([]domain.Credential, error) {
	if _, err := view.Shop(); err != nil {
		return nil, err
	}
	tokens, err := view.Credentials(domain.CredentialToken)
	slices.SortFunc(tokens, func(a, b domain.Credential) int {
		return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	return tokens, err
}

// RevokeToken ends a token at once, on every node.
func (h *Hub) RevokeToken(ctx context.Context, shopID, id string, by domain.Actor) error {
	return h.writeAdmitted(ctx, shopID, func(tx Tx) error {
		tokens, err := tokensOf(tx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(tokens, func(token domain.Credential) bool { return token.ID == id })
		if i < 0 {
			return domain.Errorf(domain.NotFound, "shop %s has no token with that id", shopID)
		}
		return revoke(tx, tokens[i], domain.Entry{By: by})
	})
}

// revoke ends a pass. A token's end is logged, with the actor and trace of cause.
func revoke(tx Tx, credential domain.Credential, cause domain.Entry) error {
	if credential.Kind == domain.CredentialToken {
		cause.Fact = domain.AccessChanged{Act: domain.ActTokenRevoked, About: credential.ID}
		tx.Append(cause, nil)
	}
	return tx.TakeCredential(credential.Key)
}
