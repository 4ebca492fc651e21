package fleet

import (
	"context"

	"notify/app/shops"
	"notify/domain"
)

// Creator makes shops for the operator.
type Creator struct{ Shops shops.Configurer }

// Create makes a shop, and refuses an id that is taken. Its owners can sign in at once; nobody is mailed.
func (c Creator) Create(ctx context.Context, shop domain.Shop, by domain.Actor) error {
	if !by.IsOperator() {
		return errNotOperator
	}
	return c.Shops.Configure(ctx, shop.ID, by, func(current domain.Shop) (domain.Shop, error) {
		if current.ID != "" {
			return current, domain.Errorf(domain.Conflict, "shop %s exists already", current.ID)
		}
		return shop, nil
	}, nil)
}
