package query

import (
	"context"

	"notify/app"
	"notify/domain"
)

// OwnerMail is a notice that was mailed to a shop's owners, since no destination took it.
type OwnerMail struct {
	Title domain.Reason
	// Letters has where each owner's stands.
	Letters []domain.Progress
}

// ownerMailIn finds the mailed notices among the entries of a trace, by their domain.OwnersMailed.
func ownerMailIn(entries []domain.Entry) map[domain.EntryID]OwnerMail {
	titles, fates := map[domain.EntryID]domain.Reason{}, map[domain.EntryID][]domain.OwnerMailFared{}
	for _, entry := range entries {
		switch fact := entry.Fact.(type) {
		case domain.ConcernReported:
			titles[entry.ID] = fact.Concerns[0].Title()
		case domain.ConcernCleared:
			titles[entry.ID] = fact.Concerns[0].FixedTitle()
		case domain.OwnerMailFared:
			fates[fact.Notice] = append(fates[fact.Notice], fact)
		}
	}
	found := map[domain.EntryID]OwnerMail{}
	for _, entry := range entries {
		mailed, _ := entry.Fact.(domain.OwnersMailed)
		if mailed.Recipients == 0 {
			continue
		}
		mail := OwnerMail{Title: titles[mailed.Notice], Letters: make([]domain.Progress, mailed.Recipients)}
		for owner := range mail.Letters {
			mail.Letters[owner].Status = domain.Queued
			for _, fate := range fates[mailed.Notice] {
				if fate.Owner == owner {
					mail.Letters[owner] = fate.Progress
				}
			}
		}
		found[entry.ID] = mail
	}
	return found
}

// ownerMailOf reads what became of the mail that an entry queued.
func (l Log) ownerMailOf(ctx context.Context, entry domain.Entry, mailed domain.OwnersMailed) (OwnerMail, error) {
	if mailed.Notice == 0 {
		return OwnerMail{}, nil
	}
	view := l.Store.View(ctx, entry.Shop)
	notice, err := app.EntryByID(view, mailed.Notice)
	if err != nil {
		return OwnerMail{}, err
	}
	entries := []domain.Entry{notice, entry}
	fates := app.EntryFilter{Page: app.Page{After: notice.ID}, Trace: entry.TraceID(), Types: domain.TypesOf(domain.OwnerMailFared{})}
	for fate, err := range app.Entries(view, fates) {
		if err != nil {
			return OwnerMail{}, err
		}
		entries = append(entries, fate)
	}
	return ownerMailIn(entries)[entry.ID], nil
}

// OwnerMail lists the story's mailed notices, oldest first.
func (s Story) OwnerMail() (mail []OwnerMail) {
	found := ownerMailIn(s.Entries)
	for _, entry := range s.Entries {
		if one, mailed := found[entry.ID]; mailed {
			mail = append(mail, one)
		}
	}
	return mail
}
