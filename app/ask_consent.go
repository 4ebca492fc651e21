package app

import (
	"context"
	"crypto/subtle"
	"slices"
	"strings"

	"notify/domain"
)

// addressKey stands for a recipient in the store and in links.
func (h *Hub) addressKey(shopID, email string) string {
	return h.store.Fingerprint("address", shopID, email)
}

// ConsentToken is the proof, in a link, that its bearer reads an address's mail and may give that one answer.
type ConsentToken string

func (h *Hub) consentToken(shop *domain.Shop, address string, answer domain.Consent) ConsentToken {
	// The time of creation keeps an erased shop's links from a later one with the same id.
	signature := h.store.Fingerprint("consent", string(answer), shop.ID, shop.State.CreatedAt.UTC().String(), address)
	return ConsentToken(shop.ID + "." + address + "." + signature)
}

// unsubscribeURL is empty for a parcel that goes to no email address.
func (h *Hub) unsubscribeURL(shop *domain.Shop, recipient string) string {
	if recipient == "" {
		return ""
	}
	return h.settings.PublicURL + "/unsubscribe/" + string(h.consentToken(shop, h.addressKey(shop.ID, recipient), domain.ConsentWithdrawn))
}

func (h *Hub) consentsOf(view View, shop *domain.Shop) (map[string]domain.Consent, error) {
	var addresses []string
	for _, destination := range shop.Destinations {
		for _, recipient := range destination.To {
			addresses = append(addresses, h.addressKey(shop.ID, recipient))
		}
	}
	if len(addresses) == 0 {
		return map[string]domain.Consent{}, nil
	}
	return view.Consents(addresses)
}

// vouchesForAddresses is true of the operator and the marketplace, whose addresses need not agree first.
func vouchesForAddresses(by domain.Actor) bool {
	return by.Via == domain.ViaCommandLine || by.Via == domain.ViaAddon
}

// settleConsents bars the recipients of next who have not agreed, and returns those that the shop lists
// for the first time and has to ask.
func (h *Hub) settleConsents(tx Tx, old domain.Shop, next *domain.Shop, by domain.Actor) (toAsk []string, err error) {
	consents, err := h.consentsOf(tx, next)
	if err != nil {
		return nil, err
	}
	vouches := vouchesForAddresses(by)
	for _, destination := range next.Destinations {
		before := old.Destination(destination.ID)
		for _, recipient := range destination.To {
			address := h.addressKey(next.ID, recipient)
			switch consent := consents[address]; {
			case vouches && (consent == "" || consent == domain.ConsentAsked && (before == nil || !slices.Contains(before.To, recipient))):
				consents[address] = domain.ConsentGiven
			case consent == "":
				consents[address], toAsk = domain.ConsentAsked, append(toAsk, recipient)
			default:
				continue
			}
			tx.SaveConsent(address, consents[address])
		}
	}
	h.bar(next, consents)
	return toAsk, nil
}

func (h *Hub) bar(shop *domain.Shop, consents map[string]domain.Consent) {
	for i := range shop.Destinations {
		var barred map[string]domain.Fault
		for _, recipient := range shop.Destinations[i].To {
			if fault := consents[h.addressKey(shop.ID, recipient)].Bar(); fault != "" {
				if barred == nil {
					barred = map[string]domain.Fault{}
				}
				barred[recipient] = fault
			}
		}
		shop.Destinations[i].State.Barred = barred
	}
}

// AskAgain repeats the confirmation mail to a recipient who has not answered.
func (h *Hub) AskAgain(ctx context.Context, shopID, destinationID, email string) error {
	shop, err := h.admittedShop(ctx, shopID)
	if err != nil {
		return err
	}
	email = domain.NormalEmail(email)
	if destination := shop.Destination(destinationID); destination == nil || destination.State.Barred[email] != domain.FaultUnconfirmed {
		return domain.Errorf(domain.NotFound, "the destination has no such recipient who is yet to confirm")
	}
	request, err := h.consentLetter(ctx, shop, email)
	if err != nil {
		return err
	}
	return h.postLetters(ctx, request)
}

func (h *Hub) consentLetter(ctx context.Context, shop *domain.Shop, email string) (letter, error) {
	refund, err := h.spendOnStranger(ctx, shop.ID, email,
		h.quota(1, domain.Day, "confirm", shop.ID, email), h.quota(3, 365*domain.Day, "confirm", shop.ID, email))
	return letter{Kind: domain.NoticeConfirm, To: email, Shop: shop.ID, Refund: refund}, err
}

// consentLink is empty if the shop no longer waits for the address to confirm.
func (h *Hub) consentLink(ctx context.Context, shopID, email string) (string, domain.Locale, error) {
	shop, err := shopOrNone(h.store.View(ctx, shopID))
	waits := func(destination domain.Destination) bool {
		return destination.State.Barred[email] == domain.FaultUnconfirmed
	}
	if err != nil || !slices.ContainsFunc(shop.Destinations, waits) {
		return "", domain.Locale{}, err
	}
	return h.settings.PublicURL + "/confirm/" + string(h.consentToken(&shop, h.addressKey(shopID, email), domain.ConsentGiven)), shop.Locale(), nil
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
func (h *Hub) Subscription(ctx context.Context, token ConsentToken, answer domain.Consent) (Subscription, error) {
	shopID, rest, _ := strings.Cut(string(token), ".")
	address, _, _ := strings.Cut(rest, ".")
	view := h.store.View(ctx, shopID)
	shop, err := shopOrNone(view)
	if err != nil {
		return Subscription{}, err
	}
	if shop.ID == "" || subtle.ConstantTimeCompare([]byte(token), []byte(h.consentToken(&shop, address, answer))) != 1 {
		return Subscription{}, ErrNoCredential
	}
	consents, err := view.Consents([]string{address})
	return Subscription{
		ShopName: domain.HarmlessName(shop.Name), Language: shop.Language, Consent: consents[address], shopID: shopID, address: address,
		Confirm: h.consentToken(&shop, address, domain.ConsentGiven), Unsubscribe: h.consentToken(&shop, address, domain.ConsentWithdrawn),
	}, err
}

// AnswerConsent confirms or unsubscribes an address, for all of one shop's destinations.
func (h *Hub) AnswerConsent(ctx context.Context, token ConsentToken, answer domain.Consent) (Subscription, error) {
	subscription, err := h.Subscription(ctx, token, answer)
	if err != nil || subscription.Consent == answer {
		return subscription, err
	}
	subscription.Consent = answer
	act := domain.ActConfirmed
	if answer == domain.ConsentWithdrawn {
		act = domain.ActUnsubscribed
	}
	return subscription, h.store.Write(ctx, subscription.shopID, func(tx Tx) error {
		return updateShop(tx, func(shop *domain.Shop) error {
			consents, err := h.consentsOf(tx, shop)
			if err != nil {
				return err
			}
			consents[subscription.address] = answer
			tx.SaveConsent(subscription.address, answer)
			h.bar(shop, consents)
			tx.Append(domain.Entry{By: domain.Actor{Via: domain.ViaEmail, Name: h.recipientBy(shop, subscription.address)}, Fact: domain.AccessChanged{Act: act}}, nil)
			return nil
		})
	})
}

// recipientBy is empty for an address that the shop no longer lists.
func (h *Hub) recipientBy(shop *domain.Shop, address string) string {
	for _, destination := range shop.Destinations {
		for _, recipient := range destination.To {
			if h.addressKey(shop.ID, recipient) == address {
				return recipient
			}
		}
	}
	return ""
}
