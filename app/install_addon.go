package app

import (
	"bytes"
	"context"
	"slices"

	"notify/domain"
)

var errNoAddon = domain.Errorf(domain.NotFound, "the add-on is not turned on")

// mailChannel is the type of destination that Notify itself writes to people by.
const mailChannel = "email"

var addon = domain.Actor{Via: domain.ViaAddon}

// Install answers a marketplace's install call. It only stores the credentials: a task does the rest.
func (h *Hub) Install(ctx context.Context, code string) (shopID string, err error) {
	if h.Marketplace == nil {
		return "", errNoAddon
	}
	installation, err := h.Marketplace.Install(ctx, code)
	if err != nil {
		return "", err
	}
	fresh := installation.Source
	edit := func(shop domain.Shop) (domain.Shop, error) {
		if shop.ID == "" {
			shop = starterShop(installation)
		}
		shop.Sources = slices.DeleteFunc(shop.Sources, func(source domain.Source) bool { return source.ID == fresh.ID && source.Type != fresh.Type })
		if shop.Source(fresh.ID) == nil {
			shop.Sources = append(shop.Sources, fresh)
		}
		return shop, nil
	}
	_, err = h.configure(ctx, installation.ShopID, addon, edit, func(shop *domain.Shop) error {
		source := shop.Source(fresh.ID)
		memory, err := h.Marketplace.Reinstall(source.State.Memory, fresh.State.Memory)
		// The watermarks start again, so that what happened while it was uninstalled is no backlog.
		source.State = domain.SourceState{Memory: memory, InstallStatus: domain.Active, InstallStatusSince: domain.SourceTime(h.now())}
		shop.State.AwaitsProfile = shop.State.AwaitsProfile || shop.State.Version == 0
		return err
	})
	return installation.ShopID, err
}

// dismissAdministrators ends the links, sessions and tokens that came through an installation, so that the next revives none.
func dismissAdministrators(tx Tx, shop domain.Shop, sourceID string, cause domain.Entry) error {
	for _, kind := range []domain.CredentialKind{domain.CredentialLink, domain.CredentialSession, domain.CredentialToken} {
		credentials, err := tx.Credentials(kind)
		if err != nil {
			return err
		}
		for _, credential := range credentials {
			if !credential.CameThrough(shop, sourceID) {
				continue
			}
			if err := revoke(tx, credential, cause); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleInstallations dismisses the administrators of each installation that a change of configuration ends.
// Its source is removed or, if the uninstallation went unheard, gets the credentials of the next one.
func settleInstallations(tx Tx, old, next domain.Shop, cause domain.Entry) error {
	for _, before := range old.Sources {
		after := next.Source(before.ID)
		if before.State.InstallStatus == "" || after != nil && bytes.Equal(before.State.Memory, after.State.Memory) {
			continue
		}
		if err := dismissAdministrators(tx, next, before.ID, cause); err != nil {
			return err
		}
	}
	return nil
}

// starterShop works before its owner has set anything.
func starterShop(installation Installation) domain.Shop {
	shop := domain.Shop{ID: installation.ShopID, Language: domain.Czech, Timezone: "Europe/Prague"}
	if contact := domain.NormalEmail(installation.ContactEmail); domain.ValidEmail(contact) {
		shop.Owners = []string{contact}
		shop.Destinations = []domain.Destination{{ID: "email", Type: mailChannel, To: []string{contact}}}
		shop.Rules = []domain.Rule{{ID: "new-order", Template: "new-order", To: []string{"email"}}}
	}
	return shop
}
