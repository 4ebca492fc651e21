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
	// Pass fails with ErrNoPass for one that is unknown or has expired.
	Pass(ctx context.Context, key string) (domain.Pass, error)
	// ShopsOf lists the shops that have an owner, by the hash of their address.
	ShopsOf(ctx context.Context, owner string) ([]string, error)
	// Spend uses each allowance once, or none if any is used up. Refund takes the latest use back.
	Spend(ctx context.Context, allowances ...domain.Allowance) (bool, error)
	Refund(ctx context.Context, allowances ...domain.Allowance) error
}

// AccessView reads one shop's passes and consents.
type AccessView interface {
	// Pass fails with ErrNoPass for one that is unknown, has expired or is not this shop's.
	Pass(key string) (domain.Pass, error)
	Passes(kind domain.PassKind) ([]domain.Pass, error)
	// Consents takes hashes of addresses, and leaves out those that the shop has never listed.
	Consents(addresses []string) (map[string]domain.Consent, error)
}

// AccessTx changes one shop's passes and consents. Holders, owners and addresses are keyed hashes.
type AccessTx interface {
	SavePass(pass domain.Pass, holder string)
	// TakePass ends a pass. Of two who take the same one, the second gets ErrNoPass.
	TakePass(key string) error
	RevokePasses(holder string)
	SaveOwners(owners []string)
	SaveConsent(address string, consent domain.Consent)
}

// ErrNoPass is the answer to any link, session or token that opens nothing, whatever the reason.
var ErrNoPass = domain.Errorf(domain.Forbidden, "this link, session or token is unknown, used up, expired or revoked")

// noShop is what writes that belong to no shop are made under. It is no valid id.
const noShop = "/access"

func (h *Hub) passKey(secret domain.Secret) string {
	return h.store.Fingerprint("pass", secret.Reveal())
}

func (h *Hub) ownerKey(email string) string { return h.store.Fingerprint("owner", email) }

func newSecret() domain.Secret { return domain.Secret(rand.Text()) }

// savePass makes a secret good for a time.
func (h *Hub) savePass(tx Tx, secret domain.Secret, pass domain.Pass, lifetime time.Duration) {
	pass.Key, pass.CreatedAt, pass.ExpiresAt = h.passKey(secret), tx.Now(), tx.Now().Add(lifetime)
	tx.SavePass(pass, h.ownerKey(pass.Email))
}

func (h *Hub) issuePass(ctx context.Context, pass domain.Pass, lifetime time.Duration, entries ...domain.Entry) (domain.Secret, error) {
	secret, scope := newSecret(), pass.Shop
	if scope == "" {
		scope = noShop
	}
	return secret, h.store.Write(ctx, scope, func(tx Tx) error {
		if pass.Shop != "" {
			if _, err := tx.Shop(); err != nil {
				return err
			}
		}
		h.savePass(tx, secret, pass, lifetime)
		for _, entry := range entries {
			tx.Append(entry, nil)
		}
		return nil
	})
}

func (h *Hub) findPass(ctx context.Context, kind domain.PassKind, secret domain.Secret) (domain.Pass, error) {
	pass, err := h.store.Pass(ctx, h.passKey(secret))
	if err == nil && pass.Kind != kind {
		return domain.Pass{}, ErrNoPass
	}
	return pass, err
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
			tx.RevokePasses(h.ownerKey(owner))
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

// allowance names a limit by what it counts, without storing any of that.
func (h *Hub) allowance(limit int, window time.Duration, counts ...string) domain.Allowance {
	key := h.store.Fingerprint(append([]string{"allowance", window.String()}, counts...)...)
	return domain.Allowance{Key: key, Pace: domain.Pace{Limit: limit, Window: window}}
}

// ErrTooMuchMail is the refusal to write to someone who has not asked for it, again so soon.
var ErrTooMuchMail = domain.Errorf(domain.TooFrequent, "too many emails were sent to this address or for this shop; try again tomorrow")

// spendOnStranger counts mail that a shop has caused to be sent to someone who may not want it. It returns the limits
// of the one address, which are given back if nothing reaches it, so that the owner can try again.
func (h *Hub) spendOnStranger(ctx context.Context, shopID, to string, ofAddress ...domain.Allowance) ([]domain.Allowance, error) {
	ofAddress = append(ofAddress, h.allowance(10, domain.Day, "mail to stranger", to))
	granted, err := h.store.Spend(ctx, append(slices.Clip(ofAddress), h.allowance(domain.MaxRecipients, domain.Day, "mail to strangers", shopID))...)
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
