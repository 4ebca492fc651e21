package access

import (
	"context"
	"slices"

	"notify/app"
	"notify/domain"
)

// Invitations follows the colleagues who were invited to a shop and have not signed in since.
type Invitations struct {
	Store  app.Store
	Mailer *Mailer
}

// Open returns those colleagues, each with what became of their latest invitation.
func (i Invitations) Open(ctx context.Context, shop *domain.Shop) (map[string]domain.LetterState, error) {
	keys := make([]string, len(shop.Owners))
	for at, owner := range shop.Owners {
		keys[at] = colleagueKey(i.Store, shop.ID, owner)
	}
	consents, err := i.Store.View(ctx, shop.ID).Consents(keys)
	if err != nil {
		return nil, err
	}
	var invited []string
	for at, owner := range shop.Owners {
		if consents[keys[at]] == domain.ConsentAsked {
			invited = append(invited, owner)
		}
	}
	return i.Mailer.states(ctx, domain.NoticeInvitation, shop.ID, invited)
}

// SendAgain repeats the invitation to one of them.
func (i Invitations) SendAgain(ctx context.Context, shopID, email string, by domain.Actor) error {
	view, email := i.Store.View(ctx, shopID), domain.NormalEmail(email)
	shop, err := app.Admit(view, by)
	if err != nil {
		return err
	}
	invited, err := onlyInvited(i.Store, view, shopID, email)
	if err != nil {
		return err
	}
	if !invited || !slices.Contains(shop.Owners, email) {
		return domain.Fail(domain.NotFound, "invitation.not_open")
	}
	return i.Mailer.sendAgain(ctx, domain.NoticeInvitation, i.Mailer.invitationLetter, shopID, email)
}
