package access

import (
	"context"
	"crypto/rand"
	"iter"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// Store finds who may come in, before their shop is known. Keys and owners are keyed hashes.
type Store interface {
	app.Store
	// FindCredential fails with app.ErrNoCredential for one that is unknown or has expired.
	FindCredential(ctx context.Context, key string) (domain.Credential, error)
	// ShopsOf lists the shops that have an owner.
	ShopsOf(ctx context.Context, owner string) ([]string, error)
}

func credentialKey(keys app.Hasher, secret domain.Secret) string {
	return keys.Fingerprint("pass", secret.Reveal())
}

func ownerKey(keys app.Hasher, email string) string { return keys.Fingerprint("owner", email) }

func newSecret() domain.Secret { return domain.Secret(rand.Text()) }

// grant stores a credential under a key, for a time.
func grant(keys app.Hasher, change *app.Change, key string, credential domain.Credential, lifetime time.Duration) {
	credential.Key, credential.CreatedAt, credential.ExpiresAt = key, change.Now, change.Now.Add(lifetime)
	change.Access.Issue = append(change.Access.Issue, app.HeldCredential{Credential: credential, Holder: ownerKey(keys, credential.Email)})
}

// issue stores a credential, with the entries that say so, and returns its secret.
func issue(ctx context.Context, store app.Store, credential domain.Credential, lifetime time.Duration, entries ...domain.Entry) (domain.Secret, error) {
	secret := newSecret()
	if credential.Shop == "" {
		change := &app.Change{ShopID: app.SystemShop, Now: store.Now()}
		grant(store, change, credentialKey(store, secret), credential, lifetime)
		_, err := store.Commit(ctx, change)
		return secret, err
	}
	return secret, app.Update(ctx, store, credential.Shop, domain.Actor{}, func(_ app.View, change *app.Change) error {
		grant(store, change, credentialKey(store, secret), credential, lifetime)
		for _, entry := range entries {
			change.Append(entry, nil)
		}
		return nil
	})
}

func find(ctx context.Context, store Store, kind domain.CredentialKind, secret domain.Secret) (domain.Credential, error) {
	credential, err := store.FindCredential(ctx, credentialKey(store, secret))
	if err == nil && credential.Kind != kind {
		return domain.Credential{}, app.ErrNoCredential
	}
	return credential, err
}

func eachShopOpenedBy(ctx context.Context, store Store, credential domain.Credential) iter.Seq2[*domain.Shop, error] {
	return func(yield func(*domain.Shop, error) bool) {
		ids := []string{credential.Shop}
		if credential.Shop == "" {
			var err error
			if ids, err = store.ShopsOf(ctx, ownerKey(store, credential.Email)); err != nil {
				yield(nil, err)
				return
			}
		}
		for _, id := range ids {
			shop, err := store.View(ctx, id).Shop()
			if domain.CodeOf(err) == domain.Internal {
				yield(nil, err)
				return
			}
			if err == nil && opens(store, credential, shop) && !yield(shop, nil) {
				return
			}
		}
	}
}

func shopsOpenedBy(ctx context.Context, store Store, credential domain.Credential) (shops []*domain.Shop, err error) {
	for shop, err := range eachShopOpenedBy(ctx, store, credential) {
		if err != nil {
			return nil, err
		}
		shops = append(shops, shop)
	}
	slices.SortFunc(shops, byName)
	return shops, nil
}

// CheckEmail returns a typed address in its normal form.
func CheckEmail(typed string) (string, error) {
	email := domain.NormalEmail(typed)
	if !domain.ValidEmail(email) {
		var problems domain.Problems
		problems.Add("email", "email.malformed", typed)
		return "", problems
	}
	return email, nil
}
