package access

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"notify/app"
	"notify/domain"
)

// Members keeps access in step with the owners and recipients that a shop's configuration lists.
type Members struct {
	Keys   app.Hasher
	Mailer *Mailer
}

// Newcomers are the people whom a change of configuration lists for the first time.
type Newcomers struct {
	Owners []string
	// Recipients are those who have to confirm.
	Recipients []string
}

// Update follows a change from the old configuration to the change's own.
func (m Members) Update(view app.View, change *app.Change, old domain.Shop, by domain.Actor) (added Newcomers, err error) {
	if added.Owners, err = m.updateOwners(view, change, old, by); err == nil {
		added.Recipients, err = m.updateRecipients(view, change, old, by)
	}
	return added, err
}

// updateOwners keeps the index that sign-in searches, and ends the credentials of whoever was removed.
func (m Members) updateOwners(view app.View, change *app.Change, old domain.Shop, by domain.Actor) (added []string, err error) {
	owners := change.Shop.Owners
	if slices.Equal(old.Owners, owners) {
		return nil, nil
	}
	for _, owner := range old.Owners {
		if !slices.Contains(owners, owner) {
			change.Access.Revoke = append(change.Access.Revoke, ownerKey(m.Keys, owner))
			noteRemoval(m.Keys, change, owner)
		}
	}
	change.Access.Owners = []string{}
	for _, owner := range owners {
		change.Access.Owners = append(change.Access.Owners, ownerKey(m.Keys, owner))
		if !slices.Contains(old.Owners, owner) {
			added = append(added, owner)
			if err := markInvited(m.Keys, view, change, owner, !vouchesForAddresses(by)); err != nil {
				return nil, err
			}
		}
	}
	return added, nil
}

// updateRecipients bars those who have not agreed, and returns those who have to be asked.
func (m Members) updateRecipients(view app.View, change *app.Change, old domain.Shop, by domain.Actor) (toAsk []string, err error) {
	next := change.EditShop()
	consents, err := consentsOf(m.Keys, view, next)
	if err != nil {
		return nil, err
	}
	vouches := vouchesForAddresses(by)
	for _, destination := range next.Destinations {
		before := old.Destination(destination.ID)
		for _, recipient := range destination.To {
			address := addressKey(m.Keys, next.ID, recipient)
			switch consent := consents[address]; {
			case vouches && (consent == "" || consent == domain.ConsentAsked && (before == nil || !slices.Contains(before.To, recipient))):
				consents[address] = domain.ConsentGiven
			case consent == "":
				consents[address], toAsk = domain.ConsentAsked, append(toAsk, recipient)
			default:
				continue
			}
			change.SetConsent(address, consents[address])
		}
	}
	bar(m.Keys, next, consents)
	return toAsk, nil
}

// Welcome invites new owners and asks new recipients to confirm. It returns why some of that mail has not gone.
func (m Members) Welcome(ctx context.Context, shopID string, added Newcomers) (unsent error) {
	if len(added.Owners)+len(added.Recipients) == 0 {
		return nil
	}
	var letters []letter
	refused := m.Mailer.newChange()
	write := func(kind domain.NoticeKind, to []string, compose composer) {
		for i, email := range to {
			composed, err := letter{Kind: kind, To: email, Shop: shopID}, ErrTooMuchMail
			// No more can go in a day, so the quotas are not asked about each of a file's thousands of addresses.
			if i < domain.MaxRecipients {
				composed, err = compose(ctx, shopID, email)
			}
			switch unsent = cmp.Or(unsent, err); {
			case err == nil:
				letters = append(letters, composed)
			case errors.Is(err, ErrTooMuchMail):
				m.Mailer.note(refused, composed, domain.LetterFailed, domain.FaultMailQuota)
			default:
				m.Mailer.note(refused, composed, domain.LetterFailed, domain.FaultInternal)
			}
		}
	}
	write(domain.NoticeInvitation, added.Owners, m.Mailer.invitationLetter)
	write(domain.NoticeConfirm, added.Recipients, m.Mailer.consentLetter)
	if unsent != nil {
		_, _ = m.Mailer.Store.Commit(ctx, refused) // without it they show as not known to be sent
	}
	return cmp.Or(unsent, m.Mailer.post(ctx, letters...))
}

// vouchesForAddresses is true of the operator and the marketplace, whose addresses need not agree first.
func vouchesForAddresses(by domain.Actor) bool {
	return by.IsOperator() || by.Via == domain.ViaAddon
}

// colleagueKey keeps a colleague's consent apart from the same address's as a recipient.
func colleagueKey(keys app.Hasher, shopID, email string) string {
	return keys.Fingerprint("colleague", shopID, email)
}

// onlyInvited reports whether an owner was added by another and has not signed in since.
func onlyInvited(keys app.Hasher, view app.View, shopID, email string) (bool, error) {
	key := colleagueKey(keys, shopID, email)
	consents, err := view.Consents([]string{key})
	return consents[key] == domain.ConsentAsked, err
}

func markInvited(keys app.Hasher, view app.View, change *app.Change, email string, invited bool) error {
	was, err := onlyInvited(keys, view, change.ShopID, email)
	if err != nil || was == invited {
		return err
	}
	consent := domain.ConsentGiven
	if invited {
		consent = domain.ConsentAsked
	}
	change.SetConsent(colleagueKey(keys, change.ShopID, email), consent)
	return nil
}
