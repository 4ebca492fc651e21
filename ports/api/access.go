package api

import (
	"net/http"
	"time"

	"notify/domain"
)

type address struct {
	Email string `json:"email"`
}

type owner struct {
	Email      string  `json:"email"`
	Invitation *letter `json:"invitation,omitempty" doc:"The latest, for a colleague who has not signed in yet"`
	Warned
}

type token struct {
	ID        string    `json:"id,omitempty" readOnly:"true"`
	Name      string    `json:"name" doc:"What it is for. The log names its changes by this"`
	CreatedAt time.Time `json:"created_at,omitzero" readOnly:"true"`
	Token     string    `json:"token,omitempty" readOnly:"true" doc:"Only in the answer that creates it"`
}

func tokenOf(credential domain.Credential) token {
	return token{ID: credential.ID, Name: credential.Name, CreatedAt: credential.CreatedAt}
}

func (s *service) addAccess() {
	const group = "access"
	add(s, group, route{method: http.MethodGet, path: "/owners", id: "list-owners", summary: "List who may sign in"},
		func(c call, _ *InShop) (*reply[list[owner]], error) {
			invited, err := s.use.Invitations.Open(c.ctx, c.Shop)
			owners := mapped(c.Shop.Owners, func(email string) owner { return owner{Email: email, Invitation: letterTo(email, invited)} })
			return replyWith(list[owner]{Items: owners}, err)
		})
	add(s, group, route{method: http.MethodPost, path: "/owners", id: "add-owner", summary: "Add and invite a colleague", status: http.StatusCreated},
		func(c call, in *struct {
			InShop
			Body address
		}) (*reply[owner], error) {
			edited, err := s.use.Editor.AddColleague(c.ctx, c.editing(""), in.Body.Email)
			if err != nil {
				return nil, err
			}
			email := domain.NormalEmail(in.Body.Email)
			invited, err := s.use.Invitations.Open(c.ctx, &edited.Shop)
			return replyWith(owner{Email: email, Invitation: letterTo(email, invited), Warned: warningsOf(edited)}, err)
		})
	add(s, group, route{method: http.MethodDelete, path: "/owners/{id}", id: "remove-owner",
		summary: "Remove a colleague, by address, with their sessions and tokens"},
		func(c call, in *One) (*struct{}, error) {
			return nil, s.use.Editor.RemoveColleague(c.ctx, c.editing(""), in.ID)
		})

	add(s, group, route{method: http.MethodGet, path: "/tokens", id: "list-tokens", summary: "List the API tokens"},
		func(c call, _ *InShop) (*reply[list[token]], error) {
			tokens, err := s.use.Tokens.List(c.ctx, c.Shop.ID)
			return replyWith(list[token]{Items: mapped(tokens, tokenOf)}, err)
		})
	add(s, group, route{method: http.MethodPost, path: "/tokens", id: "create-token", summary: "Create an API token", status: http.StatusCreated},
		func(c call, in *struct {
			InShop
			Body token
		}) (*reply[token], error) {
			credential, secret, err := s.use.Tokens.Create(c.ctx, c.Shop.ID, in.Body.Name, c.Credential.Actor())
			created := tokenOf(credential)
			created.Token = secret.Reveal()
			return replyWith(created, err)
		})
	add(s, group, route{method: http.MethodDelete, path: "/tokens/{id}", id: "revoke-token", summary: "Revoke an API token"},
		func(c call, in *One) (*struct{}, error) {
			return nil, s.use.Tokens.Revoke(c.ctx, c.Shop.ID, in.ID, c.Credential.Actor())
		})
}
