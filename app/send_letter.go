package app

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"notify/domain"
)

// sendLetter gives one of Notify's own emails a turn. It shares the mail server's outages with the shops' messages.
func (h *Hub) sendLetter(ctx context.Context, t task, job domain.MailJob) error {
	var l letter
	plain, err := h.store.Unseal(job.Sealed)
	if err == nil {
		err = json.Unmarshal(plain, &l)
	}
	if err != nil {
		return fmt.Errorf("open a letter: %w", err)
	}
	traits := h.mailTraits()
	if _, _, err := h.offerProbe(ctx, traits, []string{l.ID}); err != nil {
		return err
	}
	message := domain.Candidate{
		ID: l.ID, Line: letterLine, Joined: t.Joined, Tries: job.Tries,
		Eager: l.Kind == domain.NoticeSignIn && job.Tries == domain.Tries{},
	}
	turn, err := h.takeTurn(ctx, traits, message)
	if err != nil {
		return err
	}
	if turn.Progress.Status == domain.InProgress {
		outcome, err := h.attemptLetter(ctx, l)
		if err != nil {
			return err
		}
		turn = h.endTurn(ctx, traits, message, outcome)
	}
	job.Tries = turn.Tries
	return h.settleLetter(ctx, t, l, job, turn)
}

func (h *Hub) settleLetter(ctx context.Context, t task, l letter, job domain.MailJob, turn turn) error {
	progress := turn.Progress
	var unsent error
	switch progress.Status {
	case domain.Delivered:
	case domain.DeadLetter:
		h.giveUpLetter(ctx, l, progress.Fault)
		unsent = &MailError{Fault: progress.Fault}
	default:
		unsent = &MailError{Fault: progress.Fault, Waits: true}
	}
	if progress.Status == domain.Held {
		// Letters are few, so each looks for itself whether it may probe.
		var err error
		if _, progress.NextAt, err = h.offerProbe(ctx, h.mailTraits(), nil); err != nil {
			return err
		}
	}
	err := h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		if MailWaits(unsent) {
			// Under its key it merges with a like one that waits, so an outage is not followed by a pile of links.
			again := h.letterTask(l, job, domain.Later(progress.NextAt, tx.Now()))
			again.Key, again.Fixed = h.store.Fingerprint("letter", string(l.Kind), l.To, l.Shop, l.Invitation), !turn.Excused
			tx.Enqueue(again)
		}
		return Next{}, nil
	})
	h.reportLetter(l.ID, unsent)
	h.wakeLines(ctx, turn.Wake, progress.Status == domain.Delivered)
	return err
}

// sendLetterNow is for the command line, where no server may be running. It queues the letter only if it has to wait.
func (h *Hub) sendLetterNow(ctx context.Context, l letter) error {
	l.ID = uuid.NewString()
	outcome, err := h.attemptLetter(ctx, l)
	switch {
	case err != nil, outcome.Disposition == domain.Accepted:
		return err
	case outcome.Disposition != domain.Retry:
		return &MailError{Fault: outcome.Fault}
	}
	if err := h.queueLetter(ctx, l); err != nil {
		return err
	}
	return &MailError{Fault: outcome.Fault, Waits: true}
}

func (h *Hub) attemptLetter(ctx context.Context, l letter) (domain.Outcome, error) {
	link, locale, err := h.letterLink(ctx, l)
	if err != nil || link == "" {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultRemoved}, err
	}
	locale.ShopName = domain.HarmlessName(locale.ShopName)
	message := h.Rules.Notice(domain.Notice{Kind: l.Kind, URL: link, At: h.now()}, locale)
	// Each attempt has a link of its own, so it must not be taken for a copy of an earlier one.
	msg := domain.OutboundMessage{DeliveryID: uuid.NewString(), Message: message, Recipient: l.To}
	outcome := h.attempt(ctx, domain.Destination{Type: mailChannel, To: []string{l.To}}, msg)
	if outcome.Disposition == domain.Retry {
		h.log.Warn("an email was not sent yet", "kind", l.Kind, "shop", locale.ShopID, "reason", outcome.Fault.Reason())
	}
	return outcome, nil
}

// letterLink is empty if the reason for the letter has gone.
func (h *Hub) letterLink(ctx context.Context, l letter) (string, domain.Locale, error) {
	switch l.Kind {
	case domain.NoticeSignIn:
		return h.linkFor(ctx, l.To, "", linkLifetime)
	case domain.NoticeInvitation:
		return h.linkFor(ctx, l.To, l.Shop, invitationLifetime)
	case domain.NoticeConfirm:
		return h.consentLink(ctx, l.Shop, l.To)
	default:
		link, err := h.signUpLink(ctx, l)
		return link, domain.Locale{ShopName: "Notify", Language: l.Language, Zone: time.UTC}, err
	}
}

func (h *Hub) giveUpLetter(ctx context.Context, l letter, fault domain.Fault) {
	h.log.Warn("an email was not sent", "kind", l.Kind, "shop", l.Shop, "reason", fault.Reason())
	if len(l.Refund) > 0 {
		_ = h.store.Refund(context.WithoutCancel(ctx), l.Refund...) // without it the owner only waits longer
	}
}
