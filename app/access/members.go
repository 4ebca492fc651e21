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
	book, err := m.readConsents(view, change.Shop, old)
	if err != nil {
		return added, err
	}
	added.Recipients = m.updateRecipients(book, change, old, by)
	if added.Owners, err = m.updateOwners(view, book, change, old, by); err != nil {
		return added, err
	}
	return added, m.Mailer.followInstallation(change, old, by)
}

// readConsents takes in the recipients who are dropped, whose refusal may be known under their spelling alone.
func (m Members) readConsents(view app.View, next *domain.Shop, old domain.Shop) (*consentBook, error) {
	concerned := slices.Concat(recipientsOf(m.Keys, next), recipientsOf(m.Keys, &old))
	for _, owner := range next.Owners {
		concerned = append(concerned, recipientOf(m.Keys, next.ID, owner))
	}
	return readConsents(m.Keys, view, next.ID, concerned...)
}

// updateOwners keeps the index that sign-in searches, and ends the credentials of whoever was removed.
func (m Members) updateOwners(view app.View, book *consentBook, change *app.Change, old domain.Shop, by domain.Actor) (added []string, err error) {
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
			refused := book.of(recipientOf(m.Keys, change.ShopID, owner)) == domain.ConsentWithdrawn
			if err := markColleague(m.Keys, view, change, owner, newColleague(by, refused)); err != nil {
				return nil, err
			}
		}
	}
	return added, nil
}

// updateRecipients bars those who have not agreed, and returns those who have to be asked.
func (m Members) updateRecipients(book *consentBook, change *app.Change, old domain.Shop, by domain.Actor) (toAsk []string) {
	vouches := vouchesForAddresses(by)
	for _, destination := range change.Shop.Destinations {
		before := old.Destination(destination.ID)
		for _, email := range destination.To {
			r := recipientOf(m.Keys, change.ShopID, email)
			switch consent := book.of(r); {
			case vouches && (consent == "" || consent == domain.ConsentAsked && (before == nil || !slices.Contains(before.To, email))):
				book.set(r.address, domain.ConsentGiven)
			case consent == "":
				book.set(r.address, domain.ConsentAsked)
				toAsk = append(toAsk, email)
			}
		}
	}
	book.save(change)
	return toAsk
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
			unsent = cmp.Or(unsent, err)
			switch {
			case err == nil:
				letters = append(letters, composed)
			case errors.Is(err, ErrTooMuchMail):
				m.Mailer.note(refused, composed, domain.LetterFailed, domain.FaultMailQuota)
			case errors.Is(err, errUnsubscribed):
				m.Mailer.note(refused, composed, domain.LetterFailed, domain.FaultUnsubscribed)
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
