package access

import (
	"context"

	"notify/app"
	"notify/domain"
)

func (m *Mailer) stateKey(kind domain.NoticeKind, shopID, email string) string {
	return m.Store.Fingerprint("letter state", string(kind), shopID, email)
}

// note has a change record what became of a letter, if it is one that a shop's people are shown.
func (m *Mailer) note(change *app.Change, l letter, status domain.LetterStatus, fault domain.Fault) {
	if (l.Kind == domain.NoticeInvitation || l.Kind == domain.NoticeConfirm) && fault != domain.FaultRemoved {
		change.Letters = append(change.Letters, app.LetterNote{
			Shop: l.Shop, Key: m.stateKey(l.Kind, l.Shop, l.To), LetterState: domain.LetterState{Status: status, Fault: fault, At: change.Now},
		})
	}
}

// states has an entry for each of the addresses.
func (m *Mailer) states(ctx context.Context, kind domain.NoticeKind, shopID string, emails []string) (map[string]domain.LetterState, error) {
	states := make(map[string]domain.LetterState, len(emails))
	if len(emails) == 0 {
		return states, nil
	}
	keys := make([]string, len(emails))
	for i, email := range emails {
		keys[i] = m.stateKey(kind, shopID, email)
	}
	stored, err := m.Store.LetterStates(ctx, shopID, keys)
	for i, email := range emails {
		states[email] = stored[keys[i]]
	}
	return states, err
}

// composer makes a letter, and spends its quotas.
type composer func(ctx context.Context, shopID, email string) (letter, error)

// sendAgain repeats a letter, unless the last one is still to go.
func (m *Mailer) sendAgain(ctx context.Context, kind domain.NoticeKind, compose composer, shopID, email string) error {
	states, err := m.states(ctx, kind, shopID, []string{email})
	if err != nil {
		return err
	}
	if last := states[email]; last.Status == domain.LetterWaiting {
		return &MailError{Fault: last.Fault, Waits: true}
	}
	again, err := compose(ctx, shopID, email)
	if err != nil {
		return err
	}
	return m.post(ctx, again)
}
