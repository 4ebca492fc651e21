package sources

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// ErrNoAddon is the refusal of what needs a Marketplace while there is none.
var ErrNoAddon = domain.Fail(domain.NotFound, "addon.turned_off")

var addon = domain.Actor{Via: domain.ViaAddon}

// Configurer changes a shop's configuration. edit gets a clone of the shop, whose id is empty if it does not exist,
// and returns what is wanted. amend then sets the state that goes with it. Both may be called again.
type Configurer interface {
	Configure(ctx context.Context, shopID string, by domain.Actor, edit func(domain.Shop) (domain.Shop, error), amend func(*domain.Shop) error) error
}

// Installer takes in the shops that install the add-on.
type Installer struct {
	// Marketplace is nil unless the operator has turned the add-on on.
	Marketplace Marketplace
	Shops       Configurer
	Homes       Homes
	Now         app.Clock
}

// Install answers a marketplace's install call. It only stores the credentials: a task does the rest.
func (i Installer) Install(ctx context.Context, code string) (shopID string, err error) {
	if i.Marketplace == nil {
		return "", ErrNoAddon
	}
	installation, err := i.Marketplace.Install(ctx, code)
	if err != nil {
		return "", err
	}
	for {
		home, free, err := i.Homes.search(ctx, installation.ShopID)
		if err != nil {
			return "", err
		}
		if shopID = cmp.Or(home.ID, free); shopID == "" {
			return "", fmt.Errorf("other shops have %s and each of its spare ids; erase one", installation.ShopID)
		}
		if err := i.installInto(ctx, shopID, home, installation); !errors.Is(err, errHomeChanged) {
			return shopID, err
		}
	}
}

var errHomeChanged = errors.New("the shop was created or erased meanwhile")

// installInto takes the shop as it was found, which is empty if it is to be created.
func (i Installer) installInto(ctx context.Context, shopID string, home domain.Shop, installation Installation) error {
	fresh := installation.Source
	edit := func(shop domain.Shop) (domain.Shop, error) {
		if shop.ID != home.ID || shop.LogAfter != home.LogAfter {
			return shop, errHomeChanged
		}
		if shop.ID == "" {
			shop = starterShop(installation)
		}
		shop.Sources = slices.DeleteFunc(shop.Sources, func(source domain.Source) bool { return source.ID == fresh.ID && source.Type != fresh.Type })
		if shop.Source(fresh.ID) == nil {
			shop.Sources = append(shop.Sources, fresh)
		}
		return shop, nil
	}
	return i.Shops.Configure(ctx, shopID, addon, edit, func(shop *domain.Shop) error {
		source := shop.Source(fresh.ID)
		memory, err := i.Marketplace.Reinstall(source.State.Memory, fresh.State.Memory)
		// The watermarks start again, so that what happened while it was uninstalled is no backlog.
		source.State = domain.SourceState{Memory: memory, InstallStatus: domain.Active, InstallStatusSince: domain.SourceTime(i.Now())}
		shop.State.Contact, shop.State.CreatedByAddon = domain.NormalEmail(installation.ContactEmail), true
		shop.State.AwaitsProfile = shop.State.AwaitsProfile || shop.State.Version == 0
		return err
	})
}

// starterShop works before its owner has set anything.
func starterShop(installation Installation) domain.Shop {
	shop := domain.Shop{Language: domain.Czech, Timezone: "Europe/Prague"}
	if contact := domain.NormalEmail(installation.ContactEmail); domain.ValidEmail(contact) {
		shop.Owners = []string{contact}
		shop.Destinations = []domain.Destination{{ID: "email", Type: deliver.MailType, To: []string{contact}}}
		shop.Rules = []domain.Rule{{ID: "new-order", Template: "new-order", To: []string{"email"}}}
	}
	return shop
}
