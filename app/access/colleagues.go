package access

import (
	"cmp"

	"notify/app"
	"notify/domain"
)

// An owner's consent says what mail they get. Signing in gives it.
//
//	ConsentGiven      any
//	ConsentAsked      another owner added them: only invitations and a few links, and none if they have unsubscribed
//	ConsentWithdrawn  the operator added them after they had unsubscribed: only the links that they ask for

// colleagueKey keeps a colleague's consent apart from the same address's as a recipient.
func colleagueKey(keys app.Hasher, shopID, email string) string {
	return keys.Fingerprint("colleague", shopID, email)
}

func newColleague(addedBy domain.Actor, refused bool) domain.Consent {
	switch {
	case !vouchesForAddresses(addedBy):
		return domain.ConsentAsked
	case refused:
		return domain.ConsentWithdrawn
	}
	return domain.ConsentGiven
}

func colleagueConsent(keys app.Hasher, view app.View, shopID, email string) (domain.Consent, error) {
	key := colleagueKey(keys, shopID, email)
	consents, err := view.Consents([]string{key})
	return cmp.Or(consents[key], domain.ConsentGiven), err
}

// onlyInvited reports whether an owner was added by another and has not signed in since.
func onlyInvited(keys app.Hasher, view app.View, shopID, email string) (bool, error) {
	consent, err := colleagueConsent(keys, view, shopID, email)
	return consent == domain.ConsentAsked, err
}

func markColleague(keys app.Hasher, view app.View, change *app.Change, email string, consent domain.Consent) error {
	was, err := colleagueConsent(keys, view, change.ShopID, email)
	if err == nil && was != consent {
		change.SetConsent(colleagueKey(keys, change.ShopID, email), consent)
	}
	return err
}
