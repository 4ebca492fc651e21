package access

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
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

// grant makes a secret good for a time.
func grant(keys app.Hasher, change *app.Change, secret domain.Secret, credential domain.Credential, lifetime time.Duration) {
	credential.Key, credential.CreatedAt, credential.ExpiresAt = credentialKey(keys, secret), change.Now, change.Now.Add(lifetime)
	change.Access.Issue = append(change.Access.Issue, app.HeldCredential{Credential: credential, Holder: ownerKey(keys, credential.Email)})
}

// issue stores a credential, with the entries that say so, and returns its secret.
func issue(ctx context.Context, store app.Store, credential domain.Credential, lifetime time.Duration, entries ...domain.Entry) (domain.Secret, error) {
	secret := newSecret()
	if credential.Shop == "" {
		change := &app.Change{ShopID: app.SystemShop, Now: store.Now()}
		grant(store, change, secret, credential, lifetime)
		_, err := store.Commit(ctx, change)
		return secret, err
	}
	return secret, app.Update(ctx, store, credential.Shop, domain.Actor{}, func(_ app.View, change *app.Change) error {
		grant(store, change, secret, credential, lifetime)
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

func shopsOpenedBy(ctx context.Context, store Store, credential domain.Credential) (shops []*domain.Shop, err error) {
	ids := []string{credential.Shop}
	if credential.Shop == "" {
		if ids, err = store.ShopsOf(ctx, ownerKey(store, credential.Email)); err != nil {
			return nil, err
		}
	}
	for _, id := range ids {
		shop, err := store.View(ctx, id).Shop()
		if domain.CodeOf(err) == domain.Internal {
			return nil, err
		}
		if err == nil && credential.Opens(*shop) {
			shops = append(shops, shop)
		}
	}
	slices.SortFunc(shops, func(a, b *domain.Shop) int { return strings.Compare(a.Name, b.Name) })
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
