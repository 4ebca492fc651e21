package access

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// Whoever asks for a sign-in link waits for it, so for a while it is tried often, whatever the mail server's outage.
const (
	signInPatience = 15 * time.Minute
	signInRetry    = 30 * time.Second
)

func (l letter) awaited(now time.Time) bool {
	return l.Kind == domain.NoticeSignIn && now.Sub(l.QueuedAt) < signInPatience
}

// Send gives one of Notify's own emails a turn. It shares the mail server's outages with the shops' messages.
func (m *Mailer) Send(ctx context.Context, task app.Task, cmd domain.SendLetter) (*app.Change, error) {
	var l letter
	plain, err := m.Store.Unseal(cmd.Sealed)
	if err == nil {
		err = json.Unmarshal(plain, &l)
	}
	if err != nil {
		return nil, fmt.Errorf("open a letter: %w", err)
	}
	if outdated, err := m.outdated(ctx, l); err != nil {
		return nil, err
	} else if outdated {
		m.logFate(ctx, l, domain.Progress{Status: domain.Skipped, Fault: domain.FaultOutdated})
		return task.Change(), nil
	}
	if fault, err := m.forbidden(ctx, l); err != nil || fault != "" {
		change := &app.Change{ShopID: task.ShopID, Now: task.Now()}
		if fault != "" {
			m.giveUp(ctx, change, l, fault)
		}
		return change, err
	}
	if again, waits := l.awaitsLanguage(task.Shop, task.Now()); waits {
		return task.Change().Again(cmd, again), nil
	}
	traits := m.traits()
	if _, _, err := m.Endpoints.OfferProbe(ctx, traits, []string{l.ID}); err != nil {
		return nil, err
	}
	message := domain.Candidate{
		ID: l.ID, To: domain.ShopDestination{Shop: task.ShopID}, Joined: task.Joined, Tries: cmd.Tries,
		Eager: l.awaited(task.Now()),
	}
	turn, err := m.Endpoints.TakeTurn(ctx, traits, message)
	if err != nil {
		return nil, err
	}
	if turn.Allowed() {
		outcome, err := m.attempt(ctx, l)
		if err != nil {
			return nil, err
		}
		turn = m.Endpoints.EndTurn(ctx, traits, message, outcome)
	}
	cmd.Tries = turn.Tries
	// It expects nothing, since a conflict would have the mail sent again.
	return m.record(ctx, &app.Change{ShopID: task.ShopID, Now: task.Now()}, l, cmd, turn)
}

// forbidden says why a shop may no longer mail someone who has not asked for it. A letter that was given up can be sent again.
func (m *Mailer) forbidden(ctx context.Context, l letter) (domain.Fault, error) {
	if l.Kind != domain.NoticeInvitation && l.Kind != domain.NoticeConfirm && l.Kind != domain.NoticeWelcome {
		return "", nil
	}
	switch shop, err := app.ShopOrNone(m.Store.View(ctx, l.Shop)); {
	case err != nil:
		return "", err
	case shop.State.Suspension != nil && l.Kind != domain.NoticeWelcome:
		return domain.FaultShopSuspended, nil
	case shop.Uninstalled() && l.Kind == domain.NoticeWelcome:
		return domain.FaultUninstalled, nil
	}
	return "", nil
}

