package access

import (
	"context"
	"slices"

	"notify/domain"
)

// MailOwners implements health.OwnerMailer. It leaves out whoever was only invited, since anybody can be.
func (m *Mailer) MailOwners(ctx context.Context, shop *domain.Shop, message domain.Message, except []string) (int, domain.Fault, error) {
	var to []string
	for _, owner := range shop.Owners {
		invited, err := onlyInvited(m.Store, m.Store.View(ctx, shop.ID), shop.ID, owner)
		if err != nil {
			return 0, "", err
		}
		if !invited {
			to = append(to, owner)
		}
	}
	if len(to) == 0 && domain.ValidEmail(shop.State.Contact) {
		to = []string{shop.State.Contact}
	}
	switch {
	case len(to) == 0:
		return 0, domain.FaultNoOwner, nil
	case m.traits().Unavailable:
		return 0, domain.FaultMailNotConfigured, nil
	}
	to = slices.DeleteFunc(to, func(address string) bool { return slices.Contains(except, address) })
	return len(to), "", m.Post(ctx, shop.ID, message, to...)
}
