package access

import (
	"context"
	"crypto/subtle"
	"slices"

	"notify/app"
	"notify/domain"
)

// Consents lets recipients confirm their address and unsubscribe.
type Consents struct {
	Store  app.Store
	Links  Links
	Mailer *Mailer
}

// AskAgain repeats the confirmation mail to a recipient who has not answered.
func (c Consents) AskAgain(ctx context.Context, shopID, destinationID, email string, by domain.Actor) error {
	shop, err := app.Admit(c.Store.View(ctx, shopID), by)
	if err != nil {
		return err
	}
	email = domain.NormalEmail(email)
	if destination := shop.Destination(destinationID); destination == nil || destination.State.Barred[email] != domain.FaultUnconfirmed {
		return domain.Fail(domain.NotFound, "recipient.not_waiting")
	}
	return c.Mailer.sendAgain(ctx, domain.NoticeConfirm, c.Mailer.consentLetter, shopID, email)
}

// Requests returns a destination's recipients who are yet to confirm, each with what became of the latest request.
func (c Consents) Requests(ctx context.Context, shopID string, destination domain.Destination) (map[string]domain.LetterState, error) {
	waiting := slices.DeleteFunc(slices.Clone(destination.To), func(email string) bool {
		return destination.State.Barred[email] != domain.FaultUnconfirmed
	})
	return c.Mailer.states(ctx, domain.NoticeConfirm, shopID, waiting)
}

// Subscription is what the bearer of a recipient's link may know.
type Subscription struct {
	ShopName string
	Language domain.Language
	Consent  domain.Consent
	// Confirm and Unsubscribe let them change their mind.
	Confirm, Unsubscribe ConsentToken

	shopID    string
	recipient recipient
}

// Subscription checks a link that gives the answer, and changes nothing.
func (c Consents) Subscription(ctx context.Context, token ConsentToken, answer domain.Consent) (Subscription, error) {
	shopID, who := token.claims()
	view := c.Store.View(ctx, shopID)
	shop, err := app.ShopOrNone(view)
	if err != nil {
		return Subscription{}, err
	}
	if shop.ID == "" || subtle.ConstantTimeCompare([]byte(token), []byte(c.Links.consentToken(&shop, who, answer))) != 1 {
		return Subscription{}, app.ErrNoCredential
	}
	// A link that was mailed by an earlier version does not name the mailbox.
	if email := emailOf(c.Store, &shop, who); email != "" {
		who = recipientOf(c.Store, shopID, email)
	}
	book, err := readConsents(c.Store, view, shopID, who)
	if err != nil {
		return Subscription{}, err
	}
	return Subscription{
		ShopName: domain.HarmlessName(shop.Name), Language: shop.Language, Consent: book.of(who), shopID: shopID, recipient: who,
		Confirm: c.Links.consentToken(&shop, who, domain.ConsentGiven), Unsubscribe: c.Links.consentToken(&shop, who, domain.ConsentWithdrawn),
	}, nil
}

// Answer confirms or unsubscribes an address, for all of one shop's destinations.
func (c Consents) Answer(ctx context.Context, token ConsentToken, answer domain.Consent) (Subscription, error) {
	subscription, err := c.Subscription(ctx, token, answer)
	if err != nil || subscription.Consent == answer {
		return subscription, err
	}
	subscription.Consent = answer
	act := domain.ActConfirmed
	if answer == domain.ConsentWithdrawn {
		act = domain.ActUnsubscribed
	}
	return subscription, app.Update(ctx, c.Store, subscription.shopID, domain.Actor{}, func(view app.View, change *app.Change) error {
		book, err := readConsents(c.Store, view, change.ShopID, append(recipientsOf(c.Store, change.Shop), subscription.recipient)...)
		if err != nil {
			return err
		}
		book.answer(subscription.recipient, answer)
		book.save(change)
		by := domain.Actor{Via: domain.ViaEmail, Name: emailOf(c.Store, change.Shop, subscription.recipient)}
		change.Append(domain.Entry{By: by, Fact: domain.AccessChanged{Act: act}}, nil)
		return nil
	})
}

// emailOf is empty for an address that the shop no longer lists.
func emailOf(keys app.Hasher, shop *domain.Shop, r recipient) string {
	for _, destination := range shop.Destinations {
		for _, email := range destination.To {
			if addressKey(keys, shop.ID, email) == r.address {
				return email
			}
		}
	}
	return ""
}
