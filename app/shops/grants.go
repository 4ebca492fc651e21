package shops

import (
	"context"
	"time"

	"notify/app"
	"notify/domain"
)

// grantLifetime leaves an owner time to sign in at the vendor's.
const grantLifetime = 30 * time.Minute

// grantKey is what a one-time token's grant is stored under. It opens nothing by itself, so it can be part of a page's address.
func grantKey(keys app.Hasher, token string) string { return keys.Fingerprint("grant", token) }

// issueGrant stores a grant for the session of whoever is editing.
func issueGrant(ctx context.Context, store app.Store, e Editing, key string, grant domain.Grant) error {
	grant.By, grant.Session = e.By, e.By.Credential
	return app.Update(ctx, store, e.Shop, e.By, func(_ app.View, change *app.Change) error {
		keepGrant(change, key, grant)
		return nil
	})
}

func keepGrant(change *app.Change, key string, grant domain.Grant) {
	change.Access.Issue = append(change.Access.Issue, app.HeldCredential{Holder: key, Credential: domain.Credential{
		Key: key, Kind: domain.CredentialGrant, Shop: change.ShopID, CreatedAt: change.Now, ExpiresAt: change.Now.Add(grantLifetime), Grant: &grant,
	}})
}

// useGrant fails with app.ErrNoCredential for all but the first caller.
func useGrant(ctx context.Context, store app.Store, shopID, key string) error {
	return app.Update(ctx, store, shopID, domain.Actor{}, func(_ app.View, change *app.Change) error {
		change.Access.Use = []string{key}
		return nil
	})
}
