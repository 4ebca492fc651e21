package cli

import (
	"errors"
	"fmt"
	"time"

	"notify/app/access"
	"notify/domain"
)

type accessCommands struct {
	Login  loginCommand  `cmd:"" help:"Print a one-time link that signs in to a shop's console, or to the operator's page."`
	Invite inviteCommand `cmd:"" help:"Let someone create a shop of their own. Mails them the link, and prints it."`
	Token  tokenCommand  `cmd:"" help:"Create, list or revoke a shop's API tokens, or the operator's."`
}

type loginCommand struct {
	Shop     string `arg:"" optional:"" help:"The shop's id."`
	Operator bool   `help:"For the operator's page, with all shops."`
}

func (c loginCommand) Validate() error {
	if c.Operator == (c.Shop != "") {
		return errors.New("name either a shop or --operator")
	}
	return nil
}

func (c loginCommand) link(s *session, use UseCases) (string, error) {
	if c.Operator {
		return use.Operators.IssueLink(s.ctx, operator())
	}
	if _, err := use.Log.LoggedShops(s.ctx, c.Shop); err != nil {
		return "", err
	}
	return use.Links.IssueLink(s.ctx, c.Shop, operator())
}

func (c loginCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		link, err := c.link(s, use)
		if err == nil {
			_, err = fmt.Fprintln(s.Stdout, link)
		}
		return err
	})
}

type inviteCommand struct {
	Email    string          `arg:"" help:"The owner's address."`
	Shop     string          `placeholder:"SHOP" help:"The id that the new shop will have. Default: from the name that they give it."`
	Language domain.Language `default:"cs" enum:"cs,sk,en" help:"The invitation's language: ${enum}."`
}

func (c inviteCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		invitation, err := use.SignUps.Invite(s.ctx, c.Email, c.Shop, c.Language)
		if err != nil {
			return err
		}
		if access.MailWaits(invitation.Unsent) {
			fmt.Fprintf(s.Stderr, "notify: the invitation was not mailed yet; you can pass the link on yourself. %v\n", invitation.Unsent)
		} else if invitation.Unsent != nil {
			fmt.Fprintf(s.Stderr, "notify: the invitation was not mailed, so pass the link on yourself. %v\n", invitation.Unsent)
		}
		_, err = fmt.Fprintln(s.Stdout, invitation.Link)
		return err
	})
}

type tokenCommand struct {
	Create tokenCreateCommand `cmd:"" help:"Print a new API token. It is not shown again."`
	List   tokenListCommand   `cmd:"" help:"List the tokens by id and name."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token at once."`
}

// tokenHolder is a shop or the operator.
type tokenHolder struct {
	Shop     string `required:"" xor:"holder" placeholder:"SHOP" help:"The shop's id."`
	Operator bool   `required:"" xor:"holder" help:"The operator's, for the API over all shops."`
}

type tokenCreateCommand struct {
	tokenHolder
	Name string `default:"API token" help:"What it is for. The log names its changes by this."`
}

func (c tokenCreateCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) (err error) {
		var secret domain.Secret
		if c.Operator {
			secret, err = use.Operators.CreateToken(s.ctx, c.Name)
		} else {
			_, secret, err = use.Tokens.Create(s.ctx, c.Shop, c.Name, operator())
		}
		if err == nil {
			_, err = fmt.Fprintln(s.Stdout, secret.Reveal())
		}
		return err
	})
}

type tokenListCommand struct {
	tokenHolder
	jsonFlag
}

func (c tokenListCommand) Run(s *session) error {
	type line struct {
		ID        string    `json:"id"`
		Name      string    `json:"name"`
		CreatedAt time.Time `json:"created_at"`
	}
	return s.withUseCases(func(use UseCases, _ Archive) (err error) {
		var tokens []domain.Credential
		if c.Operator {
			tokens, err = use.Operators.Tokens(s.ctx)
		} else {
			tokens, err = use.Tokens.List(s.ctx, c.Shop)
		}
		out := s.printer(c.jsonFlag)
		for _, token := range tokens {
			out.result(line{token.ID, token.Name, token.CreatedAt}, "%s  %s  %s", token.ID, stamp(token.CreatedAt), token.Name)
		}
		return out.flush(err)
	})
}

type tokenRevokeCommand struct {
	tokenHolder
	ID string `arg:"" help:"The token's id, from the list."`
}

func (c tokenRevokeCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		if c.Operator {
			return use.Operators.RevokeToken(s.ctx, c.ID)
		}
		return use.Tokens.Revoke(s.ctx, c.Shop, c.ID, operator())
	})
}
