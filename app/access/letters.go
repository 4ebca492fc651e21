package access

import (
	"cmp"
	"context"
	"errors"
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
	// Shop is set for a letter that is one shop's, and Language for one that may be no shop's.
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

var errUnsubscribed = &MailError{Fault: domain.FaultUnsubscribed}

// strangersQuota bounds all the mail that a shop causes to be sent to people who may not want it.
func (m *Mailer) strangersQuota(shopID string) domain.Quota {
	return app.Quota(m.Store, domain.MaxRecipients, domain.Day, "mail to strangers", shopID)
}

// unaskedLetter makes a letter that a mailbox may get from a shop once a day, and three times in the given period.
// The mailbox's own limits are given back if nothing reaches it, so that the owner can try again.
func (m *Mailer) unaskedLetter(ctx context.Context, l letter, counted string, period time.Duration) (letter, error) {
	if refused, err := hasRefused(m.Store, m.Store.View(ctx, l.Shop), l.Shop, l.To); refused || err != nil {
		return l, cmp.Or(err, error(errUnsubscribed))
	}
	if m.traits().Unavailable {
		return l, nil // nothing will go
	}
	mailbox := mailboxOf(l.To)
	ofMailbox := []domain.Quota{
		app.Quota(m.Store, 1, domain.Day, counted, l.Shop, mailbox), app.Quota(m.Store, 3, period, counted, l.Shop, mailbox),
		app.Quota(m.Store, 10, domain.Day, "mail to stranger", mailbox),
	}
	if granted, err := m.Store.Spend(ctx, append(ofMailbox, m.strangersQuota(l.Shop))...); !granted {
		return l, cmp.Or(err, ErrTooMuchMail)
	}
	l.Refund = ofMailbox
	return l, nil
}

func (m *Mailer) invitationLetter(ctx context.Context, shopID, email string) (letter, error) {
	return m.unaskedLetter(ctx, letter{Kind: domain.NoticeInvitation, To: email, Shop: shopID}, "invite", 30*domain.Day)
}

func (m *Mailer) consentLetter(ctx context.Context, shopID, email string) (letter, error) {
	return m.unaskedLetter(ctx, letter{Kind: domain.NoticeConfirm, To: email, Shop: shopID}, "confirm", 365*domain.Day)
}
