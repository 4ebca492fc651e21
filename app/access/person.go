package access

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/domain"
)

// A person who has asked for a link and used it has proved their mailbox, and so may enter each of that address's shops.
// On their first visit a shop gets a session of its own, which it logs and can end like any other.

// Keyring is what a browser holds: the secrets of sessions by their shop, and those of persons.
type Keyring struct {
	Sessions map[string]domain.Secret
	Persons  []domain.Secret
	// Operator opens no shop. It is only there to be signed out with the rest.
	Operator domain.Secret
}

// sessionKey is that of a person's session in one shop. No secret hashes to it, so it works only through the person.
func sessionKey(keys app.Hasher, person domain.Credential, shopID string) string {
	return keys.Fingerprint("person in shop", person.Key, shopID)
}

// noteRemoval keeps what an owner held for all their shops from opening this one, should they be added again.
func noteRemoval(keys app.Hasher, change *app.Change, email string) {
	state := &change.EditShop().State
	removed := map[string]time.Time{}
	maps.Copy(removed, state.OwnersRemoved)
	maps.DeleteFunc(removed, func(_ string, at time.Time) bool { return change.Now.Sub(at) > invitationLifetime+ownerSession })
	removed[ownerKey(keys, email)] = change.Now
	state.OwnersRemoved = removed
}

// opens adds to Credential.Opens what a shop cannot revoke, because it is stored outside the shop.
func opens(keys app.Hasher, credential domain.Credential, shop *domain.Shop) bool {
	if stored := credential.Key != ""; stored && credential.Shop == "" {
		// A person is as old as their link, or one from before a removal could be used elsewhere and so lead back in.
		since := cmp.Or(credential.LinkedAt, credential.CreatedAt)
		if at, removed := shop.State.OwnersRemoved[ownerKey(keys, credential.Email)]; removed && !since.After(at) {
			return false
		}
	}
	return credential.Opens(*shop)
}

// startPerson uses a link up for a person, who enters the given shop first.
func (s Sessions) startPerson(ctx context.Context, shopID string, link domain.Credential) (Session, error) {
	session := Session{Shop: shopID, Secret: newSecret(), Lifetime: ownerSession, Person: ownerKey(s.Store, link.Email)}
	person := domain.Credential{
		Key: credentialKey(s.Store, session.Secret), Kind: domain.CredentialPerson, Email: link.Email, Issuer: link.Issuer, LinkedAt: link.CreatedAt,
	}
	err := app.Update(ctx, s.Store, shopID, domain.Actor{}, func(view app.View, change *app.Change) error {
		change.EndCredential(link, domain.Entry{})
		return admit(s.Store, view, change, link, sessionKey(s.Store, person, shopID), ownerSession)
	})
	if err != nil {
		return Session{}, err
	}
	change := &app.Change{ShopID: app.SystemShop, Now: s.Store.Now()}
	grant(s.Store, change, person.Key, person, ownerSession)
	_, err = s.Store.Commit(ctx, change)
	return session, err
}

// Visit finds on a keyring what opens a shop.
func (s Sessions) Visit(ctx context.Context, ring Keyring, shopID string) (Visitor, error) {
	if visitor, err := s.ownSession(ctx, ring, shopID); !errors.Is(err, app.ErrNoCredential) {
		return visitor, err
	}
	persons, err := s.persons(ctx, ring)
	if err != nil {
		return Visitor{}, err
	}
	for _, person := range persons {
		if visitor, err := s.visitAs(ctx, person, shopID); !errors.Is(err, app.ErrNoCredential) {
			return visitor, err
		}
	}
	return Visitor{}, app.ErrNoCredential
}

func (s Sessions) ownSession(ctx context.Context, ring Keyring, shopID string) (Visitor, error) {
	secret, held := ring.Sessions[shopID]
	if !held {
		return Visitor{}, app.ErrNoCredential
	}
	visitor, err := s.Authenticate(ctx, domain.CredentialSession, secret)
	if err == nil && visitor.Shop.ID != shopID {
		return Visitor{}, app.ErrNoCredential
	}
	return visitor, err
}

