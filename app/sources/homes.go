package sources

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"notify/app"
	"notify/domain"
)

// Homes finds the shop that an installation of the add-on belongs to. That is only ever one which the add-on
// created: a shop that merely has the right id was made by someone who has proved no right to the e-shop.
type Homes struct {
	Store app.Store
}

// ids lists where an installation may live: under the id that its marketplace gives it, or else under one that nobody could foresee.
func (h Homes) ids(given string) []string {
	const spares = 2
	ids := []string{given}
	for spare := range spares {
		ids = append(ids, fmt.Sprintf("%s_%.4x", given, h.Store.Fingerprint("spare id", given, strconv.Itoa(spare))))
	}
	return ids
}

// search returns the installation's shop, which is empty if it has none, and then the first id that is free.
func (h Homes) search(ctx context.Context, given string) (home domain.Shop, free string, err error) {
	for _, id := range h.ids(given) {
		view := h.Store.View(ctx, id)
		shop, err := app.ShopOrNone(view)
		if err != nil {
			return domain.Shop{}, "", err
		}
		if shop.ID == "" {
			free = cmp.Or(free, id)
		} else if own, err := createdByAddon(view, &shop); own || err != nil {
			return shop, "", err
		}
	}
	return domain.Shop{}, free, nil
}

// Find returns the id of the installation's shop. Without one that is the given id, where an
// earlier version may have put it. What is asked of that shop still needs the installation's credentials.
func (h Homes) Find(ctx context.Context, given string) (string, error) {
	home, _, err := h.search(ctx, given)
	return cmp.Or(home.ID, given), err
}

// Misplaced reports whether an earlier version put an installation into a shop that the add-on did not create.
func (h Homes) Misplaced(ctx context.Context, marketplace Marketplace, shop *domain.Shop) (bool, error) {
	if marketplace == nil || !slices.ContainsFunc(shop.Sources, marketplace.Installed) {
		return false, nil
	}
	own, err := createdByAddon(h.Store.View(ctx, shop.ID), shop)
	return !own, err
}

// createdByAddon asks the log about a shop from an earlier version. Its latest beginning counts, since an erased shop may have had the id.
func createdByAddon(view app.View, shop *domain.Shop) (bool, error) {
	if shop.State.CreatedByAddon {
		return true, nil
	}
	for entry, err := range app.Entries(view, app.EntryFilter{Page: app.Page{Newest: true}, Rare: domain.ShopChanged{}.Type()}) {
		if changed, _ := entry.Fact.(domain.ShopChanged); err != nil || changed.Version == 1 {
			return entry.By.Via == domain.ViaAddon, err
		}
	}
	return false, nil
}
