package access

import (
	"context"
	"slices"

	"notify/app"
	"notify/domain"
)

// MailOwners implements health.OwnerMailer. It leaves out whoever was only invited, since anybody can be, or had unsubscribed.
func (m *Mailer) MailOwners(ctx context.Context, shop *domain.Shop, notice domain.Entry, message domain.Message, except []string) (int, domain.Fault, error) {
	var to []string
	for _, owner := range shop.Owners {
		consent, err := colleagueConsent(m.Store, m.Store.View(ctx, shop.ID), shop.ID, owner)
		if err != nil {
			return 0, "", err
		}
		if consent == domain.ConsentGiven {
			to = append(to, owner)
		}
	}
	if len(to) == 0 && domain.ValidEmail(shop.State.Contact) {
		to = []string{shop.State.Contact}
	}
	switch {
	case len(to) == 0:
		return 0, domain.FaultNoOwner, nil
	case m.traits().Unavailable:
		return 0, domain.FaultMailNotConfigured, nil
	}
	to = slices.DeleteFunc(to, func(address string) bool { return slices.Contains(except, address) })
	letters := make([]letter, len(to))
	for i, address := range to {
		about := &aboutNotice{Entry: notice.ID, Trace: notice.TraceID(), Owner: i, Topic: domain.ConcernsTold(notice.Fact)[0].Topic}
		letters[i] = letter{Kind: kindMessage, To: address, Shop: shop.ID, Message: message, Notice: about}
	}
	return len(to), "", m.queue(ctx, letters...)
}

// NoticeChecker knows whether a notice that is to be mailed is still true, and the latest word on its trouble.
type NoticeChecker interface {
	MailStands(ctx context.Context, shop *domain.Shop, notice domain.EntryID) (bool, error)
}

// aboutNotice ties a letter to the notice in a shop's log that it carries.
type aboutNotice struct {
	Entry domain.EntryID `json:"entry"`
	Trace domain.EntryID `json:"trace"`
	Owner int            `json:"owner"`
	Topic string         `json:"topic"`
}

// outdated reports whether a letter carries a notice that is no longer to be sent.
func (m *Mailer) outdated(ctx context.Context, l letter) (bool, error) {
	if l.Notice == nil {
		return false, nil
	}
	shop, err := m.Store.View(ctx, l.Shop).Shop()
	if domain.CodeOf(err) == domain.NotFound || err == nil && l.Notice.Entry <= shop.LogAfter {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	stands, err := m.Notices.MailStands(ctx, shop, l.Notice.Entry)
	return !stands, err
}

// logFate tells the shop's log what became of a notice's letter. That is another shop than the task's, and so
// a commit of its own. Its failure must not fail the task, which would send the letter again.
func (m *Mailer) logFate(ctx context.Context, l letter, progress domain.Progress) {
	if l.Notice == nil {
		return
	}
	err := app.Update(context.WithoutCancel(ctx), m.Store, l.Shop, domain.Actor{}, func(_ app.View, change *app.Change) error {
		if l.Notice.Entry > change.Shop.LogAfter {
			change.Log(l.Notice.Trace, domain.OwnerMailFared{
				Notice: l.Notice.Entry, Owner: l.Notice.Owner, Progress: domain.Progress{Status: progress.Status, Fault: progress.Fault},
			})
		}
		return nil
	})
	if err != nil && domain.CodeOf(err) != domain.NotFound {
		m.Log.Warn("cannot log what became of a notice's email", "shop", l.Shop, "error", err)
	}
}
