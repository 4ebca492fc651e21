package access

import (
	"context"

	"notify/domain"
)

// listings sorts the shops that have an address among their owners. Any shop can list any address,
// so only the first kind may speak for it, and none may cost it anything in another.
type listings struct {
	// joined are those in which it has signed in, or that the operator or the marketplace vouched for.
	joined []*domain.Shop
	// inviting are the others, but for those from which it has unsubscribed.
	inviting []*domain.Shop
}

func listingsOf(ctx context.Context, store Store, credential domain.Credential) (found listings, err error) {
	shops, err := shopsOpenedBy(ctx, store, credential)
	if err != nil {
		return found, err
	}
	for _, shop := range shops {
		view := store.View(ctx, shop.ID)
		invited, err := onlyInvited(store, view, shop.ID, credential.Email)
		if err != nil {
			return found, err
		}
		if !invited {
			found.joined = append(found.joined, shop)
			continue
		}
		refused, err := hasRefused(store, view, shop.ID, credential.Email)
		if err != nil {
			return found, err
		}
		if !refused {
			found.inviting = append(found.inviting, shop)
		}
	}
	return found, nil
}

// senders are the shops for which a mail to the address is sent.
func (l listings) senders() []*domain.Shop {
	if len(l.joined) > 0 {
		return l.joined
	}
	return l.inviting
}