func (m *Mailer) record(ctx context.Context, change *app.Change, l letter, cmd domain.SendLetter, turn deliver.Turn) (_ *app.Change, err error) {
	progress := turn.Progress
	deliver.WakeLater(change, turn.Wake, progress.Status == domain.Delivered)
	ended := progress.Status == domain.Delivered || progress.Status == domain.DeadLetter
	if ended || progress.Fault != "" && !cmd.Waited {
		m.logFate(ctx, l, progress)
		cmd.Waited = true
	}
	switch progress.Status {
	case domain.Delivered:
		m.note(change, l, domain.LetterSent, "")
		m.report(ctx, change, l.ID, nil)
		return change, nil
	case domain.DeadLetter:
		m.giveUp(ctx, change, l, progress.Fault)
		m.report(ctx, change, l.ID, &MailError{Fault: progress.Fault})
		return change, nil
	case domain.Held:
		// Letters are few, so each looks for itself whether it may probe.
		if _, progress.NextAt, err = m.Endpoints.OfferProbe(ctx, m.traits(), nil); err != nil {
			return nil, err
		}
	}
	if turn.Excused && l.awaited(change.Now) {
		progress.NextAt = domain.Earlier(progress.NextAt, change.Now.Add(signInRetry))
	}
	m.note(change, l, domain.LetterWaiting, progress.Fault)
	m.report(ctx, change, l.ID, &MailError{Fault: progress.Fault, Waits: true})
	again := m.task(l, cmd, domain.Later(progress.NextAt, change.Now))
	again.Fixed = !turn.Excused
	if l.Kind != kindMessage {
		// Under its key it merges with a like one that waits, so an outage is not followed by a pile of links.
		again.Key = m.Store.Fingerprint("letter", string(l.Kind), l.To, l.Shop, l.Invitation)
		if l.awaited(change.Now) {
			again.Key += "/awaited" // an older one would not be tried as often
		}
	}
	change.Enqueue(again)
	return change, nil
}

func (m *Mailer) attempt(ctx context.Context, l letter) (domain.Outcome, error) {
	message, wanted, err := m.write(ctx, l)
	if err != nil || !wanted {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultRemoved}, err
	}
	// Each attempt has a link of its own, so it must not be taken for a copy of an earlier one.
	msg := domain.OutboundMessage{DeliveryID: uuid.NewString(), Message: message, Recipient: l.To}
	if l.Kind == kindMessage {
		msg.DeliveryID = l.ID
	}
	outcome := m.Channels.Attempt(ctx, deliver.AttemptTimeout, domain.Destination{Type: deliver.MailType, To: []string{l.To}}, msg)
	if outcome.Disposition == domain.Retry {
		m.Log.Warn("an email was not sent yet", "kind", l.Kind, "shop", l.Shop, "reason", outcome.Fault.Reason().String())
	}
	return outcome, nil
}

// write gives a letter's message, unless the reason for it has gone.
func (m *Mailer) write(ctx context.Context, l letter) (_ domain.Message, wanted bool, err error) {
	if l.Kind == kindMessage {
		return l.Message, true, nil
	}
	link, locale, err := m.letterLink(ctx, l)
	if err != nil || link == "" {
		return domain.Message{}, false, err
	}
	locale.ShopName = domain.HarmlessName(locale.ShopName)
	notice := domain.Notice{Kind: l.Kind, About: locale.ShopName, URL: link, At: m.Store.Now()}
	if l.Kind == domain.NoticeWelcome {
		notice.Detail = domain.Verbatim(m.Links.PublicURL + "/shops/" + l.Shop)
	}
	return m.Writer.Notice(notice, locale), true, nil
}

// letterLink is empty if the reason for the letter has gone.
func (m *Mailer) letterLink(ctx context.Context, l letter) (string, domain.Locale, error) {
	switch l.Kind {
	case domain.NoticeSignIn, domain.NoticeInvitation, domain.NoticeWelcome:
		return m.Links.linkFor(ctx, l)
	case domain.NoticeConfirm:
		return m.Links.consentLink(ctx, l.Shop, l.To)
	default:
		link, err := m.Links.signUpLink(ctx, l)
		return link, domain.Locale{Language: l.Language, Zone: time.UTC}, err
	}
}

func (m *Mailer) giveUp(ctx context.Context, change *app.Change, l letter, fault domain.Fault) {
	m.note(change, l, domain.LetterFailed, fault)
	m.Log.Warn("an email was not sent", "kind", l.Kind, "shop", l.Shop, "reason", fault.Reason().String())
	if len(l.Refund) > 0 {
		_ = m.Store.Refund(context.WithoutCancel(ctx), l.Refund...) // without it the owner only waits longer
	}
}
