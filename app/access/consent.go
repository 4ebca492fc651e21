package access

import (
	"context"
	"crypto/subtle"
	"slices"
	"strings"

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

	shopID, address string
}

// Subscription checks a link that gives the answer, and changes nothing.
func (c Consents) Subscription(ctx context.Context, token ConsentToken, answer domain.Consent) (Subscription, error) {
	shopID, rest, _ := strings.Cut(string(token), ".")
	address, _, _ := strings.Cut(rest, ".")
	view := c.Store.View(ctx, shopID)
	shop, err := app.ShopOrNone(view)
	if err != nil {
		return Subscription{}, err
	}
	if shop.ID == "" || subtle.ConstantTimeCompare([]byte(token), []byte(c.Links.consentToken(&shop, address, answer))) != 1 {
		return Subscription{}, app.ErrNoCredential
	}
	consents, err := view.Consents([]string{address})
	return Subscription{
		ShopName: domain.HarmlessName(shop.Name), Language: shop.Language, Consent: consents[address], shopID: shopID, address: address,
		Confirm: c.Links.consentToken(&shop, address, domain.ConsentGiven), Unsubscribe: c.Links.consentToken(&shop, address, domain.ConsentWithdrawn),
	}, err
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
		shop := change.EditShop()
		consents, err := consentsOf(c.Store, view, shop)
		if err != nil {
			return err
		}
		consents[subscription.address] = answer
		change.SetConsent(subscription.address, answer)
		bar(c.Store, shop, consents)
		by := domain.Actor{Via: domain.ViaEmail, Name: recipientBy(c.Store, shop, subscription.address)}
		change.Append(domain.Entry{By: by, Fact: domain.AccessChanged{Act: act}}, nil)
		return nil
	})
}

// addressKey stands for a recipient in the store and in links.
func addressKey(keys app.Hasher, shopID, email string) string {
	return keys.Fingerprint("address", shopID, email)
}

func consentsOf(keys app.Hasher, view app.View, shop *domain.Shop) (map[string]domain.Consent, error) {
	var addresses []string
	for _, destination := range shop.Destinations {
		for _, recipient := range destination.To {
			addresses = append(addresses, addressKey(keys, shop.ID, recipient))
		}
	}
	if len(addresses) == 0 {
		return map[string]domain.Consent{}, nil
	}
	return view.Consents(addresses)
}

// bar notes, for each destination, the recipients who get no mail.
func bar(keys app.Hasher, shop *domain.Shop, consents map[string]domain.Consent) {
	for i := range shop.Destinations {
		var barred map[string]domain.Fault
		for _, recipient := range shop.Destinations[i].To {
			if fault := consents[addressKey(keys, shop.ID, recipient)].Bar(); fault != "" {
				if barred == nil {
					barred = map[string]domain.Fault{}
				}
				barred[recipient] = fault
			}
		}
		shop.Destinations[i].State.Barred = barred
	}
}

// recipientBy is empty for an address that the shop no longer lists.
func recipientBy(keys app.Hasher, shop *domain.Shop, address string) string {
	for _, destination := range shop.Destinations {
		for _, recipient := range destination.To {
			if addressKey(keys, shop.ID, recipient) == address {
				return recipient
			}
		}
	}
	return ""
}
