package console

import (
	"errors"
	"time"

	"notify/app"
	"notify/app/access"
	"notify/domain"
)

// freshTokenCookie carries a new token over the redirect to the only page that ever shows it.
const freshTokenCookie = "notify_fresh_token"

type tokensPage struct {
	Tokens []domain.Credential
	Fresh  string
	// NextID is the id of the token that the form makes, so that sending it twice makes one.
	NextID string
}

func showTokens(r *request) error {
	tokens, err := r.use.Tokens.List(r.ctx, r.Shop.ID)
	if err != nil {
		return err
	}
	shown := tokensPage{Tokens: tokens, NextID: access.NewTokenID()}
	if fresh := r.cookie(freshTokenCookie); fresh != "" {
		bearer, err := r.use.Sessions.Authenticate(r.ctx, domain.CredentialToken, domain.Secret(fresh))
		if err != nil && !errors.Is(err, app.ErrNoCredential) {
			return err
		}
		if err == nil && bearer.Shop.ID == r.Shop.ID {
			shown.Fresh = fresh
			r.dropCookie(freshTokenCookie)
		}
	}
	return r.showSettings("tokens", shown)
}

func createToken(r *request) error {
	_, secret, err := r.use.Tokens.CreateAs(r.ctx, r.Shop.ID, r.form.Get("id"), r.form.Get("name"), r.Credential.Actor())
	switch {
	case err == nil:
		r.setCookie(freshTokenCookie, secret.Reveal(), time.Minute)
		return r.redirect(r.Base() + "/settings/tokens")
	case errors.Is(err, access.ErrTokenMade):
		return r.redirect(r.Base() + "/settings/tokens?trouble=token_made")
	}
	if err := r.form.take(err, nil); err != nil {
		return err
	}
	return showTokens(r)
}

func revokeToken(r *request) error {
	if err := r.use.Tokens.Revoke(r.ctx, r.Shop.ID, r.id(), r.Credential.Actor()); err != nil {
		return err
	}
	return r.done("/settings/tokens", "token_revoked")
}