func (s Sessions) persons(ctx context.Context, ring Keyring) (persons []domain.Credential, err error) {
	for _, secret := range ring.Persons {
		person, err := find(ctx, s.Store, domain.CredentialPerson, secret)
		if err == nil {
			persons = append(persons, person)
		} else if !errors.Is(err, app.ErrNoCredential) {
			return nil, err
		}
	}
	return persons, nil
}

func (s Sessions) visitAs(ctx context.Context, person domain.Credential, shopID string) (visitor Visitor, err error) {
	key := sessionKey(s.Store, person, shopID)
	err = app.RetryOnConflict(func() error {
		view := s.Store.View(ctx, shopID)
		shop, err := view.Shop()
		if domain.CodeOf(err) == domain.NotFound || err == nil && !opens(s.Store, person, shop) {
			return app.ErrNoCredential
		}
		if err != nil {
			return err
		}
		visitor.Shop = shop
		if visitor.Credential, err = view.Credential(key); !errors.Is(err, app.ErrNoCredential) {
			return err
		}
		change := app.NewChange(shop, s.Store.Now())
		if err := admit(s.Store, view, change, person, key, person.ExpiresAt.Sub(change.Now)); err != nil {
			return err
		}
		visitor.Credential = change.Access.Issue[0].Credential
		_, err = s.Store.Commit(ctx, change)
		return err
	})
	return visitor, err
}

// Shops lists at most limit of the shops that a keyring opens, by name. It enters none.
func (s Sessions) Shops(ctx context.Context, ring Keyring, limit int) ([]*domain.Shop, error) {
	found := map[string]*domain.Shop{}
	for _, id := range slices.Sorted(maps.Keys(ring.Sessions)) {
		if len(found) == limit {
			break
		}
		if visitor, err := s.ownSession(ctx, ring, id); err == nil {
			found[id] = visitor.Shop
		} else if !errors.Is(err, app.ErrNoCredential) {
			return nil, err
		}
	}
	persons, err := s.persons(ctx, ring)
	if err != nil {
		return nil, err
	}
	for _, person := range persons {
		for shop, err := range eachShopOpenedBy(ctx, s.Store, person) {
			if err != nil {
				return nil, err
			}
			if len(found) == limit {
				break
			}
			found[shop.ID] = shop
		}
	}
	return slices.SortedFunc(maps.Values(found), byName), nil
}

func byName(a, b *domain.Shop) int {
	return strings.Compare(strings.ToLower(a.Name)+" "+a.ID, strings.ToLower(b.Name)+" "+b.ID)
}

// SignOutAll ends everything on a keyring.
func (s Sessions) SignOutAll(ctx context.Context, ring Keyring) error {
	keys := []string{credentialKey(s.Store, ring.Operator)}
	for _, secret := range ring.Sessions {
		keys = append(keys, credentialKey(s.Store, secret))
	}
	persons, err := s.persons(ctx, ring)
	if err != nil {
		return err
	}
	for _, person := range persons {
		ids, err := s.Store.ShopsOf(ctx, ownerKey(s.Store, person.Email))
		if err != nil {
			return err
		}
		keys = append(keys, person.Key)
		for _, id := range ids {
			keys = append(keys, sessionKey(s.Store, person, id))
		}
	}
	for _, key := range keys {
		held, err := s.Store.FindCredential(ctx, key)
		if err == nil && (held.Kind == domain.CredentialSession || held.Kind == domain.CredentialPerson || held.Kind == domain.CredentialOperatorSession) {
			err = s.SignOut(ctx, held)
		}
		if err != nil && !errors.Is(err, app.ErrNoCredential) {
			return err
		}
	}
	return nil
}
