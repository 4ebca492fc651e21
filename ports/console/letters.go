package console

import (
	"notify/app/shops"
	"notify/domain"
)

// letterLine shows what became of an invitation or of a request to confirm.
type letterLine struct {
	Chip chip
	Text string
	// Again offers to send another.
	Again bool
}

// letterLines words the states of letters, by address. awaited names what one that has gone waits for.
func (r *request) letterLines(states map[string]domain.LetterState, awaited string) map[string]*letterLine {
	lines := make(map[string]*letterLine, len(states))
	for email, state := range states {
		line := &letterLine{Chip: chip{"warn", awaited}, Again: state.Status != domain.LetterWaiting}
		switch state.Status {
		case domain.LetterSent:
			line.Text = r.t("letter.sent.text", r.When(state.At))
		case domain.LetterWaiting:
			line.Chip.Label, line.Text = r.t("letter.waiting"), joined(" ", r.t("trouble.mail_waits"), r.Reason(state.Fault))
		case domain.LetterFailed:
			line.Chip, line.Text = chip{"bad", r.t("letter.failed")}, r.Reason(state.Fault)
		}
		lines[email] = line
	}
	return lines
}

// sentAgain leads back to a page, which says what came of repeating a letter.
func (r *request) sentAgain(path, done string, err error) error {
	switch {
	case err == nil:
		return r.done(path, done)
	case domain.CodeOf(err) == domain.NotFound || domain.CodeOf(err) == domain.Forbidden:
		return err
	}
	return r.saved(path, "", shops.Edited{Unsent: err})
}

func askAgain(r *request) error {
	err := r.use.Consents.AskAgain(r.ctx, r.Shop.ID, r.id(), r.form.Get("email"), r.Credential.Actor())
	return r.sentAgain("/destinations/"+r.id(), "asked_again", err)
}

func inviteAgain(r *request) error {
	err := r.use.Invitations.SendAgain(r.ctx, r.Shop.ID, r.form.Get("email"), r.Credential.Actor())
	return r.sentAgain("/settings/colleagues", "invited_again", err)
}
