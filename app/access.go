package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"notify/domain"
)

// AccessStore finds who may come in, before their shop is known.
type AccessStore interface {
	// Credential fails with ErrNoCredential for one that is unknown or has expired.
	Credential(ctx context.Context, key string) (domain.Credential, error)
	// ShopsOf lists the shops that have an owner, by the hash of their address.
	ShopsOf(ctx context.Context, owner string) ([]string, error)
	// Spend uses each quota once, or none if any is used up. Refund takes the latest use back.
	Spend(ctx context.Context, quotas ...domain.Quota) (bool, error)
	Refund(ctx context.Context, quotas ...domain.Quota) error
}

// AccessView reads one shop's passes and consents.
type AccessView interface {
	// Credential fails with ErrNoCredential for one that is unknown, has expired or is not this shop's.
	Credential(key string) (domain.Credential, error)
	Credentials(kind domain.CredentialKind) ([]domain.Credential, error)
	// Consents takes hashes of addresses, and leaves out those that the shop has never listed.
	Consents(addresses []string) (map[string]domain.Consent, error)
}

// AccessTx changes one shop's passes and consents. Holders, owners and addresses are keyed hashes.
type AccessTx interface {
	SaveCredential(credential domain.Credential, holder string)
	// TakeCredential ends a pass. Of two who take the same one, the second gets ErrNoCredential.
	TakeCredential(key string) error
	RevokeCredentials(holder string)
	SaveOwners(owners []string)
	SaveConsent(address string, consent domain.Consent)
}

// ErrNoCredential is the answer to any link, session or token that opens nothing, whatever the reason.
var ErrNoCredential = domain.Errorf(domain.Forbidden, "this link, session or token is unknown, used up, expired or revoked")

// noShop is what writes that belong to no shop are made under. It is no valid id.
const noShop = "/access"

func (h *Hub) credentialKey(secret domain.Secret) string {
	return h.store.Fingerprint("pass", secret.Reveal())
}

func (h *Hub) ownerKey(email string) string { return h.store.Fingerprint("owner", email) }

func newSecret() domain.Secret { return domain.Secret(rand.Text()) }

// saveCredential makes a secret good for a time.
func (h *Hub) saveCredential(tx Tx, secret domain.Secret, credential domain.Credential, lifetime time.Duration) {
	credential.Key, credential.CreatedAt, credential.ExpiresAt = h.credentialKey(secret), tx.Now(), tx.Now().Add(lifetime)
	tx.SaveCredential(credential, h.ownerKey(credential.Email))
}

func (h *Hub) issueCredential(ctx context.Context, credential domain.Credential, lifetime time.Duration, entries ...domain.Entry) (domain.Secret, error) {
	secret, scope := newSecret(), credential.Shop
	if scope == "" {
		scope = noShop
	}
	return secret, h.store.Write(ctx, scope, func(tx Tx) error {
		if credential.Shop != "" {
			if _, err := tx.Shop(); err != nil {
				return err
			}
		}
		h.saveCredential(tx, secret, credential, lifetime)
		for _, entry := range entries {
			tx.Append(entry, nil)
		}
		return nil
	})
}

func (h *Hub) findCredential(ctx context.Context, kind domain.CredentialKind, secret domain.Secret) (domain.Credential, error) {
	credential, err := h.store.Credential(ctx, h.credentialKey(secret))
	if err == nil && credential.Kind != kind {
		return domain.Credential{}, ErrNoCredential
	}
	return credential, err
}

// settleOwners keeps the index that sign-in searches, and ends the passes of whoever was removed.
func (h *Hub) settleOwners(tx Tx, old, next domain.Shop, by domain.Actor) error {
	if slices.Equal(old.Owners, next.Owners) {
		return nil
	}
	keys := make([]string, len(next.Owners))
	for i, owner := range next.Owners {
		keys[i] = h.ownerKey(owner)
	}
	tx.SaveOwners(keys)
	for _, owner := range old.Owners {
		if !slices.Contains(next.Owners, owner) {
			tx.RevokeCredentials(h.ownerKey(owner))
		}
	}
	for _, owner := range next.Owners {
		if slices.Contains(old.Owners, owner) {
			continue
		}
		if err := h.markInvited(tx, next.ID, owner, !vouchesForAddresses(by)); err != nil {
			return err
		}
	}
	return nil
}

// colleagueKey keeps a colleague's consent apart from the same address's as a recipient.
func (h *Hub) colleagueKey(shopID, email string) string {
	return h.store.Fingerprint("colleague", shopID, email)
}

// onlyInvited reports whether an owner was added by another and has not signed in since.
func (h *Hub) onlyInvited(view View, shopID, email string) (bool, error) {
	key := h.colleagueKey(shopID, email)
	consents, err := view.Consents([]string{key})
	return consents[key] == domain.ConsentAsked, err
}

func (h *Hub) markInvited(tx Tx, shopID, email string, invited bool) error {
	was, err := h.onlyInvited(tx, shopID, email)
	if err != nil || was == invited {
		return err
	}
	consent := domain.ConsentGiven
	if invited {
		consent = domain.ConsentAsked
	}
	tx.SaveConsent(h.colleagueKey(shopID, email), consent)
	return nil
}

// quota names a limit by what it counts, without storing any of that.
func (h *Hub) quota(limit int, window time.Duration, counts ...string) domain.Quota {
	key := h.store.Fingerprint(append([]string{"allowance", window.String()}, counts...)...)
	return domain.Quota{Key: key, RateLimit: domain.RateLimit{Limit: limit, Window: window}}
}

// ErrTooMuchMail is the refusal to write to someone who has not asked for it, again so soon.
var ErrTooMuchMail = domain.Errorf(domain.TooFrequent, "too many emails were sent to this address or for this shop; try again tomorrow")

// spendOnStranger counts mail that a shop has caused to be sent to someone who may not want it. It returns the limits
// of the one address, which are given back if nothing reaches it, so that the owner can try again.
func (h *Hub) spendOnStranger(ctx context.Context, shopID, to string, ofAddress ...domain.Quota) ([]domain.Quota, error) {
	ofAddress = append(ofAddress, h.quota(10, domain.Day, "mail to stranger", to))
	granted, err := h.store.Spend(ctx, append(slices.Clip(ofAddress), h.quota(domain.MaxRecipients, domain.Day, "mail to strangers", shopID))...)
	if !granted {
		return nil, cmp.Or(err, ErrTooMuchMail)
	}
	return ofAddress, nil
}

func checkEmail(typed string) (string, error) {
	email := domain.NormalEmail(typed)
	if !domain.ValidEmail(email) {
		var problems domain.Problems
		problems.Add("email", "%.60q is not an email address; write it like name@example.com", typed)
		return "", problems
	}
	return email, nil
}
