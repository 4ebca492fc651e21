package access

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/domain"
)

// kindMessage is the kind of a letter that carries its whole message, and no link of its own.
const kindMessage domain.NoticeKind = "message"

// letter is one of Notify's own emails. Its link is made when it is sent, so that it works however late that is.
type letter struct {
	ID   string            `json:"id"`
	Kind domain.NoticeKind `json:"kind"`
	To   string            `json:"to"`
	// Shop is set for a letter that is one shop's, and Language for signing up.
	Shop     string          `json:"shop,omitempty"`
	Language domain.Language `json:"language,omitempty"`
	// Page is where a sign-in link leads. Whoever asked chose it, so it is stored with the link and is not in the mail.
	Page string `json:"page,omitempty"`
	// Invitation is the secret of a link that the operator was shown too.
	Invitation string         `json:"invitation,omitempty"`
	Message    domain.Message `json:"message,omitzero"`
	Notice     *aboutNotice   `json:"notice,omitempty"`
	QueuedAt   time.Time      `json:"queued_at,omitzero"`
	// Refund is given back if the letter is never sent.
	Refund []domain.Quota `json:"refund,omitempty"`
}

// MailError is one of Notify's own emails that has not been sent.
type MailError struct {
	// Fault is empty if the letter has not had its turn.
	Fault domain.Fault
	// Waits says that it is queued and will be tried again.
	Waits bool
}

func (e *MailError) Error() string {
	if e.Waits {
		return strings.TrimSpace(e.Fault.Reason().String() + " The email is queued, and a running server will send it when it can.")
	}
	return e.Fault.Reason().String()
}

// MailWaits reports whether err is about an email that is still to go.
func MailWaits(err error) bool {
	unsent, ok := errors.AsType[*MailError](err)
	return ok && unsent.Waits
}

// ErrTooMuchMail is the refusal to write to someone who has not asked for it, again so soon.
var ErrTooMuchMail = domain.Fail(domain.TooFrequent, "mail.too_many")

// spendOnStranger counts mail that a shop has caused to be sent to someone who may not want it. It returns the limits
// of the one address, which are given back if nothing reaches it, so that the owner can try again.
func (m *Mailer) spendOnStranger(ctx context.Context, shopID, to string, ofAddress ...domain.Quota) ([]domain.Quota, error) {
	if m.traits().Unavailable {
		return nil, nil // nothing will go
	}
	ofAddress = append(ofAddress, app.Quota(m.Store, 10, domain.Day, "mail to stranger", to))
	granted, err := m.Store.Spend(ctx, append(slices.Clip(ofAddress), app.Quota(m.Store, domain.MaxRecipients, domain.Day, "mail to strangers", shopID))...)
	if !granted {
		return nil, cmp.Or(err, ErrTooMuchMail)
	}
	return ofAddress, nil
}

func (m *Mailer) invitationLetter(ctx context.Context, shopID, email string) (letter, error) {
	refund, err := m.spendOnStranger(ctx, shopID, email,
		app.Quota(m.Store, 1, domain.Day, "invite", shopID, email), app.Quota(m.Store, 3, 30*domain.Day, "invite", shopID, email))
	return letter{Kind: domain.NoticeInvitation, To: email, Shop: shopID, Refund: refund}, err
}

func (m *Mailer) consentLetter(ctx context.Context, shopID, email string) (letter, error) {
	refund, err := m.spendOnStranger(ctx, shopID, email,
		app.Quota(m.Store, 1, domain.Day, "confirm", shopID, email), app.Quota(m.Store, 3, 365*domain.Day, "confirm", shopID, email))
	return letter{Kind: domain.NoticeConfirm, To: email, Shop: shopID, Refund: refund}, err
}
