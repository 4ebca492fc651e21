package access

import (
	"slices"

	"notify/app"
	"notify/domain"
)

// Consent is given for one address. A refusal is its whole mailbox's, or a shop would only have to respell the address.

// addressKey stands for a recipient in the store and in links.
func addressKey(keys app.Hasher, shopID, email string) string {
	return keys.Fingerprint("address", shopID, email)
}

// recipient is an address as the store and a link know it: by its addressKey, and by that of its mailbox's plain spelling.
type recipient struct{ address, plain string }

func recipientOf(keys app.Hasher, shopID, email string) recipient {
	address := addressKey(keys, shopID, email)
	if mailbox := mailboxOf(email); mailbox != email {
		return recipient{address: address, plain: addressKey(keys, shopID, mailbox)}
	}
	return recipient{address: address, plain: address}
}

// consentBook is what some recipients have answered one shop.
type consentBook struct {
	keys    app.Hasher
	shopID  string
	answers map[string]domain.Consent
	// unsaved are the answers that were set since it was read.
	unsaved map[string]domain.Consent
}

func readConsents(keys app.Hasher, view app.View, shopID string, recipients ...recipient) (*consentBook, error) {
	book := &consentBook{keys: keys, shopID: shopID, answers: map[string]domain.Consent{}, unsaved: map[string]domain.Consent{}}
	if len(recipients) == 0 {
		return book, nil
	}
	var wanted []string
	for _, r := range recipients {
		wanted = append(wanted, r.address, r.plain, book.mailboxKey(r))
	}
	var err error
	if book.answers, err = view.Consents(slices.Compact(slices.Sorted(slices.Values(wanted)))); err != nil {
		return nil, err
	}
	// A store may have a refusal under the address alone.
	for _, r := range recipients {
		refused := book.answers[r.address] == domain.ConsentWithdrawn || book.answers[r.plain] == domain.ConsentWithdrawn
		if mailbox := book.mailboxKey(r); refused && book.answers[mailbox] == "" {
			book.set(mailbox, domain.ConsentWithdrawn)
		}
	}
	return book, nil
}

func (b *consentBook) mailboxKey(r recipient) string {
	return b.keys.Fingerprint("mailbox", b.shopID, r.plain)
}

// of is empty for a recipient who was never asked.
func (b *consentBook) of(r recipient) domain.Consent {
	if b.answers[b.mailboxKey(r)] == domain.ConsentWithdrawn {
		return domain.ConsentWithdrawn
	}
	return b.answers[r.address]
}

func (b *consentBook) set(key string, consent domain.Consent) {
	b.answers[key], b.unsaved[key] = consent, consent
}

// answer records the recipient's own word, which alone makes or lifts a refusal.
func (b *consentBook) answer(r recipient, consent domain.Consent) {
	b.set(r.address, consent)
	b.set(b.mailboxKey(r), consent)
}

// save has a change store the new answers and note, for each destination, the recipients who get no mail.
func (b *consentBook) save(change *app.Change) {
	for key, consent := range b.unsaved {
		change.SetConsent(key, consent)
	}
	shop := change.EditShop()
	for i := range shop.Destinations {
		var barred map[string]domain.Fault
		for _, email := range shop.Destinations[i].To {
			if fault := b.of(recipientOf(b.keys, b.shopID, email)).Bar(); fault != "" {
				if barred == nil {
					barred = map[string]domain.Fault{}
				}
				barred[email] = fault
			}
		}
		shop.Destinations[i].State.Barred = barred
	}
}

func recipientsOf(keys app.Hasher, shop *domain.Shop) (recipients []recipient) {
	for _, destination := range shop.Destinations {
		for _, email := range destination.To {
			recipients = append(recipients, recipientOf(keys, shop.ID, email))
		}
	}
	return recipients
}

// hasRefused reports whether an address's mailbox has unsubscribed from a shop.
func hasRefused(keys app.Hasher, view app.View, shopID, email string) (bool, error) {
	r := recipientOf(keys, shopID, email)
	book, err := readConsents(keys, view, shopID, r)
	return err == nil && book.of(r) == domain.ConsentWithdrawn, err
}
