package access

import (
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// A new shop's language comes from its shop system, which the welcome waits for: at first in short steps, and no longer than this.
const (
	languagePatience = domain.Day
	languageStep     = 5 * time.Second
)

// followInstallation welcomes the contact of a shop that the add-on creates. The letter is queued in that very
// change, and so in the shop itself: there is one for each shop, whatever is repeated or interrupted.
func (m *Mailer) followInstallation(change *app.Change, old domain.Shop, by domain.Actor) error {
	shop := change.Shop
	if old.State.AwaitsProfile && !shop.State.AwaitsProfile {
		change.Wake(deliver.LetterQueue)
	}
	if old.ID != "" || by.Via != domain.ViaAddon || !domain.ValidEmail(shop.State.Contact) || m.traits().Unavailable {
		return nil
	}
	return m.enqueue(change, letter{Kind: domain.NoticeWelcome, To: shop.State.Contact, Shop: shop.ID}, change.Now.Add(languageStep))
}

// awaitsLanguage says when to look again. A source that has connected without telling the language may never tell it.
func (l letter) awaitsLanguage(shop *domain.Shop, now time.Time) (again time.Time, waits bool) {
	if l.Kind != domain.NoticeWelcome || !shop.State.AwaitsProfile {
		return time.Time{}, false
	}
	waited := now.Sub(l.QueuedAt)
	connected := slices.ContainsFunc(shop.Sources, func(source domain.Source) bool { return source.State.Connected })
	return now.Add(min(max(languageStep, waited/2), time.Hour)), !connected && waited < languagePatience
}
