package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"notify/app"
	"notify/domain"
)

// The guards check a request's token before anything else of it is read. Cookies
// count for nothing here, so another site cannot make a browser call the API.

const (
	sendToken         = "send one of the shop's API tokens as `Authorization: Bearer TOKEN`"
	sendOperatorToken = "send an operator's token, from `notify token create --operator`, as `Authorization: Bearer TOKEN`"
)

func bearer(r *http.Request) domain.Secret {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return domain.Secret(strings.TrimSpace(token))
}

// confined lets only a token of the shop in the path through.
func (s *service) confined(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		visitor, err := s.use.Sessions.Authenticate(r.Context(), domain.CredentialToken, bearer(r))
		switch {
		case err != nil:
			s.turnAway(w, r, err, sendToken)
		case visitor.Shop.ID != r.PathValue("shop"):
			refuse(w, http.StatusForbidden, "this token is for another shop")
		default:
			next(w, r.WithContext(context.WithValue(r.Context(), visitorKey{}, visitor)))
		}
	}
}

// forOperator lets only an operator's token through.
func (s *service) forOperator(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		token, err := s.use.Operators.Authenticate(r.Context(), domain.CredentialOperatorToken, bearer(r))
		if err != nil {
			s.turnAway(w, r, err, sendOperatorToken)
			return
		}
		next(w, r.WithContext(context.WithValue(r.Context(), operatorKey{}, token.Actor())))
	}
}

// turnAway tells a token that is good elsewhere from one that is good for nothing.
func (s *service) turnAway(w http.ResponseWriter, r *http.Request, err error, advice string) {
	switch {
	case !errors.Is(err, app.ErrNoCredential):
		s.log.Error("cannot check an API token", "error", err)
		refuse(w, http.StatusServiceUnavailable, "the token could not be checked; try again")
	case s.isToken(r):
		refuse(w, http.StatusForbidden, "an operator's token is never a shop's, nor the reverse; "+advice)
	default:
		w.Header().Set("WWW-Authenticate", "Bearer")
		refuse(w, http.StatusUnauthorized, advice)
	}
}

func (s *service) isToken(r *http.Request) bool {
	_, notShops := s.use.Sessions.Authenticate(r.Context(), domain.CredentialToken, bearer(r))
	_, notOperators := s.use.Operators.Authenticate(r.Context(), domain.CredentialOperatorToken, bearer(r))
	return notShops == nil || notOperators == nil
}
