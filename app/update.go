package app

import (
	"context"
	"errors"

	"notify/domain"
)

// ErrNoCredential is the answer to any link, session or token that opens nothing, whatever the reason.
var ErrNoCredential = domain.Fail(domain.Forbidden, "credential.invalid")

// Update is for use cases that no task runs. It reads the shop, lets decide fill in a
// change, and commits that. After a conflict it starts over, so decide may run again.
func Update(ctx context.Context, store Store, shopID string, by domain.Actor, decide func(View, *Change) error) error {
	return update(ctx, store, shopID, by, Admit, decide)
}

// UpdateEvenIfSuspended is Update for what an owner must always be able to do, such as ending a token that has leaked.
func UpdateEvenIfSuspended(ctx context.Context, store Store, shopID string, by domain.Actor, decide func(View, *Change) error) error {
	return update(ctx, store, shopID, by, Authenticate, decide)
}

func update(ctx context.Context, store Store, shopID string, by domain.Actor,
	admit func(ShopReader, domain.Actor) (*domain.Shop, error), decide func(View, *Change) error,
) error {
	return RetryOnConflict(func() error {
		view := store.View(ctx, shopID)
		shop, err := admit(view, by)
		if err != nil {
			return err
		}
		change := NewChange(shop, store.Now())
		if err := decide(view, change); err != nil {
			return err
		}
		_, err = store.Commit(ctx, change)
		return err
	})
}

// RetryOnConflict needs no limit: each conflict means that another change was committed, and the store gives up with its context.
func RetryOnConflict(try func() error) error {
	for {
		if err := try(); !errors.Is(err, ErrConflict) {
			return err
		}
	}
}

// Admit is Authenticate for an actor who wants to change the shop, which no session or token may while it is suspended.
func Admit(view ShopReader, by domain.Actor) (*domain.Shop, error) {
	shop, err := Authenticate(view, by)
	if err == nil && shop.State.Suspension != nil && by.Credential != "" && !by.IsOperator() {
		return nil, domain.Fail(domain.Forbidden, "shop.suspended", shop.State.Suspension.Reason)
	}
	return shop, err
}

// Authenticate reads the shop for an actor, and fails with ErrNoCredential if their session or token no longer opens it.
// Ending someone's access raises the shop's revision, so no change of theirs can be committed after that.
func Authenticate(view ShopReader, by domain.Actor) (*domain.Shop, error) {
	shop, err := view.Shop()
	switch {
	case by.Credential == "":
		return shop, err
	case domain.CodeOf(err) == domain.NotFound:
		return nil, ErrNoCredential
	case err != nil:
		return nil, err
	}
	credential, err := view.Credential(by.Credential)
	if err == nil && !credential.Opens(*shop) {
		err = ErrNoCredential
	}
	return shop, err
}

// ShopOrNone reads a shop, which is empty if it does not exist.
func ShopOrNone(view ShopReader) (domain.Shop, error) {
	shop, err := view.Shop()
	if domain.CodeOf(err) == domain.NotFound {
		return domain.Shop{Revision: NoShop}, nil
	}
	if err != nil {
		return domain.Shop{}, err
	}
	return *shop, nil
}

// NoSuchShop is the failure to find a shop, with a hint if one of the known ids is near.
func NoSuchShop(id string, known []string) error {
	return domain.Fail(domain.NotFound, "shop.not_found", id, domain.DidYouMean(id, known))
}
